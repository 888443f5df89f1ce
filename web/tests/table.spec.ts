import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  PHONE,
  button,
  ending,
  enter,
  expectAllOnScreen,
  flipTo,
  open,
  openRules,
  pathOf,
  program,
  prompt,
  seat,
  story,
  test,
  timeline,
  title,
} from "./helpers";

test("every preset ends as it does in the program, and fits a phone", async ({ page }) => {
  test.setTimeout(600_000);
  await page.setViewportSize(PHONE);
  const files = readdirSync(pathOf("../../rules")).filter((name) => name.endsWith(".yaml"));
  expect(files.length).toBeGreaterThan(30);
  for (const preset of files.map((name) => name.replace(".yaml", ""))) {
    await test.step(preset, async () => {
      const told = program("play", "--rules", preset, "--seed", "35");
      const [, verdict, reason, tricks] = /^(.+?): (.+)\.\n([\d,]+ tricks?)[, ]/m.exec(told.split("\n\n").at(-1)!)!;
      await open(page, `rules=${preset}&seed=35`);
      await expect(title(page)).toHaveText(told.slice(0, told.indexOf(":")));
      await button(page, "Skip to the end").click();
      await expect(ending(page)).toContainText(`${verdict}After ${tricks}: ${reason}.`);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.width);
    });
  }
});

test("a whole game is played by clicking", async ({ page }) => {
  // A king takes a two. Then the fives tie, and Ben has nothing left to fight with.
  await openRules(page, "Short", "players: [Ana, Ben]\ndeal: KS 5S 9S 8S / 2H 5H\nwar: {stake: 1}");
  await flipTo(page, 1);
  await expect(seat(page, "Ana").getByRole("img", { name: "king of spades" })).toBeVisible();
  await expect(story(page)).toContainText("Ana takes 2 cards");
  await flipTo(page, 2);
  await expect(ending(page)).toContainText("Ana wins");
  await expect(button(page, "Flip")).toBeDisabled();
});

test("a war is shown step by step, and its result comes last", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await flipTo(page, 2);
  await button(page, "Flip").click();
  await expect(page.locator(".shout")).toHaveText("War!");
  await expect(story(page)).not.toContainText("takes");
  await expect(timeline(page)).toHaveValue("2");
  await expect(story(page)).toContainText("Player 2 takes 10 cards");
});

test("Run plays to the end, and Undo and the timeline go back", async ({ page }) => {
  await open(page, "rules=speed-war&seed=35");
  await page.getByLabel("Speed").selectOption("Very fast");
  await button(page, "Run").click();
  await expect(ending(page)).toBeVisible();
  await button(page, "Undo").click();
  await expect(ending(page)).toBeHidden();
  await page.getByRole("slider", { name: "Trick" }).fill("1");
  await expect(seat(page, "Player 2").getByRole("img", { name: "king of clubs" })).toBeVisible();
});

test("an endless game is called endless", async ({ page }) => {
  await openRules(page, "Ties", "deal: 5S / 5H\ntie: back");
  await button(page, "Skip to the end").click();
  await expect(ending(page)).toContainText("This game is endless");
});

for (const players of [8, 16]) {
  test(`${players} players fit a phone`, async ({ page }) => {
    await page.setViewportSize(PHONE);
    await openRules(page, "Crowd", `players: ${players}`);
    await flipTo(page, 1);
    await button(page, "Just play").click();
    await expect(page.locator(".seat")).toHaveCount(players);
    await expectAllOnScreen(page);
  });
}

test("a person plays a whole game by tapping cards, with a hint", async ({ page }) => {
  await open(page, "rules=goofspiel&seed=35&seats=human+beginner&play=1");
  await button(page, "Hint").click();
  await expect(prompt(page)).toContainText("Try ");
  for (let held = 13; held > 1; held--) {
    const cards = prompt(page).locator(".card-option");
    await expect(cards).toHaveCount(held);
    await cards.first().click();
    await expect(cards).not.toHaveCount(held);
  }
  await expect(ending(page)).toContainText("After 13 tricks");
});

test("a fact is called by tapping it", async ({ page }) => {
  await open(page, "rules=trumps&seed=35&seats=human+beginner&play=1");
  await expect(page.locator("body")).not.toContainText("Australia");
  await prompt(page).getByRole("button", { name: "Neighbours" }).click();
  // Finland has three, and Australia none.
  // The beaten card stays until it has been read.
  await expect(button(page, "Go on")).toBeVisible();
  await expect(seat(page, "Player 2").getByRole("img", { name: /^Australia/ })).toBeVisible();
  await button(page, "Go on").click();
  await expect(story(page)).toContainText("Player 1 takes 2 cards");
});

test("at a shared screen, a hand is in the document only once its owner is ready", async ({ page }) => {
  await openRules(page, "Shared", "players: [Ana, Ben]\nhand: {size: 2}\ndeal: KS QS 2S / 9H 8H 3H");
  await button(page, "Players").click();
  await page.getByLabel("Who plays seat 1").selectOption("human");
  await expect(prompt(page)).toBeVisible();
  await page.getByLabel("Who plays seat 2").selectOption("human");
  const shown = page.locator('[aria-label*=" of spades"], [aria-label*=" of hearts"]');
  await expect(prompt(page)).toContainText("Pass the screen to Ana");
  await expect(shown).toHaveCount(0);
  await button(page, "I am Ana: show my cards").click();
  await button(page, "king of spades").click();
  await expect(prompt(page)).toContainText("Pass the screen to Ben");
  await expect(shown).toHaveCount(0);
  await button(page, "I am Ben: show my cards").click();
  await expect(button(page, "9 of hearts")).toBeVisible();
  await expect(page.locator('[aria-label*=" of spades"]')).toHaveCount(0);
  await button(page, "Transcript").click();
  await expect(page.getByRole("group", { name: "Transcript" })).toContainText("Shared");
  await expect(page.getByRole("group", { name: "Transcript" })).not.toContainText(/[KQ]♠/);
});

test("names and a script's words stay text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const script = `fn on_trick(trick, game) { game.say("${markup}"); }`;
  await openRules(page, "Marked", "script: mine.rhai", { "mine.rhai": script });
  await button(page, "Players").click();
  await enter(page, "Name of seat 1", "<b>Ana</b>");
  await expect(seat(page, "<b>Ana</b>")).toBeVisible();
  await flipTo(page, 1);
  await expect(story(page)).toContainText(markup);
  await expect(page.locator("img")).toHaveCount(0);
});
