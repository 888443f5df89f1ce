// The game, drawn from the library's view and events alone.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ShownEvent, View } from "../generated/engine";
import { newDeal } from "../state/moves";
import { PACES, isLive, isPractice, isSettled, mayMove, pace, scene, sceneNumber, settled } from "../state/reveal";
import { mistake } from "../state/rules";
import { showTab } from "../state/screen";
import { fault } from "../state/table";
import { ignoreSecondTap } from "../taps";
import { counted } from "../words";
import { Problem } from "../workshop/Problem";
import { hasFacts } from "./Card";
import { Clock } from "./Clock";
import { Controls } from "./Controls";
import { Extras } from "./Extras";
import { Practice, Review } from "./Practice";
import { Prompt } from "./Prompt";
import { Seat } from "./Seat";
import { Zone } from "./Stacks";
import { sendCards } from "./travel";

/** Of a trick with more sentences, the latest are shown. The transcript has them all. */
const MOST_SENTENCES = 12;

/** What happened, in words. The cards are on show already, so those sentences are only for a screen reader. */
function Story({ view }: { view: View | undefined }): JSX.Element {
  const events = view ? [...view.last_trick, ...view.this_trick].filter(({ sentence }) => sentence !== null) : [];
  const isDrawn = ({ event }: ShownEvent): boolean =>
    ["compare", "flip", "war", "shuffle"].includes(event.event) ||
    (event.event === "move" && event.from_seat === null && event.to_seat === null);
  return (
    <p class="story" role="status">
      {view && view.trick > 0 && <span class="unseen">Trick {view.trick}. </span>}
      {events.slice(-MOST_SENTENCES).map((shown, index) => (
        <span key={index} class={isDrawn(shown) ? "unseen" : shown.event.event}>
          {shown.sentence}{" "}
        </span>
      ))}
      {view?.ending && <span class="unseen">{view.ending.verdict}.</span>}
    </p>
  );
}

function Ending({ view }: { view: View }): JSX.Element | null {
  if (!view.ending) return null;
  const { outcome, verdict, reason } = view.ending;
  return (
    <section class="ending" aria-label="The end" data-outcome={outcome}>
      <h2>{outcome === "endless" ? "This game is endless" : verdict}</h2>
      <p>
        After {counted(view.trick, "trick")}: {reason}.
      </p>
      {isPractice.value && <Review />}
      <button class="gold" onClick={newDeal}>
        Play again
      </button>
    </section>
  );
}

function Outdated({ words }: { words: string }): JSX.Element {
  return (
    <p class="problem warning">
      {words}{" "}
      <button class="quiet" onClick={() => showTab("Code")}>
        Show the mistake
      </button>
    </p>
  );
}

export function Table(): JSX.Element {
  const felt = useRef<HTMLDivElement>(null);
  const view = settled.value;
  const { moment, taker, wars } = scene.value;
  const isMoving = isLive.value && mayMove();

  useEffect(() => {
    if (felt.current && isMoving && moment === "end" && taker !== null)
      sendCards(felt.current, taker, PACES[pace.value]);
  }, [sceneNumber.value, moment, taker]);

  if (!view)
    return (
      <section class="table" aria-label="The table">
        <div class="felt">
          {mistake.value && <Outdated words="These rules have a mistake, so there is nothing to play yet." />}
          {fault.value && <Problem diagnostic={fault.value} />}
        </div>
      </section>
    );
  const shared = view.zones.filter((zone) => zone.seat === null);
  const crowd = view.seats.length === 2 ? "two" : view.seats.length <= 4 ? "few" : "many";
  const counts = [
    view.game_name,
    view.trick > 0 && `Trick ${view.trick.toLocaleString("en")}`,
    view.pot > 0 && `${view.pot} in the pot`,
  ];
  return (
    <section class="table" aria-label="The table">
      <div
        class="felt"
        ref={felt}
        onClickCapture={ignoreSecondTap}
        data-crowd={crowd}
        data-facts={hasFacts.value}
        data-war={wars > 0}
        data-moving={isMoving}
        data-moment={moment}
        data-asking={view.waiting_for !== null && isSettled.value}
        style={{ "--seats": view.seats.length }}
      >
        <div class="status">
          <span>{counts.filter(Boolean).join(" · ")}</span>
          {wars > 0 && (
            <b class="war" key={wars}>
              {wars === 1 ? "War!" : `War × ${wars}!`}
            </b>
          )}
          <Clock view={view} />
        </div>
        <div class="seats">
          {view.seats.map((_, index) => (
            <Seat key={index} number={index + 1} view={view} scene={scene.value} />
          ))}
        </div>
        {shared.length > 0 && (
          <div class="shared">
            {shared.map((zone) => (
              <Zone key={zone.name} zone={zone} />
            ))}
          </div>
        )}
        <Story view={isSettled.value ? view : undefined} />
        {isPractice.value && <Practice view={view} />}
        {isSettled.value && <Prompt view={view} />}
        {isSettled.value && <Ending view={view} />}
        {mistake.value && (
          <Outdated words="The rules have a mistake, so this game goes by the last ones that worked." />
        )}
        {fault.value && <Problem diagnostic={fault.value} />}
        <Controls view={view} />
      </div>
      <Extras view={view} />
    </section>
  );
}
