// These helpers open the built pages from disk in Chromium. Set CHROMIUM to use a different executable.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const PAGE = new URL("../../target/dist/nqueens.html", import.meta.url).href;
export const PYTHON_PAGE = new URL("nqueens-python.html", PAGE).href;
export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 390, height: 664 } };
export const PHONE_LANDSCAPE = { ...PHONE, viewport: { width: 844, height: 390 } };

export const projectPath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  return chromium.launch({ executablePath });
}

export function waitForText(page, text, timeout = 20_000) {
  const hasText = (text) =>
    [...document.querySelectorAll("header, main, dialog[open], #message")].some((part) =>
      part.textContent.replace(/\s+/g, " ").includes(text),
    );
  return page.waitForFunction(hasText, text, { timeout });
}
