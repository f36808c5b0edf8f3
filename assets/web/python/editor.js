// The code editor, and the storage of the student's code.
import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { EditorView, basicSetup } from "codemirror";
import { getElement } from "../elements.js";
import { fields, setFields } from "../fields.js";
import { writeSoon } from "../history.js";

/** The first belongs to this tab, so two tabs do not replace each other's code. The second outlives the tab. */
const STORES = /** @type {const} */ (["sessionStorage", "localStorage"]);

const highlighting = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "keyword" },
  { tag: [tags.string, tags.number], class: "literal" },
  { tag: tags.comment, class: "comment" },
]);

/** @type {EditorView | undefined} */
let view;
let storageKey = "";

/**
 * Opens the editor with the stored code. Returns false if it has just opened, and there is no code.
 * @param {boolean} isForRecursion The homework of the second class must not replace that of the first.
 * @param {() => void} run
 */
export function openEditor(isForRecursion, run) {
  const key = isForRecursion ? "nqueens-recursion" : "nqueens-code";
  if (key === storageKey) return true;
  storageKey = key;
  view?.destroy();
  const code = readStoredCode();
  const runKey = {
    key: "Shift-Enter",
    run: () => {
      run();
      return true;
    },
  };
  const extensions = [
    keymap.of([runKey, indentWithTab]),
    basicSetup,
    python(),
    indentUnit.of("    "),
    syntaxHighlighting(highlighting),
    EditorView.contentAttributes.of({ "aria-label": "Python" }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged) storeCode(update.state.doc.toString());
    }),
  ];
  view = new EditorView({ doc: code, extensions, parent: getElement("code") });
  setFields({ ...fields, code });
  return code !== "";
}

/**
 * Replaces the code, as an edit that can be undone.
 * @param {string} code
 */
export function replaceCode(code) {
  view?.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: code } });
}

function readStoredCode() {
  for (const store of STORES) {
    try {
      const code = window[store].getItem(storageKey);
      if (code !== null) return code;
    } catch {
      continue;
    }
  }
  // Where storage is denied, the code comes from the entry in the browser's history.
  return fields[storageKey] ?? "";
}

/** @param {string} code */
function storeCode(code) {
  setFields({ ...fields, code, [storageKey]: code });
  writeSoon();
  for (const store of STORES) {
    try {
      window[store].setItem(storageKey, code);
    } catch {
      continue;
    }
  }
}
