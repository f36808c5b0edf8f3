// Shows the app's document and its stage.
import { sendRequest } from "./app.js";
import { dialog, getElement, message, screen, setText, timeline } from "./elements.js";
import { fields, fillFields, setFields } from "./fields.js";

/** The font size is chosen so that a letter of this width, in ems, fills one cell. */
const LETTER_WIDTH = 0.602;
/** A character of prose is about this wide, in ems. */
const PROSE_LETTER_WIDTH = 0.55;
const MIN_HIDDEN_PIXELS = 24;
/** These fields start empty each time that their dialog opens. */
const DIALOG_FIELDS = ["step", "steps-n"];

const root = document.documentElement;
const main = getElement("main");
const scene = getElement("scene");
const prose = getElement("prose");
const rows = getElement("rows");

/** @type {Record<string, string>} */
const shownRegions = {};
/** @type {import("./app.js").Stage | undefined} */
export let lastStage;
let shownOpening = "";
let shownAnswer = "";
let shouldRevealStage = false;
let shownSolutions = "";

export function drawPage() {
  const fontSize = parseFloat(getComputedStyle(document.body).fontSize);
  const width = Math.min(1000, Math.floor(root.clientWidth / fontSize / PROSE_LETTER_WIDTH));
  const { document: page } = sendRequest({ type: "document", width });
  if (page) showDocument(page);
  // The stage gets the room that the document leaves, so it is drawn second.
  const { stage } = sendRequest({ type: "stage", ...measureRoom() });
  if (stage) showStage(stage);
  scrollToNewProse();
  showWhetherMoreIsBelow();
}

/** Returns the element that scrolls the stage, which depends on the shape of the window. */
export function stageScroller() {
  return getComputedStyle(main).flexDirection === "column" ? main : scene;
}

/** A touch screen has no scroll bar, so a button says that there are more panes below. */
export function showWhetherMoreIsBelow() {
  const { scrollHeight, scrollTop, clientHeight } = stageScroller();
  getElement("below").hidden = scrollHeight - scrollTop - clientHeight < MIN_HIDDEN_PIXELS;
}

/** @param {import("./app.js").AppDocument} page */
function showDocument(page) {
  root.lang = page.lang;
  screen.ariaLabel = page.words["web.screen"];
  timeline.ariaLabel = page.words["web.timeline"];
  setText(getElement("close"), page.words["hint.close"]);
  getElement("below").ariaLabel = page.words["web.below"];
  getElement("editor").hidden = !page.editor;
  root.classList.toggle("has-stage", page.has_stage);
  root.classList.toggle("has-prose", page.regions.prose !== "");
  const hasDialogChanged = shownRegions["dialog-body"] !== page.regions["dialog-body"];
  const isOtherDialog = shownRegions["dialog-title"] !== page.regions["dialog-title"];
  for (const [id, html] of Object.entries(page.regions)) showRegion(id, html);
  if (isOtherDialog) getElement("dialog-body").scrollTop = 0;
  showButtons("header-buttons", page.header_buttons);
  showButtons("bar", page.bar_buttons);
  showTimeline(page.timeline);
  showDialog(page.has_dialog, hasDialogChanged);
  if (page.announcement !== null) setText(getElement("announcement"), page.announcement);
}

/**
 * @param {string} id
 * @param {string} html
 */
function showRegion(id, html) {
  if (shownRegions[id] === html) return;
  shownRegions[id] = html;
  const region = getElement(id);
  // Assigning to innerHTML is safe, because the app has escaped all text.
  region.innerHTML = html;
  fillFields(region);
}

/** A new page or question is shown from its beginning. The reason for an answer is brought into view. */
function scrollToNewProse() {
  const textOf = (/** @type {string} */ selector) => [...prose.querySelectorAll(selector)].map((block) => block.textContent).join();
  const opening = textOf("h2, p:not(.note, .list ~ *, label ~ *)");
  const answer = textOf(".list");
  if (opening !== shownOpening) {
    for (const scroller of [main, scene, prose]) scroller.scrollTop = 0;
  } else if (answer !== shownAnswer && prose.lastElementChild) {
    reveal(prose.lastElementChild);
  } else if (shouldRevealStage) {
    reveal(screen);
  }
  shownOpening = opening;
  shownAnswer = answer;
  shouldRevealStage = false;
}

