//! The report on one output, for the student who wrote the program.

use std::io::{self, Write};

use crate::app::command;
use nqueens_checker::analysis::check::{
    BoardMistake, CheckedOutput, Expect, Grade, OutputFormat, Reading,
};
use nqueens_engine::{Order, Run, Search, SeekOutcome, Square};
use nqueens_text::names::{self, BoardNames};
use nqueens_text::{Lang, Message, error_at_line, msg};

const MAX_RANGES: usize = 8;
/// How far to search for an example of a missing solution: about half a second.
const MAX_STEPS: u64 = 30_000_000;

pub fn write(
    out: &mut impl Write,
    checked: &CheckedOutput,
    search: &Search,
    lang: Lang,
) -> io::Result<()> {
    let CheckedOutput { reading, grade, .. } = checked;
    let names = BoardNames::new(search, reading.base);
    let say = |messages: Vec<Message>| {
        messages.iter().map(|message| message.text(lang) + "\n").collect::<String>()
    };
    let mut paragraphs = vec![say(summary(checked, search))];
    // Boards of another size, or with no queens, are no clearer for being drawn.
    if let Some(first) = grade.bad_boards.first()
        && reading.size == search.n
        && grade.bad_boards.iter().any(|bad| bad.mistake != BoardMistake::WrongQueenCount(0))
    {
        let mistakes = grade
            .bad_boards
            .iter()
            .map(|bad| error_at_line(bad.line, mistake(bad.mistake, search, names)));
        let is_assumed =
            reading.form.is_some_and(OutputFormat::is_by_level) && search.order == Order::Columns;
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
        .map(|&(line, first)| error_at_line(line, msg!("check.repeats", first = first)));
    paragraphs.push(say(repeats.chain(more(grade.duplicate, grade.repeats.len())).collect()));
    if grade.is_correct() == Some(false) {
        paragraphs.push(say(advice(checked, search, names)));
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    write!(out, "{}", paragraphs.join("\n"))
}

/// The verdict, the figures, and what was assumed.
fn summary(checked: &CheckedOutput, search: &Search) -> Vec<Message> {
    let CheckedOutput { reading, grade, .. } = checked;
    let verdict = msg!(format!("verdict.{}", checked.verdict().unwrap_or("none")));
    let missing = grade.missing.map_or("?".into(), nqueens_text::format_with_commas);
    let figures = msg!(
        "check.figures",
        read = grade.read,
        valid = grade.valid,
        invalid = grade.invalid,
        duplicate = grade.duplicate,
        missing = missing
    );
    let count = match (reading.formatted_count(), grade.total) {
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
            OutputFormat::Grids | OutputFormat::Chess => "check.read-as",
            OutputFormat::Pairs => "check.read-with-base",
            OutputFormat::Lists | OutputFormat::Packed => "check.read-by-level",
        };
        msg!(
            key,
            form = msg!(format!("form.{}", form.into_str())),
            base = reading.base,
            level = names::board_line_name(search.order.level_line())
        )
    }));
    if reading.has_list_labels {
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

pub fn mistake(mistake: BoardMistake, search: &Search, names: BoardNames) -> Message {
    match mistake {
        BoardMistake::WrongQueenCount(count) => msg!("check.size", count = count, n = search.n),
        BoardMistake::OffBoard => {
            msg!("check.off-board", first = names.base, last = search.n - 1 + names.base)
        }
        BoardMistake::WrongGridSize(side) => msg!("check.side", side = side, n = search.n),
        BoardMistake::Clash(clash) => names.describe_clash(clash),
        BoardMistake::Blocked(square) => msg!("check.blocked", square = names.coordinates(square)),
    }
}

/// The board, with the queens at fault in brackets and the line between them drawn.
fn picture(n: usize, queens: &[Square], mistake: BoardMistake, base: usize) -> String {
    let cell = |square: Square| match mistake {
        BoardMistake::Clash(clash) if [clash.first, clash.second].contains(&square) => "[Q]",
        BoardMistake::Blocked(blocked) if blocked == square => "[Q]",
        _ if queens.contains(&square) => " Q ",
        BoardMistake::Clash(clash)
            if clash.first.squares_between(clash.second).any(|crossed| crossed == square) =>
        {
            ["---", " | ", " / ", " \\ "][clash.line as usize]
        }
        _ => " . ",
    };
    names::format_labelled_board(n, base, cell)
}

fn advice(checked: &CheckedOutput, search: &Search, names: BoardNames) -> Vec<Message> {
    let CheckedOutput { reading, grade, matching_bug: lookalike } = checked;
    let mut lines = Vec::new();
    if grade.expect == Expect::All && grade.missing.is_some_and(|missing| missing > 0) {
        lines.extend(
            first_missing(grade, search)
                .map(|run| msg!("check.first-missing", pos = names.format_positions(run.pos()))),
        );
    }
    let other = [Expect::Count, Expect::Any]
        .into_iter()
        .find(|&expect| grade.meets_expectation(expect) == Some(true));
    if let Some(expect) = other
        && grade.expect == Expect::All
        && grade.missing != Some(0)
    {
        lines.push(msg!(format!("check.try-{}", expect.into_str())));
    }
    if reading.form.is_some_and(OutputFormat::is_by_level) && !search.puzzle.is_empty() {
        let order = if search.order == Order::Rows { Order::Columns } else { Order::Rows };
        let transposed = Grade::new(
            reading,
            &Search { order, ..search.clone() },
            Some(grade.expect),
            grade.total,
        );
        if transposed.is_ok_and(|grade| grade.is_correct() == Some(true)) {
            lines.push(msg!("check.try-order", order = order.into_str()));
        }
    }
    lines.extend(checked.likely_cause(search));
    for (wrong, name) in lookalike.iter().zip(checked.matching_bug_names()) {
        let key = match wrong.bug {
            Some(_) => "check.like-bug",
            None => "check.like-greedy",
        };
        lines.push(msg!(key, name = name, command = command::for_search(wrong, names.base)));
    }
    lines
}

pub fn first_missing(grade: &Grade, search: &Search) -> Option<Run> {
    let mut run = Run::new(&search.fastest_equivalent());
    while run.advance(run.next_solution(), MAX_STEPS - run.steps())? == SeekOutcome::Arrived {
        if !grade.has_solution(run.pos()) {
            return Some(run);
        }
    }
    None
}
