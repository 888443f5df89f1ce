// Changes to the open game's files. Typed text is kept as it is. Any other change is kept only if the game still loads.

import { Refusal, asDiagnostic } from "../engine/diagnostic";
import type { Calls } from "../engine/engine";
import { randomId, type Game } from "../games/game";
import type { Diagnostic } from "../generated/engine";
import { edited, type Edit } from "../project/edit";
import type { Change } from "../project/keys";
import { isText } from "../project/project";
import { dateAndTime } from "../words";
import { dispatch, game, openId, store } from "./games";
import { view } from "./stage";
import { caughtUp, inTurn } from "./table";

/** A run of typing, which is one step of Undo, ends after a pause or after some time. */
const PAUSE_MILLIS = 1000;
const LONGEST_RUN_MILLIS = 10_000;

export interface Proposal {
  edit: Edit;
  /** If the changed game is to be the starting point: what to call it. */
  startName?: string;
}

let typing = { file: "", run: "", first: 0, latest: 0 };

export function typeIn(id: string, file: string, text: string): void {
  const now = Date.now();
  const goesOn = typing.file === file && now - typing.latest < PAUSE_MILLIS && now - typing.first < LONGEST_RUN_MILLIS;
  typing = goesOn ? { ...typing, latest: now } : { file, run: randomId(), first: now, latest: now };
  store.dispatch(id, { type: "edit", edit: { files: { [file]: text } }, typing: { run: typing.run } });
}

/** What is typed next is a step of its own. */
export function endTyping(): void {
  typing = { ...typing, latest: 0 };
}

/** `propose` runs in its turn, when every earlier change has loaded. The result is why the change was refused, if it was. */
export async function tryChange(
  propose: (open: Game, api: Calls) => Proposal | Promise<Proposal>,
): Promise<Diagnostic | undefined> {
  const id = openId.peek();
  try {
    await inTurn(async (api) => {
      const open = game.peek();
      if (!open || open.id !== id) throw new Refusal("another game was opened before this change could be made");
      const proposal = await propose(open, api);
      await api.inspect(edited(open.project, proposal.edit), open.play);
      store.dispatch(open.id, { type: "edit", ...proposal });
    });
    await caughtUp();
    return undefined;
  } catch (error) {
    return asDiagnostic(error);
  }
}

/** `changes` runs in its turn too, so it can read the rules as earlier changes have left them. */
export function trySetting(changes: () => Change[]): Promise<Diagnostic | undefined> {
  return tryChange(() => ({ edit: { keys: changes() } }));
}

export function setKey(path: string, value: unknown): Promise<Diagnostic | undefined> {
  return trySetting(() => [[path, value]]);
}

export function renamePlayer(index: number, name: unknown): Promise<Diagnostic | undefined> {
  const names = (): string[] => view.value?.seats.map((seat) => seat.name) ?? [];
  return trySetting(() => [["players", names().with(index, isText(name) ? name : `Player ${index + 1}`)]]);
}

export function undoChange(): void {
  endTyping();
  dispatch({ type: "undo" });
}

export function redoChange(): void {
  dispatch({ type: "redo" });
}

export function nameOfMoment(name: string): string {
  return `${name} as it was on ${dateAndTime(Date.now())}`;
}

/** Makes the rules as they now are the starting point. */
export function moveStart(): void {
  dispatch({ type: "edit", edit: {}, startName: nameOfMoment(game.value?.name ?? "") });
}
