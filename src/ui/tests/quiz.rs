//! Tests the quiz, and single questions about the current step.

use insta::assert_snapshot;

use super::lessons::page_down;
use super::*;
use crate::app::AnswerOutcome;
use crate::app::screens::Screen;
use crate::classroom::lesson::CourseDefaults;
use crate::classroom::{Answer, Question, QuestionKind, quiz_file};
use crate::drawing::board::SquareState;
use nqueens_engine::{Algorithm, Search, Square};

pub fn quiz(n: usize, seed: u64) -> App {
    open_app(|prefs| Screen::quiz(&Search::new(n, Algorithm::default()), seed, prefs))
}

/// Selects and submits the correct answer, using only the keyboard.
fn answer_correctly(app: &mut App) {
    let question = watch_screen(app).unanswered_question().unwrap().question.clone();
    let options = question.options();
    let correct = question.answers[0];
    let down = options.iter().position(|row| row.contains(&correct)).unwrap();
    let across = options[down].iter().position(|&option| option == correct).unwrap();
    let keys = [("↑ ", 40), ("← ", 40), ("↓ ", down), ("→ ", across)]
        .map(|(key, times)| key.repeat(times));
    press(app, &format!("{}Enter", keys.concat()));
}

#[test]
fn snapshot() {
    assert_snapshot!("quiz", screen(&after_keys(quiz(8, 1), "Enter")));
}

#[test]
fn a_quiz_is_determined_by_its_seed_asks_every_kind_of_question_and_keeps_score() {
    let take_quiz = |seed| {
        let mut app = quiz(8, seed);
        let asked: Vec<_> = (0..10)
            .map(|_| {
                let question = watch_screen(&app).unanswered_question().unwrap().question.clone();
                answer_correctly(&mut app);
                assert_eq!(
                    watch_screen(&app).interaction.question().unwrap().outcome,
                    Some(AnswerOutcome::Correct)
                );
                // The search does not advance while the feedback on an answer is shown.
                assert_eq!(watch_screen(&app).run().steps(), question.asked_at_step());
                press(&mut app, "Enter");
                assert!(watch_screen(&app).run().steps() >= question.run_at_answer().steps());
                (question.kind, question.asked_at_step())
            })
            .collect();
        assert!(screen(&app).contains("10 of 10 correct"));
        asked
    };
    let asked = take_quiz(7);
    assert_eq!(asked, take_quiz(7));
    assert_ne!(asked, take_quiz(8));
    assert!(
        QuestionKind::IN_QUIZZES.iter().all(|kind| asked.iter().any(|(asked, _)| asked == kind))
    );
}

#[test]
fn the_default_answer_is_never_correct_and_the_board_hides_the_safe_squares() {
    for seed in 0..4 {
        let mut app = quiz(6, seed);
        for _ in 0..10 {
            let scene = crate::ui::shown::ShownState::of(&app).unwrap().scene;
            assert!(
                Square::all(6)
                    .all(|square| scene.state_and_symbol(square) != (SquareState::Attacked, None))
            );
            press(&mut app, "Enter Enter");
        }
        assert!(screen(&app).contains("0 of 10 correct"));
    }
}

#[test]
fn questions_about_backtracking_and_code_lines_have_the_expected_answers() {
    let answer = |n, step: u64, kind| {
        let app = after_keys(watch_app(n), &format!("g {step} Enter"));
        Question::of_kind(watch_screen(&app).run(), kind).unwrap().answers
    };
    assert_eq!(answer(4, 16, QuestionKind::HowFarBack), [Answer::Number(3)]);
    assert_eq!(answer(8, 23, QuestionKind::AfterReturn), [Answer::Number(3)]);
    assert_eq!(answer(8, 23, QuestionKind::NextLine), [Answer::Line("undo")]);
    assert_eq!(answer(8, 1, QuestionKind::NextLine), [Answer::Line("skip-straight")]);
}

#[test]
fn the_answer_to_how_far_back_marks_the_removed_queens() {
    let mut app = after_keys(lesson(1), "# ↓ ↓ Enter");
    let removed_queens = |app: &App| {
        let scene = crate::ui::shown::ShownState::of(app).unwrap().scene;
        let squares = Square::all(4)
            .filter(|&square| scene.state_and_symbol(square).0 == SquareState::Removed);
        squares.map(|square| (square.row, square.col)).collect::<Vec<_>>()
    };
    while !screen(&app).contains("The answer") {
        let expected = if screen(&app).contains("BACKTRACK") { 1 } else { 0 };
        assert_eq!(removed_queens(&app).len(), expected);
        page_down(&mut app);
    }
    assert_eq!(removed_queens(&app), [(0, 0), (1, 2), (3, 1)]);
    assert!(join_lines(&screen(&app)).contains("removes 3 queens"));
}

#[test]
fn a_quiz_on_a_small_board_comes_to_an_end() {
    for n in 1..=4 {
        assert!(screen(&after_keys(quiz(n, 3), &"PgDn ".repeat(120))).contains("Score"));
    }
}

#[test]
fn a_quiz_ends_with_a_score_per_question_kind_that_matches_the_saved_file() {
    for (algorithm, seed) in CourseDefaults::algorithms()
        .into_iter()
        .flat_map(|algorithm| [(algorithm, 7), (algorithm, 8)])
    {
        let mut app = open_app(|prefs| Screen::quiz(&Search::new(6, algorithm), seed, prefs));
        let mark = |app: &App| {
            quiz_file::grade(&app.quiz().unwrap().result_file_stem_and_json().1).unwrap()
        };
        let missed = watch_screen(&app).unanswered_question().unwrap().question.asked_at_step();
        press(&mut app, "Enter Enter PgDn Enter");
        for _ in 0..8 {
            answer_correctly(&mut app);
            press(&mut app, "Enter");
            assert_eq!((mark(&app).right + 2, mark(&app).total), (mark(&app).answered, 10));
        }
        let score = screen(&app);
        assert!(score.contains("8 of 10 correct") && score.contains("how far back"), "{score}");
        assert!(score.contains(&format!("step {missed}")), "{score}");

        let selected = app.quiz().unwrap().selected_missed_question().unwrap().asked_at_step();
        press(&mut app, "Enter");
        assert_eq!(watch_screen(&app).run().steps(), selected);
        answer_correctly(&mut app);
        assert!(screen(&after_keys(app, "Enter")).contains("8 of 10 correct"));
    }
}

#[test]
fn a_key_asks_about_the_current_step_and_a_wrong_answer_is_explained() {
    let app = after_keys(watch_app(8), "g 21 Enter a");
    assert!(screen(&app).contains("Which flag"), "{}", screen(&app));
    let app = after_keys(app, "Enter");
    assert!(
        screen(&app).contains("✗ Incorrect") && screen(&app).contains("step 21"),
        "{}",
        screen(&app)
    );
    let app = after_keys(app, "Enter");
    assert!(!watch_screen(&app).has_question() && screen(&app).contains("step 22"));
}

#[test]
fn a_finished_question_does_not_pause_later_playback() {
    let mut app = after_keys(
        open_app(|prefs| Screen::watch(&Search::new(4, Algorithm::default()), prefs)),
        "g 5 Enter a PgDn Enter",
    );
    press(&mut app, "Home Space");
    assert!(app.screen().unwrap().runnable().is_finished());
}
