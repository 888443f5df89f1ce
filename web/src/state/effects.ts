// Measures what each house rule does to the open game, while the rules are on show.

import { computed, effect, signal } from "@preact/signals";
import { asDiagnostic } from "../engine/diagnostic";
import { answerOf } from "../engine/pool";
import type { Diagnostic, RuleEffect } from "../generated/engine";
import { playable, type Playable } from "./rules";
import { screen, tab } from "./screen";

/** A quick look comes first. The full count then waits for the estimate. */
const GLANCE_GAMES = 200;
const GAMES = 4000;
/** One change often follows another at once. */
const DELAY_MILLIS = 250;

export interface Effects {
  about: Playable;
  each: RuleEffect[];
  isDone: boolean;
  fault?: Diagnostic;
}

const latest = signal<Effects | undefined>(undefined);

/** Those of other rules would only mislead. */
export const effects = computed(() => (latest.value?.about === playable.value ? latest.value : undefined));

async function measure(about: Playable, stale: AbortSignal): Promise<void> {
  try {
    for (const games of [GLANCE_GAMES, GAMES]) {
      const isDone = games === GAMES;
      const answer = await answerOf({ kind: "each_rule", games }, about.project, {
        signal: stale,
        isBackground: isDone,
      });
      latest.value = { about, each: answer.house_rules, isDone };
    }
  } catch (error) {
    if (!stale.aborted) latest.value = { about, each: [], isDone: true, fault: asDiagnostic(error) };
  }
}

export function startMeasuringEffects(): void {
  effect(() => {
    const about = playable.value;
    const isOnShow = tab.value === "Rules" && screen.value === "workshop";
    if (!about?.outline.house_rules.length || !isOnShow || effects.peek()?.isDone) return;
    const stale = new AbortController();
    const timer = setTimeout(() => void measure(about, stale.signal), DELAY_MILLIS);
    return (): void => {
      clearTimeout(timer);
      stale.abort();
    };
  });
}
