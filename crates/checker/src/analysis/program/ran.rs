//! One run of a program at one N, and the grade of its output.

use std::sync::OnceLock;
use std::time::Duration;

use crate::analysis::check::{Checked, Expect, Grade, LARGEST_COUNTED};
use nqueens_engine::count::{self, Meter};
use nqueens_engine::{Algorithm, Search};
use nqueens_text::Message;

/// A driver prints this before it calls a function, and before what that gives.
pub const ANSWER_MARK: u8 = b'\x0c';

pub struct Ran {
    pub ending: Ending,
    pub time: Duration,
    pub output: String,
    /// The cause, if it crashed.
    pub crash: Option<String>,
    /// What the sandbox or the machine did to it, which may explain a failure.
    pub obstacle: Option<Message>,
    /// False if N surely never reached it.
    pub got_n: bool,
}

impl Ran {
    pub fn printing(output: String) -> Ran {
        Ran {
            ending: Ending::ByItself,
            time: Duration::ZERO,
            output,
            crash: None,
            obstacle: None,
            got_n: true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    ByItself,
    /// It used more than this much processor time.
    OutOfTime(Duration),
    /// It was stopped after this long on the clock, with processor time to spare.
    Stalled(Duration),
    /// It was stopped early, since its trace goes round in circles.
    Endless,
    /// It printed more than so many bytes.
    Flooded(u64),
    /// It took more than so many bytes of memory.
    OutOfMemory(u64),
    /// Its files took more than so many bytes.
    OutOfDisk(u64),
    TooManyProcesses(usize),
}

/// Runs the program at one N. An error means that it could not be started, or that the user has
/// stopped it.
pub type RunAt<'a> = &'a dyn Fn(usize) -> Result<Ran, Message>;

/// Whether the two ends of a long output leave hope that it is right. Reading all of it in every form
/// would take long.
pub fn may_be_right(output: &str, n: usize) -> bool {
    const END_BYTES: usize = 8 << 10;
    let bytes = output.as_bytes();
    let Some(middle) = bytes.get(END_BYTES..bytes.len().saturating_sub(END_BYTES)) else {
        return true;
    };
    // A list of all the boards may stand on one line.
    let ends: &[u8] = if middle.contains(&b'\n') { b"\n" } else { b"([" };
    let is_break = |byte: &u8| ends.contains(byte);
    let breaks = middle.iter().position(is_break).zip(middle.iter().rposition(is_break));
    let Some((first, last)) = breaks else { return true };
    let grades = [&output[..END_BYTES + first], &output[END_BYTES + last..]]
        .map(|end| check_output(end, n, None).ok().map(|checked| checked.grade));
    let starts_wrong =
        grades[0].as_ref().is_some_and(|it| it.invalid > 2 || it.duplicate > 2 * it.valid);
    let answers = |it: &Grade| it.valid > 0 || (it.count.is_some() && it.count == it.total);
    !starts_wrong && grades.iter().flatten().any(answers)
}

pub fn check_output(output: &str, n: usize, expect: Option<Expect>) -> Result<Checked, Message> {
    Checked::new(output, &Search::new(n, Algorithm::default()), None, expect, known_total(n))
}

/// The number of solutions, unless it would take too long to count them.
pub fn known_total(n: usize) -> Option<u64> {
    // A class's programs all ask for the same few totals.
    static TOTALS: [OnceLock<u64>; LARGEST_COUNTED + 1] =
        [const { OnceLock::new() }; LARGEST_COUNTED + 1];
    let count =
        || count::solutions(&Search::new(n, Algorithm::default()), &Meter::default()) as u64;
    Some(*TOTALS.get(n)?.get_or_init(count))
}