/** Asks for the stage to be scrolled into view in the next frame, unless that frame has a new page. */
export function revealStageSoon() {
  shouldRevealStage = true;
}

/**
 * Scrolls down until an element's end is visible, but not past its beginning. Unlike `scrollIntoView`,
 * this allows for the footer, and never scrolls a course page around the frame.
 * @param {Element} element
 */
function reveal(element) {
  const isInScene = stageScroller() === main || scene.contains(element);
  const scroller = isInScene ? stageScroller() : prose;
  const visible = scroller.getBoundingClientRect();
  const footerHeight = isInScene ? getElement("footer").offsetHeight : 0;
  const { top, bottom } = element.getBoundingClientRect();
  scroller.scrollTop += Math.max(0, Math.min(bottom + 8 + footerHeight - visible.bottom, top - visible.top));
}

/**
 * Updates a group of buttons. Existing elements are reused, so that the keyboard focus is not lost.
 * @param {string} id
 * @param {import("./app.js").Button[]} buttons
 */
function showButtons(id, buttons) {
  const group = getElement(id);
  while (group.children.length > buttons.length) group.lastElementChild?.remove();
  buttons.forEach(({ name, icon, label, is_enabled }, index) => {
    const button = group.querySelectorAll("button")[index] ?? group.appendChild(document.createElement("button"));
    button.name = name;
    button.dataset.icon = icon;
    button.disabled = !is_enabled;
    setText(button, label);
  });
}

/** @param {import("./app.js").Timeline | null} state */
function showTimeline(state) {
  getElement("track").hidden = !state;
  if (!state) return;
  timeline.max = `${state.last}`;
  if (!timeline.matches(":active")) timeline.value = `${state.position}`;
  const marks = state.solutions.map((step) => `<i style="left:${(100 * step) / state.last}%"></i>`).join("");
  if (marks !== shownSolutions) getElement("solutions").innerHTML = marks;
  shownSolutions = marks;
}

/**
 * @param {boolean} isOpen
 * @param {boolean} hasChanged
 */
function showDialog(isOpen, hasChanged) {
  const body = getElement("dialog-body");
  if (isOpen && !dialog.open) {
    dialog.showModal();
    // Everything outside a modal dialog is covered by it.
    dialog.append(message);
    body.scrollTop = 0;
  } else if (!isOpen && dialog.contains(message)) {
    dialog.close();
    document.body.append(message);
    screen.focus({ preventScroll: true });
    setFields(Object.fromEntries(Object.entries(fields).filter(([name]) => !DIALOG_FIELDS.includes(name))));
  }
  if (!isOpen || !hasChanged) return;
  const selected = body.querySelector(".list [aria-current], [name=step], [name=steps-n]");
  if (selected instanceof HTMLElement) selected.focus();
  if (selected instanceof HTMLInputElement) selected.select();
}

/** Measures the room for the stage. A long caption does not count, so that the board never moves. */
function measureRoom() {
  const scroller = stageScroller();
  const captionHeight = parseFloat(getComputedStyle(getElement("explanation")).minHeight) || 0;
  const taken = getElement("banner").offsetHeight + captionHeight + getElement("progress").offsetHeight;
  return { width: getElement("room").clientWidth, height: Math.max(0, scroller.clientHeight - taken - 1) };
}

/** @param {import("./app.js").Stage} stage */
function showStage(stage) {
  // The ruler holds ten letters in a 100-pixel font. In a hidden iframe its width is still zero.
  const letterAdvance = getElement("ruler").getBoundingClientRect().width / 1000;
  const font = stage.cell / LETTER_WIDTH;
  const sizes = { cell: stage.cell, font, advance: font * letterAdvance };
  for (const [name, size] of Object.entries(sizes)) root.style.setProperty(`--${name}`, `${size}px`);
  root.style.setProperty("--paper", stage.paper);
  root.style.setProperty("--ink", stage.ink);
  screen.dataset.panes = JSON.stringify(stage.panes);

  if (stage.scenery !== lastStage?.scenery) getElement("scenery").innerHTML = stage.scenery;
  while (rows.children.length > stage.rows.length) rows.lastElementChild?.remove();
  stage.rows.forEach((html, y) => {
    const row = rows.children[y] ?? rows.appendChild(document.createElement("div"));
    if (html !== lastStage?.rows[y]) row.innerHTML = html;
  });
  lastStage = stage;
}
