// Plays many games of the open rules on every core, and of the rules that they started from.

import { effect, signal } from "@preact/signals";
import { Engine, asDiagnostic } from "../engine/engine";
import type { Diagnostic, Summary } from "../generated/engine";
import type { Project } from "../project/project";
import { isPlayOnly, original, playable } from "./rules";

/** One seed for all, so that a difference comes from the rules and not from the deals. */
const SEED = 1;
const GAMES = 100_000;
const MOST_MILLIS = 6000;
/** A batch grows until it takes about this long. */
const BATCH_MILLIS = 60;
const SHOW_EVERY_MILLIS = 300;
/** A worker that is still in a stale batch after this long is ended. */
const STALE_MILLIS = 150;

export interface Estimate {
  summary?: Summary;
  fault?: Diagnostic;
  isDone: boolean;
}

export const estimate = signal<Estimate>({ isDone: false });
export const baseline = signal<Summary | undefined>(undefined);

const pool = Array.from({ length: Math.min(navigator.hardwareConcurrency || 2, 16) }, () => new Engine());
const busy = new Set<Engine>();
/** The presets' figures, by name. */
const baselines = new Map<string, Summary>();

async function measure(project: Project, stale: AbortSignal, show: (summary: Summary) => void): Promise<void> {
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

  async function work(engine: Engine): Promise<void> {
    await engine.run((api) => api.loadToMeasure(project));
    let size = 4;
    while (!stale.aborted && nextGame < GAMES && (performance.now() - started < MOST_MILLIS || nextGame === 0)) {
      const first = nextGame;
      const batchStarted = performance.now();
      nextGame += size;
      batches.push(await engine.run((api) => api.playBatch(SEED, GAMES, first, first + size)));
      const millis = performance.now() - batchStarted;
      size = Math.ceil(size * Math.min(8, BATCH_MILLIS / Math.max(millis, 1)));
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

async function estimateBoth(project: Project, preset: Project | undefined, stale: AbortSignal): Promise<void> {
  const isPreset = JSON.stringify(project) === JSON.stringify(preset);
  baseline.value = isPreset ? undefined : baselines.get(project.base);
  try {
    await measure(project, stale, (summary) => {
      estimate.value = { summary, isDone: false };
      if (isPreset) baselines.set(project.base, summary);
    });
    if (stale.aborted) return;
    estimate.value = { ...estimate.value, isDone: true };
    if (!preset || isPreset || (baseline.value?.games ?? 0) >= (estimate.value.summary?.games ?? 0) / 2) return;
    await measure(preset, stale, (summary) => {
      baselines.set(project.base, summary);
      baseline.value = summary;
    });
  } catch (error) {
    if (!stale.aborted) estimate.value = { fault: asDiagnostic(error), isDone: true };
  }
}

export function startEstimating(): void {
  let running = Promise.resolve();
  effect(() => {
    const project = playable.value;
    const preset = original.value;
    if (!project || isPlayOnly.value) return;
    const stale = new AbortController();
    estimate.value = { summary: estimate.peek().summary, isDone: false };
    const timer = setTimeout(() => busy.forEach((engine) => engine.end("the rules have changed")), STALE_MILLIS);
    running = running.then(() => {
      clearTimeout(timer);
      return stale.signal.aborted ? undefined : estimateBoth(project, preset, stale.signal);
    });
    return (): void => stale.abort();
  });
}
