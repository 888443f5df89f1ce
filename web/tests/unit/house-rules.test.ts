import { expect, test } from "vitest";
import { entriesIn, withEntry, withEntryMoved, withoutEntry } from "../../src/project/house-rules";

const FILE = "house_rules:\n  beats: on\n  steal: {count: 3} # Gran's rule\n";
const names = (text: string) => entriesIn(text).map(({ name }) => name);

test("a rule that is switched off keeps its place, its settings and the author's comment", () => {
  const off = withEntry(FILE, { name: "steal", isOn: false, settings: { count: 3 } });
  expect(off).toBe("house_rules:\n  beats: on\n  steal: off # {count: 3} # Gran's rule\n");
  const entry = entriesIn(off)[1]!;
  expect(entry).toEqual({ name: "steal", isOn: false, settings: { count: 3 } });
  expect(withEntry(off, { ...entry, isOn: true })).toBe(FILE);
});

test("a value with a line end or a # in it survives being switched off", () => {
  const entry = { name: "steal", isOn: false, settings: { cards: ["a # b", "c\nd"] } };
  expect(entriesIn(withEntry(FILE, entry))[1]).toEqual(entry);
});

test("a list of names, or any spelling of the key, loses no rule", () => {
  for (const text of ["house_rules: [beats, steal]", "House Rules: {beats: yes, steal: {}}"]) {
    const added = withEntry(text, { name: "streak", isOn: true, settings: {} });
    expect(names(added)).toEqual(["beats", "steal", "streak"]);
    expect(entriesIn(added).every(({ isOn }) => isOn)).toBe(true);
  }
});

test("rules are moved and removed", () => {
  expect(names(withEntryMoved(FILE, "steal", -1))).toEqual(["steal", "beats"]);
  expect(names(withEntryMoved(FILE, "beats", 1))).toEqual(["steal", "beats"]);
  expect(names(withEntryMoved(FILE, "beats", -1))).toEqual(["beats", "steal"]);
  expect(names(withoutEntry(withoutEntry(FILE, "beats"), "steal"))).toEqual([]);
});
