// All of a person's games in one file. People keep backups, so every version of this has to open for good.

import type { Edit } from "../project/edit";
import { isSeed } from "../project/link";
import { isMapOf, isProject, isText, revisionOf } from "../project/project";
import { randomId, type Call, type Game, type Play, type Position, type Start, type Step } from "./game";
import { isAddress } from "./pictures";
import { isPlayer } from "./players";

export const BACKUP_FORMAT = "war-sandbox backup";
const VERSION = 1;

export interface Backup {
  games: Game[];
  /** The addresses of all their pictures. */
  pictures: string[];
}

/** What children have answered stays on the device. */
export function writeBackup({ games, pictures }: Backup): string {
  const withoutCalls = games.map((game) => ({ ...game, play: { ...game.play, calls: [] } }));
  return JSON.stringify({ format: BACKUP_FORMAT, version: VERSION, games: withoutCalls, pictures });
}

/** An error's message is for the reader. */
export function readBackup(text: string): Backup {
  let backup: { version?: unknown; games?: unknown; pictures?: unknown } | null;
  try {
    backup = JSON.parse(text) as typeof backup;
  } catch {
    throw new Error("This backup is cut short or damaged. Copy the whole file again.");
  }
  if (Number(backup?.version) > VERSION)
    throw new Error("This backup was made by a later version of the playground. Open it in that one.");
  if (!isListOf(backup?.games, isGame) || !isListOf(backup.pictures, isAddress))
    throw new Error("This backup is damaged. Try another copy of it.");
  return {
    games: backup.games.map((game) => ({ ...game, revision: revisionOf(game.project) })),
    pictures: backup.pictures,
  };
}

/** The games of a backup that are not here already. One that has since gone another way here comes back beside it. */
export function missingFrom(here: Game[], backup: Game[]): Game[] {
  const isSame = (a: Game, b: Game): boolean => a.revision === b.revision && a.play.move === b.play.move;
  const missing = backup.filter((game) => !here.some((other) => isSame(game, other)));
  return missing.map((game) => (here.some(({ id }) => id === game.id) ? { ...game, id: randomId() } : game));
}

function fieldsOf<T>(value: unknown): { [Name in keyof T]?: unknown } {
  return typeof value === "object" && value !== null ? value : {};
}

export function isListOf<T>(value: unknown, isItem: (item: unknown) => item is T): value is T[] {
  return Array.isArray(value) && value.every(isItem);
}

function isFlag(value: unknown): value is boolean {
  return typeof value === "boolean";
}

function isCount(value: unknown): value is number {
  return typeof value === "number" && value >= 0;
}

function isEdit(value: unknown): value is Edit {
  const { files, workbooks, keys } = fieldsOf<Edit>(value);
  const isContents = (item: unknown): item is string | null => item === null || isText(item);
  return isMapOf(files, isContents) && isMapOf(workbooks, isContents) && keys === undefined;
}

function isStart(value: unknown): value is Start {
  const { name, project } = fieldsOf<Start>(value);
  return isText(name) && isProject(project);
}

function isStep(value: unknown): value is Step {
  const { edit, start } = fieldsOf<Step>(value);
  return isEdit(edit) && (start === undefined || isStart(start));
}

function isCall(value: unknown): value is Call {
  const { task, isRight, hands, verdict } = fieldsOf<Call>(value);
  return isFlag(isRight) && isListOf(hands, isText) && [task, verdict].every(isText);
}

function isPosition(value: unknown): value is Position {
  const { save, revision, trick, furthest, isOver } = fieldsOf<Position>(value);
  return [save, revision].every(isText) && [trick, furthest].every(isCount) && isFlag(isOver);
}

function isPlay(value: unknown): value is Play {
  const { seed, seats, players, practice, hasRealClock, deal, move, position, shown, calls, seconds } =
    fieldsOf<Play>(value);
  const hasSetup =
    isText(seed) &&
    isSeed(seed) &&
    isListOf(seats, isText) &&
    isFlag(hasRealClock) &&
    [null, "winner", "answers"].some((known) => known === practice);
  const { revision, progress } = fieldsOf<NonNullable<Play["shown"]>>(shown);
  const hasPosition =
    (position === null || isPosition(position)) && (shown === null || (isText(revision) && isCount(progress)));
  return (
    hasSetup &&
    isListOf(players, isPlayer) &&
    hasPosition &&
    [deal, move].every(isText) &&
    isListOf(calls, isCall) &&
    isCount(seconds)
  );
}

function isGame(value: unknown): value is Game {
  const { id, project, toLastGood, name, deck, preset, isOwn, time, start, past, future, play } = fieldsOf<Game>(value);
  const hasLabels = [id, name, deck, preset ?? ""].every(isText) && isFlag(isOwn) && isCount(time);
  const hasHistory = isListOf(past, isStep) && isListOf(future, isStep) && (toLastGood === null || isEdit(toLastGood));
  return hasLabels && hasHistory && isProject(project) && isStart(start) && isPlay(play);
}
