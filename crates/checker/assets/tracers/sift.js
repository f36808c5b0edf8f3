// Runs many candidate edits of one JavaScript program.
// The protocol is described in crates/checker/src/runner/fixing/batch/hosted.rs.
'use strict';
const fs = require('fs');
const path = require('path');
const { Readable } = require('stream');

const edits = fs.readFileSync(String(process.env.NQUEENS_EDITS), 'utf8').split('\0');
const input = fs.readFileSync(0);
const readFileSync = fs.readFileSync;
const exit = process.exit;
const results = String(process.env.NQUEENS_RESULTS);
const launcher = path.join(__dirname, 'launch.cjs');
const exited = Symbol('exited');
const limitExceeded = Symbol('out of turns');
let iterationsLeft = 0;
let printed = '';
let ending = '';

/** @param {unknown} thrown */
function recordEnding(thrown) {
  ending ||= thrown === exited ? 'ended' : thrown === limitExceeded ? 'unfinished' : 'crashed';
}

function countIteration() {
  if (--iterationsLeft < 0) throw limitExceeded;
  return true;
}

Object.assign(globalThis, { nqueens_turn: countIteration });
Object.assign(process.stdout, {
  write(/** @type {unknown} */ text) {
    if (!ending) printed += text;
    return true;
  },
});
Object.assign(process, {
  exit() {
    recordEnding(exited);
    throw exited;
  },
});
Object.assign(fs, {
  readFileSync(/** @type {string | number} */ file, /** @type {any} */ options) {
    if (file !== 0) return readFileSync(file, options);
    return options ? input.toString() : input;
  },
});
process.on('uncaughtException', recordEnding).on('unhandledRejection', recordEnding);

/** @param {number} index */
async function run(index) {
  const file = path.resolve(`edit-${index}.cjs`);
  const knownGlobals = new Set(Object.keys(globalThis));
  iterationsLeft = Number(process.env.NQUEENS_TURNS);
  printed = '';
  ending = '';
  const value = Object.assign(Readable.from([input], { objectMode: false }), { fd: 0 });
  Object.defineProperty(process, 'stdin', { value, configurable: true });
  fs.writeFileSync(file, edits[index]);
  try {
    delete require.cache[launcher];
    require(launcher);
    process.argv[1] = file;
    /** @type {any} */ (require('module')).runMain(file);
  } catch (thrown) {
    recordEnding(thrown);
  }
  // A program that reads its input line by line runs in callbacks, so the event loop has to run a few times.
  for (let wait = 0; wait < 3; wait++) await new Promise(setImmediate);
  fs.writeFileSync(path.join(results, `edit-${index}`), printed);
  fs.rmSync(file, { force: true });
  for (const name of Object.keys(globalThis)) if (!knownGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
  fs.writeSync(1, `${ending || 'ended'}\n`);
}

async function main() {
  for (let index = Number(process.env.NQUEENS_FIRST); index < edits.length; index++) await run(index);
  exit(0);
}

main();
