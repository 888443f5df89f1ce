// Setting a game up before it is played: which game, and who sits where.

import { signal, type ReadonlySignal } from "@preact/signals";
import { isListOf } from "../games/backup";
import type { Game } from "../games/game";
import { COLOURS, PICTURES, isPlayer, nextFree, type Player } from "../games/players";
import { capitalised } from "../words";
import { addAndOpen } from "./games";
import { presetGame } from "./open";
import { preference } from "./preference";
import { showScreen } from "./screen";
import { inTurn } from "./table";

export type Company = "computer" | "together";

export interface Sitter extends Player {
  strategy: string;
}

export interface Seating {
  game: Game;
  description: string;
  hasChoices: boolean;
  company: Company;
  sitters: Sitter[];
}

const latest = signal<Seating | undefined>(undefined);
/** The people who last played on this device. */
const regulars = preference<Player[]>("players", [], (value) => isListOf(value, isPlayer));

export const seating: ReadonlySignal<Seating | undefined> = latest;

/** A regular who is not at the table yet, or else somebody who looks like none of `others`. */
function newcomer(others: Player[], strategy: string): Sitter {
  const colours = others.map((other) => other.colour);
  const pictures = others.map((other) => other.picture);
  const colour = nextFree(COLOURS, "grey", colours);
  if (strategy !== "human") return { name: "", colour, picture: "robot", strategy };
  const regular = regulars.value.find(({ picture }) => !pictures.includes(picture));
  if (regular) return { ...regular, colour: colours.includes(regular.colour) ? colour : regular.colour, strategy };
  return { name: "", colour, picture: nextFree(PICTURES, "robot", [...pictures, "robot"]), strategy };
}

export async function setUp(preset: string, company: Company): Promise<void> {
  const { game, outline } = await inTurn((api) => presetGame(api, preset, {}));
  const { players } = outline.settings;
  const count = Array.isArray(players) ? players.length : Number(players);
  const sitters = latest.value?.company === company ? latest.value.sitters.slice(0, count) : [];
  while (sitters.length < count) {
    sitters.push(newcomer(sitters, company === "together" || sitters.length === 0 ? "human" : "beginner"));
  }
  latest.value = { game, description: outline.description, hasChoices: outline.has_choices, company, sitters };
}

export function changeSitter(index: number, change: Partial<Sitter>): void {
  const now = latest.value;
  const sitter = now?.sitters[index];
  if (!now || !sitter) return;
  const isOtherKind = change.strategy !== undefined && (change.strategy === "human") !== (sitter.strategy === "human");
  const others = now.sitters.toSpliced(index, 1);
  const next = isOtherKind ? newcomer(others, change.strategy ?? "human") : { ...sitter, ...change };
  latest.value = { ...now, sitters: now.sitters.with(index, next) };
}

export function leaveSeating(): void {
  latest.value = undefined;
}

/** Whoever has typed no name is called after their picture. Two of one name are numbered. */
export function namesOf(sitters: Player[]): string[] {
  const plain = sitters.map(({ name, picture }) => name.trim() || capitalised(picture));
  return plain.map((name, index) => {
    const earlier = plain.slice(0, index).filter((other) => other.toLowerCase() === name.toLowerCase());
    return earlier.length > 0 ? `${name} ${earlier.length + 1}` : name;
  });
}

export async function sitDown({ game, sitters }: Seating): Promise<void> {
  const names = namesOf(sitters);
  const players = sitters.map(({ colour, picture }, index) => ({ name: names[index] ?? "", colour, picture }));
  const play = { ...game.play, players, seats: sitters.map((sitter) => sitter.strategy) };
  await inTurn((api) => api.inspect(game.project, play));
  const here = sitters.filter((sitter) => sitter.strategy === "human");
  const away = regulars.value.filter((regular) => !here.some(({ picture }) => picture === regular.picture));
  regulars.value = [...here.map(({ name, colour, picture }) => ({ name, colour, picture })), ...away];
  addAndOpen({ ...game, time: Date.now(), play });
  showScreen("play");
  leaveSeating();
}
