// A message that stays until it is dismissed.

import { signal, type ReadonlySignal } from "@preact/signals";
import { asDiagnostic } from "../engine/diagnostic";
import { asSentences } from "../words";

const text = signal("");

export const notice: ReadonlySignal<string> = text;

/** Takes an error, or words. */
export function tell(error: unknown): void {
  const { message, help } = asDiagnostic(error);
  text.value = asSentences([message, ...help]);
}

export function dismiss(): void {
  text.value = "";
}
