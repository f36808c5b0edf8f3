// Handles the keyboard, the buttons, the fields, the timeline, and files.
import { hasFailed, lastDocument } from "./app.js";
import { dialog, getElement, getElementOfKind, message, screen, setText, timeline } from "./elements.js";
import { fields, isField, setFields } from "./fields.js";
import { currentLink, writeSoon } from "./history.js";
import { runFrame, sendUserAction } from "./loop.js";
import { revealStageSoon, stageScroller } from "./view.js";

/** This is one byte more than the app's file size limit, so that the app can detect an oversized file. */
const MAX_FILE_BYTES = (64 << 20) + 1;
const REPEATING_BUTTONS = ["back", "forward"];
/** These buttons change the stage, which on a phone may be under the text. */
const MOVING_BUTTONS = ["back", "forward", "play", "lesson-on", "difference", "next-solution", "next-output"];
const REPEAT_DELAY_MS = 400;
const REPEAT_INTERVAL_MS = 90;

const picker = getElementOfKind("picker", HTMLInputElement);

/** What the script does for a button, after the app has been told. @type {Record<string, () => unknown>} */
export const commands = {
  link: copyLink,
  copy: copyDownloadedText,
  open: () => picker.click(),
  full: () => toggleFullScreen().catch((cause) => setText(message, `${cause}`)),
  "check-output": showReport,
  "scroll-down": () => stageScroller().scrollBy({ top: stageScroller().clientHeight / 2 }),
};

let repeatTimer = 0;
let hasRepeated = false;
let isDraggingTimeline = false;

export function startControls() {
  addEventListener("keydown", handleKey);
  addEventListener("click", handleClick);
  addEventListener("input", handleInput);
  startRepeating();
  timeline.addEventListener("change", () => (isDraggingTimeline = false));
  timeline.addEventListener("pointerup", () => screen.focus({ preventScroll: true }));
  dialog.addEventListener("close", () => {
    if (lastDocument?.has_dialog && !dialog.open) sendUserAction({ type: "button", name: "close-dialog" });
  });
  picker.addEventListener("change", () => {
    void openFile(picker.files?.[0]);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void openFile(event.dataTransfer.files[0]);
  });
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const { target } = event;
  if (target instanceof HTMLInputElement && event.key === "Enter" && !event.isComposing) {
    event.preventDefault();
    return pressButtonAfter(target);
  }
  if (dialog.open && event.key === "Escape") {
    event.preventDefault();
    sendUserAction({ type: "button", name: "close-dialog" });
    return runFrame();
  }
  if (!event.key || isField(target) || (target instanceof HTMLElement && target.isContentEditable)) return;
  const isTyped = event.key.length === 1 && event.getModifierState("AltGraph");
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !isTyped;
  const isForButton = target instanceof Element && target.matches("button, a") && [" ", "Enter"].includes(event.key);
  if (isShortcut || isForButton) return;
  if (event.key === "Tab" && target !== screen) return;
  // An input method editor reports every key as "Process", so the letter is taken from the physical key code.
  const letter = event.key === "Process" ? event.code.replace(/^(Key|Digit)/, "") : event.key;
  const key = letter === "Tab" && event.shiftKey ? "BackTab" : letter;
  if (["Control", "Shift", "Meta", "Alt"].includes(key)) return;
  if (sendUserAction({ type: "key", key }).is_handled) event.preventDefault();
  // The key may have opened a dialog, which must have the focus before the next key.
  if (!event.repeat) runFrame();
}

/**
 * Presses the first button after a field, as Enter does in a form.
 * @param {HTMLInputElement} field
 */
function pressButtonAfter(field) {
  const button = field.parentElement?.parentElement?.querySelector(`.field-${field.name} ~ .row button`);
  if (button instanceof HTMLElement) button.click();
}

/** @param {MouseEvent} event */
function handleClick(event) {
  const { target } = event;
  if (target === dialog) return dialog.close();
  if (target === message && !hasFailed && getSelection()?.isCollapsed) message.textContent = "";
  const button = target instanceof Element ? target.closest("button") : null;
  if (!button || button.closest(".cm-editor")) return;
  if (hasRepeated) {
    hasRepeated = false;
    return;
  }
  // After a click, Space should start playback instead of pressing the button again.
  if (event.detail > 0 && !dialog.open) screen.focus({ preventScroll: true });
  const { name, dataset } = button;
  if (MOVING_BUTTONS.includes(name)) revealStageSoon();
  if (dataset.choice) sendUserAction({ type: "choice", index: Number(dataset.choice) });
  else sendUserAction({ type: "button", name });
  runFrame();
  void commands[name]?.();
}

/** @param {Event} event */
function handleInput({ target }) {
  if (target === timeline) {
    sendUserAction({ type: "timeline", step: timeline.valueAsNumber, is_drag: isDraggingTimeline });
    isDraggingTimeline = true;
  } else if (isField(target) && target.name) {
    setFields({ ...fields, [target.name]: target.value });
    writeSoon();
  }
}

/** Makes a step button repeat while it is held down. */
function startRepeating() {
  const bar = getElement("bar");
  bar.addEventListener("pointerdown", ({ target, button }) => {
    if (!(target instanceof HTMLButtonElement) || !REPEATING_BUTTONS.includes(target.name) || button !== 0) return;
    const { name } = target;
    const repeat = () => {
      hasRepeated = true;
      sendUserAction({ type: "button", name });
      repeatTimer = setTimeout(repeat, REPEAT_INTERVAL_MS);
    };
    clearTimeout(repeatTimer);
    repeatTimer = setTimeout(repeat, REPEAT_DELAY_MS);
  });
  bar.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const type of ["pointerup", "pointercancel", "pointerout", "blur"]) {
    addEventListener(type, () => clearTimeout(repeatTimer));
  }
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (hasRepeated = false), true);
}

function showReport() {
  const region = getElement(dialog.open ? "dialog-body" : "prose");
  region.querySelector("[name=check-output]")?.scrollIntoView({ block: "start" });
}

async function copyLink() {
  if (!lastDocument) return;
  const { address, words } = lastDocument;
  try {
    if (address !== null) await navigator.clipboard.writeText(currentLink());
    message.textContent = words[address === null ? "web.no-link" : "web.copied"];
  } catch {
    message.textContent = `${words["web.copy-this"]} ${currentLink()}`;
  }
}

/** The text is selected as well, so that the user can copy it if the browser does not let the page. */
function copyDownloadedText() {
  getElementOfKind("downloaded", HTMLTextAreaElement).select();
  // Unlike navigator.clipboard, this works in a sandboxed iframe, where the text is most needed.
  if (document.execCommand("copy")) message.textContent = lastDocument?.words["web.text-copied"] ?? "";
}

async function toggleFullScreen() {
  await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  message.textContent = `${file.name}…`;
  // Reading fails if the user dropped a folder instead of a file.
  const contents = await file.slice(0, MAX_FILE_BYTES).arrayBuffer().catch((cause) => `${cause}`);
  if (typeof contents === "string") return setText(message, `${file.name}: ${contents}`);
  sendUserAction({ type: "file", name: file.name }, new Uint8Array(contents));
  runFrame();
  showReport();
}
