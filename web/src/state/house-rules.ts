// The open game's house rules, and the changes that can be made to them.

import { computed } from "@preact/signals";
import { stringify } from "yaml";
import { Refusal, asDiagnostic } from "../engine/diagnostic";
import type { Calls } from "../engine/engine";
import type { DeckListing, Diagnostic, HouseRule } from "../generated/engine";
import { edited, joined, unsetting, type Edit } from "../project/edit";
import { entriesIn, unusedName, withEntry, withEntryMoved, withoutEntry } from "../project/house-rules";
import type { Entry, Settings } from "../project/house-rules";
import { isYaml, readSetting, withKeys, written } from "../project/keys";
import { RULE_FILE, bareName, fileNames, isRuleFile, isScript, isText, rulesText } from "../project/project";
import type { Project } from "../project/project";
import { rankOf } from "../words";
import { tryChange } from "./editing";
import { mainOf, readFile } from "./files";
import { outline, playable, setting } from "./rules";
import { showFile } from "./screen";

type Result = Promise<Diagnostic | undefined>;

export const JOKER = "joker";
const USUAL_RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");

export interface Listed extends Entry {
  /** `undefined` while it is off. */
  rule: HouseRule | undefined;
  /** Whether the main rule file has its entry. */
  isWritten: boolean;
}

/** Those in play, with any that the rule file has switched off in their places. */
export const houseRules = computed((): Listed[] => {
  if (!playable.value) return [];
  const text = rulesText(playable.value.project);
  const entries = isYaml(text) ? entriesIn(text) : [];
  const inPlay = playable.value.outline.house_rules;
  const fromElsewhere = inPlay.filter(({ name }) => !entries.some((entry) => entry.name === name));
  return [
    ...fromElsewhere.map((rule) => ({ name: rule.name, isOn: true, settings: {}, rule, isWritten: false })),
    ...entries.map((entry) => ({ ...entry, rule: inPlay.find(({ name }) => name === entry.name), isWritten: true })),
  ];
});

/** Where the rules extend a file, that may have house rules too. This file cannot move those, and can only switch them off. */
export const extendsFile = computed(() => {
  const parent = playable.value && written(rulesText(playable.value.project), "extends");
  return isText(parent) && /[./]/.test(parent);
});

function rewriting(text: string): Edit {
  return { files: { [RULE_FILE]: text } };
}

function changeText(change: (text: string) => string): Result {
  return tryChange(({ project }) => ({ edit: rewriting(change(rulesText(project))) }));
}

function entryIn(text: string, name: string): Entry {
  return entriesIn(text).find((entry) => entry.name === name) ?? { name, isOn: true, settings: {} };
}

function withSettings(text: string, name: string, changes: Settings): string {
  const entry = entryIn(text, name);
  return withEntry(text, { ...entry, settings: { ...entry.settings, ...changes } });
}

/** The deck's different cards without their suits, weakest first. */
export function ranksOf({ cards }: DeckListing): string[] {
  const weakestFirst = cards.toSorted((a, b) => a.value - b.value);
  return [...new Set(weakestFirst.map(rankOf))];
}

/** Puts two jokers in the usual deck, if these cards need one and it has none. */
function providing(cards: unknown[]): Edit {
  const needsJokers = cards.includes(JOKER) && !outline.peek()?.deck.is_own && setting("deck.jokers") === 0;
  return needsJokers ? { keys: [["deck.jokers", 2]] } : {};
}

/** Params for a built-in rule's blanks where this deck lacks its usual card or suit: the card that stands about as high. */
function fittedTo(deck: DeckListing, rule: HouseRule): Settings {
  const ranks = ranksOf(deck);
  const suits = deck.cards.flatMap(({ suit }) => suit ?? []);
  const params: Settings = {};
  for (const part of rule.parts) {
    if (part.type === "suit" && suits.length > 0 && !suits.includes(part.suit)) params[part.param] = suits[0];
    const usual = part.type === "cards" ? part.cards[0] : undefined;
    if (part.type !== "cards" || !usual || ranks.includes(usual) || (usual === JOKER && !deck.is_own)) continue;
    const height = usual === JOKER ? 1 : USUAL_RANKS.indexOf(usual) / (USUAL_RANKS.length - 1);
    params[part.param] = ranks[Math.round(height * (ranks.length - 1))];
  }
  return params;
}

/** A file's own keys outrank a house rule's, and a copy of `classic` has every key. Those that are at their default go. */
async function makingWayFor(api: Calls, project: Project, rule: HouseRule | undefined): Promise<Edit> {
  const classic = await api.preset("classic");
  const paths = rule?.settings.map((line) => readSetting(line)[0]) ?? [];
  const valueIn = (file: Project, path: string): string => JSON.stringify(written(rulesText(file), path));
  return unsetting(paths.filter((path) => classic && valueIn(project, path) === valueIn(classic, path)));
}

function nameFor(wanted: string): string {
  return unusedName(wanted, (name) => houseRules.peek().some((other) => other.name === name));
}

