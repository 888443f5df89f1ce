// Each child's answers in practice, across games. They are in a database of their own, so nothing that is shared has them.

import { computed, signal } from "@preact/signals";
import { openDB, type DBSchema, type IDBPDatabase } from "idb";

/** One answer. Teachers keep these, so it is a stored format. */
export interface Result {
  /** Names the deal, the comparison and the seat, so that nothing is counted twice. */
  id: string;
  child: string;
  /** As in `7 × 8`, and what it comes to, and the `deck.show` that it was drawn with. */
  fact: string;
  value: number;
  show: string | null;
  answer: string;
  given: string;
  isRight: boolean;
  time: number;
}

/** All of one child's answers to one fact. */
export interface FactResult extends Pick<Result, "child" | "fact" | "value" | "show" | "answer" | "time"> {
  right: number;
  wrong: number;
  wrongAnswers: string[];
}

interface Schema extends DBSchema {
  results: { key: string; value: Result };
}

const all = signal<Result[]>([]);

async function inDatabase(change: (database: IDBPDatabase<Schema>) => Promise<unknown>): Promise<void> {
  const database = await openDB<Schema>("war-sandbox-results", 1, {
    upgrade: (made) => void made.createObjectStore("results", { keyPath: "id" }),
  });
  try {
    await change(database);
    all.value = await database.getAll("results");
  } finally {
    database.close();
  }
}

export function readResults(): Promise<void> {
  return inDatabase(() => Promise.resolve());
}

/** The first answer counts. */
export function keepResult(result: Result): Promise<void> {
  return inDatabase(async (database) => {
    const isKept = (await database.getKey("results", result.id)) !== undefined;
    if (!isKept) await database.put("results", result);
  });
}

export function clearResults(child: string): Promise<void> {
  return inDatabase(async (database) => {
    const theirs = (await database.getAll("results")).filter((result) => isSameChild(result.child, child));
    await Promise.all(theirs.map(({ id }) => database.delete("results", id)));
  });
}

function isSameChild(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** Each child's facts, with the most missed first. */
export const byChild = computed((): [string, FactResult[]][] => {
  const children = new Map<string, Map<string, FactResult>>();
  for (const result of all.value.toSorted((a, b) => a.time - b.time)) {
    const child = [...children.keys()].find((name) => isSameChild(name, result.child)) ?? result.child;
    const facts = children.get(child) ?? new Map<string, FactResult>();
    const key = `${result.show} ${result.fact}`;
    const { right = 0, wrong = 0, wrongAnswers = [] } = facts.get(key) ?? {};
    const counts = result.isRight
      ? { right: right + 1, wrong, wrongAnswers }
      : { right, wrong: wrong + 1, wrongAnswers: [...wrongAnswers, result.given] };
    children.set(child, facts.set(key, { ...result, child, ...counts }));
  }
  const sorted = (facts: Iterable<FactResult>): FactResult[] =>
    [...facts].sort((a, b) => b.wrong - a.wrong || a.value - b.value);
  return [...children]
    .map(([child, facts]): [string, FactResult[]] => [child, sorted(facts.values())])
    .sort(([a], [b]) => a.localeCompare(b));
});
