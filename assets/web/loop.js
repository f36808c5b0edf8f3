// Decides when the app works and when the page is drawn.
import { hasFailed, lastDocument, sendRequest } from "./app.js";
import { message } from "./elements.js";
import { drawPage } from "./view.js";

/** The app computes for at most this long in each frame, so that the page stays responsive. */
const WORK_BUDGET_MS = 12;

/** These functions are called after each frame. @type {((page: import("./app.js").AppDocument) => void)[]} */
export const frameListeners = [];
let frameRequest = 0;
let frameTimer = 0;

/**
 * Sends a user action to the app, clears the message and schedules a frame.
 * @param {Parameters<typeof sendRequest>} request
 */
export function sendUserAction(...request) {
  if (!hasFailed) message.textContent = "";
  scheduleFrame();
  return sendRequest(...request);
}

/** Schedules the next frame. A hidden tab gets no animation frames, so the app does no work there. */
export function scheduleFrame() {
  clearTimeout(frameTimer);
  frameRequest ||= requestAnimationFrame(runFrame);
}

export function runFrame() {
  cancelAnimationFrame(frameRequest);
  frameRequest = 0;
  const startTime = performance.now();
  let reply = sendRequest({ type: "tick", milliseconds: startTime });
  while (reply.is_busy && performance.now() - startTime < WORK_BUDGET_MS) reply = sendRequest({ type: "work" });
  drawPage();
  if (!lastDocument) return;
  for (const listener of frameListeners) listener(lastDocument);
  if (lastDocument.wait === 0) scheduleFrame();
  else if (lastDocument.wait) frameTimer = setTimeout(scheduleFrame, lastDocument.wait);
}
