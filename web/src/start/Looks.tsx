// A player's picture and colour. A tap on either gives the next one that nobody else has.

import type { JSX } from "preact";
import { Portrait } from "../art/Portrait";
import { COLOURS, PICTURES, nextFree, type Player } from "../games/players";

interface Props {
  players: Player[];
  index: number;
  onChange: (change: Partial<Player>) => void;
}

export function Looks({ players, index, onChange }: Props): JSX.Element | null {
  const player = players[index];
  if (!player) return null;
  const takenPictures = players.map((other) => other.picture);
  const takenColours = players.map((other) => other.colour);
  const picture = nextFree(PICTURES, player.picture, takenPictures);
  const colour = nextFree(COLOURS, player.colour, takenColours);
  return (
    <span class="looks" data-may-repeat>
      <button aria-label={`Picture of seat ${index + 1}: ${player.picture}`} onClick={() => onChange({ picture })}>
        <Portrait player={player} />
      </button>
      <button
        class="swatch"
        data-colour={player.colour}
        aria-label={`Colour of seat ${index + 1}: ${player.colour}`}
        onClick={() => onChange({ colour })}
      />
    </span>
  );
}
