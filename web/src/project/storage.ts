// What the page keeps in the browser. Every version of these records has to open for good.

import { isProject, type Project } from "./project";

const VERSION = 1;
const DRAFT_PREFIX = "war-sandbox/draft/";
const SESSION = "war-sandbox/session";

/** Says which draft a tab writes to, and which write of it the tab has seen. */
export interface DraftMark {
  id: string;
  stamp: string;
}

export interface Draft extends DraftMark {
  name: string;
  /** Milliseconds since 1970. */
  time: number;
  project: Project;
}

/** What came of a child's call in practice. */
export interface Call {
  isRight: boolean;
  /** What each seat had, in words. */
  hands: string[];
  /** Who won, as a sentence. */
  verdict: string;
}

/** One tab's place. */
export interface Session {
  /** What the address said after `#`. */
  fragment: string;
  project: Project;
  /** The latest version of the project that loaded. */
  playable: Project;
  draft: DraftMark | null;
  seats: string[];
  isPlayOnly: boolean;
  isPractice: boolean;
  calls: Call[];
  hasRealClock: boolean;
  /** The game, as the program saves one. */
  save: string;
}

/** Storage that is forbidden throws even when it is named, so it is passed as a function. */
function read<T extends { project: Project }>(storage: () => Storage, key: string): T | undefined {
  try {
    const record = JSON.parse(storage().getItem(key) ?? "null") as (T & { version: number }) | null;
    return record?.version === VERSION && isProject(record.project) ? record : undefined;
  } catch {
    return undefined;
  }
}

function write(storage: () => Storage, key: string, record: object): void {
  try {
    storage().setItem(key, JSON.stringify({ version: VERSION, ...record }));
  } catch (cause) {
    const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
    const why = isFull ? "This browser's storage is full" : "This browser does not let the page store anything";
    throw new Error(`${why}, so your work is not being kept. Download it under Share before you leave.`, { cause });
  }
}

function randomId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).toString();
}

/** The latest first. */
export function readDrafts(): Draft[] {
  let keys: string[];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(DRAFT_PREFIX));
  } catch {
    return [];
  }
  return keys.flatMap((key) => read<Draft>(() => localStorage, key) ?? []).sort((a, b) => b.time - a.time);
}

/** If another tab has written that draft since, this one goes on in a draft of its own. */
export function writeDraft(mark: DraftMark | null, name: string, project: Project): DraftMark {
  const isOurs = mark !== null && read<Draft>(() => localStorage, DRAFT_PREFIX + mark.id)?.stamp === mark.stamp;
  const next = { id: isOurs ? mark.id : randomId(), stamp: randomId() };
  write(() => localStorage, DRAFT_PREFIX + next.id, { ...next, name, time: Date.now(), project });
  return next;
}

export function deleteDraft(id: string): void {
  localStorage.removeItem(DRAFT_PREFIX + id);
}

/** This tab's own, or else that of the tab that was used last. */
export function readSession(): Session | undefined {
  return read<Session>(() => sessionStorage, SESSION) ?? read<Session>(() => localStorage, SESSION);
}

export function writeSession(session: Session): void {
  write(() => sessionStorage, SESSION, session);
  write(() => localStorage, SESSION, session);
}
