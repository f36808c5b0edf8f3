//! What is heard of a program while it is judged and traced in the background.

use std::sync::Arc;

use super::findings::Findings;
use super::help::{EditCount, Explanation, Help};
use super::program::{Judged, Source};
use nqueens_text::Message;

pub enum News {
    /// Its file has been saved again.
    Saved,
    /// What was saved does not build, so the last run stands.
    Unbuilt(Message),
    /// A new run has begun.
    Started(Source),
    /// The program has this N built in, and is judged and traced again with it.
    BuiltIn(usize),
    /// In these two, an error says why there is none.
    Verdict(Result<Arc<Judged>, Message>),
    Found(Result<Arc<Findings>, Message>),
    /// How the search for a fix is coming on.
    Tried(EditCount),
    Helped(Arc<Help>),
    /// Of the last findings, in the light of the help.
    Explained(Arc<Explanation>),
    Done,
}
