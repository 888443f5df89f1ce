// Who sits in each seat, and under which name.

import type { JSX, TargetedEvent } from "preact";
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

/** Every name is read from its field, since the table may not yet show the one before. */
function rename({ currentTarget }: TargetedEvent<HTMLInputElement>): void {
  const fields = [...(currentTarget.closest(".players")?.querySelectorAll("input") ?? [])];
  setKeys(["players", fields.map((field, index) => field.value.trim() || `Player ${index + 1}`)]);
}

export function Players({ view }: { view: View }): JSX.Element {
  const strategies = view.seats.map((seat) => seat.strategy);
  return (
    <div class="players">
      {view.seats.map(({ name, strategy }, index) => (
        <p key={index}>
          <input aria-label={`Name of seat ${index + 1}`} defaultValue={name} onChange={rename} key={name} />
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
