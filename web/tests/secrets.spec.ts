// Two people at one screen.

import { expect } from "@playwright/test";
import { button, flipTo, open, openTab, prompt, test, timeline } from "./helpers";

test("nothing goes by a hand that is covered, and a hand can be covered again", async ({ page }) => {
  await open(page, "rules=bluff-war&seed=35&seats=human+human");
  await openTab(page, "Code");
  await page.getByLabel("Show game.state").check();
  await expect(button(page, "Odds")).toBeDisabled();
  await expect(page.locator(".state")).toBeHidden();
  await button(page, "I am Player 1: show my cards").click();
  await button(page, "Odds").click();
  await expect(page.locator(".odds")).toContainText("the wins go");
  await button(page, "Cover my cards").click();
  await expect(prompt(page)).toContainText("Pass the screen to Player 1");
  await expect(page.locator(".odds")).toBeEmpty();
  await expect(page.locator('[aria-label*=" of spades"]')).toHaveCount(0);
});

test("a bid from an open hand is a secret too, so the screen is passed", async ({ page }) => {
  await open(page, "rules=goofspiel&seed=7&seats=human+human&play=1");
  await button(page, "I am Player 1: show my cards").click();
  await button(page, "10 of spades").click();
  await expect(prompt(page)).toContainText("Pass the screen to Player 2");
  await expect(page.getByRole("img", { name: / of spades$/ })).toHaveCount(13);
});

test("a second person gets a deal that the first has not seen", async ({ page }) => {
  await open(page, "rules=hand-of-three&seed=35&seats=human+random");
  await button(page, "Players").click();
  await page.getByLabel("Who plays seat 2").selectOption("human");
  await expect(prompt(page)).toContainText("Pass the screen");
  await expect(page.getByLabel("Seed")).not.toHaveValue("35");
});

test("Undo after a secret choice takes back only that", async ({ page }) => {
  const lay = async (player: number) => {
    await button(page, `I am Player ${player}: show my cards`).click();
    await prompt(page).locator(".options button").first().click();
  };
  await open(page, "rules=hand-of-three&seed=35&seats=human+human");
  await lay(1);
  await lay(2);
  await expect(timeline(page)).toHaveValue("1");
  await lay(1);
  await expect(prompt(page)).toContainText("Pass the screen to Player 2");
  await button(page, "Undo").click();
  await expect(prompt(page)).toContainText("Pass the screen to Player 1");
  await expect(timeline(page)).toHaveValue("1");
});

test.describe(() => {
  test.use({ hasDoubleTaps: true });

  test("a second Enter does not open the other hand", async ({ page }) => {
    await open(page, "rules=hand-of-three&seed=35&seats=human+human");
    await button(page, "I am Player 1: show my cards").click();
    await prompt(page).locator(".options button").first().focus();
    // The clock that stamps events cannot be set, so the second press is given the first one's time.
    await page.evaluate(() => {
      addEventListener("click", (click) => Object.defineProperty(click, "timeStamp", { value: 1e9 }), true);
    });
    await page.keyboard.press("Enter");
    await button(page, "I am Player 2: show my cards").press("Enter");
    await button(page, "Transcript").click();
    await expect(page.getByRole("group", { name: "Transcript" })).toContainText("Hand of Three");
    await expect(prompt(page)).toContainText("Pass the screen to Player 2");
  });

  test("Flip may be tapped as fast as anyone likes", async ({ page }) => {
    await open(page, "rules=classic&seed=35");
    await flipTo(page, 1);
    await button(page, "Flip").dblclick();
    await expect(timeline(page)).toHaveValue("3");
  });
});
