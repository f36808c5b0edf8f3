// Starts the page.
import { sendRequest } from "./app.js";
import { startControls } from "./controls.js";
import { getElement, screen } from "./elements.js";
import { startHistory } from "./history.js";
import { scheduleFrame } from "./loop.js";
import { startPointer } from "./pointer.js";
import { showWhetherMoreIsBelow } from "./view.js";

const darkModeQuery = matchMedia("(prefers-color-scheme: dark)");
const reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");

function sendDisplaySettings() {
  sendRequest({ type: "display", is_dark: darkModeQuery.matches, has_reduced_motion: reducedMotionQuery.matches });
  scheduleFrame();
}

darkModeQuery.addEventListener("change", sendDisplaySettings);
reducedMotionQuery.addEventListener("change", sendDisplaySettings);
new ResizeObserver(scheduleFrame).observe(getElement("main"));
addEventListener("scroll", showWhetherMoreIsBelow, true);
document.documentElement.classList.toggle("has-full-screen", Boolean(document.fullscreenEnabled));
sendDisplaySettings();
startControls();
startPointer();
startHistory();
if (window === top) screen.focus({ preventScroll: true });
