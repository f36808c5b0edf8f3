//! These functions cycle through a list of choices.

/// Returns the item that follows `current` in `all`, wrapping around at the end.
pub fn next_item<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    item_at_offset(all, current, 1)
}

/// Returns the item that is `offset` places after `current`, wrapping around at both ends.
pub fn item_at_offset<T: Copy + PartialEq>(all: &[T], current: T, offset: isize) -> T {
    let Some(index) = all.iter().position(|&item| item == current) else { return all[0] };
    all[(index as isize + offset).rem_euclid(all.len() as isize) as usize]
}
