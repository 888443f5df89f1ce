// How this tab is laid out. None of it belongs to a game.

import { signal, type ReadonlySignal } from "@preact/signals";
import { RULE_FILE } from "../project/project";

export const TABS = ["Games", "Rules", "Cards", "Ask", "Class", "Code", "Share"] as const;
export type Tab = (typeof TABS)[number];

const openTab = signal<Tab>("Rules");
const openFile = signal(RULE_FILE);
const isWorkshopHidden = signal(false);

/** The part of the workshop that is open. */
export const tab: ReadonlySignal<Tab> = openTab;
/** The file under Code, if the game has one of that name. */
export const chosenFile: ReadonlySignal<string> = openFile;
export const isPlayOnly: ReadonlySignal<boolean> = isWorkshopHidden;

export function showTab(name: Tab): void {
  openTab.value = name;
  isWorkshopHidden.value = false;
}

export function showFile(name: string): void {
  openFile.value = name;
  showTab("Code");
}

export function setPlayOnly(isOn: boolean): void {
  isWorkshopHidden.value = isOn;
}
