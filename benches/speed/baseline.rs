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

/// The textbook recursive bitmask counter.
pub fn bitmask(all: u32, used: u32, rising: u32, falling: u32) -> u64 {
    if used == all {
        return 1;
    }
    let (mut free, mut count) = (all & !(used | rising | falling), 0);
    while free != 0 {
        let bit = free & free.wrapping_neg();
        free ^= bit;
        count += bitmask(all, used | bit, (rising | bit) >> 1, (falling | bit) << 1);
    }
    count
}
