import type { JSX, TargetedEvent } from "preact";
import { useRef } from "preact/hooks";
import { openFiles } from "../state/files";

interface Props {
  label: string;
  accept?: string;
  onChoose?: (files: File[]) => unknown;
}

export function OpenButton({ label, accept, onChoose = openFiles }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);

  function open({ currentTarget }: TargetedEvent<HTMLInputElement>): void {
    onChoose([...(currentTarget.files ?? [])]);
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
