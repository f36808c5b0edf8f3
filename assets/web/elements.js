// Finds the elements of page.html, and shows messages.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function getElementOfKind(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id */
export function getElement(id) {
  return getElementOfKind(id, HTMLElement);
}

export const screen = getElement("screen");
export const message = getElement("message");
export const dialog = getElementOfKind("dialog", HTMLDialogElement);
export const timeline = getElementOfKind("timeline", HTMLInputElement);

/**
 * Sets an element's text only if it has changed, because a screen reader announces every write.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Decodes a file that the page holds as compressed base64 in a script element.
 * @param {string} id
 */
export async function readEmbeddedFile(id) {
  const text = atob(getElementOfKind(id, HTMLScriptElement).text);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
