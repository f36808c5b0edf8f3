//! `nqueens [N]`: the visualizer.

use std::time::{Duration, Instant};

use super::error::CommandError;
use super::options::{DisplayArgs, StartArgs};
use super::search::SearchArgs;
use crate::app::{App, Effect};
use crate::engine::Run;
use crate::terminal;
use crate::text::Lang;

/// A longer way to the first step is gone on screen, with progress and Esc.
const HEAD_START: Duration = Duration::from_millis(25);

#[derive(clap::Args)]
#[group(id = "watch")]
pub struct Args {
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    display: DisplayArgs,
}

pub fn run(args: &Args, lang: Lang) -> Result<(), CommandError> {
    open_at(
        args.display.app(Run::new(&args.search.search()?), lang, args.search.conventions()),
        &args.start,
    )
}

pub fn open_at(mut app: App, start: &StartArgs) -> Result<(), CommandError> {
    app.view = crate::ui::first_view(app.player.run().search().n, terminal::size().0);
    app.player.open_at(start.goal());
    let began = Instant::now();
    while app.player.is_jumping() && began.elapsed() < HEAD_START {
        if let Some(Effect::Fail(error)) = app.work() {
            return Err(error.into());
        }
    }
    if start.play {
        app.playback.play();
    }
    open(app)
}

pub fn open(app: App) -> Result<(), CommandError> {
    Ok(terminal::run(app)?)
}
