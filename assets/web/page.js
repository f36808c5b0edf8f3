// This script connects the browser to the app, which runs as WebAssembly.
// The message types below must match those in src/web/messages.rs.

/**
 * @typedef {{name: string, icon: string, label: string, is_extra: boolean}} Button
 * @typedef {{
 *   columns: number, cell: number, rows: string[], scenery: string, paper: string, ink: string,
 *   lang: string, address: string | null, is_still: boolean, spoken: [string, string],
 *   buttons: Button[], words: Record<string, string>, wait: number | null,
 * }} Frame
 * @typedef {{
 *   is_handled: boolean, is_busy: boolean, message: string | null,
 *   question: [string, number] | null, download: [string, string] | null, frame: Frame | null,
 * }} Reply
 * @typedef {{
 *   memory: WebAssembly.Memory, room(length: number): number, answer(): void,
 *   reply_start(): number, reply_length(): number,
 * }} App
 */

/** The app computes for at most this long in each frame, so that the page stays responsive. */
const WORK_BUDGET_MS = 12;
/** Address updates are delayed, because Safari allows at most 100 of them in 30 seconds. */
const ADDRESS_DELAY_MS = 320;
/** This is one byte more than the app's file size limit, so that the app can detect an oversized file. */
const MAX_FILE_BYTES = (64 << 20) + 1;
/** The font size is chosen so that a letter of this width, in ems, fills one cell. */
const LETTER_WIDTH = 0.602;
const CANNOT_START = "This browser cannot run the page. 이 브라우저에서는 페이지를 실행할 수 없습니다.";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
function getElement(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

const viewport = getElement("room", HTMLElement);
const screen = getElement("screen", HTMLElement);
const rows = getElement("rows", HTMLElement);
const message = getElement("message", HTMLElement);
const picker = getElement("picker", HTMLInputElement);
const sizeDialog = getElement("question", HTMLDialogElement);
const darkModeQuery = matchMedia("(prefers-color-scheme: dark)");
const reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Frame | undefined} */
let lastFrame;
/** This is the measured width of a letter, in ems, in the font that the browser selected. */
let letterAdvance = 0;
let hasFailed = false;
let frameRequest = 0;
let frameTimer = 0;
let addressTimer = 0;
let pendingScroll = 0;

/** @param {unknown} cause */
function showFailure(cause) {
  if (!hasFailed) message.textContent = `${lastFrame?.words["web.failed"] ?? CANNOT_START} (${cause})`;
  hasFailed = true;
}
addEventListener("error", (event) => showFailure(event.message));
addEventListener("unhandledrejection", (event) => showFailure(event.reason));

async function loadApp() {
  const text = atob(getElement("program", HTMLScriptElement).text);
  const compressed = new Blob([Uint8Array.from(text, (letter) => letter.charCodeAt(0))]);
  const decompressed = new Response(compressed.stream().pipeThrough(new DecompressionStream("gzip")));
  const { instance } = await WebAssembly.instantiate(await decompressed.arrayBuffer());
  return /** @type {App} */ (/** @type {unknown} */ (instance.exports));
}
const app = await loadApp();

/**
 * @param {{type: string} & Record<string, unknown>} request
 * @param {Uint8Array} file
 * @returns {Reply}
 */
function sendRequest(request, file = new Uint8Array()) {
  if (hasFailed) throw new Error("the app has stopped");
  const line = new TextEncoder().encode(`${JSON.stringify(request)}\n`);
  const start = app.room(line.length + file.length);
  new Uint8Array(app.memory.buffer).set(line, start);
  new Uint8Array(app.memory.buffer).set(file, start + line.length);
  const text = () =>
    new TextDecoder().decode(new Uint8Array(app.memory.buffer, app.reply_start(), app.reply_length()));
  try {
    app.answer();
  } catch (trap) {
    const replyText = text();
    showFailure(replyText.startsWith("panicked") ? replyText : trap);
    throw trap;
  }
  /** @type {Reply} */
  const reply = JSON.parse(text());
  if (reply.message) message.textContent = reply.message;
  if (reply.download) download(...reply.download);
  return reply;
}

/**
 * Sends a user action to the app, clears the status message and schedules a redraw.
 * @param {Parameters<typeof sendRequest>} request
 */
function sendUserAction(...request) {
  if (!hasFailed) message.textContent = "";
  scheduleFrame();
  return sendRequest(...request);
}

