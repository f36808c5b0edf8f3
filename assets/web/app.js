// Exchanges requests and replies with the app, which runs as WebAssembly.
// The types below must match those in src/web/messages.rs.
import { message, readEmbeddedFile } from "./elements.js";

/**
 * @typedef {{type: string} & Record<string, unknown>} Request
 * @typedef {{name: string, icon: string, label: string, is_enabled: boolean}} Button
 * @typedef {{position: number, last: number, solutions: number[]}} Timeline
 * @typedef {{
 *   regions: Record<string, string>, header_buttons: Button[], bar_buttons: Button[],
 *   timeline: Timeline | null,
 *   editor: {is_running: boolean, runs_shown: number, is_for_recursion: boolean} | null, can_close: boolean,
 *   has_stage: boolean, has_dialog: boolean, lang: string,
 *   address: string | null, mode: string, is_jumping: boolean, announcement: string | null,
 *   words: Record<string, string>, wait: number | null,
 * }} AppDocument
 * @typedef {{
 *   cell: number, rows: string[], scenery: string, panes: [string, number[]][], paper: string, ink: string,
 * }} Stage
 * @typedef {{
 *   is_handled: boolean, is_busy: boolean, message: string | null, download: [string, string] | null,
 *   saved: string | null, code: string | null, process?: import("./python/worker.js").ProcessRequest | null,
 *   document: AppDocument | null, stage: Stage | null,
 * }} Reply
 * @typedef {{
 *   memory: WebAssembly.Memory, room(length: number): number, answer(): void,
 *   reply_start(): number, reply_length(): number,
 * }} Exports
 */

const CANNOT_START = "This browser cannot run the page. 이 브라우저에서는 페이지를 실행할 수 없습니다.";

/** The last document that the app has sent. @type {AppDocument | undefined} */
export let lastDocument;
export let hasFailed = false;
/** These functions are called with each reply. @type {((reply: Reply) => void)[]} */
export const replyListeners = [];

/** @param {unknown} cause */
function showFailure(cause) {
  if (!hasFailed) message.textContent = `${lastDocument?.words["web.failed"] ?? CANNOT_START} (${cause})`;
  hasFailed = true;
}
addEventListener("error", (event) => {
  // Browsers report as an error that a resize was handled one frame late.
  if (!event.message.startsWith("ResizeObserver")) showFailure(event.message);
});
addEventListener("unhandledrejection", (event) => showFailure(event.reason));

const { instance } = await WebAssembly.instantiate(await readEmbeddedFile("program"));
const app = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));

/**
 * @param {Request} request
 * @param {Uint8Array} file
 * @returns {Reply}
 */
export function sendRequest(request, file = new Uint8Array()) {
  if (hasFailed) throw new Error("the app has stopped");
  // Half of a surrogate pair is not text, and the app would reject it.
  const wellFormed = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
  const line = new TextEncoder().encode(`${JSON.stringify(request, wellFormed)}\n`);
  const start = app.room(line.length + file.length) >>> 0;
  new Uint8Array(app.memory.buffer).set(line, start);
  new Uint8Array(app.memory.buffer).set(file, start + line.length);
  const text = () =>
    new TextDecoder().decode(new Uint8Array(app.memory.buffer, app.reply_start() >>> 0, app.reply_length()));
  try {
    app.answer();
  } catch (trap) {
    const replyText = text();
    showFailure(replyText.startsWith("panicked") ? replyText : trap);
    throw trap;
  }
  /** @type {Reply} */
  const reply = JSON.parse(text());
  if (reply.document) lastDocument = reply.document;
  if (reply.message) message.textContent = reply.message;
  if (reply.download) download(...reply.download);
  for (const listener of replyListeners) listener(reply);
  return reply;
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const type = name.endsWith(".svg") ? "image/svg+xml" : "application/octet-stream";
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
