// Gives a program what a browser's console or a judge would.
'use strict';
const fs = require('fs');

// Node would print only the first hundred solutions.
Object.assign(require('util').inspect.defaultOptions, { maxArrayLength: null, depth: null });

/** @type {string[] | undefined} */
let lines;

/** @param {unknown[]} parts */
function write(...parts) {
  process.stdout.write(parts.join('').replace(/<br\s*\/?>/gi, '\n').replace(/&nbsp;?/g, ' '));
}

Object.assign(globalThis, {
  prompt: () => (lines ??= fs.readFileSync(0, 'utf8').split('\n')).shift() ?? null,
  alert: (/** @type {unknown} */ text) => write(text, '\n'),
  document: { write },
});

/**
 * Calls a judge's function. One that gives nothing, or only whether it found a solution, has printed its answer.
 * @param {() => any} call
 */
function NQueensDriver(call) {
  process.emit(/** @type {any} */ ('nqueens-driver'));
  write('\f');
  const result = call();
  if (result === undefined || typeof result === 'boolean') return;
  write('\f', JSON.stringify(result?.next ? [...result] : result), '\n');
}
Object.defineProperty(globalThis, 'NQueensDriver', { value: NQueensDriver, configurable: true });
