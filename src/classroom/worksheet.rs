//! A printable exercise in Markdown, taken from a real run, with its answer key on a new page.

use super::dice::Dice;
use crate::engine::algorithms::Machine;
use crate::engine::{Event, Run, Search, Square};
use crate::text::listing::{Code, Listing};
use crate::text::names::{self, Names};
use crate::text::{Lang, Message, msg, sentence};

/// The exercises come from this far into the run at most.
const STEPS: usize = 2_500;
const PREDICTED: usize = 6;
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
    dice: Dice,
    /// Every event, so that `events[k]` leads from step `k` to the next.
    events: Vec<Event>,
}

pub fn write(search: &Search, base: usize, lang: Lang, code: Code, seed: u64) -> String {
    let mut run = Run::new(search);
    let events = std::iter::from_fn(|| run.step()).take(STEPS).collect();
    let mut writer =
        Writer { search, names: Names::of(search, base), lang, dice: Dice(seed), events };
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
    parts.push(format!("```{}\n{}```", code.name(), Listing::new(search, code).heart_text()));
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
        let step = steps.get(self.dice.below(steps.len().max(1))).copied();
        self.run_at(step.unwrap_or(self.events.len().min(1)))
    }

    /// The task's sentence, and the board that it is about.
    fn posed(&self, key: &str, run: &Run) -> String {
        let (n, base) = (self.search.n, self.names.base);
        let newest = run.queens().last().map_or("-".to_owned(), |&queen| self.names.pair(queen));
        let cell = |square: Square| match () {
            () if run.queens().contains(&square) => names::letter(self.search),
            () if self.search.is_open(square) => '.',
            () => '*',
        };
        let mut task =
            msg!(key, step = run.steps(), newest = newest, count = PREDICTED).text(self.lang);
        if let Machine::Greedy(greedy) = run.machine() {
            task =
                format!("{task} {}", msg!("sheet.reach", reach = greedy.reach()).text(self.lang));
        }
        format!("{task}\n\n```text\n{}```", names::labelled_grid(n, base, cell))
    }

    fn arrays(&mut self) -> Exercise {
        let run = self.pick(0);
        let (n, depth) = (self.search.n, run.queens().len());
        let truth = |set: &bool| if *set { "T" } else { "F" }.to_owned();
        let pos = (0..run.pos().len())
            .map(|level| if level < depth { run.pos()[level].to_string() } else { "-".into() });
        let mut rows: Vec<(String, Vec<String>)> = vec![("pos".into(), pos.collect())];
        match run.machine() {
            Machine::Flags(flags) => rows.extend(flags.lines().map(|line| {
                (names::array(line).into(), flags.array(line).iter().map(truth).collect())
            })),
            Machine::Scan(scan) => {
                rows = (0..n)
                    .map(|y| {
                        (
                            format!("board[{y}]"),
                            (0..n).map(|x| u8::from(scan.has_queen(y, x)).to_string()).collect(),
                        )
                    })
                    .collect()
            }
            Machine::Bitmask(bitmask) => {
                let (masks, free) = bitmask.call(depth.min(n - 1));
                let named = [
                    ("used", masks.used),
                    ("a", masks.rising),
                    ("b", masks.falling),
                    ("free", free),
                ];
                rows.extend(named.map(|(name, mask)| {
                    (name.into(), (0..n).map(|bit| (mask >> bit & 1).to_string()).collect())
                }));
            }
            Machine::Greedy(_) => {
                rows = vec![(
                    "queens".into(),
                    run.queens()
                        .iter()
                        .map(|queen| (queen.row * n + queen.col).to_string())
                        .collect(),
                )]
            }
            Machine::Brute(_) | Machine::Recorded(_) => {}
        }
        let longest = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let filled = |blank: bool| {
            let cell = |cells: &[String], index: usize| {
                cells.get(index).map_or("", |cell| if blank { "\\_\\_" } else { cell }).to_owned()
            };
            let line = |(name, cells): &(String, Vec<String>)| {
                [format!("`{name}`")]
                    .into_iter()
                    .chain((0..longest).map(|index| cell(cells, index)))
                    .collect()
            };
            table(
                [String::new()]
                    .into_iter()
                    .chain((0..longest).map(|index| index.to_string()))
                    .collect(),
                rows.iter().map(line),
            )
        };
        let key = match run.machine() {
            Machine::Bitmask(_) => "sheet.masks-task",
            Machine::Greedy(_) => "sheet.queens-task",
            _ => "sheet.arrays-task",
        };
        Exercise {
            title: msg!("sheet.arrays"),
            task: format!("{}\n\n{}", self.posed(key, &run), filled(true)),
            answer: filled(false),
        }
    }

    fn prediction(&mut self) -> Exercise {
        let mut run = self.pick(PREDICTED);
        let task = self.posed("sheet.predict-task", &run);
        let mut rows = Vec::new();
        while rows.len() < PREDICTED
            && let Some(event) = run.step()
        {
            let square = event.square().map(|square| self.names.pair(square)).unwrap_or_default();
            let said = sentence::describe(&run, self.names.base)
                .text(self.lang)
                .replace('_', "\\_")
                .replace('[', "\\[");
            rows.push(vec![
                run.steps().to_string(),
                self.lang.get(&format!("event.{}", event.name())).into(),
                square,
                said,
            ]);
        }
        let headings = ["sheet.step", "sheet.event", "sheet.square", "sheet.why"]
            .map(|key| self.lang.get(key).to_owned())
            .to_vec();
        let blanks = rows.iter().map(|row| {
            [row[0].clone()]
                .into_iter()
                .chain([8, 5, 30].map(|width| "\\_".repeat(width)))
                .collect()
        });
        Exercise {
            title: msg!("sheet.predict"),
            task: format!("{task}\n\n{}", table(headings.clone(), blanks)),
            answer: table(headings, rows.into_iter()),
        }
    }

    /// A subtree that fits half a page, with its start drawn.
    fn tree(&mut self) -> Option<Exercise> {
        let most = 26.max(self.search.n + 1);
        let is_start =
            |step: &usize| *step == 0 || matches!(self.events[step - 1], Event::Place(_));
        let starts = (0..self.events.len()).filter(is_start).filter(|_| self.search.has_levels());
        let mut drawn: Vec<_> = starts
            .filter_map(|step| {
                Some((step, self.subtree(step, most).filter(|lines| !lines.is_empty())?))
            })
            .collect();
        let largest = drawn.iter().map(|(_, lines)| lines.len()).max()?;
        drawn.retain(|(_, lines)| 3 * lines.len() >= 2 * largest);
        let (step, lines) = drawn.swap_remove(self.dice.below(drawn.len()));
        let run = self.run_at(step);
        let root = format!("[{}]", self.names.pos(&run.pos()[..run.queens().len()]));
        let given = lines.len() / 4;
        let blank = vec!["   ______________________________".to_owned(); lines.len() - given];
        let block = |lines: &[String]| format!("```text\n{root}\n{}\n```", lines.join("\n"));
        let task = format!(
            "{}\n\n{}",
            self.posed("sheet.tree-task", &run),
            block(&[&lines[..given], &blank].concat())
        );
        Some(Exercise { title: msg!("sheet.tree"), task, answer: block(&lines) })
    }

    /// A line for each node below the queen placed at `step`, unless there are over `most`.
    fn subtree(&self, step: usize, most: usize) -> Option<Vec<String>> {
        let (mut lines, mut depth) = (Vec::<String>::new(), 0);
        for &event in &self.events[step..] {
            let said = self.lang.get(&format!("node.{}", event.name()));
            match event {
                Event::Place(square) | Event::Reject(square, _) => {
                    lines.push(format!(
                        "{}+- {} {said}",
                        "|  ".repeat(depth),
                        self.names.pair(square)
                    ));
                    depth += usize::from(matches!(event, Event::Place(_)));
                }
                Event::Solution | Event::Discard => *lines.last_mut()? += &format!(", {said}"),
                Event::Unplace(_) if depth == 0 => return Some(lines),
                Event::Unplace(_) => depth -= 1,
            }
            if lines.len() > most {
                return None;
            }
        }
        (self.events.len() < STEPS).then_some(lines)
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
