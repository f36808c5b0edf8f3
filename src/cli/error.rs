//! How a command fails: one or two lines on standard error, and an exit status.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;

use nqueens_text::{Lang, Message, msg, to_printable};

const WRONG_ANSWER: u8 = 1;
const BAD_USAGE: u8 = 2;

pub enum CommandError {
    /// Bad usage or input.
    Input(Message),
    /// Some of the work could not be done. What is written of the rest is worth keeping.
    Unfinished(Message),
    /// Ctrl-C stopped the work. What is written may go to a new file, but must not replace an old one.
    Interrupted,
    /// The program that was looked at is wrong, as standard output has said.
    WrongAnswer,
    /// Whoever read standard output has stopped reading, which is no fault.
    PipeClosed,
}

impl From<Message> for CommandError {
    fn from(message: Message) -> CommandError {
        CommandError::Input(message)
    }
}

/// For errors in writing to standard output. Errors about a file are given its name instead.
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
                refuse(&message.text(lang))
            }
            CommandError::Interrupted => refuse(&msg!("program.interrupted").text(lang)),
            CommandError::WrongAnswer => ExitCode::from(WRONG_ANSWER),
            CommandError::PipeClosed => ExitCode::SUCCESS,
        }
    }
}

fn refuse(text: &str) -> ExitCode {
    let _ = writeln!(io::stderr(), "nqueens: {text}");
    ExitCode::from(BAD_USAGE)
}

/// Prints help as it is, and cuts clap's errors down to the cause and the way out.
pub fn report_usage(error: &clap::Error, command: &str) -> ExitCode {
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
    let way_out = tip.unwrap_or_else(|| format!("See `{command} --help` for what it takes."));
    refuse(&format!("{}\n{way_out}", cause.trim_start_matches("error: ")))
}
