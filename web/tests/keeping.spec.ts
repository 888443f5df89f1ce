// Links and what the browser keeps. The fixtures were made by a release, and must never change.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import {
  PAGE,
  button,
  download,
  editor,
  enter,
  fixture,
  flipTo,
  open,
  openTab,
  seat,
  story,
  test,
  title,
  typeCode,
} from "./helpers";

const stake = (page: Page) => page.getByLabel("Cards staked");

async function keptGames(page: Page) {
  await openTab(page, "Games");
  return page.locator(".kept");
}

/** The fixtures hold this game: Ana and Ben, with a script, cards of their own, and seed 7. */
async function expectFixtureGame(page: Page) {
  await expect(title(page)).toHaveText("Año's Animals");
  await flipTo(page, 1);
  await expect(seat(page, "Ana")).toContainText(/Hare|Cow|Ant|Elk/);
  await expect(story(page)).toContainText("Moo!");
}

test("the page is at most 2.5 MB gzipped", () => {
  expect(gzipSync(readFileSync(PAGE)).length).toBeLessThanOrEqual(2_500_000);
});

test("a reload keeps the rules and the game", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await enter(page, "Cards staked", "1");
  await flipTo(page, 3);
  await page.reload();
  await expect(stake(page)).toHaveValue("1");
  await expect(story(page)).toContainText("takes 6 cards");
});

test("a reload keeps text that does not load", async ({ page }) => {
  await open(page);
  await openTab(page, "Code");
  await typeCode(page, "war: [half a thought");
  await expect(page.locator(".outcome")).toContainText("Error");
  await page.reload();
  await openTab(page, "Code");
  await expect(editor(page)).toHaveText("war: [half a thought");
  await flipTo(page, 1);
});

test("opening a preset replaces no draft", async ({ page }) => {
  await open(page);
  await enter(page, "Cards staked", "7");
  await open(page, "rules=peace");
  await expect(title(page)).toHaveText("Peace");
  await (await keptGames(page)).getByRole("button").first().click();
  await openTab(page, "Rules");
  await expect(stake(page)).toHaveValue("7");
});

test("two tabs do not overwrite each other", async ({ page, context }) => {
  await open(page);
  await enter(page, "Cards staked", "7");
  const other = await context.newPage();
  await open(other);
  await expect(stake(other)).toHaveValue("7");
  await enter(other, "Cards staked", "8");
  await enter(page, "Cards staked", "9");
  await expect(await keptGames(page)).toHaveCount(2);
  await other.reload();
  await expect(stake(other)).toHaveValue("8");
});

for (const [name, said] of [
  ["QuotaExceededError", "storage is full"],
  ["SecurityError", "does not let the page store anything"],
]) {
  test(`storage that throws ${name} is said plainly`, async ({ page }) => {
    await page.addInitScript(`Storage.prototype.setItem = () => { throw new DOMException("", "${name}"); }`);
    await open(page);
    await expect(page.locator(".notice")).toContainText(said);
    await flipTo(page, 1);
  });
}

test("a link holds the variant and the deal, and opens straight into play", async ({ page, browser }) => {
  await open(page, "rules=classic&seed=35");
  await enter(page, "Cards staked", "1");
  await openTab(page, "Share");
  await page.getByLabel("With this very deal").check();
  const stranger = await browser.newPage({ reducedMotion: "reduce" });
  await stranger.goto(await page.getByLabel("Link").inputValue());
  await flipTo(stranger, 3);
  await expect(story(stranger)).toContainText("takes 6 cards");
  await expect(stranger.getByRole("tab")).toHaveCount(0);
  await stranger.close();
});

test("a game is downloaded as a page of its own", async ({ page, context }) => {
  await open(page, fixture("link-version-1.txt"));
  await openTab(page, "Share");
  const file = await download(page, "Download as one page");
  await open(page, "rules=peace");
  await context.setOffline(true);
  await page.goto(pathToFileURL(file).href);
  await expectFixtureGame(page);
  await expect(button(page, "Change the rules")).toBeVisible();
});

test("a link of version 1 opens", async ({ page }) => {
  await open(page, fixture("link-version-1.txt"));
  await expectFixtureGame(page);
  await expect(page.getByLabel("Seed")).toHaveValue("7");
});

test("a draft and a session of version 1 open", async ({ page }) => {
  await page.addInitScript(`Object.assign(localStorage, ${fixture("storage-version-1.json")})`);
  await open(page);
  await expect(page.getByRole("slider", { name: "Trick" })).toHaveValue("1");
  await expectFixtureGame(page);
  await open(page, "rules=peace");
  await expect(title(page)).toHaveText("Peace");
  await (await keptGames(page)).getByRole("button").first().click();
  await expectFixtureGame(page);
});

for (const [said, spoil] of Object.entries({
  "cut short": (link: string) => link.slice(0, -20),
  "later version": (link: string) => link.replace("v=1", "v=2"),
  "too large": (link: string) => link + "A".repeat(500_000),
  damaged: (link: string) => link.replace(/game=..../, "game=AAAA"),
  "no preset called": () => "rules=nonesuch",
})) {
  test(`a bad link says "${said}", and leaves a game to play`, async ({ page }) => {
    await open(page, spoil(fixture("link-version-1.txt")));
    await expect(page.locator(".notice")).toContainText(said);
    await flipTo(page, 1);
  });
}
