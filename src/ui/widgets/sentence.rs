//! The sentence for a step. It opens with one word in the step's own colour.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Span, Text};
use ratatui::widgets::Widget;

use crate::app::watchable::{Badge, Told, Viewpoint};
use crate::app::{Pointer, Purpose, Target, Why};
use crate::classroom::{Manual, Remark};
use crate::ui::context::Context;
use crate::ui::shown::Shown;
use nqueens_engine::{Event, Piece, RejectReasons};
use nqueens_text::names::{self, BoardNames};
use nqueens_text::{msg, pad_to_centre, sentence};

/// Holds the longest word and a space at each side, so that the sentence always starts alike.
const WORD_WIDTH: usize = 11;

pub struct Sentence {
    ui: Context,
    pub told: Told,
}

impl Sentence {
    /// Step 0 says what the puzzle is, and where to begin.
    pub fn welcome(shown: &Shown) -> Sentence {
        let key = match shown.search.piece() {
            Piece::Queen => "screen.queens",
            Piece::Rook => "screen.rooks",
        };
        let text = msg!("screen.welcome", puzzle = msg!(key, n = shown.search.n));
        Sentence { ui: shown.ui, told: Badge::Start.says(text) }
    }

    /// `None` where the queens are placed by hand.
    pub fn of_step(shown: &Shown) -> Option<Sentence> {
        let (ui, at) = (shown.ui, shown.at?);
        Some(Sentence {
            ui,
            told: at.subject.tell(at, &shown.listing, ui.prefs.base, shown.is_plain()),
        })
    }

    pub fn of_pointer(shown: &Shown, at: Viewpoint, pointer: &Pointer) -> Sentence {
        let (ui, search) = (shown.ui, shown.search);
        let told = match (pointer.purpose, &pointer.target) {
            (Purpose::Until(_), &Target::Square(square)) => {
                let square = BoardNames::new(search, ui.prefs.base).describe_square(square);
                Badge::Until.says(msg!(
                    "until.pick-square",
                    piece = names::piece_name(search),
                    square = square
                ))
            }
            (Purpose::Until(_), &Target::Cell(cell)) => {
                let cell = names::element_name(&shown.moment, cell, search.n);
                Badge::Until.says(msg!("until.pick-cell", cell = cell))
            }
            (_, line @ Target::Line(_)) => {
                Badge::WhatIf.says(Why::of(line, at, ui.prefs.base).text)
            }
            (_, target) => Badge::Why.says(Why::of(target, at, ui.prefs.base).text),
        };
        Sentence { ui, told }
    }

    pub fn by_hand(shown: &Shown, manual: &Manual) -> Sentence {
        Sentence { ui: shown.ui, told: remark(manual, shown.ui.prefs.base, shown.is_plain()) }
    }

    pub fn word(&self) -> Span<'static> {
        let (theme, badge) = (self.ui.theme, self.told.badge);
        let style = match badge {
            Badge::Start | Badge::Finished | Badge::Line | Badge::ByHand => theme.label,
            Badge::Placed | Badge::Solution => theme.placed,
            Badge::Refused | Badge::Wipeout | Badge::Discarded | Badge::Wrong | Badge::DeadEnd => {
                theme.rejected
            }
            Badge::Backtrack | Badge::Removed | Badge::Return => theme.removed,
            Badge::Call => theme.current,
            Badge::Why | Badge::Until | Badge::WhatIf => theme.asked,
        };
        Span::styled(
            pad_to_centre(self.ui.word(&format!("badge.{}", badge.into_str())), WORD_WIDTH),
            style,
        )
    }

    /// Its rows line up beside the word if there is room to spare, and else run on under it.
    pub fn fitted(&self, room: Size) -> Text<'static> {
        let (ui, margin) = (self.ui, WORD_WIDTH + 2);
        let mut lines =
            ui.wrapped(&self.told.text, ui.theme.page, room.width.saturating_sub(margin as u16));
        if lines.len() >= room.height.into() {
            let run_on = ui.wrapped_after(self.word(), &self.told.text, ui.theme.page, room.width);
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

/// What is said of the last move by hand.
fn remark(manual: &Manual, base: usize, is_plain: bool) -> Told {
    let (search, names) = (manual.search(), BoardNames::new(manual.search(), base));
    let is_news = matches!(
        manual.remark,
        Remark::Start | Remark::Undone | Remark::Did(Event::Place(_) | Event::Unplace(_))
    );
    if is_news && manual.is_solved() {
        return Badge::Solution.says(msg!("manual.solved", n = search.n));
    }
    if let Some((line, index)) = manual.dead_end().filter(|_| is_news) {
        return Badge::DeadEnd.says(msg!(
            "manual.dead-end",
            line = names::board_line_name(line),
            number = index + base
        ));
    }
    Badge::ByHand.says(match manual.remark {
        Remark::Start => msg!("manual.start", n = search.n),
        Remark::Did(event) => {
            return Badge::of_event(Some(event), false).says(match event {
                Event::Reject(square, RejectReasons::BLOCKED) => {
                    msg!("step.reject-blocked", square = names.describe_square(square))
                }
                Event::Reject(square, _) => {
                    sentence::describe_attackers(search, manual.queens(), square, names)
                }
                _ => {
                    let key = format!(
                        "{}.{}",
                        if is_plain { "plain" } else { "manual" },
                        event.into_str()
                    );
                    msg!(
                        key,
                        square = names.describe_square(manual.cursor),
                        piece = names::piece_name(search)
                    )
                }
            });
        }
        Remark::Fixed(square) => msg!("manual.fixed", square = names.describe_square(square)),
        Remark::Undone => msg!("manual.undone"),
        Remark::NothingToUndo => msg!("manual.nothing-to-undo"),
        Remark::Thinking => msg!("manual.thinking"),
        Remark::Possible(true) => msg!("manual.possible"),
        Remark::Possible(false) => return Badge::DeadEnd.says(msg!("manual.impossible")),
    })
}
