import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  button,
  download,
  editor,
  ending,
  enter,
  flipTo,
  open,
  openFiles,
  openRules,
  openTab,
  pathOf,
  program,
  story,
  test,
  title,
  typeCode,
} from "./helpers";

test("the gallery opens a preset", async ({ page }) => {
  await open(page);
  await openTab(page, "Games");
  await page.getByRole("button", { name: /^Double Deck/ }).click();
  await expect(page.getByRole("img", { name: "Pile: 52 cards" })).toHaveCount(2);
});

test("the form replays the same deal, and says where it first differs", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await flipTo(page, 3);
  await enter(page, "Cards staked", "1");
  // The first war is in trick 3. Each side now lays three cards in it, not five.
  await expect(page.getByText("the game first differs at trick 3.")).toBeVisible();
  await expect(story(page)).toContainText("takes 6 cards");
  await button(page, "Undo the change").click();
  await expect(story(page)).toContainText("takes 10 cards");
});

test("the form keeps the author's comments", async ({ page }) => {
  await openRules(page, "Ours", "# From Gran.\nwar:\n  stake: 2 # not three\n");
  await openTab(page, "Rules");
  await enter(page, "Cards staked", "5");
  await openTab(page, "Code");
  await expect(editor(page)).toContainText("# From Gran.");
  await expect(editor(page)).toContainText("stake: 5 # not three");
});

test("broken text is underlined with its help, and the last good game stays", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await openTab(page, "Code");
  await typeCode(page, "name: Ours\nwar:\n  stak: 1\n");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("stak");
  await expect(page.locator(".outcome")).toContainText("stake");
  await flipTo(page, 3);
  await expect(story(page)).toContainText("takes 10 cards");
});

test("the editor completes the engine's keys", async ({ page }) => {
  await open(page);
  await openTab(page, "Code");
  await typeCode(page, "");
  await page.keyboard.type("pick");
  await expect(page.getByRole("option", { name: /^pickup/ }).first()).toBeVisible();
});

test("a preset's tests run, and its hooks are traced", async ({ page }) => {
  await open(page, "rules=underdog&seed=35");
  await openTab(page, "Code");
  await button(page, "Run the tests").click();
  await expect(page.locator(".tests")).toContainText("✓ Passed");
  await page.getByLabel("Trace hook calls").check();
  await flipTo(page, 3);
  await expect(story(page).locator(".hook").first()).toBeVisible();
});

for (const [kind, body] of [
  ["runaway", "loop {}"],
  ["greedy", 'let text = "war"; loop { text += text; }'],
  ["bottomless", "deeper(0);"],
]) {
  test(`a ${kind} script gives a message, and the page goes on`, async ({ page }) => {
    const script = `fn deeper(depth) { deeper(depth + 1) }\nfn on_trick(trick, game) { ${body} }`;
    await openRules(page, "Wild", "script: mine.rhai", { "mine.rhai": script });
    await button(page, "Flip").click();
    await expect(page.locator(".felt").getByRole("alert")).toContainText("Error");
    await openTab(page, "Games");
    await page.getByRole("button", { name: /^Peace/ }).click();
    await expect(title(page)).toHaveText("Peace");
    await flipTo(page, 1);
  });
}

test("after a crash of the engine the game goes on from where it was", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await flipTo(page, 2);

  // The module hands over each view as JSON, so this fails the next one as a trap would.
  await page.workers()[0].evaluate("JSON.parse = () => { throw new WebAssembly.RuntimeError('unreachable'); }; 0");
  await button(page, "Flip").click();
  await expect(page.getByRole("alert").first()).toContainText("crashed");
  await flipTo(page, 3);
  await expect(story(page)).toContainText("Player 2 takes 10 cards");
});

test("pasted cells are shown as they were read, and a column is picked to rank them", async ({ page }) => {
  await open(page);
  await openTab(page, "Cards");
  await page.getByRole("textbox", { name: /^Copy cells/ }).fill("Animal\tMass\tSpeed\nHare\t4 kg\t70\nCow\t700 kg\t30");
  await button(page, "Use these cards").click();
  await page.getByLabel("What decides a trick").selectOption("Speed");
  await expect(page.getByRole("row", { name: /^Hare/ })).toContainText("4 kg");
  await expect(page.getByRole("img", { name: "Pile: 1 card" })).toHaveCount(2);
  await flipTo(page, 1);
  await expect(page.locator(".played[data-is-ahead=true]").getByRole("img")).toHaveAccessibleName(/Hare/);
});

