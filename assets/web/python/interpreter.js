// Starts Python's worker when it is first needed, and runs one process at a time in it.
import { readEmbeddedFile } from "../elements.js";

/**
 * @typedef {import("./worker.js").ProcessRequest} ProcessRequest
 * @typedef {{result: import("./worker.js").ProcessResult, contents: Uint8Array}} Outcome
 */

/**
 * A page that was opened from a disk can start a module worker only from a `data:` address, and such
 * an address must be short. So this script imports the real one, which comes with the first message.
 */
const BOOTSTRAP = `
  let loading;
  onmessage = ({ data }) => {
    loading ??= import(data.script).then(async (worker) => (await worker.start(data.files), worker));
    loading
      .then((worker) => worker.runProcess(data.request))
      .catch((error) => postMessage({ type: "failed", cause: String(error) }));
  };`;

/** @type {Worker | undefined} */
let worker;
/** @type {ReturnType<typeof readPython> | undefined} */
let python;
let timer = 0;
/** This number changes when Python is stopped, which abandons the process that was about to start. */
let generation = 0;

/** @param {string} script */
function toDataAddress(script) {
  return `data:text/javascript;charset=utf-8,${encodeURIComponent(script)}`;
}

async function readPython() {
  const [script, wasm, library] = await Promise.all(["worker", "python", "library"].map(readEmbeddedFile));
  const files = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": library };
  return { script: toDataAddress(new TextDecoder().decode(script)), files };
}

/** Ends the worker. The promise of a process that was running is never settled. */
export function stopPython() {
  generation++;
  clearTimeout(timer);
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = undefined;
}

/**
 * @param {ProcessRequest} request
 * @returns {Promise<Outcome>}
 */
export async function runProcess(request) {
  const ownGeneration = generation;
  const parts = worker ? {} : await (python ??= readPython());
  return new Promise((resolve, reject) => {
    if (generation !== ownGeneration) return;
    let hasReadInput = false;
    const timeOut = () => {
      stopPython();
      const result = { ending: "out-of-time", status: 1, seconds: request.seconds, has_read_input: hasReadInput, files: [] };
      resolve({ result, contents: new Uint8Array() });
    };
    worker ??= new Worker(toDataAddress(BOOTSTRAP), { type: "module" });
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message ?? "the browser did not start the worker"));
    };
    worker.onmessage = (/** @type {MessageEvent<import("./worker.js").WorkerMessage>} */ { data }) => {
      if (data.type === "started") timer = setTimeout(timeOut, request.seconds * 1000);
      if (data.type === "read-input") hasReadInput = true;
      if (data.type === "failed") reject(new Error(data.cause));
      if (data.type === "ended") {
        clearTimeout(timer);
        if (!data.isReusable) stopPython();
        resolve(data);
      }
    };
    worker.postMessage({ ...parts, request });
  });
}
