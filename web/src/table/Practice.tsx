// Practice: the child says who wins before the working and the answer are shown.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { View } from "../generated/engine";
import { awaitsGoOn, call, calls, goOn, latestCall, scene, type Call } from "../state/reveal";
import { setting } from "../state/rules";
import { cardName } from "./Card";

function tieWord(): string {
  return setting("tie") === "war" ? "war" : "tie";
}

function answerTo({ answer }: Call, view: View): string {
  const leaders = answer.leaders.flatMap((seat) => view.seats[seat - 1] ?? []);
  const isOneSide = leaders.every(
    (seat) => seat === leaders[0] || (seat.team !== null && seat.team === leaders[0]?.team),
  );
  return isOneSide ? `${leaders[0]?.name ?? "Nobody"} wins.` : `It is a ${tieWord()}.`;
}

function Score(): JSX.Element {
  return (
    <>
      {calls.value.filter((made) => made.isRight).length} of {calls.value.length} right
    </>
  );
}

export function Practice({ view }: { view: View }): JSX.Element {
  const tray = useRef<HTMLElement>(null);
  const made = latestCall.value;
  const isAsking = scene.value.moment === "question";

  useEffect(() => tray.current?.querySelector("button")?.focus({ preventScroll: true }), [isAsking, awaitsGoOn.value]);

  return (
    <section class="prompt practice" ref={tray} aria-label="Practice">
      <h2 aria-live="polite">
        {isAsking
          ? "Who wins?"
          : made
            ? `${made.isRight ? "✓ Right!" : "✗ Not quite."} ${answerTo(made, view)}`
            : "Flip, and say who wins"}
      </h2>
      <div class="options">
        {isAsking &&
          scene.value.fighters.map((seat) => (
            <button key={seat} class="gold" onClick={() => call(seat)}>
              {view.seats[seat - 1]?.name}
            </button>
          ))}
        {isAsking && (
          <button class="gold" onClick={() => call(0)}>
            It is a {tieWord()}
          </button>
        )}
        {awaitsGoOn.value && (
          <button class="gold" onClick={goOn}>
            Go on
          </button>
        )}
      </div>
      {calls.value.length > 0 && (
        <p>
          <Score />
        </p>
      )}
    </section>
  );
}

/** The comparisons to look at again. */
export function Review({ view }: { view: View }): JSX.Element {
  const missed = calls.value.filter((made) => !made.isRight);
  const shown = ({ answer }: Call): string[] =>
    answer.fighters.map((seat) => {
      const cards = (answer.laid[seat] ?? []).filter((card) => card.isLatest).map((card) => cardName(card.spelling));
      const working = answer.workings[seat] ?? "";
      return `${view.seats[seat - 1]?.name ?? ""} had ${cards.join(" and ")} ${working === "" || working.startsWith("=") ? working : `(${working})`}`.trim();
    });
  return (
    <div class="review">
      <p>
        <b>
          <Score />.
        </b>{" "}
        {missed.length > 0 && "Look at these again:"}
      </p>
      <ul>
        {missed.map((made, index) => (
          <li key={index}>
            {shown(made).join("; ")}. {answerTo(made, view)}
          </li>
        ))}
      </ul>
    </div>
  );
}
