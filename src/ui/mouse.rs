//! Turns a click into an action, by the same layout that drew the screen.

use ratatui::layout::{Position, Rect};

use super::board::{Grid, Scene};
use super::layout::Layout;
use super::panes::Pane;
use super::timeline;
use crate::app::keys::Scope;
use crate::app::{Action, App, Move};

/// The left button went down at `pressed`. If it has been `dragged` since, that is its column now.
pub fn click(
    app: &App,
    (width, height): (u16, u16),
    pressed: Position,
    dragged: Option<u16>,
) -> Option<Action> {
    let layout = Layout::new(app, Rect::new(0, 0, width, height))
        .filter(|_| app.overlay.is_none() && !app.scopes().iter().any(|scope| scope.is_dialog()))?;
    if layout.timeline.contains(pressed) && app.scopes().contains(&Scope::Watch) {
        let x = dragged.unwrap_or(pressed.x).saturating_sub(layout.timeline.x + 1);
        let step = timeline::step_at(
            &app.screen().watched()?.player,
            x.into(),
            usize::from(layout.timeline.width.saturating_sub(2)),
        )?;
        return Some(Action::Move(if dragged.is_some() {
            Move::DragTo(step)
        } else {
            Move::To(step)
        }));
    }
    let &(_, area) = layout
        .panes
        .iter()
        .find(|(pane, area)| *pane == Pane::Board && area.contains(pressed) && dragged.is_none())?;
    let grid = Grid::new(&Scene::of_app(app), area.width.into(), area.height.into());
    grid.square_at((pressed.x - area.x).into(), (pressed.y - area.y).into()).map(Action::Point)
}
