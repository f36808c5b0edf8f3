//! Finds what the user clicked, using the same layout that drew the screen.

use ratatui::layout::{Position, Rect};

use super::context::UiContext;
use super::layout;
use super::pane::Pane;
use super::plan::FrameContents;
use super::shown::ShownState;
use super::widgets::board::BoardGrid;
use super::widgets::choices::LessonChoicesPane;
use super::widgets::code::CodePane;
use super::widgets::data::DataPane;
use super::widgets::menu::MenuPopup;
use super::widgets::popup;
use super::widgets::tabs::ViewTabs;
use super::widgets::timeline::Timeline;
use super::widgets::tree::TreePane;
use crate::app::keys::KeyScope;
use crate::app::{Action, App, Click, Overlay, PointerTarget, RunMove};

/// Returns the meaning of a press of the left mouse button at `pressed`. If the mouse has been
/// dragged since the press, `drag_column` is the mouse's current column.
pub fn resolve_click(
    app: &App,
    (width, height): (u16, u16),
    pressed: Position,
    drag_column: Option<u16>,
) -> Option<Click> {
    let scopes = app.key_scopes();
    let window = Rect::new(0, 0, width, height);
    if let (Some(Overlay::Menu(selected)), None) = (&app.overlay, drag_column) {
        return MenuPopup::entry_at(*selected, popup::available_area(window), pressed)
            .map(Click::OpenEntry);
    }
    if app.overlay.is_some() || scopes.iter().any(|scope| scope.is_dialog()) {
        return None;
    }
    let shown = ShownState::of(app);
    let ui = UiContext::of(app);
    let areas = layout::place(&FrameContents::new(app, shown.as_ref(), width), window)?;
    if areas.timeline.contains(pressed) && scopes.contains(&KeyScope::Watch) {
        let x = drag_column.unwrap_or(pressed.x).saturating_sub(areas.timeline.x);
        let step = Timeline { ui, player: &app.watch_screen()?.player }
            .step_at(x, areas.timeline.width)?;
        let movement =
            if drag_column.is_some() { RunMove::DragTo(step) } else { RunMove::To(step) };
        return Some(Click::Perform(Action::RunMove(movement)));
    }
    if drag_column.is_some() {
        return None;
    }
    if areas.tabs.contains(pressed) {
        let screen = app.screen()?;
        let tabs = ViewTabs { ui, views: screen.views(), current: screen.panes()?.view };
        return tabs
            .view_at(pressed.x - areas.tabs.x, areas.tabs.width)
            .map(Action::ShowView)
            .map(Click::Perform);
    }
    let &(pane, area) = areas.panes.iter().find(|(_, area)| area.contains(pressed))?;
    if pane == Pane::Choices {
        let digit =
            LessonChoicesPane { ui, lesson: app.lesson()? }.option_key_at(area, pressed.y)?;
        return Some(Click::Perform(Action::Digit(digit)));
    }
    let shown = shown?;
    let target = match pane {
        Pane::Board => {
            PointerTarget::Square(BoardGrid::new(ui, &shown.scene, area).square_at(pressed)?)
        }
        Pane::Data => PointerTarget::Element(DataPane::element_at(shown, area, pressed)?),
        Pane::Code => PointerTarget::Line(CodePane(&shown).removable_line_at(area, pressed.y)?),
        Pane::Tree => {
            PointerTarget::Node(TreePane::new(&shown, shown.viewpoint?).node_at(area, pressed)?)
        }
        _ => return None,
    };
    Some(Click::PointAt(target))
}
