use insta::assert_snapshot;

use strum::VariantArray;

use super::*;
use crate::app::screens::{LessonScreen, Screen};
use crate::app::tests::{settle, type_keys};
use crate::app::{Prefs, Speed, Verdict};
use crate::classroom::Answer;
use crate::classroom::lesson::{BUILT_IN, Lesson};
use crate::engine::tests::named;
use crate::engine::{Algorithm, Search, Square};
use crate::text::Lang;

fn open(screen: impl FnOnce(&Prefs) -> Screen) -> App {
    let prefs = Prefs { speed: Speed::MAX, ..Prefs::default() };
    let mut app = App::new(screen(&prefs), prefs);
    settle(&mut app);
    app
}

fn by_hand(n: usize, keys: &str) -> App {
    after(open(|_| Screen::manual(&Search::new(n, Algorithm::default()))), keys)
}

fn race(n: usize, keys: &str) -> App {
    let searches = ["brute", "flags"].map(|name| Search::new(n, named(name)));
    after(open(|prefs| Screen::compare(searches.each_ref(), prefs)), keys)
}

fn lesson(number: usize) -> App {
    let mut app =
        App::teaching(LessonScreen::built_in(number, &Prefs::default()), Prefs::default());
    settle(&mut app);
    app
}

fn quiz(n: usize, seed: u64) -> App {
    open(|prefs| Screen::quiz(&Search::new(n, Algorithm::default()), seed, prefs))
}

#[test]
fn snapshots() {
    assert_snapshot!("manual", screen(&by_hand(4, "Enter → ↓ Enter")));
    assert_snapshot!("quiz", screen(&after(quiz(8, 1), "Enter")));
    assert_snapshot!("compare", screen(&race(8, "g 20000 Enter")));
    assert_snapshot!("lesson", screen(&lesson(0)));
    assert_snapshot!("menu", screen(&after(watch(8), "m")));
}

#[test]
fn manual_play_explains_refusals_dead_ends_and_success() {
    for (keys, said) in [
        ("Enter ↓ Enter", "Row 1 of column 0 is attacked by the queen at │ 0,0"),
        ("Enter → ↓ ↓ Enter", "DEAD END Column 2"),
        ("Enter → ↓ ↓ Enter z", "placed 1"),
        ("Enter Enter", "is removed"),
        ("Enter Home z", "placed 1"),
        ("z", "nothing to undo"),
        ("Enter i", "No: no solution"),
        ("↓ Enter i", "Yes"),
        ("↓ Enter → ↓ ↓ Enter → ↑ ↑ ↑ Enter → ↓ ↓ Enter", "Solved!"),
    ] {
        let screen = screen(&by_hand(4, keys));
        assert!(prose(&screen).contains(said), "{keys}\n{screen}");
    }
    assert!(screen(&by_hand(32, "Enter i")).contains("Yes"));
}

#[test]
fn the_solver_finishes_what_was_placed_by_hand() {
    let app = by_hand(8, "→ → → ↓ ↓ Enter w");
    assert_eq!(watched(&app).run().counters().solutions, 1);
    assert!(watched(&app).run().queens().contains(&Square { row: 2, col: 3 }));
}

/// Moves the cursor from its corner to the right answer, by keys alone.
fn answer_rightly(app: &mut App) {
    let (down, right) = match watched(app).open_question().unwrap().question.answers()[0] {
        Answer::Square(square) => (square.row, square.col),
        Answer::Cell(cell) => (
            ["flag", "flag_dir1", "flag_dir2"].iter().position(|&name| name == cell.array).unwrap(),
            cell.index,
        ),
    };
    press(app, &format!("{}{}Enter", "↓ ".repeat(down), "→ ".repeat(right)));
}

#[test]
fn a_quiz_repeats_by_its_seed_asks_every_kind_and_keeps_score() {
    let take = |seed| {
        let mut app = quiz(8, seed);
        let asked: Vec<_> = (0..9)
            .map(|_| {
                let question = watched(&app).open_question().unwrap().question.clone();
                answer_rightly(&mut app);
                assert_eq!(watched(&app).asking.as_ref().unwrap().verdict, Some(Verdict::Right));
                assert_eq!(watched(&app).run().last().unwrap().square(), Some(question.square));
                press(&mut app, "Enter");
                (question.kind.into_str(), question.at)
            })
            .collect();
        assert!(screen(&app).contains("9 of 9 right"));
        asked
    };
    assert_eq!(take(7), take(7));
    assert_ne!(take(7), take(8));
    assert!(
        crate::classroom::Kind::VARIANTS
            .iter()
            .all(|kind| take(7).iter().any(|(asked, _)| *asked == kind.into_str()))
    );
}

#[test]
fn a_quiz_on_a_small_board_comes_to_an_end() {
    for n in 1..=4 {
        assert!(screen(&after(quiz(n, 3), &"PgDn ".repeat(120))).contains("no more questions"));
    }
}

