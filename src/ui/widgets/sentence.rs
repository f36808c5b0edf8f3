//! The caption that describes a step. It starts with a one-word badge in the step's colour.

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
use nqueens_text::{Message, msg, pad_to_centre, sentence};

/// The badge is wide enough for the longest word and a space on each side, so that the text always
/// starts in the same column.
const BADGE_WIDTH: usize = 11;

pub struct Sentence {
    ui: Context,
    pub told: Told,
}

impl Sentence {
    /// Creates the caption for step 0, which explains the puzzle and how to begin.
    pub fn welcome(shown: &Shown) -> Sentence {
        let key = match shown.search.piece() {
            Piece::Queen => "screen.queens",
            Piece::Rook => "screen.rooks",
        };
        let text = msg!("screen.welcome", puzzle = msg!(key, n = shown.search.n));
        Sentence { ui: shown.ui, told: Badge::Start.says(text) }
    }

    /// Creates the caption for the current step. Returns `None` in manual play, which has no steps.
    pub fn of_step(shown: &Shown) -> Option<Sentence> {
        let ui = shown.ui;
        let at = shown.at?;
        Some(Sentence {
            ui,
            told: at.subject.tell(at, &shown.listing, ui.prefs.base, shown.is_plain()),
        })
    }

    pub fn of_pointer(shown: &Shown, at: Viewpoint, pointer: &Pointer) -> Sentence {
        let ui = shown.ui;
        let search = shown.search;
        let caption = match (pointer.purpose, &pointer.target) {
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
        Sentence { ui, told: caption }
    }

    pub fn by_hand(shown: &Shown, manual: &Manual) -> Sentence {
        Sentence {
            ui: shown.ui,
            told: manual_caption(manual, shown.ui.prefs.base, shown.is_plain()),
        }
    }

    pub fn word(&self) -> Span<'static> {
        let theme = self.ui.theme;
        let badge = self.told.badge;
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
            pad_to_centre(self.ui.word(&format!("badge.{}", badge.into_str())), BADGE_WIDTH),
            style,
        )
    }

    /// Wraps the caption to fit `size`. The lines are aligned to the right of the badge if there is
    /// spare height, and otherwise continue underneath the badge.
    pub fn fitted(&self, size: Size) -> Text<'static> {
        let ui = self.ui;
        let margin = BADGE_WIDTH + 2;
        let mut lines =
            ui.wrapped(&self.told.text, ui.theme.page, size.width.saturating_sub(margin as u16));
        if lines.len() >= size.height.into() {
            let unindented =
                ui.wrapped_after(self.word(), &self.told.text, ui.theme.page, size.width);
            if unindented.len() < lines.len() || lines.len() > size.height.into() {
                return unindented.into();
            }
        }
        let mut prefix = vec![self.word(), Span::raw("  ")];
        for line in &mut lines {
            line.spans
                .splice(0..0, std::mem::replace(&mut prefix, vec![" ".repeat(margin).into()]));
        }
        lines.into()
    }
}

impl Widget for Sentence {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        self.fitted(area.as_size()).render(area, buffer);
    }
}

/// Returns the caption for the last move in manual play.
fn manual_caption(manual: &Manual, base: usize, is_plain: bool) -> Told {
    let search = manual.search();
    let names = BoardNames::new(manual.search(), base);
    let has_board_changed = matches!(
        manual.remark,
        Remark::Start | Remark::Undone | Remark::Did(Event::Place(_) | Event::Unplace(_))
    );
    if has_board_changed && manual.is_solved() {
        return Badge::Solution.says(msg!("manual.solved", n = search.n));
    }
    if has_board_changed && let Some((line, index)) = manual.dead_end() {
        return Badge::DeadEnd.says(msg!(
            "manual.dead-end",
            line = names::board_line_name(line),
            number = index + base
        ));
    }
    let message = match manual.remark {
        Remark::Start => msg!("manual.start", n = search.n),
        Remark::Did(event) => {
            let message = describe_manual_event(manual, event, names, is_plain);
            return Badge::of_event(Some(event), false).says(message);
        }
        Remark::Fixed(square) => msg!("manual.fixed", square = names.describe_square(square)),
        Remark::Undone => msg!("manual.undone"),
        Remark::NothingToUndo => msg!("manual.nothing-to-undo"),
        Remark::Thinking => msg!("manual.thinking"),
        Remark::Possible(true) => msg!("manual.possible"),
        Remark::Possible(false) => return Badge::DeadEnd.says(msg!("manual.impossible")),
    };
    Badge::ByHand.says(message)
}

fn describe_manual_event(
    manual: &Manual,
    event: Event,
    names: BoardNames,
    is_plain: bool,
) -> Message {
    let search = manual.search();
    match event {
        Event::Reject(square, RejectReasons::BLOCKED) => {
            msg!("step.reject-blocked", square = names.describe_square(square))
        }
        Event::Reject(square, _) => {
            sentence::describe_attackers(search, manual.queens(), square, names)
        }
        _ => {
            let section = if is_plain { "plain" } else { "manual" };
            let key = format!("{section}.{}", event.into_str());
            let square = names.describe_square(manual.cursor);
            msg!(key, square = square, piece = names::piece_name(search))
        }
    }
}
