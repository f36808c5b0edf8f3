//! The report on one output, for the student who wrote the program.

use std::io::{self, Write};

use crate::app::command;
use nqueens_checker::analysis::check::{BoardMistake, Checked, Expect, Grade, OutputForm, Reading};
use nqueens_engine::{Order, Outcome, Run, Search, Square};
use nqueens_text::names::{self, Names};
use nqueens_text::{Lang, Message, at_line, msg};

const MAX_RANGES: usize = 8;
/// How far to search for an example of a missing solution: about half a second.
const MAX_STEPS: u64 = 30_000_000;

pub fn write(
    out: &mut impl Write,
    checked: &Checked,
    search: &Search,
    lang: Lang,
) -> io::Result<()> {
    let Checked { reading, grade, .. } = checked;
    let names = Names::of(search, reading.base);
    let say = |messages: Vec<Message>| {
        messages.iter().map(|message| message.text(lang) + "\n").collect::<String>()
    };
    let mut paragraphs = vec![say(summary(checked, search))];
    // Boards of another size, or with no queens, are no clearer for being drawn.
    if let Some(first) = grade.bad_boards.first()
        && reading.size == search.n
        && grade.bad_boards.iter().any(|bad| bad.mistake != BoardMistake::Size(0))
    {
        let mistakes = grade
            .bad_boards
            .iter()
            .map(|bad| at_line(bad.line, mistake(bad.mistake, search, names)));
        let is_assumed =
            reading.form.is_some_and(OutputForm::is_by_level) && search.order == Order::Columns;
        let heading = msg!(
            if is_assumed { "check.first-bad-by-columns" } else { "check.first-bad" },
            line = first.line
        )
        .text(lang);
        paragraphs.push(format!(
            "{heading}\n{}",
            picture(search.n, &first.queens, first.mistake, names.base)
        ));
        paragraphs.push(say(mistakes.chain(more(grade.invalid, grade.bad_boards.len())).collect()));
    }
    let repeats = grade
        .repeats
        .iter()
        .map(|&(line, first)| at_line(line, msg!("check.repeats", first = first)));
    paragraphs.push(say(repeats.chain(more(grade.duplicate, grade.repeats.len())).collect()));
    if grade.is_right() == Some(false) {
        paragraphs.push(say(advice(checked, search, names)));
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    write!(out, "{}", paragraphs.join("\n"))
}

/// The verdict, the figures, and what was assumed.
fn summary(checked: &Checked, search: &Search) -> Vec<Message> {
    let Checked { reading, grade, .. } = checked;
    let verdict = msg!(format!("verdict.{}", checked.verdict().unwrap_or("none")));
    let missing = grade.missing.map_or("?".into(), nqueens_text::grouped);
    let figures = msg!(
        "check.figures",
        read = grade.read,
        valid = grade.valid,
        invalid = grade.invalid,
        duplicate = grade.duplicate,
        missing = missing
    );
    let count = match (reading.quoted_count(), grade.total) {
        (Some(count), Some(total)) if grade.count != Some(total) => {
            Some(msg!("check.wrong-count", count = count, total = total))
        }
        (Some(count), _) => Some(msg!("check.count", count = count)),
        (None, _) => (grade.expect == Expect::Count).then(|| msg!("check.no-count")),
    };
    let (lead, count) = match count {
        Some(count) if reading.form.is_none() && grade.expect == Expect::Count => (count, None),
        count => (figures, count),
    };
    let mut lines = vec![msg!("check.verdict", verdict = verdict, what = lead)];
    lines.extend(count.map(|count| msg!("check.sentence", what = count)));
    lines.extend(reading.form.map(|form| {
        let key = match form {
            OutputForm::Grids | OutputForm::Chess => "check.read-as",
            OutputForm::Pairs => "check.read-with-base",
            OutputForm::Lists | OutputForm::Packed => "check.read-by-level",
        };
        msg!(
            key,
            form = msg!(format!("form.{}", form.into_str())),
            base = reading.base,
            level = names::line(search.order.level_line())
        )
    }));
    if reading.labelled {
        lines.push(msg!("check.labels"));
    }
    if reading.is_blank() {
        lines.push(msg!("check.empty"));
    } else if reading.empty_lists > 0 {
        lines.push(msg!("check.empty-list", count = reading.empty_lists));
    }
    lines.extend(skipped(reading));
    lines
}

fn skipped(reading: &Reading) -> Option<Message> {
    let count = reading.lines_skipped();
    let range = |range: &std::ops::RangeInclusive<usize>| match (range.start(), range.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    let ellipsis = (reading.skipped.len() > MAX_RANGES).then(|| "...".to_owned());
    let lines: Vec<_> =
        reading.skipped.iter().take(MAX_RANGES).map(range).chain(ellipsis).collect();
    (count > 0).then(|| msg!("check.passed-over", count = count, lines = lines.join(", ")))
}

fn more(all: u64, shown: usize) -> Option<Message> {
    (all > shown as u64).then(|| msg!("check.more", count = all - shown as u64))
}

pub fn mistake(mistake: BoardMistake, search: &Search, names: Names) -> Message {
    match mistake {
        BoardMistake::Size(count) => msg!("check.size", count = count, n = search.n),
        BoardMistake::OffBoard => {
            msg!("check.off-board", first = names.base, last = search.n - 1 + names.base)
        }
        BoardMistake::Side(side) => msg!("check.side", side = side, n = search.n),
        BoardMistake::Clash(clash) => names.clash(clash),
        BoardMistake::Blocked(square) => msg!("check.blocked", square = names.at(square)),
    }
}

/// The board, with the queens at fault in brackets and the line between them drawn.
fn picture(n: usize, queens: &[Square], mistake: BoardMistake, base: usize) -> String {
    let cell = |square: Square| match mistake {
        BoardMistake::Clash(clash) if [clash.first, clash.second].contains(&square) => "[Q]",
        BoardMistake::Blocked(blocked) if blocked == square => "[Q]",
        _ if queens.contains(&square) => " Q ",
        BoardMistake::Clash(clash)
            if clash.first.between(clash.second).any(|crossed| crossed == square) =>
        {
            ["---", " | ", " / ", " \\ "][clash.line as usize]
        }
        _ => " . ",
    };
    names::labelled_grid(n, base, cell)
}

fn advice(checked: &Checked, search: &Search, names: Names) -> Vec<Message> {
    let Checked { reading, grade, lookalike } = checked;
    let mut lines = Vec::new();
    if grade.expect == Expect::All && grade.missing.is_some_and(|missing| missing > 0) {
        lines.extend(
            first_missing(grade, search)
                .map(|run| msg!("check.first-missing", pos = names.pos(run.pos()))),
        );
    }
    let other =
        [Expect::Count, Expect::Any].into_iter().find(|&expect| grade.meets(expect) == Some(true));
    if let Some(expect) = other
        && grade.expect == Expect::All
        && grade.missing != Some(0)
    {
        lines.push(msg!(format!("check.try-{}", expect.into_str())));
    }
    if reading.form.is_some_and(OutputForm::is_by_level) && !search.puzzle.is_empty() {
        let order = if search.order == Order::Rows { Order::Columns } else { Order::Rows };
        let transposed = Grade::new(
            reading,
            &Search { order, ..search.clone() },
            Some(grade.expect),
            grade.total,
        );
        if transposed.is_ok_and(|grade| grade.is_right() == Some(true)) {
            lines.push(msg!("check.try-order", order = order.into_str()));
        }
    }
    lines.extend(checked.hint(search));
    for (wrong, name) in lookalike.iter().zip(checked.lookalike_names()) {
        let key = match wrong.bug {
            Some(_) => "check.like-bug",
            None => "check.like-greedy",
        };
        lines.push(msg!(key, name = name, command = command::for_search(wrong, names.base)));
    }
    lines
}

pub fn first_missing(grade: &Grade, search: &Search) -> Option<Run> {
    let mut run = Run::new(&search.quickest());
    while run.advance(run.next_solution(), MAX_STEPS - run.steps())? == Outcome::Arrived {
        if !grade.has(run.pos()) {
            return Some(run);
        }
    }
    None
}
