// Serves the built site on localhost, and opens it in the Chromium that CHROMIUM names or PATH holds.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";

import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const SITE = new URL("../../target/site/", import.meta.url);
/** Static hosts often put a site in a folder. */
const FOLDER = "/invarium/";
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const server = createServer(async (request, response) => {
  const path = new URL(request.url ?? "", "http://localhost").pathname.slice(FOLDER.length) || "index.html";
  const body = await readFile(new URL(`./${path}`, SITE)).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
export const address = `http://127.0.0.1:${port}${FOLDER}`;

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert.ok(executablePath, "install Chromium, or set CHROMIUM to its path");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

export async function close() {
  await browser.close();
  server.close();
}

/**
 * Opens the site in a new profile. An error in the console, or a request to another site, fails the visit.
 * @param {string} hash
 * @param {(page: Page) => Promise<void>} use
 * @param {BrowserContextOptions} options
 */
export async function visit(hash, use, options = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  /** @type {string[]} */
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || complaints.push(request.url()));
  try {
    await page.goto(address + hash);
    await see(page, "#status", /answer/);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(complaints, []);
  }
}

/**
 * Waits until an element has this text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
export const see = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/**
 * @param {Page} page
 * @param {string} name
 */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/**
 * @param {Page} page
 * @param {string} name
 */
export const turnTo = (page, name) => page.getByRole("tab", { name }).click();

/**
 * The text of the file that a button downloads.
 * @param {Page} page
 * @param {string} name
 */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFile(await download.path(), "utf8");
}
