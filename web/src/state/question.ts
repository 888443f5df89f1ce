// A question that takes long to answer. It has a worker of its own, so that play goes on.

import { computed, signal } from "@preact/signals";
import { asDiagnostic } from "../engine/diagnostic";
import { Engine } from "../engine/engine";
import type { Answer, Diagnostic, Question } from "../generated/engine";
import { SEED } from "./estimate";
import { openId } from "./games";
import { playable, type Playable } from "./rules";

export interface Asked {
  about: Playable;
  played: number;
  planned: number | null;
  answer?: Answer;
  fault?: Diagnostic;
}

const engine = new Engine();
const latest = signal<Asked | undefined>(undefined);
/** Counts the questions, so that the work on an earlier one stops. */
let questions = 0;
let isToStop = false;

/** An answer about another game would only mislead. */
export const asked = computed(() => (latest.value?.about.id === openId.value ? latest.value : undefined));

export function isWorking(question: Asked | undefined): boolean {
  return question !== undefined && !question.answer && !question.fault;
}

export async function ask(question: Question): Promise<void> {
  const about = playable.value;
  if (!about) return;
  const number = ++questions;
  if (isWorking(latest.value)) engine.end("there is a new question");
  isToStop = false;
  latest.value = { about, played: 0, planned: null };
  try {
    await engine.run((api) => api.loadToMeasure(about.project).then(() => api.ask(question, SEED)));
    while (number === questions && isWorking(latest.value)) {
      const { played, planned, answer } = await engine.run((api) => api.work(isToStop || openId.value !== about.id));
      if (number === questions) latest.value = { about, played, planned, answer: answer ?? undefined };
    }
  } catch (error) {
    if (number === questions) latest.value = { about, played: 0, planned: null, fault: asDiagnostic(error) };
  }
}

/** Answers from the games so far. */
export function stop(): void {
  isToStop = true;
}
