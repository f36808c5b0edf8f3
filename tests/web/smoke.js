// Tries both pages in Firefox and in WebKit, through WebDriver. It needs firefox-esr, geckodriver and
// webkit2gtk-driver, and a display for WebKit: `xvfb-run npm run smoke`. Screenshots go to target/dist.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { PAGE, PYTHON_PAGE, projectPath } from "./browser.js";

const BROWSERS = {
  firefox: { driver: "geckodriver", capabilities: { "moz:firefoxOptions": { args: ["-headless"] } } },
  webkit: { driver: "WebKitWebDriver", capabilities: {} },
};

async function findFreePort() {
  const server = createServer();
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}

async function smokeTest(name, send) {
  const evaluate = (expression) => send("/execute/sync", { script: `return ${expression}`, args: [] });
  const click = async (selector) => {
    const element = await send("/element", { using: "css selector", value: selector });
    await send(`/element/${Object.values(element)[0]}/click`, {});
  };
  const waitFor = async (expression) => {
    for (let tries = 0; !(await evaluate(expression)); tries++) {
      if (tries === 300) assert.fail(`${expression}\n${await evaluate("document.body.innerText")}`);
      await sleep(200);
    }
  };
  const waitForText = (text) => waitFor(`document.body.innerText.includes(${JSON.stringify(text)})`);
  const saveScreenshot = async (part) =>
    writeFileSync(projectPath(`target/dist/${name}-${part}.png`), Buffer.from(await send("/screenshot"), "base64"));

  await send("/window/rect", { width: 1200, height: 760 });
  await send("/url", { url: `${PAGE}#lesson=recursion&page=3` });
  await waitForText("The call stack");
  await click("[name=lesson-on]");
  await waitFor("location.hash.includes('beat=1')");
  assert.notEqual(await evaluate("getComputedStyle(document.querySelector('[name=play]'), '::before').content"), "none");
  await saveScreenshot("lesson");
  await click("[name=menu]");
  await waitFor("document.querySelector('dialog').open");
  await evaluate("history.back()");
  await waitFor("!document.querySelector('dialog').open");
  await click("[name=forward]");
  await waitFor("history.state.saved.includes('\"has_left_script\":true')");
  await send("/refresh", {});
  await waitForText("you have changed this page");

  await send("/url", { url: PYTHON_PAGE });
  await waitForText("TODO");
  await click("[name=run]");
  await waitForText("expected 4 solutions");
  await waitForText("The board ");
  await waitFor("!document.querySelector('[name=stop-run]')");
  await saveScreenshot("python");
}

for (const [name, { driver, capabilities }] of Object.entries(BROWSERS)) {
  const port = await findFreePort();
  const child = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
  let address = `http://127.0.0.1:${port}/session`;
  const send = async (path, body, method = body ? "POST" : "GET") => {
    const headers = { "Content-Type": "application/json" };
    const { value } = await (await fetch(address + path, { method, headers, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${name}: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await sleep(1500);
    const session = await send("", { capabilities: { alwaysMatch: capabilities } });
    address += `/${session.sessionId}`;
    await smokeTest(name, send).finally(() => send("", undefined, "DELETE"));
    console.log(`${name} ${session.capabilities.browserVersion}: passed`);
  } finally {
    child.kill();
  }
}
