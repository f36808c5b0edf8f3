// Runs many edits of one JavaScript program, as crates/checker/src/runner/fixing/batch/hosted.rs describes.
'use strict';
const fs = require('fs');
const path = require('path');
const { Readable } = require('stream');

const edits = fs.readFileSync(String(process.env.NQUEENS_EDITS), 'utf8').split('\0');
const [given, readFileSync, exit] = [fs.readFileSync(0), fs.readFileSync, process.exit];
const results = String(process.env.NQUEENS_RESULTS);
const launcher = path.join(__dirname, 'launch.cjs');
const [exited, outOfTurns] = [Symbol('exited'), Symbol('out of turns')];
let [turnsLeft, printed, ending] = [0, '', ''];

/** @param {unknown} thrown */
function end(thrown) {
  ending ||= thrown === exited ? 'ended' : thrown === outOfTurns ? 'unfinished' : 'crashed';
}

function turn() {
  if (--turnsLeft < 0) throw outOfTurns;
  return true;
}

Object.assign(globalThis, { nqueens_turn: turn });
Object.assign(process.stdout, {
  write(/** @type {unknown} */ text) {
    if (!ending) printed += text;
    return true;
  },
});
Object.assign(process, {
  exit() {
    end(exited);
    throw exited;
  },
});
Object.assign(fs, {
  readFileSync(/** @type {string | number} */ file, /** @type {any} */ options) {
    if (file !== 0) return readFileSync(file, options);
    return options ? given.toString() : given;
  },
});
process.on('uncaughtException', end).on('unhandledRejection', end);

/** @param {number} index */
async function run(index) {
  const [file, known] = [path.resolve(`edit-${index}.cjs`), new Set(Object.keys(globalThis))];
  [turnsLeft, printed, ending] = [Number(process.env.NQUEENS_TURNS), '', ''];
  const value = Object.assign(Readable.from([given], { objectMode: false }), { fd: 0 });
  Object.defineProperty(process, 'stdin', { value, configurable: true });
  fs.writeFileSync(file, edits[index]);
  try {
    delete require.cache[launcher];
    require(launcher);
    process.argv[1] = file;
    /** @type {any} */ (require('module')).runMain(file);
  } catch (thrown) {
    end(thrown);
  }
  // A program that reads its input line by line runs as that comes.
  for (let wait = 0; wait < 3; wait++) await new Promise(setImmediate);
  fs.writeFileSync(path.join(results, `edit-${index}`), printed);
  fs.rmSync(file, { force: true });
  for (const name of Object.keys(globalThis)) if (!known.has(name)) Reflect.deleteProperty(globalThis, name);
  fs.writeSync(1, `${ending || 'ended'}\n`);
}

async function main() {
  for (let index = Number(process.env.NQUEENS_FIRST); index < edits.length; index++) await run(index);
  exit(0);
}

main();
