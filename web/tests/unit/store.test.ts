// Random runs of actions across two tabs and reloads. Each change carries a mark of its own and of its game, so that one
// which is lost, or lands in another game, can be told.

import "fake-indexeddb/auto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applied } from "../../src/games/actions";
import { newGame, type Game } from "../../src/games/game";
import { Store } from "../../src/games/store";

const IDS = ["a", "b", "c"];
const KINDS = ["key", "key", "type", "type", "undo and redo", "move", "move", "delete", "reload", "wait"] as const;

const steps = fc.array(fc.record({ tab: fc.nat(1), id: fc.constantFrom(...IDS), kind: fc.constantFrom(...KINDS) }), {
  minLength: 10,
  maxLength: 60,
});

let databases = 0;

async function opened(name: string) {
  const store = new Store(name);
  await store.read();
  return store;
}

/** Every version that Undo leads back through. */
function everyText(game: Game) {
  const texts = [JSON.stringify(game.project)];
  for (let earlier = game; earlier.past.length > 0; texts.push(JSON.stringify(earlier.project)))
    earlier = applied(earlier, { type: "undo" }, 0)!;
  return texts.join();
}

test("across two tabs and reloads, nothing is lost or moved to another game", async () => {
  const property = fc.asyncProperty(steps, async (run) => {
    const name = `test ${databases++}`;
    const first = await opened(name);
    for (const id of IDS) {
      const game = newGame(id, { base: "classic", files: { "rules.yaml": `name: ${id}\n` }, workbooks: {} });
      first.dispatch(id, { type: "create", game: { ...game, id } });
    }
    await first.write();
    const tabs = [first, await opened(name)];
    const marks: { id: string; mark: string; kind: string }[] = [];
    const deleted = new Set<string>();

    for (const [number, { tab, id, kind }] of run.entries()) {
      const store = tabs[tab];
      const seen = store.games.value.get(id);
      const mark = `mark_${id}_${number}_`;
      if (kind === "reload") {
        await store.close();
        tabs[tab] = await opened(name);
      } else if (kind === "wait") {
        await new Promise((resolve) => setTimeout(resolve, 1));
      } else if (!seen) {
        continue;
      } else if (kind === "delete") {
        // One game is enough to lose.
        if (id !== "c") continue;
        store.dispatch(id, { type: "delete" });
        deleted.add(id);
      } else if (kind === "undo and redo") {
        store.dispatch(id, { type: "undo" });
        store.dispatch(id, { type: "redo" });
      } else if (kind === "move") {
        const position = { save: mark, revision: seen.revision, trick: number, furthest: number, isOver: false };
        store.dispatch(id, { type: "move", after: seen.play.move, move: mark, position });
        marks.push({ id, mark, kind });
      } else {
        const edit =
          kind === "key" ? { keys: [[`params.${mark}`, 1] as [string, number]] } : { files: { "s.rhai": mark } };
        store.dispatch(id, { type: "edit", edit, typing: kind === "type" ? { run: mark } : undefined });
        marks.push({ id, mark, kind });
      }
    }

    await Promise.all(tabs.map((store) => store.write()));
    const later = await opened(name);
    const kept = later.games.value;
    expect([...kept.keys()]).toEqual(IDS.filter((id) => !deleted.has(id)));
    for (const [id, game] of kept) {
      const own = marks.filter((made) => made.id === id);
      // A key stays set. Text may have been typed over, and then Undo still reaches it.
      for (const { mark } of own.filter(({ kind }) => kind === "key"))
        expect(game.project.files["rules.yaml"]).toContain(mark);
      const texts = everyText(game);
      for (const { mark } of own.filter(({ kind }) => kind === "type")) expect(texts).toContain(mark);
      expect(game.play.position !== null).toBe(own.some(({ kind }) => kind === "move"));
      expect(JSON.stringify(game)).not.toMatch(new RegExp(`mark_[^${id}]_`));
    }
    // Each tab comes to show what is kept, without being asked to look.
    for (const store of tabs) await expect.poll(() => store.games.value, { interval: 2 }).toEqual(kept);
    await Promise.all([later, ...tabs].map((store) => store.close()));
  });
  await fc.assert(property, { seed: 29, numRuns: 60 });
}, 120_000);

test("a write that fails is kept in the tab, and goes through with the next", async () => {
  const store = await opened("full");
  const game = newGame("Ours", { base: "classic", files: { "rules.yaml": "" }, workbooks: {} });
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("", "QuotaExceededError");
  };
  store.dispatch(game.id, { type: "create", game });
  await store.write();
  expect([store.failure.value, store.hasUnwritten, store.games.value.size]).toEqual([
    expect.any(DOMException),
    true,
    1,
  ]);
  IDBObjectStore.prototype.put = put;
  await store.close();
  const later = await opened("full");
  expect([store.failure.value, later.games.value.get(game.id)]).toEqual([undefined, game]);
  await later.close();
});
