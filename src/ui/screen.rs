//! The whole screen: the bars, the panes, and whatever is open over them.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Text;
use ratatui::widgets::Widget;

use super::frame::Frame;
use super::layout::{Areas, SMALLEST, SMALLEST_UPRIGHT};
use super::shown::Shown;
use super::widgets::counters::CounterLine;
use super::widgets::edit::EditPopup;
use super::widgets::gallery::GalleryPage;
use super::widgets::header::Header;
use super::widgets::headline;
use super::widgets::help::KeyHelp;
use super::widgets::hints::KeyHints;
use super::widgets::menu::Menu;
use super::widgets::pages::Pages;
use super::widgets::popup::{self, Goto, SavedPopup};
use super::widgets::sentence::Sentence;
use super::widgets::tabs::ViewTabs;
use super::widgets::timeline::Timeline;
use super::widgets::until::UntilPopup;
use crate::app::screens::Screen;
use crate::app::watchable::Origin;
use crate::app::{App, Dialog, Overlay};
use crate::classroom::Remark;
use nqueens_engine::Spot;
use nqueens_text::msg;

pub fn draw(app: &App, frame: &mut Frame) {
    let (area, buffer) = (frame.buffer.area, &mut frame.buffer);
    let shown = Shown::of(app);
    let ui = shown.ui;
    let Some(areas) = Areas::new(app, &shown, area) else {
        let note = msg!(
            "screen.too-small",
            wide = size_name(SMALLEST),
            upright = size_name(SMALLEST_UPRIGHT)
        );
        return Text::from(ui.wrapped(&note, ui.theme.strong, area.width)).render(area, buffer);
    };
    if let Some(panes) = app.screen().panes() {
        ViewTabs { ui, views: app.screen().views(), current: panes.view }
            .render(areas.tabs, buffer);
    }
    let shares_its_line = !areas.tabs.is_empty() && areas.tabs.y == areas.header.y;
    let title_width = if shares_its_line { areas.tabs.x - areas.header.x } else { u16::MAX };
    let is_printed = app.lesson().is_some_and(|lesson| lesson.is_printed);
    let has_no_scene = app.lesson().is_some_and(|lesson| !lesson.has_scene());
    let header = if is_printed || has_no_scene { Rect::ZERO } else { areas.header };
    Header {
        ui,
        screen: app.screen(),
        title_width,
        is_plain: app.lesson().is_some() && shown.focus.parts.is_some(),
    }
    .render(header, buffer);
    if let Some(headline) = &shown.headline {
        headline::text(ui, headline, areas.headline.width).render(areas.headline, buffer);
    }
    for &(pane, area) in &areas.panes {
        pane.draw(app, &shown, area, frame);
    }
    render_figures(app, &shown, &areas, &mut frame.buffer);
    let mut hints = areas.hints;
    if let Some(sentence) = sentence(app, &shown).filter(|_| !areas.sentence.is_empty()) {
        let (mut room, text) = (areas.sentence, sentence.fitted(areas.sentence.as_size()));
        // The sentence matters more than the hints under it.
        if text.height() > room.height.into() && room.bottom() == hints.y && app.notice.is_none() {
            room = room.union(std::mem::take(&mut hints));
        }
        text.render(room, &mut frame.buffer);
    }
    if app.notice.is_some() || !is_printed {
        KeyHints { ui, app }.render(hints, &mut frame.buffer);
    }
    draw_popups(app, &shown, area, frame);
}

fn size_name(size: Size) -> String {
    format!("{}×{}", size.width, size.height)
}

pub fn sentence(app: &App, shown: &Shown) -> Option<Sentence> {
    let watch = match app.screen() {
        Screen::Manual(screen) => {
            // A page that shows a board by hand has its own words for what to do with it.
            let is_told =
                shown.focus.parts.is_some() && matches!(screen.manual.remark, Remark::Start);
            return (!is_told).then(|| Sentence::by_hand(shown, &screen.manual));
        }
        screen => screen.watched()?,
    };
    let is_first_screen = app.lesson().is_none()
        && shown.origin() == Origin::Ours
        && watch.player.spot() == Spot::default();
    match (app.screen(), watch.interaction.pointer()) {
        (_, Some(pointer)) => Some(Sentence::of_pointer(shown, watch.at(), pointer)),
        (Screen::Watch(_), _) if is_first_screen => Some(Sentence::welcome(shown)),
        _ => Sentence::of_step(shown),
    }
}

/// The counters and the timeline.
fn render_figures(app: &App, shown: &Shown, areas: &Areas, buffer: &mut Buffer) {
    let ui = shown.ui;
    if let Screen::Manual(screen) = app.screen() {
        let placed = screen.manual.queens().len() as u64;
        let counts = vec![
            ("counter.placed", Some(placed)),
            ("counter.to-go", Some(shown.search.n as u64 - placed)),
        ];
        CounterLine { ui, counts }.render(areas.counters, buffer);
    }
    let Some(watch) = app.screen().watched() else { return };
    let timeline = Timeline { ui, player: &watch.player };
    match timeline.progress(app.seconds_left()) {
        Some(progress) => {
            let y = if areas.counters.is_empty() { areas.hints.y - 1 } else { areas.counters.y };
            progress.render(Rect { y, ..areas.hints }, buffer)
        }
        None => {
            if watch.player.subject().has_steps() {
                CounterLine::of_view(ui, watch.panes.view, watch.run().counters())
                    .render(areas.counters, buffer);
            }
            timeline.render(areas.timeline, buffer);
        }
    }
}

fn draw_popups(app: &App, shown: &Shown, window: Rect, frame: &mut Frame) {
    let ui = shown.ui;
    let area = popup::room(window);
    if let Screen::Compare(screen) = app.screen()
        && let Some(prompt) = &screen.prompt
    {
        Goto { ui, title: "pane.goto-test", digits: &prompt.digits, last: None }.draw(area, frame);
    }
    if let Some(watch) = app.screen().watched() {
        let last = watch.player.length();
        match watch.interaction.dialog() {
            Some(Dialog::Goto(prompt)) => {
                Goto { ui, title: "pane.goto", digits: &prompt.digits, last }.draw(area, frame)
            }
            Some(Dialog::Gallery(gallery)) => {
                GalleryPage { ui, gallery, player: &watch.player }.draw(area, frame)
            }
            Some(Dialog::Until(menu)) => UntilPopup { shown, menu }.draw(area, frame),
            None => {}
        }
    }
    match &app.overlay {
        Some(Overlay::Help(turns)) => {
            KeyHelp { ui, scopes: &app.screen_scopes(), turns: *turns }.draw(window, frame)
        }
        Some(Overlay::Menu(selected)) => {
            Menu { ui, selected: *selected, rivals: app.search().algorithm.rivals() }
                .draw(area, frame)
        }
        Some(Overlay::Pages(selected)) => {
            if let Some(lesson) = app.lesson() {
                Pages { ui, lesson: &lesson.lesson, selected: *selected }.draw(area, frame);
            }
        }
        Some(Overlay::Saved(outcome)) => {
            SavedPopup { ui, outcome, command: app.command() }.draw(area, frame)
        }
        Some(Overlay::Edit) => {
            if let Some(program) = app.program() {
                EditPopup { ui, program }.draw(area, frame);
            }
        }
        None => {}
    }
}
