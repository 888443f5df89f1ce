// The game on the table, and all that can be done to it. Actions run one after another.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Remote } from "comlink";
import { Crash, Engine, asDiagnostic } from "../engine/engine";
import type { Api } from "../engine/worker";
import type { Diagnostic, Summary } from "../generated/engine";
import { PACES, calls, isPractice, isSettled, pace, present, view } from "./reveal";
import { outline, playable, playerNames, setting } from "./rules";

const LEAD_POINTS = 80;
const TRICK_MILLIS = 1300;

/** A game that is skipped through stops here for breath. */
const LONGEST_SKIP = 100_000;

export const seed = signal("0");
/** Each seat's strategy; empty for those of the rules. */
export const seats = signal<string[]>([]);
export const hasRealClock = signal(false);
export const isTraced = signal(false);
export const isRunning = signal(false);
/** The game on show, as the program saves one. */
export const save = signal("");
/** Why the latest action failed. */
export const fault = signal<Diagnostic | undefined>(undefined);
/** What the latest change of rules did to the game. */
export const change = signal("");
/** The furthest trick that play has reached, and each seat's lead on the way. */
export const furthest = signal(0);
export const leads = signal<[number, number[]][]>([]);
export const hinted = signal<number | undefined>(undefined);
export const odds = signal<Summary | undefined>(undefined);
/** Rises with each deal. */
export const deals = signal(0);

export const hasPeople = computed(() => view.value?.seats.some((seat) => seat.strategy === "human") ?? false);
export const canFlip = computed(
  () =>
    view.value !== undefined &&
    !view.value.ending &&
    view.value.waiting_for === null &&
    (isSettled.value || !isPractice.value),
);

const engine = new Engine();
let queue: Promise<unknown> = Promise.resolve();
/** At a shared screen: the seat that has said that nobody else is looking. */
let ready: number | null = null;

/** Makes calls in their turn. After a crash the game is taken up from its last save. */
export function inTurn<T>(work: (api: Remote<Api>) => Promise<T>): Promise<T> {
  const result = queue.then(() => engine.run(work));
  queue = result.catch((error: unknown) => (error instanceof Crash ? recover() : undefined));
  return result;
}

async function recover(): Promise<void> {
  const rules = playable.value;
  const restore = async (api: Remote<Api>): Promise<void> => {
    if (rules) await api.load(rules);
    await api.restore(save.value);
    present(await api.look(null), false);
  };
  // If that fails too, the first fault is still on show.
  await engine.run(restore).catch(() => undefined);
}

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1e9));
}

/** What the page sets beyond the rules. */
export function pageSettings(): string[] {
  const strategies = playerNames.value.map((_, index) => seats.value[index] ?? seats.value.at(-1));
  const isSeated = seats.value.length > 0 && outline.value?.has_choices;
  return [
    ...(isSeated ? [`strategies=${strategies.join(",")}`] : []),
    ...(hasRealClock.value ? ["end.after_minutes=null"] : []),
  ];
}

/** Shows the game after something has been done to it. `isNewLine` says that later tricks may now be others. */
export async function refresh(api: Remote<Api>, isPlayed: boolean, isNewLine: boolean): Promise<void> {
  const next = await api.look(ready);
  ready = next.waiting_for === ready ? ready : null;
  const isFurthest = isNewLine || next.trick >= furthest.value;
  const history = isFurthest ? await api.leads(LEAD_POINTS) : leads.value;
  const saved = await api.save();
  batch(() => {
    save.value = saved;
    present(next, isPlayed);
    furthest.value = isFurthest ? next.trick : furthest.value;
    leads.value = history;
    fault.value = undefined;
    hinted.value = undefined;
    odds.value = undefined;
    change.value = "";
    if (next.ending) isRunning.value = false;
  });
}

async function act(work: (api: Remote<Api>) => Promise<void>): Promise<void> {
  try {
    await inTurn(work);
  } catch (error) {
    isRunning.value = false;
    fault.value = asDiagnostic(error);
  }
}

/** For use within a turn. */
export async function dealWith(api: Remote<Api>, nextSeed: string): Promise<void> {
  await api.deal(pageSettings(), nextSeed);
  if (isTraced.value) await api.setTracing(true);
  batch(() => {
    seed.value = nextSeed;
    isRunning.value = false;
    calls.value = [];
    deals.value += 1;
  });
  ready = null;
  await refresh(api, false, true);
}

export function deal(nextSeed: string): Promise<void> {
  return act((api) => dealWith(api, nextSeed));
}

export function flip(): Promise<void> {
  return act(async (api) => {
    if (!canFlip.value) return;
    await api.advance();
    await refresh(api, true, false);
  });
}

export function choose(option: number): Promise<void> {
  const asked = view.value;
  return act(async (api) => {
    // A second tap must not answer the next question.
    if (view.value !== asked) return;
    await api.choose(option);
    await api.advance();
    await refresh(api, true, true);
  });
}

export function uncover(seat: number): Promise<void> {
  ready = seat;
  return act((api) => refresh(api, false, false));
}

/** Takes back a person's answers in this trick, or else the last trick. */
export function undo(): Promise<void> {
  isRunning.value = false;
  return act(async (api) => {
    const isPersons = (seat: number): boolean => view.value?.seats[seat - 1]?.strategy === "human";
    const hasAnswered = view.value?.this_trick.some(({ event }) => event.event === "choose" && isPersons(event.seat));
    await api.goBack(hasAnswered ? 0 : 1);
    await refresh(api, false, hasPeople.value);
  });
}

let wantedTrick = 0;

export function goTo(trick: number): Promise<void> {
  isRunning.value = false;
  wantedTrick = trick;
  return act(async (api) => {
    // A drag asks for many tricks, and only the last matters.
    if (wantedTrick !== trick) return;
    await api.goTo(trick);
    await refresh(api, false, false);
  });
}

export function skipToEnd(): Promise<void> {
  return goTo((view.value?.trick ?? 0) + LONGEST_SKIP);
}

export function stopAndCount(): Promise<void> {
  return act(async (api) => {
    await api.stopAndCount();
    await refresh(api, false, true);
  });
}

export function askForHint(): Promise<void> {
  return act(async (api) => {
    hinted.value = await api.hint();
  });
}

export function askForOdds(): Promise<void> {
  const thinks = view.value?.seats.some((seat) => /^(search|beginner)/.test(seat.strategy));
  return act(async (api) => {
    // An opponent that thinks is too slow to play hundreds of games, so there are fewer.
    odds.value = await api.odds(thinks && outline.value?.has_choices ? 30 : 1000);
  });
}

export function setSeats(strategies: string[]): Promise<void> {
  seats.value = strategies;
  return deal(seed.value);
}

export function setRealClock(isReal: boolean): Promise<void> {
  hasRealClock.value = isReal && setting("end.after_minutes") !== null;
  return deal(seed.value);
}

export function setTracing(isOn: boolean): Promise<void> {
  isTraced.value = isOn;
  return act(async (api) => {
    await api.setTracing(isOn);
    await refresh(api, false, false);
  });
}

effect(() => {
  if (!isRunning.value || !view.value || !isSettled.value || !canFlip.value) return;
  const timer = setTimeout(() => void flip(), TRICK_MILLIS * PACES[pace.value]);
  return (): void => clearTimeout(timer);
});
