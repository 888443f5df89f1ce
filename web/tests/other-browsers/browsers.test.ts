// Plays, edits, reloads and shares a game in Firefox and in WebKit, from a server on this machine.
// It needs `firefox-esr` with `geckodriver`, and `WebKitWebDriver` with a display.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Builder, By, Key, until, type WebDriver } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";

const PATIENCE = 60_000;

const page = readFileSync(new URL("../../dist/index.html", import.meta.url));
const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(page));
await once(server.listen(0, "127.0.0.1"), "listening");
const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
afterAll(() => void server.close());

const onPath = (program: string) => execFileSync("which", [program], { encoding: "utf8" }).trim();

async function startFirefox() {
  const options = new firefox.Options().setBinary(onPath("firefox-esr")).addArguments("--headless");
  const service = new firefox.ServiceBuilder(onPath("geckodriver"));
  return new Builder().forBrowser("firefox").setFirefoxOptions(options).setFirefoxService(service).build();
}

async function startWebKit() {
  const port = await findFreePort("127.0.0.1");
  const service = spawn(onPath("WebKitWebDriver"), [`--port=${port}`, "--host=127.0.0.1"], { stdio: "ignore" });
  onTestFinished(() => void service.kill());
  const url = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(`${url}/status`), PATIENCE);
  return new Builder().usingServer(url).withCapabilities({ browserName: "MiniBrowser" }).build();
}

function tools(driver: WebDriver) {
  const find = (path: string) => driver.wait(until.elementLocated(By.xpath(path)), PATIENCE, path);
  const press = async (name: string) =>
    (await find(`//button[normalize-space()="${name}"][not(@disabled or @aria-disabled="true")]`)).click();
  const field = (label: string) => find(`//*[@id=//label[.="${label}"]/@for]`);
  const trick = async () => Number(await (await find('//input[@aria-label="Trick"]')).getAttribute("value"));
  return { find, press, field, trick };
}

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(`a game is played, edited, reloaded and shared in ${name}`, { timeout: 10 * PATIENCE }, async () => {
    const driver = await start();
    onTestFinished(() => driver.quit());
    const { find, press, field, trick } = tools(driver);
    const poll = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 2 * PATIENCE, interval: 200 });
    await driver.manage().window().setRect({ width: 1366, height: 1000 });

    // WebKit allows 100 changes of the address in ten seconds, and this plays more tricks than that.
    await driver.get(`${address}#rules=classic&seed=35`);
    await (await find('//option[.="Very fast"]')).click();
    await press("Run");
    await poll(trick).toBeGreaterThan(130);
    await press("Pause");
    const reached = await trick();
    await driver.navigate().refresh();
    await poll(trick).toBeGreaterThanOrEqual(reached);

    await (await field("Cards staked")).sendKeys(Key.END, Key.BACK_SPACE, "1", Key.TAB);
    await find('//*[contains(text(), "first differs at trick 3")]');
    await driver.navigate().refresh();
    await poll(async () => (await field("Cards staked")).getAttribute("value")).toBe("1");

    await press("Share");
    await (await field("With this very deal")).click();
    const link = () => find('//input[@aria-label="Link"]').then((input) => input.getAttribute("value"));
    await poll(link).toContain("seed=35");
    const shared = await link();
    await driver.get("about:blank");
    await driver.get(shared);
    for (const next of [1, 2, 3]) {
      await press("Flip");
      await find(`//span[.="Trick ${next}"]`);
    }
    // The first war is in trick 3, and each side lays three cards in it.
    await find('//*[@role="status"][contains(., "Player 1 takes 6 cards")]');
  });
}
