// Writes the trace of a JavaScript program, in the format that docs/formats.md describes.
'use strict';
const EventEmitter = require('events');
const fs = require('fs');

const [MAX_CELLS, MAX_NESTING, MAX_DEPTH, FLUSH_AT] = [130, 2, 1000, 1 << 14];
const maxRows = Number(process.env.NQUEENS_ROWS);
const maxRecords = Number(process.env.NQUEENS_LINES);
const file = fs.openSync(process.env.NQUEENS_TRACE ?? '', 'w');

/** @typedef {Record<string, () => unknown>} Getters */
/** @typedef {Map<string, {json: string, seen: number}>} Known */
/** @typedef {{id: number, depth: number, caller?: Call, known: Known, captured: Getters, owner?: () => unknown}} Call */

/** @type {Getters} */
const globals = {};
/** @type {Known} */
const knownGlobals = new Map();
/** @type {Call | undefined} */
let running;
// The examples that a driven program runs by itself are left out.
let isRecording = !process.env.NQUEENS_DRIVEN;
process.on('nqueens-driver', () => (isRecording = true));
let [out, records, printed, reported] = ['', 0, 0, 0];

function flush() {
  fs.writeSync(file, out);
  out = '';
}

/** @param {object} held */
function hasNumberKeys(held) {
  return Object.keys(held).every((key) => /^-?\d+$/.test(key));
}

/**
 * @param {Iterable<unknown>} parts
 * @param {number} depth
 */
function jsonOfAll(parts, depth) {
  let [text, count] = ['', 0];
  for (const part of parts) {
    if (count === (depth === 0 && typeof part === 'object' && part ? maxRows : MAX_CELLS)) break;
    text += (count++ ? ',' : '') + json(part, depth + 1);
  }
  return `[${text}]`;
}

/**
 * @param {unknown} held
 * @param {number} depth
 * @returns {string}
 */
function json(held, depth) {
  if (typeof held === 'boolean' || typeof held === 'bigint' || Number.isSafeInteger(held)) return String(held);
  if (typeof held === 'number' || typeof held === 'string') return JSON.stringify(String(held).slice(0, MAX_CELLS));
  if (typeof held !== 'object' || !held || depth === MAX_NESTING || Buffer.isBuffer(held)) return 'null';
  if (held instanceof Set) return `{"set":${jsonOfAll(held, depth)}}`;
  if (held instanceof Map) return depth ? 'null' : `{"map":${jsonOfAll(held, -1)}}`;
  // An array that is given a negative index keeps it as a property.
  const isList = Array.isArray(held) ? depth > 0 || !Object.keys(held).pop()?.startsWith('-') : ArrayBuffer.isView(held);
  if (isList) return jsonOfAll(/** @type {Iterable<unknown>} */ (held), depth);
  if (depth > 0) return jsonOfAll(Object.values(held), depth);
  if (!isPlain(held) && !Array.isArray(held)) return 'null';
  return `{"map":${jsonOfAll(Object.entries(held).map(([key, part]) => [isNaN(+key) ? key : +key, part]), -1)}}`;
}

/** @param {object} held */
function isPlain(held) {
  return [Object.prototype, null].includes(Object.getPrototypeOf(held));
}

/**
 * An object with named fields is shown field by field. A module or a stream has methods among them.
 * @param {unknown} held
 * @returns {[string, unknown][] | undefined}
 */
function fieldsOf(held) {
  if (typeof held !== 'object' || !held || Symbol.iterator in held) return;
  if (held === globalThis || held === fs || held instanceof EventEmitter) return [];
  return hasNumberKeys(held) ? undefined : Object.entries(held);
}

/**
 * @param {string} kind
 * @param {Known} known
 * @param {string} name
 * @param {unknown} held
 */
function show(kind, known, name, held) {
  const fields = name.includes('.') ? undefined : fieldsOf(held);
  if (fields) {
    for (const [field, part] of fields) if (/^\w+$/.test(field)) show(kind, known, `${name}.${field}`, part);
    return;
  }
  const text = json(held, 0);
  const slot = known.get(name) ?? { json: 'null', seen: 0 };
  if (slot.json !== text) out += `${kind}\t${name}\t${text}\n`;
  if (!slot.seen) known.set(name, slot);
  [slot.json, slot.seen] = [text, records];
}

/** @param {() => unknown} getter */
function read(getter) {
  try {
    return getter();
  } catch {
    return undefined; // Its declaration has not run yet.
  }
}

/** @param {string} record */
function begin(record) {
  if (++records > maxRecords || running?.depth === MAX_DEPTH) {
    out += 'cut\n';
    process.exit(0);
  }
  out += record + '\n';
}

/** @param {Call} call */
function finish(call) {
  for (const [name, held] of (call.owner && fieldsOf(read(call.owner))) ?? []) show('global', knownGlobals, name, held);
  for (const name in globals) show('global', knownGlobals, name, globals[name]());
  if (printed !== reported) out += `output\t${(reported = printed)}\n`;
  if (out.length > FLUSH_AT) flush();
}

/**
 * @param {string} kind
 * @param {Call} call
 * @param {Record<string, unknown>} variables
 */
function showOwn(kind, call, variables) {
  for (const name in variables) show(kind, call.known, name, variables[name]);
  for (const name in call.captured) if (!(name in variables)) show('local', call.known, name, read(call.captured[name]));
  for (const [name, slot] of call.known) {
    if (slot.seen === records) continue;
    out += `local\t${name}\n`;
    call.known.delete(name);
  }
  finish(call);
}

/**
 * A generator, or whoever waited for one, runs again.
 * @param {Call} call
 */
function resume(call) {
  if (call !== running) out += `in\t${call.id}\n`;
  running = call;
}

const NQueensRecorder = {
  /**
   * @param {string} record
   * @param {Record<string, unknown>} given
   * @param {Getters} captured
   * @param {() => unknown} [owner]
   */
  call(record, given, captured, owner) {
    if (!isRecording) return undefined;
    begin(`${record}\t${records + 1}`);
    running = { id: records, depth: (running?.depth ?? 0) + 1, caller: running, known: new Map(), captured, owner };
    showOwn('argument', running, given);
    return running;
  },
  /**
   * @param {Call | undefined} call
   * @param {string} record
   * @param {Record<string, unknown>} variables
   */
  line(call, record, variables) {
    if (!call) return true;
    resume(call);
    begin(record);
    showOwn('local', call, variables);
    return true;
  },
  /** @param {Call | undefined} call */
  leave(call) {
    if (!call) return;
    resume(call);
    begin('return');
    finish(call);
    running = call.caller;
  },
  /**
   * @param {number} place
   * @param {unknown} index
   */
  at(place, index) {
    if (running && Number.isInteger(index)) out += `at\t${place}\t${index}\n`;
    return index;
  },
  /** @param {Getters} getters */
  share(getters) {
    Object.assign(globals, getters);
  },
};
Object.defineProperty(globalThis, 'NQueensRecorder', { value: NQueensRecorder });

const write = process.stdout.write.bind(process.stdout);
process.stdout.write = (/** @type {string | Uint8Array} */ text, /** @type {any[]} */ ...rest) => {
  printed += Buffer.byteLength(text);
  return write(text, ...rest);
};
process.on('exit', flush);
process.on('uncaughtExceptionMonitor', (error) => {
  const line = String(error?.stack).split(`${process.env.NQUEENS_SOURCE}:`)[1]?.match(/^\d+/)?.[0] ?? '';
  out += `error\t${line}\t${String(error).split('\n')[0]}\n`;
});
