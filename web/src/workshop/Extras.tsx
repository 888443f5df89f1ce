// What the workshop has under the table: the timeline, the odds, the players, the transcript and the rules in words.

import type { JSX, TargetedEvent } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Summary, View } from "../generated/engine";
import { isSeed } from "../project/link";
import { game } from "../state/games";
import { askForOdds, deal, isCovered, odds, skipToEnd } from "../state/moves";
import { tell } from "../state/notice";
import { isPractice } from "../state/practice";
import { PACES, pace, setPace, view as viewOnShow, type Pace } from "../state/stage";
import { inTurn } from "../state/table";
import { Sheet } from "../table/HowToPlay";
import { counted, percent } from "../words";
import { Players } from "./Players";
import { Timeline } from "./Timeline";

const TRANSCRIPT_TRICKS = 200;
const PANELS = ["How to play", "Players", "Transcript"] as const;

function Odds({ summary, view }: { summary: Summary; view: View }): JSX.Element {
  const wins = view.seats.map((seat, index) => {
    const [low = 0, high = 1] = summary.wins_ci95[index] ?? [];
    const range = `${Math.round(100 * low)} to ${Math.round(100 * high)}%`;
    return `${seat.name} ${percent(summary.wins[index] ?? 0, summary.games)} (${range})`;
  });
  const others = summary.games - summary.outcomes.win;
  return (
    <>
      In {counted(summary.games, "game")} from here, the wins go: <b>{wins.join(", ")}</b>
      {others > 0 && `, nobody ${percent(others, summary.games)}`}.{" The true odds are very likely within the ranges."}
      {view.waiting_for !== null && " People choose at random in those games."}
    </>
  );
}

function Transcript({ view }: { view: View }): JSX.Element {
  const [text, setText] = useState("");
  useEffect(() => void inTurn((api) => api.transcript(TRANSCRIPT_TRICKS)).then(setText, () => setText("")), [view]);
  return (
    <div class="transcript" tabIndex={0} role="group" aria-label="Transcript">
      <pre>{text}</pre>
    </div>
  );
}

function Seed(): JSX.Element {
  const seed = game.value?.play.seed ?? "";

  function dealTyped({ currentTarget }: TargetedEvent<HTMLInputElement>): void {
    const typed = currentTarget.value.trim();
    if (!isSeed(typed)) tell("A seed is a whole number, such as 35. The same one always gives the same game.");
    if (!isSeed(typed) || !deal({ seed: typed })) currentTarget.value = seed;
  }

  return (
    <label>
      Seed <input class="seed" inputMode="numeric" key={seed} defaultValue={seed} onChange={dealTyped} />
    </label>
  );
}

export function Extras(): JSX.Element | null {
  const [panel, setPanel] = useState<(typeof PANELS)[number]>();
  const view = viewOnShow.value;
  if (!view) return null;
  return (
    <div class="extras">
      <Timeline view={view} />
      <div class="toolbar">
        {PANELS.map((name) => (
          <button key={name} aria-expanded={panel === name} onClick={() => setPanel(panel === name ? undefined : name)}>
            {name}
          </button>
        ))}
        <button onClick={() => void askForOdds()} disabled={view.ending !== null || isCovered.value}>
          Odds
        </button>
        {!isPractice.value && (
          <button onClick={() => void skipToEnd()} disabled={view.ending !== null || view.waiting_for !== null}>
            Skip to the end
          </button>
        )}
        <label>
          Speed{" "}
          <select value={pace.value} onChange={(event) => setPace(event.currentTarget.value as Pace)}>
            {Object.keys(PACES).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <Seed />
      </div>
      <p class="odds" role="status">
        {odds.value && <Odds summary={odds.value} view={view} />}
      </p>
      {panel === "How to play" && <Sheet />}
      {panel === "Players" && <Players view={view} />}
      {panel === "Transcript" && <Transcript view={view} />}
    </div>
  );
}
