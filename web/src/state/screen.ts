// How this tab is laid out. None of it belongs to a game.

import { signal, type ReadonlySignal } from "@preact/signals";

export const TABS = ["Games", "Rules", "Cards", "Ask", "Class", "Code", "Share"] as const;
export type Tab = (typeof TABS)[number];

const openTab = signal<Tab>("Rules");
const isWorkshopHidden = signal(false);

/** The part of the workshop that is open. */
export const tab: ReadonlySignal<Tab> = openTab;
export const isPlayOnly: ReadonlySignal<boolean> = isWorkshopHidden;

export function showTab(name: Tab): void {
  openTab.value = name;
  isWorkshopHidden.value = false;
}

export function setPlayOnly(isOn: boolean): void {
  isWorkshopHidden.value = isOn;
}
