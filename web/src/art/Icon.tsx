// Signs for those who cannot read the words beside them, each a line on a grid of 24 by 24.

import type { JSX } from "preact";

const SPEAKER = "M4 9.5v5h3.5L12 19V5L7.5 9.5z";
const LINES = {
  play: "M8 4.5v15L20 12z",
  home: "M3 11.5L12 4l9 7.5M6 10v10h4.5v-5h3v5H18V10",
  again: "M19.5 12a7.5 7.5 0 1 1-2.6-5.7M18 2.5v4.5h-4.5",
  undo: "M8 5L3.5 9.5 8 14M4 9.5h10a5 5 0 0 1 0 10h-3",
  help: "M8.5 8.5a3.5 3.5 0 1 1 5.3 3C12.5 12.3 12 13 12 14.5M12 19v.01",
  sound: `${SPEAKER}M15.5 9a4.5 4.5 0 0 1 0 6M18.5 6a9 9 0 0 1 0 12`,
  quiet: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  clock: "M12 3.5a8.5 8.5 0 1 0 0 17a8.5 8.5 0 0 0 0-17M12 7v5l3.5 2",
  crown: "M4.5 18.5L3 7l5.5 4.5L12 4.5l3.5 7L21 7l-1.5 11.5z",
  swords: "M4 4l13 13M20 4L7 17M14 19l5-5M5 14l5 5M17 17l3.5 3.5M7 17l-3.5 3.5",
  hand: "M9 13V4a1.7 1.7 0 0 1 3.4 0v5.5l5.3 1a2.3 2.3 0 0 1 1.8 2.6L18.3 21H10l-5.5-6.5a1.6 1.6 0 0 1 2.4-2L9 14.5z",
};

type IconName = keyof typeof LINES;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={LINES[name]} />
    </svg>
  );
}
