//! What `run`, `grade` and `export` share: reading a program, running it, and stopping it on Ctrl-C.

use std::path::Path;
use std::time::Duration;

use super::error::CommandError;
use super::progress::Progress;
use super::search::Conventions;
use super::values::variant;
use crate::app::watchable::Program;
use crate::app::{App, Prefs};
use nqueens_checker::analysis::check::Expect;
use nqueens_checker::analysis::news::News;
use nqueens_checker::analysis::queens::Hints;
use nqueens_checker::runner::source_file;
use nqueens_checker::runner::{BuildError, Inspection, Sandbox, Stated, Stop, Task, Terms};
use nqueens_text::msg;

#[derive(clap::Args)]
pub struct JudgeArgs {
    /// Stop a run after this many seconds of processor time
    #[arg(long, value_name = "SECONDS", default_value = Terms::USUAL_SECONDS, value_parser = seconds)]
    pub time_limit: Duration,
    /// What was asked of the program [default: whichever of these it does]
    #[arg(long, value_parser = variant::<Expect>())]
    pub expect: Option<Expect>,
    /// How the program takes N, where that cannot be told: lines to read, as in '1 N', or 'solve(N)'
    #[arg(long, value_name = "HOW")]
    pub input: Option<Stated>,
    /// Let programs use your files and the network. Use it only for programs that you trust
    #[arg(long)]
    pub no_sandbox: bool,
}

impl JudgeArgs {
    pub fn terms(&self, n: usize, hints: Hints) -> Terms {
        let mut terms = Terms::new(n);
        terms.hints = hints;
        terms.expect = self.expect;
        terms.input = self.input.clone();
        terms.time_limit = self.time_limit;
        if self.no_sandbox {
            terms.sandbox = Sandbox::Off;
        }
        // The tests raise this, so that a slow machine changes none of their results.
        if let Some(budget) =
            std::env::var("NQUEENS_FIX_SECONDS").ok().and_then(|it| seconds(&it).ok())
        {
            terms.fix_budget = budget;
        }
        terms
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.01..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds, from 0.01 to 86400")
}

/// The app on a program that has been judged and traced to its end.
pub fn traced(
    path: &Path,
    n: usize,
    conventions: &Conventions,
    prefs: Prefs,
) -> Result<App, CommandError> {
    let (source, base) = (source_file::read(path)?, conventions.base.map(usize::from));
    let mut app = App::debugging(Program::new(source.clone(), n, base), prefs);
    guarded(|stop| {
        let mut progress = Progress::new(prefs.lang);
        let hints = Hints { queens: None, order: conventions.order };
        let terms = Terms { hints, ..Terms::new(n) };
        let built = progress.watch(&msg!("progress.building"), |_| Task::new(source, terms, stop));
        let task = built.map_err(BuildError::cause)?;
        app.hear(News::Started(task.watched()));
        for news in &Inspection::start(task).news {
            progress.show(|| msg!("progress.running"), None);
            match news {
                News::Found(Err(why)) => return Err(why.into()),
                news => _ = app.hear(news),
            }
        }
        Ok(())
    })?;
    Ok(app)
}

/// Does `work`, and holds back any signal that would end this process until the work has stopped
/// its programs and removed its files.
#[cfg(unix)]
pub fn guarded(work: impl FnOnce(&Stop) -> Result<(), CommandError>) -> Result<(), CommandError> {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::{flag, low_level};

    let (stop, caught) = (Stop::default(), Arc::new(AtomicUsize::new(0)));
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
        flag::register_usize(signal, caught.clone(), signal as usize)?;
        flag::register(signal, stop.interrupt.clone())?;
    }
    let result = work(&stop);
    match caught.load(Ordering::SeqCst) {
        0 => result,
        signal => Ok(low_level::emulate_default_handler(signal as i32)?),
    }
}

#[cfg(windows)]
pub fn guarded(work: impl FnOnce(&Stop) -> Result<(), CommandError>) -> Result<(), CommandError> {
    work(&Stop::on(crate::terminal::interrupt::flag()))
}
