// Reads and changes keys in the text of a rule file, and keeps the author's comments.

import { isCollection, isMap, isNode, isScalar, parse, parseDocument, stringify, type Document } from "yaml";
import { Refusal } from "../engine/diagnostic";

/** A dotted key and its value. `undefined` takes the key out of the file. */
export type Change = [path: string, value: unknown];

/** The library reads a key in any letter case, and with spaces or hyphens. */
function standard(key: unknown): string {
  return String(isScalar(key) ? key.value : key)
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
}

/** The keys that lead to a path as this file spells them, since `war: {stake: 1}` may also be `war.stake: 1`. */
export function keysFor(node: unknown, parts: string[]): unknown[] {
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

export function isYaml(text: string): boolean {
  return parseDocument(text).errors.length === 0;
}

/** It throws if the text is not YAML. */
export function documentOf(text: string): Document {
  const document = parseDocument(text);
  if (document.errors.length > 0) throw new Refusal("The rule file has a mistake in it. Mend that first, under Code.");
  return document;
}

export function textOf(document: Document): string {
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** It throws if the text is not YAML. */
export function withKeys(text: string, changes: Change[]): string {
  const document = documentOf(text);
  for (const change of changes) apply(document, change);
  return textOf(document);
}

/** A dotted key's value as this file has it, or `undefined` if the file does not set it. */
export function written(text: string, path: string): unknown {
  const document = parseDocument(text);
  if (document.errors.length > 0) return undefined;
  const found = document.getIn(keysFor(document.contents, path.split(".")), true);
  return isNode(found) ? found.toJS(document) : found;
}

/** What someone typed for a value, as a rule file would read it. */
export function readValue(typed: string): unknown {
  try {
    return parse(typed) as unknown;
  } catch {
    return typed;
  }
}

/** The other way. Only text with a line end in it takes more than one line. */
export function writeValue(value: unknown): string {
  return stringify(value, { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0 }).trim();
}

/** From `war.stake=1`. */
export function readSetting(setting: string): Change {
  const at = setting.indexOf("=");
  return [setting.slice(0, at), readValue(setting.slice(at + 1))];
}
