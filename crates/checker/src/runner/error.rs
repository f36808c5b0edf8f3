//! The errors that prevent a program from being run.

use std::io;

use nqueens_text::{Message, msg};

#[derive(Clone, Debug)]
pub enum BuildError {
    /// The program has a compile error. The message is the first line of its cause.
    Compile(Message),
    /// A tool is missing, or the folder cannot be written.
    Setup(Message),
}

impl BuildError {
    pub fn interrupted() -> BuildError {
        BuildError::Setup(msg!("program.interrupted"))
    }

    pub fn cause(self) -> Message {
        let (BuildError::Compile(cause) | BuildError::Setup(cause)) = self;
        cause
    }
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> BuildError {
        BuildError::Setup(cannot_run_message(&error))
    }
}

pub fn cannot_run_message(error: &io::Error) -> Message {
    msg!("program.cannot-run", cause = error.to_string())
}
