//! `nqueens manual`, `nqueens quiz` and `nqueens compare`

use std::time::SystemTime;

use super::failure::Failure;
use super::options::{DisplayArgs, board_size, count, one_of};
use super::search::{BoardArgs, DEFAULT_N};
use super::watch::open;
use crate::app::App;
use crate::engine::{Algorithm, Run, Search};
use crate::text::Lang;

#[derive(clap::Args)]
pub struct Args {
    /// The size of the board, from 1 to 32 [default: 8]
    #[arg(value_parser = board_size, allow_negative_numbers = true)]
    n: Option<usize>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    display: DisplayArgs,
}

impl Args {
    fn open(
        &self,
        search: &Search,
        lang: Lang,
        start: impl FnOnce(&mut App),
    ) -> Result<(), Failure> {
        let mut app = self.display.app(Run::new(search), lang, &self.board.conventions);
        start(&mut app);
        open(app)
    }
}

#[derive(clap::Args)]
pub struct SeedArg {
    /// Gives the same questions again [default: a new one each time]
    #[arg(long, value_name = "S", value_parser = count)]
    seed: Option<u64>,
}

impl SeedArg {
    /// A new seed is short, since it is there to be typed.
    pub fn get(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_micros().into())
        })
    }
}

#[derive(clap::Args)]
pub struct QuizArgs {
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    class: Args,
}

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.required(true).index(1).help("The size of the board, from 1 to 32")))]
pub struct CompareArgs {
    /// The algorithm on the left
    #[arg(index = 2, value_parser = one_of(&Algorithm::ALL, Algorithm::name))]
    a: Algorithm,
    /// The algorithm on the right
    #[arg(index = 3, value_parser = one_of(&Algorithm::ALL, Algorithm::name))]
    b: Algorithm,
    /// Start playing
    #[arg(long)]
    play: bool,
    #[command(flatten)]
    class: Args,
}

pub fn manual(args: &Args, lang: Lang) -> Result<(), Failure> {
    let search = args.board.flags(args.n)?;
    args.open(&search, lang, |app| app.play_by_hand(&search))
}

pub fn quiz(QuizArgs { seed, class }: &QuizArgs, lang: Lang) -> Result<(), Failure> {
    let search = class.board.flags(class.n)?;
    class.open(&search, lang, |app| app.start_quiz(&search, seed.get()))
}

pub fn compare(args: &CompareArgs, lang: Lang) -> Result<(), Failure> {
    let options = &args.class.board;
    let board = options.read(args.class.n, || Ok(DEFAULT_N))?;
    let (left, right) =
        (options.search(&board, args.a, None)?, options.search(&board, args.b, None)?);
    args.class.open(&left, lang, |app| {
        app.compare([&left, &right]);
        if args.play {
            app.playback.play();
        }
    })
}
