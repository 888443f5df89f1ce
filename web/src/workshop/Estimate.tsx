// What the open rules do, beside what they did at the starting point.

import type { JSX } from "preact";
import type { Summary } from "../generated/engine";
import { moveStart } from "../state/editing";
import { baseline, estimate, isAtStart } from "../state/estimate";
import { game } from "../state/games";
import { mistake, outline, playerNames } from "../state/rules";
import { capitalised, counted, percent, rounded } from "../words";
import { Problem } from "./Problem";

/** With more players, only the range of their shares fits. */
const MOST_SHARES = 4;

function length({ minutes }: Summary): string {
  if (!minutes) return "no end";
  return minutes.mean < 1 ? `${rounded(60 * minutes.mean)} s` : `${rounded(minutes.mean)} min`;
}

function wins({ wins, games }: Summary): string {
  const share = (count: number): number => Math.round((100 * count) / games);
  if (wins.length <= MOST_SHARES) return `${wins.map(share).join(" : ")}%`;
  return `${share(Math.min(...wins))} to ${share(Math.max(...wins))}%`;
}

const FIGURES: [string, (summary: Summary) => string][] = [
  ["A game takes", length],
  ["Wars a game", ({ wars }) => (wars ? rounded(wars.mean) : "–")],
  ["Who wins", wins],
  ["Never end", ({ outcomes, games }) => percent(outcomes.endless + outcomes.unfinished, games)],
];

export function Estimate(): JSX.Element {
  const { summary, fault, isDone } = estimate.value;
  const before = baseline.value;
  if (fault) return <Problem diagnostic={fault} />;
  const hasMoved = outline.value !== undefined && !isAtStart.value;
  const notes = [
    summary &&
      `From ${counted(summary.games, "game")}${isDone ? "" : " so far"}${outline.value?.has_choices ? ", with the rules' own strategies (random unless set)" : ""}.`,
    playerNames.value.length <= MOST_SHARES && `Wins: ${playerNames.value.join(" : ")}.`,
    summary && summary.outcomes.draw > 0 && `${capitalised(percent(summary.outcomes.draw, summary.games))} are drawn.`,
    hasMoved && `"Was" is ${game.value?.start.name}.`,
  ];
  return (
    <section class="estimate" aria-label="What these rules do" aria-busy={!isDone}>
      <dl>
        {FIGURES.map(([label, figure]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{summary ? figure(summary) : "…"}</dd>
            {before && <dd class="was">was {figure(before)}</dd>}
          </div>
        ))}
      </dl>
      <small>
        {notes.filter(Boolean).join(" ")}{" "}
        {hasMoved && !mistake.value && (
          <button class="quiet" onClick={moveStart}>
            Compare with these rules from now on
          </button>
        )}
      </small>
    </section>
  );
}