/** Schedules the next frame. A hidden tab gets no animation frames, so the app does no work there. */
function scheduleFrame() {
  clearTimeout(frameTimer);
  if (frameRequest) return;
  frameRequest = requestAnimationFrame(() => {
    frameRequest = 0;
    const startTime = performance.now();
    let reply = sendRequest({ type: "tick", milliseconds: startTime });
    while (reply.is_busy && performance.now() - startTime < WORK_BUDGET_MS) reply = sendRequest({ type: "work" });
    const { frame } = sendRequest({ type: "draw" });
    if (frame) renderFrame(frame);
    if (frame?.wait === 0) scheduleFrame();
    else if (frame?.wait) frameTimer = setTimeout(scheduleFrame, frame.wait);
  });
}

/** @param {Frame} frame */
function renderFrame(frame) {
  const root = document.documentElement;
  const font = frame.cell / LETTER_WIDTH;
  const sizes = { cell: frame.cell, font, advance: font * letterAdvance };
  for (const [name, size] of Object.entries(sizes)) root.style.setProperty(`--${name}`, `${size}px`);
  root.style.setProperty("--paper", frame.paper);
  root.style.setProperty("--ink", frame.ink);
  root.lang = frame.lang;
  screen.ariaLabel = frame.words["web.screen"];

  // Assigning to innerHTML is safe here, because the app has escaped all text in the scenery and the rows.
  if (frame.scenery !== lastFrame?.scenery) getElement("scenery", HTMLElement).innerHTML = frame.scenery;
  while (rows.children.length > frame.rows.length) rows.lastElementChild?.remove();
  frame.rows.forEach((html, y) => {
    const row = rows.children[y] ?? rows.appendChild(document.createElement("div"));
    if (html !== lastFrame?.rows[y]) row.innerHTML = html;
  });
  showButtons("buttons", frame.buttons.filter((button) => !button.is_extra));
  showButtons("extras", frame.buttons.filter((button) => button.is_extra));
  if (frame.is_still) {
    setText(getElement("spoken-text", HTMLElement), frame.spoken[0]);
    setText(getElement("spoken-news", HTMLElement), frame.spoken[1]);
    if (!addressTimer) addressTimer = setTimeout(updateAddress, ADDRESS_DELAY_MS);
  }
  lastFrame = frame;
}

/**
 * Sets an element's text only if it has changed, because a screen reader announces every write.
 * @param {HTMLElement} target
 * @param {string} text
 */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Updates a group of buttons. Existing elements are reused, so that the keyboard focus is not lost.
 * @param {string} id
 * @param {Button[]} buttons
 */
function showButtons(id, buttons) {
  const group = getElement(id, HTMLElement);
  while (group.children.length > buttons.length) group.lastElementChild?.remove();
  buttons.forEach(({ name, icon, label }, index) => {
    const button = group.querySelectorAll("button")[index] ?? group.appendChild(document.createElement("button"));
    button.name = name;
    button.dataset.icon = icon;
    setText(button, label);
  });
}

function currentLink() {
  return new URL(`#${lastFrame?.address ?? ""}`, location.href).href;
}

function updateAddress() {
  addressTimer = 0;
  // An invalid address is kept while its error message is showing, so that the user can correct it.
  if (currentLink() === location.href || !lastFrame?.is_still || message.textContent) return;
  try {
    history.replaceState(null, "", currentLink());
  } catch {
    // A sandboxed iframe is not allowed to change its address, but the link button can still copy the link.
  }
}

