// Plays many games of the open rules on every core, and of the rules that they started from.

import { effect, signal } from "@preact/signals";
import { Engine, asDiagnostic } from "../engine/engine";
import type { Diagnostic, Summary } from "../generated/engine";
import { isSameProject, type Project } from "../project/project";
import { isPlayOnly, original, playable } from "./rules";

/** One seed for all, so that a difference comes from the rules and not from the deals. */
export const SEED = 1;
const GAMES = 100_000;
const MOST_MILLIS = 6000;
/** Long enough for rough figures. */
const GLANCE_MILLIS = 250;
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

  async function work(engine: Engine): Promise<void> {
    await engine.run((api) => api.loadToMeasure(project));
    let size = 4;
    while (!stale.aborted && nextGame < GAMES && (performance.now() - started < mostMillis || nextGame === 0)) {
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
  const isPreset = isSameProject(project, preset);
  baseline.value = isPreset ? undefined : baselines.get(project.base);
  let gamesShown = 0;

  function showEstimate(summary: Summary): void {
    if (summary.games < gamesShown) return;
    gamesShown = summary.games;
    estimate.value = { summary, isDone: false };
    if (isPreset) baselines.set(project.base, summary);
  }

  function showBaseline(summary: Summary): void {
    if (summary.games < (baseline.value?.games ?? 0)) return;
    baselines.set(project.base, summary);
    baseline.value = summary;
  }

  const toCompare = isPreset ? undefined : preset;
  try {
    if (toCompare && !baseline.value) {
      await measure(project, GLANCE_MILLIS, stale, showEstimate);
      await measure(toCompare, GLANCE_MILLIS, stale, showBaseline);
    }
    await measure(project, MOST_MILLIS, stale, showEstimate);
    if (stale.aborted) return;
    estimate.value = { ...estimate.value, isDone: true };
    const isBaselineRough = (baseline.value?.games ?? 0) < gamesShown / 2;
    if (toCompare && isBaselineRough) await measure(toCompare, MOST_MILLIS, stale, showBaseline);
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
