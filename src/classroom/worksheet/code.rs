//! The worksheet exercise in which the student writes the search for rooks instead of queens, or
//! for queens instead of rooks.

use super::writer::{Exercise, WorksheetWriter};
use nqueens_engine::{Algorithm, Piece, Search};
use nqueens_text::listing::Listing;
use nqueens_text::msg;

pub fn make_exercise(writer: &WorksheetWriter) -> Option<Exercise> {
    let other = if writer.search.piece() == Piece::Queen { "rooks" } else { "flags" };
    let search = Search {
        order: writer.search.order,
        ..Search::new(writer.search.n, Algorithm::from_name(other)?)
    };
    let code = writer.listing.code;
    let lang = writer.lang;
    let answer = Listing::new(&search, code, lang).search_function_text();
    let blank_lines = format!("{}\n", "_".repeat(60)).repeat(answer.lines().count());
    Some(Exercise {
        title: msg!("sheet.code"),
        task: format!(
            "{}\n\n```text\n{blank_lines}```",
            lang.get(&format!("sheet.code-task-{other}"))
        ),
        answer: format!("```{}\n{answer}```", code.into_str()),
    })
}
