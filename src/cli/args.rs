//! The list of commands. Each command's own arguments are defined in that command's module.

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::output::{ArgsWithOutputFile, OutputArgs};
use super::values::name_parser;
use super::{
    check, class, code, count, estimate, export, grade, help, lesson, replay, run, solve, stats,
    trace, watch, worksheet,
};
use nqueens_engine::MAX_N;
use nqueens_text::Lang;

const AFTER_HELP: &str = "\
Examples:
  nqueens                           the 8-queens search, paused; ? lists the keys
  nqueens 5 --bug no-undo           a program with a bug for you to find
  nqueens lesson --lang ko          a 50-minute class, in Korean
  nqueens count 16                  the number of solutions
  nqueens run 6 queens.py           your own program, line by line
  nqueens export 4 -o four.gif      the whole search as an animation

Exit status: 0 for success, 1 for a wrong answer or program, 2 for bad usage or input.";

/// Watch N-Queens backtracking one step at a time.
#[derive(Parser)]
#[command(name = "nqueens", version, after_help = AFTER_HELP, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub watch: watch::WatchArgs,
    /// The language of all text [default: from the locale]
    #[arg(long, global = true, help_heading = "Language", value_parser = name_parser(&Lang::all(), Lang::code))]
    lang: Option<Lang>,
}

/// The headings in `--help`, each with the commands that are listed under it.
const COMMAND_GROUPS: [(&str, &[&str]); 4] = [
    (
        "Watch (with no command, the visualizer opens)",
        &["compare", "trace", "solve", "count", "stats", "estimate"],
    ),
    ("Teach", &["lesson", "quiz", "manual", "worksheet", "export", "code"]),
    ("Run your own program", &["run", "grade", "check", "replay"]),
    ("Set up", &["completions", "man"]),
];

/// Groups the commands under headings in `--help`. clap supports only one heading for all commands,
/// so they are hidden from its list and written into the help template instead.
fn with_grouped_help(command: clap::Command) -> clap::Command {
    let mut list = String::new();
    for (heading, names) in COMMAND_GROUPS {
        list += &format!("{heading}:\n");
        for name in names {
            let about = command.find_subcommand(name).and_then(clap::Command::get_about);
            list +=
                &format!("  {name:<13}{}\n", about.map(ToString::to_string).unwrap_or_default());
        }
        list += "\n";
    }
    command
        .mut_subcommands(|subcommand| subcommand.hide(true))
        .override_usage("nqueens [N] [OPTIONS]\n       nqueens COMMAND [OPTIONS]")
        .help_template(format!(
            "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}{{all-args}}{{after-help}}"
        ))
}

fn first_argument() -> String {
    std::env::args_os().nth(1).unwrap_or_default().to_string_lossy().into_owned()
}

impl Cli {
    /// Parses this process's arguments. `--lang` is the only option allowed before a command.
    pub fn from_process_args() -> Result<Cli, clap::Error> {
        let mut command = with_grouped_help(Cli::command());
        let first = first_argument();
        if first.starts_with(char::is_alphabetic)
            && first != "help"
            && command.find_subcommand(&first).is_none()
        {
            let message =
                format!("`{first}` is neither a command nor a board size from 1 to {MAX_N}");
            return Err(command.error(ErrorKind::InvalidSubcommand, message));
        }
        let matches = command.try_get_matches_from_mut(std::env::args_os())?;
        let is_misplaced =
            |id: &str| id != "lang" && matches.value_source(id) == Some(ValueSource::CommandLine);
        match matches.subcommand_name() {
            Some(name) if matches.ids().any(|id| is_misplaced(id.as_str())) => Err(command.error(
                ErrorKind::ArgumentConflict,
                format!("N and the options go after the command: `nqueens {name} ...`"),
            )),
            _ => Cli::from_arg_matches(&matches),
        }
    }

    /// Returns `nqueens` followed by the subcommand that the user typed, if any.
    pub fn invoked_command_name() -> String {
        let first = first_argument();
        if Cli::command().find_subcommand(&first).is_some() {
            format!("nqueens {first}")
        } else {
            "nqueens".into()
        }
    }

    pub fn lang(&self) -> Lang {
        if let Some(lang) = self.lang {
            return lang;
        }
        if !crate::terminal::supports_non_ascii_text() {
            return Lang::default();
        }
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
            .iter()
            .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()))
            .or_else(sys_locale::get_locale);
        locale.and_then(|locale| Lang::from_locale(&locale)).unwrap_or_default()
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the steps of a search
    Trace(ArgsWithOutputFile<trace::TraceArgs>),
    /// Print the solutions, in the order found
    Solve(ArgsWithOutputFile<solve::SolveArgs>),
    /// Print the number of solutions
    Count(count::CountArgs),
    /// Compare how much work each algorithm does
    Stats(ArgsWithOutputFile<stats::StatsArgs>),
    /// Estimate the size of a search, and how long it would take
    Estimate(estimate::EstimateArgs),
    /// Print an algorithm as a complete program
    Code(ArgsWithOutputFile<code::CodeArgs>),
    /// Present a lesson, page by page
    Lesson(lesson::LessonArgs),
    /// Place queens by hand
    Manual(class::ClassroomArgs),
    /// Predict what the search does next
    Quiz(class::QuizArgs),
    /// Run two algorithms side by side
    Compare(class::CompareArgs),
    /// Watch your own program run, and find the line where it goes wrong
    Run(run::RunArgs),
    /// Run many programs on several board sizes, and grade each one
    Grade(ArgsWithOutputFile<grade::GradeArgs>),
    /// Check a program's output
    Check(check::CheckArgs),
    /// Replay the `place R C` and `unplace R C` lines that a program printed
    Replay(replay::ReplayArgs),
    /// Save a step as a picture, or a range of steps as an animation
    Export(export::ExportArgs),
    /// Print an exercise and its answer key, in Markdown or HTML
    Worksheet(worksheet::WorksheetArgs),
    /// Print a shell completion script
    Completions(ArgsWithOutputFile<help::CompletionsArgs>),
    /// Print the manual page
    Man(OutputArgs),
}
