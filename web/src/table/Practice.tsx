// Practice: the child says who wins before the working and the answer are shown.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { View } from "../generated/engine";
import { answerScene, awaitsGoOn, calls, goOn, latestCall, record, scene } from "../state/reveal";
import { setting } from "../state/rules";
import type { Scene } from "../state/scene";
import { cardName } from "./Card";

function tieWord(): string {
  return setting("tie") === "war" ? "war" : "tie";
}

function handInWords(seat: number, answer: Scene, view: View): string {
  const latest = (answer.laid[seat] ?? []).filter((card) => card.isLatest);
  const cards = latest.map((card) => cardName(card.spelling)).join(" and ");
  const working = answer.workings[seat] ?? "";
  const shown = working === "" || working.startsWith("=") ? working : `(${working})`;
  return `${view.seats[seat - 1]?.name ?? ""} had ${cards} ${shown}`.trim();
}

/** `said` is the seat that was said to win, or `null` for a tie. */
function call(said: number | null, view: View): void {
  const answer = answerScene();
  if (!answer) return;
  // A seat with no team is a side by itself.
  const sides = new Set(answer.leaders.map((seat) => view.seats[seat - 1]?.team ?? `seat ${seat}`));
  const isTie = sides.size > 1;
  const winner = view.seats[(answer.leaders[0] ?? 0) - 1]?.name ?? "Nobody";
  record({
    isRight: said === null ? isTie : !isTie && answer.leaders.includes(said),
    hands: answer.fighters.map((seat) => handInWords(seat, answer, view)),
    verdict: isTie ? `It is a ${tieWord()}.` : `${winner} wins.`,
  });
}

function score(): string {
  return `${calls.value.filter((made) => made.isRight).length} of ${calls.value.length} right`;
}

function heading(isAsking: boolean): string {
  const made = latestCall.value;
  if (isAsking) return "Who wins?";
  if (!made) return "Flip, and say who wins";
  return `${made.isRight ? "✓ Right!" : "✗ Not quite."} ${made.verdict}`;
}

export function Practice({ view }: { view: View }): JSX.Element | null {
  const tray = useRef<HTMLElement>(null);
  const isAsking = scene.value.moment === "question";

  useEffect(() => tray.current?.querySelector("button")?.focus({ preventScroll: true }), [isAsking, awaitsGoOn.value]);

  const cannotFlip = view.ending !== null || view.waiting_for !== null;
  if (cannotFlip && !isAsking && !latestCall.value) return null;
  return (
    <section class="prompt practice" ref={tray} aria-label="Practice">
      {isAsking && scene.value.choices.length > 0 && <p>{scene.value.choices.join(" ")}</p>}
      <h2 aria-live="polite">{heading(isAsking)}</h2>
      <div class="options">
        {isAsking &&
          scene.value.fighters.map((seat) => (
            <button key={seat} class="gold" onClick={() => call(seat, view)}>
              {view.seats[seat - 1]?.name}
            </button>
          ))}
        {isAsking && (
          <button class="gold" onClick={() => call(null, view)}>
            It is a {tieWord()}
          </button>
        )}
        {awaitsGoOn.value && (
          <button class="gold" onClick={goOn}>
            Go on
          </button>
        )}
      </div>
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
