// Walks through both classes with the "next" button alone, at the sizes of phones and of a laptop.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, PHONE, PHONE_LANDSCAPE, SMALL_PHONE } from "./browser.js";
import { openPage } from "./setup.js";

const CLASSES = ["lesson", "lesson=backtracking"];
const PROJECTOR = { viewport: { width: 2400, height: 1300 } };
const KEY_NAMES = /\b(Press|PgDn|PageDown|Enter|Esc|Tab|Space|arrow keys?)\b|키를|키로|nqueens (run|code|estimate)/;
const MIN_BOARD_PIXELS = 90;

/** Runs in the page. Presses "next" to the end, and describes each screen on the way. */
function walkClass() {
  const isShown = (element) => element.checkVisibility();
  const findCutText = () => {
    const cut = [];
    for (const element of document.querySelectorAll("header *, #prose *, #banner *, footer *, nav *, #screen")) {
      if (!isShown(element) || element.closest("#track")) continue;
      const box = element.getBoundingClientRect();
      const container = (element.closest("#prose, #room, #banner, footer") ?? document.body).getBoundingClientRect();
      const isOutside = box.left < container.left - 1 || box.right > container.right + 1;
      const isClipped = element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1;
      if (isOutside || isClipped) cut.push(element.textContent.slice(0, 60));
    }
    const rows = [...document.querySelectorAll("#rows > div")].map((row) => row.textContent);
    return [...cut, ...rows.filter((row) => /\p{Letter}…/u.test(row))];
  };
  const screens = [];
  const next = document.querySelector("[name=lesson-on]");
  while (!document.querySelector("#notice").textContent.match(/last page|마지막 페이지/) && screens.length < 300) {
    const cell = parseFloat(document.documentElement.style.getPropertyValue("--cell"));
    const panes = JSON.parse(document.querySelector("#screen").dataset.panes);
    const buttons = [...document.querySelectorAll("nav button, #prose button")].map((button) => button.getBoundingClientRect());
    screens.push({
      place: document.querySelector("#prose .note").textContent.split(" ").pop(),
      text: document.querySelector("main").innerText,
      cut: findCutText(),
      panes: panes.map(([name, [, , width, height]]) => ({ name, rows: height, pixels: Math.min(width, 2 * height) * cell })),
      smallestButton: Math.min(...buttons.flatMap(({ width, height }) => [width, height])),
      nextButton: JSON.stringify(next.getBoundingClientRect()),
    });
    next.click();
  }
  return screens;
}

async function walk(address, device) {
  // With the clock stopped, playback waits for the next press, so each walk sees the same screens.
  const page = await openPage(address, { ...device, reducedMotion: "reduce" }, () => (performance.now = () => 0));
  const screens = await page.evaluate(walkClass);
  await page.context().close();
  return screens;
}

for (const lesson of CLASSES) {
  test(`#${lesson} has all of its text and panes at every size, in both languages`, async () => {
    const reference = await walk(lesson, PROJECTOR);
    const [, pageCount] = reference[0].place.split("/");
    assert.equal(new Set(reference.map(({ place }) => place)).size, Number(pageCount));
    const faults = [];
    for (const device of [SMALL_PHONE, PHONE, PHONE_LANDSCAPE, LAPTOP]) {
      for (const lang of ["en", "ko"]) {
        const screens = await walk(`${lesson}&lang=${lang}`, device);
        assert.deepEqual(screens.map(({ place }) => place), reference.map(({ place }) => place));
        screens.forEach((screen, index) => {
          const add = (fault) => faults.push(`${device.viewport.width}×${device.viewport.height} ${lang} ${screen.place}: ${fault}`);
          for (const text of screen.cut) add(`cut: ${text}`);
          for (const { name } of reference[index].panes) {
            const pane = screen.panes.find((other) => other.name === name);
            if (!pane || pane.rows < 2) add(`no ${name}`);
            else if (name === "Board" && pane.pixels < MIN_BOARD_PIXELS) add(`the board has ${pane.pixels} pixels`);
          }
          if (KEY_NAMES.test(screen.text)) add(`names ${screen.text.match(KEY_NAMES)[0]}`);
          if (device.hasTouch && screen.smallestButton < 44) add(`a button has ${screen.smallestButton} pixels`);
          if (screen.nextButton !== screens[0].nextButton) add("the next button has moved");
        });
      }
    }
    assert.deepEqual([...new Set(faults)], []);
  });
}
