// A change to a project, as plain data.

import { withKeys, type Change } from "./keys";
import { RULE_FILE, fileNames, isTable, rulesText, type Project } from "./project";

/** Each file's new contents by its name. `null` removes it. */
export type FileChanges = Record<string, string | null>;

export interface Edit {
  files?: FileChanges;
  workbooks?: FileChanges;
  /** Made in the rule file, after the files have changed. */
  keys?: Change[];
}

/** The keys that say how one table is read, and so mean nothing for the next. */
const READING = ["sheet", "name_from", "value_from", "count_from", "ignore", "in_order"].map((key) => `deck.${key}`);

function withChanges(named: Record<string, string>, changes: FileChanges = {}): Record<string, string> {
  const entries = Object.entries({ ...named, ...changes });
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== null));
}

/** It throws if there are keys to change and the rule file is not YAML. */
export function edited(project: Project, edit: Edit): Project {
  const next = {
    base: project.base,
    files: withChanges(project.files, edit.files),
    workbooks: withChanges(project.workbooks, edit.workbooks),
  };
  next.files[RULE_FILE] = edit.keys?.length ? withKeys(rulesText(next), edit.keys) : rulesText(next);
  return next;
}

function changesBetween(from: Record<string, string>, to: Record<string, string>): FileChanges {
  const removed = Object.keys(from).filter((name) => !Object.hasOwn(to, name));
  const changed = Object.entries(to).filter(([name, text]) => from[name] !== text);
  return Object.fromEntries([...removed.map((name): [string, null] => [name, null]), ...changed]);
}

/** The edit that makes `to` of `from`. It holds only the files that differ. */
export function editBetween(from: Project, to: Project): Edit {
  return { files: changesBetween(from.files, to.files), workbooks: changesBetween(from.workbooks, to.workbooks) };
}

/** Later parts win. */
export function joined(...edits: Edit[]): Edit {
  return {
    files: Object.fromEntries(edits.flatMap((edit) => Object.entries(edit.files ?? {}))),
    workbooks: Object.fromEntries(edits.flatMap((edit) => Object.entries(edit.workbooks ?? {}))),
    keys: edits.flatMap((edit) => edit.keys ?? []),
  };
}

export function removing(names: string[]): Edit {
  const gone = Object.fromEntries(names.map((name) => [name, null]));
  return { files: gone, workbooks: gone };
}

export function unsetting(paths: string[]): Edit {
  return { keys: paths.map((path): Change => [path, undefined]) };
}

/** Makes the file `name`, which `adding` adds, the only table. The keys for reading a table stay. */
export function replacingTable(project: Project, name: string, adding: Edit): Edit {
  const otherDecks = unsetting(["deck.ranks", "deck.suits", "deck.jokers", "deck.cards_text", "deck.make"]);
  return joined(removing(fileNames(project).filter(isTable)), adding, otherDecks, { keys: [["deck.cards", name]] });
}

export function forgettingReading(): Edit {
  return unsetting(READING);
}

/** Takes out the keys that speak of particular cards or columns. */
export function forgettingCards(): Edit {
  return unsetting([...READING, "deck.show", "deck.edits", "deal", "tests"]);
}
