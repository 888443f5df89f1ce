// What leaves the page. That is the game and nothing else: the files that its rules name, and its cards as they were read.

import { stringify } from "yaml";
import type { Calls } from "../engine/engine";
import { edited, forgettingReading, joined, removing, replacingTable } from "../project/edit";
import { readSetting, written } from "../project/keys";
import { RULE_FILE, fileNames, rulesText, type Project } from "../project/project";
import { PASTED } from "./deck";

export async function projectToShare(api: Calls, project: Project): Promise<Project> {
  const table = await api.cardsCsv(project);
  const named = [RULE_FILE, ...(await api.filesNamed(project, RULE_FILE))];
  const unused = removing(fileNames(project).filter((name) => !named.includes(name)));
  if (!table) return edited(project, unused);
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
