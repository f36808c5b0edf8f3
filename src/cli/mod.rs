//! The command line: arguments in, results on standard output, and an exit status.

mod args;
mod check;
mod class;
mod code;
mod count;
mod error;
mod estimate;
mod export;
mod fonts;
mod grade;
mod help;
mod input;
mod json;
mod lesson;
mod options;
mod output;
mod program;
mod progress;
mod replay;
mod run;
mod search;
mod slides;
mod solve;
mod stats;
mod table;
mod trace;
mod values;
mod watch;
mod worksheet;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::CommandFactory;

use args::{Cli, Command};
use error::CommandError;

/// Runs the `nqueens` program with this process's arguments.
pub fn main() -> ExitCode {
    // Only a second installation can fail, and then the first one serves.
    let _ = color_eyre::install();
    let cli = match Cli::read() {
        Ok(cli) => cli,
        Err(error) => return error::report_usage(&error, &Cli::typed_command()),
    };
    let lang = cli.lang();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let result = match cli.command {
        None => watch::run(&cli.watch, lang),
        Some(Command::Trace(saved)) => saved.run(&mut out, |args, out| trace::run(args, lang, out)),
        Some(Command::Code(saved)) => {
            saved.run(&mut out, |args, out| code::run(args, saved.path(), lang, out))
        }
        Some(Command::Count(args)) => count::run(&args, lang, &mut out),
        Some(Command::Stats(saved)) => saved.run(&mut out, |args, out| stats::run(args, lang, out)),
        Some(Command::Estimate(args)) => estimate::run(&args, lang, &mut out),
        Some(Command::Manual(args)) => class::manual(&args, lang),
        Some(Command::Quiz(args)) => class::quiz(&args, lang, &mut out),
        Some(Command::Compare(args)) => class::compare(&args, lang),
        Some(Command::Lesson(args)) => lesson::run(&args, lang, &mut out),
        Some(Command::Run(args)) => run::run(&args, lang, &mut out),
        // A signal waits until the finished rows are in their file.
        Some(Command::Grade(saved)) => program::run_with_signals_deferred(|stop| {
            saved.run(&mut out, |args, out| grade::run(args, &saved.output, stop, lang, out))
        }),
        Some(Command::Check(args)) => check::run(&args, lang, &mut out),
        Some(Command::Replay(args)) => replay::run(&args, lang, &mut out),
        Some(Command::Export(args)) => export::run(&args, lang),
        Some(Command::Worksheet(args)) => worksheet::run(&args, lang, &mut out),
        Some(Command::Completions(saved)) => {
            saved.run(&mut out, |args, out| help::completions(args, Cli::command(), out))
        }
        Some(Command::Man(output)) => {
            output.send(&mut out, |mut out| help::man(Cli::command(), &mut out))
        }
        Some(Command::Solve(saved)) => saved.run(&mut out, |args, out| solve::run(args, lang, out)),
    };
    // A closed terminal fails every flush, even with nothing to send.
    let flushed =
        if out.buffer().is_empty() { Ok(()) } else { out.flush().map_err(CommandError::from) };
    let result = match (result, flushed) {
        // A verdict that could not be written is no verdict.
        (Err(CommandError::WrongAnswer), Err(error @ CommandError::Input(_))) => Err(error),
        (result, flushed) => result.and(flushed),
    };
    result.map_or_else(|error| error.report(lang), |()| ExitCode::SUCCESS)
}
