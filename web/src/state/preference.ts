// Small things that this device remembers, and can do without.

import { signal, type Signal } from "@preact/signals";

/** Storage that is forbidden throws even when it is named. */
export function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function preference<T>(name: string, usual: T, isSound: (value: unknown) => value is T): Signal<T> {
  const key = `war-sandbox/${name}`;
  const stored = attempt((): unknown => JSON.parse(localStorage.getItem(key) ?? ""));
  const value = signal(isSound(stored) ? stored : usual);
  value.subscribe((next) =>
    attempt(() => (next === usual ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify(next)))),
  );
  return value;
}
