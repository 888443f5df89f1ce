// Opens the user's files. Rules and saved games become games of their own, and a script or a table joins the open game.

import { Refusal } from "../engine/diagnostic";
import type { Calls } from "../engine/engine";
import { BACKUP_FORMAT, missingFrom, readBackup } from "../games/backup";
import { keepPictures, keyOf } from "../games/pictures";
import { edited, forgettingCards, joined, replacingTable, type Edit } from "../project/edit";
import { isYaml, written } from "../project/keys";
import { readPhoto, shrunk } from "../project/photo";
import { RULE_FILE, isPicture, isRuleFile, isScript, isTable, toBase64, type Project } from "../project/project";
import { counted } from "../words";
import { addPhotos } from "./cards";
import { useTable } from "./deck";
import { tryChange } from "./editing";
import { addAndOpen, games, store } from "./games";
import { tell } from "./notice";
import { makeGame, openSave, projectGame } from "./open";
import { screen, showScreen, showTab } from "./screen";
import { inTurn } from "./table";

const SAVE_FORMAT = "war-sandbox saved game";
/** The largest that the library takes, which is a workbook or a saved game. */
const MOST_FILE_BYTES = 8 << 20;
const MOST_BACKUP_BYTES = 256 << 20;
/** A save and a backup both name their format within so many bytes. */
const HEAD_BYTES = 200;

export interface OpenedFile {
  name: string;
  /** Adds it to a project. */
  adding: Edit;
}

function refuseLarger(file: File, mostBytes: number): void {
  if (file.size > mostBytes) throw new Refusal(`\`${file.name}\` is too large: it may have ${mostBytes >> 20} MB.`);
}

function utf8(bytes: ArrayBuffer): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export async function readFile(file: File): Promise<OpenedFile> {
  const { name } = file;
  if (isPicture(name)) {
    const address = shrunk(await readPhoto(file));
    await keepPictures([address]);
    return { name, adding: { files: { [name]: keyOf(address) } } };
  }
  if (!isRuleFile(name) && !isScript(name) && !isTable(name)) {
    const kinds = "rules (.yaml), a script (.rhai), cards (.csv, .xlsx or .ods), photos, a saved game or a backup";
    throw new Refusal(`\`${name}\` is not a file that this page can use. It opens ${kinds}.`);
  }
  refuseLarger(file, MOST_FILE_BYTES);
  const bytes = await file.arrayBuffer();
  const text = /\.(xlsx|ods)$/i.test(name) ? undefined : utf8(bytes);
  if (text !== undefined) return { name, adding: { files: { [name]: text }, workbooks: { [name]: null } } };
  if (!isTable(name)) throw new Refusal(`\`${name}\` is not UTF-8 text. Save it again as UTF-8.`);
  // A table stays as bytes, for the library to read or to explain.
  return { name, adding: { files: { [name]: null }, workbooks: { [name]: toBase64(new Uint8Array(bytes)) } } };
}

async function restore(text: string): Promise<void> {
  const { games: backup, pictures } = readBackup(text);
  await keepPictures(pictures);
  const missing = missingFrom(games.value, backup);
  for (const game of missing) store.dispatch(game.id, { type: "create", game });
  showTab("Games");
  const here = backup.length - missing.length;
  tell(`Restored ${counted(missing.length, "game")}.${here > 0 ? ` Already here: ${counted(here, "game")}.` : ""}`);
}

/** Puts to use the scripts and tables among `files` that the project's rules do not name. */
async function usingUnnamed(api: Calls, project: Project, files: OpenedFile[]): Promise<Edit> {
  const adding = joined(...files.map((file) => file.adding));
  const named = await api.filesNamed(edited(project, adding), RULE_FILE);
  const unnamed = files.filter(({ name }) => !named.includes(name));
  const scripts = unnamed.filter(({ name }) => isScript(name));
  const tables = unnamed.filter(({ name }) => isTable(name));
  const several = [scripts, tables].find((kind) => kind.length > 1);
  if (several)
    throw new Refusal(`A game can use only one of ${several.map(({ name }) => name).join(" and ")}. Open that one.`);
  return joined(
    adding,
    ...scripts.map(({ name }): Edit => ({
      keys: [
        ["script_text", undefined],
        ["script", name],
      ],
    })),
    ...tables.map((table) => joined(replacingTable(project, table.name, table.adding), forgettingCards())),
  );
}

