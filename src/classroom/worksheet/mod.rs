//! A printable exercise in Markdown, taken from a real run, with its answer key on a new page.

mod arrays;
mod prediction;
mod tree;

use super::random::Random;
use crate::engine::algorithms::Machine;
use crate::engine::{Event, Run, Search, Square};
use crate::text::listing::{Code, Listing};
use crate::text::names::{self, Names};
use crate::text::{Lang, Message, msg};

/// The exercises come from this far into the run at most.
const STEPS: usize = 2_500;
const PAGE_BREAK: &str = "<div style=\"break-before: page; page-break-before: always\"></div>";

struct Exercise {
    title: Message,
    task: String,
    answer: String,
}

struct Writer<'a> {
    search: &'a Search,
    names: Names,
    lang: Lang,
    random: Random,
    /// Every event, so that `events[k]` leads from step `k` to the next.
    events: Vec<Event>,
}

pub fn write(search: &Search, base: usize, lang: Lang, code: Code, seed: u64) -> String {
    let mut run = Run::new(search);
    let events = std::iter::from_fn(|| run.step()).take(STEPS).collect();
    let mut writer =
        Writer { search, names: Names::of(search, base), lang, random: Random(seed), events };
    let exercises: Vec<_> =
        [writer.arrays(), writer.prediction()].into_iter().chain(writer.tree()).collect();

    let about = msg!(if search.bug.is_some() {
        "status.bug".into()
    } else {
        format!("algorithm.{}", search.algorithm.name())
    });
    let heading =
        |key| msg!(key, n = search.n, about = about.clone(), seed = seed.to_string()).text(lang);
    let level = names::line(search.order.level_line());
    let intro = msg!(
        if search.has_levels() { "sheet.intro" } else { "sheet.intro-greedy" },
        level = level,
        base = base
    );
    let mut parts = vec![
        format!("# {}", heading("sheet.title")),
        lang.get("sheet.name").to_owned(),
        intro.text(lang),
    ];
    parts.push(format!("```{}\n{}```", code.into_str(), Listing::new(search, code).excerpt_text()));
    let section = |number: usize, exercise: &Exercise, body: &str| {
        format!("## {}. {}\n\n{body}", number + 1, exercise.title.text(lang))
    };
    parts.extend(
        exercises
            .iter()
            .enumerate()
            .map(|(number, exercise)| section(number, exercise, &exercise.task)),
    );
    parts.extend([PAGE_BREAK.to_owned(), format!("# {}", heading("sheet.key"))]);
    parts.extend(
        exercises
            .iter()
            .enumerate()
            .map(|(number, exercise)| section(number, exercise, &exercise.answer)),
    );
    parts.join("\n\n") + "\n"
}

impl Writer<'_> {
    fn run_at(&self, step: usize) -> Run {
        let mut run = Run::new(self.search);
        (0..step).for_each(|_| _ = run.step());
        run
    }

    /// A step, with `room` steps after it, at which a queen has just joined some others.
    fn pick(&mut self, room: usize) -> Run {
        let mut depth = 0;
        let mut steps = Vec::new();
        for (step, event) in (1..).zip(&self.events[..self.events.len().saturating_sub(room)]) {
            match event {
                Event::Place(_) => depth += 1,
                Event::Unplace(_) => depth -= 1,
                _ => {}
            }
            steps.extend(
                (matches!(event, Event::Place(_)) && (2..self.search.n).contains(&depth))
                    .then_some(step),
            );
        }
        let step = steps.get(self.random.below(steps.len().max(1))).copied();
        self.run_at(step.unwrap_or(self.events.len().min(1)))
    }

    /// The task's sentence, and the board that it is about.
    fn task_with_board(&self, key: &str, run: &Run) -> String {
        let (n, base) = (self.search.n, self.names.base);
        let newest = run.queens().last().map_or("-".to_owned(), |&queen| self.names.pair(queen));
        let cell = |square: Square| match () {
            () if run.queens().contains(&square) => names::letter(self.search),
            () if self.search.is_open(square) => '.',
            () => '*',
        };
        let mut task = msg!(key, step = run.steps(), newest = newest).text(self.lang);
        if let Machine::Greedy(greedy) = run.machine() {
            task =
                format!("{task} {}", msg!("sheet.reach", reach = greedy.reach()).text(self.lang));
        }
        format!("{task}\n\n```text\n{}```", names::labelled_grid(n, base, cell))
    }
}

fn table(headings: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let rule = vec!["---".to_owned(); headings.len()];
    [headings, rule]
        .into_iter()
        .chain(rows)
        .map(|cells| format!("| {} |", cells.join(" | ")))
        .collect::<Vec<_>>()
        .join("\n")
}
