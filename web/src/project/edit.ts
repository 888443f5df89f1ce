// Changes keys in the text of a rule file, and keeps the author's comments.

import { isCollection, isMap, isScalar, parse, parseDocument, type Document } from "yaml";
import { RULE_FILE, rulesText, withFile, type Project } from "./project";

/** A dotted key and its value. `undefined` takes the key out of the file. */
export type Change = [path: string, value: unknown];

/** The library reads a key in any letter case, and with spaces or hyphens. */
function standard(key: unknown): string {
  return String(isScalar(key) ? key.value : key)
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
}

/** The keys that lead to a path as this file spells them, since `war: {stake: 1}` may also be `war.stake: 1`. */
function keysFor(node: unknown, parts: string[]): unknown[] {
  if (!isMap(node)) return parts;
  for (let count = parts.length; count > 0; count--) {
    const pair = node.items.find(({ key }) => standard(key) === standard(parts.slice(0, count).join(".")));
    if (pair) return [isScalar(pair.key) ? pair.key.value : pair.key, ...keysFor(pair.value, parts.slice(count))];
  }
  return parts;
}

function apply(document: Document, [path, value]: Change): void {
  const keys = keysFor(document.contents, path.split("."));
  if (value === undefined) {
    if (document.hasIn(keys)) document.deleteIn(keys);
    return;
  }
  if (!isMap(document.contents)) document.contents = document.createNode({});
  for (let depth = 1; depth < keys.length; depth++) {
    const section = keys.slice(0, depth);
    if (!isMap(document.getIn(section, true))) document.setIn(section, document.createNode({}));
  }
  const old = document.getIn(keys, true);
  const node = document.createNode(value, { flow: true });
  if (isScalar(old) || isCollection(old)) node.comment = old.comment;
  document.setIn(keys, node);
}

export function canEdit(project: Project): boolean {
  return parseDocument(rulesText(project)).errors.length === 0;
}

export function edited(project: Project, changes: Change[]): Project {
  const document: Document = parseDocument(rulesText(project));
  if (document.errors.length > 0) throw new Error("The rule file has a mistake in it. Mend that first, under Code.");
  for (const change of changes) apply(document, change);
  return withFile(project, RULE_FILE, document.toString({ lineWidth: 0, flowCollectionPadding: false }));
}

/** What someone typed for a value, as a rule file would read it. */
export function readValue(typed: string): unknown {
  try {
    return parse(typed) as unknown;
  } catch {
    return typed;
  }
}

/** From `war.stake=1`. */
export function readSetting(setting: string): Change {
  const at = setting.indexOf("=");
  return [setting.slice(0, at), readValue(setting.slice(at + 1))];
}

/** Makes a file the table of cards, and takes out the keys that were about other cards. */
export function withCards(project: Project, name: string): Project {
  const stale = ["ranks", "suits", "jokers", "cards_text", "name_from", "value_from", "in_order", "edits"];
  const removals = ["deal", "tests", ...stale.map((key) => `deck.${key}`)].map((path): Change => [path, undefined]);
  return edited(project, [...removals, ["deck.cards", name]]);
}
