import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { View } from "../generated/engine";
import {
  canFlip,
  flip,
  hasPeople,
  isRunning,
  newDeal,
  reseat,
  stopAndCount,
  toggleRunning,
  undo,
} from "../state/moves";
import { AGAINST_THE_COMPUTER } from "../state/open";
import { isPractice } from "../state/reveal";
import { outline } from "../state/rules";
import { reach } from "../state/table";

export function Controls({ view }: { view: View }): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);

  // After a choice its buttons have gone, so the keyboard would lose its place.
  useEffect(() => {
    if (canFlip.value && view.trick > 0 && document.activeElement === document.body)
      button.current?.focus({ preventScroll: true });
  }, [canFlip.value]);

  return (
    <div class="controls" data-may-repeat>
      <button onClick={() => void undo()} disabled={view.trick === 0 && !reach.value.hasAnswered}>
        Undo
      </button>
      <button class="flip gold" ref={button} onClick={() => void flip()} disabled={!canFlip.value}>
        Flip
      </button>
      {isPractice.value ? (
        <button onClick={() => void stopAndCount()} disabled={view.ending !== null}>
          Finish
        </button>
      ) : (
        <button onClick={toggleRunning} disabled={view.ending !== null}>
          {isRunning.value ? "Pause" : "Run"}
        </button>
      )}
      <button onClick={newDeal}>New deal</button>
      {outline.value?.has_choices && !hasPeople.value && (
        <button onClick={() => reseat(AGAINST_THE_COMPUTER)}>Play it yourself</button>
      )}
    </div>
  );
}
