// A project as files in one folder.

import { edited } from "./edit";
import { entriesIn, withEntry } from "./house-rules";
import { isYaml, withKeys, written, type Change } from "./keys";
import { bareName, fileNames, isRuleFile, type Project } from "./project";

/** Downloads land in one folder, so the rules have to name the user's files without one. The program would use its own. */
export function forOneFolder(project: Project): Project {
  const isOwn = (path: unknown): path is string =>
    typeof path === "string" && path !== bareName(path) && fileNames(project).includes(bareName(path));
  const bare = (path: unknown): unknown => (isOwn(path) ? bareName(path) : path);

  function withBareNames(text: string): string {
    const keys = ["extends", "script", "deck.cards", "strategies"].flatMap((key): Change[] => {
      const value = written(text, key);
      if (Array.isArray(value)) return value.some(isOwn) ? [[key, value.map(bare)]] : [];
      return isOwn(value) ? [[key, bare(value)]] : [];
    });
    const rules = entriesIn(text).filter(({ settings }) => isOwn(settings.rule));
    return rules.reduce(
      (changed, entry) =>
        withEntry(changed, { ...entry, settings: { ...entry.settings, rule: bare(entry.settings.rule) } }),
      keys.length > 0 ? withKeys(text, keys) : text,
    );
  }

  const ruleFiles = Object.entries(project.files).filter(([name, text]) => isRuleFile(name) && isYaml(text));
  return edited(project, { files: Object.fromEntries(ruleFiles.map(([name, text]) => [name, withBareNames(text)])) });
}
