//! Recognizes a program that the sandbox has stopped, so that it is not blamed for failing.
//!
//! The kernel does not tell us what it denied. The evidence is the program's own error message, or
//! else a path in its source.

use std::path::{Path, PathBuf};

use super::process::IS_IN_BROWSER;
use super::project::Project;
use super::sandbox::{AllowedPaths, Sandbox};
use super::syntax::ancestors;
use nqueens_text::{Message, msg};

/// The phrases with which the five languages report a denied system call or a failed name lookup,
/// in lower case.
const DENIAL_PHRASES: [&str; 8] = [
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
/// The phrases with which Tk, Java, SDL and Qt report that there is no display, in lower case.
const NO_DISPLAY_PHRASES: [&str; 6] = [
    "no display name",
    "connect to display",
    "headlessexception",
    "x11 display",
    "no available video device",
    "open display",
];
/// The phrases with which Python in a browser reports something that it lacks, in lower case. That
/// may be a library, threads, processes, the network, or a deep enough stack.
const BROWSER_LIMIT_PHRASES: [&str; 7] = [
    "modulenotfounderror",
    "importerror",
    "can't start new thread",
    "does not support processes",
    "] not supported",
    "host is unreachable",
    "the browser's python stopped",
];
const MAX_QUOTE_LENGTH: usize = 200;
/// This many lines are searched at each end of the output, since that is where a program prints an
/// error that it has caught.
const LINES_SEARCHED: usize = 200;

/// Finds the first line of `text` that reports a denial, a missing display or a full disk, and
/// turns it into a message for the user.
pub fn find_in_output(text: &str, sandbox: Sandbox) -> Option<Message> {
    let ends = text.lines().take(LINES_SEARCHED).chain(text.lines().rev().take(LINES_SEARCHED));
    for line in ends {
        let quote: String = line.trim().chars().take(MAX_QUOTE_LENGTH).collect();
        let lower = quote.to_lowercase();
        if lower.contains(DISK_FULL) {
            return Some(msg!("program.cannot-run", cause = quote));
        }
        if IS_IN_BROWSER && BROWSER_LIMIT_PHRASES.iter().any(|phrase| lower.contains(phrase)) {
            return Some(msg!("sandbox.browser", cause = quote));
        }
        if NO_DISPLAY_PHRASES.iter().any(|phrase| lower.contains(phrase)) {
            return Some(msg!("sandbox.no-display", cause = quote));
        }
        if sandbox == Sandbox::On && DENIAL_PHRASES.iter().any(|phrase| has_phrase(&lower, phrase))
        {
            return Some(msg!("sandbox.stopped", cause = quote));
        }
    }
    None
}

/// Returns whether `phrase` occurs at the start of a word. This keeps `eperm` from matching
/// `makePermutation`.
fn has_phrase(line: &str, phrase: &str) -> bool {
    line.match_indices(phrase).any(|(at, _)| !line[..at].ends_with(char::is_alphanumeric))
}

/// Looks in the source for a path that the sandbox blocks, and returns a message that names the
/// path.
pub fn find_blocked_path_in_source(project: &Project) -> Option<Message> {
    let system = AllowedPaths { writable: Path::new(""), readable: &[] };
    let is_outside = |text: &str| {
        let path = PathBuf::from(text);
        let top_folder: PathBuf = path.components().take(2).collect();
        let is_system_path = path.starts_with("/dev")
            || system.all_readable().any(|folder| path.starts_with(folder));
        path.is_absolute() && path.parent().is_some() && top_folder.is_dir() && !is_system_path
    };
    let mut strings = project.files.iter().flat_map(|file| file.syntax.string_literals());
    // A path inside a preprocessor conditional is ignored. Such code, typically under
    // `#ifndef ONLINE_JUDGE`, is assumed not to run.
    let is_conditional = |node| ancestors(node).any(|outer| outer.kind().starts_with("preproc_if"));
    let (_, path) = strings.find(|&(node, text)| is_outside(text) && !is_conditional(node))?;
    Some(msg!("sandbox.names-path", path = path))
}
