// Keeps the address and the browser's history in step with the app. Each entry holds what a reload
// must restore, so nothing depends on storage, which a browser may deny.
//
// Each mode gets an entry. The first dialog in a mode adds a spare entry, so that Back closes the
// dialog. If no dialog is open, Back skips from the spare entry to the previous mode.
import { lastDocument, sendRequest } from "./app.js";
import { message } from "./elements.js";
import { fields, setFields } from "./fields.js";
import { frameListeners, sendUserAction } from "./loop.js";

/** @typedef {{visit: number, isSpare: boolean, saved: string | null, fields: Record<string, string>}} Entry */

/** Entries are written at most this often, because Safari allows 100 writes in 30 seconds. */
const WRITE_INTERVAL_MS = 350;
/** Browsers limit the size of an entry, so a longer pasted text is not kept. */
const MAX_FIELD_LENGTH = 1 << 20;

/** Identifies the mode that an entry belongs to. */
let visit = 0;
let isSpare = false;
/** @type {string | undefined} */
let mode;
let written = "";
let writeTimer = 0;
let isWritePending = false;
/** The entry is not written while it has an invalid address, so that the user can correct it. */
let isJustOpened = false;

export function startHistory() {
  addEventListener("popstate", (event) => goToEntry(event.state));
  frameListeners.push(recordFrame);
  openEntry(history.state);
}

export function currentLink() {
  return `${location.href.split("#")[0]}#${lastDocument?.address ?? ""}`;
}

/** @param {Entry | null} entry */
function openEntry(entry) {
  visit = entry?.visit ?? newVisit();
  isSpare = entry?.isSpare ?? false;
  mode = undefined;
  written = "";
  isWritePending = false;
  isJustOpened = true;
  setFields({ ...entry?.fields, ...fields });
  const seed = Math.floor(Math.random() * 1e6);
  const address = location.hash.slice(1);
  sendUserAction({ type: "open", address, saved: entry?.saved, languages: navigator.languages, seed });
}

function newVisit() {
  return Math.max(Date.now(), visit + 1);
}

/** @param {Entry | null} entry */
function goToEntry(entry) {
  if (entry?.visit !== visit) return openEntry(entry);
  isSpare = entry.isSpare;
  write("replaceState");
  if (lastDocument?.can_close) sendUserAction({ type: "button", name: "close-dialog" });
  else if (!isSpare) history.back();
}

/** @param {import("./app.js").AppDocument} page */
function recordFrame(page) {
  if (isJustOpened && message.textContent) return;
  // A jump is recorded when it ends, so that a reload during the jump does not lose its goal.
  if (page.is_jumping) return;
  isJustOpened = false;
  mode ??= page.mode;
  if (page.mode !== mode) {
    mode = page.mode;
    visit = newVisit();
    isSpare = false;
    write("pushState");
  } else if (page.can_close && !isSpare) {
    write("replaceState");
    isSpare = true;
    write("pushState");
  } else {
    writeSoon();
  }
}

/** Writes the entry now, or when the interval since the last write has passed. */
export function writeSoon() {
  isWritePending = true;
  if (writeTimer) return;
  isWritePending = false;
  if (!write("replaceState")) return;
  writeTimer = setTimeout(() => {
    writeTimer = 0;
    if (isWritePending && !lastDocument?.is_jumping) writeSoon();
  }, WRITE_INTERVAL_MS);
}

/**
 * Returns false if the entry was already up to date.
 * @param {"pushState" | "replaceState"} method
 */
function write(method) {
  const kept = Object.entries(fields).filter(([, text]) => text.length <= MAX_FIELD_LENGTH);
  /** @type {Entry} */
  const entry = { visit, isSpare, saved: sendRequest({ type: "save" }).saved, fields: Object.fromEntries(kept) };
  const text = JSON.stringify([entry, currentLink()]);
  if (text === written && method === "replaceState") return false;
  written = text;
  // A sandboxed iframe may not be allowed to change its address, or to use the history at all.
  for (const url of [currentLink(), null]) {
    try {
      history[method](entry, "", url);
      break;
    } catch {
      continue;
    }
  }
  return true;
}
