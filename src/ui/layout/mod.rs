//! Places the bars and panes of a [`FrameContents`] in a window. The board is sized first, and the
//! other panes share the remaining room. The result does not depend on the current step.

mod areas;
mod listed;
mod portrait;
mod recursion;
#[cfg(any(target_family = "wasm", test))]
mod stage;
mod view;

pub use areas::ScreenAreas;
#[cfg(any(target_family = "wasm", test))]
pub use stage::place as place_on_stage;

use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Direction, Layout, Rect, Size};

use super::plan::{BodyPanes, FrameContents};
use super::shown::ShownState;
use super::widgets::headline;
use areas::{take_bottom, take_top, without_side_margins};

/// A window must be at least this size, or the minimum portrait size, to show more than a "too
/// small" message. Everything fits in a window of 80×23 or larger.
pub const MIN_WINDOW: Size = Size::new(60, 20);
pub const MIN_PORTRAIT_WINDOW: Size = Size::new(40, 30);
/// In a window that is narrower than this and tall enough, the panes go under the board.
const MIN_LANDSCAPE_WIDTH: u16 = 80;

/// Returns the area of each bar and pane in the plan, or `None` if the window is too small.
pub fn place(plan: &FrameContents, window: Rect) -> Option<ScreenAreas> {
    let fits = |size: Size| window.width >= size.width && window.height >= size.height;
    let is_portrait = window.width < MIN_LANDSCAPE_WIDTH && fits(MIN_PORTRAIT_WINDOW);
    if !is_portrait && !fits(MIN_WINDOW) {
        return None;
    }

    let mut body = window;
    let header = without_side_margins(take_top(&mut body, 1));
    let hints = without_side_margins(take_bottom(&mut body, 1));
    let mut areas = ScreenAreas { header, hints, ..ScreenAreas::default() };
    if let Some((pane, rows)) = plan.banner {
        areas.panes.push((pane, without_side_margins(take_top(&mut body, rows))));
    }
    match &plan.body {
        BodyPanes::Single(pane) => areas.panes.push((*pane, without_side_margins(body))),
        BodyPanes::Split(panes) => {
            let direction = if is_portrait { Direction::Vertical } else { Direction::Horizontal };
            let halves: [Rect; 2] = Layout::new(direction, [Fill(1); 2]).areas(body);
            areas.panes.extend(panes.iter().copied().zip(halves));
        }
        BodyPanes::Listed(panes) => {
            areas.headline = take_headline_rows(panes.shown, &mut body);
            if is_portrait {
                portrait::place_lesson_or_quiz_panes(panes, body, &mut areas);
            } else {
                listed::place(panes, body, &mut areas);
            }
        }
        BodyPanes::Recursion(panes) => {
            areas.headline = take_headline_rows(panes.shown, &mut body);
            recursion::place(panes, body, is_portrait, &mut areas);
        }
        BodyPanes::View(panes) => {
            areas.headline = take_headline_rows(panes.shown, &mut body);
            if is_portrait {
                portrait::place_view_panes(panes, body, &mut areas);
            } else {
                view::place(panes, body, &mut areas);
            }
        }
    }
    Some(areas)
}

/// Reserves rows at the top of `body` for the headline, which says whether the program or search is
/// correct. Shrinks `body` and returns the reserved area, which is empty if there is no headline.
fn take_headline_rows(shown: &ShownState, body: &mut Rect) -> Rect {
    let Some(verdict) = &shown.headline else { return Rect::ZERO };
    let rows = headline::text(shown.ui, verdict, without_side_margins(*body).width).height();
    without_side_margins(take_top(body, rows as u16))
}
