import { expect, test } from "vitest";
import { MOST_STEPS, applied, lastGood, type Action } from "../../src/games/actions";
import { missingFrom, readBackup, writeBackup } from "../../src/games/backup";
import { newGame, type Game } from "../../src/games/game";
import { readLink } from "../../src/project/link";
import { forOneFolder } from "../../src/project/folder";

const ours = () => newGame("Ours", { base: "classic", files: { "rules.yaml": "name: Ours\n" }, workbooks: {} });
const after = (game: Game, ...actions: Action[]) => actions.reduce((next, action) => applied(next, action, 1)!, game);
const text = (game: Game) => game.project.files["rules.yaml"];
const setting = (path: string, value: unknown): Action => ({ type: "edit", edit: { keys: [[path, value]] } });
const typing = (typed: string, run: string): Action => ({
  type: "edit",
  edit: { files: { "rules.yaml": typed } },
  typing: { run },
});
const moving = (game: Game, move: string): Action => ({
  type: "move",
  after: game.play.move,
  move,
  position: { save: move, revision: game.revision, trick: 1, furthest: 1, isOver: false },
});

test("the form and typing share one history, in which a run of typing is one step", () => {
  const game = after(ours(), setting("flip", 2), typing("a", "1"), typing("ab", "1"), typing("x", "2"));
  const undone = [1, 2, 3, 4].map((count) => text(after(game, ...Array(count).fill({ type: "undo" }))));
  expect(undone).toEqual(["ab", "name: Ours\nflip: 2\n", "name: Ours\n", "name: Ours\n"]);
  expect(after(game, { type: "undo" }, { type: "undo" }, { type: "redo" }, { type: "redo" }).project).toEqual(
    game.project,
  );
});

test("undoing a change gives the same revision again, and removes a file that it added", () => {
  const before = ours();
  const game = after(before, { type: "edit", edit: { workbooks: { "a.xlsx": "AA==" } } }, { type: "undo" });
  expect([game.project, game.revision]).toEqual([before.project, before.revision]);
});

test("the history is bounded", () => {
  const edits = Array.from({ length: MOST_STEPS + 5 }, (_, index) => setting("flip", index));
  expect(after(ours(), ...edits).past).toHaveLength(MOST_STEPS);
});

test("the latest version that loaded is kept until another has", () => {
  const before = ours();
  const broken = after(before, typing("war: [", "1"), typing("war: [1", "2"));
  expect(lastGood(broken)).toEqual(before.project);
  const stale = after(broken, { type: "loaded", revision: before.revision, name: "Theirs", deck: "" });
  expect([stale.name, lastGood(stale)]).toEqual(["Ours", before.project]);
  const mended = after(broken, typing("flip: 2", "3"));
  expect(lastGood(after(mended, { type: "loaded", revision: mended.revision, name: "", deck: "" }))).toEqual(
    mended.project,
  );
});

test("the starting point moves with its change, and comes back with Undo", () => {
  const before = ours();
  const game = after(before, { type: "edit", edit: { keys: [["flip", 2]] }, startName: "Pairs" });
  expect(game.start).toEqual({ name: "Pairs", project: game.project });
  expect(after(game, { type: "undo" }).start).toEqual(before.start);
});

test("a move changes no rule, a change of rules no move, and a stale move nothing", () => {
  const before = ours();
  const game = after(
    before,
    setting("flip", 2),
    moving(before, "first"),
    moving(before, "stale"),
    setting("tie", "back"),
  );
  expect([text(game), game.play.position?.save]).toEqual(["name: Ours\nflip: 2\ntie: back\n", "first"]);
});

test("a new deal keeps the setup, and takes no call or time of the deal before", () => {
  const before = after(ours(), { type: "deal", deal: "a", setup: { practice: "winner" } });
  const call: Action = { type: "call", deal: "a", call: { task: "first", isRight: true, hands: [], verdict: "" } };
  const late: Action[] = [call, { type: "tick", deal: "a", seconds: 9 }];
  expect(after(before, ...late).play).toMatchObject({ calls: [call.call], seconds: 9 });
  const dealt = after(before, call, { type: "deal", deal: "b", setup: { seed: "5" } }, ...late);
  expect(dealt.play).toMatchObject({ seed: "5", practice: "winner", calls: [], seconds: 0 });
});

test("nothing brings a deleted game back", () => {
  expect(applied(applied(ours(), { type: "delete" }, 1), typing("late", "1"), 2)).toBeUndefined();
});

test("a backup gives its games back, and replaces none", () => {
  const game = after(ours(), setting("flip", 2), typing("x", "1"), { type: "undo" });
  const backup = readBackup(writeBackup({ games: [game], pictures: [] })).games;
  expect(backup).toEqual([game]);
  expect(missingFrom([game], backup)).toEqual([]);
  const [beside] = missingFrom([after(game, setting("flip", 3))], backup);
  expect([beside.project, beside.id === game.id]).toEqual([game.project, false]);
});

test("a damaged backup is refused", () => {
  const whole = writeBackup({ games: [ours()], pictures: [] });
  expect(() => readBackup(whole.slice(0, -9))).toThrow("cut short");
  expect(() => readBackup(whole.replace('"past":[]', '"past":[7]'))).toThrow("damaged");
  expect(() => readBackup(whole.replace('"version":1', '"version":2'))).toThrow("later version");
});

test("a link's flags are on unless they say otherwise", () => {
  expect(readLink("rules=peace&play&practice=1&clock=0")).toMatchObject({
    isPlayOnly: true,
    practice: "winner",
    hasRealClock: false,
  });
});

test("downloaded rules name the user's files without a folder", () => {
  const rules = "script: ../scripts/a.rhai\nstrategies: [bots/b.rhai, first]\ndeck: {cards: ../rules/trumps.csv}\n";
  const { files } = forOneFolder({
    base: "",
    files: { "rules.yaml": rules, "a.rhai": "", "b.rhai": "" },
    workbooks: {},
  });
  expect(files["rules.yaml"]).toBe("script: a.rhai\nstrategies: [b.rhai, first]\ndeck: {cards: ../rules/trumps.csv}\n");
});
