// What is a tap away from the table: the timeline, the odds, the players, the transcript and the rules in words.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Summary, View } from "../generated/engine";
import { isSeed } from "../project/link";
import { askForOdds, deal, inTurn, odds, seed, skipToEnd } from "../state/game";
import { notice } from "../state/notice";
import { PACES, isPractice, pace } from "../state/reveal";
import { outline } from "../state/rules";
import { counted, percent } from "../words";
import { Players } from "./Players";
import { Timeline } from "./Timeline";

const TRANSCRIPT_TRICKS = 200;
const PANELS = ["How to play", "Players", "Transcript"] as const;

function Odds({ summary, view }: { summary: Summary; view: View }): JSX.Element {
  const wins = view.seats.map((seat, index) => `${seat.name} ${percent(summary.wins[index] ?? 0, summary.games)}`);
  const others = summary.games - summary.outcomes.win;
  return (
    <>
      In {counted(summary.games, "game")} from here, the wins go: <b>{wins.join(", ")}</b>
      {others > 0 && `, nobody ${percent(others, summary.games)}`}.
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

function Sheet(): JSX.Element {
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

function dealTyped(typed: string): void {
  if (isSeed(typed)) void deal(typed);
  else notice.value = "A seed is a whole number, such as 35. The same one always gives the same game.";
}

export function Extras({ view }: { view: View }): JSX.Element {
  const [panel, setPanel] = useState<(typeof PANELS)[number]>();
  return (
    <div class="extras">
      <Timeline view={view} />
      <div class="toolbar">
        {PANELS.map((name) => (
          <button key={name} aria-expanded={panel === name} onClick={() => setPanel(panel === name ? undefined : name)}>
            {name}
          </button>
        ))}
        <button onClick={() => void askForOdds()} disabled={view.ending !== null}>
          Odds
        </button>
        {!isPractice.value && (
          <button onClick={() => void skipToEnd()} disabled={view.ending !== null || view.waiting_for !== null}>
            Skip to the end
          </button>
        )}
        <label>
          Speed{" "}
          <select
            value={pace.value}
            onChange={(event) => (pace.value = event.currentTarget.value as keyof typeof PACES)}
          >
            {Object.keys(PACES).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <label>
          Seed{" "}
          <input
            class="seed"
            inputMode="numeric"
            key={seed.value}
            defaultValue={seed.value}
            onChange={(event) => dealTyped(event.currentTarget.value.trim())}
          />
        </label>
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
