// This tab's store, and which of its games is open. Everything else that the page knows is worked out from that game.

import { batch, computed, signal } from "@preact/signals";
import type { Action } from "../games/actions";
import type { Game } from "../games/game";
import { Store } from "../games/store";
import { revisionOf } from "../project/project";

export const store = new Store("war-sandbox");

const wantedId = signal<string | undefined>(undefined);

export const game = computed((): Game | undefined => store.games.value.get(wantedId.value ?? ""));
export const openId = computed((): string | undefined => game.value?.id);
const startProject = computed(() => game.value?.start.project);
export const startRevision = computed((): string => (startProject.value ? revisionOf(startProject.value) : ""));
/** True once the open game has gone from the store. */
export const isDeleted = computed((): boolean => wantedId.value !== undefined && game.value === undefined);
/** The latest first. */
export const games = computed((): Game[] => [...store.games.value.values()].sort((a, b) => b.time - a.time));

export function openGame(id: string): void {
  wantedId.value = id;
}

export function addAndOpen(added: Game): void {
  batch(() => {
    store.dispatch(added.id, { type: "create", game: added });
    openGame(added.id);
  });
}

/** For an action that follows from the user's gesture at once. After any wait, name the game with `store.dispatch`. */
export function dispatch(action: Action): void {
  const id = openId.peek();
  if (id !== undefined) store.dispatch(id, action);
}
