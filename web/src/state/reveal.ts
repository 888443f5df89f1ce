// Shows a trick a picture at a time, and holds back its result until the last. In practice it waits for a child's call.

import { batch, computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import type { Call } from "../games/game";
import type { View } from "../generated/engine";
import { dispatch, game } from "./games";
import { outline } from "./rules";
import { EMPTY, hasCards, scenesOf, type Scene } from "./scene";

export const PACES = { Slow: 1.6, Steady: 1, Fast: 0.3, "Very fast": 0.04 };

/** How long each picture stays, at a steady pace. */
const MILLIS: Record<Scene["moment"], number> = { flip: 380, question: 0, compare: 600, war: 850, stake: 650, end: 0 };

export type Pace = keyof typeof PACES;

const latestView = signal<View | undefined>(undefined);
const settledView = signal<View | undefined>(undefined);
const chosenPace = signal<Pace>("Steady");
const callOnShow = signal<Call | undefined>(undefined);
const isJustPlayed = signal(false);
const scenes = signal<Scene[]>([EMPTY]);
const shown = signal(0);

/** The game as it now is. */
export const view: ReadonlySignal<View | undefined> = latestView;
/** The same, once its trick has been shown to the end. */
export const settled: ReadonlySignal<View | undefined> = settledView;
export const pace: ReadonlySignal<Pace> = chosenPace;
/** The call that was made in the trick on show. */
export const latestCall: ReadonlySignal<Call | undefined> = callOnShow;
/** Whether the trick on show has just been played, and so is to be seen moving. */
export const isLive: ReadonlySignal<boolean> = isJustPlayed;

export const isPractice = computed(() => Boolean(game.value?.play.isPractice && outline.value?.compares_cards));
export const calls = computed((): Call[] => game.value?.play.calls ?? []);
export const scene = computed(() => scenes.value[shown.value] ?? EMPTY);
export const isSettled = computed(() => view.value === settled.value);
/** Tells the cards of one trick from those of the next. */
export const sceneNumber = computed(() =>
  view.value ? view.value.trick + Number(hasCards(view.value.this_trick)) : 0,
);

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function mayMove(): boolean {
  return !reducedMotion.matches && PACES[pace.value] > PACES["Very fast"];
}

function showScene(index: number): void {
  batch(() => {
    shown.value = index;
    if (index >= scenes.value.length - 1) settledView.value = view.value;
  });
}

export function setPace(next: Pace): void {
  chosenPace.value = next;
}

export function clearTable(): void {
  batch(() => {
    latestView.value = undefined;
    scenes.value = [EMPTY];
    showScene(0);
  });
}

/** `isPlayed` is false after a jump, which shows only where it arrives. */
export function present(next: View, { isPlayed }: { isPlayed: boolean }): void {
  const numberBefore = sceneNumber.value;
  const seenBefore = scenes.value.length - 1;
  batch(() => {
    settledView.value = view.value ?? next;
    latestView.value = next;
    scenes.value = scenesOf(
      hasCards(next.this_trick) ? next.this_trick : next.last_trick,
      isPractice.value && isPlayed,
    );
    isJustPlayed.value = isPlayed;
    callOnShow.value = undefined;
    const last = scenes.value.length - 1;
    // A trick that stopped at a choice goes on from there.
    const first = sceneNumber.value === numberBefore ? Math.min(seenBefore, last) : 0;
    showScene(isPlayed && (mayMove() || isPractice.value) ? first : last);
  });
}

/** While a question is on show: the same comparison, with its answer. */
export function answerScene(): Scene | undefined {
  return scene.value.moment === "question" ? scenes.value[shown.value + 1] : undefined;
}

/** Counts a child's call, and shows the answer. */
export function record(made: Call): void {
  batch(() => {
    dispatch({ type: "call", deal: game.value?.play.deal ?? "", call: made });
    callOnShow.value = made;
    showScene(shown.value + 1);
  });
}

/** In practice, the answer to a war's comparison stays until it has been read. */
export const awaitsGoOn = computed(
  () => isPractice.value && scene.value.moment === "compare" && scenes.value[shown.value + 1]?.moment === "war",
);

export function goOn(): void {
  callOnShow.value = undefined;
  showScene(shown.value + 1);
}

effect(() => {
  const { moment } = scene.value;
  if (moment === "end" || moment === "question" || awaitsGoOn.value) return;
  const timer = setTimeout(() => showScene(shown.peek() + 1), MILLIS[moment] * PACES[pace.peek()]);
  return (): void => clearTimeout(timer);
});
