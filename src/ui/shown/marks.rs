//! What a question, the pointer and a mistake add to the board.

use crate::app::watchable::Flaw;
use crate::app::{Asking, Target};
use crate::classroom::{Answer, QuestionKind};
use crate::drawing::board::{Ground, Scene, Sign};
use nqueens_engine::Search;
use nqueens_engine::describe::Moment;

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
            scene.set(queen, Ground::Leaving, Sign::Outline);
        }
        scene.set(question.square, Ground::Placed, Sign::Outline);
    } else if question.kind == QuestionKind::Flag {
        scene.set(question.square, Ground::Asked, Sign::Question);
        scene.focus = Some(question.square);
    }
}

pub fn pointer(scene: &mut Scene, search: &Search, moment: &Moment, target: &Target) {
    match *target {
        Target::Square(square) => {
            scene.show_attackers(search, square, &moment.queens);
            scene.cursor = Some(square);
        }
        Target::Cell(cell) => scene.show_cell(search, moment, cell),
        Target::Line(_) => {}
        // The board is that node's.
        Target::Node(ref path) => {
            let above = &path[..path.len().saturating_sub(1)];
            *scene = Scene::new(search, above);
            if let Some(&square) = path.last() {
                scene.show_attackers(search, square, above);
                scene.set(square, Ground::Asked, Sign::Question);
                scene.focus = Some(square);
            }
        }
    }
}

pub fn flaw(scene: &mut Scene, search: &Search, flaw: Flaw) {
    match flaw {
        Flaw::Clash(clash) => scene.show_clash(search, clash),
        Flaw::Missed(square) => scene.set(square, Ground::Asked, Sign::Question),
        Flaw::Leftover(square) => scene.set(square, Ground::Leaving, Sign::Outline),
        Flaw::Newest(square) => scene.set(square, Ground::Refused, Sign::Queen),
        Flaw::Elsewhere => {}
    }
}
