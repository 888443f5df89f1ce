// All that can happen to a game. An action is plain data, and `applied` is a pure function, so the same action can be
// shown at once in its own tab, and be applied again to whatever the store then holds.

import { editBetween, edited, type Edit } from "../project/edit";
import { revisionOf, type Project } from "../project/project";
import {
  newPlay,
  type Call,
  type Game,
  type Play,
  type Position,
  type Setup,
  type Start,
  type Step,
  type Typing,
} from "./game";
import type { Player } from "./players";

/** Older steps are forgotten. */
export const MOST_STEPS = 300;

export type Action =
  | { type: "create"; game: Game }
  | { type: "delete" }
  /** With `startName`, the changed game becomes the starting point, under that name. */
  | { type: "edit"; edit: Edit; typing?: Typing; startName?: string }
  | { type: "undo" }
  | { type: "redo" }
  /** The library has loaded this revision. */
  | { type: "loaded"; revision: string; name: string; deck: string }
  | { type: "deal"; deal: string; setup: Partial<Setup> }
  /** `after` is the move that this one follows. */
  | { type: "move"; after: string; move: string; position: Position }
  | { type: "show"; after: string; shown: Play["shown"] }
  | { type: "players"; players: Player[] }
  | { type: "call"; deal: string; call: Call }
  | { type: "tick"; deal: string; seconds: number };

/** `undefined` stands for a game that is not there. An action that no longer fits the game leaves it as it is. */
export function applied(game: Game | undefined, action: Action, time: number): Game | undefined {
  if (action.type === "create") return game ?? action.game;
  if (action.type === "delete" || !game) return undefined;
  const withPlay = (changes: Partial<Play>): Game => ({ ...game, time, play: { ...game.play, ...changes } });
  switch (action.type) {
    case "edit":
      return afterEdit(game, action, time);
    case "undo":
      return afterUndo(game, time);
    case "redo":
      return mirrored(afterUndo(mirrored(game), time));
    case "loaded":
      if (action.revision !== game.revision) return game;
      return { ...game, toLastGood: null, name: action.name, deck: action.deck };
    case "deal":
      return withPlay(newPlay({ ...game.play, ...action.setup }, action.deal));
    case "move":
      // Of two tabs that move at once, the first wins, and the other takes up its game.
      return action.after === game.play.move
        ? withPlay({ move: action.move, position: action.position, shown: null })
        : game;
    case "show":
      return action.after === game.play.move ? withPlay({ shown: action.shown }) : game;
    case "players":
      return withPlay({ players: action.players });
    case "call": {
      const isNew = action.deal === game.play.deal && !game.play.calls.some((call) => call.task === action.call.task);
      return isNew ? withPlay({ calls: [...game.play.calls, action.call] }) : game;
    }
    case "tick":
      return action.deal === game.play.deal ? withPlay({ seconds: Math.max(game.play.seconds, action.seconds) }) : game;
  }
}

/** The latest version that loaded, or the only one if none has. */
export function lastGood(game: Game): Project {
  return game.toLastGood ? edited(game.project, game.toLastGood) : game.project;
}

function withProject(game: Game, project: Project, start: Start | undefined, time: number): Game {
  return {
    ...game,
    project,
    revision: revisionOf(project),
    toLastGood: editBetween(project, lastGood(game)),
    start: start ?? game.start,
    preset: null,
    isOwn: true,
    time,
  };
}

function afterEdit(game: Game, { edit, typing, startName }: Action & { type: "edit" }, time: number): Game {
  let project: Project;
  try {
    project = edited(game.project, edit);
  } catch {
    // Another tab has just made the rule file unreadable, so there is nowhere to put the keys.
    return game;
  }
  const start = startName === undefined ? undefined : { name: startName, project };
  const next = withProject(game, project, start, time);
  if (next.revision === game.revision && !start) return game;
  const goesOn = typing !== undefined && game.past.at(-1)?.typing?.run === typing.run && game.future.length === 0;
  if (goesOn) return next;
  const back: Step = { edit: editBetween(project, game.project), start: start && game.start, typing };
  return { ...next, past: [...game.past, back].slice(-MOST_STEPS), future: [] };
}

function afterUndo(game: Game, time: number): Game {
  const step = game.past.at(-1);
  if (!step) return game;
  const project = edited(game.project, step.edit);
  const forward: Step = { edit: editBetween(project, game.project), start: step.start && game.start };
  return {
    ...withProject(game, project, step.start, time),
    past: game.past.slice(0, -1),
    future: [...game.future, forward],
  };
}

/** Redo is Undo with the past and the future exchanged. */
function mirrored(game: Game): Game {
  return { ...game, past: game.future, future: game.past };
}
