import { signal } from "@preact/signals";

export const TABS = ["Games", "Rules", "Cards", "Ask", "Class", "Code", "Share"] as const;

/** The part of the workshop that is open. */
export const tab = signal<(typeof TABS)[number]>("Rules");
