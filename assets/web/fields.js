// Keeps what the user types, so that a field keeps its value when the HTML around it is replaced.
import { sendRequest } from "./app.js";

/** @type {Record<string, string>} */
export let fields = {};

/** @param {Record<string, string>} values */
export function setFields(values) {
  fields = values;
  sendRequest({ type: "fields", values });
  fillFields(document.body);
}

/** @param {HTMLElement} region */
export function fillFields(region) {
  for (const field of region.querySelectorAll("[name]")) {
    if (isField(field) && field.name in fields && field.value !== fields[field.name]) field.value = fields[field.name];
  }
}

/** @param {unknown} target */
export function isField(target) {
  return (
    target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement
  );
}
