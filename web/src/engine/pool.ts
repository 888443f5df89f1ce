// Shares long work out among workers, one a core.

import type { Answer, Question } from "../generated/engine";
import type { Project } from "../project/project";
import { Engine } from "./engine";

/** One seed for all, so that a difference comes from the rules and not from the deals. */
export const SEED = 1;
const MOST_WORKERS = 16;

export interface Asking {
  /** Ends the work at once, and the promise is rejected. */
  signal: AbortSignal;
  /** Ends the work with an answer from the games so far. */
  stop?: AbortSignal;
  /** `planned` is `null` if the number of games is not known. */
  onProgress?: (played: number, planned: number | null) => void;
  /** Nobody has asked for it, so it pauses while there is any work in the foreground. */
  isBackground?: boolean;
}

const foreground = new Set<Promise<unknown>>();

/** An engine for each core. None starts its worker before its first call. */
export function newPool(): Engine[] {
  return Array.from({ length: Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS) }, () => new Engine());
}

/** Background questions pause until this work is over. */
export function inForeground<T>(work: Promise<T>): Promise<T> {
  foreground.add(work);
  return work.finally(() => foreground.delete(work));
}

async function untilForegroundIsOver(): Promise<void> {
  // It waits at least once, to let in any work that the same change of rules starts.
  do await Promise.allSettled(foreground);
  while (foreground.size > 0);
}

/** The games that are on their way to one worker. */
class Inbox {
  games: string[] = [];
  wake: () => void = () => undefined;

  add(games: string): void {
    this.games.push(games);
    this.wake();
  }

  untilWoken(): Promise<void> {
    return new Promise((resolve) => (this.wake = resolve));
  }
}

/**
 * Gives the answer that the program gives for `SEED`, or is rejected with what `Engine.run` throws. Each worker has one part
 * of the job, and is handed the games of all the others. The workers are its own, and end with it.
 */
export function answerOf(question: Question, project: Project, asking: Asking): Promise<Answer> {
  const { signal, stop, onProgress, isBackground } = asking;
  const engines = question.kind === "best_play" ? [new Engine()] : newPool();
  const parts = engines.map((engine) => ({ engine, inbox: new Inbox() }));
  const over = new AbortController();

  async function takeTurn(): Promise<void> {
    if (isBackground) await untilForegroundIsOver();
    // A call would start the worker again.
    over.signal.throwIfAborted();
  }

  async function work(engine: Engine, inbox: Inbox, part: number): Promise<Answer> {
    await takeTurn();
    await engine.run((api) => api.ask(project, question, SEED, part, parts.length));
    for (;;) {
      await takeTurn();
      const progress = await engine.run((api) => api.work(inbox.games.splice(0), stop?.aborted ?? false));
      if (progress.answer) return progress.answer;
      for (const other of parts) {
        if (progress.games && other.inbox !== inbox) other.inbox.add(progress.games);
      }
      // Each part counts the games of all.
      if (part === 0 && !over.signal.aborted) onProgress?.(progress.played, progress.planned);
      if (progress.is_waiting && inbox.games.length === 0 && !stop?.aborted) await inbox.untilWoken();
    }
  }

  const answered = new Promise<Answer>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(new Error("the question was withdrawn")), { signal: over.signal });
    stop?.addEventListener("abort", () => parts.forEach(({ inbox }) => inbox.wake()), { signal: over.signal });
    // Every part comes to the same answer or error, so the first will do.
    parts.forEach(({ engine, inbox }, part) => void work(engine, inbox, part).then(resolve, reject));
  }).finally(() => {
    over.abort();
    parts.forEach(({ engine }) => engine.end("the question is over"));
  });
  return isBackground ? answered : inForeground(answered);
}
