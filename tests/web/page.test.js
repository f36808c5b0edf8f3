// Tests the page with a keyboard, its addresses and its files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LAPTOP, PAGE, PHONE, projectPath, waitForText } from "./browser.js";
import { choose, click, drop, openCoursePage, openPage, press, problems, readMessage, waitForAddress } from "./setup.js";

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
  assert.match(await page.textContent("#announcement"), /^step 23: Row 7, column 5 is rejected/);
  await click(page, "more");
  await click(page, "link");
  assert.match(await readMessage(page), /copied/);
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${PAGE}#n=8&step=23`);
  await press(page, "Space");
  await waitForText(page, "step 24 of");
  await advanceClock(page, 250);
  await waitForText(page, "step 25 of");
  assert.match(await page.textContent("#announcement"), /^step 23/);
  await page.goto(`${PAGE}#compare=scan,flags&n=6`);
  await waitForText(page, "side by side");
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

test("Tab moves the focus off the screen, and browser shortcuts are not intercepted", async () => {
  const page = await openPage("");
  for (let presses = 0; (await page.evaluate(() => document.activeElement.name)) !== "forward"; presses++) {
    assert.ok(presses < 14);
    await press(page, "Tab");
  }
  await press(page, "Enter");
  await waitForText(page, "step 1 of");
  await page.evaluate(() => addEventListener("keydown", (event) => (window.wasPrevented ||= event.defaultPrevented)));
  await press(page, "Control+l", "Control+-", "F11", "q");
  assert.equal(await page.evaluate(() => window.wasPrevented), false);
});

test("the menu works with the arrow keys", async () => {
  const page = await openPage("");
  await press(page, "m", "ArrowDown", "Escape", "m", "ArrowDown", "ArrowDown", "Enter");
  await waitForAddress(page, "lesson=recursion&page=1");
});

test("e downloads the picture, and files open when picked or dropped", async () => {
  const page = await openPage("n=4&step=3");
  await waitForText(page, "step 3 of");
  const [picture] = await Promise.all([page.waitForEvent("download"), press(page, "e")]);
  assert.equal(picture.suggestedFilename(), "nqueens-4-step-3.svg");
  assert.match(readFileSync(await picture.path(), "utf8"), /^<svg/);

  await press(page, "Escape");
  await page.setInputFiles("#picker", projectPath("assets/lessons/greedy.toml"));
  await page.waitForSelector("button[name=lesson-on]");
  await drop(page, "<img src=x>.txt", "<img src=y>\nplace 0 0\nplace 1 1\n");
  await page.fill("[name=steps-n]", "5");
  await press(page, "Enter");
  await waitForText(page, "5 queens");
  await waitForText(page, "<img src=y>");
  await drop(page, "mine.py", "");
  await page.waitForFunction(() => document.getElementById("message").textContent !== "mine.py…");
  assert.match(await readMessage(page), /nqueens run/);
  assert.equal(await page.locator("img").count(), 0);
});

test("the last page of the class checks pasted output", async () => {
  const page = await openPage("lesson=recap&page=3", PHONE);
  await page.fill("[name=output-n]", "4");
  await page.fill("[name=output]", "1 3 0 2\n");
  await click(page, "check-output");
  await waitForText(page, "2 0 3 1");
  assert.equal(await page.inputValue("[name=output]"), "1 3 0 2\n");
  const [starter] = await Promise.all([page.waitForEvent("download"), choose(page, "Main.java")]);
  assert.match(readFileSync(await starter.path(), "utf8"), /TODO/);
});

test("without scripts, the page says to download the file", async () => {
  const [, frame] = await openCoursePage(`<iframe sandbox width=600 height=400 src="${PAGE}"></iframe>`);
  assert.match(await frame.innerText("body"), /Download the file/);
});

test("an invalid address is shown as plain text, and a panic is shown", async () => {
  const page = await openPage("lesson=<img src=x>");
  assert.match(await readMessage(page), /<img src=x>/);
  await waitForText(page, "8 queens");
  await page.evaluate(() => (TextEncoder.prototype.encode = () => new Uint8Array([1])));
  await press(page, "l");
  assert.match(await readMessage(page), /Reload the page.*panicked/s);
  await waitForText(page, "8 queens");
  problems.length = 0;
});

test("a long jump can be stopped, and a paused search asks for no frames", async () => {
  const page = await openPage("n=30", LAPTOP, countFrames);
  await press(page, "End");
  await waitForText(page, "Jumping");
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
  await waitForText(page, "step 23 of");
  await page.evaluate(() => {
    location.hash = "n=5&step=3";
    history.replaceState(null, "", "#n=8&step=23");
  });
  await waitForText(page, "step 3 of");
  await waitForAddress(page, "n=5&step=3");
});

test("the page works in an iframe that was hidden while it loaded", async () => {
  const [page, frame] = await openCoursePage(`<iframe hidden width=900 height=500 src="${PAGE}#n=5&step=3"></iframe>`);
  await page.waitForTimeout(500);
  await page.evaluate(() => (document.querySelector("iframe").hidden = false));
  await waitForText(frame, "step 3 of");
  assert.ok(Math.abs(parseFloat(await frame.evaluate(() => getComputedStyle(document.querySelector("#rows")).letterSpacing)) || 0) < 1);
});
