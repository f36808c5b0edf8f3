//! What the exercises share: the run that they are taken from, its boards, and Markdown tables.

use nqueens_engine::Random;
use nqueens_engine::{Event, Goal, Run, Search, Square};
use nqueens_text::listing::Listing;
use nqueens_text::names::{self, BoardNames};
use nqueens_text::{Lang, Message, msg};

/// The exercises come from this far into the run at most.
pub const STEPS: usize = 2_500;

pub struct Exercise {
    pub title: Message,
    pub task: String,
    pub answer: String,
}

pub enum Illustration<'a> {
    Board(&'a Run),
    /// The subtree of the run's newest queen, with its first so many nodes.
    Tree(&'a Run, usize),
}

/// Makes a block of HTML of a figure.
pub type Draw<'a> = &'a dyn Fn(Illustration) -> String;

pub struct Writer<'a> {
    pub search: &'a Search,
    pub listing: &'a Listing,
    pub names: BoardNames,
    pub lang: Lang,
    pub random: Random,
    /// Every event, so that `events[k]` leads from step `k` to the next.
    pub events: Vec<Event>,
    pub draw: Option<Draw<'a>>,
}

impl Writer<'_> {
    pub fn run_at(&self, step: usize) -> Run {
        let mut run = Run::new(self.search);
        run.advance(Goal::END, step as u64);
        run
    }

    /// A step at which a queen has just joined some others. If any has a backtrack among the `room`
    /// steps after it, so has this.
    pub fn pick(&mut self, room: usize) -> Run {
        let mut depth = 0;
        let mut steps = Vec::new();
        for (step, event) in (1..).zip(&self.events[..self.events.len().saturating_sub(room)]) {
            match event {
                Event::Place(_) => depth += 1,
                Event::Unplace(_) => depth -= 1,
                _ => {}
            }
            if matches!(event, Event::Place(_)) && (2..self.search.n).contains(&depth) {
                steps.push(step);
            }
        }
        let backtracks = |&step: &usize| {
            self.events.iter().skip(step).take(room).any(|event| matches!(event, Event::Unplace(_)))
        };
        // On a large board a dead end is further from its queen than that.
        let near: Vec<usize> = (1..self.events.len()).filter(backtracks).collect();
        if steps.iter().any(backtracks) {
            steps.retain(backtracks);
        } else if !near.is_empty() {
            steps = near;
        }
        let step = steps.get(self.random.next_below(steps.len().max(1))).copied();
        self.run_at(step.unwrap_or(self.events.len().min(1)))
    }

    /// The task's sentence, and the board that it is about.
    pub fn task_with_board(&self, key: &str, run: &Run) -> String {
        let (n, base) = (self.search.n, self.names.base);
        let newest = run.last_event().and_then(Event::square).or(run.queens().last().copied());
        let newest =
            newest.map_or("-".to_owned(), |square| self.names.coordinates(square).text(self.lang));
        let cell = |square: Square| {
            if run.queens().contains(&square) {
                names::piece_letter(self.search)
            } else if self.search.is_open(square) {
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
                format!("{task}\n\n```text\n{}```", names::format_labelled_board(n, base, cell))
            }
        }
    }
}

pub fn table(headings: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let rule = vec!["---".to_owned(); headings.len()];
    [headings, rule]
        .into_iter()
        .chain(rows)
        .map(|cells| format!("| {} |", cells.join(" | ")))
        .collect::<Vec<_>>()
        .join("\n")
}
