import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { answer, button, download, ending, enter, open, openRules, openTab, program, test } from "./helpers";

test("the estimate is the program's, beside that of the rules at the start", async ({ page }) => {
  const meanWars = (...words: string[]) => {
    const figures = JSON.parse(program("simulate", "--seed", "1", "--games", "20000", "--format", "json", ...words));
    return Math.round(figures.wars.mean);
  };
  await open(page, "rules=classic&seed=35");
  await enter(page, "Cards staked", "1");
  const wars = page.locator(".estimate div", { hasText: "Wars a game" }).getByRole("definition");
  await expect(wars).toHaveText([`${meanWars("--set", "war.stake=1")}`, `was ${meanWars()}`]);
});

test("an answer from tune is applied with a tap, and undone", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await openTab(page, "Ask");
  await button(page, "Find a rule").click();
  await button(page, "Apply").first().click();
  const length = page.locator(".estimate dd").first();
  await expect(length).toHaveText(/^\d(\.\d)? min$/);
  await answer(page).getByRole("button", { name: "Undo" }).click();
  await expect(length).toHaveText("13 min");
});

test("a range of values gives a finding, a plot and figures to save", async ({ page }) => {
  await open(page);
  await openTab(page, "Ask");
  await page.getByLabel("To", { exact: true }).fill("3");
  await button(page, "Compare").click();
  await expect(answer(page)).toContainText(/from 1 to 3 makes the average game \d+% shorter/);
  expect(readFileSync(await download(page, "Save as SVG"), "utf8")).toContain("<svg");
  expect(readFileSync(await download(page, "Save as PNG"), "latin1")).toMatch(/^.PNG/);
  expect(
    readFileSync(await download(page, "Save the figures as CSV"), "utf8")
      .trim()
      .split("\n"),
  ).toHaveLength(4);
});

test("the longest game opens on the table", async ({ page }) => {
  await open(page, "rules=speed-war");
  await openTab(page, "Ask");
  await button(page, "Measure").click();
  // Nine tricks each, and then the tenth.
  await button(page, "Open the longest game (19 tricks)").click();
  await expect(ending(page)).toContainText("After 19 tricks");
});

test("balance finds a favoured seat", async ({ page }) => {
  await openRules(page, "Unfair", "handicap: {2: [A, A, A, A]}");
  await openTab(page, "Ask");
  await button(page, "Check the balance").click();
  await expect(answer(page).locator(".finding")).toContainText("Player 2");
});

test("long work shows progress, and can be stopped", async ({ page }) => {
  await open(page, "rules=hand-of-three");
  await openTab(page, "Ask");
  await button(page, "Hold a tournament").click();
  await expect(answer(page)).toContainText(/[1-9][\d,]* games? played/);
  await button(page, "Stop").click();
  await expect(answer(page)).toHaveAttribute("aria-busy", "false");
  await expect(button(page, "Save the report")).toBeVisible();
});

test("Apply keeps what was changed since the question", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await openTab(page, "Ask");
  await button(page, "Find a rule").click();
  await expect(button(page, "Apply").first()).toBeVisible();
  await openTab(page, "Rules");
  await enter(page, "Name of player 1", "Ana");
  await openTab(page, "Ask");
  await button(page, "Apply").first().click();
  await expect(answer(page).getByRole("button", { name: "Undo" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Ana", exact: true })).toBeVisible();
});

test("the starting point is named, and can be moved", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await enter(page, "Cards staked", "1");
  await enter(page, "Name of player 1", "Ana");
  // The name changes no trick, so this is still the difference that the stake makes.
  await expect(page.locator(".outcome")).toContainText("first differs at trick 3. That is against Classic War.");
  await expect(page.locator(".estimate")).toContainText('"Was" is Classic War.');
  await button(page, "Compare with these rules from now on").click();
  await enter(page, "Name of player 2", "Ben");
  await expect(page.locator(".outcome")).toContainText("The game is the same as in Classic War as it was on");
});