/** Of several rule files, the main one is the one that leads to most of the other files. */
export async function mainOf(api: Calls, project: Project, names: string[]): Promise<string> {
  let main = { name: "", reach: -1 };
  for (const name of names.filter(isRuleFile)) {
    const reach = (await api.filesNamed(project, name)).length;
    if (reach > main.reach) main = { name, reach };
  }
  return main.name;
}

async function projectOf(api: Calls, files: OpenedFile[]): Promise<Project> {
  const empty: Project = { base: "classic", files: {}, workbooks: {} };
  const all = edited(empty, joined(...files.map((file) => file.adding)));
  const names = files.map(({ name }) => name);
  const main = await mainOf(api, all, names);
  if (main !== RULE_FILE && names.includes(RULE_FILE))
    throw new Refusal(`The page keeps the name ${RULE_FILE} for the main rule file. Give that file another name.`);
  const text = all.files[main] ?? "";
  // With no `name`, rules are called after their file, which here has another name.
  const needsName = isYaml(text) && written(text, "name") === undefined;
  return edited(all, {
    files: { [main]: null, [RULE_FILE]: text },
    keys: needsName ? [["name", main.replace(/\.\w+$/, "")]] : [],
  });
}

async function openRules(files: OpenedFile[]): Promise<void> {
  const { game, isBroken } = await inTurn(async (api) => {
    const project = await projectOf(api, files);
    const opened = await projectGame(api, project);
    const others = files.filter(({ name }) => !isRuleFile(name));
    if (opened.isBroken || others.length === 0) return opened;
    return projectGame(api, edited(project, await usingUnnamed(api, project, others)));
  });
  // Rules with a mistake are kept once they are changed.
  addAndOpen({ ...game, isOwn: !isBroken });
  if (isBroken) showTab("Code");
}

async function addToOpenGame(files: OpenedFile[]): Promise<void> {
  // The start screen shows no game for them to join.
  if (screen.value === "start") await makeGame();
  const [only, ...others] = files.filter(({ name }) => !isPicture(name));
  if (only && others.length === 0 && isTable(only.name)) {
    showTab("Cards");
    return useTable({ name: only.name, adding: joined(...files.map((file) => file.adding)), isForCopy: false });
  }
  const refusal = await tryChange(async (open, api) => ({ edit: await usingUnnamed(api, open.project, files) }));
  if (!refusal) return;
  const place = refusal.file && refusal.span ? ` in ${refusal.file}, line ${refusal.span.line}` : "";
  tell({ ...refusal, message: `Nothing was changed, because of a mistake${place}: ${refusal.message}` });
}

export async function openFiles(files: File[]): Promise<void> {
  try {
    if (files.length > 0 && files.every(({ name, type }) => isPicture(name) || type.startsWith("image/"))) {
      if (screen.value === "start") throw new Refusal("First open the game whose cards these photos are for.");
      return await addPhotos(files);
    }
    const others: OpenedFile[] = [];
    for (const file of files) {
      const head = await file.slice(0, HEAD_BYTES).text();
      if (head.includes(`"${BACKUP_FORMAT}"`)) {
        refuseLarger(file, MOST_BACKUP_BYTES);
        await restore(await file.text());
      } else if (head.includes(`"${SAVE_FORMAT}"`)) {
        refuseLarger(file, MOST_FILE_BYTES);
        await openSave(await file.text());
      } else {
        others.push(await readFile(file));
      }
    }
    if (others.some(({ name }) => isRuleFile(name))) await openRules(others);
    else if (others.length > 0) await addToOpenGame(others);
    if (screen.value === "start") showScreen("workshop");
  } catch (error) {
    tell(error);
  }
}
