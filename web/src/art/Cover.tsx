// A small picture of a game, for the gallery.

import type { JSX } from "preact";
import { usualPlayer } from "../games/players";
import { Icon } from "./Icon";
import { Portrait } from "./Portrait";

/**
 * By preset. Each word is a thing in the picture: a card as in `K♠` or `[7×8]`, so many backs as in `###`, the player
 * of a seat as in `@1`, an icon, or else a sign.
 */
const COVERS: Record<string, string> = {
  classic: "K♠ swords K♥",
  battle: "8♣ swords ## #",
  "three-players": "@1 @2 @3",
  "four-players": "@1 @2 @3 @4",
  jokers: "[★] > A♠",
  "double-deck": "#### + ####",
  "three-card-war": "## 9♥",
  "five-card-war": "##### 9♥",
  "last-card": "Q♦ swords ###",
  "team-war": "@1 @9 swords @2 @10",
  "five-minutes": "clock 5",
  "speed-war": "10 crown",
  timed: "clock 10",
  "best-of-three": "crown crown 2:1",
  "points-war": "J♣ +1",
  "three-wars": "swords swords swords",
  "tod-und-leben": "A♥ → ####",
  peace: "2♥ > K♠",
  razboi: "7♦ → #######",
  pyanitsa: "6♣ > A♥",
  "automatic-war": "2♠ → swords",
  underdog: "## 6♥ → crown",
  "equal-force": "4♠ 4♦ → ####",
  "honorable-war": "K♣ crown 3♦",
  prisoners: "J♠ Q♥ K♣",
  "steal-war": "J♦ ← A♠",
  "hand-war": "9♠ 9♥ > A♦",
  "addition-war": "7♠ + 8♥",
  "multiplication-war": "6♣ × 9♦",
  "fraction-war": "3♥ / 4♠",
  "integer-war": "5♠ − 8♦",
  "fraction-cards": "[½] < [¾]",
  "times-tables": "[7×8] > [6×9]",
  trumps: "[▤] ? #",
  goofspiel: "9♠ Q♦ 10♥",
  "hand-of-three": "3♣ 8♥ K♠ hand",
  "bluff-war": "J♠ ? #",
  "casino-war": "10♦ +1 4♣",
  "beggar-my-neighbour": "K♥ → ###",
  camicia: "[2] → ##",
  "egyptian-ratscrew": "8♠ 8♥ → ###",
};
const OWN_COVER = "### pencil";
const ICONS = ["swords", "clock", "crown", "hand", "pencil"] as const;

function Thing({ word }: { word: string }): JSX.Element {
  const icon = ICONS.find((name) => name === word);
  const [, rank, suit] = /^(\w+)([♠♥♦♣])$/.exec(word) ?? /^\[(.+)\]$/.exec(word) ?? [];
  if (icon) return <Icon name={icon} />;
  if (word.startsWith("@")) return <Portrait player={usualPlayer(Number(word.slice(1)) - 1, true)} />;
  if (word.startsWith("#"))
    return (
      <span class="backs">
        {Array.from(word, () => (
          <i />
        ))}
      </span>
    );
  if (rank === undefined) return <span>{word}</span>;
  return (
    <span class="mini" data-is-red={suit === "♥" || suit === "♦"} data-is-long={rank.length > 2}>
      {rank}
      {suit && <span>{`${suit}\ufe0e`}</span>}
    </span>
  );
}

export function Cover({ preset }: { preset: string | null }): JSX.Element {
  const words = (COVERS[preset ?? ""] ?? OWN_COVER).split(" ");
  return (
    <span class="cover" aria-hidden="true">
      {words.map((word, index) => (
        <Thing key={index} word={word} />
      ))}
    </span>
  );
}
