//! What arrays, variables, functions and lines are called.

use std::fmt;
use std::ops::Deref;

use arrayvec::ArrayString;

/// A name from one of our listings or from a student's program. It is kept in place, so that the
/// ids which hold one can be copied; a longer one loses its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Name(ArrayString<60>);

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        let mut name = ArrayString::new();
        let _ = text.chars().try_for_each(|letter| name.try_push(letter));
        Name(name)
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        *self.0 == **other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self)
    }
}

/// The name of a line of our listings, which is the same in every language.
pub type Anchor = &'static str;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineId {
    Anchor(Anchor),
    /// A line of a student's file, from 1.
    Number(usize),
}

impl LineId {
    /// The line that defines the search's own function, in each of our listings.
    pub const SEARCH: LineId = LineId::Anchor("search");

    pub fn anchor(self) -> Option<Anchor> {
        if let LineId::Anchor(anchor) = self { Some(anchor) } else { None }
    }
}
