// Handles taps, drags and the wheel on the stage. A vertical swipe is left to the browser.
import { screen } from "./elements.js";
import { sendUserAction } from "./loop.js";
import { lastStage, stageScroller } from "./view.js";

let pendingScroll = 0;
/** Whether the pane under the wheel used its last turn. If not, the page scrolls. */
let isWheelHandled = false;

export function startPointer() {
  // A touch fires `mousedown` only for a tap, and not for a swipe.
  screen.addEventListener("mousedown", (event) => {
    if (event.button === 0) sendUserAction({ type: "pointer", ...cellAt(event), gesture: "tap" });
  });
  screen.addEventListener("pointerdown", (event) => {
    sendUserAction({ type: "pointer", ...cellAt(event), gesture: "press" });
  });
  screen.addEventListener("pointermove", (event) => {
    if (event.buttons === 1) sendUserAction({ type: "pointer", ...cellAt(event), gesture: "drag" });
  });
  screen.addEventListener("wheel", handleWheel, { passive: false });
}

/**
 * Returns the character cell under the pointer.
 * @param {MouseEvent} event
 */
function cellAt(event) {
  const cell = lastStage?.cell ?? Infinity;
  const corner = screen.getBoundingClientRect();
  const x = Math.max(0, Math.floor((event.clientX - corner.x) / cell));
  const y = Math.max(0, Math.floor((event.clientY - corner.y) / cell / 2));
  return { x, y };
}

/**
 * Scrolls or zooms the pane under the pointer, unless the page itself has to scroll.
 * @param {WheelEvent} event
 */
function handleWheel(event) {
  if (event.ctrlKey || stageScroller().scrollHeight > stageScroller().clientHeight) return;
  const rowHeight = 2 * (lastStage?.cell ?? Infinity);
  pendingScroll += event.deltaY;
  while (Math.abs(pendingScroll) >= rowHeight) {
    const down = Math.sign(pendingScroll);
    isWheelHandled = sendUserAction({ type: "wheel", ...cellAt(event), down }).is_handled;
    pendingScroll -= down * rowHeight;
  }
  if (isWheelHandled) event.preventDefault();
}
