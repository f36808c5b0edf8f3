//! "What if we leave this line out?": the lines of a listing that can be switched off.

use strum::{IntoStaticStr, VariantArray};

/// A test, a marking or an unmarking. Its name is its anchor in the listings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Removable {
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

impl Removable {
    /// For each of the three flag arrays.
    pub(super) const TESTS: [Removable; 3] =
        [Removable::TestStraight, Removable::TestRising, Removable::TestFalling];
    pub(super) const MARKS: [Removable; 3] =
        [Removable::MarkStraight, Removable::MarkRising, Removable::MarkFalling];

    /// Its own line, and the one that runs only if its test holds.
    pub fn anchors(self) -> impl Iterator<Item = &'static str> {
        let refusal = match self {
            Removable::TestStraight => Some("skip-straight"),
            Removable::TestRising => Some("skip-rising"),
            Removable::TestFalling => Some("skip-falling"),
            Removable::TestSame => Some("same"),
            Removable::TestGap => Some("diagonal"),
            _ => None,
        };
        [self.into_str()].into_iter().chain(refusal)
    }
}

/// A set of lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LeftOut(u16);

impl LeftOut {
    #[inline(always)]
    pub fn has(self, line: Removable) -> bool {
        self.0 >> line as u16 & 1 == 1
    }

    #[inline(always)]
    pub fn keeps(self, line: Removable) -> bool {
        !self.has(line)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// With the line if it was not among them, and without it if it was.
    pub fn switched(self, line: Removable) -> LeftOut {
        LeftOut(self.0 ^ 1 << line as u16)
    }

    pub fn lines(self) -> impl Iterator<Item = Removable> {
        Removable::VARIANTS.iter().copied().filter(move |&line| self.has(line))
    }

    /// Whether a flag that is set and tested is never cleared. Each queen then uses up a line of
    /// the board for good, and what a subtree holds depends on all that came before it.
    pub(super) fn leaves_flags(self) -> bool {
        let mut arrays = Removable::TESTS.into_iter().zip(Removable::MARKS);
        let has_a_working_flag = arrays.any(|(test, mark)| self.keeps(test) && self.keeps(mark));
        self.has(Removable::Undo) && self.keeps(Removable::Place) && has_a_working_flag
    }
}

impl FromIterator<Removable> for LeftOut {
    fn from_iter<Lines: IntoIterator<Item = Removable>>(lines: Lines) -> LeftOut {
        LeftOut(lines.into_iter().fold(0, |set, line| set | 1 << line as u16))
    }
}
