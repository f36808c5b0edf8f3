//! Recognizes a program that the sandbox has stopped, so that it is not blamed for failing.
//!
//! The kernel does not tell us what it denied. The evidence is the program's own error message, or
//! else a path in its source.

use std::path::{Path, PathBuf};

use super::project::Project;
use super::sandbox::{Access, Sandbox};
use super::syntax::ancestors;
use nqueens_text::{Message, msg};

/// How the five languages report a denied call or a failed name lookup, in lower case.
const DENIED: [&str; 8] = [
    "permission denied",
    "operation not permitted",
    "accessdenied",
    "eacces",
    "eperm",
    "failure in name resolution",
    "eai_again",
    "unknownhostexception",
];
const DISK_FULL: &str = "no space left on device";
/// How Tk, Java, SDL and Qt report that there is no screen, in lower case.
const NO_DISPLAY: [&str; 6] = [
    "no display name",
    "connect to display",
    "headlessexception",
    "x11 display",
    "no available video device",
    "open display",
];
const LONGEST_QUOTE: usize = 200;
/// A program that catches the error prints it near the start or the end of its output.
const LINES_SEARCHED: usize = 200;

/// The first line of `text` that reports a denial, a missing screen or a full disk, as a message for the user.
pub fn in_message(text: &str, sandbox: Sandbox) -> Option<Message> {
    let ends = text.lines().take(LINES_SEARCHED).chain(text.lines().rev().take(LINES_SEARCHED));
    for line in ends {
        let quote: String = line.trim().chars().take(LONGEST_QUOTE).collect();
        let lower = quote.to_lowercase();
        if lower.contains(DISK_FULL) {
            return Some(msg!("program.cannot-run", cause = quote));
        }
        if NO_DISPLAY.iter().any(|phrase| lower.contains(phrase)) {
            return Some(msg!("sandbox.no-display", cause = quote));
        }
        if sandbox == Sandbox::On && DENIED.iter().any(|phrase| has_phrase(&lower, phrase)) {
            return Some(msg!("sandbox.stopped", cause = quote));
        }
    }
    None
}

/// The phrase has to start a word: `eperm` is also a part of `makePermutation`.
fn has_phrase(line: &str, phrase: &str) -> bool {
    line.match_indices(phrase).any(|(at, _)| !line[..at].ends_with(char::is_alphanumeric))
}

/// A path in the source that the program could use if it were run by hand, and cannot use here.
pub fn path_outside(project: &Project) -> Option<Message> {
    let system = Access { writable: Path::new(""), readable: &[] };
    let is_outside = |text: &str| {
        let path = PathBuf::from(text);
        let top_folder: PathBuf = path.components().take(2).collect();
        let is_allowed =
            path.starts_with("/dev") || system.all_readable().any(|it| path.starts_with(it));
        path.is_absolute() && path.parent().is_some() && top_folder.is_dir() && !is_allowed
    };
    let mut strings = project.files.iter().flat_map(|file| file.syntax.strings());
    // A path under `#ifndef ONLINE_JUDGE` is never opened here.
    let is_conditional = |node| ancestors(node).any(|outer| outer.kind().starts_with("preproc_if"));
    let (_, path) = strings.find(|&(node, text)| is_outside(text) && !is_conditional(node))?;
    Some(msg!("sandbox.names-path", path = path))
}
