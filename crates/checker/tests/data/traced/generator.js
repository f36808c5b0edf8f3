'use strict'
const n = Number(require('fs').readFileSync(0, 'utf8'))
const taken = new Set(), up = new Map(), down = []
function* boards(placed) {
  const row = placed.length
  if (row === n) return yield placed // a full board
  next: for (const col of Array(n).keys()) {
    if (taken.has(col) || up.get(row + col) || down[row - col]) continue next
    taken.add(col); up.set(row + col, true); down[row - col] = true
    yield* boards([...placed, col])
    taken.delete(col); up.delete(row + col); down[row - col] = false
  }
}
for (const board of boards([])) console.log(board.join(' '))
