// These tests need the page that .ci/page builds, and the binary from `cargo build` or `cargo test`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, afterEach, test } from "node:test";
import { fileURLToPath } from "node:url";
import { LAPTOP, PAGE, PHONE, PHONE_LANDSCAPE, launch, readRows, waitForText } from "./browser.js";

const browser = await launch();
const projectPath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
let requests = [];
after(() => browser.close());
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(requests.filter((url) => url !== PAGE), []);
  requests = [];
});

async function openPage(address, options = LAPTOP, prepare = () => {}) {
  const page = await (await browser.newContext(options)).newPage();
  page.on("request", (request) => requests.push(request.url().split("#")[0]));
  await page.addInitScript(prepare);
  await page.goto(`${PAGE}#${address}`);
  await page.waitForSelector("#rows span");
  return page;
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

const waitForAddress = (page, address) => page.waitForFunction((hash) => location.hash === hash, `#${address}`);
const readMessage = (page) => page.locator("#message:not(:empty)").textContent();
const tap = (page, name) => page.tap(`button[name=${name}]`);
const nextFrame = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

/** Taps the screen at the first character of the given text. */
async function tapText(page, text) {
  const all = await readRows(page);
  const y = all.findIndex((row) => row.includes(text));
  const box = await page.locator("#rows > div").nth(y).boundingBox();
  await page.touchscreen.tap(box.x + ((all[y].indexOf(text) + 0.5) * box.height) / 2, box.y + box.height / 2);
}

/** Makes playback and quizzes deterministic: time moves only through `advanceClock`, and Math.random is fixed. */
function mockClockAndRandom() {
  window.now = 0;
  performance.now = () => window.now;
  Math.random = () => 0;
}

const advanceClock = (page, milliseconds) => page.evaluate((time) => (window.now += time), milliseconds);

function countFrames() {
  const request = window.requestAnimationFrame;
  window.frameCount = 0;
  window.requestAnimationFrame = (callback) => {
    window.frameCount++;
    return request(callback);
  };
}

test("stepping with keys updates the address, the link and the screen reader text", async () => {
  const page = await openPage("", { ...LAPTOP, permissions: ["clipboard-read", "clipboard-write"] }, mockClockAndRandom);
  await press(page, "g", "2", "2", "Enter", "ArrowRight");
  await waitForText(page, "step 23 of 17,868");
  await waitForAddress(page, "n=8&step=23");
  assert.match(await page.textContent("#spoken-news"), /^step 23: Row 7, column 5 is rejected/);
  await page.click("button[name=link]");
  assert.match(await readMessage(page), /copied/);
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${PAGE}#n=8&step=23`);
  await press(page, "Space");
  await waitForText(page, "step 24 of");
  await advanceClock(page, 250);
  await waitForText(page, "step 25 of");
  assert.match(await page.textContent("#spoken-news"), /^step 23/);
  await page.goto(`${PAGE}#compare=scan,flags&n=6`);
  await waitForText(page, "side by side");
});

test("the page shows the same text as the terminal", async () => {
  const folder = mkdtempSync(`${tmpdir()}/nqueens-`);
  for (const flags of ["step=1", "step=23&lines", "step=17868&view=tree", "step=38&lang=ko", "algorithm=mrv&step=400&view=calls"]) {
    const page = await openPage(`${flags}&theme=mono`);
    await waitForText(page, flags.includes("mrv") ? "3,104" : "17,868");
    const shown = await readRows(page);
    const words = flags.split("&").flatMap((flag) => `--${flag}`.split("="));
    const size = `${shown[0].length + (shown[0].match(/[가-힣]/g)?.length ?? 0)}x${shown.length}`;
    const options = ["--size", size, "--force", "-o", `${folder}/a.txt`];
    execFileSync(projectPath("target/debug/nqueens"), ["export", "8", ...words, ...options], { env: { LC_ALL: "C" } });
    // The last row lists the keys and is not compared, because the web page has no quit key.
    const exported = readFileSync(`${folder}/a.txt`, "utf8").split("\n").slice(0, -2);
    assert.deepEqual(shown.slice(0, -1).map((row) => row.trimEnd()), exported);
  }
  rmSync(folder, { recursive: true });
});

test("the page follows the browser's language and dark mode, and characters align with the grid", async () => {
  for (const device of [LAPTOP, PHONE]) {
    const page = await openPage("lesson=eight&page=1", { ...device, locale: "ko-KR", colorScheme: "dark" });
    await waitForText(page, "단계");
    const worst = await page.evaluate(() => {
      let worst = 0;
      for (const row of document.querySelectorAll("#rows > div")) {
        const { x, height } = row.getBoundingClientRect();
        const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
        for (let column = 0, range = new Range(); texts.nextNode(); ) {
          for (const [index, letter] of [...texts.currentNode.data].entries()) {
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + 1);
            const box = range.getBoundingClientRect();
            const columns = /[가-힣]/.test(letter) ? 2 : 1;
            worst = Math.max(worst, Math.abs((box.x + box.width / 2 - x) / (height / 2) - column - columns / 2));
            column += columns;
          }
        }
      }
      return worst;
    });
    assert.ok(worst < 0.4, `a character is ${worst} columns out`);
    const waitForBackground = (colour) => page.waitForFunction((expected) => getComputedStyle(document.body).backgroundColor === expected, colour);
    await waitForBackground("rgb(22, 23, 28)");
    await page.emulateMedia({ colorScheme: "light" });
    await waitForBackground("rgb(255, 255, 255)");
  }
});

