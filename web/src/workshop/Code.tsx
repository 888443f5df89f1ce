// The rule file and the script as text, with what an author needs to find a mistake.

import type { EditorView } from "codemirror";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { TestResult } from "../generated/engine";
import { edited } from "../project/edit";
import { RULE_FILE, rulesText, withFile, type Project } from "../project/project";
import { changeProject, typeIn } from "../state/editing";
import { fault, inTurn, isTraced, setTracing } from "../state/game";
import { tell } from "../state/notice";
import { settled } from "../state/reveal";
import { mistake, outline, playable, project } from "../state/rules";
import { createEditor, underline } from "./editor";
import { Marked, Problem } from "./Problem";

const SCRIPT = "script.rhai";
const FIRST_SCRIPT = `/// The lowest card of the usual deck, a two, beats an ace.
fn beats(a, b) {
    a.rank == 2 && b.rank == ACE
}
`;

function withScript(before: Project): Project {
  return edited(withFile(before, SCRIPT, FIRST_SCRIPT), [["script", SCRIPT]]);
}

function Editor({ name, text }: { name: string; text: string }): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | undefined>(undefined);
  /** What the editor holds, so that only a change from elsewhere starts it afresh. */
  const held = useRef({ name: "", text: "" });

  useEffect(() => {
    // Typing may have gone on since this was drawn.
    const isStale = project.value?.files[name] !== text;
    if (isStale || !parent.current || (held.current.name === name && held.current.text === text)) return;
    held.current = { name, text };
    editor.current?.destroy();
    editor.current = createEditor(parent.current, name, text, (typed) => {
      held.current = { name, text: typed };
      if (project.value) typeIn(withFile(project.value, name, typed));
    });
  }, [name, text]);

  useEffect(() => {
    const warnings = mistake.value ? [] : (outline.value?.warnings ?? []);
    if (editor.current)
      underline(
        editor.current,
        name,
        [mistake.value, fault.value, ...warnings].flatMap((found) => found ?? []),
      );
  }, [name, mistake.value, fault.value, outline.value]);

  useEffect(() => () => editor.current?.destroy(), []);

  return <div class="editor" ref={parent} />;
}

function State(): JSX.Element {
  const [state, setState] = useState<string>();
  useEffect(() => void inTurn((api) => api.state()).then(setState, tell), [settled.value]);
  return <pre class="state">game.state = {state ?? "#{}"}</pre>;
}

function Tests({ results }: { results: TestResult[] }): JSX.Element {
  if (results.length === 0)
    return (
      <p>
        <Marked text="These rules have no `tests`." />
      </p>
    );
  return (
    <ul class="tests">
      {results.map(({ name, failures, is_snapshot }, index) => (
        <li key={index}>
          <b>{failures.length > 0 ? "✗ Failed" : is_snapshot ? "Played, but not compared" : "✓ Passed"}:</b> {name}
          {failures.map((line) => (
            <p key={line}>
              <Marked text={line} />
            </p>
          ))}
        </li>
      ))}
    </ul>
  );
}

export function Code(): JSX.Element | null {
  const [chosen, setChosen] = useState(RULE_FILE);
  const [showsState, setShowsState] = useState(false);
  const [results, setResults] = useState<TestResult[]>();
  useEffect(() => setResults(undefined), [playable.value]);

  const open = project.value;
  if (!open) return null;
  const name = Object.hasOwn(open.files, chosen) ? chosen : RULE_FILE;
  const hasScript = /^script(_text)?: *(?!null)\S/m.test(rulesText(open));

  function addScript(): void {
    changeProject(withScript);
    setChosen(SCRIPT);
  }

  return (
    <div class="code">
      <p class="toolbar">
        {Object.keys(open.files).map((file) => (
          <button key={file} aria-pressed={file === name} onClick={() => setChosen(file)}>
            {file}
          </button>
        ))}
        {!hasScript && !Object.hasOwn(open.files, SCRIPT) && <button onClick={addScript}>Add a script</button>}
      </p>
      <Editor name={name} text={open.files[name] ?? ""} />
      {!mistake.value && outline.value?.warnings.map((warning, index) => <Problem key={index} diagnostic={warning} />)}
      <p class="toolbar">
        <button
          disabled={mistake.value !== undefined}
          onClick={() => void inTurn((api) => api.test()).then(setResults, tell)}
        >
          Run the tests
        </button>
        <label>
          <input
            type="checkbox"
            checked={isTraced.value}
            onChange={(event) => void setTracing(event.currentTarget.checked)}
          />{" "}
          Trace hook calls
        </label>
        <label>
          <input
            type="checkbox"
            checked={showsState}
            onChange={(event) => setShowsState(event.currentTarget.checked)}
          />{" "}
          Show game.state
        </label>
      </p>
      {showsState && <State />}
      <div role="status">{results && <Tests results={results} />}</div>
    </div>
  );
}
