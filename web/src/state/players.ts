// What each seat of the open game looks like, and how each side stands.

import { computed } from "@preact/signals";
import { usualPlayer, type Player } from "../games/players";
import type { View } from "../generated/engine";
import type { Frame } from "./frames";
import { game } from "./games";
import { people, view } from "./stage";

export interface Side {
  seats: number[];
  /** In what the rules count. */
  total: number;
}

/** By seat, from 0. A team has the colour of its first player. */
export const players = computed((): Player[] => {
  const seats = view.value?.seats ?? [];
  const own = seats.map(
    (_, index) => game.value?.play.players[index] ?? usualPlayer(index, people.value.includes(index + 1)),
  );
  return seats.map(({ name, team }, index) => {
    const first = team === null ? index : seats.findIndex((other) => other.team === team);
    return { name, picture: own[index]?.picture ?? "fox", colour: own[first]?.colour ?? "red" };
  });
});

/** Cards are counted as they move, and the rest when the trick is over. */
export function totalOf(seat: number, { measure, seats }: View, { spots }: Frame): number {
  if (measure === "point") return seats[seat - 1]?.points ?? 0;
  if (measure === "trick") return seats[seat - 1]?.tricks_won ?? 0;
  const own = spots.filter((spot) => spot.seat === seat && ["hand", "pile", "won"].includes(spot.zone));
  return own.reduce((sum, spot) => sum + spot.count, 0);
}

export function sidesOf(shown: View, frame: Frame): Side[] {
  const sides = new Map<string, Side>();
  shown.seats.forEach(({ team }, index) => {
    const key = team === null ? `seat ${index}` : `team ${team}`;
    const { seats, total } = sides.get(key) ?? { seats: [], total: 0 };
    sides.set(key, { seats: [...seats, index + 1], total: total + totalOf(index + 1, shown, frame) });
  });
  return [...sides.values()];
}
