//! What a question, the pointer and a mistake add to the board.

use crate::app::watchable::Flaw;
use crate::app::{Asking, Target};
use crate::classroom::{Answer, QuestionKind};
use crate::drawing::board::{Scene, SquareMark, SquareState};
use nqueens_engine::Search;
use nqueens_engine::describe::Snapshot;

/// While it is open the board does not say which squares are safe. Then it shows the answer.
pub fn question(scene: &mut Scene, asking: &Asking) {
    let question = &asking.question;
    if asking.verdict.is_none() {
        scene.hide_attacks();
    }
    if let Answer::Square(square) = asking.cursor {
        scene.cursor = Some(square);
    }
    let is_about_a_placing =
        matches!(question.kind, QuestionKind::NextQueen | QuestionKind::HowFarBack);
    if asking.verdict.is_some() && is_about_a_placing {
        for queen in question.leaving() {
            scene.set_square(queen, SquareState::Removed, SquareMark::Outline);
        }
        scene.set_square(question.square, SquareState::Placed, SquareMark::Outline);
    } else if question.kind == QuestionKind::Flag {
        scene.set_square(question.square, SquareState::Highlighted, SquareMark::Question);
        scene.focus = Some(question.square);
    }
}

pub fn pointer(scene: &mut Scene, search: &Search, moment: &Snapshot, target: &Target) {
    match *target {
        Target::Square(square) => {
            scene.show_attackers(search, square, &moment.queens);
            scene.cursor = Some(square);
        }
        Target::Cell(cell) => scene.show_element(search, moment, cell),
        Target::Line(_) => {}
        // The board is that node's.
        Target::Node(ref path) => {
            let above = &path[..path.len().saturating_sub(1)];
            *scene = Scene::new(search, above);
            if let Some(&square) = path.last() {
                scene.show_attackers(search, square, above);
                scene.set_square(square, SquareState::Highlighted, SquareMark::Question);
                scene.focus = Some(square);
            }
        }
    }
}

pub fn flaw(scene: &mut Scene, search: &Search, flaw: Flaw) {
    match flaw {
        Flaw::Clash(clash) => scene.show_clash(search, clash),
        Flaw::Missed(square) => {
            scene.set_square(square, SquareState::Highlighted, SquareMark::Question)
        }
        Flaw::Leftover(square) => {
            scene.set_square(square, SquareState::Removed, SquareMark::Outline)
        }
        Flaw::Newest(square) => scene.set_square(square, SquareState::Rejected, SquareMark::Queen),
        Flaw::Elsewhere => {}
    }
}
