//! Going round a list of choices.

/// The item that follows `current` in `all`, going round at the end.
pub fn after<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    cycled(all, current, 1)
}

/// The item so many places on from `current`, going round at the ends.
pub fn cycled<T: Copy + PartialEq>(all: &[T], current: T, by: isize) -> T {
    let Some(index) = all.iter().position(|&item| item == current) else { return all[0] };
    all[(index as isize + by).rem_euclid(all.len() as isize) as usize]
}
