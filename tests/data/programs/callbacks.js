const n = Number(process.argv[2]);

function count(cols) {
  if (cols.length === n) return 1;
  let total = 0;
  for (let col = 0; col < n; col++) {
    if (cols.every((c, r) => c !== col && Math.abs(c - col) !== cols.length - r)) {
      total += count([...cols, col]);
    }
  }
  return total;
}

console.log(count([]));
