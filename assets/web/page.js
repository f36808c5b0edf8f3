// Glue between the browser and the app, which is WebAssembly. src/web/messages.rs has these types too.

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

/** The work of one frame. The rest is the browser's, so that the page never freezes. */
const WORK_MS = 12;
/** Safari refuses more than a hundred changes of address in half a minute. */
const ADDRESS_MS = 320;
/** One more than the largest file that the app reads, so that it can tell a larger one. */
const MAX_FILE_BYTES = (64 << 20) + 1;
/** The width of a letter, in ems, that fills a cell well. */
const LETTER_WIDTH = 0.602;
const CANNOT_START = "This browser cannot run the page. 이 브라우저에서는 페이지를 실행할 수 없습니다.";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

const room = element("room", HTMLElement);
const screen = element("screen", HTMLElement);
const rows = element("rows", HTMLElement);
const message = element("message", HTMLElement);
const picker = element("picker", HTMLInputElement);
const question = element("question", HTMLDialogElement);
const darkness = matchMedia("(prefers-color-scheme: dark)");

/** @type {Frame | undefined} */
let shown;
/** The width of a letter in ems, in whichever font the browser has found. */
let advance = 0;
let hasFailed = false;
let frameRequest = 0;
let sleep = 0;
let addressTimer = 0;
let scrolled = 0;

/** @param {unknown} cause */
function fail(cause) {
  if (!hasFailed) message.textContent = `${shown?.words["web.failed"] ?? CANNOT_START} (${cause})`;
  hasFailed = true;
}
addEventListener("error", (event) => fail(event.message));
addEventListener("unhandledrejection", (event) => fail(event.reason));

async function load() {
  const text = atob(element("program", HTMLScriptElement).text);
  const packed = new Blob([Uint8Array.from(text, (letter) => letter.charCodeAt(0))]);
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  const { instance } = await WebAssembly.instantiate(await unpacked.arrayBuffer());
  return /** @type {App} */ (/** @type {unknown} */ (instance.exports));
}
const app = await load();

/**
 * @param {{type: string} & Record<string, unknown>} request
 * @param {Uint8Array} file
 * @returns {Reply}
 */
function ask(request, file = new Uint8Array()) {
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
    const said = text();
    fail(said.startsWith("panicked") ? said : trap);
    throw trap;
  }
  /** @type {Reply} */
  const reply = JSON.parse(text());
  if (reply.message) message.textContent = reply.message;
  if (reply.download) download(...reply.download);
  return reply;
}

/**
 * Passes on what the user did.
 * @param {Parameters<typeof ask>} request
 */
function act(...request) {
  if (!hasFailed) message.textContent = "";
  wake();
  return ask(...request);
}

/** A hidden tab gets no animation frame, and so does nothing. */
function wake() {
  clearTimeout(sleep);
  frameRequest ||= requestAnimationFrame(() => {
    frameRequest = 0;
    const began = performance.now();
    let reply = ask({ type: "tick", milliseconds: began });
    while (reply.is_busy && performance.now() - began < WORK_MS) reply = ask({ type: "work" });
    const { frame } = ask({ type: "draw" });
    if (frame) show(frame);
    if (frame?.wait === 0) wake();
    else if (frame?.wait) sleep = setTimeout(wake, frame.wait);
  });
}

/** @param {Frame} frame */
function show(frame) {
  const root = document.documentElement;
  const font = frame.cell / LETTER_WIDTH;
  const sizes = { cell: frame.cell, font, advance: font * advance };
  for (const [name, size] of Object.entries(sizes)) root.style.setProperty(`--${name}`, `${size}px`);
  root.style.setProperty("--paper", frame.paper);
  root.style.setProperty("--ink", frame.ink);
  root.lang = frame.lang;
  screen.ariaLabel = frame.words["web.screen"];

  // The app has escaped all text in these.
  if (frame.scenery !== shown?.scenery) element("scenery", HTMLElement).innerHTML = frame.scenery;
  while (rows.children.length > frame.rows.length) rows.lastElementChild?.remove();
  frame.rows.forEach((html, y) => {
    const row = rows.children[y] ?? rows.appendChild(document.createElement("div"));
    if (html !== shown?.rows[y]) row.innerHTML = html;
  });
  showButtons("buttons", frame.buttons.filter((button) => !button.is_extra));
  showButtons("extras", frame.buttons.filter((button) => button.is_extra));
  if (frame.is_still) {
    setText(element("spoken-text", HTMLElement), frame.spoken[0]);
    setText(element("spoken-news", HTMLElement), frame.spoken[1]);
    addressTimer ||= setTimeout(followScene, ADDRESS_MS);
  }
  shown = frame;
}

/**
 * A screen reader would read text again that is only written again.
 * @param {HTMLElement} place
 * @param {string} text
 */
function setText(place, text) {
  if (place.textContent !== text) place.textContent = text;
}

/**
 * The elements stay, so that the focus does.
 * @param {string} id
 * @param {Button[]} buttons
 */
function showButtons(id, buttons) {
  const group = element(id, HTMLElement);
  while (group.children.length > buttons.length) group.lastElementChild?.remove();
  buttons.forEach(({ name, icon, label }, place) => {
    const button = group.querySelectorAll("button")[place] ?? group.appendChild(document.createElement("button"));
    button.name = name;
    button.dataset.icon = icon;
    setText(button, label);
  });
}

