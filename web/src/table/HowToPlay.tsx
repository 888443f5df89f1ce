// The rules in words.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "../art/Icon";
import { outline } from "../state/rules";

export function Sheet(): JSX.Element {
  return (
    <div class="sheet">
      {outline.value?.sheet.map(({ title, points }) => (
        <section key={title}>
          <h3>{title}</h3>
          <ul>
            {points.map((point, index) => (
              <li key={index}>{point}</li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

export function HowToPlay(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <button class="round" aria-label="How to play" onClick={() => dialog.current?.showModal()}>
        <Icon name="help" />
      </button>
      <dialog ref={dialog} aria-label="How to play">
        <form method="dialog">
          <h2>How to play</h2>
          <button class="main">Back to the game</button>
        </form>
        <p>Tap your pile to turn your card. Flip turns everyone's.</p>
        <Sheet />
      </dialog>
    </>
  );
}
