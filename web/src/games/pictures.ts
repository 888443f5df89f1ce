// The pictures of all games. They are kept apart from the games, which are written at every move. A picture's file in a
// project holds only its key, which is the hash of its contents, so a kept picture never changes.

import { signal, type ReadonlySignal } from "@preact/signals";
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import { hashOf } from "../project/project";

/** Another tab may be about to use a picture that no game names yet. */
const GRACE_MILLIS = 24 * 60 * 60 * 1000;

/** People's pictures are in this database, so every version of it has to open for good. */
interface Schema extends DBSchema {
  pictures: { key: string; value: { address: string; time: number } };
}

const known = signal<ReadonlyMap<string, string>>(new Map());

/** Each `data:` address by its key, as far as they have been fetched. */
export const pictures: ReadonlySignal<ReadonlyMap<string, string>> = known;

async function inDatabase<T>(use: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const database = await openDB<Schema>("war-sandbox-pictures", 1, {
    upgrade: (made) => void made.createObjectStore("pictures"),
  });
  return use(database).finally(() => database.close());
}

export function isAddress(value: unknown): value is string {
  return typeof value === "string" && /^data:image\/jpeg;base64,[\w+/=]+$/.test(value);
}

export function keyOf(address: string): string {
  return hashOf(address).replace("-", "x");
}

/** This tab has them even if it then fails to store them. */
export async function keepPictures(addresses: string[]): Promise<void> {
  if (addresses.length === 0) return;
  known.value = new Map([...known.peek(), ...addresses.map((address) => [keyOf(address), address] as const)]);
  await inDatabase(async (database) => {
    for (const address of addresses) await database.put("pictures", { address, time: Date.now() }, keyOf(address));
  });
}

/** The addresses of the pictures whose keys are anywhere in some data. */
export async function picturesIn(data: unknown): Promise<string[]> {
  const text = JSON.stringify(data);
  const fetched = await inDatabase(async (database) => {
    const wanted = (await database.getAllKeys("pictures")).filter(
      (key) => text.includes(key) && !known.peek().has(key),
    );
    return Promise.all(wanted.map((key) => database.get("pictures", key)));
  }).catch(() => []);
  const added = fetched.flatMap((kept) => (kept ? [[keyOf(kept.address), kept.address] as const] : []));
  if (added.length > 0) known.value = new Map([...known.peek(), ...added]);
  return [...known.peek()].filter(([key]) => text.includes(key)).map(([, address]) => address);
}

export function dropPicturesNotIn(data: unknown): Promise<void> {
  const text = JSON.stringify(data);
  return inDatabase(async (database) => {
    for (const key of (await database.getAllKeys("pictures")).filter((key) => !text.includes(key))) {
      const kept = await database.get("pictures", key);
      if (kept && kept.time < Date.now() - GRACE_MILLIS) await database.delete("pictures", key);
    }
  });
}

/** Puts the pictures into what the library has drawn. It escapes all quotes in users' text, so only its own marks match. */
export function withPictures(markup: string): string {
  return markup.replace(/href="picture:(\w*)"/g, (_, key: string) => `href="${known.value.get(key) ?? ""}"`);
}
