//! Which part of a long list is in view. It depends on the focus alone, never on the past.

use std::ops::Range;

/// Which `room` of `total` items to show so that `focus` is among them. It stays at the start for
/// as long as it can, and then moves half a page at a time, so most steps do not scroll.
pub fn window(total: usize, room: usize, focus: usize) -> Range<usize> {
    if total <= room {
        return 0..total;
    }
    let stride = room.div_ceil(2).max(1);
    let start = ((focus + 1).saturating_sub(room).div_ceil(stride) * stride).min(total - room);
    start..start + room
}

/// The same for a focus of several rows, all of which are shown, or else the first ones.
pub fn window_over(total: usize, room: usize, focus: Range<usize>) -> Range<usize> {
    let start = window(total, room, focus.end.min(total).saturating_sub(1)).start.min(focus.start);
    start..total.min(start + room)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_is_full_and_holds_its_focus() {
        for total in 1..40 {
            for room in 1..45 {
                for focus in 0..total {
                    let shown = window(total, room, focus);
                    assert!(shown.contains(&focus) && shown.end <= total, "{total} {room} {focus}");
                    assert_eq!(shown.len(), room.min(total));
                }
            }
        }
    }
}
