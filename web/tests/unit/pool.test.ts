// How questions take turns, with engines that answer at their third step.

import { beforeEach, expect, test, vi } from "vitest";
import { answerOf, inForeground } from "../../src/engine/pool";
import type { Project } from "../../src/project/project";

const seen = vi.hoisted(() => ({ calls: 0, running: new Set() }));

vi.mock("../../src/engine/engine", () => ({
  Engine: class {
    steps = 0;
    async run(calls: (api: unknown) => unknown) {
      seen.calls++;
      seen.running.add(this);
      await new Promise((resolve) => setTimeout(resolve));
      const work = () => ({ played: ++this.steps, planned: 3, answer: this.steps === 3 ? "done" : null });
      return calls({ ask: () => undefined, work });
    }
    end() {
      seen.running.delete(this);
    }
  },
}));
vi.stubGlobal("navigator", { hardwareConcurrency: 2 });
vi.useFakeTimers();

beforeEach(() => {
  seen.calls = 0;
});

function askInBackground(signal = new AbortController().signal, onProgress = () => {}) {
  return answerOf({ kind: "balance" }, {} as Project, { signal, onProgress, isBackground: true });
}

/** Returns what ends it. */
function startForegroundWork() {
  let finish = () => {};
  void inForeground(new Promise<void>((resolve) => (finish = resolve)));
  return finish;
}

test("a background question starts no worker before the foreground is over, and leaves none", async () => {
  const answer = askInBackground();
  const finish = startForegroundWork();
  await vi.runAllTimersAsync();
  expect(seen.calls).toBe(0);
  finish();
  await vi.runAllTimersAsync();
  expect(await answer).toBe("done");
  expect(seen.running.size).toBe(0);
});

test("a background question pauses for later work, and can be withdrawn meanwhile", async () => {
  const withdrawing = new AbortController();
  let finish = () => {};
  const answer = askInBackground(withdrawing.signal, () => (finish = startForegroundWork()));
  await vi.runAllTimersAsync();
  // Each of the two was asked, and took one step.
  expect([seen.calls, seen.running.size]).toEqual([4, 2]);
  withdrawing.abort();
  await expect(answer).rejects.toThrow("withdrawn");
  finish();
  await vi.runAllTimersAsync();
  expect([seen.calls, seen.running.size]).toEqual([4, 0]);
});
