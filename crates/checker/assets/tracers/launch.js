// Provides the globals that a program would find in a browser's console or on an online judge.
'use strict';
const fs = require('fs');

// By default, Node prints only the first hundred elements of an array of solutions.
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
 * Calls the student's function as an online judge would, and prints the result as JSON.
 * A function that returns nothing or a boolean has printed its own answer.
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
