//! `nqueens run`

mod report;
mod rungs;

use std::io::Write;
use std::path::PathBuf;

use super::error::CommandError;
use super::options::{DisplayArgs, StartArgs};
use super::program::{self, JudgeArgs};
use super::progress::Progress;
use super::search::Conventions;
use super::values::board_size;
use super::watch;
use crate::app::App;
use crate::app::watchable::Program;
use crate::terminal;
use nqueens_checker::analysis::queens::Hints;
use nqueens_checker::runner::{BuildError, Follower, Project, Task, source_file};
use nqueens_text::{Lang, msg};
use report::{Report, RunFormat};
pub use rungs::Rungs;

#[derive(clap::Args)]
pub struct RunArgs {
    /// The size of the board, which the program gets in the way that it asks for it
    #[arg(value_parser = board_size)]
    n: usize,
    /// Python, Java, C, C++ or JavaScript source, a notebook, or an executable.
    program: PathBuf,
    /// Print the verdict, where the run goes wrong and the line to change, with no screen
    #[arg(long)]
    report: bool,
    /// Print the report, with the edit that mends the program. The file is not changed
    #[arg(long)]
    fix: bool,
    #[arg(long, value_enum, help = "The form of the report [default: text]")]
    format: Option<RunFormat>,
    /// The variable that holds the queens, where the guess is wrong
    #[arg(long, value_name = "NAME")]
    queens: Option<String>,
    #[command(flatten)]
    judging: JudgeArgs,
    #[command(flatten)]
    conventions: Conventions,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    display: DisplayArgs,
}

pub fn run(args: &RunArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let stamp = Follower::stamp(&args.program);
    let source = source_file::read(&args.program)?;
    if let Some(name) = &args.queens {
        let project = Project::of(&source);
        if !name.split('.').all(|part| project.has_name(part)) {
            let file = source.name();
            return Err(msg!("program.no-such-variable", name = name.clone(), file = file).into());
        }
    }
    program::guarded(|stop| {
        let hints = Hints { queens: args.queens.clone(), order: args.conventions.order };
        let terms = args.judging.terms(args.n, hints);
        let built = Progress::new(lang)
            .watch(&msg!("progress.building"), |_| Task::new(source, terms, stop));
        let (format, base) =
            (args.format.unwrap_or(RunFormat::Text), args.conventions.base.map(usize::from));
        let task = match built {
            Ok(task) => task,
            Err(BuildError::Unbuilt(cause)) => return report::unbuilt(out, cause, format, lang),
            Err(BuildError::Setup(error)) => return Err(error.into()),
        };
        // An executable has nothing to show on a screen.
        if args.report
            || args.fix
            || args.format.is_some()
            || task.build.plan.source.language.is_none()
        {
            return Report { task: &task, stop, base, shows_edit: args.fix, lang }
                .write(out, format);
        } else if terminal::require().is_err() {
            return Err(msg!("program.needs-terminal").into());
        }
        let program = Program::new(task.watched(), args.n, base);
        let app = App::debugging(program, args.display.prefs(lang, &args.conventions));
        let follower = Follower::start(task, stamp);
        watch::open_at(app, &args.start, args.display.graphics, Some(follower))
    })
}
