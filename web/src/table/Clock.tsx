// The time that is left in a game with a clock: table time, or else real time from the first flip.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Game } from "../games/game";
import type { View } from "../generated/engine";
import { game, store } from "../state/games";
import { clockSeconds, isTimeUp, stopOnTime } from "../state/moves";
import { screen } from "../state/screen";
import { reach } from "../state/table";
import { clock } from "../words";

const TICK_MILLIS = 500;

/** It runs while the game is on show, and the game keeps its reading. */
function RealClock({ open, view, limit }: { open: Game; view: View; limit: number }): JSX.Element {
  const { deal, seconds } = open.play;
  const { furthest, isOver } = reach.value;
  const isTicking = furthest > 0 && !isOver && !isTimeUp.value;
  const isToStop = isTimeUp.value && view.trick === furthest && !view.ending;

  useEffect(() => {
    if (!isTicking) return;
    const start = Date.now() - 1000 * seconds;
    const tick = (): void => store.dispatch(open.id, { type: "tick", deal, seconds: (Date.now() - start) / 1000 });
    const timer = setInterval(tick, TICK_MILLIS);
    return (): void => clearInterval(timer);
  }, [isTicking, deal]);

  useEffect(() => {
    if (isToStop) void stopOnTime();
  }, [isToStop]);

  return <span role="timer">{isTimeUp.value ? "Time is up" : `${clock(limit - seconds)} left`}</span>;
}

export function Clock({ view }: { view: View }): JSX.Element {
  if (game.value && clockSeconds.value !== undefined)
    return <RealClock open={game.value} view={view} limit={clockSeconds.value} />;
  if (view.progress === null) return <span />;
  return (
    <span>
      {view.time_limit !== null &&
        screen.value === "workshop" &&
        `${clock(60 * Math.max(0, view.time_limit - view.minutes))} of table time `}
      <span
        class="dial"
        role="img"
        aria-label={`${Math.round(100 * view.progress)}% played`}
        style={{ "--done": view.progress }}
      />
    </span>
  );
}
