import { signal } from "@preact/signals";
import { asDiagnostic } from "../engine/engine";
import { capitalised } from "../words";

/** A message that stays until it is dismissed. */
export const notice = signal("");

export function tell(error: unknown): void {
  const { message, help } = asDiagnostic(error);
  notice.value = [message, ...help].map((line) => capitalised(line).replace(/[^.?]$/, "$&.")).join(" ");
}
