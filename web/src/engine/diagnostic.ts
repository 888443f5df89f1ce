// Errors, in the form that the library gives them.

import type { Diagnostic } from "../generated/engine";

/** Something that the page itself will not do. The message is for the reader. */
export class Refusal extends Error {}

export function isDiagnostic(thrown: unknown): thrown is Diagnostic {
  return typeof thrown === "object" && thrown !== null && "severity" in thrown;
}

export function asDiagnostic(error: unknown): Diagnostic {
  if (isDiagnostic(error)) return error;
  const message = error instanceof Error ? error.message : String(error);
  return { severity: "error", message, notes: [], help: [], file: null, span: null, key: null };
}
