// Runs Python in a worker. The page ends the worker if a run takes too long, so only the limits on
// output, files and memory are enforced here. The page's Content-Security-Policy blocks all requests.
import { loadPyodide } from "pyodide";
import lockFileContents from "pyodide/pyodide-lock.json";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import HOST from "./host.py";

/**
 * The first two types must match those in crates/checker/src/runner/process/browser/supervisor.rs.
 * @typedef {{
 *   arguments: string[], variables: [string, string][], folder: string, files: [string, string][],
 *   streams: string[], seconds: number, max_output_bytes: number, max_disk_bytes: number, max_memory_bytes: number,
 * }} ProcessRequest
 * @typedef {{
 *   ending: string, status: number, seconds: number, has_read_input: boolean, files: [string, number][],
 * }} ProcessResult
 * @typedef {{type: "started"} | {type: "read-input"} | {type: "failed", cause: string}
 *   | {type: "ended", result: ProcessResult, contents: Uint8Array, isReusable: boolean}} WorkerMessage
 */

const WASM_PAGE_BYTES = 1 << 16;

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {(request: string, exitNow: (status: number) => void) => number} */
let runCommand;
/**
 * @type {{
 *   request: ProcessRequest, startTime: number, hasReadInput: boolean, outputBytes: number, diskBytes: number,
 *   written: Set<string>,
 * } | undefined}
 */
let run;

/**
 * @param {WorkerMessage} message
 * @param {Transferable[]} transfer
 */
function send(message, transfer = []) {
  postMessage(message, { transfer });
}

/**
 * Starts Python from the two files that the page holds.
 * @param {Record<string, ArrayBuffer>} files
 */
export async function start(files) {
  // Pyodide's loader can only fetch its files, so it is given a `fetch` that answers from memory.
  globalThis.fetch = async (url) => {
    const body = files[`${url}`.split("/").pop() ?? ""];
    if (!body) throw new TypeError("this page makes no requests");
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  };
  pyodide = await loadPyodide({ indexURL: "file:///", createPyodideModule, lockFileContents, jsglobals: {} });
  const namespace = pyodide.toPy({ __name__: "host" });
  pyodide.runPython(HOST, { globals: namespace, filename: "host.py" });
  runCommand = namespace.get("run_command");
  watchFiles();
  watchMemory();
}

/** @param {ProcessRequest} request */
export function runProcess(request) {
  const startTime = performance.now();
  run = { request, startTime, hasReadInput: false, outputBytes: 0, diskBytes: 0, written: new Set() };
  send({ type: "started" });
  try {
    const status = runCommand(JSON.stringify(request), (code) => endEarly("exited", code));
    finish("exited", status, true);
  } catch (error) {
    // Python itself has failed, for example because the browser's stack is smaller than a computer's.
    const cause = `${error}`.trim().split("\n").pop();
    if (run) pyodide.FS.writeFile(request.streams[2], `SystemError: the browser's Python stopped: ${cause}\n`);
    finish("exited", 1, false);
  }
}

/**
 * Ends a run in the middle. Python cannot be interrupted reliably, so the page replaces the worker.
 * @param {string} ending
 * @param {number} status
 */
function endEarly(ending, status = 1) {
  finish(ending, status, false);
  throw new Error("the run has ended");
}

/**
 * @param {string} ending
 * @param {number} status
 * @param {boolean} isReusable
 */
function finish(ending, status, isReusable) {
  if (!run) return;
  const { startTime, hasReadInput, written } = run;
  run = undefined;
  /** @type {[string, Uint8Array][]} */
  const files = [];
  for (const path of ending === "exited" ? written : []) {
    if (pyodide.FS.analyzePath(path).exists) files.push([path, pyodide.FS.readFile(path)]);
  }
  const contents = new Uint8Array(files.reduce((total, [, bytes]) => total + bytes.length, 0));
  let offset = 0;
  for (const [, bytes] of files) {
    contents.set(bytes, offset);
    offset += bytes.length;
  }
  const seconds = (performance.now() - startTime) / 1000;
  /** @type {[string, number][]} */
  const lengths = files.map(([path, bytes]) => [path, bytes.length]);
  const result = { ending, status, seconds, has_read_input: hasReadInput, files: lengths };
  send({ type: "ended", result, contents, isReusable }, [contents.buffer]);
}

/** Notes whether the program reads its input and which files it writes, and limits what it writes. */
function watchFiles() {
  const { FS } = pyodide;
  const { read, write } = FS;
  FS.read = (/** @type {{path: string}} */ stream, /** @type {unknown[]} */ ...rest) => {
    const count = read(stream, ...rest);
    if (run && !run.hasReadInput && count > 0 && stream.path === run.request.streams[0]) {
      run.hasReadInput = true;
      send({ type: "read-input" });
    }
    return count;
  };
  FS.write = (/** @type {{path: string}} */ stream, /** @type {unknown[]} */ ...rest) => {
    const count = write(stream, ...rest);
    if (!run) return count;
    run.written.add(stream.path);
    run.diskBytes += count;
    if (run.request.streams.includes(stream.path)) run.outputBytes += count;
    if (run.outputBytes > run.request.max_output_bytes) endEarly("too-much-output");
    if (run.diskBytes > run.request.max_disk_bytes) endEarly("out-of-disk");
    return count;
  };
}

function watchMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    const bytes = this.buffer.byteLength + pages * WASM_PAGE_BYTES;
    if (run && bytes > run.request.max_memory_bytes) endEarly("out-of-memory");
    return grow.call(this, pages);
  };
}
