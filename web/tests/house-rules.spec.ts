import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { PHONE, button, download, editor, flip, open, openRules, openTab, program } from "./helpers";
import { paste, story, test, typeCode } from "./helpers";

const list = (page: Page) => page.getByRole("region", { name: "House rules" });
const rule = (page: Page, name: string) => list(page).getByRole("listitem", { name, exact: true });
const names = (page: Page) =>
  list(page)
    .getByRole("listitem")
    .evaluateAll((items) => items.map((item) => item.ariaLabel));

async function choose(page: Page, words: string) {
  await button(page, "Add a house rule").click();
  await page.getByRole("group", { name: "House rules to add" }).getByRole("button", { name: words }).click();
}

async function add(page: Page, words: string, name: string) {
  await choose(page, words);
  await expect(rule(page, name)).toBeVisible();
  await expect(button(page, "Add a house rule")).toHaveAttribute("aria-expanded", "false");
}

async function pick(page: Page, name: string, blank: string, card: string) {
  await rule(page, name).getByRole("button", { name: blank, exact: true }).click();
  await rule(page, name).getByRole("group").getByRole("button", { name: card, exact: true }).click();
}

async function sheet(page: Page) {
  await openTab(page, "Share");
  const text = program("explain", await download(page, "Download the rules")).replaceAll("\n  ", " ");
  await openTab(page, "Rules");
  return text;
}

const FIVE = [
  "A two beats an ace.",
  "Hearts are trumps, and beat every card of another suit.",
  "A war on a seven stakes as many cards face down as its rank.",
  "Take a trick with a joker, and steal 5 cards from the top of each opponent's pile.",
  "The first player to win 3 wars wins the game.",
];

test("a family's five rules are set on a phone with no typing, and are played, printed and shared", async ({
  page,
  browser,
}) => {
  await page.setViewportSize(PHONE);
  await open(page, "rules=classic&seed=35");
  await add(page, "A two beats an ace", "beats");
  await add(page, "Hearts are trumps", "trump-suit");
  await add(page, "as its rank", "stake-the-rank");
  await pick(page, "stake-the-rank", "any card", "7");
  await add(page, "steal 5 cards", "steal");
  await add(page, "to win 3 wars", "three-wars");
  await expect(rule(page, "steal")).toContainText(
    /It comes up [\d.]+ times a game\. It makes the average game .* shorter/,
  );
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);

  await button(page, "Print the rules").click();
  await expect(page.frameLocator(".printout").getByRole("listitem")).toContainText(FIVE);

  await openTab(page, "Share");
  const flags = ["beats", "trump-suit", "stake-the-rank", "steal", "three-wars"].flatMap((name) => ["--with", name]);
  const played = (...rules: string[]) =>
    program("play", ...rules, "--seed", "35")
      .split("\n")
      .slice(1, -2);
  const byFlags = played(...flags, "--set", "deck.jokers=2", "--set", "house_rules.stake-the-rank.cards=7");
  expect(played(await download(page, "Download the rules"))).toEqual(byFlags);

  await page.getByLabel("With this very deal").check();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/seed=35/);
  const friend = await browser.newPage();
  await friend.goto(await page.getByLabel("Link", { exact: true }).inputValue());
  await flip(friend);
  await expect(story(friend)).toContainText(/Player \d takes \d+/.exec(byFlags.join("\n"))![0]);
  await button(friend, "How to play").click();
  for (const sentence of FIVE) await expect(friend.locator("body")).toContainText(sentence);
  await friend.close();
});

test("rules are changed, reordered, switched off and removed", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await add(page, "A two beats an ace", "beats");
  await add(page, "A two beats an ace", "beats-2");
  await add(page, "Hearts are trumps", "trump-suit");
  await pick(page, "beats-2", "A two", "7");
  await rule(page, "beats-2").getByRole("button", { name: "an ace" }).click();
  await page.getByLabel("More than one").check();
  await button(page, "K").click();
  await expect(rule(page, "beats-2")).toContainText("an ace or a king");
  await rule(page, "trump-suit").getByRole("combobox").selectOption("C");
  await rule(page, "trump-suit").getByRole("button", { name: "Move up" }).click();
  await expect.poll(() => names(page)).toEqual(["beats", "trump-suit", "beats-2"]);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await rule(page, "beats-2").getByLabel("On", { exact: true }).click();
  await expect(rule(page, "beats-2").locator(".off")).toHaveText("A seven beats an ace or a king.");
  expect(await sheet(page)).not.toContain("A seven");
  await page.reload();
  await rule(page, "beats-2").getByLabel("On", { exact: true }).click();
  await rule(page, "beats").getByRole("button", { name: "Remove" }).click();
  await expect.poll(() => names(page)).toEqual(["trump-suit", "beats-2"]);
  expect(await sheet(page)).toMatch(/first\n- Clubs are trumps.*\n- A seven beats an ace or a king\.\n/);
});

