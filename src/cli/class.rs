//! `nqueens manual`, `nqueens quiz` and `nqueens compare`

use std::io::Write;
use std::path::PathBuf;

use super::error::CommandError;
use super::options::{DisplayArgs, FormArg, SeedArg};
use super::search::{BoardArgs, DEFAULT_N};
use super::values::{board_size, count, one_of};
use super::{input, watch};
use crate::app::screens::{CompareScreen, QuizScreen, Screen};
use crate::app::{Move, Prefs};
use crate::classroom::quiz_file;
use crate::terminal::{self, file};
use nqueens_engine::Algorithm;
use nqueens_text::Lang;

#[derive(clap::Args)]
pub struct ClassArgs {
    /// The size of the board, from 1 to 32 [default: 8]
    #[arg(value_parser = board_size, allow_negative_numbers = true)]
    n: Option<usize>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    display: DisplayArgs,
}

impl ClassArgs {
    fn open(&self, lang: Lang, screen: impl FnOnce(&Prefs) -> Screen) -> Result<(), CommandError> {
        let prefs = self.display.prefs(lang, &self.board.conventions);
        Ok(terminal::run(
            watch::app(screen(&prefs), prefs, &self.board),
            self.display.graphics,
            None,
        )?)
    }
}

#[derive(clap::Args)]
pub struct QuizArgs {
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    form: FormArg,
    /// Save the seed and the answers in this file, for `grade`
    #[arg(short, long, value_name = "RESULT")]
    output: Option<PathBuf>,
    /// Write over that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    class: ClassArgs,
}

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.required(true).index(1).help("The size of the board, from 1 to 32")))]
pub struct CompareArgs {
    /// The algorithm on the left
    #[arg(index = 2, value_parser = one_of(Algorithm::all(), Algorithm::name))]
    a: Algorithm,
    /// The algorithm on the right
    #[arg(index = 3, value_parser = one_of(Algorithm::all(), Algorithm::name))]
    b: Algorithm,
    /// Start at this test
    #[arg(long, value_name = "K", value_parser = count, default_value = "0")]
    step: u64,
    /// Start playing
    #[arg(long)]
    play: bool,
    #[command(flatten)]
    class: ClassArgs,
}

pub fn manual(args: &ClassArgs, lang: Lang) -> Result<(), CommandError> {
    let search = args.board.flags(args.n)?;
    args.open(lang, |_| Screen::manual(&search))
}

pub fn quiz(args: &QuizArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let ClassArgs { n, board, display } = &args.class;
    let search = board.search(&board.flags(*n)?, args.form.algorithm)?;
    let prefs = Prefs { algorithm: search.algorithm, ..display.prefs(lang, &board.conventions) };
    let screen = QuizScreen::new(&search, args.seed.get(), &prefs);
    if let Some(path) = &args.output {
        // A file that cannot be written is found out before the first question.
        terminal::require()?;
        file::write(path, screen.result().1.as_bytes(), args.force)?;
    }
    let mut app = watch::app(Screen::Quiz(Box::new(screen)), prefs, board);
    app.result_file = args.output.clone();
    terminal::run(app, display.graphics, None)?;
    let Some(path) = &args.output else { return Ok(()) };
    let saved = input::TextSource::new(Some(path));
    let mark = saved.read(quiz_file::MAX_BYTES).and_then(|text| quiz_file::mark(&text));
    let said = saved.in_file(mark.map_or_else(|why| why, |mark| mark.summary()));
    Ok(writeln!(out, "{}", said.text(lang))?)
}

pub fn compare(args: &CompareArgs, lang: Lang) -> Result<(), CommandError> {
    let options = &args.class.board;
    let board = options.read(args.class.n, || Ok(DEFAULT_N))?;
    let (left, right) = (options.search(&board, args.a)?, options.search(&board, args.b)?);
    args.class.open(lang, |prefs| {
        let mut screen = CompareScreen::new([&left, &right], prefs);
        screen.go(Move::To(args.step));
        if args.play {
            screen.playback.play();
        }
        Screen::Compare(Box::new(screen))
    })
}
