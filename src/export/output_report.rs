//! Writes the report on one program's output, for the student who wrote the program.

use std::io::{self, Write};

use crate::app::command;
use nqueens_checker::analysis::check::{
    BoardMistake, CheckedOutput, ExpectedAnswer, OutputFormat, OutputGrade, ParsedOutput,
};
use nqueens_engine::{FillOrder, Run, Search, SeekOutcome, Square};
use nqueens_text::names::{self, BoardNotation};
use nqueens_text::{Lang, Message, error_at_line, msg};

/// The maximum number of ranges of skipped output lines that the report lists.
const MAX_SKIPPED_RANGES: usize = 8;
/// The step limit when searching for an example of a missing solution: about half a second of work.
const MAX_STEPS: u64 = 30_000_000;

pub enum ReportPart {
    Sentence(Message),
    /// A board that is drawn in characters.
    Board(String),
}

pub fn write(
    out: &mut impl Write,
    checked: &CheckedOutput,
    search: &Search,
    lang: Lang,
) -> io::Result<()> {
    for (index, paragraph) in paragraphs(checked, search).iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        for part in paragraph {
            match part {
                ReportPart::Sentence(message) => writeln!(out, "{}", message.text(lang))?,
                ReportPart::Board(board) => write!(out, "{board}")?,
            }
        }
    }
    Ok(())
}

