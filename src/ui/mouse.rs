//! Finds what the user clicked or scrolled, using the same layout that drew the screen.

use ratatui::layout::{Position, Rect};

use super::context::UiContext;
use super::layout;
use super::pane::Pane;
use super::plan::FrameContents;
use super::shown::ShownState;
use super::widgets::board::BoardGrid;
use super::widgets::call_tree::CallTreePane;
use super::widgets::choices::LessonChoicesPane;
use super::widgets::code::CodePane;
use super::widgets::data::{DataPane, LargeGridPane};
use super::widgets::gallery::GalleryPage;
use super::widgets::hints::KeyHints;
use super::widgets::menu::MenuPopup;
use super::widgets::pages::LessonPagesPopup;
use super::widgets::popup;
use super::widgets::question::QuestionPane;
use super::widgets::score::ScorePane;
use super::widgets::tabs::ViewTabs;
use super::widgets::timeline::Timeline;
use super::widgets::tree::TreePane;
use super::widgets::until::RunUntilPopup;
use crate::app::keys::KeyScope;
use crate::app::{Action, App, Click, Dialog, Overlay, PointerTarget, RunMove, TreeGesture};
use crate::classroom::Answer;
use nqueens_engine::RemovableLine;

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
    let shown = ShownState::of(app);
    let ui = UiContext::of(app);
    let areas = layout::place(&FrameContents::new(app, shown.as_ref(), width), window)?;
    if areas.hints.contains(pressed) && drag_column.is_none() && app.notice.is_none() {
        let hints = KeyHints { ui, app };
        return hints.action_at(pressed.x - areas.hints.x, areas.hints.width).map(Click::Perform);
    }
    if has_popup(app) {
        if drag_column.is_some() {
            return None;
        }
        let entry = popup_entry_at(app, popup::available_area(window), pressed)?;
        return Some(Click::Perform(Action::Choose(entry)));
    }
    if areas.timeline.contains(pressed)
        && (scopes.contains(&KeyScope::Watch) || scopes.contains(&KeyScope::CallTree))
    {
        let x = drag_column.unwrap_or(pressed.x).saturating_sub(areas.timeline.x);
        let step = Timeline { ui, player: &app.watch_screen()?.player }
            .step_at(x, areas.timeline.width)?;
        let movement =
            if drag_column.is_some() { RunMove::DragTo(step) } else { RunMove::To(step) };
        return Some(Click::Perform(Action::RunMove(movement)));
    }
    if areas.tabs.contains(pressed) && drag_column.is_none() {
        let screen = app.screen()?;
        let tabs = ViewTabs { ui, views: screen.views(), current: screen.panes()?.view };
        return tabs
            .view_at(pressed.x - areas.tabs.x, areas.tabs.width)
            .map(Action::ShowView)
            .map(Click::Perform);
    }
    click_among_panes(app, &areas.panes, pressed, drag_column)
}

pub fn click_among_panes(
    app: &App,
    panes: &[(Pane, Rect)],
    pressed: Position,
    drag_column: Option<u16>,
) -> Option<Click> {
    let &(pane, area) = panes.iter().find(|(_, area)| area.contains(pressed))?;
    if let Some(column) = drag_column {
        let drag = TreeGesture::Drag(i32::from(column) - i32::from(pressed.x));
        return if pane == Pane::Tree { Some(Click::Tree(drag)) } else { None };
    }
    if pane == Pane::Choices {
        let ui = UiContext::of(app);
        let digit =
            LessonChoicesPane { ui, lesson: app.lesson()? }.option_key_at(area, pressed.y)?;
        return Some(Click::Perform(Action::Digit(digit)));
    }
    click_in_pane(app, ShownState::of(app)?, (pane, area), pressed)
}

/// Returns the meaning of turning the mouse wheel at a position. `down` is 1 or -1.
pub fn resolve_wheel(
    app: &App,
    (width, height): (u16, u16),
    at: Position,
    down: isize,
) -> Option<Click> {
    let scopes = app.key_scopes();
    if scopes.contains(&KeyScope::Gallery) {
        return Some(Click::Perform(Action::Select(0, down)));
    } else if scopes.contains(&KeyScope::Menu) || scopes.contains(&KeyScope::Until) {
        return Some(Click::Perform(Action::Select(down, 0)));
    } else if has_popup(app) {
        return None;
    }
    let shown = ShownState::of(app)?;
    let plan = FrameContents::new(app, Some(&shown), width);
    let areas = layout::place(&plan, Rect::new(0, 0, width, height))?;
    wheel_among_panes(app, &areas.panes, at, down)
}

