//! `nqueens replay`

use std::io::Write;
use std::path::PathBuf;

use super::error::CommandError;
use super::options::{DisplayArgs, StartArgs};
use super::search::BoardArgs;
use super::{input, watch};
use crate::app::Prefs;
use crate::app::screens::Screen;
use crate::app::watchable::Printout;
use nqueens_checker::analysis::replay::{self, Replay};
use nqueens_engine::Goal;
use nqueens_text::{Lang, msg};

#[derive(clap::Args)]
pub struct ReplayArgs {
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

pub fn run(args: &ReplayArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let (conventions, (board, file)) =
        (&args.board.conventions, args.board.flags_or_file(args.n.as_deref())?);
    if let (Some(word), Some(_)) = (file, &args.file) {
        return Err(super::search::not_a_size(word).into());
    }
    let source = input::TextSource::new(file.or(args.file.as_deref()));
    let base = conventions.base.map(usize::from);
    let (text, is_whole) =
        source.read_start(replay::MAX_BYTES).map_err(|what| source.in_file(what))?;
    let replay = Replay::read_within_limit(&text, is_whole, &board, conventions.order, base)
        .map_err(|what| source.in_file(what))?;
    if args.report {
        if let Some(doubt) = replay.unjudged_reason {
            return Err(source.in_file(doubt).into());
        }
        return report(&replay, lang, out);
    }
    let prefs = Prefs { base: replay.base, ..args.display.prefs(lang, conventions) };
    let printout =
        Printout::new(replay, text, source.file().map(|path| path.display().to_string()));
    let app = watch::app(Screen::of(printout, &prefs), prefs, &args.board);
    watch::open_at(app, &args.start, args.display.graphics, None)
}

fn report(replay: &Replay, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let verdict = replay.describe_mistake().unwrap_or_else(|| {
        let mut run = replay.start();
        run.advance(Goal::END, u64::MAX);
        let (counters, left) = (run.counters(), run.queens().len());
        let is_tidy = left == 0 || left == replay.search.n;
        let key = if is_tidy { "replay.clean" } else { "replay.clean-unfinished" };
        msg!(key, placed = counters.placed, solutions = counters.solutions, left = left)
    });
    for line in [&verdict].into_iter().chain(&replay.notes) {
        writeln!(out, "{}", line.text(lang))?;
    }
    if replay.mistake.is_some() { Err(CommandError::WrongAnswer) } else { Ok(()) }
}
