// Practice: each comparison is called before its working and its result are shown.

import { computed } from "@preact/signals";
import type { Call } from "../games/game";
import type { View } from "../generated/engine";
import type { Frame } from "./frames";
import { game } from "./games";
import { outline } from "./rules";

export const isPractice = computed(() => Boolean(game.value?.play.isPractice && outline.value?.compares_cards));
export const calls = computed((): Call[] => game.value?.play.calls ?? []);

/** Names a comparison of the trick after `view`, so that one that is played again is not counted again. */
export function nameOf(view: View | undefined, { comparison }: Frame): string {
  return JSON.stringify([view?.trick, comparison?.round, comparison?.hands.map((hand) => hand.cards)]);
}

export function callOn(view: View | undefined, frame: Frame): Call | undefined {
  const name = nameOf(view, frame);
  return frame.comparison ? calls.value.find((call) => call.comparison === name) : undefined;
}

export function isUncalled(view: View | undefined, frame: Frame): boolean {
  return isPractice.value && !callOn(view, frame);
}

/** The working of a comparison that was missed stays until it has been read. */
export function needsLook(view: View | undefined, frame: Frame): boolean {
  return isPractice.value && callOn(view, frame)?.isRight === false;
}
