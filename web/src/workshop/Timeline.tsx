// A slider through the game, with one seat's lead drawn along it.

import type { JSX } from "preact";
import type { View } from "../generated/engine";
import { goTo } from "../state/moves";
import { reach } from "../state/table";

export function Timeline({ view }: { view: View }): JSX.Element {
  const { furthest, leads } = reach.value;
  const seat = (view.seat ?? 1) - 1;
  const history = leads.map(([trick, bySeat]) => ({ trick, lead: bySeat[seat] ?? 0 }));
  const widest = Math.max(1, ...history.map(({ lead }) => Math.abs(lead)));
  const x = (trick: number): number => (100 * trick) / Math.max(1, furthest);
  const line = history.map(({ trick, lead }) => `${x(trick)},${(-18 * lead) / widest}`).join(" ");
  return (
    <div class="timeline">
      <small>The lead of {view.seats[seat]?.name}, trick by trick</small>
      <div>
        <svg viewBox="0 -20 100 40" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`${x(history[0]?.trick ?? 0)},0 ${line} ${x(history.at(-1)?.trick ?? 0)},0`} />
          <line x1="0" x2="100" y1="0" y2="0" />
          <polyline points={line} />
        </svg>
        <input
          type="range"
          aria-label="Trick"
          min={0}
          max={furthest}
          value={view.trick}
          disabled={furthest === 0}
          onInput={(event) => void goTo(event.currentTarget.valueAsNumber)}
        />
      </div>
    </div>
  );
}