test("touch controls can step, play, change speed, open the menu and answer a quiz", async () => {
  for (const device of [PHONE, PHONE_LANDSCAPE]) {
    const page = await openPage("n=6", device, mockClockAndRandom);
    for (const button of await page.locator("#buttons button").all()) {
      const { x, y, width, height } = await button.boundingBox();
      assert.ok(width >= 44 && height >= 44 && x + width <= device.viewport.width && y + height <= device.viewport.height);
    }
    for (const name of ["forward", "forward", "back", "faster"]) await tap(page, name);
    await waitForAddress(page, "n=6&step=1&speed=8");
    await tap(page, "play");
    await waitForText(page, "playing");
    await tap(page, "menu");
    await waitForText(page, "Quiz:");
    await tapText(page, "Quiz:");
    await tap(page, "go-on");
    await tap(page, "cursor-down");
    await tap(page, "answer");
    await waitForText(page, "of 1 correct");
  }
});

test("one button advances a lesson to its last page", async () => {
  const page = await openPage("lesson=recap", PHONE);
  const pages = new Set();
  for (let taps = 0; !(await page.textContent("#spoken-news")).includes("last page"); taps++) {
    assert.ok(taps < 60);
    await tap(page, "lesson-on");
    await nextFrame(page);
    pages.add(await page.textContent("#spoken-text"));
  }
  assert.ok(pages.size > 2);
});

test("Tab moves the focus off the screen, and browser shortcuts are not intercepted", async () => {
  const page = await openPage("");
  await press(page, ...Array(7).fill("Tab"));
  assert.equal(await page.evaluate(() => document.activeElement.name), "back");
  await press(page, "Tab", "Tab", "Enter");
  await waitForText(page, "step 1 of");
  await page.evaluate(() => addEventListener("keydown", (event) => (window.wasPrevented ||= event.defaultPrevented)));
  await press(page, "Control+l", "Control+-", "F11", "q");
  assert.equal(await page.evaluate(() => window.wasPrevented), false);
});

test("e downloads the picture, and files open when picked or dropped", async () => {
  const page = await openPage("n=4&step=3");
  await waitForText(page, "step 3 of");
  const [picture] = await Promise.all([page.waitForEvent("download"), press(page, "e")]);
  assert.equal(picture.suggestedFilename(), "nqueens-4-step-3.svg");
  assert.match(readFileSync(await picture.path(), "utf8"), /^<svg/);

  await page.setInputFiles("#picker", projectPath("assets/lessons/greedy.toml"));
  await page.waitForSelector("button[name=lesson-on]");
  const drop = (name, text) =>
    page.evaluate(([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, [name, text]);
  await drop("<img src=x>.txt", "<img src=y>\nplace 0 0\nplace 1 1\n");
  await page.fill("#size", "5");
  await press(page, "Enter");
  await waitForText(page, "5 queens");
  await waitForText(page, "<img src=y>");
  await drop("mine.py", "");
  await page.waitForFunction(() => document.getElementById("message").textContent !== "mine.py…");
  assert.match(await readMessage(page), /nqueens run/);
  assert.equal(await page.locator("img").count(), 0);
});

test("an invalid address is shown as plain text, and a panic is shown", async () => {
  const page = await openPage("lesson=<img src=x>");
  assert.match(await readMessage(page), /<img src=x>/);
  await waitForText(page, "8 queens");
  await page.evaluate(() => (TextEncoder.prototype.encode = () => new Uint8Array([1])));
  await press(page, "l");
  assert.match(await readMessage(page), /Reload the page.*panicked/s);
  await waitForText(page, "8 queens");
});

test("a long jump can be stopped, and a paused search asks for no frames", async () => {
  const page = await openPage("n=30", LAPTOP, countFrames);
  await press(page, "End");
  await waitForText(page, "Esc stops");
  await press(page, "Escape");
  await waitForText(page, "was stopped");
  await waitForText(page, "paused");
  await page.goto(`${PAGE}#n=14&solution=365596`);
  await waitForText(page, "Solution 365,596");
  await waitForText(page, " of 405,");
  const frames = await page.evaluate(() => window.frameCount);
  await page.waitForTimeout(600);
  assert.equal(await page.evaluate(() => window.frameCount), frames);
});

test("a link opens even if the page overwrites the address before the hashchange event", async () => {
  const page = await openPage("n=8&step=23");
  await page.evaluate(() => {
    location.hash = "n=5&step=3";
    history.replaceState(null, "", "#n=8&step=23");
  });
  await waitForText(page, "step 3 of");
  await waitForAddress(page, "n=5&step=3");
});

test("a swipe scrolls the menu without selecting an item", async () => {
  const page = await openPage("", PHONE_LANDSCAPE);
  await tap(page, "menu");
  await waitForText(page, "Menu");
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...ys) => session.send("Input.dispatchTouchEvent", { type, touchPoints: ys.map((y) => ({ x: 300, y })) });
  await touch("touchStart", 340);
  for (let y = 320; y > -80; y -= 20) await touch("touchMove", y);
  await touch("touchEnd");
  await waitForText(page, "in program A");
  await waitForText(page, "Menu");
});

test("the page works in an iframe that was hidden while it loaded", async () => {
  const folder = mkdtempSync(`${tmpdir()}/nqueens-`);
  writeFileSync(`${folder}/slides.html`, `<iframe hidden width=900 height=500 src="${PAGE}#n=5&step=3"></iframe>`);
  const page = await (await browser.newContext()).newPage();
  await page.goto(`file://${folder}/slides.html`);
  const frame = page.frames()[1];
  await page.waitForTimeout(500);
  await page.evaluate(() => (document.querySelector("iframe").hidden = false));
  await waitForText(frame, "step 3 of");
  assert.ok(Math.abs(parseFloat(await frame.evaluate(() => getComputedStyle(document.querySelector("#rows")).letterSpacing)) || 0) < 1);
  rmSync(folder, { recursive: true });
});
