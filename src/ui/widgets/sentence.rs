//! The sentence for a step. It opens with one word in the step's own colour.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Span, Text};
use ratatui::widgets::Widget;

use crate::app::{Player, Pointer, Purpose, Target, Why};
use crate::classroom::{Manual, Remark};
use crate::engine::describe::LineKind;
use crate::engine::{Event, Piece, Reasons, Run};
use crate::student::replay::Replay;
use crate::text::names::{self, Names};
use crate::text::{Message, centred, line_sentence, msg, sentence};
use crate::ui::context::Context;
use crate::ui::shown::Shown;

/// Holds the longest word and a space at each side, so that the sentence always starts alike.
const WORD_WIDTH: usize = 11;

pub struct Sentence {
    pub ui: Context,
    /// The catalog key of the opening word.
    pub word: &'static str,
    pub style: Style,
    pub text: Message,
}

impl Sentence {
    /// Step 0 says what the puzzle is, and where to begin.
    pub fn welcome(shown: &Shown) -> Sentence {
        let key = match shown.search.piece() {
            Piece::Queen => "screen.queens",
            Piece::Rook => "screen.rooks",
        };
        let text = msg!("screen.welcome", puzzle = msg!(key, n = shown.search.n));
        Sentence::of_event(shown.ui, None, false, text)
    }

    pub fn of_run(shown: &Shown, run: &Run) -> Sentence {
        let ui = shown.ui;
        if let Some(sentence) = Sentence::of_line(shown) {
            return sentence;
        }
        if run.is_finished() {
            return Sentence {
                ui,
                word: "badge.finished",
                style: ui.theme.label,
                text: sentence::conclude(run, ui.prefs.base),
            };
        }
        let moment = run.moment();
        let plain =
            sentence::plain(shown.search, &moment, ui.prefs.base).filter(|_| shown.is_plain());
        let text = plain
            .unwrap_or_else(|| sentence::describe(run, &moment, &shown.listing, ui.prefs.base));
        if run.last() == Some(Event::Solution) && shown.search.clash(&run.answer()).is_some() {
            return Sentence { ui, word: "badge.wrong", style: ui.theme.rejected, text };
        }
        // Only a search with levels has anything to go back to.
        let is_backtrack = shown.search.has_levels();
        Sentence::of_event(ui, run.last(), is_backtrack, text)
    }

    /// The line on which the step's event happens has that event's word.
    fn of_line(shown: &Shown) -> Option<Sentence> {
        let (ui, moment) = (shown.ui, &shown.moment);
        let passed = moment.lines.last().filter(|_| shown.by_lines)?;
        let text = line_sentence::describe(shown.search, moment, &shown.listing, ui.prefs.base)?;
        if moment.event_at == moment.lines.len() {
            return Some(Sentence::of_event(ui, moment.event, shown.search.has_levels(), text));
        }
        let (word, style) = match passed.kind {
            LineKind::Call => ("badge.call", ui.theme.current),
            LineKind::Return => ("badge.return", ui.theme.removed),
            LineKind::Line => ("badge.line", ui.theme.label),
        };
        Some(Sentence { ui, word, style, text })
    }

    pub fn of_pointer(shown: &Shown, player: &Player, pointer: &Pointer) -> Sentence {
        let (ui, search) = (shown.ui, shown.search);
        let (word, text) = match (pointer.purpose, &pointer.target) {
            (Purpose::Until(_), &Target::Square(square)) => {
                let square = Names::of(search, ui.prefs.base).square(square);
                (
                    "badge.until",
                    msg!("until.pick-square", piece = names::piece(search), square = square),
                )
            }
            (Purpose::Until(_), &Target::Cell(cell)) => (
                "badge.until",
                msg!("until.pick-cell", cell = names::cell(&shown.moment, cell, search.n)),
            ),
            (_, target) => {
                ("badge.why", Why::of(target, player.run(), &player.moment(), ui.prefs.base).text)
            }
        };
        Sentence { ui, word, style: ui.theme.asked, text }
    }

    pub fn of_replay(shown: &Shown, run: &Run, replay: &Replay) -> Sentence {
        match replay.finding() {
            Some(finding) if replay.mistake.is_some_and(|mistake| mistake.step == run.steps()) => {
                let text = msg!("replay.first-mistake", finding = finding);
                Sentence { ui: shown.ui, word: "badge.wrong", style: shown.ui.theme.rejected, text }
            }
            _ => Sentence::of_run(shown, run),
        }
    }

