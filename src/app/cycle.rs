//! These functions cycle through a list of choices.

/// Returns the item that follows `current` in `all`, wrapping around at the end.
pub fn after<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    cycled(all, current, 1)
}

/// Returns the item that is `offset` places after `current`, wrapping around at both ends.
pub fn cycled<T: Copy + PartialEq>(all: &[T], current: T, offset: isize) -> T {
    let Some(index) = all.iter().position(|&item| item == current) else { return all[0] };
    all[(index as isize + offset).rem_euclid(all.len() as isize) as usize]
}
