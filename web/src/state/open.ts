// Opens presets, drafts, saved games and the user's files.

import { batch } from "@preact/signals";
import type { Remote } from "comlink";
import { asDiagnostic } from "../engine/engine";
import type { Api } from "../engine/worker";
import { edited, withCards } from "../project/edit";
import { RULE_FILE, rulesText, toBase64, withFile, type Project } from "../project/project";
import type { DraftMark } from "../project/storage";
import { changeProject, draft, earlier, keepDraft, leaveDraft } from "./editing";
import { dealWith, deals, fault, freshSeed, hasRealClock, inTurn, refresh, seats, seed } from "./game";
import { tell } from "./notice";
import { isPractice } from "./reveal";
import { mistake, original, outline, playable, project } from "./rules";
import { tab } from "./tab";

/** The largest that the library takes, which is a workbook or a saved game. */
const MOST_FILE_BYTES = 8 << 20;

export interface Opening {
  seed?: string;
  /** Each seat's strategy. With `"mine"`, a person takes the first seat if the rules have choices. */
  seats?: string[] | "mine";
  draft?: DraftMark;
  hasRealClock?: boolean;
}

/** A preset's rule file, with copies of its script and its table that can be edited. */
export async function presetProject(api: Remote<Api>, name: string): Promise<Project | undefined> {
  const base = name.toLowerCase().replace(/[\s_]+/g, "-");
  const text = await api.builtInFile(`rules/${base}.yaml`);
  if (text === undefined) return undefined;
  const files: Record<string, string> = { [RULE_FILE]: text };
  for (const [, folder, file = ""] of text.matchAll(/^\s*(?:script|cards): \.\.\/(\w+)\/(\S+)$/gm)) {
    files[file] = (await api.builtInFile(`${folder}/${file}`)) ?? "";
  }
  return { base, files, workbooks: {} };
}

/** A project that does not load is opened all the same, so that it can be mended. */
export async function openProject(next: Project, opening: Opening = {}): Promise<void> {
  batch(() => {
    project.value = next;
    draft.value = opening.draft ?? null;
    earlier.value = [];
    hasRealClock.value = opening.hasRealClock ?? false;
  });
  try {
    await inTurn(async (api) => {
      const [preset, loaded] = await Promise.all([presetProject(api, next.base), api.load(next)]);
      const wanted = opening.seats ?? [];
      batch(() => {
        original.value = preset;
        playable.value = next;
        outline.value = loaded;
        mistake.value = undefined;
        seats.value = wanted !== "mine" ? wanted : loaded.has_choices ? ["human", "beginner"] : [];
        isPractice.value &&= loaded.compares_cards;
      });
      await dealWith(api, opening.seed ?? freshSeed());
    });
  } catch (error) {
    (playable.value === next ? fault : mistake).value = asDiagnostic(error);
    if (mistake.value) tab.value = "Code";
  }
}

export async function openPreset(name: string, opening: Opening = {}): Promise<void> {
  const preset = await inTurn((api) => presetProject(api, name));
  if (!preset) throw new Error(`There is no preset called "${name}".`);
  await openProject(preset, opening);
}

async function openSave(text: string): Promise<void> {
  await inTurn(async (api) => {
    const restored = await api.restore(text);
    const loaded = await api.adoptRules();
    const preset = await presetProject(api, "classic");
    batch(() => {
      project.value = playable.value = { base: "classic", files: { [RULE_FILE]: restored.yaml }, workbooks: {} };
      original.value = preset;
      outline.value = loaded;
      mistake.value = undefined;
      draft.value = null;
      earlier.value = [];
      seats.value = [];
      hasRealClock.value = false;
      seed.value = restored.seed;
      deals.value += 1;
    });
    await refresh(api, false, true);
  });
}

/** Scripts and tables are added to a project. They come into use, unless the rules name them already. */
async function withFiles(before: Project, files: File[]): Promise<Project> {
  let next = before;
  for (const file of files) {
    const isNamed = rulesText(next).includes(file.name);
    if (/\.rhai$/i.test(file.name)) {
      next = withFile(next, file.name, await textOf(file));
      next = isNamed
        ? next
        : edited(next, [
            ["script_text", undefined],
            ["script", file.name],
          ]);
    } else {
      const text = /\.(xlsx|ods)$/i.test(file.name) ? undefined : await textOf(file).catch(() => undefined);
      // What is not UTF-8 stays as bytes, for the library to read or to explain.
      const bytes = async (): Promise<string> => toBase64(new Uint8Array(await file.arrayBuffer()));
      const others = (named: Record<string, string>): Record<string, string> =>
        Object.fromEntries(Object.entries(named).filter(([name]) => name !== file.name));
      next = { ...next, files: others(next.files), workbooks: others(next.workbooks) };
      next =
        text === undefined
          ? { ...next, workbooks: { ...next.workbooks, [file.name]: await bytes() } }
          : withFile(next, file.name, text);
      next = isNamed ? next : withCards(next, file.name);
      tab.value = "Cards";
    }
  }
  return next;
}

async function textOf(file: File): Promise<string> {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch (cause) {
    throw new Error(`${file.name} is not UTF-8 text. Save it again as UTF-8.`, { cause });
  }
}

/** A rule file starts a new draft, a saved game is taken up, and other files join the open variant. */
export async function openFiles(files: File[]): Promise<void> {
  try {
    const large = files.find((file) => file.size > MOST_FILE_BYTES);
    if (large) throw new Error(`${large.name} is too large: a file may have ${MOST_FILE_BYTES >> 20} MB.`);
    for (const file of files) {
      const head = await file.slice(0, 200).text();
      if (/\.json$/i.test(file.name) || head.includes('"war-sandbox saved game"'))
        return await openSave(await textOf(file));
    }
    const ruleFiles = files.filter((file) => /\.ya?ml$/i.test(file.name));
    const others = files.filter((file) => !ruleFiles.includes(file));
    if (ruleFiles.length > 0) {
      const next = await withFiles(await ruleProject(ruleFiles), others);
      await openProject(next);
      keepDraft(next);
    } else if (project.value) {
      const next = await withFiles(project.value, others);
      // A file may take the place of one that the draft has.
      leaveDraft();
      changeProject(() => next);
    }
  } catch (error) {
    tell(error);
  }
}

/** Of several rule files, the main one is the one that no other extends. */
async function ruleProject(ruleFiles: File[]): Promise<Project> {
  const texts = await Promise.all(ruleFiles.map(async (file) => ({ name: file.name, text: await textOf(file) })));
  const main =
    texts.find(({ name }) => texts.every((other) => other.name === name || !other.text.includes(name))) ?? texts[0];
  // With no `name`, rules are called after their file, which here has another name.
  const named = (text: string, file: string): string =>
    /^\W*name\W*:|^\s*(---|\{)/im.test(text) ? text : `name: ${JSON.stringify(file.replace(/\.\w+$/, ""))}\n${text}`;
  const files = Object.fromEntries(
    texts.map((file) => (file === main ? [RULE_FILE, named(file.text, file.name)] : [file.name, file.text])),
  );
  return { base: /^extends: *([\w-]+) *$/m.exec(main?.text ?? "")?.[1] ?? "classic", files, workbooks: {} };
}
