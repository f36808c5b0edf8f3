//! The `solve` command, which prints the solutions in the order in which they are found.

use std::io::Write;

use super::error::CommandError;
use super::json;
use super::options::UniqueSolutionsArg;
use super::progress::ProgressIndicator;
use super::search::SearchArgs;
use super::values::parse_count;
use nqueens_engine::{Event, Run, SeekOutcome, Seeker, symmetry};
use nqueens_text::Lang;
use nqueens_text::names::{self, BoardNotation};

#[derive(clap::Args)]
pub struct SolveArgs {
    /// Print at most this many solutions
    #[arg(long, value_name = "K", value_parser = parse_count)]
    limit: Option<u64>,
    #[arg(
        long,
        value_enum,
        default_value = "pos",
        help = "Print each solution as a line of numbers, a grid or a line of JSON"
    )]
    format: SolveFormat,
    #[command(flatten)]
    unique: UniqueSolutionsArg,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SolveFormat {
    Pos,
    Board,
    Jsonl,
}

pub fn run(args: &SolveArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let mut search = args.search.search()?;
    let unique = args.unique.validate_for(&search)?;
    // Only the JSON output includes step numbers, so other formats can use a faster algorithm.
    if !matches!(args.format, SolveFormat::Jsonl) {
        search = search.fastest_equivalent();
    }
    let names = BoardNotation::new(&search, args.search.order_and_base_args().base());
    let piece = names::piece_letter(&search);
    let mut run = Run::new(&search);
    let mut seeker = Seeker::new(&run);
    let mut progress = ProgressIndicator::new(lang);
    let mut printed = 0;
    while args.limit.is_none_or(|limit| printed < limit) {
        let next = run.next_solution();
        if progress.seek_with_progress(&mut seeker, &mut run, next, out)? == SeekOutcome::Ended {
            break;
        }
        if unique && !symmetry::is_first_of_symmetry_class(run.search(), run.choices_by_level()) {
            continue;
        }
        match args.format {
            SolveFormat::Pos => writeln!(out, "{}", names.format_solution_line(&run))?,
            SolveFormat::Board => write!(
                out,
                "{}{}",
                if printed > 0 { "\n" } else { "" },
                names::format_board(search.n, &run.printed_board(), piece)
            )?,
            SolveFormat::Jsonl => json::write_event(out, &run, Event::Solution)?,
        }
        printed += 1;
    }
    Ok(())
}