function link() {
  return new URL(`#${shown?.address ?? ""}`, location.href).href;
}

function followScene() {
  addressTimer = 0;
  // A bad address stays for as long as its message, so that it can be put right.
  if (link() === location.href || !shown?.is_still || message.textContent) return;
  try {
    history.replaceState(null, "", link());
  } catch {
    // A sandboxed frame may not change its address. The button still copies it.
  }
}

async function copyLink() {
  if (!shown) return;
  const { address, words } = shown;
  try {
    if (address !== null) await navigator.clipboard.writeText(link());
    message.textContent = words[address === null ? "web.no-link" : "web.copied"];
  } catch {
    message.textContent = `${words["web.copy-this"]} ${link()}`;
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
  // A folder can be dropped too, and cannot be read.
  const contents = await file.slice(0, MAX_FILE_BYTES).arrayBuffer().catch((cause) => `${cause}`);
  if (typeof contents === "string") return setText(message, `${file.name}: ${contents}`);
  const asked = act(request, new Uint8Array(contents)).question;
  if (!asked) return screen.focus();
  const size = element("size", HTMLInputElement);
  element("asked", HTMLElement).textContent = asked[0];
  element("cancel", HTMLElement).textContent = shown?.words["hint.close"] ?? "";
  size.valueAsNumber = asked[1];
  question.returnValue = "";
  question.onclose = () => {
    if (question.returnValue === "yes") act({ ...request, n: size.valueAsNumber }, new Uint8Array(contents));
    screen.focus();
  };
  question.showModal();
  size.select();
}

/** @param {string} url */
function openAddress(url) {
  const seed = Math.floor(Math.random() * 1e6);
  shown &&= { ...shown, is_still: false };
  act({ type: "open", address: new URL(url).hash.slice(1), languages: navigator.languages, seed });
}

function measure() {
  // The ruler has ten letters of 100 pixels. In a hidden frame it has no width yet.
  advance = element("ruler", HTMLElement).getBoundingClientRect().width / 1000;
  const { width, height } = room.getBoundingClientRect();
  ask({ type: "window", width, height, is_dark: darkness.matches });
  wake();
}

addEventListener("keydown", (event) => {
  const isTyped = event.key.length === 1 && event.getModifierState("AltGraph");
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !isTyped;
  const isForButton = event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(event.key);
  if (isShortcut || isForButton || question.open) return;
  if (event.key === "Tab" && event.target !== screen) return;
  // An input method hides the letter, but not where its key is.
  const letter = event.key === "Process" ? event.code.replace(/^(Key|Digit)/, "") : event.key;
  const key = letter === "Tab" && event.shiftKey ? "BackTab" : letter;
  if (["Control", "Shift", "Meta", "Alt"].includes(key)) return;
  if (act({ type: "key", key }).is_handled) event.preventDefault();
});

/**
 * @param {MouseEvent} event
 * @param {boolean} isDrag
 */
function point(event, isDrag) {
  if (!shown) return;
  const corner = screen.getBoundingClientRect();
  const x = Math.max(0, Math.floor((event.clientX - corner.x) / shown.cell));
  const y = Math.max(0, Math.floor((event.clientY - corner.y) / shown.cell / 2));
  act({ type: "pointer", x, y, is_drag: isDrag });
}

/**
 * Moves through a list, if one is open, by a row for each row's height.
 * @param {number} pixels
 */
function scrollList(pixels) {
  const row = 2 * (shown?.cell ?? Infinity);
  for (scrolled += pixels; Math.abs(scrolled) >= row; scrolled -= Math.sign(scrolled) * row) {
    act({ type: "button", name: scrolled > 0 ? "down" : "up" });
  }
}

// A finger makes a `mousedown` only if it taps, and not if it swipes.
screen.addEventListener("mousedown", (event) => {
  if (document.body.matches(".is-open")) document.body.classList.remove("is-open");
  else if (event.button === 0) point(event, false);
});
screen.addEventListener("pointermove", (event) => {
  if (event.pointerType === "touch") scrollList(-event.movementY);
  else if (event.buttons === 1) point(event, true);
});
screen.addEventListener("wheel", (event) => event.ctrlKey || scrollList(event.deltaY), { passive: true });
message.addEventListener("click", () => {
  if (!hasFailed && getSelection()?.isCollapsed) message.textContent = "";
});

document.querySelector("nav")?.addEventListener("click", (event) => {
  if (!(event.target instanceof HTMLButtonElement)) return;
  const { name } = event.target;
  const opens = name === "more" && !document.body.matches(".is-open");
  document.body.classList.toggle("is-open", opens || ["smaller", "larger"].includes(name));
  if (name === "link") void copyLink();
  else if (name === "open") picker.click();
  else if (name === "full") toggleFullScreen().catch((cause) => setText(message, `${cause}`));
  else act({ type: "button", name });
  // After a click, Space plays and does not press the button again.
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
// By the time of the event, followScene may have written over location.hash.
addEventListener("hashchange", (event) => openAddress(event.newURL));
darkness.addEventListener("change", measure);
new ResizeObserver(measure).observe(room);
document.body.classList.toggle("is-framed", !document.fullscreenEnabled);

measure();
openAddress(location.href);
if (window === top) screen.focus();
