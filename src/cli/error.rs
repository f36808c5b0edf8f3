//! Reports a failed command with one or two lines on standard error and an exit status.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;

use nqueens_text::{Lang, Message, msg, to_printable};

const EXIT_WRONG_ANSWER: u8 = 1;
const EXIT_BAD_USAGE: u8 = 2;

pub enum CommandError {
    /// The arguments or the input were invalid.
    Input(Message),
    /// Some of the work could not be done, but the output for the rest should be kept.
    Unfinished(Message),
    /// Ctrl-C stopped the command. Its partial output may be saved as a new file, but must not
    /// replace an existing file.
    Interrupted,
    /// The checked program is wrong. The verdict has already been written to standard output.
    WrongAnswer,
    /// The reader of standard output closed the pipe, which does not count as a failure.
    PipeClosed,
}

impl From<Message> for CommandError {
    fn from(message: Message) -> CommandError {
        CommandError::Input(message)
    }
}

/// Converts an error from writing to standard output. Errors about files are reported separately,
/// with the file's name.
impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> CommandError {
        match error.kind() {
            io::ErrorKind::BrokenPipe => CommandError::PipeClosed,
            _ => msg!("error.output", cause = error.to_string()).into(),
        }
    }
}

impl CommandError {
    pub fn report(self, lang: Lang) -> ExitCode {
        match self {
            CommandError::Input(message) | CommandError::Unfinished(message) => {
                report_error(&message.text(lang))
            }
            CommandError::Interrupted => report_error(&msg!("program.interrupted").text(lang)),
            CommandError::WrongAnswer => ExitCode::from(EXIT_WRONG_ANSWER),
            CommandError::PipeClosed => ExitCode::SUCCESS,
        }
    }
}

fn report_error(text: &str) -> ExitCode {
    let _ = writeln!(io::stderr(), "nqueens: {text}");
    ExitCode::from(EXIT_BAD_USAGE)
}

/// Prints help and version text unchanged, and shortens clap's errors to the cause and a
/// suggestion.
pub fn report_clap_error(error: &clap::Error, command: &str) -> ExitCode {
    if matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) {
        let _ = error.print();
        return ExitCode::SUCCESS;
    }
    let rendered = error.render().to_string();
    let mut paragraphs = rendered
        .split("\n\n")
        .map(|text| to_printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")));
    let cause = paragraphs.next().unwrap_or_default();
    let tip = paragraphs.find(|text| text.starts_with("tip: a similar"));
    let suggestion = tip.unwrap_or_else(|| format!("See `{command} --help` for what it takes."));
    report_error(&format!("{}\n{suggestion}", cause.trim_start_matches("error: ")))
}
