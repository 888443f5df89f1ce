// Who sits in each seat, and under which name.

import type { JSX } from "preact";
import type { View } from "../generated/engine";
import { setKeys } from "../state/editing";
import { setSeats } from "../state/game";
import { outline } from "../state/rules";

const PLAYERS: Record<string, string> = {
  human: "A person",
  beginner: "Computer: beginner",
  search: "Computer: search (strong)",
  random: "Computer: at random",
};

export function Players({ view }: { view: View }): JSX.Element {
  const names = view.seats.map((seat) => seat.name);
  const strategies = view.seats.map((seat) => seat.strategy);
  return (
    <div class="players">
      {view.seats.map(({ name, strategy }, index) => (
        <p key={index}>
          <input
            aria-label={`Name of seat ${index + 1}`}
            defaultValue={name}
            key={name}
            onChange={(event) =>
              setKeys(["players", names.with(index, event.currentTarget.value.trim() || `Player ${index + 1}`)])
            }
          />
          {outline.value?.has_choices && (
            <select
              aria-label={`Who plays seat ${index + 1}`}
              value={strategy}
              onChange={(event) => void setSeats(strategies.with(index, event.currentTarget.value))}
            >
              {Object.entries({ [strategy]: strategy, ...PLAYERS }).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </p>
      ))}
    </div>
  );
}
