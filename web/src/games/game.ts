// One game, whole: its files, its history of changes and its play. The store and backups hold this, so it is a stored format.

import type { Edit } from "../project/edit";
import { revisionOf, type Project } from "../project/project";
import type { Player } from "./players";

export interface Game {
  id: string;
  project: Project;
  /** The hash of `project`. */
  revision: string;
  /** Until `project` is known to load: the edit that gives the latest version that did. */
  toLastGood: Edit | null;
  /** What the latest version that loaded is called, and its deck in a few words. */
  name: string;
  deck: string;
  /** The preset that it is, as long as nothing has been changed. */
  preset: string | null;
  /** Whether it is listed even when it is not in progress. */
  isOwn: boolean;
  /** When it was last changed or played, in milliseconds since 1970. */
  time: number;
  /** What the page compares the rules with. */
  start: Start;
  /** The steps that Undo takes, and those that Redo takes. In each, the next is the last. */
  past: Step[];
  future: Step[];
  play: Play;
}

export interface Start {
  name: string;
  project: Project;
}

/** What leads back to another version of a game. */
export interface Step {
  edit: Edit;
  /** If the change moved the starting point. */
  start?: Start;
  /** If the change was typed. Typing that goes on joins this step. */
  typing?: Typing;
}

export interface Typing {
  /** Names one run of typing, in one file and one tab. */
  run: string;
}

/** Whether someone calls the winner of each comparison, or each child answers their own card. */
export type Practice = "winner" | "answers";

/** How a game is set up on the table. To change any of it but the players' looks is to deal again. */
export interface Setup {
  seed: string;
  /** Each seat's strategy; empty for those of the rules. */
  seats: string[];
  /** By seat; empty where nobody has set them up. */
  players: Player[];
  practice: Practice | null;
  hasRealClock: boolean;
}

/** What came of a child's call in practice. */
export interface Call {
  /** Names what was asked. */
  task: string;
  isRight: boolean;
  /** What each seat had, or what the child said, in words. */
  hands: string[];
  /** Who won, or the right answer, as a sentence. */
  verdict: string;
}

/** Where play stood after the latest move. A change of rules leaves it alone, so that undoing the change brings it all back. */
export interface Position {
  /** As the program saves a game. */
  save: string;
  /** The revision of the rules in that save. */
  revision: string;
  trick: number;
  /** The furthest trick that play has reached. It is past `trick` after going back. */
  furthest: number;
  /** Whether the game had ended at that furthest trick. */
  isOver: boolean;
}

export interface Play extends Setup {
  /** Names this deal. */
  deal: string;
  /** Names the latest move, or else the deal. */
  move: string;
  /** `null` until the first move. */
  position: Position | null;
  /** How far the trick after that move has been shown, under the rules of that revision. */
  shown: { revision: string; progress: number } | null;
  calls: Call[];
  /** How long a real clock has run. */
  seconds: number;
}

export function randomId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).toString();
}

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1e9));
}

export function newPlay({ seed, seats, players, practice, hasRealClock }: Setup, deal: string): Play {
  return {
    seed,
    seats,
    players,
    practice,
    hasRealClock,
    deal,
    move: deal,
    position: null,
    shown: null,
    calls: [],
    seconds: 0,
  };
}

export function newGame(name: string, project: Project, setup: Partial<Setup> = {}): Game {
  const { seed = freshSeed(), seats = [], players = [], practice = null, hasRealClock = false } = setup;
  return {
    id: randomId(),
    project,
    revision: revisionOf(project),
    toLastGood: null,
    name,
    deck: "",
    preset: null,
    isOwn: false,
    time: Date.now(),
    start: { name: `${name} as it was opened`, project },
    past: [],
    future: [],
    play: newPlay({ seed, seats, players, practice, hasRealClock }, randomId()),
  };
}

/** Whether the gallery has it. */
export function isListed(game: Game): boolean {
  return game.isOwn || isInProgress(game);
}

export function isInProgress({ play: { position, shown } }: Game): boolean {
  return position ? !position.isOver : shown !== null;
}
