//! The `replay` command, which replays the `place` and `unplace` lines that a program printed.

use std::io::Write;
use std::path::PathBuf;

use super::error::CommandError;
use super::options::{DisplayArgs, StartPositionArgs};
use super::search::BoardArgs;
use super::{input, watch};
use crate::app::Prefs;
use crate::app::screens::Screen;
use crate::app::watchable::ReplayedOutput;
use nqueens_checker::analysis::replay::{self, Replay};
use nqueens_engine::SeekGoal;
use nqueens_text::{Lang, msg};

#[derive(clap::Args)]
pub struct ReplayArgs {
    /// The size of the board; may be left out with --board
    #[arg(required_unless_present = "board", allow_negative_numbers = true)]
    n: Option<PathBuf>,
    /// What the program printed [default: standard input]
    file: Option<PathBuf>,
    /// Print the first mistake, instead of opening the visualizer
    #[arg(long)]
    report: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    start: StartPositionArgs,
    #[command(flatten)]
    display: DisplayArgs,
}

pub fn run(args: &ReplayArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let conventions = &args.board.order_and_base_args;
    let (board, file) = args.board.parse_size_or_input_file(args.n.as_deref())?;
    if let (Some(argument), Some(_)) = (file, &args.file) {
        return Err(super::search::invalid_size_error(argument).into());
    }
    let source = input::TextSource::new(file.or(args.file.as_deref()));
    let base = conventions.base.map(usize::from);
    let (text, is_complete) = source
        .read_up_to(replay::MAX_BYTES)
        .map_err(|error| source.label_with_source_name(error))?;
    let replay =
        Replay::read_possibly_truncated(&text, is_complete, &board, conventions.order, base)
            .map_err(|error| source.label_with_source_name(error))?;
    if args.report {
        if let Some(reason) = replay.unjudged_reason {
            return Err(source.label_with_source_name(reason).into());
        }
        return write_report(&replay, lang, out);
    }
    let prefs = Prefs { base: replay.base, ..args.display.terminal_prefs(lang, conventions) };
    let printout =
        ReplayedOutput::new(replay, text, source.file().map(|path| path.display().to_string()));
    let app = watch::build_app(Screen::for_subject(printout, &prefs), prefs, &args.board);
    watch::open_at_start_position(app, &args.start, args.display.graphics, None)
}

fn write_report(replay: &Replay, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let verdict = replay.describe_mistake().unwrap_or_else(|| {
        let mut run = replay.new_run();
        run.advance(SeekGoal::END, u64::MAX);
        let counters = run.counters();
        let queens_left = run.queens().len();
        let is_finished = queens_left == 0 || queens_left == replay.search.n;
        let key = if is_finished { "replay.clean" } else { "replay.clean-unfinished" };
        msg!(key, placed = counters.placed, solutions = counters.solutions, left = queens_left)
    });
    for line in [&verdict].into_iter().chain(&replay.notes) {
        writeln!(out, "{}", line.text(lang))?;
    }
    if replay.mistake.is_some() { Err(CommandError::WrongAnswer) } else { Ok(()) }
}
