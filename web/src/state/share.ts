// What leaves the page. That is the game and nothing else: the files that its rules name, and its cards as they were read.

import { stringify } from "yaml";
import type { Calls } from "../engine/engine";
import { edited, forgettingReading, joined, removing, replacingTable } from "../project/edit";
import { entriesIn, withoutEntry, type Entry } from "../project/house-rules";
import { isYaml, readSetting, written } from "../project/keys";
import { RULE_FILE, fileNames, isText, rulesText, type Project } from "../project/project";
import { PASTED } from "./deck";

/** The file of a house rule that is off is not shared, so nobody could switch that rule on. */
function withoutIdleEntries(project: Project): Project {
  const text = rulesText(project);
  const isIdle = ({ isOn, settings: { rule } }: Entry): boolean => !isOn && isText(rule) && rule.includes(".");
  const idle = isYaml(text) ? entriesIn(text).filter(isIdle) : [];
  return edited(project, { files: { [RULE_FILE]: idle.reduce((rest, { name }) => withoutEntry(rest, name), text) } });
}

export async function projectToShare(api: Calls, whole: Project): Promise<Project> {
  const project = withoutIdleEntries(whole);
  const table = await api.cardsCsv(project);
  const named = [RULE_FILE, ...(await api.filesNamed(project, RULE_FILE))];
  const unused = removing(fileNames(project).filter((name) => !named.includes(name)));
  const isMade = isYaml(rulesText(project)) && written(rulesText(project), "deck.make") !== undefined;
  if (!table || isMade) return edited(project, unused);
  const asRead = replacingTable(project, PASTED, { files: { [PASTED]: table.text } });
  return edited(project, joined(unused, asRead, forgettingReading(), { keys: table.settings.map(readSetting) }));
}

/** The author's own text if that stands alone, and otherwise the rules with their script and cards written in. */
export async function wholeRuleFile(api: Calls, project: Project): Promise<string> {
  const shared = await projectToShare(api, project);
  if (fileNames(shared).length === 1) return rulesText(shared);
  // The library writes only the rules.
  const tests = written(rulesText(project), "tests");
  return (await api.yaml(shared)) + (tests ? stringify({ tests }) : "");
}
