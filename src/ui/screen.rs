//! Draws the whole screen: the bars, the panes, and any popup that is open over the panes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Text;
use ratatui::widgets::{Clear, Widget};

use super::context::UiContext;
use super::frame::Frame;
use super::layout::{self, MIN_PORTRAIT_WINDOW, MIN_WINDOW, ScreenAreas};
use super::plan::FrameContents;
use super::shown::ShownState;
use super::widgets::caption::CaptionPane;
use super::widgets::counters::CountersBar;
use super::widgets::fix::FixPopup;
use super::widgets::gallery::GalleryPage;
use super::widgets::header::Header;
use super::widgets::headline;
use super::widgets::help::HelpPopup;
use super::widgets::hints::KeyHints;
use super::widgets::menu::MenuPopup;
use super::widgets::pages::LessonPagesPopup;
use super::widgets::popup::{self, GotoPopup, PictureSavedPopup};
use super::widgets::tabs::ViewTabs;
use super::widgets::timeline::Timeline;
use super::widgets::until::RunUntilPopup;
use crate::app::screens::Screen;
use crate::app::watchable::SubjectKind;
use crate::app::{App, Dialog, Overlay};
use crate::classroom::Feedback;
use nqueens_engine::RunPosition;
use nqueens_text::{Message, msg};

pub fn draw(app: &App, frame: &mut Frame) {
    let window = frame.buffer.area;
    let ui = UiContext::of(app);
    let shown = ShownState::of(app);
    let plan = FrameContents::new(app, shown.as_ref(), window.width);
    let Some(areas) = layout::place(&plan, window) else {
        let note = msg!(
            "screen.too-small",
            wide = format_size(MIN_WINDOW),
            upright = format_size(MIN_PORTRAIT_WINDOW)
        );
        let lines = ui.wrap_message(&note, ui.theme.strong, window.width);
        return Text::from(lines).render(window, &mut frame.buffer);
    };
    for &(pane, area) in &areas.panes {
        pane.draw(app, shown.as_ref(), area, frame);
    }
    let mut hints = areas.hints;
    if let (Some(screen), Some(shown)) = (app.screen(), &shown) {
        render_top_bars(screen, shown, &plan, &areas, &mut frame.buffer);
        render_counters_and_timeline(app, screen, shown, &areas, &mut frame.buffer);
        if !areas.sentence.is_empty()
            && let Some(sentence) = current_caption(screen, shown, &plan)
        {
            let mut room = areas.sentence;
            let text = sentence.wrap_to_fit(room.as_size());
            // If the step's explanation does not fit, it also takes the row of the key hints.
            if text.height() > room.height.into()
                && room.bottom() == hints.y
                && app.notice.is_none()
            {
                room = room.union(std::mem::take(&mut hints));
            }
            text.render(room, &mut frame.buffer);
        }
    }
    if plan.has_key_hints && app.notice.is_none() {
        KeyHints { ui, app }.render(hints, &mut frame.buffer);
    }
    if let (Some(screen), Some(shown)) = (app.screen(), &shown) {
        draw_dialog(screen, shown, popup::available_area(window), frame);
    }
    draw_overlay(app, ui, window, frame);
    if let Some(notice) = &app.notice {
        draw_notice(notice, ui, hints, frame);
    }
}

/// Draws a notice in place of the key hints. A long notice also covers the rows above them.
fn draw_notice(notice: &Message, ui: UiContext, hints: Rect, frame: &mut Frame) {
    let text = Text::from(ui.wrap_message(notice, ui.theme.warning, hints.width));
    let height = (text.height() as u16).min(hints.bottom());
    let area = Rect { y: hints.bottom() - height, height, ..hints };
    let rows = Rect { x: 0, width: frame.buffer.area.width, ..area };
    frame.hide_pictures_in(rows);
    Clear.render(rows, &mut frame.buffer);
    frame.buffer.set_style(rows, ui.theme.page);
    text.render(area, &mut frame.buffer);
}

/// Draws the tabs, the top line and the verdict.
fn render_top_bars(
    screen: &Screen,
    shown: &ShownState,
    plan: &FrameContents,
    areas: &ScreenAreas,
    buffer: &mut Buffer,
) {
    let ui = shown.ui;
    if let Some(panes) = screen.panes() {
        ViewTabs { ui, views: screen.views(), current: panes.view }.render(areas.tabs, buffer);
    }
    if let Some(detail) = plan.header {
        let has_tabs = !areas.tabs.is_empty() && areas.tabs.y == areas.header.y;
        let title_width = if has_tabs { areas.tabs.x - areas.header.x } else { u16::MAX };
        Header { ui, screen, title_width, detail }.render(areas.header, buffer);
    }
    if let Some(headline) = &shown.headline {
        headline::text(ui, headline, areas.headline.width).render(areas.headline, buffer);
    }
}

fn format_size(size: Size) -> String {
    format!("{}×{}", size.width, size.height)
}

