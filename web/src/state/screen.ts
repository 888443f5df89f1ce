// How this tab is laid out. None of it belongs to a game.

import { batch, signal, type ReadonlySignal } from "@preact/signals";
import { RULE_FILE } from "../project/project";

export const TABS = ["Games", "Rules", "Cards", "Ask", "Class", "Code", "Share"] as const;
export type Tab = (typeof TABS)[number];

/** `play` is the table alone, and `workshop` has the table beside its tabs. */
export type Screen = "start" | "play" | "workshop";

const openScreen = signal<Screen | undefined>(undefined);
const openTab = signal<Tab>("Rules");
const openFile = signal(RULE_FILE);

/** `undefined` until the page knows what it was opened for. */
export const screen: ReadonlySignal<Screen | undefined> = openScreen;
/** The part of the workshop that is open. */
export const tab: ReadonlySignal<Tab> = openTab;
/** The file under Code, if the game has one of that name. */
export const chosenFile: ReadonlySignal<string> = openFile;

export function showScreen(name: Screen): void {
  openScreen.value = name;
}

export function showTab(name: Tab): void {
  batch(() => {
    openTab.value = name;
    showScreen("workshop");
  });
}

export function showFile(name: string): void {
  openFile.value = name;
  showTab("Code");
}
