// Plays many games of the open rules on every core, and of their starting point.

import { computed, effect, signal } from "@preact/signals";
import { asDiagnostic } from "../engine/diagnostic";
import type { Engine } from "../engine/engine";
import { SEED, inForeground, newPool } from "../engine/pool";
import type { Diagnostic, Summary } from "../generated/engine";
import { revisionOf, type Project } from "../project/project";
import { game, openId, startRevision } from "./games";
import { playable, type Playable } from "./rules";
import { screen } from "./screen";

const GAMES = 100_000;
const MOST_MILLIS = 6000;
/** Long enough for rough figures. */
const GLANCE_MILLIS = 250;
/** A batch grows until it takes about this long. */
const BATCH_MILLIS = 60;
const FIRST_BATCH_GAMES = 4;
/** A batch is at most so many times as large as the one before. */
const MOST_GROWTH = 8;
const SHOW_EVERY_MILLIS = 300;
/** A worker that is still in a stale batch after this long is ended. */
const STALE_MILLIS = 150;
/** How many revisions' figures are remembered. */
const MOST_KNOWN = 20;

export interface Estimate {
  summary?: Summary;
  fault?: Diagnostic;
  isDone: boolean;
}

/** The latest figures, with the game that they are for. */
const latest = signal<(Estimate & { id: string }) | undefined>(undefined);
/** The best figures so far of each revision. */
const known = signal<ReadonlyMap<string, Summary>>(new Map());

export const estimate = computed((): Estimate =>
  latest.value && latest.value.id === openId.value ? latest.value : { isDone: false },
);
export const isAtStart = computed(() => startRevision.value === playable.value?.revision);
export const baseline = computed(() => (isAtStart.value ? undefined : known.value.get(startRevision.value)));

const pool = newPool();
const busy = new Set<Engine>();

async function measure(
  project: Project,
  mostMillis: number,
  stale: AbortSignal,
  show: (summary: Summary) => void,
): Promise<void> {
  if (stale.aborted) return;
  const started = performance.now();
  const batches: string[] = [];
  let nextGame = 0;
  let shownAt = -Infinity;
  let gamesShown = 0;

  async function addUp(engine: Engine): Promise<void> {
    shownAt = performance.now();
    const summary = await engine.run((api) => api.addUp(SEED, GAMES, batches));
    if (stale.aborted || summary.games < gamesShown) return;
    gamesShown = summary.games;
    show(summary);
  }

  function hasMoreToPlay(): boolean {
    if (stale.aborted || nextGame >= GAMES) return false;
    // One batch is played even if loading the rules took all the time.
    return nextGame === 0 || performance.now() - started < mostMillis;
  }

  async function work(engine: Engine): Promise<void> {
    await engine.run((api) => api.loadToMeasure(project));
    let size = FIRST_BATCH_GAMES;
    while (hasMoreToPlay()) {
      const first = nextGame;
      const batchStarted = performance.now();
      nextGame += size;
      batches.push(await engine.run((api) => api.playBatch(SEED, GAMES, first, first + size)));
      const millis = performance.now() - batchStarted;
      size = Math.ceil(size * Math.min(MOST_GROWTH, BATCH_MILLIS / Math.max(millis, 1)));
      // The first figures are rough, so they are replaced soon.
      if (performance.now() - shownAt > Math.min(SHOW_EVERY_MILLIS, performance.now() - started - millis))
        await addUp(engine);
    }
    if (!stale.aborted && batches.length > 0) await addUp(engine);
  }

  const inPool = (engine: Engine): Promise<void> => {
    busy.add(engine);
    return work(engine).finally(() => busy.delete(engine));
  };
  const failure = (await Promise.allSettled(pool.map(inPool))).find((result) => result.status === "rejected");
  if (failure) throw failure.reason;
}

function gamesKnown(revision: string): number {
  return known.peek().get(revision)?.games ?? 0;
}

function remember(revision: string, summary: Summary): void {
  if (summary.games < gamesKnown(revision)) return;
  const others = [...known.peek()].filter(([other]) => other !== revision).slice(-MOST_KNOWN);
  known.value = new Map([...others, [revision, summary]]);
}

async function estimateBoth({ id, revision, project }: Playable, from: Project, stale: AbortSignal): Promise<void> {
  const fromRevision = revisionOf(from);
  let gamesShown = 0;

  function showEstimate(summary: Summary): void {
    if (summary.games < gamesShown) return;
    gamesShown = summary.games;
    latest.value = { id, summary, isDone: false };
    remember(revision, summary);
  }

  /** A starting point that does not play has no figures, and that is no fault of these rules. */
  function measureStart(mostMillis: number): Promise<void> {
    return measure(from, mostMillis, stale, (summary) => remember(fromRevision, summary)).catch(() => undefined);
  }

  try {
    if (fromRevision !== revision && gamesKnown(fromRevision) === 0) {
      await measure(project, GLANCE_MILLIS, stale, showEstimate);
      await measureStart(GLANCE_MILLIS);
    }
    await measure(project, MOST_MILLIS, stale, showEstimate);
    if (stale.aborted) return;
    latest.value = { ...latest.peek(), id, isDone: true };
    if (gamesKnown(fromRevision) < gamesShown / 2) await measureStart(MOST_MILLIS);
  } catch (error) {
    if (!stale.aborted) latest.value = { id, fault: asDiagnostic(error), isDone: true };
  }
}

export function startEstimating(): void {
  let running = Promise.resolve();
  effect(() => {
    const rules = playable.value;
    // The project is a new object whenever the store is read, so it is its revision that is watched.
    const from = startRevision.value === "" ? undefined : game.peek()?.start.project;
    if (!rules || !from || screen.value !== "workshop") return;
    const stale = new AbortController();
    latest.value = { id: rules.id, summary: estimate.peek().summary, isDone: false };
    const timer = setTimeout(() => busy.forEach((engine) => engine.end("the rules have changed")), STALE_MILLIS);
    const next = running.then(() => {
      clearTimeout(timer);
      return stale.signal.aborted ? undefined : estimateBoth(rules, from, stale.signal);
    });
    running = inForeground(next);
    return (): void => stale.abort();
  });
}
