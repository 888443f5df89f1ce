// Runs the library off the page's thread. Each worker has one set of rules, one game and one piece of long work.

import { expose } from "comlink";
import init, { Files, Rules, Table, Work, builtInFile, catalog } from "../generated/engine";
import type { Outline, Progress, Question, RuleChange, Summary, TestResult, View } from "../generated/engine";
import { RULE_FILE, bytesOf, type Project } from "../project/project";

/** How long one call works on a question, so that it can be stopped between calls. */
const SLICE_MILLIS = 80;

let rules: Rules | undefined;
let table: Table | undefined;
let work: Work | undefined;

function present<T>(value: T | undefined): T {
  if (value === undefined) throw new Error("nothing is loaded");
  return value;
}

function read(project: Project): Rules {
  const files = new Files();
  for (const [name, bytes] of bytesOf(project)) files.add(name, bytes);
  return new Rules(RULE_FILE, files);
}

/** The module's memory is not freed by itself soon enough for a page that reloads its rules at every key. */
function borrow<T>(lent: Rules, use: (rules: Rules) => T): T {
  try {
    return use(lent);
  } finally {
    lent.free();
  }
}

function keep(next: Rules): void {
  rules?.free();
  rules = next;
}

function seat(next: Table): void {
  table?.free();
  table = next;
}

/** Whether a seat sees nothing that an onlooker does not. */
function isPublic(own: View, onlookers: View): boolean {
  const shown = (view: View): string => JSON.stringify([view.seats, view.zones]);
  return shown(own) === shown(onlookers) && own.seats.some((other) => other.hand.length > 0);
}

const api = {
  async start(module: WebAssembly.Module): Promise<void> {
    await init({ module_or_path: module });
  },
  catalog,
  builtInFile,

  load(project: Project): Outline {
    keep(read(project));
    return present(rules).outline();
  },
  /** Nobody can be asked in a run of many games, so a person's seat chooses at random. */
  loadToMeasure(project: Project): void {
    const strategies = this.load(project).settings.strategies as unknown[];
    if (strategies.includes("human")) keep(present(rules).with(["strategies=random"]));
  },
  /** Leaves the loaded rules as they are. */
  inspect: (project: Project): Outline => borrow(read(project), (other) => other.outline()),
  yaml: (): string => present(rules).yaml(),
  test: (): TestResult[] => present(rules).test(),
  printout: (sets: number, hasBacks: boolean): string => present(rules).printout(sets, hasBacks),
  playBatch: (seed: number, games: number, first: number, end: number): string => present(rules).playBatch(seed, games, first, end),
  addUp: (seed: number, games: number, batches: string[]): Summary => present(rules).addUp(seed, games, batches),

  deal(settings: string[], seed: string): void {
    seat(borrow(present(rules).with(settings), (changed) => new Table(changed, BigInt(seed))));
  },
  changeRules: (settings: string[]): RuleChange => borrow(present(rules).with(settings), (changed) => present(table).changeRules(changed)),
  /** Returns the seed, and the game's own rules as a rule file. */
  restore(save: string): { seed: string; yaml: string } {
    const restored = Table.restore(save);
    seat(restored);
    return { seed: String(restored.seed()), yaml: borrow(restored.rules(), (own) => own.yaml()) };
  },
  /** Takes the rules from the game on the table, which may be too old to load as a new file. */
  adoptRules(): Outline {
    keep(present(table).rules());
    return present(rules).outline();
  },
  save: (): string => present(table).save(),
  advance: (): void => present(table).advance(),
  choose: (option: number): void => present(table).choose(option),
  goTo: (trick: number): void => present(table).goTo(trick),
  goBack: (tricks: number): void => present(table).goBack(tricks),
  stopAndCount: (): void => present(table).stopAndCount(),
  setTracing: (isTraced: boolean): void => present(table).setTracing(isTraced),
  leads: (points: number): [number, number[]][] => present(table).leads(points),
  hint: (): number => present(table).hint(),
  odds: (games: number): Summary => present(table).odds(games),
  transcript: (tricks: number): string => present(table).transcript(tricks),
  state: (): string | undefined => present(table).state(),

  /** What the screen may show. Where people share it, that is an onlooker's view until the seat `ready` is asked. */
  look(ready: number | null): View {
    const onlookers = present(table).view(null);
    const people = onlookers.seats.flatMap((other, index) => (other.strategy === "human" ? [index + 1] : []));
    const viewer = people.length === 1 ? people[0] : onlookers.waiting_for;
    if (!viewer) return onlookers;
    const own = present(table).view(viewer);
    return people.length === 1 || viewer === ready || isPublic(own, onlookers) ? own : onlookers;
  },

  ask(question: Question, seed: number): void {
    const next = new Work(present(rules), JSON.stringify(question), seed);
    work?.free();
    work = next;
  },
  work(stop: boolean): Progress {
    const end = performance.now() + SLICE_MILLIS;
    let progress = present(work).advance(stop);
    while (!progress.answer && performance.now() < end) progress = present(work).advance(false);
    return progress;
  },
};

export type Api = typeof api;

expose(api);
