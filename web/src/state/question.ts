// A question that takes long to answer. It has a worker of its own, so that play goes on.

import { effect, signal } from "@preact/signals";
import { Engine, asDiagnostic } from "../engine/engine";
import type { Answer, Diagnostic, Question } from "../generated/engine";
import type { Project } from "../project/project";
import { SEED } from "./estimate";
import { original, playable } from "./rules";

export interface Asked {
  /** The rules that it is about. */
  project: Project;
  played: number;
  planned: number | null;
  answer?: Answer;
  fault?: Diagnostic;
}

export const asked = signal<Asked | undefined>(undefined);

const engine = new Engine();
let latest = 0;
let isToStop = false;

export function isWorking(): boolean {
  return asked.value !== undefined && !asked.value.answer && !asked.value.fault;
}

export async function ask(question: Question): Promise<void> {
  const project = playable.value;
  if (!project) return;
  const number = ++latest;
  if (isWorking()) engine.end("there is a new question");
  isToStop = false;
  asked.value = { project, played: 0, planned: null };
  try {
    await engine.run((api) => api.loadToMeasure(project).then(() => api.ask(question, SEED)));
    while (number === latest && isWorking()) {
      const { played, planned, answer } = await engine.run((api) => api.work(isToStop));
      if (number === latest) asked.value = { project, played, planned, answer: answer ?? undefined };
    }
  } catch (error) {
    if (number === latest) asked.value = { project, played: 0, planned: null, fault: asDiagnostic(error) };
  }
}

/** Answers from the games so far. */
export function stop(): void {
  isToStop = true;
}

// An answer about another game would only mislead.
effect(() => {
  if (!original.value) return;
  latest += 1;
  asked.value = undefined;
});
