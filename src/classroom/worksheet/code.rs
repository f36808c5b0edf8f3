//! Write the code, for a puzzle that is one step from the sheet's own.

use super::writer::{Exercise, Writer};
use nqueens_engine::{Algorithm, Piece, Search};
use nqueens_text::listing::Listing;
use nqueens_text::msg;

pub fn exercise(writer: &Writer) -> Option<Exercise> {
    let other = if writer.search.piece() == Piece::Queen { "rooks" } else { "flags" };
    let search = Search {
        order: writer.search.order,
        ..Search::new(writer.search.n, Algorithm::from_name(other)?)
    };
    let (code, lang) = (writer.listing.code, writer.lang);
    let answer = Listing::new(&search, code, lang).search_text();
    let room = format!("{}\n", "_".repeat(60)).repeat(answer.lines().count());
    Some(Exercise {
        title: msg!("sheet.code"),
        task: format!("{}\n\n```text\n{room}```", lang.get(&format!("sheet.code-task-{other}"))),
        answer: format!("```{}\n{answer}```", code.into_str()),
    })
}
