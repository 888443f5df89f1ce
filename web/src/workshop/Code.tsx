// The rule file and the script as text, with what an author needs to find a mistake.

import type { EditorView } from "codemirror";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { TestResult } from "../generated/engine";
import { RULE_FILE, isPicture } from "../project/project";
import { tryChange, typeIn } from "../state/editing";
import { game } from "../state/games";
import { isCovered } from "../state/moves";
import { tell } from "../state/notice";
import { view } from "../state/stage";
import { mistake, outline, playable, setting } from "../state/rules";
import { chosenFile, showFile } from "../state/screen";
import { fault, inTurn, isTraced, setTracing } from "../state/table";
import { createEditor, showText, underline } from "./editor";
import { Marked, Problem } from "./Problem";

const SCRIPT = "script.rhai";
const FIRST_SCRIPT = `/// The lowest card of the usual deck, a two, beats an ace.
fn beats(a, b) {
    a.rank == 2 && b.rank == ACE
}
`;
/** For a deck or a flip that the first does not suit. */
const PLAIN_SCRIPT = `fn on_trick(trick, game) {
    if trick.wars > 0 { game.say("What a war!"); }
}
`;

/** There is one for each file of each game. */
function Editor({ id, name, text }: { id: string; name: string; text: string }): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | undefined>(undefined);

  useEffect(() => {
    if (parent.current) editor.current = createEditor(parent.current, name, text, (typed) => typeIn(id, name, typed));
    return (): void => editor.current?.destroy();
  }, []);

  useEffect(() => {
    // Typing may have gone on since this was drawn, so the text is read again.
    const latest = game.value?.id === id ? game.value.project.files[name] : undefined;
    if (editor.current && latest !== undefined) showText(editor.current, latest);
  }, [text]);

  useEffect(() => {
    const warnings = mistake.value ? [] : (outline.value?.warnings ?? []);
    const diagnostics = [mistake.value, fault.value, ...warnings].flatMap((found) => found ?? []);
    if (editor.current) underline(editor.current, name, diagnostics);
  }, [mistake.value, fault.value, outline.value]);

  return <div class="editor" ref={parent} />;
}

function State(): JSX.Element {
  const [state, setState] = useState<string>();
  useEffect(() => void inTurn((api) => api.state()).then(setState, tell), [view.value]);
  if (isCovered.value) return <p>The state is hidden while the cards are covered.</p>;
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
  const [showsState, setShowsState] = useState(false);
  const [results, setResults] = useState<TestResult[]>();
  useEffect(() => setResults(undefined), [playable.value]);

  if (!game.value) return null;
  const { id, project: open } = game.value;
  const name = Object.hasOwn(open.files, chosenFile.value) ? chosenFile.value : RULE_FILE;
  const hasScript = outline.value?.has_script ?? true;

  async function addScript(): Promise<void> {
    const isUsual = !outline.value?.deck.is_own && setting("flip") === 1;
    const files = { [SCRIPT]: open.files[SCRIPT] ?? (isUsual ? FIRST_SCRIPT : PLAIN_SCRIPT) };
    const refusal = await tryChange(() => ({ edit: { files, keys: [["script", SCRIPT]] } }));
    if (refusal) tell(refusal);
    else showFile(SCRIPT);
  }

  return (
    <div class="code">
      <p class="toolbar">
        {Object.keys(open.files)
          .filter((file) => !isPicture(file))
          .map((file) => (
            <button key={file} aria-pressed={file === name} onClick={() => showFile(file)}>
              {file}
            </button>
          ))}
        {!hasScript && <button onClick={() => void addScript()}>Add a script</button>}
      </p>
      <Editor key={`${id} ${name}`} id={id} name={name} text={open.files[name] ?? ""} />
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
