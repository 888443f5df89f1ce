import type { JSX, TargetedEvent } from "preact";
import { useRef } from "preact/hooks";
import { openFiles } from "../state/files";

export function OpenButton({ label, accept }: { label: string; accept?: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);

  function open({ currentTarget }: TargetedEvent<HTMLInputElement>): void {
    void openFiles([...(currentTarget.files ?? [])]);
    // The same file can then be opened again, after a change.
    currentTarget.value = "";
  }

  return (
    <>
      <button onClick={() => input.current?.click()}>{label}</button>
      <input type="file" hidden multiple ref={input} accept={accept} onChange={open} />
    </>
  );
}
