// The time that is left in a game with a clock: table time, or else real time from the first flip.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { View } from "../generated/engine";
import { deals, hasRealClock, stopAndCount } from "../state/game";
import { setting } from "../state/rules";
import { clock } from "../words";

function RealClock({ view }: { view: View }): JSX.Element {
  const limit = 60 * Number(setting("end.after_minutes"));
  const [seconds, setSeconds] = useState(0);
  const isTicking = view.trick > 0 && !view.ending;
  const isUp = seconds >= limit;

  useEffect(() => {
    if (!isTicking) return;
    const start = Date.now() - 1000 * seconds;
    const timer = setInterval(() => setSeconds((Date.now() - start) / 1000), 250);
    return (): void => clearInterval(timer);
  }, [isTicking]);

  useEffect(() => {
    if (isUp) void stopAndCount();
  }, [isUp]);

  return <span role="timer">{isUp ? "Time is up" : `${clock(limit - seconds)} left`}</span>;
}

export function Clock({ view }: { view: View }): JSX.Element {
  if (hasRealClock.value && setting("end.after_minutes") !== null) return <RealClock key={deals.value} view={view} />;
  if (view.time_limit === null) return <span />;
  return <span>{clock(60 * Math.max(0, view.time_limit - view.minutes))} of table time left</span>;
}
