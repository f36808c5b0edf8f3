//! The classroom commands: `manual`, `quiz` and `compare`.

use std::io::Write;
use std::path::PathBuf;

use super::error::CommandError;
use super::options::{CourseAlgorithmArg, DisplayArgs, SeedArg};
use super::search::BoardArgs;
use super::values::{name_parser, parse_board_size, parse_count};
use super::{input, watch};
use crate::app::screens::Screen;
use crate::app::{App, Prefs};
use crate::classroom::quiz_file;
use crate::classroom::scene::{DEFAULT_N, Scene, SceneMode, StartPosition};
use crate::terminal::{self, file};
use nqueens_engine::Algorithm;
use nqueens_text::{Lang, Message};

#[derive(clap::Args)]
pub struct ClassroomArgs {
    /// The size of the board, from 1 to 32 [default: 8]
    #[arg(value_parser = parse_board_size, allow_negative_numbers = true)]
    n: Option<usize>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    display: DisplayArgs,
}

impl ClassroomArgs {
    fn scene(&self, mode: SceneMode) -> Result<Scene, Message> {
        let board = self.board.read_scene(self.n, || Ok(DEFAULT_N))?;
        Ok(self.display.apply_to(Scene { mode, ..board }))
    }

    fn open_app(&self, scene: &Scene, prefs: Prefs) -> Result<App, Message> {
        Ok(watch::build_app(Screen::open(scene, &prefs)?, prefs, &self.board))
    }

    fn prefs(&self, lang: Lang) -> Prefs {
        self.display.terminal_prefs(lang, &self.board.order_and_base_args)
    }
}

#[derive(clap::Args)]
pub struct QuizArgs {
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    course: CourseAlgorithmArg,
    /// Save the seed and the answers in this file, for `grade`
    #[arg(short, long, value_name = "RESULT")]
    output: Option<PathBuf>,
    /// Overwrite that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    class: ClassroomArgs,
}

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.required(true).index(1).help("The size of the board, from 1 to 32")))]
pub struct CompareArgs {
    /// The algorithm on the left
    #[arg(index = 2, value_parser = name_parser(Algorithm::all(), Algorithm::name))]
    a: Algorithm,
    /// The algorithm on the right
    #[arg(index = 3, value_parser = name_parser(Algorithm::all(), Algorithm::name))]
    b: Algorithm,
    /// Start at this test
    #[arg(long, value_name = "K", value_parser = parse_count, default_value = "0")]
    step: u64,
    /// Start playing
    #[arg(long)]
    play: bool,
    #[command(flatten)]
    class: ClassroomArgs,
}

pub fn run_manual_mode(args: &ClassroomArgs, lang: Lang) -> Result<(), CommandError> {
    let app = args.open_app(&args.scene(SceneMode::Manual)?, args.prefs(lang))?;
    Ok(terminal::run(app, args.display.graphics, None)?)
}

pub fn run_quiz(args: &QuizArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let class = &args.class;
    let algorithm = args.course.algorithm;
    let scene = Scene {
        algorithm,
        ..class.scene(SceneMode::Quiz { seed: args.seed.given_or_new_seed() })?
    };
    let mut app = class.open_app(&scene, Prefs { algorithm, ..class.prefs(lang) })?;
    if let (Some(path), Some(quiz)) = (&args.output, app.quiz()) {
        // Write the result file now, so that a write error is reported before the first question.
        terminal::require_terminal()?;
        file::write(path, quiz.result_file_stem_and_json().1.as_bytes(), args.force)?;
    }
    app.result_file = args.output.clone();
    terminal::run(app, class.display.graphics, None)?;
    let Some(path) = &args.output else { return Ok(()) };
    let result_file = input::TextSource::new(Some(path));
    let mark = result_file.read(quiz_file::MAX_BYTES).and_then(|text| quiz_file::grade(&text));
    let summary = result_file.label_with_source_name(match mark {
        Ok(mark) => mark.summary(),
        Err(error) => error,
    });
    Ok(writeln!(out, "{}", summary.text(lang))?)
}

pub fn run_compare(args: &CompareArgs, lang: Lang) -> Result<(), CommandError> {
    let class = &args.class;
    let mut scene = class.scene(SceneMode::Compare { rival: args.b })?;
    scene.algorithm = args.a;
    scene.start = StartPosition::Step(args.step);
    class.board.check_algorithm_supports_flags(args.a)?;
    class.board.check_algorithm_supports_flags(args.b)?;
    let mut app = class.open_app(&scene, class.prefs(lang))?;
    if args.play {
        app.play();
    }
    Ok(terminal::run(app, class.display.graphics, None)?)
}
