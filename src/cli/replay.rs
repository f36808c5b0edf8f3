//! `nqueens replay`

use std::io::Write;
use std::path::PathBuf;

use super::error::CommandError;
use super::options::{DisplayArgs, StartArgs};
use super::search::BoardArgs;
use super::{input, watch};
use crate::app::Prefs;
use crate::app::screens::{ReplayScreen, Screen};
use crate::engine::Goal;
use crate::student::replay::{self, Replay};
use crate::text::{Lang, msg};

#[derive(clap::Args)]
pub struct Args {
    /// The size of the board; may be left out with --board
    #[arg(required_unless_present = "board", allow_negative_numbers = true)]
    n: Option<PathBuf>,
    /// What the program printed [default: standard input]
    file: Option<PathBuf>,
    /// Print the first mistake, with no screen
    #[arg(long)]
    report: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    display: DisplayArgs,
}

pub fn run(args: &Args, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let (conventions, (board, file)) =
        (&args.board.conventions, args.board.flags_or_file(args.n.as_deref())?);
    if let (Some(word), Some(_)) = (file, &args.file) {
        return Err(super::search::not_a_size(word).into());
    }
    let source = input::Source::new(file.or(args.file.as_deref()));
    let read = |text: String| {
        Replay::read(&text, &board, conventions.order, conventions.base.map(usize::from))
    };
    let replay =
        source.read(replay::MAX_BYTES).and_then(read).map_err(|what| source.in_file(what))?;
    if args.report {
        return report(&replay, lang, out);
    }
    let prefs = Prefs { base: replay.base, ..args.display.prefs(lang, conventions) };
    let screen =
        ReplayScreen::new(replay, source.file().map(|path| path.display().to_string()), &prefs);
    watch::open_at(watch::app(Screen::Replay(Box::new(screen)), prefs, &args.board), &args.start)
}

fn report(replay: &Replay, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    if let Some(finding) = replay.finding() {
        writeln!(out, "{}", finding.text(lang))?;
        return Err(CommandError::WrongAnswer);
    }
    let mut run = replay.start();
    run.advance(Goal::END, u64::MAX);
    let (counters, left) = (run.counters(), run.queens().len());
    let key = if left == 0 || left == replay.search.n {
        "replay.clean"
    } else {
        "replay.clean-unfinished"
    };
    Ok(writeln!(
        out,
        "{}",
        msg!(key, placed = counters.placed, solutions = counters.solutions, left = left).text(lang)
    )?)
}
