import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { shownOf } from "../state/cards";

interface Props {
  label: string;
  text: string;
  onChange: (text: string) => void;
}

/** What is being typed stays, whatever the grid does meanwhile. */
export function Cell({ label, text, onChange }: Props): JSX.Element {
  const [typed, setTyped] = useState<string>();

  function finish(): void {
    if (typed !== undefined && typed.trim() !== shownOf(text)) onChange(typed.trim());
    setTyped(undefined);
  }

  return (
    <input
      aria-label={label}
      value={typed ?? shownOf(text)}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={finish}
      onBlur={finish}
    />
  );
}
