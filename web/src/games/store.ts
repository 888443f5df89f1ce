// Every game, kept in IndexedDB. Each tab has one `Store`, and all tabs share the database and hear each other change it.

import { signal, type ReadonlySignal } from "@preact/signals";
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import { applied, type Action } from "./actions";
import type { Game } from "./game";

/** People's games are in this database, so every version of it has to open for good. */
const VERSION = 2;

interface Schema extends DBSchema {
  games: { key: string; value: Game };
}

interface Pending {
  id: string;
  action: Action;
  time: number;
}

type Games = ReadonlyMap<string, Game>;

function withGame(games: Games, id: string, game: Game | undefined): Games {
  const next = new Map(games);
  if (game) next.set(id, game);
  else next.delete(id);
  return next;
}

function afterAll(games: Games, actions: Pending[]): Games {
  return actions.reduce((next, { id, action, time }) => withGame(next, id, applied(next.get(id), action, time)), games);
}

export class Store {
  /** What the database held when it was last read. */
  private stored: Games = new Map();
  /** The actions that have yet to be written, oldest first. */
  private pending: Pending[] = [];
  private readonly shown = signal<Games>(new Map());
  private readonly latestFailure = signal<unknown>(undefined);
  private database: IDBPDatabase<Schema> | undefined;
  private readonly channel: BroadcastChannel;
  /** Reads and writes take turns, so that a read never lands between a write and its leaving `pending`. */
  private turn: Promise<void> = Promise.resolve();

  /** Every game by its id, with this tab's actions applied although they may not be written yet. */
  readonly games: ReadonlySignal<Games> = this.shown;
  /** Why the latest read or write failed. The games then live on in this tab, and the next action tries again. */
  readonly failure: ReadonlySignal<unknown> = this.latestFailure;

  constructor(private readonly name: string) {
    this.channel = new BroadcastChannel(name);
    this.channel.onmessage = ({ data }: MessageEvent<string[]>): void => void this.read(data);
  }

  dispatch(id: string, action: Action): void {
    const pending = { id, action, time: Date.now() };
    this.pending.push(pending);
    this.shown.value = afterAll(this.shown.peek(), [pending]);
    void this.write();
  }

  get hasUnwritten(): boolean {
    return this.pending.length > 0;
  }

  /** Takes up what other tabs have done to these games, or to all. */
  read(ids?: string[]): Promise<void> {
    return this.inTurn(async (database) => {
      if (ids) {
        for (const id of ids) this.stored = withGame(this.stored, id, await database.get("games", id));
      } else {
        this.stored = new Map((await database.getAll("games")).map((game) => [game.id, game]));
      }
      this.shown.value = afterAll(this.stored, this.pending);
    });
  }

  /** Applies the pending actions to the games as the database has them, so that no tab writes over another's change. */
  write(): Promise<void> {
    return this.inTurn(async (database) => {
      const actions = [...this.pending];
      if (actions.length === 0) return;
      const ids = [...new Set(actions.map(({ id }) => id))];
      const transaction = database.transaction("games", "readwrite");
      const writeAll = async (): Promise<Games> => {
        let games = this.stored;
        for (const id of ids) games = withGame(games, id, await transaction.store.get(id));
        games = afterAll(games, actions);
        for (const id of ids) {
          const game = games.get(id);
          await (game ? transaction.store.put(game) : transaction.store.delete(id));
        }
        return games;
      };
      [this.stored] = await Promise.all([writeAll(), transaction.done]);
      this.pending.splice(0, actions.length);
      this.shown.value = afterAll(this.stored, this.pending);
      this.latestFailure.value = undefined;
      this.channel.postMessage(ids);
    });
  }

  async close(): Promise<void> {
    await this.write();
    this.channel.close();
    this.database?.close();
  }

  private inTurn(work: (database: IDBPDatabase<Schema>) => Promise<void>): Promise<void> {
    this.turn = this.turn.then(async () => {
      try {
        await work((this.database ??= await this.open()));
      } catch (error) {
        // A browser may have dropped the connection, so the next turn makes a new one.
        this.disconnect();
        this.latestFailure.value = error;
      }
    });
    return this.turn;
  }

  private open(): Promise<IDBPDatabase<Schema>> {
    return openDB<Schema>(this.name, VERSION, {
      upgrade: (database) => void database.createObjectStore("games", { keyPath: "id" }),
      blocking: () => this.disconnect(),
    });
  }

  private disconnect(): void {
    this.database?.close();
    this.database = undefined;
  }
}
