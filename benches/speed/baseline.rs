//! The textbook programs that the product is measured against.

/// The recursive three-array program. Returns its steps, counted as the visualizer counts them.
#[cfg(target_os = "linux")]
pub fn flags(n: usize, j: usize, arrays: &mut [[bool; 64]; 3]) -> u64 {
    let mut steps = n as u64;
    for i in 0..n {
        let cells = [i, j + i, j + n - 1 - i];
        if (0..3).any(|k| arrays[k][cells[k]]) {
            continue;
        }
        (0..3).for_each(|k| arrays[k][cells[k]] = true);
        steps += 1 + if j == n - 1 { 1 } else { flags(n, j + 1, arrays) };
        (0..3).for_each(|k| arrays[k][cells[k]] = false);
    }
    steps
}
