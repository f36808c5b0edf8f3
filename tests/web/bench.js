// Compares the 128-bit SIMD kernel with the portable kernel in Chromium. The two kernels run in alternation.
import { PAGE, launch, waitForText } from "./browser.js";

const browser = await launch();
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
