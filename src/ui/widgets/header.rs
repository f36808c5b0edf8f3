//! The header line, which shows what is running and its current step.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::app::screens::Screen;
use crate::ui::context::UiContext;
use nqueens_engine::Piece;
use nqueens_text::{msg, truncate_to_width};

pub struct Header<'a> {
    pub ui: UiContext,
    pub screen: &'a Screen,
    /// The maximum width of the title, which is limited when the tabs share the header line.
    pub title_width: u16,
    pub detail: HeaderDetail,
}

/// How much detail the header gives about what is running.
#[derive(Clone, Copy, PartialEq)]
pub enum HeaderDetail {
    Full,
    /// The algorithm or mode is not named, because other text on the screen describes the scene.
    /// A bug is still named.
    Brief,
}

impl Header<'_> {
    /// Returns the longest version of the title that fits in `max_width`.
    pub fn title(&self, max_width: usize) -> Line<'static> {
        let ui = self.ui;
        if let Some(watch) = self.screen.watch_screen()
            && !watch.watched_position().has_board()
        {
            let name = ui.format_message(&watch.player.subject().status_bar_titles()[0]);
            return Line::styled(truncate_to_width(&name, max_width), ui.theme.strong);
        }
        let search = self.screen.runnable().search();
        let is_rooks = search.piece() == Piece::Rook && !matches!(self.screen, Screen::Compare(_));
        let size = Span::styled(
            ui.format_message(&msg!(
                if is_rooks { "status.rooks" } else { "status.queens" },
                n = search.n
            )),
            ui.theme.strong,
        );
        let plain = |text: &str| Span::styled(format!(" {text}"), ui.theme.dim);
        let subtitles = match self.screen {
            Screen::Watch(_) | Screen::Manual(_)
                if self.detail == HeaderDetail::Brief && search.bug.is_none() =>
            {
                Vec::new()
            }
            Screen::Manual(_) => vec![plain(ui.translate("status.manual"))],
            Screen::Compare(_) => vec![plain(ui.translate("status.compare"))],
            Screen::Quiz(_) => vec![plain(ui.translate("status.quiz"))],
            Screen::Watch(watch) => {
                let subtitle = |title| match search.bug {
                    Some(_) => {
                        Span::styled(format!(" {} ", ui.format_message(&title)), ui.theme.rejected)
                    }
                    None => plain(&ui.format_message(&title)),
                };
                watch.player.subject().status_bar_titles().into_iter().map(subtitle).collect()
            }
        };
        let subtitle =
            subtitles.into_iter().find(|subtitle| size.width() + 1 + subtitle.width() <= max_width);
        Line::from(vec![size, Span::raw(" "), subtitle.unwrap_or_default()])
    }

    /// Returns the current step, the playback state and the speed. The short version omits the
    /// total number of steps.
    pub fn status(&self, is_short: bool) -> Line<'static> {
        let ui = self.ui;
        let running = self.screen.runnable();
        let Some(playback) = running.playback() else { return Line::default() };
        let (state, style) = if playback.is_playing() {
            ("status.playing", ui.theme.good)
        } else if running.is_finished() {
            ("status.finished", ui.theme.accent)
        } else {
            ("status.paused", ui.theme.dim)
        };
        let speed = match playback.speed.steps_per_second() {
            Some(rate) if rate >= 1000.0 => msg!("status.speed", rate = rate as u64),
            Some(rate) => msg!("status.speed", rate = rate.to_string()),
            None => msg!("status.speed-max"),
        };
        let total = self.screen.watch_screen().and_then(|watch| watch.player.last_position());
        let position = if let Screen::Compare(compare) = self.screen {
            let [left, right] = compare.race.runs().map(|run| run.counters().tests);
            let key = if running.is_jumping() { "status.racing-to" } else { "status.test" };
            msg!(key, test = left.max(right))
        } else if let Some(total) = total
            && !is_short
        {
            msg!("status.step-of", step = running.position(), total = total)
        } else {
            msg!("status.step", step = running.position())
        };
        let pause_marker = if playback.pause_at_solutions { " ◆" } else { "" };
        Line::from(vec![
            Span::styled(
                format!(" {}", ui.format_message(&position)),
                ui.border_text_style(ui.theme.strong),
            ),
            Span::styled(" · ", ui.theme.dim),
            Span::styled(ui.translate(state), style),
            Span::styled(format!(" · {}{pause_marker}", ui.format_message(&speed)), ui.theme.dim),
        ])
    }
}

impl Widget for Header<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut status = self.status(false);
        if self.title(0).width() + status.width() > area.width.into() {
            status = self.status(true);
        }
        let max_width = usize::from(area.width).saturating_sub(status.width());
        self.title(max_width.min(self.title_width.into())).render(area, buffer);
        status.right_aligned().render(area, buffer);
    }
}
