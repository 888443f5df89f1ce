// What the address says after `#`. People keep links, so every version of this has to open for good.

import { unzlibSync, zlibSync } from "fflate";
import type { Practice } from "../games/game";
import { fromBase64, isProject, toBase64, type Project } from "./project";

/** Version 2 has the fields of version 1, and its rules need no migration. */
const VERSION = 2;
const MOST_CHARACTERS = 500_000;
const MOST_BYTES = 4_000_000;

export interface Link {
  /** A preset's name, or a whole variant. */
  rules: string | Project;
  seed?: string;
  /** Each seat's strategy; empty for those of the rules. */
  seats: string[];
  isPlayOnly: boolean;
  practice: Practice | null;
  hasRealClock: boolean;
}

export interface ReadLink extends Link {
  version: number;
}

export function writeLink(link: Link): string {
  const fields = new URLSearchParams(typeof link.rules === "string" ? { rules: link.rules } : { v: String(VERSION) });
  if (link.seed) fields.set("seed", link.seed);
  if (link.seats.length > 0) fields.set("seats", link.seats.join(" "));
  if (link.isPlayOnly) fields.set("play", "1");
  if (link.practice) fields.set(link.practice === "answers" ? "answers" : "practice", "1");
  if (link.hasRealClock) fields.set("clock", "1");
  if (typeof link.rules !== "string") {
    const json = new TextEncoder().encode(JSON.stringify(link.rules));
    const game = toBase64(zlibSync(json, { level: 9 }))
      .replaceAll("+", "-")
      .replaceAll("/", "_")
      .replaceAll("=", "");
    if (json.length > MOST_BYTES || game.length > MOST_CHARACTERS)
      throw new Error("This game is too large to share. Download its rule file instead.");
    // The game comes last, after its length, so that a link that is cut short always shows it.
    fields.set("length", String(game.length));
    fields.set("game", game);
  }
  return fields.toString();
}

/** `undefined` if it names no game. An error's message is for the reader. */
export function readLink(fragment: string): ReadLink | undefined {
  const fields = new URLSearchParams(fragment);
  if (!["v", "rules", "seed"].some((name) => fields.has(name))) return undefined;
  const rules = fields.has("v") ? readProject(fields) : (fields.get("rules") ?? "classic");
  const seed = fields.get("seed") ?? undefined;
  if (seed !== undefined && !isSeed(seed)) throw new Error("The seed in this link is not a whole number.");
  const isOn = (name: string): boolean => !["0", "false", "no", "off"].includes(fields.get(name)?.toLowerCase() ?? "0");
  return {
    version: fields.has("v") ? Number(fields.get("v")) : VERSION,
    rules,
    seed,
    seats: fields.get("seats")?.split(" ").filter(Boolean) ?? [],
    isPlayOnly: isOn("play"),
    practice: isOn("answers") ? "answers" : isOn("practice") ? "winner" : null,
    hasRealClock: isOn("clock"),
  };
}

export function isSeed(text: string): boolean {
  return /^\d{1,20}$/.test(text) && BigInt(text) < 2n ** 64n;
}

function readProject(fields: URLSearchParams): Project {
  const game = fields.get("game") ?? "";
  if (Number(fields.get("v")) > VERSION)
    throw new Error("This link was made by a later version of the playground. Open it in that one.");
  if (game.length > MOST_CHARACTERS) throw new Error("This link is too large to open.");
  if (game === "" || game.length < Number(fields.get("length")))
    throw new Error("This link has been cut short. Ask for the whole of it.");
  let project: unknown;
  try {
    // Whatever does not fit the buffer is dropped, and then the text is no JSON.
    const json = unzlibSync(fromBase64(game.replaceAll("-", "+").replaceAll("_", "/")), {
      out: new Uint8Array(MOST_BYTES),
    });
    project = JSON.parse(new TextDecoder().decode(json));
  } catch {
    project = undefined;
  }
  if (!isProject(project)) throw new Error("This link is damaged, or too large to open. Ask for it again.");
  return project;
}
