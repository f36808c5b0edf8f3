// Tests the page that has an editor and Python.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { LAPTOP, PYTHON_PAGE, projectPath, waitForText } from "./browser.js";
import { choose, click, denyStorage, drop, folder, openPage, press, reload } from "./setup.js";

const RUN_TIME_MS = 150_000;
const nqueens = (...words) => spawnSync(projectPath("target/debug/nqueens"), words, { encoding: "utf8", env: { ...process.env, LC_ALL: "C" } }).stdout;
const CORRECT = nqueens("code", "--code", "python");
const BUGGY = readFileSync(projectPath("docs/examples/mine.py"), "utf8");

const openEditor = (address = "", prepare = undefined) => openPage(address, LAPTOP, prepare, PYTHON_PAGE);

async function start(page, code, task) {
  await drop(page, "mine.py", code);
  await page.waitForFunction((code) => Object.values(sessionStorage).includes(code), code);
  await page.selectOption("[name=task]", task);
  await click(page, "run");
}

/** Runs a program to the end, and returns the verdict or the error. */
async function run(page, code, task = "all") {
  await start(page, code, task);
  await page.waitForSelector("[name=stop-run]", { state: "detached", timeout: RUN_TIME_MS });
  return `${await page.innerText("#banner")} ${await page.innerText("#editor-status")}`.trim();
}

test("the last page of the class leads to the starter, and Python does not start until it is needed", async () => {
  const page = await openPage("lesson=recap&page=3&algorithm=promising&lang=ko");
  await page.click("#prose a");
  await waitForText(page, "TODO");
  assert.match(await page.innerText("#code"), /promising/);
  await waitForText(page, "내려받기");
  assert.equal(page.workers().length, 0);
  await click(page, "licences");
  await waitForText(page, "Mozilla Public License");
  await press(page, "Escape");
  await page.goBack();
  await waitForText(page, "숙제");
});

test("the code survives a reload without storage, is in no address, and can be downloaded", async () => {
  const page = await openEditor("", denyStorage);
  await page.click(".cm-line");
  await press(page, "Control+a");
  await page.keyboard.type("mine = '여왕 </script>'");
  await click(page, "starter");
  await choose(page, "keep my code");
  await page.goto(`${PYTHON_PAGE}#editor=recursion`);
  await waitForText(page, "Prints every ordering");
  await page.goto(`${PYTHON_PAGE}#editor`);
  await waitForText(page, "여왕");
  await reload(page);
  assert.equal(page.url(), `${PYTHON_PAGE}#editor`);
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, "download-code")]);
  assert.equal(file.suggestedFilename(), "queens.py");
  assert.equal(readFileSync(await file.path(), "utf8"), "mine = '여왕 </script>'");
});

test("a run gives the verdict, the board and the mistake that the terminal gives", async () => {
  const page = await openEditor();
  await waitForText(page, "TODO");
  assert.match(await run(page, nqueens("code", "--starter", "--code", "python")), /^wrong/);
  assert.match(await run(page, CORRECT), /^right/);
  await click(page, "next-solution");
  await waitForText(page, "Solution 1");
  assert.match(await run(page, "def broken(:\n"), /Compile error: .*SyntaxError/);

  assert.match(await run(page, BUGGY, "count"), /^wrong expected 4 solutions/);
  await click(page, "difference");
  writeFileSync(`${folder}/mine.py`, BUGGY);
  const sentence = "Row 2, column 5 is safe, but this test rejects it because of `rising[7]`";
  assert.ok(nqueens("run", "6", `${folder}/mine.py`, "--report").includes(sentence));
  await waitForText(page, sentence.replaceAll("`", ""));
  await waitForText(page, "does not search for a fix");

  const countsOnly = BUGGY.replace("column[col] = falling", "column[col] = rising[row + col] = falling");
  assert.match(await run(page, countsOnly), /select “print the count”/);

  await page.selectOption("[name=task]", "recursion");
  await page.fill("[name=input]", "4 5");
  await run(page, "def f(k):\n    return k if k < 2 else f(k - 1) + f(k - 2)\nprint(f(int(input().split()[1])))\n", "recursion");
  await click(page, "more");
  await press(page, ">");
  await waitForText(page, "calls 15");
});

test("one program cannot disturb the next, and what the browser lacks is not the program's fault", async () => {
  const page = await openEditor();
  await run(page, "import builtins, sys\nopen(0).read()\nbuiltins.int = None\nsys.stdout.close()\nsys.stdin = None\n");
  assert.match(await run(page, CORRECT), /^right/);
  const withState = CORRECT.replace("int(input())", 'int(next(__import__("fileinput").input("-")))');
  assert.match(await run(page, `import time\ntime.sleep(30)\n${withState}`), /^right/);
  for (const needs of ["import numpy", "import threading\nthreading.Thread(target=int).start()"]) {
    assert.match(await run(page, `${needs}\n${CORRECT}`), /^no verdict.*does not have/s);
  }
});

test("a program is stopped at each limit, or by the stop button", async () => {
  const page = await openEditor();
  const queens = "n = int(input())  # queens\n";
  for (const [code, expected] of [
    [`${queens}while True:\n    pass\n`, /infinite loop/],
    [`${queens}while True:\n    print("x" * 10**7)\n`, /64 MiB/],
    [`${queens}boards = [bytearray(10**8) for _ in range(99)]\n`, /1 GiB/],
    [`${queens}import time\nwhile time.time():\n    pass\n`, /10 s/],
  ]) {
    await start(page, code, "all");
    await page.waitForFunction((source) => RegExp(source).test(document.querySelector("#banner").textContent), expected.source, { timeout: RUN_TIME_MS });
    if (await page.locator("[name=stop-run]").count()) await click(page, "stop-run");
  }
  await waitForText(page, "stopped the run");
  await page.waitForTimeout(3000);
  assert.equal(page.workers().length, 0);
  assert.match(await run(page, CORRECT), /^right/);
});

test("a program cannot make a request, even with the worker's own functions", async (context) => {
  let connections = 0;
  const server = createServer((_, response) => response.end()).on("connection", () => connections++);
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  context.after(() => server.close());
  const address = `127.0.0.1:${server.address().port}`;
  const page = await openEditor("editor=recursion");
  await run(page, "print(1)\n", "recursion");
  const outcomes = await page.workers()[0].evaluate((address) => {
    const viaSocket = () => new Promise((done, fail) => Object.assign(new WebSocket(`ws://${address}`), { onopen: done, onerror: fail }));
    const viaFetch = () => self.WorkerGlobalScope.prototype.fetch.call(self, `http://${address}`, { mode: "no-cors" });
    return Promise.allSettled([viaSocket(), viaFetch(), import(`http://${address}/a.js`)]).then((all) => all.map(({ status }) => status));
  }, address);
  await run(page, `import urllib.request\nurllib.request.urlopen("http://${address}", timeout=1)\n`, "recursion");
  assert.deepEqual([outcomes, connections], [Array(3).fill("rejected"), 0]);
});
