//! The lines of an algorithm's code that the user can leave out, to see what goes wrong.

use strum::{IntoStaticStr, VariantArray};

/// A line of code that tests a square, records a queen or undoes a placement. The variant's name is
/// also the anchor (the label) that identifies the line in the code listings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum RemovableLine {
    TestStraight,
    TestRising,
    TestFalling,
    Choose,
    Place,
    Undo,
    MarkStraight,
    MarkRising,
    MarkFalling,
    TestSquare,
    TestSame,
    TestGap,
}

impl RemovableLine {
    /// The lines that test the three flag arrays, in the order of the arrays. `MARKS` holds the
    /// lines that set them.
    pub(super) const TESTS: [RemovableLine; 3] =
        [RemovableLine::TestStraight, RemovableLine::TestRising, RemovableLine::TestFalling];
    pub(super) const MARKS: [RemovableLine; 3] =
        [RemovableLine::MarkStraight, RemovableLine::MarkRising, RemovableLine::MarkFalling];

    /// Returns the anchors (labels) of the displayed lines that are left out with this one: the
    /// line itself and, for a test, the line that runs only when the test is true.
    pub fn anchors(self) -> impl Iterator<Item = &'static str> {
        let guarded_line = match self {
            RemovableLine::TestStraight => Some("skip-straight"),
            RemovableLine::TestRising => Some("skip-rising"),
            RemovableLine::TestFalling => Some("skip-falling"),
            RemovableLine::TestSame => Some("same"),
            RemovableLine::TestGap => Some("diagonal"),
            _ => None,
        };
        [self.into_str()].into_iter().chain(guarded_line)
    }
}

/// The set of code lines that are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LeftOutLines(u16);

impl LeftOutLines {
    #[inline(always)]
    pub fn has(self, line: RemovableLine) -> bool {
        self.0 >> line as u16 & 1 == 1
    }

    #[inline(always)]
    pub fn keeps_line(self, line: RemovableLine) -> bool {
        !self.has(line)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns this set with `line` added if it was absent, or removed if it was present.
    pub fn toggled(self, line: RemovableLine) -> LeftOutLines {
        LeftOutLines(self.0 ^ 1 << line as u16)
    }

    pub fn lines(self) -> impl Iterator<Item = RemovableLine> {
        RemovableLine::VARIANTS.iter().copied().filter(move |&line| self.has(line))
    }

    /// Returns whether no line that tests a square remains, so that every square is accepted.
    pub fn includes_every_test(self) -> bool {
        self.has(RemovableLine::TestSquare)
            || RemovableLine::TESTS.into_iter().all(|test| self.has(test))
    }

    /// Returns whether some flag is set and tested but never cleared. Each queen then blocks a line
    /// of the board permanently, so a subtree depends on everything that the search did before it.
    pub(super) fn never_clears_flags(self) -> bool {
        let mut arrays = RemovableLine::TESTS.into_iter().zip(RemovableLine::MARKS);
        let has_a_working_flag =
            arrays.any(|(test, mark)| self.keeps_line(test) && self.keeps_line(mark));
        self.has(RemovableLine::Undo) && self.keeps_line(RemovableLine::Place) && has_a_working_flag
    }
}

impl FromIterator<RemovableLine> for LeftOutLines {
    fn from_iter<Lines: IntoIterator<Item = RemovableLine>>(lines: Lines) -> LeftOutLines {
        LeftOutLines(lines.into_iter().fold(0, |set, line| set | 1 << line as u16))
    }
}
