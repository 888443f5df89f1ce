// Links, a page of its own, and files for the program.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { stringify } from "yaml";
import { download, fileName, pageWith } from "../project/download";
import { readValue } from "../project/edit";
import { writeLink } from "../project/link";
import { RULE_FILE, bytesOf, rulesText, type Project } from "../project/project";
import { setKeys } from "../state/editing";
import { hasRealClock, inTurn, save, seats, seed } from "../state/game";
import { tell } from "../state/notice";
import { isPractice } from "../state/reveal";
import { mistake, outline, project } from "../state/rules";
import { Field, Flag } from "./Field";

/** The author's own text if that stands alone, and otherwise the rules with their script and cards written in. */
async function ruleFile(open: Project): Promise<string> {
  if (bytesOf(open).length === 1 || mistake.value) return rulesText(open);
  const whole = await inTurn((api) => api.yaml());
  // The library writes only the rules.
  const { tests } = (readValue(rulesText(open)) ?? {}) as { tests?: unknown };
  return tests ? whole + stringify({ tests }) : whole;
}

export function Share(): JSX.Element | null {
  const [hasDeal, setHasDeal] = useState(false);
  const [isPlayOnly, setPlayOnly] = useState(true);
  const [copied, setCopied] = useState("");
  const open = project.value;
  if (!open) return null;
  const files = bytesOf(open);
  const named = (ending: string): string => fileName(outline.value?.name ?? "", ending);

  let fragment = "";
  let refusal = "";
  try {
    fragment = writeLink({
      rules: open,
      seed: hasDeal ? seed.value : undefined,
      seats: seats.value,
      isPlayOnly,
      isPractice: isPractice.value,
      hasRealClock: hasRealClock.value,
    });
  } catch (error) {
    refusal = (error as Error).message;
  }
  const link = `${location.href.replace(/#.*/, "")}#${fragment}`;
  const copy = (): Promise<void> => navigator.clipboard.writeText(link).then(() => setCopied(link));

  return (
    <div>
      <h2>Share this game</h2>
      <Field
        label="Its name"
        kind={{ type: "text" }}
        value={outline.value?.name}
        onChange={(name) => setKeys(["name", name ?? undefined])}
      />
      <Flag label="Open straight into play" value={isPlayOnly} onChange={setPlayOnly} />
      <Flag label="With this very deal" value={hasDeal} onChange={setHasDeal} />
      {refusal ? (
        <p>{refusal}</p>
      ) : (
        <>
          <p class="toolbar">
            <input
              class="link"
              aria-label="Link"
              readOnly
              value={link}
              onFocus={(event) => event.currentTarget.select()}
            />
            <button class="main" onClick={() => void copy().catch(() => tell("select the link, and copy it yourself"))}>
              Copy the link
            </button>
            <span role="status">{copied === link && "Copied."}</span>
          </p>
          {location.protocol === "file:" && (
            <p>
              This page is a file on this computer, so its links work only here. For anyone else, download the game:
            </p>
          )}
          <p>
            <button class="main" onClick={() => download(named("html"), pageWith(fragment), "text/html")}>
              Download as one page
            </button>{" "}
            It needs no network.
          </p>
        </>
      )}
      <h2>Files</h2>
      <p>
        These open here again, and in the <code>war-sandbox</code> program.
      </p>
      <p class="toolbar">
        <button onClick={() => void ruleFile(open).then((text) => download(named("yaml"), text), tell)}>
          Download the rules
        </button>
        <button onClick={() => download(named("json"), save.value, "application/json")}>
          Download the game so far
        </button>
      </p>
      {files.length > 1 && (
        <p class="toolbar">
          Each file as you wrote it:
          {files.map(([name, bytes]) => (
            <button
              key={name}
              class="quiet"
              onClick={() => download(name === RULE_FILE ? named("yaml") : name, bytes.slice())}
            >
              {name}
            </button>
          ))}
        </p>
      )}
    </div>
  );
}
