// Who sits in each seat, and under which name.

import type { JSX, TargetedEvent } from "preact";
import type { Player } from "../games/players";
import type { View } from "../generated/engine";
import { Looks } from "../start/Looks";
import { renamePlayer } from "../state/editing";
import { dispatch } from "../state/games";
import { reseat } from "../state/moves";
import { players } from "../state/players";
import { outline } from "../state/rules";
import { people } from "../state/stage";
import { Field } from "./Field";

const PLAYERS: Record<string, string> = {
  human: "A person",
  beginner: "Computer: beginner",
  search: "Computer: search (strong)",
  random: "Computer: at random",
};

export function Players({ view }: { view: View }): JSX.Element {
  const hasChoices = outline.value?.has_choices ?? false;
  const offered = hasChoices ? PLAYERS : { human: "A person", beginner: "The computer" };
  const strategies = view.seats.map(({ strategy }, index) => {
    if (hasChoices) return strategy;
    return people.value.includes(index + 1) ? "human" : "beginner";
  });

  function restyle(index: number, change: Partial<Player>): void {
    dispatch({
      type: "players",
      players: players.value.map((player, other) => (other === index ? { ...player, ...change } : player)),
    });
  }

  function seat(index: number, { currentTarget }: TargetedEvent<HTMLSelectElement>): void {
    const isDealt = reseat(strategies.with(index, currentTarget.value));
    if (!isDealt) currentTarget.value = strategies[index] ?? "";
  }

  return (
    <div class="players">
      {strategies.map((strategy, index) => (
        <div key={index}>
          <Looks players={players.value} index={index} onChange={(change) => restyle(index, change)} />
          <Field
            label={`Name of seat ${index + 1}`}
            kind={{ type: "text" }}
            value={view.seats[index]?.name}
            onChange={(typed) => renamePlayer(index, typed)}
          />
          <select aria-label={`Who plays seat ${index + 1}`} value={strategy} onChange={(event) => seat(index, event)}>
            {Object.entries({ [strategy]: strategy, ...offered }).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </div>
      ))}
    </div>
  );
}
