//! One run of a program at one N, and the grade of its output.

use std::sync::OnceLock;
use std::time::Duration;

use crate::engine::count::{self, Meter};
use crate::engine::{Algorithm, Search};
use crate::student::check::{Checked, Expect, LARGEST_COUNTED};
use crate::text::Message;

/// A driver prints this before it calls a function, and before what that gives.
pub const ANSWER_MARK: u8 = b'\x0c';

pub struct Ran {
    pub ending: Ending,
    pub time: Duration,
    pub output: String,
    /// The cause, if it crashed.
    pub crash: Option<String>,
    /// False if N surely never reached it.
    pub got_n: bool,
}

impl Ran {
    pub fn printing(output: String) -> Ran {
        Ran { ending: Ending::ByItself, time: Duration::ZERO, output, crash: None, got_n: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    ByItself,
    OutOfTime(Duration),
    /// It was stopped early, since its trace goes round in circles.
    Endless,
    /// It printed more than so many bytes.
    Flooded(u64),
    /// It took more than so many bytes of memory.
    OutOfMemory(u64),
}

/// Runs the program at one N. An error means that it could not be started, or that the user has
/// stopped it.
pub type RunAt<'a> = &'a dyn Fn(usize) -> Result<Ran, Message>;

/// Whether a long output has several boards that are no solutions at its very start. Reading all of it in
/// every form would take long.
pub fn starts_wrong(output: &str, n: usize) -> bool {
    const HEAD_BYTES: usize = 4 << 10;
    let end = output
        .as_bytes()
        .get(..HEAD_BYTES)
        .and_then(|head| head.iter().rposition(|&byte| byte == b'\n'));
    let is_wrong = |checked: Checked| {
        checked.grade.invalid > 2 || checked.grade.duplicate > 2 * checked.grade.valid
    };
    end.is_some_and(|end| check_output(&output[..end], n, None).is_ok_and(is_wrong))
}

pub fn check_output(output: &str, n: usize, expect: Option<Expect>) -> Result<Checked, Message> {
    // A class's programs all ask for the same few totals.
    static TOTALS: [OnceLock<u64>; LARGEST_COUNTED + 1] =
        [const { OnceLock::new() }; LARGEST_COUNTED + 1];
    let search = Search::new(n, Algorithm::default());
    let count = || count::solutions(&search, &Meter::default()) as u64;
    Checked::new(
        output,
        &search,
        None,
        expect,
        TOTALS.get(n).map(|total| *total.get_or_init(count)),
    )
}
