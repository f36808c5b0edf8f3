//! Turns a click into an action, by the same layout that drew the screen.

use ratatui::layout::{Position, Rect};

use super::layout::Areas;
use super::pane::Pane;
use super::shown::Shown;
use super::widgets::board::Grid;
use super::widgets::tabs::ViewTabs;
use super::widgets::timeline::Timeline;
use crate::app::keys::Scope;
use crate::app::{Action, App, Move};

/// The left button went down at `pressed`. If it has been `dragged` since, that is its column now.
pub fn click(
    app: &App,
    (width, height): (u16, u16),
    pressed: Position,
    dragged: Option<u16>,
) -> Option<Action> {
    let scopes = app.scopes();
    if app.overlay.is_some() || scopes.iter().any(|scope| scope.is_dialog()) {
        return None;
    }
    let shown = Shown::of(app);
    let (ui, areas) = (shown.ui, Areas::new(app, &shown, Rect::new(0, 0, width, height))?);
    if areas.timeline.contains(pressed) && scopes.contains(&Scope::Watch) {
        let x = dragged.unwrap_or(pressed.x).saturating_sub(areas.timeline.x);
        let step = Timeline { ui, player: &app.screen().watched()?.player }
            .step_at(x, areas.timeline.width)?;
        return Some(Action::Move(if dragged.is_some() {
            Move::DragTo(step)
        } else {
            Move::To(step)
        }));
    }
    if dragged.is_some() {
        return None;
    }
    if areas.tabs.contains(pressed) {
        let tabs = ViewTabs { ui, current: app.screen().panes()?.view };
        return tabs.view_at(pressed.x - areas.tabs.x, areas.tabs.width).map(Action::ShowView);
    }
    Grid::new(ui, &shown.scene, areas.pane(Pane::Board)?).square_at(pressed).map(Action::Point)
}