pub fn paragraphs(checked: &CheckedOutput, search: &Search) -> Vec<Vec<ReportPart>> {
    let CheckedOutput { reading, grade, .. } = checked;
    let names = BoardNotation::new(search, reading.base);
    let sentences =
        |messages: Vec<Message>| Vec::from_iter(messages.into_iter().map(ReportPart::Sentence));
    let mut paragraphs = vec![sentences(summarize(checked, search))];
    // Drawing a board does not help if it has the wrong size or has no queens.
    if let Some(first) = grade.bad_boards.first()
        && reading.size == search.n
        && grade.bad_boards.iter().any(|bad| bad.mistake != BoardMistake::WrongQueenCount(0))
    {
        let mistakes = grade
            .bad_boards
            .iter()
            .map(|bad| error_at_line(bad.line, describe_mistake(bad.mistake, search, names)));
        let assumes_column_order = reading.form.is_some_and(OutputFormat::has_one_number_per_level)
            && search.order == FillOrder::Columns;
        let heading = msg!(
            if assumes_column_order { "check.first-bad-by-columns" } else { "check.first-bad" },
            line = first.line
        );
        let board = draw_board(search.n, &first.queens, first.mistake, names.base);
        paragraphs.push(vec![ReportPart::Sentence(heading), ReportPart::Board(board)]);
        paragraphs.push(sentences(
            mistakes
                .chain(describe_omitted_item_count(grade.invalid, grade.bad_boards.len()))
                .collect(),
        ));
    }
    let repeats = grade
        .repeats
        .iter()
        .map(|&(line, first)| error_at_line(line, msg!("check.repeats", first = first)));
    paragraphs.push(sentences(
        repeats.chain(describe_omitted_item_count(grade.duplicate, grade.repeats.len())).collect(),
    ));
    if grade.is_correct() == Some(false) {
        paragraphs.push(sentences(suggest_next_steps(checked, search, names)));
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}

/// Returns the report's opening lines: the verdict, the counts, and how the output was interpreted.
fn summarize(checked: &CheckedOutput, search: &Search) -> Vec<Message> {
    let CheckedOutput { reading, grade, .. } = checked;
    let verdict = msg!(format!("verdict.{}", checked.verdict_name().unwrap_or("none")));
    let missing = grade.missing.map_or("?".into(), nqueens_text::format_with_commas);
    let board_counts = msg!(
        "check.figures",
        read = grade.read,
        valid = grade.valid,
        invalid = grade.invalid,
        duplicate = grade.duplicate,
        missing = missing
    );
    let count_message = match (reading.formatted_count(), grade.total) {
        (Some(count), Some(total)) if grade.count != Some(total) => {
            Some(msg!("check.wrong-count", count = count, total = total))
        }
        (Some(count), _) => Some(msg!("check.count", count = count)),
        (None, _) if grade.expect == ExpectedAnswer::Count => Some(msg!("check.no-count")),
        (None, _) => None,
    };
    let is_count_only = reading.form.is_none() && grade.expect == ExpectedAnswer::Count;
    let mut lines = Vec::new();
    match count_message {
        Some(count) if is_count_only => {
            lines.push(msg!("check.verdict", verdict = verdict, what = count));
        }
        Some(count) => {
            lines.push(msg!("check.verdict", verdict = verdict, what = board_counts));
            lines.push(msg!("check.sentence", what = count));
        }
        None => lines.push(msg!("check.verdict", verdict = verdict, what = board_counts)),
    }
    if let Some(form) = reading.form {
        let key = match form {
            OutputFormat::Grids | OutputFormat::Chess => "check.read-as",
            OutputFormat::Pairs => "check.read-with-base",
            OutputFormat::Lists | OutputFormat::Packed => "check.read-by-level",
        };
        lines.push(msg!(
            key,
            form = msg!(format!("form.{}", form.into_str())),
            base = reading.base,
            level = names::board_line_name(search.order.level_line_kind())
        ));
    }
    if reading.has_list_labels {
        lines.push(msg!("check.labels"));
    }
    if reading.is_blank() {
        lines.push(msg!("check.empty"));
    } else if reading.empty_lists > 0 {
        lines.push(msg!("check.empty-list", count = reading.empty_lists));
    }
    lines.extend(describe_skipped_lines(reading));
    lines
}

fn describe_skipped_lines(reading: &ParsedOutput) -> Option<Message> {
    let count = reading.lines_skipped();
    if count == 0 {
        return None;
    }
    let format_range = |range: &std::ops::RangeInclusive<usize>| {
        if range.start() == range.end() {
            range.start().to_string()
        } else {
            format!("{}-{}", range.start(), range.end())
        }
    };
    let mut ranges: Vec<_> =
        reading.skipped.iter().take(MAX_SKIPPED_RANGES).map(format_range).collect();
    if reading.skipped.len() > MAX_SKIPPED_RANGES {
        ranges.push("...".to_owned());
    }
    Some(msg!("check.skipped", count = count, lines = ranges.join(", ")))
}

/// Returns a note on how many items were left out of a list, or `None` if all of them are shown.
fn describe_omitted_item_count(total: u64, shown: usize) -> Option<Message> {
    if total <= shown as u64 {
        return None;
    }
    Some(msg!("check.more", count = total - shown as u64))
}

pub fn describe_mistake(mistake: BoardMistake, search: &Search, names: BoardNotation) -> Message {
    match mistake {
        BoardMistake::WrongQueenCount(count) => msg!("check.size", count = count, n = search.n),
        BoardMistake::OffBoard => {
            msg!("check.off-board", first = names.base, last = search.n - 1 + names.base)
        }
        BoardMistake::WrongGridSize(side) => msg!("check.side", side = side, n = search.n),
        BoardMistake::Clash(clash) => names.describe_conflict(clash),
        BoardMistake::Blocked(square) => {
            msg!("check.blocked", square = names.describe_square(square))
        }
    }
}

/// Draws a board as text, with the offending queens in brackets and their line of attack marked.
fn draw_board(n: usize, queens: &[Square], mistake: BoardMistake, base: usize) -> String {
    let cell = |square: Square| {
        let is_offending = match mistake {
            BoardMistake::Clash(clash) => [clash.first, clash.second].contains(&square),
            BoardMistake::Blocked(blocked) => blocked == square,
            _ => false,
        };
        if is_offending {
            "[Q]"
        } else if queens.contains(&square) {
            " Q "
        } else if let BoardMistake::Clash(clash) = mistake
            && clash.first.squares_between(clash.second).any(|crossed| crossed == square)
        {
            ["---", " | ", " / ", " \\ "][clash.line as usize]
        } else {
            " . "
        }
    };
    names::format_labelled_board(n, base, cell)
}

fn suggest_next_steps(
    checked: &CheckedOutput,
    search: &Search,
    names: BoardNotation,
) -> Vec<Message> {
    let CheckedOutput { reading, grade, matching_bug } = checked;
    let mut lines = Vec::new();
    if grade.expect == ExpectedAnswer::All
        && grade.missing.is_some_and(|missing| missing > 0)
        && let Some(run) = find_first_missing_solution(grade, search)
    {
        lines.push(msg!(
            "check.first-missing",
            pos = names.format_positions(run.choices_by_level())
        ));
    }
    let met_expectation = [ExpectedAnswer::Count, ExpectedAnswer::Any]
        .into_iter()
        .find(|&expect| grade.meets_expectation(expect) == Some(true));
    if let Some(expect) = met_expectation
        && grade.expect == ExpectedAnswer::All
        && grade.missing != Some(0)
    {
        lines.push(msg!(format!("check.try-{}", expect.into_str())));
    }
    if reading.form.is_some_and(OutputFormat::has_one_number_per_level) && !search.puzzle.is_empty()
    {
        let order =
            if search.order == FillOrder::Rows { FillOrder::Columns } else { FillOrder::Rows };
        let transposed = OutputGrade::new(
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
    for (buggy_search, name) in matching_bug.iter().zip(checked.matching_bug_names()) {
        let key = match buggy_search.bug {
            Some(_) => "check.like-bug",
            None => "check.like-greedy",
        };
        lines.push(msg!(key, name = name, command = command::for_search(buggy_search, names.base)));
    }
    lines
}

pub fn find_first_missing_solution(grade: &OutputGrade, search: &Search) -> Option<Run> {
    let mut run = Run::new(&search.fastest_equivalent());
    while run.advance(run.next_solution(), MAX_STEPS - run.steps())? == SeekOutcome::Arrived {
        if !grade.has_solution(run.choices_by_level()) {
            return Some(run);
        }
    }
    None
}
