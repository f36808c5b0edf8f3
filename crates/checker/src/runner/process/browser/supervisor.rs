//! Answers each request to start a process from the results that the page has sent.

use std::cell::RefCell;
use std::io;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::folder::{self, ScratchFolder};
use super::streams::Streams;
use crate::runner::process::spec::{
    ExitReason, ExitStatus, MAX_DISK_BYTES, MAX_MEMORY_BYTES, MAX_OUTPUT_BYTES, ProcessOutcome,
    ProcessSpec,
};
use crate::runner::process::stop::StopToken;

/// A process for the page to run. `assets/web/python/worker.js` has the same types.
#[derive(Serialize)]
pub struct ProcessRequest {
    /// The arguments of the `python` command.
    arguments: Vec<String>,
    variables: Vec<(&'static str, String)>,
    folder: PathBuf,
    files: Vec<(PathBuf, String)>,
    streams: [PathBuf; 3],
    seconds: f64,
    max_output_bytes: u64,
    max_disk_bytes: u64,
    max_memory_bytes: u64,
}

#[derive(Clone, Deserialize)]
pub struct ProcessResult {
    ending: Ending,
    status: i32,
    seconds: f64,
    has_read_input: bool,
    /// The path and the length of each file that the process has written.
    files: Vec<(PathBuf, usize)>,
    #[serde(skip)]
    contents: Vec<Rc<[u8]>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Ending {
    Exited,
    OutOfTime,
    TooMuchOutput,
    OutOfMemory,
    OutOfDisk,
}

impl ProcessResult {
    /// Adds the contents of the files, which follow each other in `bytes`.
    pub fn with_contents(mut self, mut bytes: &[u8]) -> ProcessResult {
        for &(_, length) in &self.files {
            let (content, rest) = bytes.split_at(length.min(bytes.len()));
            self.contents.push(content.into());
            bytes = rest;
        }
        self
    }
}

struct Attempt {
    results: std::vec::IntoIter<ProcessResult>,
    stop: StopToken,
    missing: Option<ProcessRequest>,
}

thread_local! {
    static ATTEMPT: RefCell<Option<Attempt>> = const { RefCell::new(None) };
}

/// Runs `work`, whose processes get the `results` in order. Returns the first process that has no
/// result, if there is one. The token that `work` receives is stopped at that point.
pub fn attempt(results: &[ProcessResult], work: impl FnOnce(&StopToken)) -> Option<ProcessRequest> {
    let stop = StopToken::default();
    let results = Vec::from(results).into_iter();
    ATTEMPT.set(Some(Attempt { results, stop: stop.clone(), missing: None }));
    work(&stop);
    folder::reset();
    ATTEMPT.take()?.missing
}

/// The process has ended before the checker hears of it, so `_should_continue` is never asked.
pub fn supervise(
    launch: &ProcessSpec,
    folder: &ScratchFolder,
    streams: &Streams,
    time_limit: Duration,
    _should_continue: impl FnMut() -> bool,
) -> io::Result<ProcessOutcome> {
    ATTEMPT.with_borrow_mut(|attempt| {
        let attempt = attempt.as_mut().ok_or(io::ErrorKind::Unsupported)?;
        let Some(result) = attempt.results.next() else {
            attempt.missing.get_or_insert_with(|| request(launch, folder, streams, time_limit));
            attempt.stop.request();
            return Ok(ProcessOutcome { reason: ExitReason::Stopped, time: Duration::ZERO });
        };
        for ((path, _), content) in result.files.into_iter().zip(result.contents) {
            folder::write_file(path, content);
        }
        streams.has_read_input.set(result.has_read_input);
        let reason = match result.ending {
            Ending::Exited => ExitReason::Exited(ExitStatus(result.status)),
            Ending::OutOfTime => ExitReason::OutOfTime,
            Ending::TooMuchOutput => ExitReason::TooMuchOutput,
            Ending::OutOfMemory => ExitReason::OutOfMemory,
            Ending::OutOfDisk => ExitReason::OutOfDisk,
        };
        let time = Duration::try_from_secs_f64(result.seconds).unwrap_or_default();
        Ok(ProcessOutcome { reason, time })
    })
}

fn request(
    launch: &ProcessSpec,
    folder: &ScratchFolder,
    streams: &Streams,
    time_limit: Duration,
) -> ProcessRequest {
    let mut files = folder::files_in(folder.root());
    for readable in &launch.readable {
        files.extend(folder::files_in(readable));
    }
    let as_text =
        |(path, bytes): (PathBuf, Rc<[u8]>)| (path, String::from_utf8_lossy(&bytes).into());
    let variables = launch.variables.iter();
    ProcessRequest {
        arguments: launch.command_line[1..].iter().map(|word| word.display().to_string()).collect(),
        variables: variables.map(|(name, value)| (*name, value.display().to_string())).collect(),
        folder: folder.path().to_owned(),
        files: files.into_iter().map(as_text).collect(),
        streams: streams.paths.clone(),
        seconds: time_limit.as_secs_f64(),
        max_output_bytes: MAX_OUTPUT_BYTES,
        max_disk_bytes: MAX_DISK_BYTES,
        max_memory_bytes: MAX_MEMORY_BYTES,
    }
}
