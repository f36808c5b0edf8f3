//! The names of arrays, variables, functions and lines of code.

use std::fmt;
use std::ops::Deref;

use arrayvec::ArrayString;

/// An identifier from a built-in algorithm or a student's program. It is stored inline so that the
/// types that contain it can be `Copy`, and a longer identifier is truncated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InlineIdentifier(ArrayString<60>);

impl From<&str> for InlineIdentifier {
    fn from(text: &str) -> InlineIdentifier {
        let mut name = ArrayString::new();
        for character in text.chars() {
            if name.try_push(character).is_err() {
                break;
            }
        }
        InlineIdentifier(name)
    }
}

impl Deref for InlineIdentifier {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<&str> for InlineIdentifier {
    fn eq(&self, other: &&str) -> bool {
        *self.0 == **other
    }
}

impl fmt::Display for InlineIdentifier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self)
    }
}

/// The name of a line in the built-in code listings, which is the same in every programming
/// language.
pub type Anchor = &'static str;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineId {
    Anchor(Anchor),
    /// A line number in a student's file, counting from 1.
    Number(usize),
}

impl LineId {
    /// The line that defines the search function in each built-in code listing.
    pub const SEARCH: LineId = LineId::Anchor("search");

    pub fn anchor(self) -> Option<Anchor> {
        if let LineId::Anchor(anchor) = self { Some(anchor) } else { None }
    }
}