async function copyLink() {
  if (!lastFrame) return;
  const { address, words } = lastFrame;
  try {
    if (address !== null) await navigator.clipboard.writeText(currentLink());
    message.textContent = words[address === null ? "web.no-link" : "web.copied"];
  } catch {
    message.textContent = `${words["web.copy-this"]} ${currentLink()}`;
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const type = name.endsWith(".svg") ? "image/svg+xml" : "application/json";
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  message.textContent = `${file.name}…`;
  const request = { type: "file", name: file.name };
  // Reading fails if the user dropped a folder instead of a file.
  const contents = await file.slice(0, MAX_FILE_BYTES).arrayBuffer().catch((cause) => `${cause}`);
  if (typeof contents === "string") return setText(message, `${file.name}: ${contents}`);
  const sizePrompt = sendUserAction(request, new Uint8Array(contents)).question;
  if (!sizePrompt) return screen.focus();
  const size = getElement("size", HTMLInputElement);
  getElement("asked", HTMLElement).textContent = sizePrompt[0];
  getElement("cancel", HTMLElement).textContent = lastFrame?.words["hint.close"] ?? "";
  size.valueAsNumber = sizePrompt[1];
  sizeDialog.returnValue = "";
  sizeDialog.onclose = () => {
    if (sizeDialog.returnValue === "yes") {
      sendUserAction({ ...request, n: size.valueAsNumber }, new Uint8Array(contents));
    }
    screen.focus();
  };
  sizeDialog.showModal();
  size.select();
}

/** @param {string} url */
function openAddress(url) {
  const seed = Math.floor(Math.random() * 1e6);
  if (lastFrame) lastFrame = { ...lastFrame, is_still: false };
  sendUserAction({ type: "open", address: new URL(url).hash.slice(1), languages: navigator.languages, seed });
}

function measureWindow() {
  // The ruler element holds ten letters in a 100-pixel font. In a hidden iframe its width is still zero.
  letterAdvance = getElement("ruler", HTMLElement).getBoundingClientRect().width / 1000;
  const { width, height } = viewport.getBoundingClientRect();
  const is_dark = darkModeQuery.matches;
  const has_reduced_motion = reducedMotionQuery.matches;
  sendRequest({ type: "window", width, height, is_dark, has_reduced_motion });
  scheduleFrame();
}

addEventListener("keydown", (event) => {
  const isTyped = event.key.length === 1 && event.getModifierState("AltGraph");
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !isTyped;
  const isForButton = event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(event.key);
  if (isShortcut || isForButton || sizeDialog.open) return;
  if (event.key === "Tab" && event.target !== screen) return;
  // An input method editor reports every key as "Process", so the letter is taken from the physical key code.
  const letter = event.key === "Process" ? event.code.replace(/^(Key|Digit)/, "") : event.key;
  const key = letter === "Tab" && event.shiftKey ? "BackTab" : letter;
  if (["Control", "Shift", "Meta", "Alt"].includes(key)) return;
  if (sendUserAction({ type: "key", key }).is_handled) event.preventDefault();
});

/**
 * Returns the character cell under the pointer.
 * @param {MouseEvent} event
 */
function cellAt(event) {
  const cell = lastFrame?.cell ?? Infinity;
  const corner = screen.getBoundingClientRect();
  const x = Math.max(0, Math.floor((event.clientX - corner.x) / cell));
  const y = Math.max(0, Math.floor((event.clientY - corner.y) / cell / 2));
  return { x, y };
}

/**
 * @param {MouseEvent} event
 * @param {boolean} isDrag
 */
function sendPointer(event, isDrag) {
  if (lastFrame) sendUserAction({ type: "pointer", ...cellAt(event), is_drag: isDrag });
}

/**
 * Scrolls what is under the pointer, by one row for each row height of scrolling.
 * @param {MouseEvent} event
 * @param {number} pixels
 */
function sendScroll(event, pixels) {
  const rowHeight = 2 * (lastFrame?.cell ?? Infinity);
  pendingScroll += pixels;
  while (Math.abs(pendingScroll) >= rowHeight) {
    sendUserAction({ type: "wheel", ...cellAt(event), down: Math.sign(pendingScroll) });
    pendingScroll -= Math.sign(pendingScroll) * rowHeight;
  }
}

// A touch fires `mousedown` only for a tap, and not for a swipe.
screen.addEventListener("mousedown", (event) => {
  if (document.body.matches(".is-open")) document.body.classList.remove("is-open");
  else if (event.button === 0) sendPointer(event, false);
});
screen.addEventListener("pointermove", (event) => {
  if (event.pointerType === "touch") sendScroll(event, -event.movementY);
  else if (event.buttons === 1) sendPointer(event, true);
});
screen.addEventListener(
  "wheel",
  (event) => {
    if (!event.ctrlKey) sendScroll(event, event.deltaY);
  },
  { passive: true },
);
message.addEventListener("click", () => {
  if (!hasFailed && getSelection()?.isCollapsed) message.textContent = "";
});

document.querySelector("nav")?.addEventListener("click", (event) => {
  if (!(event.target instanceof HTMLButtonElement)) return;
  const { name } = event.target;
  const opensMenu = name === "more" && !document.body.matches(".is-open");
  document.body.classList.toggle("is-open", opensMenu || ["smaller", "larger"].includes(name));
  if (name === "link") void copyLink();
  else if (name === "open") picker.click();
  else if (name === "full") toggleFullScreen().catch((cause) => setText(message, `${cause}`));
  else sendUserAction({ type: "button", name });
  // Move the focus to the screen after a click, so that Space starts playback instead of pressing the button.
  if (event.detail > 0) screen.focus();
});

async function toggleFullScreen() {
  await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
}

picker.addEventListener("change", () => {
  void openFile(picker.files?.[0]);
  picker.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void openFile(event.dataTransfer?.files[0]);
});
// Use the URL in the event, because updateAddress may already have overwritten location.hash.
addEventListener("hashchange", (event) => openAddress(event.newURL));
darkModeQuery.addEventListener("change", measureWindow);
reducedMotionQuery.addEventListener("change", measureWindow);
new ResizeObserver(measureWindow).observe(viewport);
document.body.classList.toggle("is-framed", !document.fullscreenEnabled);

measureWindow();
openAddress(location.href);
if (window === top) screen.focus();
