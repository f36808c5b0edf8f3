//! `nqueens manual`, `nqueens quiz` and `nqueens compare`

use std::io::Write;
use std::path::PathBuf;

use super::error::CommandError;
use super::options::{DisplayArgs, FormArg, SeedArg};
use super::search::BoardArgs;
use super::values::{board_size, count, one_of};
use super::{input, watch};
use crate::app::screens::Screen;
use crate::app::{App, Prefs};
use crate::classroom::quiz_file;
use crate::classroom::scene::{DEFAULT_N, Scene, SceneMode, StartPosition};
use crate::terminal::{self, file};
use nqueens_engine::Algorithm;
use nqueens_text::{Lang, Message};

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
    fn scene(&self, mode: SceneMode) -> Result<Scene, Message> {
        let board = self.board.read(self.n, || Ok(DEFAULT_N))?;
        Ok(self.display.apply_to(Scene { mode, ..board }))
    }

    fn open(&self, scene: &Scene, prefs: Prefs) -> Result<App, Message> {
        Ok(watch::app(Screen::open(scene, &prefs)?, prefs, &self.board))
    }

    fn prefs(&self, lang: Lang) -> Prefs {
        self.display.prefs(lang, &self.board.conventions)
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
    let app = args.open(&args.scene(SceneMode::Manual)?, args.prefs(lang))?;
    Ok(terminal::run(app, args.display.graphics, None)?)
}

pub fn quiz(args: &QuizArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let class = &args.class;
    let algorithm = args.form.algorithm;
    let scene = Scene { algorithm, ..class.scene(SceneMode::Quiz { seed: args.seed.get() })? };
    let mut app = class.open(&scene, Prefs { algorithm, ..class.prefs(lang) })?;
    if let (Some(path), Some(quiz)) = (&args.output, app.quiz()) {
        // A file that cannot be written is found out before the first question.
        terminal::require_terminal()?;
        file::write(path, quiz.result().1.as_bytes(), args.force)?;
    }
    app.result_file = args.output.clone();
    terminal::run(app, class.display.graphics, None)?;
    let Some(path) = &args.output else { return Ok(()) };
    let saved = input::TextSource::new(Some(path));
    let mark = saved.read(quiz_file::MAX_BYTES).and_then(|text| quiz_file::mark(&text));
    let said = saved.in_file(mark.map_or_else(|why| why, |mark| mark.summary()));
    Ok(writeln!(out, "{}", said.text(lang))?)
}

pub fn compare(args: &CompareArgs, lang: Lang) -> Result<(), CommandError> {
    let class = &args.class;
    let mut scene = class.scene(SceneMode::Compare { rival: args.b })?;
    scene.algorithm = args.a;
    scene.start = StartPosition::Step(args.step);
    class.board.check_algorithm(args.a)?;
    class.board.check_algorithm(args.b)?;
    let mut app = class.open(&scene, class.prefs(lang))?;
    if args.play {
        app.play();
    }
    Ok(terminal::run(app, class.display.graphics, None)?)
}
