//! Write the code, for a puzzle that is one step from the sheet's own.

use super::writer::{Exercise, Writer};
use crate::engine::{Algorithm, Piece, Search};
use crate::text::listing::Listing;
use crate::text::msg;

impl Writer<'_> {
    pub fn code(&self) -> Option<Exercise> {
        let other = if self.search.piece() == Piece::Queen { "rooks" } else { "flags" };
        let search = Search {
            order: self.search.order,
            ..Search::new(self.search.n, Algorithm::named(other)?)
        };
        let (code, lang) = (self.listing.code, self.lang);
        let answer = Listing::new(&search, code, lang).excerpt_text();
        let room = format!("{}\n", "_".repeat(60)).repeat(answer.lines().count());
        Some(Exercise {
            title: msg!("sheet.code"),
            task: format!(
                "{}\n\n```text\n{room}```",
                lang.get(&format!("sheet.code-task-{other}"))
            ),
            answer: format!("```{}\n{answer}```", code.into_str()),
        })
    }
}
