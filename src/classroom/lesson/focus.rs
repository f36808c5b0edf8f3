//! What a page shows of its scene, so that it shows just what it speaks of.

use strum::VariantArray;

use super::fields::Fields;
use crate::classroom::Part;
use nqueens_engine::describe::Anchor;
use nqueens_engine::{LeftOutLines, Search};
use nqueens_text::listing::{CodeLanguage, Listing, SourceLine};
use nqueens_text::{Lang, Message};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Focus {
    /// All that is beside the board. `None` leaves that to the view.
    pub parts: Option<Vec<Part>>,
    /// The language of the listing, whatever the user's is.
    pub code: Option<CodeLanguage>,
    pub by_lines: bool,
    /// The lines of the listing that stand out, and those that are not written yet.
    pub stressed: Vec<Anchor>,
    pub hidden: Vec<Anchor>,
}

impl Focus {
    /// Returns true if the page lists its own panes, and `part` is among them.
    pub fn shows(&self, part: Part) -> bool {
        self.parts.as_ref().is_some_and(|parts| parts.contains(&part))
    }

    /// Lines that a page both leaves out and hides are not written yet, which is no fault.
    pub fn hides_all(&self, lines: LeftOutLines) -> bool {
        lines.lines().all(|line| self.hidden.contains(&line.into_str()))
    }

    pub(super) fn read(fields: &mut Fields, search: &Search) -> Result<Focus, Message> {
        let listing = Listing::new(search, CodeLanguage::default(), Lang::default());
        let anchors: Vec<Anchor> =
            listing.search_lines().iter().filter_map(SourceLine::anchor).collect();
        let parts = fields.choices("show", Part::VARIANTS, Part::into)?;
        Ok(Focus {
            parts: fields.has("show").then_some(parts),
            code: fields.choice("code", CodeLanguage::VARIANTS, CodeLanguage::into)?,
            by_lines: fields.flag("lines")?,
            stressed: fields.choices("stress", &anchors, |anchor| anchor)?,
            hidden: fields.choices("hide", &anchors, |anchor| anchor)?,
        })
    }
}
