//! Helpers that the exercises share for choosing a step and for formatting boards and tables.

use nqueens_engine::Random;
use nqueens_engine::{Event, Run, Search, SeekGoal, Square};
use nqueens_text::listing::Listing;
use nqueens_text::names::{self, BoardNotation};
use nqueens_text::{Lang, Message, msg};

/// Exercises are taken from at most this many steps at the start of the search.
pub const MAX_STEPS: usize = 2_500;

pub struct Exercise {
    pub title: Message,
    pub task: String,
    pub answer: String,
}

pub enum Illustration<'a> {
    Board(&'a Run),
    /// The subtree below the most recently placed queen, and the number of its nodes to draw.
    Tree(&'a Run, usize),
}

/// A function that renders an illustration as a block of HTML.
pub type IllustrationRenderer<'a> = &'a dyn Fn(Illustration) -> String;

pub struct WorksheetWriter<'a> {
    pub search: &'a Search,
    pub listing: &'a Listing,
    pub names: BoardNotation,
    pub lang: Lang,
    pub random: Random,
    /// The recorded events of the search. `events[k]` leads from step `k` to step `k + 1`.
    pub events: Vec<Event>,
    pub draw: Option<IllustrationRenderer<'a>>,
}

impl WorksheetWriter<'_> {
    pub fn run_advanced_to_step(&self, step: usize) -> Run {
        let mut run = Run::new(self.search);
        run.advance(SeekGoal::END, step as u64);
        run
    }

    /// Returns the run at a random step where a queen has just been placed on a non-empty board.
    /// Steps that are followed by a backtrack within `window` steps are preferred.
    pub fn run_at_random_exercise_step(&mut self, window: usize) -> Run {
        let mut depth = 0;
        let mut steps = Vec::new();
        for (step, event) in (1..).zip(&self.events[..self.events.len().saturating_sub(window)]) {
            match event {
                Event::Place(_) => depth += 1,
                Event::Unplace(_) => depth -= 1,
                _ => {}
            }
            if matches!(event, Event::Place(_)) && (2..self.search.n).contains(&depth) {
                steps.push(step);
            }
        }
        let backtracks_soon = |&step: &usize| {
            self.events
                .iter()
                .skip(step)
                .take(window)
                .any(|event| matches!(event, Event::Unplace(_)))
        };
        // On a large board, there may be no placement that is followed by a backtrack within
        // `window` steps. In that case, any step that is followed by such a backtrack is used.
        let before_backtrack: Vec<usize> = (1..self.events.len()).filter(backtracks_soon).collect();
        if steps.iter().any(backtracks_soon) {
            steps.retain(backtracks_soon);
        } else if !before_backtrack.is_empty() {
            steps = before_backtrack;
        }
        let step = steps.get(self.random.next_below(steps.len().max(1))).copied();
        self.run_advanced_to_step(step.unwrap_or(self.events.len().min(1)))
    }

    /// Returns the instructions for a task, followed by the board that they refer to.
    pub fn instructions_with_board(&self, key: &str, run: &Run) -> String {
        let n = self.search.n;
        let base = self.names.base;
        let newest = run.last_event().and_then(Event::square).or(run.queens().last().copied());
        let newest = newest
            .map_or("-".to_owned(), |square| self.names.describe_square(square).text(self.lang));
        let symbol = |square: Square| {
            if run.queens().contains(&square) {
                names::piece_letter(self.search)
            } else if self.search.puzzle_allows_square(square) {
                '.'
            } else {
                '*'
            }
        };
        let mut task = msg!(key, step = run.steps(), newest = newest).text(self.lang);
        if let Some(call) = run.snapshot().state.calls.last() {
            let call = self.listing.format_call(call);
            task = format!("{task} {}", msg!("sheet.in-call", call = call).text(self.lang));
        }
        match self.draw {
            Some(draw) => format!("{task}\n\n{}", draw(Illustration::Board(run))),
            None => {
                format!("{task}\n\n```text\n{}```", names::format_labelled_board(n, base, symbol))
            }
        }
    }
}

pub fn format_table(headings: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let rule = vec!["---".to_owned(); headings.len()];
    [headings, rule]
        .into_iter()
        .chain(rows)
        .map(|cells| format!("| {} |", cells.join(" | ")))
        .collect::<Vec<_>>()
        .join("\n")
}
