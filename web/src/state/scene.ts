// A trick's events become the pictures that the table shows, one after another.

import type { ShownEvent } from "../generated/engine";

/** Of a longer run of cards, only the latest are drawn. */
const MOST_CARDS = 9;

export interface LaidCard {
  /** Stays the same from one picture to the next. */
  id: number;
  /** Empty for a card that is face down. */
  spelling: string;
  /** Whether it is among the latest that its seat has turned up. */
  isLatest: boolean;
}

export interface Scene {
  /** By seat, counted from 1. */
  laid: Record<number, LaidCard[]>;
  workings: Record<number, string>;
  /** The seats in the latest comparison, and those that nobody beat. */
  fighters: number[];
  leaders: number[];
  /** What has been chosen in this trick, in sentences. A called fact decides who wins. */
  choices: string[];
  /** How many wars there have been. */
  wars: number;
  /** What has just happened. In practice, a comparison is first a `question`. */
  moment: "flip" | "question" | "compare" | "war" | "stake" | "end";
  taker: number | null;
}

export const EMPTY: Scene = {
  laid: {},
  workings: {},
  fighters: [],
  leaders: [],
  choices: [],
  wars: 0,
  moment: "end",
  taker: null,
};

export function hasCards(events: ShownEvent[]): boolean {
  return events.some(({ event }) => event.event === "compare" || event.event === "flip");
}

/** The last one shows how the trick ended. */
export function scenesOf(events: ShownEvent[], isPractice: boolean): Scene[] {
  const scenes: Scene[] = [];
  let scene = EMPTY;
  let nextId = 0;
  /** By seat: the cards that a script has flipped, which a comparison lists again. */
  let flipped: Record<number, number> = {};

  function lay(seat: number, spellings: string[], isLatest: boolean, alongWith = 0): void {
    const before = scene.laid[seat] ?? [];
    const earlier = before.map((card, index) => ({ ...card, isLatest: index >= before.length - alongWith }));
    const cards = [...earlier, ...spellings.map((spelling) => ({ id: nextId++, spelling, isLatest }))];
    scene = { ...scene, laid: { ...scene.laid, [seat]: cards.slice(-MOST_CARDS) } };
  }

  function show(moment: Scene["moment"], change: Partial<Scene> = {}): void {
    scene = { ...scene, ...change, moment };
    scenes.push(scene);
  }

  for (const { event, workings, sentence } of events) {
    if (event.event === "flip") {
      lay(event.seat, [event.card], true);
      flipped[event.seat] = (flipped[event.seat] ?? 0) + 1;
      show("flip");
    } else if (event.event === "compare") {
      for (const hand of event.hands.filter((hand) => hand.new)) {
        const shown = flipped[hand.seat] ?? 0;
        lay(hand.seat, hand.cards.slice(shown), true, shown);
      }
      flipped = {};
      scene = { ...scene, fighters: event.hands.map((hand) => hand.seat), leaders: [], workings: {} };
      if (isPractice) show("question");
      show("compare", {
        leaders: event.leaders,
        workings: Object.fromEntries(event.hands.map((hand, index) => [hand.seat, workings[index] ?? ""])),
      });
    } else if (event.event === "war") {
      show("war", { wars: event.depth });
    } else if (event.event === "stake") {
      for (const { seat, cards } of event.stakes)
        lay(
          seat,
          cards.map(() => ""),
          false,
        );
      show("stake", { leaders: [], workings: {} });
    } else if (event.event === "move" && event.to === "pot" && event.from_seat !== null) {
      lay(event.from_seat, event.cards, false);
    } else if (event.event === "choose" && sentence !== null) {
      scene = { ...scene, choices: [...scene.choices, sentence] };
    } else if (event.event === "take") {
      scene = { ...scene, taker: event.seat };
    }
  }
  // An ordinary trick is one picture, so that a flip answers at once.
  if (scenes.at(-1)?.moment === "compare" && scenes.length === 1) scenes.pop();
  show("end");
  return scenes;
}
