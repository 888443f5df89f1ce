import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "@playwright/test";
import { button, download, enter, flipTo, openTab, pathOf, timeline } from "./helpers";

const TYPES: Record<string, string> = { html: "text/html", js: "text/javascript", png: "image/png" };

test("a hosted page works offline, can be installed, and takes a new version with its game", async ({ page }) => {
  let version = "first";
  const server = createServer(({ url = "" }, response) => {
    const name = /^\/war\/([\w.-]*)$/.exec(url)?.[1];
    if (name === undefined) return response.writeHead(404).end();
    const file = name || "index.html";
    const bytes = readFileSync(pathOf(`../dist/${file}`));
    response.setHeader("content-type", TYPES[file.split(".").at(-1)!] ?? "application/json");
    response.end(name ? bytes : String(bytes).replace("<html ", `<html data-version="${version}" `));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address() as AddressInfo;
  const stop = () => server.close().closeAllConnections();
  const expectGame = async () => {
    await expect(timeline(page)).toHaveValue("2");
    await expect(page.getByLabel("Cards staked")).toHaveValue("7");
  };

  try {
    await page.goto(`http://127.0.0.1:${port}/war/#rules=classic&seed=35`);
    await enter(page, "Cards staked", "7");
    await expect(button(page, "Undo the change")).toBeVisible();
    await flipTo(page, 2);
    await page.evaluate(() => navigator.serviceWorker.ready);
    const browser = await page.context().newCDPSession(page);
    const manifest = await browser.send("Page.getAppManifest");
    expect([manifest.errors, JSON.parse(manifest.data!).display]).toEqual([[], "standalone"]);

    version = "second";
    await expect(async () => {
      await page.reload();
      await expect(page.locator("html")).toHaveAttribute("data-version", "second", { timeout: 1_000 });
    }).toPass();
    await expectGame();

    stop();
    await page.reload();
    await expectGame();
    await flipTo(page, 3);
    await openTab(page, "Share");
    expect(readFileSync(await download(page, "Download as one page"), "utf8")).not.toContain('<link rel="manifest"');
  } finally {
    stop();
  }
});
