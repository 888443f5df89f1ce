// Practice: the child says who wins before the working and the answer are shown.

import type { JSX } from "preact";
import type { View } from "../generated/engine";
import type { Frame } from "../state/frames";
import { dispatch, game } from "../state/games";
import { callOn, calls, isPractice, nameOf } from "../state/practice";
import { setting } from "../state/rules";
import { toCall, view } from "../state/stage";
import { cardName } from "./Card";

function tieWord(): string {
  return setting("tie") === "war" ? "war" : "tie";
}

/** `said` is the seat that was said to win, or `null` for a tie. */
function call(said: number | null): void {
  const comparison = toCall.value?.comparison;
  const seats = view.value?.seats ?? [];
  if (!toCall.value || !comparison) return;
  const { hands, workings, leaders } = comparison;
  // A seat with no team is a side by itself.
  const isTie = new Set(leaders.map((seat) => seats[seat - 1]?.team ?? `seat ${seat}`)).size > 1;
  const inWords = hands.map(({ seat, cards }, index) => {
    const working = workings[index] ?? "";
    const shown = working === "" || working.startsWith("=") ? working : `(${working})`;
    return `${seats[seat - 1]?.name ?? ""} had ${cards.map(cardName).join(" and ")} ${shown}`.trim();
  });
  const made = {
    comparison: nameOf(view.value, toCall.value),
    isRight: said === null ? isTie : !isTie && leaders.includes(said),
    hands: inWords,
    verdict: isTie ? `It is a ${tieWord()}.` : `${seats[(leaders[0] ?? 0) - 1]?.name ?? "Nobody"} wins.`,
  };
  dispatch({ type: "call", deal: game.value?.play.deal ?? "", call: made });
}

function score(): string {
  return `${calls.value.filter((made) => made.isRight).length} of ${calls.value.length} right`;
}

/** Lies over a seat's cards while they can be called. */
export function CallButton({ seat }: { seat: number }): JSX.Element | null {
  if (!toCall.value?.comparison?.hands.some((hand) => hand.seat === seat)) return null;
  return (
    <button
      class="call"
      data-focus
      aria-label={`${view.value?.seats[seat - 1]?.name ?? ""} wins`}
      onClick={() => call(seat)}
    />
  );
}

export function Practice({ view, frame }: { view: View; frame: Frame }): JSX.Element | null {
  if (!isPractice.value || view.ending) return null;
  const made = callOn(view, frame);
  const verdict = made && `${made.isRight ? "✓ Right!" : "✗ Not quite."} ${made.verdict}`;
  return (
    <section class="practice" aria-label="Practice">
      <h2 aria-live="polite">{toCall.value ? "Who wins? Tap the card." : (verdict ?? "Flip, and say who wins")}</h2>
      {toCall.value && (
        <button class="gold" onClick={() => call(null)}>
          It is a {tieWord()}
        </button>
      )}
      {calls.value.length > 0 && <p>{score()}</p>}
    </section>
  );
}

/** The comparisons to look at again. */
export function Review(): JSX.Element {
  const missed = calls.value.filter((made) => !made.isRight);
  return (
    <div class="review">
      <p>
        <b>{score()}.</b> {missed.length > 0 && "Look at these again:"}
      </p>
      <ul>
        {missed.map(({ hands, verdict }, index) => (
          <li key={index}>
            {hands.map((hand) => (
              <div key={hand}>{hand}.</div>
            ))}
            <b>{verdict}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}