export function addBuiltIn(rule: HouseRule): Result {
  return tryChange(async ({ project }, api) => {
    const deck = outline.peek()?.deck;
    const name = nameFor(rule.name);
    const settings = { ...(name === rule.name ? {} : { rule: rule.name }), ...(deck && fittedTo(deck, rule)) };
    const adding = rewriting(withEntry(rulesText(project), { name, isOn: true, settings }));
    const cards = rule.parts.flatMap((part) => (part.type === "cards" ? part.cards : []));
    return { edit: joined(adding, await makingWayFor(api, project, rule), providing(cards)) };
  });
}

/** `chosen` is one script, or a rule file with the files that it names. */
export async function addFromFiles(chosen: File[]): Result {
  let files;
  try {
    files = await Promise.all(chosen.map(readFile));
  } catch (error) {
    return asDiagnostic(error);
  }
  const adding = joined(...files.map((file) => file.adding));
  const names = files.map(({ name }) => name);
  return tryChange(async ({ project }, api) => {
    const withFiles = edited(project, adding);
    const main = names.some(isRuleFile) ? await mainOf(api, withFiles, names) : names.filter(isScript).join("/");
    if (!names.includes(main)) throw new Refusal("choose one script, or a rule file with the files that it names");
    const entry = entriesIn(rulesText(project)).find(({ settings }) => settings.rule === main);
    // The same rule's file again is a newer version of it.
    const replaceable = entry ? [main, ...(await api.filesNamed(project, main))] : [];
    const isLost = (name: string): boolean =>
      fileNames(project).includes(name) && project.files[name] !== withFiles.files[name] && !replaceable.includes(name);
    const clash = names.find((name) => name === RULE_FILE || isLost(name));
    if (clash) throw new Refusal(`this game has another file called \`${clash}\`, so give yours a new name`);
    const name = entry?.name ?? nameFor(main.replace(/\.\w+$/, "").replaceAll(".", "-"));
    const settings = entry?.settings ?? { rule: main };
    const edit = joined(adding, rewriting(withEntry(rulesText(project), { name, isOn: true, settings })));
    const rule = await api.houseRule(edited(project, edit), name);
    const cards = rule?.parts.flatMap((part) => (part.type === "cards" ? part.cards : [])) ?? [];
    return { edit: joined(edit, await makingWayFor(api, project, rule), providing(cards)) };
  });
}

export function setParam(name: string, param: string, value: unknown): Result {
  return tryChange(({ project }) => {
    const text = withSettings(rulesText(project), name, { [param]: value });
    return { edit: joined(rewriting(text), providing([value].flat())) };
  });
}

export function switchRule(name: string, isOn: boolean): Result {
  return changeText((text) => withEntry(text, { ...entryIn(text, name), isOn }));
}

export function moveRule(name: string, step: -1 | 1): Result {
  return changeText((text) => withEntryMoved(text, name, step));
}

export function removeRule(name: string): Result {
  return changeText((text) => withoutEntry(text, name));
}

/** A rule that is off, as it would be if it were on. */
export function ruleIfOn(api: Calls, project: Project, entry: Entry): Promise<HouseRule | undefined> {
  const text = withEntry(rulesText(project), { ...entry, isOn: true });
  return api.houseRule(edited(project, rewriting(text)), entry.name);
}

/** The file that has the script of a rule that is one's own. */
export function ownFileOf({ settings }: Entry): string | undefined {
  const files = playable.value?.project.files ?? {};
  const own = (path: unknown): string | undefined =>
    isText(path) && Object.hasOwn(files, bareName(path)) ? bareName(path) : undefined;
  const file = own(settings.rule);
  return file && isRuleFile(file) ? (own(written(files[file] ?? "", "script")) ?? file) : file;
}

/** Copies a rule into a rule file and a script, which the game then uses, and opens the script. */
export async function makeOwn(rule: HouseRule): Result {
  let script = "";
  const refusal = await tryChange(({ project }) => {
    const isTaken = (stem: string): boolean => fileNames(project).some((name) => name.startsWith(`${stem}.`));
    const stem = unusedName(`my-${rule.name.replace(/[^\p{L}\p{N}]+/gu, "-")}`, isTaken);
    const ruleFile = `${stem}.yaml`;
    script = `${stem}.rhai`;
    const params = rule.params.length > 0 ? Object.fromEntries(rule.params.map(readSetting)) : undefined;
    const ownKeys = stringify({ sentence: rule.sentence ?? undefined, params, script }, { lineWidth: 0 });
    const files = {
      [ruleFile]: withKeys(ownKeys, rule.settings.map(readSetting)),
      [script]: `// The sentence that tells this rule is in ${ruleFile}. Change it to match.\n${rule.script ?? ""}`,
      [RULE_FILE]: withSettings(rulesText(project), rule.name, { rule: ruleFile }),
    };
    return { edit: { files } };
  });
  if (!refusal) showFile(script);
  return refusal;
}
