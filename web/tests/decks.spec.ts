// Cards of the user's own, and what is shared of them.

import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { inflateSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import {
  button,
  download,
  open,
  openFiles,
  openRules,
  openTab,
  paste,
  pathOf,
  program,
  prompt,
  seat,
  test,
  title,
  typeCode,
} from "./helpers";

const row = (page: Page, name: string) => button(page, `Change ${name}`);
const ANIMALS = "Animal\tMass\tSpeed\nHare\t4\t70\nCow\t700\t30\nElk\t500\t60\nAnt\t1\t1";

async function sharedProject(page: Page) {
  await openTab(page, "Share");
  const link = await page.getByLabel("Link").inputValue();
  return JSON.parse(String(inflateSync(Buffer.from(link.replace(/.*game=/, ""), "base64url"))));
}

test("a link holds the cards as they were read, and no workbook or earlier deck", async ({ page }) => {
  await open(page);
  await openFiles(page, pathOf("../../tests/fixtures/amounts.xlsx"));
  await expect(page.getByText("How the table is read")).toBeVisible();
  const first = await sharedProject(page);
  expect([Object.keys(first.files), first.workbooks]).toEqual([["rules.yaml", "cards.csv"], {}]);
  await paste(page, "Ms Okafor's class\n\nSum,Pupil\n2 + 2,Mia\n3 + 4,Leo");
  await expect(row(page, "3 + 4")).toBeVisible();
  await openTab(page, "Code");
  await typeCode(page, "deck: {cards: cards.csv, ignore: Pupil}");
  const second = JSON.stringify(await sharedProject(page));
  expect(second).toContain("3 + 4");
  expect(second).not.toMatch(/amounts|Okafor|Mia/);
});

test("rules with a mistake give no link", async ({ page }) => {
  await open(page);
  await openTab(page, "Code");
  await typeCode(page, "flipp: 2");
  await openTab(page, "Share");
  await expect(page.getByText("cannot be shared yet")).toBeVisible();
  await expect(page.getByLabel("Link")).toHaveCount(0);
});

test("the program plays the downloaded files, and not its own of the same names", async ({ page }) => {
  await open(page, "rules=trumps");
  await openTab(page, "Code");
  await button(page, "trumps.csv").click();
  await typeCode(page, "Name,Legs\nCat,4\nHen,2");
  await openTab(page, "Share");
  await download(page, "trumps.csv");
  await download(page, "trumps.rhai");
  const rules = await download(page, "rules.yaml");
  expect(readFileSync(`${dirname(rules)}/trumps.csv`, "utf8")).toContain("Hen");
  expect(program("explain", rules)).toContain("Hen");
});

test("correcting a card keeps the game and its column, and another deck can be a new game", async ({ page }) => {
  await openRules(page, "Zoo", "players: [Ana, Ben]");
  await paste(page, ANIMALS);
  await page.getByLabel("What decides a trick").selectOption("Speed");
  await expect(row(page, "Elk")).toBeVisible();
  await paste(page, ANIMALS.replace("Elk", "Yak"));
  await expect(row(page, "Yak")).toBeVisible();
  await expect(page.getByLabel("What decides a trick")).toHaveValue("Speed");
  await paste(page, "Product\n7 × 8\n6 × 9", "Use them in a new game");
  await expect(title(page)).toHaveText("Zoo (2)");
  await expect(page.locator(".estimate")).not.toContainText("Was");
  await openTab(page, "Games");
  await expect(page.locator(".kept")).toHaveText([/^Zoo \(2\) 7 × 8, 6 × 9/, /^Zoo Hare, Cow, Yak and 1 more/]);
});

test("playing them as Trumps keeps the name, the players and the rules", async ({ page }) => {
  await openRules(page, "Zoo", "players: [Ana, Ben]\nend: {after_tricks: 9}");
  await paste(page, ANIMALS);
  await button(page, "Play them as Trumps").click();
  await expect(prompt(page).getByRole("button", { name: "Speed" })).toBeVisible();
  await expect(title(page)).toHaveText("Zoo");
  await expect(seat(page, "Ben")).toBeVisible();
  expect((await sharedProject(page)).files["rules.yaml"]).toContain("after_tricks: 9");
});

test("a mistyped cell is named, and the game keeps its cards", async ({ page }) => {
  await open(page);
  await paste(page, "Question\n7 × 8\n6 ×× 9\n3 × 4");
  await expect(page.getByRole("region", { name: "The new cards" }).getByRole("alert")).toContainText("6 ×× 9");
  await expect(page.getByRole("img", { name: "Pile: 26 cards" })).toHaveCount(2);
  await expect(button(page, "Undo the change")).toBeHidden();
});

test("a table is used although its name is part of the last one's", async ({ page }) => {
  await open(page);
  await openFiles(page, { "hard sums.csv": "Sum\n17 + 28\n39 + 14" });
  await expect(row(page, "17 + 28")).toBeVisible();
  await openFiles(page, { "sums.csv": "Sum\n1 + 2\n3 + 4" });
  await expect(row(page, "1 + 2")).toBeVisible();
});
