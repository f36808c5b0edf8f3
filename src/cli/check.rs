//! The `check` command, which grades the output that a program printed.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::error::CommandError;
use super::input::TextSource;
use super::progress::ProgressIndicator;
use super::search::BoardArgs;
use super::table;
use super::values::enum_parser;
use crate::export::output_report;
use nqueens_checker::analysis::check::{self, CheckedOutput, ExpectedAnswer};
use nqueens_engine::count;
use nqueens_text::{Lang, Message, format_with_commas, msg, to_printable};

#[derive(clap::Args)]
pub struct CheckArgs {
    /// The size of the board; may be left out with --board
    #[arg(required_unless_present = "board", allow_negative_numbers = true)]
    n: Option<PathBuf>,
    /// What each program printed [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Whether the program must print all solutions, any one, or the count [default: all, or count if it printed only a number]
    #[arg(long, value_parser = enum_parser::<ExpectedAnswer>())]
    expect: Option<ExpectedAnswer>,
    #[arg(
        long,
        value_enum,
        default_value = "text",
        help = "Print a report, or a line of JSON for each file"
    )]
    format: CheckFormat,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum CheckFormat {
    Text,
    Json,
}

pub fn run(args: &CheckArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let (search, first_file) = args.board.parse_size_or_input_file(args.n.as_deref())?;
    let files: Vec<_> =
        first_file.into_iter().chain(args.files.iter().map(PathBuf::as_path)).collect();
    let count_solutions = || {
        ProgressIndicator::new(lang)
            .run_with_progress(&msg!("progress.counting"), |meter| count::solutions(&search, meter))
            as u64
    };
    let total = std::cell::LazyCell::new(|| {
        if search.n <= check::MAX_COUNTED_N { Some(count_solutions()) } else { None }
    });
    let check = |source: TextSource| {
        let text = source.read(check::MAX_BYTES)?;
        let base = args.board.order_and_base_args.base.map(usize::from);
        let mut checked = CheckedOutput::new(&text, &search, base, args.expect, *total)?;
        checked.find_matching_bug(&search);
        Ok(checked)
    };
    let no_total_error = || msg!("check.no-total", most = check::MAX_COUNTED_N);

    if files.len() <= 1 {
        let source = TextSource::new(files.first().copied());
        let checked = check(source).map_err(|error| source.label_with_source_name(error))?;
        match args.format {
            CheckFormat::Json => write_json(out, source, Ok(&checked), lang)?,
            CheckFormat::Text => output_report::write(out, &checked, &search, lang)?,
        }
        return if checked.grade.is_correct().ok_or_else(no_total_error)? {
            Ok(())
        } else {
            Err(CommandError::WrongAnswer)
        };
    }

    let headings = ["file", "verdict", "read", "valid", "invalid", "duplicate", "missing", "note"];
    let mut rows =
        vec![headings.map(|name| lang.get(&format!("column.{name}")).to_owned()).to_vec()];
    let mut unjudged = 0usize;
    let mut has_wrong_answer = false;
    for path in files {
        let checked = check(TextSource::new(Some(path)));
        match checked.as_ref().ok().and_then(|checked| checked.grade.is_correct()) {
            Some(true) => {}
            Some(false) => has_wrong_answer = true,
            None => unjudged += 1,
        }
        match args.format {
            CheckFormat::Json => {
                write_json(out, TextSource::new(Some(path)), checked.as_ref(), lang)?
            }
            CheckFormat::Text => rows.push(
                [
                    vec![to_printable(&path.display().to_string())],
                    table_row(checked.as_ref(), lang),
                ]
                .concat(),
            ),
        }
    }
    if args.format == CheckFormat::Text {
        let number_columns = 2..7;
        table::write(out, &rows, |column| !number_columns.contains(&column))?;
    }
    if unjudged == 0 {
        return if has_wrong_answer { Err(CommandError::WrongAnswer) } else { Ok(()) };
    }
    if search.n > check::MAX_COUNTED_N && args.expect != Some(ExpectedAnswer::Any) {
        return Err(no_total_error().into());
    }
    Err(msg!("check.some-unread", count = unjudged).into())
}

fn table_row(checked: Result<&CheckedOutput, &Message>, lang: Lang) -> Vec<String> {
    let (verdict, counts, note) = match checked {
        Err(error) => (None, [None; 5], error.text(lang)),
        Ok(checked @ CheckedOutput { grade, .. }) => {
            let counts = [
                Some(grade.read),
                Some(grade.valid),
                Some(grade.invalid),
                Some(grade.duplicate),
                grade.missing,
            ];
            let mut notes = Vec::new();
            if let Some(count) = checked.reading.formatted_count() {
                notes.push(msg!("check.note-count", count = count).text(lang));
            }
            for name in checked.matching_bug_names() {
                notes.push(msg!("check.note-like", name = name).text(lang));
            }
            (checked.verdict_name(), counts, notes.join("; "))
        }
    };
    let verdict = lang.get(&format!("verdict.{}", verdict.unwrap_or("none"))).to_owned();
    let mut row = vec![verdict];
    row.extend(counts.map(|count| count.map_or("-".into(), format_with_commas)));
    row.push(note);
    row
}

fn write_json(
    out: &mut impl Write,
    source: TextSource,
    checked: Result<&CheckedOutput, &Message>,
    lang: Lang,
) -> io::Result<()> {
    let file = source.file().map(|path| path.display().to_string());
    let object = match checked {
        Err(error) => json!({"file": file, "verdict": null, "error": error.text(lang)}),
        Ok(checked @ CheckedOutput { reading, grade, .. }) => json!({
            "file": file,
            "verdict": checked.verdict_name(),
            "read": grade.read,
            "valid": grade.valid,
            "invalid": grade.invalid,
            "duplicate": grade.duplicate,
            "missing": grade.missing,
            "count": reading.count_digits().map_or(json!(grade.count), |digits| json!(digits)),
            "form": reading.form.map(|form| form.into_str()),
            "base": reading.base,
            "like": checked.matching_bug_names(),
        }),
    };
    writeln!(out, "{object}")
}