test("rules that are downloaded give the same game in the program", async ({ page }) => {
  await open(page, "rules=underdog&seed=35");
  await enter(page, "Cards staked", "2");
  await expect(page.getByText("first differs")).toBeVisible();
  await button(page, "Skip to the end").click();
  await openTab(page, "Share");
  const rules = await download(page, "Download the rules");
  const played = JSON.parse(program("play", "--rules", rules, "--seed", "35", "--format", "json"));
  const wanted = JSON.parse(
    program("play", "--rules", "underdog", "--set", "war.stake=2", "--seed", "35", "--format", "json"),
  );
  expect(played.players).toEqual(wanted.players);
  expect(readFileSync(rules, "utf8")).toMatch(/^tests:/m);
  await expect(ending(page)).toContainText(`After ${wanted.tricks.toLocaleString("en")} tricks`);
});

test("a game that is downloaded goes on in the program", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await flipTo(page, 3);
  await openTab(page, "Share");
  expect(program("--load", await download(page, "Download the game so far"))).toMatch(/19[^]*33/);
});

for (const version of [1, 2]) {
  test(`the program's saved game of version ${version} opens`, async ({ page }) => {
    const path = pathOf(`../../tests/fixtures/save-version-${version}.json`);
    await open(page, "rules=peace");
    await openFiles(page, path);
    await expect(page.getByRole("slider", { name: "Trick" })).not.toHaveValue("0");
    expect(program("--load", path)).toContain(await title(page).textContent());
  });
}

test("a rule file opens with its table", async ({ page }) => {
  await openRules(page, "Halves", "deck: {cards: mine.csv}", { "mine.csv": "Card\n1/2\n0.4\n" });
  await flipTo(page, 1);
  await expect(page.locator(".played[data-is-ahead=true]").getByRole("img")).toHaveAccessibleName(/1\/2/);
});

test("a wrong value stays in its field with the reason, and changes nothing", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await enter(page, "Cards staked", "lots");
  await expect(page.getByLabel("Cards staked")).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator(".field .problem")).toContainText(/“Cards staked” must be a whole number/);
  await enter(page, "Name of player 1", "Ana");
  await expect(page.getByRole("region", { name: "Ana", exact: true })).toBeVisible();
  await expect(page.getByLabel("Cards staked")).toHaveValue("lots");
  await page.reload();
  await expect(page.getByLabel("Cards staked")).toHaveValue("3");
});

test("text that was typed over comes back after a change of tab", async ({ page }) => {
  await openRules(page, "Ours", "# From Gran.");
  await openTab(page, "Code");
  await typeCode(page, "x");
  await openTab(page, "Rules");
  await openTab(page, "Code");
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(editor(page)).toContainText("# From Gran.");
  await button(page, "Redo").click();
  await expect(editor(page)).toHaveText("x");
});

test("a file that is dropped on the editor is opened, and not typed", async ({ page }) => {
  await openRules(page, "Ours", "");
  await openTab(page, "Code");
  const dataTransfer = await page.evaluateHandle(
    `{ const all = new DataTransfer(); all.items.add(new File(["name: Dropped"], "d.yaml")); all }`,
  );
  await editor(page).dispatchEvent("drop", { dataTransfer });
  await expect(title(page)).toHaveText("Dropped");
  await openTab(page, "Games");
  await page.getByRole("button", { name: /^Ours/ }).click();
  await openTab(page, "Code");
  await expect(editor(page)).toHaveText("name: Ours");
});

test("a sound, or a script with a mistake, gets a message and changes nothing", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await openFiles(page, { "cat.mp3": "not cards" });
  await expect(page.locator(".notice")).toContainText("cat.mp3 is not a file that this page can use");
  await openFiles(page, { "mine.rhai": "fn beats(" });
  await expect(page.locator(".notice")).toContainText("Nothing was changed");
  await expect(page.locator(".kept")).toHaveCount(0);
});

test("a script that fails in a trick already played stops the game there, and says why", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await flipTo(page, 5);
  await openFiles(page, { "mine.rhai": 'fn on_war(game) { throw "no wars here"; }' });
  await expect(page.locator(".felt").getByRole("alert")).toContainText("no wars here");
  await expect(page.getByRole("slider", { name: "Trick" })).toHaveValue("2");
});