/// Returns the explanation that is shown under the board, if the screen has an explanation.
pub fn current_caption(
    screen: &Screen,
    shown: &ShownState,
    plan: &FrameContents,
) -> Option<CaptionPane> {
    let watch = match screen {
        Screen::Manual(screen) => {
            // A lesson page for manual play has its own instructions, so the default ones are
            // hidden.
            let page_has_instructions =
                shown.focus.panes.is_some() && matches!(screen.manual.remark, Feedback::Start);
            if page_has_instructions {
                return None;
            }
            return Some(CaptionPane::for_manual_play(shown, &screen.manual));
        }
        screen => screen.watch_screen()?,
    };
    if let Some(pointer) = watch.interaction.pointer() {
        Some(CaptionPane::for_pointer(shown, watch.watched_position(), pointer))
    } else if plan.has_welcome && watch.player.run_position() == RunPosition::default() {
        Some(CaptionPane::welcome(shown))
    } else {
        CaptionPane::for_step(shown)
    }
}

/// Draws the counters and the timeline, or the progress of a long jump in their place.
fn render_counters_and_timeline(
    app: &App,
    screen: &Screen,
    shown: &ShownState,
    areas: &ScreenAreas,
    buffer: &mut Buffer,
) {
    let ui = shown.ui;
    if let Some(watch) = screen.watch_screen() {
        let timeline = Timeline { ui, player: &watch.player };
        if let Some(progress) = timeline.seek_progress_line(app.jump_seconds_left()) {
            let y = if areas.counters.is_empty() { areas.hints.y - 1 } else { areas.counters.y };
            return progress.render(Rect { y, ..areas.hints }, buffer);
        }
        timeline.render(areas.timeline, buffer);
    }
    if let Some(counters) = counters_bar(screen, shown) {
        counters.render(areas.counters, buffer);
    }
}

pub fn counters_bar(screen: &Screen, shown: &ShownState) -> Option<CountersBar> {
    let ui = shown.ui;
    if let Screen::Manual(screen) = screen {
        let placed = screen.manual.queens().len() as u64;
        let counts = vec![
            ("counter.placed", Some(placed)),
            ("counter.to-go", Some(shown.search.n as u64 - placed)),
        ];
        return Some(CountersBar { ui, counts });
    }
    if let Some(view) = shown.call_tree() {
        return Some(CountersBar::for_call_tree(ui, view));
    }
    let watch = screen.watch_screen()?;
    if !watch.player.subject().has_steps() {
        return None;
    }
    Some(CountersBar::for_view(ui, watch.panes.view, watch.run().counters()))
}

/// Draws the dialog that the screen has open, if any.
fn draw_dialog(screen: &Screen, shown: &ShownState, area: Rect, frame: &mut Frame) {
    let ui = shown.ui;
    if let Screen::Compare(screen) = screen
        && let Some(prompt) = &screen.prompt
    {
        GotoPopup { ui, title: "pane.goto-test", digits: &prompt.digits, last: None }
            .draw(area, frame);
    }
    if let Some(watch) = screen.watch_screen() {
        let last = watch.player.last_position();
        match watch.interaction.dialog() {
            Some(Dialog::Goto(prompt)) => {
                GotoPopup { ui, title: "pane.goto", digits: &prompt.digits, last }.draw(area, frame)
            }
            Some(Dialog::Gallery(gallery)) => {
                GalleryPage { ui, gallery, player: &watch.player }.draw(area, frame)
            }
            Some(Dialog::Until(menu)) => RunUntilPopup { shown, menu }.draw(area, frame),
            None => {}
        }
    }
}

/// Draws the help, menu or message that the app has open over the screen, if any.
fn draw_overlay(app: &App, ui: UiContext, window: Rect, frame: &mut Frame) {
    let area = popup::available_area(window);
    match &app.overlay {
        Some(Overlay::Help(turns)) => HelpPopup {
            ui,
            scopes: &app.key_scopes_without_overlay(),
            page_turns: *turns,
            has_board: app.subject_kind() != SubjectKind::Recursive,
        }
        .draw(window, frame),
        Some(Overlay::Menu(selected)) => MenuPopup {
            ui,
            selected: *selected,
            compared_algorithms: app.search().algorithm.default_comparison_pair(),
        }
        .draw(area, frame),
        Some(Overlay::Pages(selected)) => {
            if let Some(lesson) = app.lesson() {
                LessonPagesPopup { ui, lesson, selected: *selected }.draw(area, frame);
            }
        }
        Some(Overlay::Saved(outcome)) => {
            PictureSavedPopup { ui, outcome, command: app.reopen_command() }.draw(area, frame)
        }
        Some(Overlay::Discard(..)) => {
            let answers = app.quiz().map_or(0, |screen| screen.quiz.answered.len());
            popup::draw_discard_question(ui, answers, area, frame);
        }
        Some(Overlay::Edit) => {
            if let Some(program) = app.program() {
                FixPopup { ui, program }.draw(area, frame);
            }
        }
        None => {}
    }
}
