use insta::assert_snapshot;

use super::*;
use crate::app::screens::{LessonScreen, Screen};
use crate::app::tests::{settle, type_keys};
use crate::app::{Judgement, Prefs, Speed};
use crate::classroom::lesson::{BUILT_IN, CLASS, Course, Lesson};
use crate::classroom::{Answer, Question, QuestionKind, quiz_file};
use crate::drawing::board::Ground;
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
    lesson_with(number, Prefs::default())
}

fn lesson_with(number: usize, prefs: Prefs) -> App {
    let mut app = App::teaching(LessonScreen::built_in(number, &prefs), prefs);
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

/// Moves the cursor to the right answer, by keys alone.
fn answer_rightly(app: &mut App) {
    let question = watched(app).open_question().unwrap().question.clone();
    let (options, right) = (question.options(), question.answers[0]);
    let down = options.iter().position(|row| row.contains(&right)).unwrap();
    let across = options[down].iter().position(|&option| option == right).unwrap();
    let keys = [("↑ ", 40), ("← ", 40), ("↓ ", down), ("→ ", across)]
        .map(|(key, times)| key.repeat(times));
    press(app, &format!("{}Enter", keys.concat()));
}

#[test]
fn a_quiz_repeats_by_its_seed_asks_every_kind_and_keeps_score() {
    let take = |seed| {
        let mut app = quiz(8, seed);
        let asked: Vec<_> = (0..10)
            .map(|_| {
                let question = watched(&app).open_question().unwrap().question.clone();
                answer_rightly(&mut app);
                assert_eq!(watched(&app).asking.as_ref().unwrap().verdict, Some(Judgement::Right));
                // The search stands still under a verdict.
                assert_eq!(watched(&app).run().steps(), question.at());
                press(&mut app, "Enter");
                assert!(watched(&app).run().steps() >= question.outcome().steps());
                (question.kind, question.at())
            })
            .collect();
        assert!(screen(&app).contains("10 of 10 right"));
        asked
    };
    let asked = take(7);
    assert_eq!(asked, take(7));
    assert_ne!(asked, take(8));
    assert!(
        QuestionKind::IN_QUIZZES.iter().all(|kind| asked.iter().any(|(asked, _)| asked == kind))
    );
}

#[test]
fn enter_alone_is_never_right_and_the_board_does_not_show_the_safe_squares() {
    for seed in 0..4 {
        let mut app = quiz(6, seed);
        for _ in 0..10 {
            let scene = crate::ui::shown::Shown::of(&app).scene;
            assert!(Square::all(6).all(|square| scene.look(square) != (Ground::Attacked, None)));
            press(&mut app, "Enter Enter");
        }
        assert!(screen(&app).contains("0 of 10 right"));
    }
}

#[test]
fn the_new_questions_have_the_answers_worked_out_by_hand() {
    let answer = |n, step: u64, kind| {
        let app = after(watch(n), &format!("g {step} Enter"));
        Question::about(watched(&app).run(), kind).unwrap().answers
    };
    assert_eq!(answer(4, 16, QuestionKind::HowFarBack), [Answer::Number(3)]);
    assert_eq!(answer(8, 23, QuestionKind::AfterReturn), [Answer::Number(3)]);
    assert_eq!(answer(8, 23, QuestionKind::NextLine), [Answer::Line("undo")]);
    assert_eq!(answer(8, 1, QuestionKind::NextLine), [Answer::Line("skip-straight")]);
}

#[test]
fn the_answer_to_how_far_back_marks_the_queens_that_come_off() {
    let mut app = after(lesson(1), "# ↓ ↓ Enter");
    let leaving = |app: &App| {
        let scene = crate::ui::shown::Shown::of(app).scene;
        let squares = Square::all(4).filter(|&square| scene.look(square).0 == Ground::Leaving);
        squares.map(|square| (square.row, square.col)).collect::<Vec<_>>()
    };
    while !screen(&app).contains("The answer") {
        assert_eq!(leaving(&app).len(), usize::from(screen(&app).contains("BACKTRACK")));
        page_down(&mut app);
    }
    assert_eq!(leaving(&app), [(0, 0), (1, 2), (3, 1)]);
    assert!(prose(&screen(&app)).contains("3 queens come off"));
}

#[test]
fn a_quiz_on_a_small_board_comes_to_an_end() {
    for n in 1..=4 {
        assert!(screen(&after(quiz(n, 3), &"PgDn ".repeat(120))).contains("Score"));
    }
}

#[test]
fn a_quiz_ends_with_each_kinds_score_and_its_file_gives_the_same() {
    for (form, seed) in Course::forms().into_iter().flat_map(|form| [(form, 7), (form, 8)]) {
        let mut app = open(|prefs| Screen::quiz(&Search::new(6, form), seed, prefs));
        let mark = |app: &App| quiz_file::mark(&app.quiz().unwrap().result().1).unwrap();
        let missed = watched(&app).open_question().unwrap().question.at();
        press(&mut app, "Enter Enter PgDn Enter");
        for _ in 0..8 {
            answer_rightly(&mut app);
            press(&mut app, "Enter");
            assert_eq!((mark(&app).right + 2, mark(&app).of), (mark(&app).answered, 10));
        }
        let score = screen(&app);
        assert!(score.contains("8 of 10 right") && score.contains("how far back"), "{score}");
        assert!(score.contains(&format!("step {missed}")), "{score}");

        let selected = app.quiz().unwrap().selected().unwrap().at();
        press(&mut app, "Enter");
        assert_eq!(watched(&app).run().steps(), selected);
        answer_rightly(&mut app);
        assert!(screen(&after(app, "Enter")).contains("8 of 10 right"));
    }
}

#[test]
fn a_key_asks_about_the_step_on_screen_and_a_wrong_answer_gets_its_reason() {
    let app = after(watch(8), "g 21 Enter a");
    assert!(screen(&app).contains("Which flag"), "{}", screen(&app));
    let app = after(app, "Enter");
    assert!(
        screen(&app).contains("✗ Not ") && screen(&app).contains("step 21"),
        "{}",
        screen(&app)
    );
    let app = after(app, "Enter");
    assert!(watched(&app).asking.is_none() && screen(&app).contains("step 22"));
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

/// Presses PageDown, and again if that has started the scene playing.
fn page_down(app: &mut App) {
    press(app, "PgDn");
    if app.screen().running().playback().is_some_and(|playback| playback.is_playing()) {
        press(app, "PgDn");
    }
}

#[test]
fn a_remote_drives_every_lesson_every_text_fits_and_page_up_undoes_one_press() {
    let further = (CLASS..BUILT_IN.len()).map(|first| (first, Algorithm::default()));
    let starts: Vec<_> = Course::forms().map(|form| (0, form)).into_iter().chain(further).collect();
    for (lang, &(first, algorithm)) in
        Lang::all().into_iter().flat_map(|lang| starts.iter().map(move |start| (lang, start)))
    {
        let mut app = lesson_with(first, Prefs { lang, algorithm, ..Prefs::default() });
        let mut seen = Vec::new();
        while app.notice != Some(crate::text::msg!("notice.lesson-over")) {
            let (presenter, screen) = (app.lesson().unwrap(), screen(&app));
            if presenter.is_at_start() {
                let text =
                    presenter.current().worded(&presenter.current().text, lang, app.prefs.code);
                assert!(text.split_whitespace().all(|word| screen.contains(word)), "{screen}");
                // The text keeps one place.
                let opening = text.split_whitespace().next().unwrap();
                assert!(
                    screen.lines().nth(2).unwrap().starts_with(&format!(" {opening}")),
                    "{screen}"
                );
            }
            assert!(
                !presenter.strayed && app.notice != Some(crate::text::msg!("notice.no-question"))
            );
            seen.push((
                presenter.number,
                presenter.page,
                presenter.next_beat(),
                app.screen().running().position(),
            ));
            page_down(&mut app);
        }
        assert_eq!(seen.pop().unwrap().0, Some(if first == 0 { CLASS - 1 } else { first }));
        for expected in seen.into_iter().rev().filter(|_| lang == Lang::default()) {
            press(&mut app, "PgUp");
            let presenter = app.lesson().unwrap();
            assert_eq!(
                (
                    presenter.number,
                    presenter.page,
                    presenter.next_beat(),
                    app.screen().running().position()
                ),
                expected
            );
        }
    }
}

#[test]
fn a_page_shows_just_what_it_speaks_of() {
    let mut app = lesson(0);
    while app.lesson().unwrap().number < Some(4) {
        let is_race = matches!(app.screen(), Screen::Compare(_));
        assert!(is_race || !screen(&app).contains("flag"), "{}", screen(&app));
        page_down(&mut app);
    }
    let flag = screen(&lesson(4));
    assert!(flag.contains("flag[i]") && !flag.contains("flag_dir"), "{flag}");
    let first = screen(&lesson(2));
    assert!(first.contains("pos[j] = i;") && !first.contains("set(j+1)"), "{first}");
    let setup = screen(&lesson(14));
    assert!(setup.contains("new boolean[2*N-1]") && setup.contains("static void main"), "{setup}");
    assert!(screen(&after(lesson(14), "# ↓ ↓ Enter")).contains("flag_dir2"));
}

#[test]
fn a_page_that_asks_for_the_wrong_line_lights_none_until_it_runs() {
    let page = || after(lesson(6), "# ↓ Enter");
    let asking = screen(&page());
    assert!(asking.contains("14 void set") && !asking.contains('▶'), "{asking}");
    assert!(screen(&after(page(), "→")).contains('▶'));
}

#[test]
fn an_assignment_too_long_for_its_page_is_shown_whole() {
    let valid = screen(&after(lesson(13), "# ↓ Enter"));
    assert!(valid.contains("int gap =") && valid.contains("Math.abs(pos[b]-pos[a]);"), "{valid}");
}

#[test]
fn a_lesson_waits_while_something_else_is_looked_at() {
    let app = after(lesson(1), "PgDn PgDn");
    let (page, app) = (screen(&app), after(app, "m ↑ ↑ Enter"));
    assert!(app.lesson().is_none() && screen(&app).contains("r lesson"));
    assert_eq!(screen(&after(app, "r")), page);
}

#[test]
fn the_teacher_can_leave_the_script_and_return() {
    let page = screen(&lesson(5));
    let app = after(lesson(5), "n → Tab ]");
    assert!(screen(&app).contains("off script"));
    assert_eq!(screen(&after(app, "r")), page);
}

#[test]
fn help_shows_the_keys_of_the_mode_and_all_of_them_fit() {
    let modes = [
        (by_hand(4, ""), "key.possible"),
        (quiz(8, 1), "key.answer"),
        (race(4, ""), "key.forward"),
        (after(lesson(6), "# ↓ Enter PgDn"), "key.reveal"),
    ];
    for (mut app, own_key) in modes {
        let live = crate::app::keys::live(&app.scopes());
        press(&mut app, "?");
        for lang in Lang::all() {
            app.prefs.lang = lang;
            let mut screen = String::new();
            for _ in 0..6 {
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
        Lesson::read(include_str!("../../../tests/data/format-1/lesson.toml"), Course::default())
            .unwrap();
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

#[test]
fn a_page_that_shows_pos_alone_can_still_speak_of_the_flags() {
    let page = || after(lesson(0), "# ↓ ↓ Enter");
    assert!(screen(&after(page(), "/ ↑ Enter")).contains("pos"));
    let mut app = after(page(), "j");
    for _ in 0..12 {
        press(&mut app, "→");
        assert!(screen(&app).contains("pos[j]"));
    }
}

#[test]
fn a_question_that_is_over_leaves_no_stop_behind() {
    let mut app = after(
        open(|prefs| Screen::watch(&Search::new(4, Algorithm::default()), prefs)),
        "g 5 Enter a PgDn Enter",
    );
    press(&mut app, "Home Space");
    assert!(app.screen().running().is_finished());
}

#[test]
fn a_race_with_no_solution_left_stays_and_says_so() {
    let app = race(3, "n");
    assert!(app.screen().running().position() == 0 && screen(&app).contains("No later solution"));
}

#[test]
fn the_help_opens_on_what_a_newcomer_needs_and_its_columns_never_touch() {
    let first = screen(&after(watch(8), "?"));
    assert!(first.contains("play or pause") && !first.contains("gallery"), "{first}");
    for (lang, size) in
        Lang::all().into_iter().flat_map(|lang| [(80, 24), (120, 30)].map(|size| (lang, size)))
    {
        let mut app = watch(8);
        app.prefs.lang = lang;
        let live = crate::app::keys::live(&app.scopes());
        let mut pages = String::new();
        for key in ["?", "Tab", "Tab", "Tab", "Tab", "Tab"] {
            press(&mut app, key);
            pages += &text(&render(&app, size.0, size.1));
        }
        for (binding, _) in live {
            let meaning = lang.get(&format!("key.{}", binding.name));
            assert!(
                ["   ", " │", "  │"].iter().any(|gap| pages.contains(&format!("{meaning}{gap}"))),
                "{meaning}"
            );
        }
    }
}

const OWN_PAGES: &str = r#"
format = 1
title = "T"
[[page]]
listing = "def f(n):\n    return f(n-1)"
[[page]]
text = "Which is safe?"
n = 4
step = 1
choices = ["1,1", "2,1", "0,1"]
answer = 2
why = "It is a knight's move away."
"#;

#[test]
fn a_page_can_be_code_alone_or_a_question_of_the_teachers_own() {
    let open = || {
        let lesson = Lesson::read(OWN_PAGES, Course::default()).unwrap();
        App::teaching(LessonScreen::new(lesson, None, &Prefs::default()), Prefs::default())
    };
    let code = screen(&after(open(), "→ ] Tab Space"));
    assert!(code.contains("     return f(n-1)") && !code.contains("queens"), "{code}");
    for (keys, shown, hidden) in [
        ("PgDn", "3. 0,1", "knight"),
        ("PgDn ↓ ↓", "▶ 2. 2,1", "✓"),
        ("PgDn ↓ ↓ Enter", "✓ 2. 2,1", "✗"),
        ("PgDn 3", "✗ 3. 0,1", "▶"),
        ("PgDn PgDn", "knight's move", "✗"),
        ("PgDn 3 PgUp", "3. 0,1", "knight"),
    ] {
        let screen = screen(&after(open(), keys));
        assert!(screen.contains(shown) && !screen.contains(hidden), "{keys}\n{screen}");
    }
    let mut app = after(open(), "PgDn");
    let at = place(&render(&app, 80, 24), "1. 1,1").into();
    app.click(crate::ui::click(&app, (80, 24), at, None).unwrap());
    assert!(screen(&app).contains("✗ 1. 1,1"));
}
