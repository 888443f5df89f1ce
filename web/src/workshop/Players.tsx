// Who sits in each seat, and under which name.

import type { JSX, TargetedEvent } from "preact";
import type { View } from "../generated/engine";
import { renamePlayer } from "../state/editing";
import { reseat } from "../state/moves";
import { outline } from "../state/rules";
import { Field } from "../workshop/Field";

const PLAYERS: Record<string, string> = {
  human: "A person",
  beginner: "Computer: beginner",
  search: "Computer: search (strong)",
  random: "Computer: at random",
};

export function Players({ view }: { view: View }): JSX.Element {
  const strategies = view.seats.map((seat) => seat.strategy);

  function seat(index: number, { currentTarget }: TargetedEvent<HTMLSelectElement>): void {
    const isDealt = reseat(strategies.with(index, currentTarget.value));
    if (!isDealt) currentTarget.value = strategies[index] ?? "";
  }

  return (
    <div class="players">
      {view.seats.map(({ name, strategy }, index) => (
        <div key={index}>
          <Field
            label={`Name of seat ${index + 1}`}
            kind={{ type: "text" }}
            value={name}
            onChange={(typed) => renamePlayer(index, typed)}
          />
          {outline.value?.has_choices && (
            <select
              aria-label={`Who plays seat ${index + 1}`}
              value={strategy}
              onChange={(event) => seat(index, event)}
            >
              {Object.entries({ [strategy]: strategy, ...PLAYERS }).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </div>
      ))}
    </div>
  );
}
