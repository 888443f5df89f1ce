// A question that takes long to answer. It has workers of its own, so that play goes on.

import { computed, signal } from "@preact/signals";
import { asDiagnostic } from "../engine/diagnostic";
import { answerOf } from "../engine/pool";
import type { Answer, Diagnostic, Question } from "../generated/engine";
import { openId } from "./games";
import { playable, type Playable } from "./rules";

export interface Asked {
  about: Playable;
  kind: Question["kind"];
  played: number;
  planned: number | null;
  answer?: Answer;
  fault?: Diagnostic;
}

const latest = signal<Asked | undefined>(undefined);
/** What ends the work on the latest question: with no answer, and with that of the games so far. */
let withdrawing = new AbortController();
let stopping = new AbortController();

/** An answer about another game would only mislead. */
export const asked = computed(() => (latest.value?.about.id === openId.value ? latest.value : undefined));

export function isWorking(question: Asked | undefined): boolean {
  return question !== undefined && !question.answer && !question.fault;
}

export async function ask(question: Question): Promise<void> {
  const about = playable.value;
  if (!about) return;
  withdrawing.abort();
  withdrawing = new AbortController();
  stopping = new AbortController();
  const withdrawn = withdrawing.signal;
  const unanswered: Asked = { about, kind: question.kind, played: 0, planned: null };

  const onProgress = (played: number, planned: number | null): void => {
    if (withdrawn.aborted) return;
    latest.value = { ...unanswered, played, planned };
    if (openId.value !== about.id) stop();
  };

  latest.value = unanswered;
  try {
    const answer = await answerOf(question, about.project, { signal: withdrawn, stop: stopping.signal, onProgress });
    if (!withdrawn.aborted) latest.value = { ...unanswered, answer };
  } catch (error) {
    if (!withdrawn.aborted) latest.value = { ...unanswered, fault: asDiagnostic(error) };
  }
}

/** Answers from the games so far. */
export function stop(): void {
  stopping.abort();
}
