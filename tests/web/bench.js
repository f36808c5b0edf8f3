// Measures the pages in Chromium. Each figure is a ratio to a baseline that runs in alternation with it.
// To compare the opening time with another build, pass the path of its nqueens.html.
import { pathToFileURL } from "node:url";
import { PAGE, PYTHON_PAGE, launch, waitForText } from "./browser.js";

const OPENINGS = 15;
const browser = await launch();

/** Returns the milliseconds from the start of loading until the board has been drawn. */
async function timeOpening(address) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 650 } });
  await page.addInitScript(() => {
    window.opened = new Promise((done) => {
      const check = () => {
        if (document.querySelector("#rows span")) setTimeout(() => done(performance.now()));
        else requestAnimationFrame(check);
      };
      check();
    });
  });
  await page.goto(`${address}#n=8`);
  const time = await page.evaluate(() => window.opened);
  await page.close();
  return time;
}

const pages = [...process.argv.slice(2).map((path) => pathToFileURL(path).href), PAGE, PYTHON_PAGE];
const openings = pages.map(() => []);
for (let round = 0; round < OPENINGS; round++) {
  for (const [index, address] of pages.entries()) openings[index].push(await timeOpening(address));
}
const medians = openings.map((times) => times.sort((a, b) => a - b)[OPENINGS >> 1]);
for (const [index, address] of pages.entries()) {
  const ratio = (medians[index] / medians[0]).toFixed(2);
  console.log(`${address.split("/").pop()} opens in ${medians[index].toFixed(0)} ms, ${ratio}× the first page`);
}

const page = await browser.newPage();
await page.addInitScript(() => {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (bytes) => (window.loaded = await instantiate(bytes));
});
await page.goto(PAGE);
await waitForText(page, "step 0");
const [portable, vector] = await page.evaluate(() => {
  const times = [[], []];
  for (let round = 0; round < 5; round++) {
    for (const [kernel, isPortable] of [true, false].entries()) {
      const startTime = performance.now();
      if (window.loaded.instance.exports.count_solutions(14, isPortable) !== 365_596) throw new Error("miscounted");
      times[kernel].push(performance.now() - startTime);
    }
  }
  return times.map((all) => all.sort((a, b) => a - b)[2]);
});
console.log(`the tree of N=14: ${vector.toFixed(0)} ms, ${(portable / vector).toFixed(2)}× the portable kernel's speed`);
await browser.close();
