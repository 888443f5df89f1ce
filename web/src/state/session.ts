// What a tab opens with, and how it keeps its place through a reload.

import { batch, computed, effect } from "@preact/signals";
import { readLink, writeLink, type Link } from "../project/link";
import { isSameProject } from "../project/project";
import { readSession, writeSession, type Session } from "../project/storage";
import { draft, replay } from "./editing";
import { hasRealClock, inTurn, refresh, save, seats, seed } from "./game";
import { tell } from "./notice";
import { openPreset, openProject, presetProject } from "./open";
import { calls, isPractice, view } from "./reveal";
import { catalog, isPlayOnly, original, outline, playable, project } from "./rules";

const isUnchangedPreset = computed(() => isSameProject(project.value, original.value));

/** A game that was downloaded as a page of its own has its link inside it. */
function fragment(): string {
  return location.hash.slice(1) || (document.querySelector<HTMLMetaElement>("meta[name=game]")?.content ?? "");
}

async function openLink(link: Link): Promise<void> {
  isPlayOnly.value = link.isPlayOnly;
  isPractice.value = link.isPractice;
  await (typeof link.rules === "string" ? openPreset(link.rules, link) : openProject(link.rules, link));
}

async function resume(session: Session): Promise<void> {
  await inTurn(async (api) => {
    const restored = await api.restore(session.save);
    // The rules of an old saved game may be refused as a new file.
    const loaded = await api.load(session.playable).catch(() => api.adoptRules());
    const preset = await presetProject(api, session.project.base);
    batch(() => {
      project.value = session.project;
      playable.value = session.playable;
      original.value = preset;
      outline.value = loaded;
      draft.value = session.draft;
      seats.value = session.seats;
      seed.value = restored.seed;
      isPlayOnly.value = session.isPlayOnly;
      isPractice.value = session.isPractice;
      calls.value = session.calls;
      hasRealClock.value = session.hasRealClock;
    });
    await refresh(api, false, true);
  });
  if (!isSameProject(session.project, session.playable)) await replay();
}

async function openAddress(wanted: string, session?: Session): Promise<void> {
  try {
    const link = session?.fragment === wanted ? undefined : readLink(wanted);
    if (link) await openLink(link);
    else if (session)
      await resume(session).catch(() => openProject(session.project, { draft: session.draft ?? undefined }));
  } catch (error) {
    tell(error);
  }
  if (view.value) return;
  // The table is never left empty, but a project that does not load stays open to be mended.
  const broken = { project: project.value, draft: draft.value };
  await openPreset("classic");
  if (broken.project) {
    project.value = broken.project;
    draft.value = broken.draft;
    await replay();
  }
}

/** The address names the game on the table if a few words can, and otherwise nothing. */
function keepAddress(): void {
  const link = {
    rules: project.value?.base ?? "",
    seed: seed.value,
    seats: seats.value,
    isPlayOnly: isPlayOnly.value,
    isPractice: isPractice.value,
    hasRealClock: hasRealClock.value,
  };
  history.replaceState(null, "", isUnchangedPreset.value ? `#${writeLink(link)}` : location.href.replace(/#.*/, ""));
}

export async function begin(): Promise<void> {
  // The event has the new address even if the page has since written over it.
  addEventListener("hashchange", ({ newURL }) => void openAddress(new URL(newURL).hash.slice(1)));
  await openAddress(fragment(), readSession());
  let hasWarned = false;
  effect(() => {
    keepAddress();
    document.title = `${outline.value?.name ?? "War"} · War Sandbox`;
    if (!project.value || !playable.value || !save.value) return;
    try {
      const place = {
        draft: draft.value,
        seats: seats.value,
        isPlayOnly: isPlayOnly.value,
        isPractice: isPractice.value,
        calls: calls.value,
        hasRealClock: hasRealClock.value,
        save: save.value,
      };
      writeSession({ fragment: fragment(), project: project.value, playable: playable.value, ...place });
    } catch (error) {
      if (!hasWarned) tell(error);
      hasWarned = true;
    }
  });
  catalog.value = await inTurn((api) => api.catalog());
}
