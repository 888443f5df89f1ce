import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { PAGE, PHONE, answer, button, flipTo, open, openTab, prompt, story, test } from "./helpers";

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`every tab is accessible in ${colorScheme} mode`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await open(page, "rules=underdog&seed=35");
    await flipTo(page, 3);
    for (const tab of ["Games", "Rules", "Cards", "Class", "Code", "Share", "Ask"]) {
      await openTab(page, tab);
      await expectAccessible(page);
    }
    await button(page, "Measure").click();
    await expect(answer(page).getByRole("figure").first()).toBeVisible();
    await expectAccessible(page);
  });
}

for (const game of [
  "trumps&seats=human+beginner",
  "goofspiel&seats=human+beginner",
  "fraction-cards&practice=1",
  "times-tables&answers=1",
]) {
  test(`${game} is accessible on a phone`, async ({ page }) => {
    await page.setViewportSize(PHONE);
    await open(page, `rules=${game}&seed=35&play=1`);
    if (await button(page, "Flip").isEnabled()) await button(page, "Flip").click();
    await expectAccessible(page);
    await button(page, "How to play").click();
    await expectAccessible(page);
  });
}

test("the start, the seats and the ending are accessible", async ({ page }) => {
  await page.goto(PAGE.href);
  await expect(page.getByRole("heading", { name: "Other games" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Play together" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toBeFocused();
  await expectAccessible(page);
  await open(page, "rules=speed-war&seed=35");
  await button(page, "Skip to the end").click();
  await expect(button(page, "Play again")).toBeEnabled();
  await expectAccessible(page);
});

test("a screen reader is told each trick", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await flipTo(page, 1);
  await expect(story(page)).toHaveRole("status");
  await expect(story(page)).toHaveText(/9.*K.*Player 2 takes 2 cards/i);
});

test("a game with choices is played by keyboard alone", async ({ page }) => {
  await open(page, "rules=hand-of-three&seed=35&seats=human+beginner&play=1");
  await expect(prompt(page)).toBeVisible();
  await prompt(page).locator(".card-option").first().focus();
  // From here the focus follows the game.
  await expect(async () => {
    await page.keyboard.press("Enter");
    await expect(page.getByText("Trick 4", { exact: true })).toBeVisible({ timeout: 300 });
  }).toPass({ intervals: [0], timeout: 60_000 });
});
