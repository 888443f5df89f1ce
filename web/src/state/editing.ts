// Changes to the open variant. Each is kept as a draft, and replayed on the table if it loads.

import { batch, signal } from "@preact/signals";
import { asDiagnostic } from "../engine/engine";
import { edited, type Change } from "../project/edit";
import type { Project } from "../project/project";
import { readDrafts, writeDraft, type DraftMark } from "../project/storage";
import { change, dealWith, fault, inTurn, pageSettings, refresh, seed } from "./game";
import { tell } from "./notice";
import { view } from "./reveal";
import { mistake, outline, playable, project } from "./rules";

/** Typing goes on for this long before the rules are loaded. */
const TYPING_MILLIS = 150;

/** `null` until the first change. */
export const draft = signal<DraftMark | null>(null);
export const drafts = signal(readDrafts());
/** The project before each change that was not typed as code. */
export const earlier = signal<Project[]>([]);

let typingTimer: number | undefined;

addEventListener("storage", () => (drafts.value = readDrafts()));

export function keepDraft(next: Project): void {
  try {
    draft.value = writeDraft(draft.value, outline.value?.name ?? "", next);
    drafts.value = readDrafts();
  } catch (error) {
    tell(error);
  }
}

/** The draft stays as it is, and the next change starts another. */
export function leaveDraft(): void {
  draft.value = null;
}

/** Loads the project, and plays the same deal by it up to the same trick. */
export async function replay(): Promise<void> {
  const next = project.value;
  if (!next) return;
  try {
    await inTurn(async (api) => {
      if (project.value !== next) return;
      const loaded = await api.load(next);
      batch(() => {
        playable.value = next;
        outline.value = loaded;
        mistake.value = undefined;
      });
      if (!view.value) return dealWith(api, seed.value);
      const { description } = await api.changeRules(pageSettings());
      await refresh(api, false, true);
      change.value = description;
    });
  } catch (error) {
    // Rules that load can still fail in play.
    (playable.value === next ? fault : mistake).value = asDiagnostic(error);
  }
  if (project.value === next && draft.value) keepDraft(next);
}

export function typeIn(next: Project): void {
  project.value = next;
  earlier.value = [];
  keepDraft(next);
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => void replay(), TYPING_MILLIS);
}

/** `edit` may throw an error that is for the reader. */
export function changeProject(edit: (project: Project) => Project): void {
  const before = project.value;
  if (!before) return;
  try {
    project.value = edit(before);
  } catch (error) {
    return tell(error);
  }
  earlier.value = [...earlier.value, before];
  keepDraft(project.value);
  void replay();
}

export function setKeys(...changes: Change[]): void {
  changeProject((before) => edited(before, changes));
}

export function undoChange(): void {
  const before = earlier.value.at(-1);
  if (!before) return;
  earlier.value = earlier.value.slice(0, -1);
  project.value = before;
  keepDraft(before);
  void replay();
}
