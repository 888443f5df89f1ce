import { expect, test } from "vitest";
import type { Move, Place, ShownEvent, View } from "../../src/generated/engine";
import { POT, climaxOf, framesOf, partly, type Frame } from "../../src/state/frames";

const place = (zone: string, seat: number | null, count: number): Place => ({
  zone,
  seat,
  count,
  cards: zone === "pot" ? [] : null,
  laid_by: [],
});
const move = (from: number, to: number, cards: string[], after_events: number): Move => ({
  from,
  to,
  cards,
  after_events,
  to_top: false,
  is_face_up: cards[0] !== "",
  positions: from === POT ? cards.map((_, index) => index) : [],
});
const event = (fields: object) => ({ event: fields, sentence: null, workings: [] }) as unknown as ShownEvent;

/** Sevens tie, one card each is staked, and a king beats a four. */
const WAR = {
  places_before: [place("pot", null, 0), place("pile", 1, 3), place("pile", 2, 3)],
  last_trick: [
    event({ event: "compare", hands: [], leaders: [1, 2] }),
    event({ event: "war", depth: 1 }),
    event({ event: "stake" }),
    event({ event: "compare", hands: [], leaders: [1] }),
    event({ event: "take", seat: 1 }),
  ],
  this_trick: [],
  moves: [
    ...[move(1, POT, ["7"], 0), move(2, POT, ["7"], 0), move(1, POT, [""], 2), move(2, POT, [""], 2)],
    ...[move(1, POT, ["K"], 3), move(2, POT, ["4"], 3)],
    ...[POT, 1].map((to) => move(POT, to, ["7", "7", "2", "3", "K", "4"], 4)),
  ],
} as unknown as View;

const frames = framesOf(WAR, 0, Infinity, 1);
const counts = (frame: Frame) => frame.spots.map((spot) => spot.count);

test("a war has a frame for each thing that happens in it", () => {
  expect(frames.map((frame) => frame.moment).join(" ")).toBe("rest lay compare war stake lay compare reveal take");
  expect(frames.map((frame) => frame.spots[POT]!.count)).toEqual([0, 2, 2, 2, 4, 6, 6, 6, 0]);
  expect([counts(frames.at(-1)!), frames.at(-1)!.taker]).toEqual([[0, 6, 0], 1]);
});

test("a stake is face down until it is turned up where it lies", () => {
  const laidBy = (frame: Frame, seat: number) =>
    frame.spots[POT]!.cards!.filter((card) => card.seat === seat).map((card) => card.spelling);
  expect(laidBy(frames[6]!, 2)).toEqual(["7", "", "4"]);
  expect(laidBy(climaxOf(frames)!, 2)).toEqual(["7", "3", "4"]);
});

test("either player may be the first to lay", () => {
  const second = partly(frames[4]!, frames[5]!, [2]);
  expect(counts(second)).toEqual([5, 1, 0]);
  expect(second.spots[POT]!.cards!.at(-1)!.spelling).toBe("4");
});
