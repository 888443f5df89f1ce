// CodeMirror, set up for rule files, scripts and tables.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, Prec, Transaction, type Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { EditorView, basicSetup } from "codemirror";
import type { Diagnostic, KeyKind } from "../generated/engine";
import { bareName } from "../project/project";
import { endTyping, redoChange, undoChange } from "../state/editing";
import { catalog, setting } from "../state/rules";

/** The colours are the page's own, so they follow dark mode. */
const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--quiet)" },
  { tag: [tags.keyword, tags.definition(tags.propertyName)], color: "var(--code-key)" },
  { tag: tags.string, color: "var(--code-text)" },
  { tag: [tags.number, tags.atom, tags.bool], color: "var(--code-number)" },
]);

/** The last key that is not indented. */
function lastSectionIn(text: string): string {
  const sections = [...text.matchAll(/^(\w+):/gm)];
  return sections.at(-1)?.[1] ?? "";
}

function valuesOf(kind: KeyKind | undefined): string[] {
  if (kind?.type === "word") return kind.words;
  return kind?.type === "flag" ? ["true", "false"] : [];
}

/** Keys of the section that the cursor is in, or the values of its line's key. */
function completeRules(context: CompletionContext): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const typed = /^(\s*)(?:([\w.]+):\s+)?([\w.]*)$/.exec(line.text.slice(0, context.pos - line.from));
  if (!typed) return null;
  const [, indent, key, word = ""] = typed;
  if (word === "" && !key && !context.explicit) return null;
  const section = indent ? `${lastSectionIn(context.state.sliceDoc(0, line.from))}.` : "";
  const keys = catalog.value?.keys.filter(({ path }) => path.startsWith(section)) ?? [];
  const kind = keys.find(({ path }) => path === section + (key ?? ""))?.kind;
  const presets = key === "extends" ? catalog.value?.presets.map(({ id }) => id) : undefined;
  const values = presets ?? valuesOf(kind);
  const names = keys.map(({ path, meaning }) => ({
    label: path.slice(section.length),
    apply: `${path.slice(section.length)}: `,
    info: meaning,
  }));
  return { from: context.pos - word.length, options: key ? values.map((label) => ({ label })) : names };
}

/** Whose names to offer after `receiver` and a dot. This goes by the names that scripts usually give their variables. */
function ownersOf(receiver: string | undefined): string[] {
  if (receiver === undefined) return ["global"];
  if (receiver === "view" || receiver === "game") return ["game"];
  if (receiver === "trick" || receiver === "choice") return [receiver];
  if (receiver === "params") return [];
  return ["card", "zone"];
}

/** Hooks after `fn`, and after a dot whatever the thing before it has. */
function completeScript(context: CompletionContext): CompletionResult | null {
  const before = context.matchBefore(/(fn\s+|[\w)\]]+\.)?\w*/)?.text ?? "";
  const word = /\w*$/.exec(before)?.[0] ?? "";
  const receiver = /(\w*)\W?\.\w*$/.exec(before)?.[1];
  if (before === "" && !context.explicit) return null;
  const wanted = before.startsWith("fn ") ? ["hook"] : ownersOf(receiver);
  const names = catalog.value?.names.filter(({ owner }) => wanted.includes(owner)) ?? [];
  const options: Completion[] = names.map(({ owner, form }) => ({
    label: form,
    apply: owner === "hook" ? form : form.replace(/\(.*/, "("),
  }));
  if (receiver === "params") options.push(...Object.keys(setting("params") ?? {}).map((label) => ({ label })));
  return { from: context.pos - word.length, options };
}

function languageOf(name: string): Extension {
  const completion = (autocomplete: unknown): Extension => EditorState.languageData.of(() => [{ autocomplete }]);
  if (/\.ya?ml$/i.test(name)) return [yaml(), completion(completeRules)];
  // Rhai's words and marks are nearly all Rust's.
  return /\.rhai$/i.test(name) ? [StreamLanguage.define(rust), completion(completeScript)] : [];
}

function handledBy(action: () => void): () => boolean {
  return () => {
    action();
    return true;
  };
}

/** The game has one history, so the editor's keys use that. A dropped file is the page's to open, and is not text to insert. */
const SHARED_WITH_THE_PAGE = Prec.highest([
  keymap.of([
    { key: "Mod-z", run: handledBy(undoChange) },
    { key: "Mod-Shift-z", run: handledBy(redoChange) },
    { key: "Mod-y", run: handledBy(redoChange) },
  ]),
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
]);

export function createEditor(
  parent: HTMLElement,
  name: string,
  text: string,
  onType: (text: string) => void,
): EditorView {
  const listener = EditorView.updateListener.of((update) => {
    if (!update.docChanged || update.transactions.some((change) => change.annotation(Transaction.remote))) return;
    // Typing over a selection is a step of its own, so that what was selected can be had back.
    if (!update.startState.selection.main.empty) endTyping();
    onType(update.state.doc.toString());
  });
  const label = EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0" });
  return new EditorView({
    parent,
    doc: text,
    extensions: [
      basicSetup,
      SHARED_WITH_THE_PAGE,
      EditorView.lineWrapping,
      lintGutter(),
      syntaxHighlighting(COLOURS),
      languageOf(name),
      label,
      listener,
    ],
  });
}

/** Shows a change that was made elsewhere. Only the part that differs is replaced, so that the cursor keeps its place. */
export function showText(editor: EditorView, text: string): void {
  const before = editor.state.doc.toString();
  const after = editor.state.toText(text).toString();
  if (before === after) return;
  let from = 0;
  while (before[from] === after[from]) from += 1;
  let tail = 0;
  while (from + tail < Math.min(before.length, after.length) && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  editor.dispatch({
    changes: { from, to: before.length - tail, insert: after.slice(from, after.length - tail) },
    annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
  });
}

/** Underlines those of the diagnostics that are in this file. */
export function underline(editor: EditorView, name: string, diagnostics: Diagnostic[]): void {
  const { doc } = editor.state;
  const marks = diagnostics.flatMap(({ severity, message, help, file, span }) => {
    if (bareName(file ?? "") !== name || !span || span.line > doc.lines) return [];
    const line = doc.line(span.line);
    // The library counts characters, and the editor counts UTF-16 units.
    const offset = (column: number): number => line.from + [...line.text].slice(0, column - 1).join("").length;
    return [{ from: offset(span.start), to: offset(span.end), severity, message: [message, ...help].join("\n") }];
  });
  editor.dispatch(setDiagnostics(editor.state, marks));
}
