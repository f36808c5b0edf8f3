//! Defines the result of the layout, and the helpers that cut a window into areas.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use crate::ui::pane::Pane;

/// A status row that is narrower than this shows the counters but no timeline.
const WIDTH_FOR_TIMELINE: u16 = 50;
const MIN_TIMELINE_WIDTH: u16 = 22;
/// The labels of the three counters take this many columns.
const COUNTER_LABELS_WIDTH: u16 = 30;

/// Holds the position of every bar and pane. An area that is not in use is empty.
#[derive(Default)]
pub struct ScreenAreas {
    pub header: Rect,
    pub tabs: Rect,
    pub headline: Rect,
    pub panes: Vec<(Pane, Rect)>,
    pub sentence: Rect,
    pub counters: Rect,
    pub timeline: Rect,
    pub hints: Rect,
}

impl ScreenAreas {
    /// Divides a screen row between the counters and the timeline. The counters get more room when
    /// the board size `n` is larger, because their numbers have more digits.
    pub fn place_counters_and_timeline(&mut self, row: Rect, n: usize) {
        let count_width = if n <= 9 { 6 } else { 13 };
        let counters = if row.width < WIDTH_FOR_TIMELINE {
            row.width
        } else {
            (COUNTER_LABELS_WIDTH + 3 * count_width).min(row.width - MIN_TIMELINE_WIDTH)
        };
        [self.counters, self.timeline] =
            Layout::horizontal([Length(counters), Fill(1)]).spacing(1).areas(row);
    }

    #[cfg(test)]
    pub fn pane(&self, wanted: Pane) -> Option<Rect> {
        self.panes.iter().find(|(pane, _)| *pane == wanted).map(|&(_, area)| area)
    }
}

/// Returns the area without the one-column margin that text keeps at each side.
pub fn without_side_margins(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

/// Removes up to `height` rows from the top of `area`, and returns those rows.
pub fn take_top(area: &mut Rect, height: u16) -> Rect {
    let taken = Rect { height: height.min(area.height), ..*area };
    *area = Rect { y: taken.bottom(), height: area.height - taken.height, ..*area };
    taken
}

/// Removes up to `height` rows from the bottom of `area`, and returns those rows.
pub fn take_bottom(area: &mut Rect, height: u16) -> Rect {
    let above = take_top(area, area.height.saturating_sub(height));
    std::mem::replace(area, above)
}