test("a wrong number, or a rule that cannot work, is refused with the reason", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await add(page, "tricks in a row", "streak");
  await rule(page, "streak").getByLabel("Tricks").fill("1");
  await page.keyboard.press("Tab");
  await expect(rule(page, "streak").getByRole("alert")).toContainText("“Tricks” must be a whole number from 2 to 100");
  await expect(rule(page, "streak").getByLabel("Tricks")).toHaveValue("7");

  await open(page, "rules=fraction-cards&seed=35");
  await choose(page, "Hearts are trumps");
  await expect(list(page).getByRole("alert")).toContainText("needs cards of the suit");
});

test("a rule takes cards that the deck has, and its keys take effect", async ({ page }) => {
  await open(page, "rules=pyanitsa&seed=35");
  await add(page, "A two beats an ace", "beats");
  await expect(rule(page, "beats").getByRole("button", { name: "A six" })).toBeVisible();
  await open(page, "rules=classic&seed=35");
  await add(page, "each opponent's won pile too", "take-won-pile");
  expect(await sheet(page)).toMatch(/Take a trick with a jack[^]*won pile/);
});

test("the list is searched, and a rule that never comes up says so", async ({ page }) => {
  await openRules(page, "Short", "deck: {ranks: 4}");
  await openTab(page, "Rules");
  await button(page, "Add a house rule").click();
  await page.getByLabel("Search the house rules").fill("Jokers steal");
  await expect(page.getByRole("group", { name: "House rules to add" }).locator("section button")).toHaveCount(1);
  await page.getByLabel("Search the house rules").fill("2 beats queen of spades");
  await expect(button(page, "A two beats an ace.")).toBeVisible();
  await page.getByLabel("Search the house rules").fill("hold");
  await page.getByRole("button", { name: "Hold 40 cards" }).click();
  await expect(rule(page, "enough-cards")).toContainText("It never came up");
});

test("a rule is made one's own, and then plays by its changed script", async ({ page }) => {
  await openRules(page, "Ours", "deal: 2 / A\nhouse_rules: [beats]");
  await openTab(page, "Rules");
  await button(page, "Make it my own").click();
  await expect(editor(page)).toContainText("a in CARDS && b in OVER");
  await typeCode(
    page,
    "fn beats(a, b) { a.rank == params.cards && b == card(params.over) }\nfn on_start(game) { game.add_points(2, 41) }",
  );
  await openTab(page, "Rules");
  await expect(rule(page, "beats").getByRole("button", { name: "A two" })).toBeVisible();
  await openTab(page, "Share");
  await expect(async () => {
    const result = JSON.parse(program("play", await download(page, "Download the rules"), "--format", "json"));
    expect([result.winners, result.players[1].points]).toEqual([[1], 41]);
  }).toPass();
});

test("a friend's rule with a sentence gets the same form", async ({ page }) => {
  const text = readFileSync(new URL("../../src/cli/templates/house-rule.yaml", import.meta.url));
  await open(page, "rules=classic&seed=35");
  await button(page, "Add a house rule").click();
  await list(page).locator("input[type=file]").setInputFiles({ name: "toll.yaml", mimeType: "", buffer: text });
  await pick(page, "toll", "a seven", "Q");
  await expect(rule(page, "toll")).toContainText("a queen");
  expect(await sheet(page)).toContain("Take a trick with a queen, and the others each throw away 1 card.");
});

test("a rule is handed over as one file, and never replaces one of the same name", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await add(page, "steal 5 cards", "steal");
  await rule(page, "steal").getByRole("button", { name: "Make it my own" }).click();
  await expect(editor(page)).toContainText("my-steal.yaml");
  await openTab(page, "Rules");
  const file = await download(page, "Download it");
  await button(page, "Add a house rule").click();
  await list(page).locator("input[type=file]").setInputFiles(file);
  await expect.poll(() => names(page)).toEqual(["jokers", "steal", "my-steal-2"]);

  await open(page, "rules=four-players&seed=35");
  await expect(rule(page, "steal")).toBeHidden();
  await button(page, "Add a house rule").click();
  await list(page).locator("input[type=file]").setInputFiles(file);
  await expect.poll(() => names(page)).toEqual(["jokers", "my-steal"]);
});

test("a rule that was off while the deck changed takes the new cards", async ({ page }) => {
  await open(page, "rules=classic&seed=35");
  await add(page, "A two beats an ace", "beats");
  await rule(page, "beats").getByLabel("On", { exact: true }).click();
  await paste(page, "Animal\tWeight\nMouse\t1\nCat\t4\nDog\t20\nBear\t300");
  await expect(page.locator(".deck")).toContainText("4 cards");
  await openTab(page, "Rules");
  await rule(page, "beats").getByLabel("On", { exact: true }).click();
  await expect(rule(page, "beats").locator(".sentence")).toHaveText("Mouse beats Bear.");
});

test.describe(() => {
  test.use({ hasDoubleTaps: true });

  test("a double tap adds a rule once", async ({ page }) => {
    await open(page, "rules=classic&seed=35");
    await button(page, "Add a house rule").click();
    await button(page, "The lowest card wins.").dblclick();
    await expect(rule(page, "peace")).toContainText("It comes up");
    expect(await names(page)).toEqual(["peace"]);
  });
});
