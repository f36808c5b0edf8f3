// Gives each test file a browser, and fails any test in which a page makes a request or throws an error.
// The tests need the pages that .ci/page builds, and the binary from `cargo build` or `cargo test`.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { LAPTOP, PAGE, launch } from "./browser.js";

const browser = await launch();
export const folder = mkdtempSync(`${tmpdir()}/nqueens-`);
export const problems = [];

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(problems.splice(0), []);
});

async function newPage(options, prepare = () => {}) {
  const page = await (await browser.newContext(options)).newPage();
  page.on("requestfinished", (request) => {
    if (!/^(data:|blob:|file:.*\.html)/.test(request.url())) problems.push(request.url());
  });
  page.on("pageerror", (error) => problems.push(error.message));
  await page.addInitScript(prepare);
  return page;
}

export async function openPage(address, options = LAPTOP, prepare = undefined, file = PAGE) {
  const page = await newPage(options, prepare);
  await page.goto(`${file}#${address}`);
  await page.waitForSelector("[name=menu]");
  return page;
}

/** Opens a course page that has the given HTML, and returns it with its first iframe. */
export async function openCoursePage(html, options = LAPTOP) {
  writeFileSync(`${folder}/course.html`, `<meta name="viewport" content="width=device-width">${html}`);
  const page = await newPage(options);
  await page.goto(pathToFileURL(`${folder}/course.html`).href);
  return [page, page.frames()[1]];
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const click = (page, name) => page.click(`button[name=${name}]`);
export const choose = (page, text) => page.locator("button:visible", { hasText: text }).last().click();
export const waitForAddress = (page, address) => page.waitForFunction((hash) => location.hash === hash, `#${address}`);
export const readMessage = (page) => page.locator("#message:not(:empty)").textContent();

/** Waits until the entry in the browser's history has the latest state, and then reloads. */
export async function reload(page) {
  await page.waitForTimeout(500);
  await page.reload();
  await page.waitForSelector("[name=menu]");
}

export function drop(page, name, text) {
  return page.evaluate(([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, [name, text]);
}

/** Moves a finger through the given points. */
export async function swipe(page, points) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [points[0]]);
  for (const point of points.slice(1)) await touch("touchMove", [point]);
  await touch("touchEnd", []);
}

export function denyStorage() {
  for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  }
}
