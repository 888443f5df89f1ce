// A card of the usual deck, drawn on a grid of 100 by 140.

import type { JSX } from "preact";

/** Each about 20 across, round the origin. */
const SUIT_SHAPES: Record<string, string> = {
  S: "M0-11C3-6 10-2 10 3A5 5 0 0 1 1.2 5.5C1.5 8 2.5 10 4 11H-4C-2.5 10-1.5 8-1.2 5.5A5 5 0 0 1-10 3C-10-2-3-6 0-11Z",
  H: "M0 11C-3 6-10.5 1.5-10.5-4.5A5.3 5.3 0 0 1 0-5.5A5.3 5.3 0 0 1 10.5-4.5C10.5 1.5 3 6 0 11Z",
  D: "M0-11.5Q4-5 9 0Q4 5 0 11.5Q-4 5-9 0Q-4-5 0-11.5Z",
  C: "M-3.2-2A5 5 0 1 1 3.2-2A5 5 0 1 1 1.2 5C1.5 8 2.5 10 4 11H-4C-2.5 10-1.5 8-1.2 5A5 5 0 1 1-3.2-2Z",
};

/** By rank: the heights of the pips in each side column, and of those in the middle. */
const PIPS: Record<string, [number[], number[]]> = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[32, 57, 83, 108], [70]],
  10: [
    [32, 57, 83, 108],
    [45, 95],
  ],
};

/** What each court card wears. */
const HATS: Record<string, string> = {
  K: "M37 45L34 29L43 36L50 25L57 36L66 29L63 45Z",
  Q: "M38 45Q36 38 35 33Q42 39 44 32Q48 36 50 28Q52 36 56 32Q58 39 65 33Q64 38 62 45Z",
  J: "M35 46Q36 33 52 34Q60 24 69 26Q66 33 60 36Q65 40 65 46Z",
  joker: "M37 46Q38 36 28 36Q38 26 46 38Q46 26 50 23Q54 26 54 38Q62 26 72 36Q62 36 63 46Z",
};

function Pip({ suit, x, y, size }: { suit: string; x: number; y: number; size: number }): JSX.Element {
  return <path d={SUIT_SHAPES[suit]} transform={`translate(${x} ${y}) scale(${size}) rotate(${y > 70 ? 180 : 0})`} />;
}

/** Half of a court card. The other half is the same, upside down. */
function Figure({ rank }: { rank: string }): JSX.Element {
  return (
    <g stroke="#2a2320" stroke-width="0.9" stroke-linejoin="round">
      <path d="M27 70Q29 61 43 60H57Q71 61 73 70Z" />
      <path
        d={rank === "Q" ? "M37 44Q31 56 36 63H64Q69 56 63 44Z" : "M37 44Q34 52 38 56H62Q66 52 63 44Z"}
        fill={rank === "K" ? "#e8e4da" : "#9a5b24"}
      />
      <path d="M40 44V53Q42 62 50 62Q58 62 60 53V44Z" fill="#fbdcb8" />
      {rank === "K" && <path d="M40 54Q45 58 50 56Q55 58 60 54Q58 65 50 68Q42 65 40 54Z" fill="#e8e4da" />}
      <path d={HATS[rank]} fill={rank === "K" || rank === "Q" ? "#f2b930" : "#2f62ad"} />
      <path d="M45.5 49.5v1.5M54.5 49.5v1.5" stroke-width="1.8" stroke-linecap="round" />
      <path d="M47 57.5Q50 59.5 53 57.5" fill="none" />
    </g>
  );
}

function Middle({ rank, suit }: { rank: string; suit: string | null }): JSX.Element {
  const pips = Object.hasOwn(PIPS, rank) ? PIPS[rank] : undefined;
  if (Object.hasOwn(HATS, rank)) {
    return (
      <>
        <rect x="25" y="19" width="50" height="102" rx="4" fill="#fdf3d7" stroke="#d8c48a" />
        <Figure rank={rank} />
        <g transform="rotate(180 50 70)">
          <Figure rank={rank} />
        </g>
      </>
    );
  }
  if (suit && pips) {
    const [sides, middle] = pips;
    const places = [
      ...sides.flatMap((y) => [
        { x: 35, y },
        { x: 65, y },
      ]),
      ...middle.map((y) => ({ x: 50, y })),
    ];
    return (
      <>
        {places.map((place) => (
          <Pip key={`${place.x} ${place.y}`} suit={suit} {...place} size={0.88} />
        ))}
      </>
    );
  }
  if (suit && rank === "A") return <Pip suit={suit} x={50} y={70} size={2.3} />;
  return (
    <text x="50" y="70" dy="0.35em" font-size={Math.min(46, 120 / rank.length)}>
      {rank}
    </text>
  );
}

export function PlayingCard({ rank, suit }: { rank: string; suit: string | null }): JSX.Element {
  const corner = (
    <>
      <text x="13" y="22" font-size={rank.length === 1 ? 21 : 18} letter-spacing={rank.length === 1 ? 0 : -1.5}>
        {rank === "joker" ? "★" : rank.length > 2 ? "" : rank}
      </text>
      {suit && <Pip suit={suit} x={13} y={34} size={0.62} />}
    </>
  );
  return (
    <svg class={suit === "H" || suit === "D" ? "red" : "black"} viewBox="0 0 100 140" aria-hidden="true">
      <Middle rank={rank} suit={suit} />
      {corner}
      <g transform="rotate(180 50 70)">{corner}</g>
    </svg>
  );
}
