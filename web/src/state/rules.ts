// The variant that is open.

import { computed, signal } from "@preact/signals";
import type { Catalog, Diagnostic, ListedCard, Outline } from "../generated/engine";
import type { Project } from "../project/project";

export const catalog = signal<Catalog | undefined>(undefined);
/** As it is being edited, which may be broken. */
export const project = signal<Project | undefined>(undefined);
/** The latest version that loaded, and what it says. */
export const playable = signal<Project | undefined>(undefined);
export const outline = signal<Outline | undefined>(undefined);
/** Why `project` does not load. */
export const mistake = signal<Diagnostic | undefined>(undefined);
/** The preset that it started from. */
export const original = signal<Project | undefined>(undefined);
export const isPlayOnly = signal(false);

export const cardsBySpelling = computed(
  () => new Map<string, ListedCard>(outline.value?.deck.cards.map((card) => [card.spelling, card])),
);

/** The value that a dotted key has under the rules in play. */
export function setting(path: string): unknown {
  return path
    .split(".")
    .reduce<unknown>(
      (section, name) => (section as Record<string, unknown> | undefined)?.[name],
      outline.value?.settings,
    );
}

export const playerNames = computed((): string[] => {
  const players = setting("players") ?? 0;
  return Array.isArray(players)
    ? players.map(String)
    : Array.from({ length: Number(players) }, (_, index) => `Player ${index + 1}`);
});
