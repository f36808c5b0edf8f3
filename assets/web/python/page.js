// Starts the page that has an editor and Python.
import "../page.js";
import { lastDocument, replyListeners, sendRequest } from "../app.js";
import { commands } from "../controls.js";
import { getElement } from "../elements.js";
import { frameListeners, runFrame, scheduleFrame, sendUserAction } from "../loop.js";
import { openEditor, replaceCode } from "./editor.js";
import { runProcess, stopPython } from "./interpreter.js";

let isProcessRunning = false;
let runsShown = 0;

/** @param {string} name */
function press(name) {
  sendUserAction({ type: "button", name });
  runFrame();
}

function abandonProcess() {
  if (isProcessRunning) stopPython();
  isProcessRunning = false;
}

/** @param {import("./worker.js").ProcessRequest} request */
async function runForChecker(request) {
  abandonProcess();
  isProcessRunning = true;
  const outcome = await runProcess(request).catch((cause) => `${cause}`);
  if (typeof outcome === "string") {
    abandonProcess();
    sendRequest({ type: "python-failed", cause: outcome });
  } else {
    isProcessRunning = false;
    sendRequest({ type: "process-ended", result: outcome.result }, outcome.contents);
  }
  scheduleFrame();
}

replyListeners.push((reply) => {
  if (reply.process) void runForChecker(reply.process);
  if (reply.code === null) return;
  openEditor(lastDocument?.editor?.is_for_recursion ?? false, () => press("run"));
  replaceCode(reply.code);
});

frameListeners.push(({ editor }) => {
  if (!editor?.is_running) abandonProcess();
  if (editor && !openEditor(editor.is_for_recursion, () => press("run"))) {
    sendUserAction({ type: "button", name: "replace-code" });
  }
  // On a phone the result is under the editor.
  if (editor && editor.runs_shown > runsShown) {
    const main = getElement("main");
    main.scrollTop += getElement("editor-status").getBoundingClientRect().top - main.getBoundingClientRect().top;
  }
  runsShown = editor?.runs_shown ?? 0;
  const task = document.querySelector("[name=task]");
  if (task instanceof HTMLSelectElement) getElement("editor").dataset.task = task.value;
});

addEventListener("change", scheduleFrame);
commands.licences = () => {
  getElement("dialog-body").replaceChildren(
    Object.assign(document.createElement("pre"), { textContent: getElement("licences").textContent?.trim() }),
  );
};
