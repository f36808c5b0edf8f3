//! The top line: what is running, and where it is.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::app::screens::Screen;
use crate::ui::context::Context;
use nqueens_engine::Piece;
use nqueens_text::msg;

pub struct Header<'a> {
    pub ui: Context,
    pub screen: &'a Screen,
    /// The columns that the title may take, where the tabs share the line.
    pub title_width: u16,
    pub detail: HeaderDetail,
}

/// How much the top line says about what is running.
#[derive(Clone, Copy, PartialEq)]
pub enum HeaderDetail {
    Full,
    /// The algorithm or mode is not named, because other text on the screen describes the scene.
    /// A bug is still named.
    Brief,
}

impl Header<'_> {
    /// The longest that fits.
    fn title(&self, room: usize) -> Line<'static> {
        let (ui, search) = (self.ui, self.screen.running().search());
        let is_rooks = search.piece() == Piece::Rook && !matches!(self.screen, Screen::Compare(_));
        let size = Span::styled(
            ui.say(&msg!(if is_rooks { "status.rooks" } else { "status.queens" }, n = search.n)),
            ui.theme.strong,
        );
        let plain = |text: &str| Span::styled(format!(" {text}"), ui.theme.dim);
        let subtitles = match self.screen {
            Screen::Watch(_) | Screen::Manual(_)
                if self.detail == HeaderDetail::Brief && search.bug.is_none() =>
            {
                Vec::new()
            }
            Screen::Manual(_) => vec![plain(ui.word("status.manual"))],
            Screen::Compare(_) => vec![plain(ui.word("status.compare"))],
            Screen::Quiz(_) => vec![plain(ui.word("status.quiz"))],
            Screen::Watch(watch) => {
                let subtitle = |title| match search.bug {
                    Some(_) => Span::styled(format!(" {} ", ui.say(&title)), ui.theme.rejected),
                    None => plain(&ui.say(&title)),
                };
                watch.player.subject().titles().into_iter().map(subtitle).collect()
            }
        };
        let subtitle =
            subtitles.into_iter().find(|subtitle| size.width() + 1 + subtitle.width() <= room);
        Line::from(vec![size, Span::raw(" "), subtitle.unwrap_or_default()])
    }

    /// The position, the state and the speed. The `short` form has no total.
    fn status(&self, is_short: bool) -> Line<'static> {
        let (ui, running) = (self.ui, self.screen.running());
        let Some(playback) = running.playback() else { return Line::default() };
        let (state, style) = if playback.is_playing() {
            ("status.playing", ui.theme.good)
        } else if running.is_finished() {
            ("status.finished", ui.theme.accent)
        } else {
            ("status.paused", ui.theme.dim)
        };
        let speed = match playback.speed.rate() {
            Some(rate) if rate >= 1000.0 => msg!("status.speed", rate = rate as u64),
            Some(rate) => msg!("status.speed", rate = rate.to_string()),
            None => msg!("status.speed-max"),
        };
        let position =
            match (self.screen, self.screen.watched().and_then(|watch| watch.player.length())) {
                (Screen::Compare(compare), _) => {
                    let [left, right] = compare.race.runs().map(|run| run.counters().tests);
                    msg!(
                        if running.is_jumping() { "status.racing-to" } else { "status.test" },
                        test = left.max(right)
                    )
                }
                _ if is_short => msg!("status.step", step = running.position()),
                (_, Some(total)) => {
                    msg!("status.step-of", step = running.position(), total = total)
                }
                (_, None) => msg!("status.step", step = running.position()),
            };
        let stops = if playback.pause_at_solutions { " ◆" } else { "" };
        Line::from(vec![
            Span::styled(format!(" {}", ui.say(&position)), ui.on_border(ui.theme.strong)),
            Span::styled(" · ", ui.theme.dim),
            Span::styled(ui.word(state), style),
            Span::styled(format!(" · {}{stops}", ui.say(&speed)), ui.theme.dim),
        ])
    }
}

impl Widget for Header<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut status = self.status(false);
        if self.title(0).width() + status.width() > area.width.into() {
            status = self.status(true);
        }
        let room = usize::from(area.width).saturating_sub(status.width());
        self.title(room.min(self.title_width.into())).render(area, buffer);
        status.right_aligned().render(area, buffer);
    }
}
