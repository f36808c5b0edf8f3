// These helpers open the built page from disk in Chromium. Set CHROMIUM to use a different executable.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export const PAGE = new URL("../../target/dist/nqueens.html", import.meta.url).href;
export const LAPTOP = { viewport: { width: 1366, height: 700 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const PHONE_LANDSCAPE = { ...PHONE, viewport: { width: 844, height: 390 } };

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  return chromium.launch({ executablePath });
}

export function readRows(page) {
  return page.locator("#rows > div").allTextContents();
}

export function waitForText(page, text) {
  const hasText = (text) => document.querySelector("#rows").textContent.replace(/\s+/g, " ").includes(text);
  return page.waitForFunction(hasText, text, { timeout: 20_000 });
}
