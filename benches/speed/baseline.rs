//! This module has the textbook programs that the benchmarks use as baselines.

/// Runs the recursive search with three flag arrays, and returns the number of steps as the
/// visualizer counts them.
#[cfg(target_os = "linux")]
pub fn count_steps_with_flags(n: usize, j: usize, arrays: &mut [[bool; 64]; 3]) -> u64 {
    let mut steps = n as u64;
    for i in 0..n {
        let indices = [i, j + i, j + n - 1 - i];
        if (0..3).any(|k| arrays[k][indices[k]]) {
            continue;
        }
        (0..3).for_each(|k| arrays[k][indices[k]] = true);
        steps += 1 + if j == n - 1 { 1 } else { count_steps_with_flags(n, j + 1, arrays) };
        (0..3).for_each(|k| arrays[k][indices[k]] = false);
    }
    steps
}

/// Counts solutions with the textbook recursive bitmask algorithm.
pub fn count_with_bitmasks(all: u32, used: u32, rising: u32, falling: u32) -> u64 {
    if used == all {
        return 1;
    }
    let mut free = all & !(used | rising | falling);
    let mut count = 0;
    while free != 0 {
        let bit = free & free.wrapping_neg();
        free ^= bit;
        count += count_with_bitmasks(all, used | bit, (rising | bit) >> 1, (falling | bit) << 1);
    }
    count
}
