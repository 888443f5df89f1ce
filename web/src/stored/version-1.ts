// What exists only to open the links and the browser storage of version 1, which kept drafts and a session in localStorage.

import { editBetween } from "../project/edit";
import { isProject, revisionOf, type Project } from "../project/project";
import { newGame, type Call, type Game } from "../games/game";

const DRAFT_PREFIX = "war-sandbox/draft/";
const SESSION = "war-sandbox/session";

interface Draft {
  id: string;
  stamp: string;
  name: string;
  time: number;
  project: Project;
}

interface Session {
  /** What the address said after `#`. */
  fragment: string;
  project: Project;
  /** The latest version of the project that loaded. */
  playable: Project;
  draft: { id: string } | null;
  seats: string[];
  isPlayOnly: boolean;
  isPractice: boolean;
  calls: Omit<Call, "task">[];
  hasRealClock: boolean;
  save: string;
}

/** The parts of a saved game that are needed here. */
interface Save {
  seed: string;
  position: { trick: number; outcome: string | null };
  answers: string[];
  rules: { name: string };
}

/** Writes out what version 1 understood without being told. The library does that. */
export type Migrate = (project: Project) => Promise<Project>;

export interface OldGames {
  games: Game[];
  /** Where the tab was, or else the tab that was used last. */
  place?: { id: string; fragment: string; screen: "play" | "workshop" };
  /** To be called once the games are safe in the store. */
  forget: () => void;
}

/** `storages` are the tab's own and then the shared one. */
export async function readOldGames(storages: Storage[], migrate: Migrate): Promise<OldGames> {
  const found: [Storage, string][] = [];

  function read<T extends { project: Project }>(storage: Storage, key: string): T[] {
    try {
      const record = JSON.parse(storage.getItem(key) ?? "null") as (T & { version: number }) | null;
      if (record?.version !== 1 || !isProject(record.project)) return [];
      found.push([storage, key]);
      return [record];
    } catch {
      return [];
    }
  }

  const draftKeys = (storage: Storage): string[] => Object.keys(storage).filter((key) => key.startsWith(DRAFT_PREFIX));
  const drafts = storages.flatMap((storage) => draftKeys(storage).flatMap((key) => read<Draft>(storage, key)));
  const sessions = storages.flatMap((storage) => read<Session>(storage, SESSION));

  const games = new Map<string, Game>();
  for (const draft of drafts) {
    const game = newGame(draft.name, await migrate(draft.project), { seats: ["human", "beginner"] });
    games.set(idOf(draft), { ...game, id: idOf(draft), time: draft.time, isOwn: true });
  }
  let place: OldGames["place"];
  // The tab's own session comes last, so that it wins where both are of one draft.
  for (const session of sessions.toReversed()) {
    const isItsDraft = ({ id, project }: Draft): boolean =>
      id === session.draft?.id && revisionOf(project) === revisionOf(session.project);
    const game = await gameOfSession(session, drafts.find(isItsDraft), migrate);
    games.set(game.id, game);
    place = { id: game.id, fragment: session.fragment, screen: session.isPlayOnly ? "play" : "workshop" };
  }
  return {
    games: [...games.values()],
    place,
    forget: () => found.forEach(([storage, key]) => storage.removeItem(key)),
  };
}

/** The same each time, so that two tabs that start at once do not both add the game. */
function idOf(draft: Draft): string {
  return `${draft.id}-${draft.stamp}`;
}

async function gameOfSession(session: Session, draft: Draft | undefined, migrate: Migrate): Promise<Game> {
  const { seats, isPractice, hasRealClock } = session;
  const calls = session.calls.map((call) => ({ ...call, task: "" }));
  const { seed, position, answers, rules } = JSON.parse(session.save) as Save;
  const project = await migrate(session.project);
  const playable = await migrate(session.playable);
  const game = newGame(rules.name, project, { seed, seats, practice: isPractice ? "winner" : null, hasRealClock });
  // A real clock was left out of a save, so that one has to be played again by the rules.
  const revision = hasRealClock ? "" : revisionOf(playable);
  const { trick, outcome } = position;
  const reached = { save: session.save, revision, trick, furthest: trick, isOver: outcome !== null };
  const hasBegun = trick > 0 || answers.length > 0;
  return {
    ...game,
    id: draft ? idOf(draft) : `${seed}-${trick}-${game.revision}`,
    toLastGood: editBetween(project, playable),
    isOwn: session.draft !== null || session.fragment === "",
    play: { ...game.play, calls, position: hasBegun ? reached : null },
  };
}
