// Tests that a reload or Back loses nothing. Storage is denied throughout.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LAPTOP, PAGE, projectPath, waitForText } from "./browser.js";
import { choose, click, denyStorage, drop, openCoursePage, openPage, press, reload, waitForAddress } from "./setup.js";

const open = (address) => openPage(address, LAPTOP, denyStorage);
const back = (page) => page.evaluate(() => history.back());

async function skipQuestion(page) {
  while (!(await page.locator("#prose button", { hasText: "show the answer" }).count())) {
    await page.evaluate(() => document.querySelector("[name=go-on]").click());
  }
  // A question that has just appeared cannot be given up.
  await page.waitForTimeout(800);
  await choose(page, "show the answer");
}

test("a quiz keeps its answers, and ends with a name and a download", async () => {
  const page = await open("quiz&n=6&seed=7");
  for (let answers = 1; answers <= 10; answers++) {
    await skipQuestion(page);
    if (answers === 3) await reload(page);
    await waitForText(page, `0 of ${answers} correct`);
  }
  await click(page, "go-on");
  await page.fill("[name=student]", "김민준");
  await reload(page);
  const [result] = await Promise.all([page.waitForEvent("download"), choose(page, "download your answers")]);
  assert.equal(result.suggestedFilename(), "김민준.json");
  assert.equal(JSON.parse(readFileSync(await result.path(), "utf8")).answers.length, 10);
});

test("a dropped lesson, a line left out in a lesson, and the step while playing survive a reload", async () => {
  const page = await open("");
  await drop(page, "mine.toml", readFileSync(projectPath("docs/examples/lesson.toml"), "utf8"));
  await click(page, "lesson-on");
  const prose = await page.textContent("#prose");
  await reload(page);
  assert.equal(await page.textContent("#prose"), prose);

  await page.goto(`${PAGE}#lesson=bugs`);
  await waitForText(page, "What if?");
  await press(page, "z", "ArrowUp", "Enter");
  await page.waitForFunction(() => location.hash.includes("without="));
  await reload(page);
  await waitForText(page, "What if?");
  assert.match(page.url(), /without=/);

  await page.goto(`${PAGE}#n=8&speed=64&play`);
  await page.waitForFunction(() => Number(location.hash.match(/step=(\d+)/)?.[1]) > 30);
  await page.reload();
  await page.waitForFunction(() => Number(document.querySelector("#status").textContent.match(/step (\d+)/)?.[1]) > 30);
});

test("Back closes a menu, and then returns to the previous mode as it was left", async () => {
  const page = await open("lesson=pruning&page=2");
  await click(page, "menu");
  await back(page);
  await page.waitForSelector("dialog", { state: "hidden" });
  await click(page, "more");
  await click(page, "close-dialog");
  await click(page, "lesson-on");
  await click(page, "lesson-on");
  await click(page, "lesson-on");
  await waitForAddress(page, "lesson=pruning&page=3");
  await click(page, "menu");
  await choose(page, "Quiz:");
  await skipQuestion(page);
  await click(page, "more");
  await click(page, "close-dialog");
  await back(page);
  await waitForText(page, "Why no solution is lost");
  await page.evaluate(() => history.forward());
  await waitForText(page, "0 of 1 correct");
});

test("Back closes the gallery", async () => {
  const page = await open("n=6&step=9");
  await press(page, "v");
  await waitForText(page, "Solution 1");
  await back(page);
  await page.waitForSelector("[name=forward]:enabled");
});

test("the address of a bug does not name it", async () => {
  const page = await open("n=5");
  await click(page, "menu");
  await choose(page, "program B");
  await waitForAddress(page, "n=5&bug=b");
});

test("a sandboxed frame offers the text of a download, and never says that it was saved", async () => {
  const [, frame] = await openCoursePage(`<iframe sandbox=allow-scripts width=1000 height=600 src="${PAGE}#quiz&n=6&seed=7"></iframe>`);
  await waitForText(frame, "seed 7");
  await skipQuestion(frame);
  await click(frame, "more");
  await choose(frame, "download your answers");
  assert.equal(JSON.parse(await frame.inputValue("#downloaded")).answers.length, 1);
  assert.doesNotMatch(await frame.innerText("body"), /saved/);
  await click(frame, "copy");
  await waitForText(frame, "has been copied");
});
