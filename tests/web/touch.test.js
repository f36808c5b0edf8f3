// Tests that a thumb or a mouse is enough.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, PAGE, PHONE, PHONE_LANDSCAPE, SMALL_PHONE, waitForText } from "./browser.js";
import { choose, click, openCoursePage, openPage, swipe, waitForAddress } from "./setup.js";

const readStep = async (page) => Number((await page.textContent("#status")).match(/step ([\d,]+)/)[1].replaceAll(",", ""));

async function chooseFromMore(page, text) {
  await click(page, "more");
  await choose(page, text);
}

test("taps can step, change the speed, go to a step and to the end, and ask why", async () => {
  for (const device of [SMALL_PHONE, PHONE_LANDSCAPE]) {
    const page = await openPage("n=6", device);
    for (const name of ["forward", "forward", "back"]) await page.tap(`[name=${name}]`);
    await chooseFromMore(page, "faster");
    await choose(page, "pause at each solution");
    await waitForAddress(page, "n=6&step=1&speed=8");
    await waitForText(page, "◆");
    await chooseFromMore(page, "last step");
    await waitForText(page, "finished");
    await chooseFromMore(page, "go to a step");
    await page.fill("[name=step]", "12");
    await click(page, "go-to");
    assert.equal(await readStep(page), 12);
    const board = await page.locator("#screen").boundingBox();
    await page.touchscreen.tap(board.x + (device === SMALL_PHONE ? board.width / 2 : 90), board.y + 90);
    await waitForText(page, "WHY");
  }
});

test("the reason for an answer, and a search that starts to play, are scrolled into view", async () => {
  const isAboveBar = (page, selector) =>
    page.$eval(selector, (element) => {
      const cover = document.querySelector(document.querySelector("footer").offsetHeight ? "footer" : "nav");
      return element.getBoundingClientRect().bottom <= cover.getBoundingClientRect().top + 1;
    });
  const question = await openPage("lesson=recap&page=2", SMALL_PHONE);
  await choose(question, "3. ");
  assert.ok(await isAboveBar(question, "#prose > p:last-child"));
  const search = await openPage("lesson=eight&page=3", SMALL_PHONE);
  await search.waitForSelector("#timeline");
  await click(search, "lesson-on");
  assert.ok(await isAboveBar(search, "#screen"));
});

test("a long jump has a stop button", async () => {
  const page = await openPage("n=30", PHONE);
  await chooseFromMore(page, "last step");
  await page.tap("[name=stop]");
  await waitForText(page, "was stopped");
});

test("holding a step button repeats until it is released", async () => {
  const page = await openPage("n=8");
  await page.hover("[name=forward]");
  await page.mouse.down();
  await page.waitForFunction(() => /step ([5-9]|\d\d)/.test(document.querySelector("#status").textContent));
  await page.mouse.up();
  await page.waitForTimeout(200);
  const step = await readStep(page);
  await page.waitForTimeout(300);
  await click(page, "back");
  assert.equal(await readStep(page), step - 1);
});

test("clicking again and again on continue gives up no question", async () => {
  const page = await openPage("quiz&n=6&seed=7");
  const { x, y } = await page.locator("[name=go-on]").boundingBox();
  for (let clicks = 0; clicks < 8; clicks++) await page.mouse.click(x + 10, y + 10, { delay: 120 });
  await waitForText(page, "0 of 0 correct");
  await choose(page, "2");
  await waitForText(page, "of 1 correct");
});

test("the timeline can be dragged at every size", async () => {
  for (const device of [SMALL_PHONE, PHONE, PHONE_LANDSCAPE, LAPTOP]) {
    const page = await openPage("n=6", device);
    await page.waitForSelector("#timeline");
    const { x, y, width, height } = await page.locator("#timeline").boundingBox();
    const points = [0.02, 0.2, 0.4, 0.6].map((part) => ({ x: x + part * width, y: y + height / 2 }));
    if (device.hasTouch) await swipe(page, points);
    else await page.dragAndDrop("#timeline", "#timeline", { sourcePosition: { x: 8, y: 16 }, targetPosition: { x: 0.6 * width, y: 16 } });
    const last = Number(await page.getAttribute("#timeline", "max"));
    await page.waitForFunction((least) => Number(location.hash.split("step=")[1]) > least, last / 2);
  }
});

test("dragging across the board selects no text", async () => {
  const page = await openPage("n=8&step=23");
  await page.mouse.move(60, 100);
  await page.mouse.down();
  await page.mouse.move(900, 560, { steps: 5 });
  await page.mouse.up();
  assert.equal(await page.evaluate(() => `${getSelection()}`), "");
});

test("in a frame, a vertical swipe over the board scrolls the course page", async () => {
  const html = `<iframe width=370 height=640 src="${PAGE}#n=8&view=board"></iframe><div style="height:3000px"></div>`;
  const [page, frame] = await openCoursePage(html, PHONE);
  await waitForText(frame, "step 0");
  await swipe(page, [380, 340, 300, 260, 220, 180].map((y) => ({ x: 190, y })));
  await page.waitForFunction(() => scrollY > 50);
});

test("the browser's zoom enlarges the prose and the panes", async () => {
  const sizes = [];
  for (const zoom of [1, 1.5, 2]) {
    const viewport = { width: Math.round(1366 / zoom), height: Math.round(650 / zoom) };
    const page = await openPage("lesson=recursion&page=3", { viewport });
    const fontSize = (id) => page.$eval(id, (element) => parseFloat(getComputedStyle(element).fontSize));
    sizes.push([zoom * (await fontSize("#prose")), zoom * (await fontSize("#rows"))]);
  }
  for (const part of [0, 1]) assert.ok(sizes[1][part] > 1.15 * sizes[0][part] && sizes[2][part] > 1.15 * sizes[1][part], `${sizes}`);
});