pub fn wheel_among_panes(
    app: &App,
    panes: &[(Pane, Rect)],
    at: Position,
    down: isize,
) -> Option<Click> {
    let shown = ShownState::of(app)?;
    match *panes.iter().find(|(_, area)| area.contains(at))? {
        (Pane::Code, area) => Some(Click::Code(CodePane(&shown).scrolled_by(area, down)?, None)),
        (Pane::Tree, _) if down > 0 => Some(Click::Tree(TreeGesture::ZoomOut)),
        (Pane::Tree, area) => {
            TreePane::new(&shown, app.watch_screen()?).zoom_towards(area, at).map(Click::Tree)
        }
        _ => None,
    }
}

fn has_popup(app: &App) -> bool {
    app.overlay.is_some() || app.key_scopes().iter().any(|scope| scope.is_dialog())
}

/// Returns the index of the entry or board that the open popup shows at a position.
fn popup_entry_at(app: &App, area: Rect, at: Position) -> Option<usize> {
    match &app.overlay {
        Some(Overlay::Menu(selected)) => return MenuPopup::list(*selected).entry_at(area, at),
        Some(Overlay::Pages(selected)) => {
            return LessonPagesPopup::list(app.lesson()?, *selected).entry_at(area, at);
        }
        Some(_) => return None,
        None => {}
    }
    let watch = app.watch_screen()?;
    match watch.interaction.dialog()? {
        Dialog::Until(menu) => RunUntilPopup::list(menu).entry_at(area, at),
        Dialog::Gallery(gallery) => {
            GalleryPage { ui: UiContext::of(app), gallery, player: &watch.player }
                .board_at(area, at)
        }
        Dialog::Goto(_) => None,
    }
}

fn click_in_pane(
    app: &App,
    shown: ShownState,
    (pane, area): (Pane, Rect),
    at: Position,
) -> Option<Click> {
    match pane {
        Pane::Board => {
            let square = BoardGrid::new(shown.ui, &shown.scene, area).square_at(at)?;
            Some(Click::PointAt(PointerTarget::Square(square)))
        }
        Pane::Data => {
            Some(Click::PointAt(PointerTarget::Element(DataPane::element_at(shown, area, at)?)))
        }
        Pane::Grid => Some(Click::PointAt(PointerTarget::Element(
            LargeGridPane(&shown).element_at(area, at)?,
        ))),
        Pane::CallTree => {
            Some(Click::PointAt(PointerTarget::Call(CallTreePane(&shown).node_at(area, at)?)))
        }
        Pane::Code => click_in_code(app, &shown, area, at.y),
        Pane::Tree => {
            TreePane::new(&shown, app.watch_screen()?).click_at(area, at).map(Click::Tree)
        }
        Pane::Question => {
            let quiz = app.quiz().map(|screen| &screen.quiz);
            let pane = QuestionPane { shown: &shown, watch: app.watch_screen()?, quiz };
            Some(Click::Perform(Action::GiveAnswer(pane.number_at(area, at)?)))
        }
        Pane::Score => Some(Click::Perform(Action::Choose(ScorePane::row_at(area, at.y)?))),
        _ => None,
    }
}

/// Returns the meaning of a click on screen row `y` of the code. The line answers a question, or is
/// selected so that it can be left out. Either way it stays where it is, for a second click.
fn click_in_code(app: &App, shown: &ShownState, area: Rect, y: u16) -> Option<Click> {
    let code = CodePane(shown);
    let line = code.line_at(area, y)?;
    let click = if shown.asks_for_line {
        let options = app.watch_screen()?.unanswered_question()?.question.options().concat();
        let is_clicked = |option: &Answer| matches!(option, Answer::Line(name) if line.has(name));
        Click::Perform(Action::GiveAnswer(options.into_iter().find(is_clicked)?))
    } else if shown.listing.student_file.is_none() {
        let is_clicked =
            |removable: &&RemovableLine| removable.anchors().any(|name| line.has(name));
        Click::PointAt(PointerTarget::Line(
            *shown.search.removable_lines().iter().find(is_clicked)?,
        ))
    } else {
        return None;
    };
    Some(Click::Code(code.held_at(area, y)?, Some(Box::new(click))))
}