#[test]
fn a_key_asks_about_the_step_on_screen_and_a_wrong_answer_gets_its_reason() {
    let app = after(watch(8), "g 19 Enter a");
    assert!(screen(&app).contains("Which flag"), "{}", screen(&app));
    let app = after(app, "Enter");
    assert!(
        screen(&app).contains("✗ Not ─ flag[0]") && screen(&app).contains("step 20"),
        "{}",
        screen(&app)
    );
    assert!(watched(&after(app, "Enter")).asking.is_none());
}

#[test]
fn a_race_goes_test_for_test_and_back() {
    let app = race(8, "g 20000 Enter");
    let Screen::Compare(compare) = app.screen() else { unreachable!() };
    let racing = &compare.race;
    assert_eq!(
        racing.runs().map(|run| (run.counters().tests, run.is_finished())),
        [(20_000, false), (15_720, true)]
    );
    assert_eq!(racing.runs()[1].reads(), Some(24_648));
    assert_eq!(screen(&race(5, "End g 30 Enter ←")), screen(&race(5, &"→ ".repeat(29))));
    assert_eq!(screen(&race(4, "End ← → Home")), screen(&race(4, "")));
    assert!(screen(&race(8, "n")).contains("SOLUTION"));
    let mut endless = race(20, "");
    type_keys(&mut endless, "End Esc");
    settle(&mut endless);
    assert!(!endless.screen().running().is_finished());
}

#[test]
fn a_race_jumps_far_and_then_does_not_know_its_reads() {
    let app = race(12, "End");
    let Screen::Compare(compare) = app.screen() else { unreachable!() };
    let figures = compare.race.runs().map(|run| (run.counters().solutions, run.reads().is_some()));
    assert_eq!(figures, [(14_200, false), (14_200, true)]);
}

#[test]
fn a_remote_drives_the_whole_class_and_every_text_fits() {
    for lang in Lang::all() {
        let mut app = lesson(0);
        app.prefs.lang = lang;
        let mut pages = std::collections::BTreeSet::new();
        while app.notice != Some(crate::text::msg!("notice.lesson-over")) {
            let presenter = app.lesson().unwrap();
            if pages.insert((presenter.number, presenter.page)) {
                let screen = screen(&app);
                assert!(
                    presenter
                        .current()
                        .text
                        .get(lang)
                        .split_whitespace()
                        .all(|word| screen.contains(word)),
                    "{screen}"
                );
            }
            assert!(
                !presenter.strayed && app.notice != Some(crate::text::msg!("notice.no-question"))
            );
            press(&mut app, "PgDn");
        }
        let total: usize = (0..BUILT_IN.len())
            .map(|number| lesson(number).lesson().unwrap().lesson.pages.len())
            .sum();
        assert_eq!(pages.len(), total);
        press(&mut app, &"PgUp ".repeat(total + 1));
        assert_eq!(
            app.lesson().map(|presenter| (presenter.number, presenter.page)),
            Some((Some(0), 0))
        );
    }
}

#[test]
fn the_teacher_can_leave_the_script_and_return() {
    let page = screen(&lesson(4));
    let app = after(lesson(4), "n → Tab ]");
    assert!(screen(&app).contains("off script"));
    assert_eq!(screen(&after(app, "r")), page);
}

#[test]
fn help_shows_the_keys_of_the_mode_and_all_of_them_fit() {
    let modes = [
        (by_hand(4, ""), "key.possible"),
        (quiz(8, 1), "key.answer"),
        (race(4, ""), "key.forward"),
        (after(lesson(6), "PgDn"), "key.reveal"),
    ];
    for (mut app, own_key) in modes {
        let live = crate::app::keys::live(&app.scopes());
        press(&mut app, "?");
        for lang in Lang::all() {
            app.prefs.lang = lang;
            let mut screen = String::new();
            for _ in 0..3 {
                screen += &text(&render(&app, 80, 23));
                press(&mut app, "Tab");
            }
            assert!(live.iter().all(|(binding, _)| screen.contains(lang.get(&format!("key.{}", binding.name)))), "{screen}");
            assert!(screen.contains(lang.get(own_key)));
            assert_eq!(screen.contains(lang.get("key.gallery")), app.lesson().is_some());
        }
    }
}

#[test]
fn a_lesson_of_the_first_release_opens_whole() {
    let read =
        Lesson::read(include_str!("../../../tests/data/format-1/lesson.toml"), None).unwrap();
    let pages = read.pages.clone();
    let mut app = App::teaching(LessonScreen::new(read, None, &Prefs::default()), Prefs::default());
    assert!(screen(&app).contains("flag_dir2"));
    for (number, page) in pages.iter().enumerate() {
        while app.lesson().unwrap().page < number {
            press(&mut app, "PgDn");
        }
        let screen = screen(&app);
        assert!(
            page.text.get(Lang::default()).split_whitespace().all(|word| screen.contains(word)),
            "{screen}"
        );
    }
}
