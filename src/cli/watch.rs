//! The default command, `nqueens [N]`, which opens the visualizer.

use std::time::{Duration, Instant};

use super::error::CommandError;
use super::options::{DisplayArgs, StartPositionArgs};
use super::search::{BoardArgs, SearchArgs};
use crate::app::screens::Screen;
use crate::app::{App, Effect, Prefs};
use crate::classroom::scene::Scene;
use crate::terminal::{self, GraphicsOption};
use nqueens_checker::runner::FileWatcher;
use nqueens_text::Lang;

/// How long to seek to the starting step before the screen opens. A longer seek continues on
/// screen, where it shows progress and can be cancelled with Esc.
const MAX_INITIAL_SEEK_TIME: Duration = Duration::from_millis(25);

#[derive(clap::Args)]
#[group(id = "watch")]
pub struct WatchArgs {
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    start: StartPositionArgs,
    #[command(flatten)]
    display: DisplayArgs,
}

pub fn run(args: &WatchArgs, lang: Lang) -> Result<(), CommandError> {
    let scene = Scene { start: args.start.position(), ..args.search.scene()? };
    let prefs = args.display.terminal_prefs(lang, args.search.order_and_base_args());
    let screen = Screen::open(&args.display.apply_to(scene), &prefs)?;
    let app = build_app(screen, prefs, &args.search.algorithm_args.board);
    run_in_terminal(app, args.start.play, args.display.graphics, None)
}

pub fn build_app(screen: Screen, prefs: Prefs, board: &BoardArgs) -> App {
    let mut app = App::new(screen, prefs);
    app.board_file = board.board_file(app.search());
    app
}

pub fn open_at_start_position(
    mut app: App,
    start: &StartPositionArgs,
    graphics: GraphicsOption,
    watcher: Option<FileWatcher>,
) -> Result<(), CommandError> {
    app.jump_to_start_position(start.seek_goal());
    run_in_terminal(app, start.play, graphics, watcher)
}

/// Seeks briefly towards the starting step, and then shows the app in the terminal.
fn run_in_terminal(
    mut app: App,
    should_play: bool,
    graphics: GraphicsOption,
    watcher: Option<FileWatcher>,
) -> Result<(), CommandError> {
    if should_play {
        app.play();
    }
    let started = Instant::now();
    while app.is_jumping() && started.elapsed() < MAX_INITIAL_SEEK_TIME {
        if let Some(Effect::Fail(error)) = app.do_work_slice() {
            return Err(error.into());
        }
    }
    Ok(terminal::run(app, graphics, watcher)?)
}
