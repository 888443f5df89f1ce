// What the library has said of the open game's rules.

import { batch, computed, signal, type ReadonlySignal } from "@preact/signals";
import { asDiagnostic, isDiagnostic } from "../engine/diagnostic";
import type { Calls } from "../engine/engine";
import { lastGood } from "../games/actions";
import type { Game } from "../games/game";
import { picturesIn } from "../games/pictures";
import type { CardFace, Catalog, Diagnostic, ListedCard, Outline } from "../generated/engine";
import { isPicture, revisionOf, type Project } from "../project/project";
import { gameInBrief } from "../words";
import { openId, store } from "./games";

/** The latest version of a game that loaded. */
export interface Playable {
  id: string;
  revision: string;
  project: Project;
  outline: Outline;
  faces: CardFace[];
}

interface Mistake {
  id: string;
  revision: string;
  diagnostic: Diagnostic;
}

const offered = signal<Catalog | undefined>(undefined);
const loaded = signal<Playable | undefined>(undefined);
const refused = signal<Mistake | undefined>(undefined);
/** What the table's worker has loaded. After a crash it has nothing. */
let inWorker: Playable | undefined;

export const catalog: ReadonlySignal<Catalog | undefined> = offered;
export const playable = computed(() => (loaded.value?.id === openId.value ? loaded.value : undefined));
export const outline = computed(() => playable.value?.outline);
/** Why the open game, as it is now written, does not load. */
export const mistake = computed(() => (refused.value?.id === openId.value ? refused.value?.diagnostic : undefined));

export const cardsBySpelling = computed(
  () => new Map<string, ListedCard>(outline.value?.deck.cards.map((card) => [card.spelling, card])),
);

export const faces = computed(
  () => new Map<string, CardFace>(playable.value?.faces.map((face) => [face.spelling, face])),
);

export const hasFacts = computed(() => outline.value?.deck.cards.some((card) => card.facts.length > 0) ?? false);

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

export async function loadCatalog(api: Calls): Promise<void> {
  offered.value = await api.catalog();
}

export function forgetLoadedRules(): void {
  inWorker = undefined;
}

/** Has the worker load the game, or else its latest version that loads. `undefined` if none does. */
export async function loadRules(api: Calls, game: Game): Promise<Playable | undefined> {
  const { id, revision, project } = game;
  const earlier = refused.peek();
  const isKnownMistake = earlier?.id === id && earlier.revision === revision;
  if (!isKnownMistake) {
    try {
      const next = await load(api, game, project, revision);
      const deck = gameInBrief(next.outline);
      const { name } = next.outline;
      batch(() => {
        refused.value = undefined;
        loaded.value = next;
        if (game.toLastGood || game.name !== name || game.deck !== deck)
          store.dispatch(id, { type: "loaded", revision, name, deck });
      });
      return next;
    } catch (error) {
      refused.value = { id, revision, diagnostic: asDiagnostic(error) };
      if (!isDiagnostic(error)) throw error;
    }
  }
  const good = lastGood(game);
  loaded.value = await load(api, game, good, revisionOf(good)).catch((error: unknown) => {
    if (!isDiagnostic(error)) throw error;
    return undefined;
  });
  return loaded.value;
}

async function load(api: Calls, { id, play }: Game, project: Project, revision: string): Promise<Playable> {
  if (inWorker?.id === id && inWorker.revision === revision) return inWorker;
  const outline = await api.load(project, play).catch((error: unknown) => {
    // The rules of an old saved game may be refused as a new file.
    if (isDiagnostic(error) && play.position?.revision === revision) return api.loadFromSave(play.position.save);
    throw error;
  });
  const drawn = await api.faces();
  if (Object.keys(project.files).some(isPicture)) await picturesIn(project);
  inWorker = { id, revision, project, outline, faces: drawn };
  return inWorker;
}