    pub fn by_hand(shown: &Shown, manual: &Manual) -> Sentence {
        let ui = shown.ui;
        let (search, names) = (manual.search(), Names::of(manual.search(), ui.prefs.base));
        let plain = |text| Sentence { ui, word: "badge.by-hand", style: ui.theme.label, text };
        let is_news = matches!(
            manual.remark,
            Remark::Start | Remark::Undone | Remark::Did(Event::Place(_) | Event::Unplace(_))
        );
        if is_news && manual.is_solved() {
            return Sentence::of_event(
                ui,
                Some(Event::Solution),
                false,
                msg!("manual.solved", n = search.n),
            );
        }
        if let Some((line, index)) = manual.dead_end()
            && is_news
        {
            let text =
                msg!("manual.dead-end", line = names::line(line), number = index + names.base);
            return Sentence { ui, word: "badge.dead-end", style: ui.theme.rejected, text };
        }
        match manual.remark {
            Remark::Start => plain(msg!("manual.start", n = search.n)),
            Remark::Did(event) => {
                let text = match event {
                    Event::Reject(square, Reasons::BLOCKED) => {
                        msg!("step.reject-blocked", square = names.square(square))
                    }
                    Event::Reject(square, _) => {
                        sentence::attackers(search, manual.queens(), square, names)
                    }
                    _ => msg!(
                        format!(
                            "{}.{}",
                            if shown.is_plain() { "plain" } else { "manual" },
                            event.into_str()
                        ),
                        square = names.square(manual.cursor),
                        piece = names::piece(search)
                    ),
                };
                Sentence::of_event(ui, Some(event), false, text)
            }
            Remark::Fixed(square) => plain(msg!("manual.fixed", square = names.square(square))),
            Remark::Undone => plain(msg!("manual.undone")),
            Remark::NothingToUndo => plain(msg!("manual.nothing-to-undo")),
            Remark::Thinking => plain(msg!("manual.thinking")),
            Remark::Possible(true) => plain(msg!("manual.possible")),
            Remark::Possible(false) => Sentence {
                ui,
                word: "badge.dead-end",
                style: ui.theme.rejected,
                text: msg!("manual.impossible"),
            },
        }
    }

    pub fn of_event(
        ui: Context,
        event: Option<Event>,
        is_backtrack: bool,
        text: Message,
    ) -> Sentence {
        let (word, style) = match event {
            None => ("badge.start", ui.theme.label),
            Some(Event::Place(_)) => ("badge.placed", ui.theme.placed),
            Some(Event::Reject(..)) => ("badge.refused", ui.theme.rejected),
            Some(Event::Solution) => ("badge.solution", ui.theme.placed),
            Some(Event::Wipeout(_)) => ("badge.wipeout", ui.theme.rejected),
            Some(Event::Discard) => ("badge.discarded", ui.theme.rejected),
            Some(Event::Unplace(_)) if is_backtrack => ("badge.backtrack", ui.theme.removed),
            Some(Event::Unplace(_)) => ("badge.removed", ui.theme.removed),
        };
        Sentence { ui, word, style, text }
    }

    pub fn word(&self) -> Span<'static> {
        Span::styled(centred(self.ui.word(self.word), WORD_WIDTH), self.style)
    }

    /// Its rows line up beside the word if there is room to spare, and else run on under it.
    pub fn fitted(&self, room: Size) -> Text<'static> {
        let (ui, margin) = (self.ui, WORD_WIDTH + 2);
        let mut lines =
            ui.wrapped(&self.text, ui.theme.page, room.width.saturating_sub(margin as u16));
        if lines.len() >= room.height.into() {
            let run_on = ui.wrapped_after(self.word(), &self.text, ui.theme.page, room.width);
            if run_on.len() < lines.len() || lines.len() > room.height.into() {
                return run_on.into();
            }
        }
        let mut opening = vec![self.word(), Span::raw("  ")];
        for line in &mut lines {
            line.spans
                .splice(0..0, std::mem::replace(&mut opening, vec![" ".repeat(margin).into()]));
        }
        lines.into()
    }
}

impl Widget for Sentence {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        self.fitted(area.as_size()).render(area, buffer);
    }
}
