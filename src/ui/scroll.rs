//! Chooses the visible part of a long list, and marks where the list continues. The choice depends
//! only on the focused item, and never on earlier scrolling.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::context::UiContext;

/// Returns a range of at most `capacity` items that includes the item at `focus`. The range stays
/// at the start of the list for as long as possible, and then moves half a page at a time, so most
/// steps do not scroll.
pub fn visible_range(total: usize, capacity: usize, focus: usize) -> Range<usize> {
    if total <= capacity {
        return 0..total;
    }
    let stride = capacity.div_ceil(2).max(1);
    let start =
        ((focus + 1).saturating_sub(capacity).div_ceil(stride) * stride).min(total - capacity);
    start..start + capacity
}

/// Returns a range of at most `capacity` items that includes all the focused items, or the first
/// focused items if they do not all fit.
pub fn visible_range_covering(total: usize, capacity: usize, focus: Range<usize>) -> Range<usize> {
    let start = visible_range(total, capacity, focus.end.min(total).saturating_sub(1))
        .start
        .min(focus.start);
    start..total.min(start + capacity)
}

/// Shows that a list continues, with an arrow in the top or bottom right corner of its area.
pub fn mark_hidden_rows(
    ui: UiContext,
    total: usize,
    visible: Range<usize>,
    area: Rect,
    buffer: &mut Buffer,
) {
    if area.is_empty() {
        return;
    }
    let ends =
        [(visible.start > 0, area.top(), '↑'), (visible.end < total, area.bottom() - 1, '↓')];
    for (continues, y, arrow) in ends {
        if continues {
            buffer[(area.right() - 1, y)].set_char(arrow).set_style(ui.theme.accent);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_visible_range_is_full_and_contains_the_focused_item() {
        for total in 1..40 {
            for capacity in 1..45 {
                for focus in 0..total {
                    let visible = visible_range(total, capacity, focus);
                    assert!(
                        visible.contains(&focus) && visible.end <= total,
                        "{total} {capacity} {focus}"
                    );
                    assert_eq!(visible.len(), capacity.min(total));
                }
            }
        }
    }
}
