import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, download, ending, open, openRules, openTab, seat, story, test, timeline } from "./helpers";

test("practice hides the working until the call, and lists what was missed", async ({ page }) => {
  const rules =
    "extends: multiplication-war\nplayers: [Ana, Ben]\ndeal: 7S 8S 2S 3S / 6H 9H 4H 5H\nend: {after_tricks: 2}";
  await openRules(page, "Products", rules);
  await openTab(page, "Class");
  await page.getByRole("combobox", { name: "Practice" }).selectOption("winner");
  await button(page, "Flip").click();
  await expect(page.getByRole("heading", { name: "Who wins?" })).toBeVisible();
  await expect(page.locator(".felt")).not.toContainText("56");
  await button(page, "Ben wins").click();
  await expect(page.getByText("Not quite. Ana wins.")).toBeVisible();
  await expect(seat(page, "Ana")).toContainText("7 × 8 = 56");
  await button(page, "Go on").click();
  await expect(timeline(page)).toHaveValue("1");
  await page.reload();
  await button(page, "Flip").click();
  await button(page, "Ben wins").click();
  await expect(ending(page)).toContainText("1 of 2 right");
  await expect(ending(page).getByRole("listitem")).toHaveText([/7 × 8 = 56.*6 × 9 = 54/]);
});

test("a clock can run on real time", async ({ page }) => {
  await page.clock.install();
  await open(page, "rules=timed&seed=35");
  await openTab(page, "Class");
  await page.getByLabel("Run the clock in real time").check();
  await button(page, "Flip").click();
  await expect(page.getByText("Trick 1", { exact: true })).toBeVisible();
  await page.clock.fastForward("09:00");
  await expect(page.getByRole("timer")).toHaveText(/^(1:00|0:5\d) left/);
  await openTab(page, "Share");
  const saved = JSON.parse(readFileSync(await download(page, "Download the game so far"), "utf8"));
  expect([saved.rules.end.after_minutes, Math.floor(saved.real_seconds / 60)]).toEqual([10, 9]);
  await page.reload();
  await expect(page.getByRole("timer")).toHaveText(/^(1:00|0:\d\d) left/);
  await expect(ending(page)).toBeHidden();
  // A jump of the clock would make a call that is under way seem to take too long.
  await openTab(page, "Games");
  await expect(page.getByRole("heading", { name: "Other games" })).toBeVisible();
  await page.clock.fastForward("01:05");
  await expect(ending(page)).toContainText(/Player 2 wins.*time is up/);
});

test("a class set has its cards, rules and key", async ({ page }) => {
  await open(page, "rules=times-tables");
  await openTab(page, "Class");
  const single = readFileSync(await download(page, "Download the pages"), "utf8");
  await page.getByLabel("Sets of cards").fill("3");
  const three = readFileSync(await download(page, "Download the pages"), "utf8");
  expect(three.split("7 × 8").length).toBeGreaterThan(single.split("7 × 8").length);
  await button(page, "Print cards and rules").click();
  await expect(page.frameLocator(".printout").locator("body")).toContainText(/answer key/i);
});

test("practice says which fact was called", async ({ page }) => {
  await open(page, "rules=trumps&seed=35&practice=1&play=1");
  await button(page, "Flip").click();
  await expect(page.getByRole("region", { name: "Practice" })).toContainText("Who wins?");
  await expect(story(page)).toContainText("Player 1 chooses Area.");
});

test("odds come with their range", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await button(page, "Odds").click();
  await expect(page.locator(".odds")).toContainText(/Player 1 \d+% \(\d+ to \d+%\)/);
});
