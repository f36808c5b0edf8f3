//! The result of running a program once at one N, and functions that check its output.

use std::sync::OnceLock;
use std::time::Duration;

use crate::analysis::check::{CheckedOutput, ExpectedAnswer, MAX_COUNTED_N, OutputGrade};
use nqueens_engine::count::{self, ProgressMeter};
use nqueens_engine::{Algorithm, Search};
use nqueens_text::Message;

/// The driver, which is the code that is added to call a student's function, prints this byte
/// before the call, and again before it prints the returned value.
pub const ANSWER_MARKER: u8 = b'\x0c';

pub struct RunResult {
    pub ending: Termination,
    pub time: Duration,
    pub output: String,
    /// The cause of the crash, if the program crashed.
    pub crash: Option<String>,
    /// A restriction of the sandbox or the machine that the program ran into, which may explain a
    /// failure.
    pub obstacle: Option<Message>,
    /// False if the program certainly never received N.
    pub received_n: bool,
}

impl RunResult {
    pub fn from_output(output: String) -> RunResult {
        RunResult {
            ending: Termination::Exited,
            time: Duration::ZERO,
            output,
            crash: None,
            obstacle: None,
            received_n: true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    Exited,
    /// The program used more than this much processor time.
    OutOfTime(Duration),
    /// The program was stopped after this much wall-clock time, although it had processor time
    /// left.
    Stalled(Duration),
    /// The program was stopped early, because its trace shows an infinite loop.
    InfiniteLoop,
    /// The program printed more than this many bytes.
    TooMuchOutput(u64),
    /// The program used more than this many bytes of memory.
    OutOfMemory(u64),
    /// The program's files took up more than this many bytes.
    OutOfDisk(u64),
    TooManyProcesses(usize),
}

/// Runs the program at one N. An error means that the program could not be started, or that the
/// user has stopped it.
pub type RunAtSize<'a> = &'a dyn Fn(usize) -> Result<RunResult, Message>;

/// Checks only the start and the end of a long output, and returns false if they show that it is
/// wrong. Parsing the whole output in every format would be slow.
pub fn may_be_correct(output: &str, n: usize) -> bool {
    const END_BYTES: usize = 8 << 10;
    let bytes = output.as_bytes();
    let Some(middle) = bytes.get(END_BYTES..bytes.len().saturating_sub(END_BYTES)) else {
        return true;
    };
    // A list of all the boards may be printed on a single line.
    let ends: &[u8] = if middle.contains(&b'\n') { b"\n" } else { b"([" };
    let is_break = |byte: &u8| ends.contains(byte);
    let breaks = middle.iter().position(is_break).zip(middle.iter().rposition(is_break));
    let Some((first, last)) = breaks else { return true };
    let grades = [&output[..END_BYTES + first], &output[END_BYTES + last..]]
        .map(|end| check_output(end, n, None).ok().map(|checked| checked.grade));
    let starts_wrong = grades[0]
        .as_ref()
        .is_some_and(|grade| grade.invalid > 2 || grade.duplicate > 2 * grade.valid);
    let answers = |grade: &OutputGrade| {
        grade.valid > 0 || (grade.count.is_some() && grade.count == grade.total)
    };
    !starts_wrong && grades.iter().flatten().any(answers)
}

pub fn check_output(
    output: &str,
    n: usize,
    expect: Option<ExpectedAnswer>,
) -> Result<CheckedOutput, Message> {
    CheckedOutput::new(
        output,
        &Search::new(n, Algorithm::default()),
        None,
        expect,
        known_solution_count(n),
    )
}

/// Returns the number of solutions for `n`, or `None` if counting them would take too long.
pub fn known_solution_count(n: usize) -> Option<u64> {
    // The totals are cached, because all the programs of a class need the same few.
    static TOTALS: [OnceLock<u64>; MAX_COUNTED_N + 1] =
        [const { OnceLock::new() }; MAX_COUNTED_N + 1];
    let count = || {
        count::solutions(&Search::new(n, Algorithm::default()), &ProgressMeter::default()) as u64
    };
    Some(*TOTALS.get(n)?.get_or_init(count))
}
