//! The built-in lessons, and a teacher's own.

use insta::assert_snapshot;

use super::*;
use crate::app::screens::{LessonScreen, Screen};
use crate::app::{Click, Prefs, Target};
use crate::classroom::lesson::{BUILT_IN, CLASS, Course, Lesson, named};
use nqueens_engine::{Algorithm, Square};
use nqueens_text::Lang;

/// Presses PageDown, and again if that has started the scene playing.
pub fn page_down(app: &mut App) {
    press(app, "PgDn");
    if app.is_playing() {
        press(app, "PgDn");
    }
}

#[test]
fn snapshot() {
    assert_snapshot!("lesson", screen(&lesson(0)));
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
        while app.notice != Some(nqueens_text::msg!("notice.lesson-over")) {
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
                !presenter.strayed && app.notice != Some(nqueens_text::msg!("notice.no-question"))
            );
            seen.push((presenter.number, presenter.page, presenter.next_beat(), app.position()));
            page_down(&mut app);
        }
        assert_eq!(seen.pop().unwrap().0, Some(if first == 0 { CLASS - 1 } else { first }));
        for expected in seen.into_iter().rev().filter(|_| lang == Lang::default()) {
            press(&mut app, "PgUp");
            let presenter = app.lesson().unwrap();
            assert_eq!(
                (presenter.number, presenter.page, presenter.next_beat(), app.position()),
                expected
            );
        }
    }
}

#[test]
fn a_page_shows_just_what_it_speaks_of() {
    let mut app = lesson(0);
    while app.lesson().unwrap().number < Some(4) {
        let is_race = matches!(app.screen(), Some(Screen::Compare(_)));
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

/// With an empty name, the pages of the whole class are counted.
fn open_page(name: &str, page: usize) -> Option<LessonScreen> {
    LessonScreen::built_in_at(named(name), page, &Prefs::default()).ok()
}

#[test]
fn the_last_page_opens_and_a_page_past_the_end_is_rejected() {
    for (name, last) in [("stuck", 3), ("recursion", 4), ("eight", 3), ("", 25)] {
        assert!(open_page(name, last).is_some(), "{name}");
        assert!(open_page(name, last + 1).is_none(), "{name}");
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

#[test]
fn a_question_from_the_lesson_closes_the_pointer_of_an_earlier_click() {
    let text =
        "format = 1\ntitle = \"T\"\n[[page]]\ntext = \"Q\"\nstep = 3\nquestion = \"next-queen\"";
    let lesson = Lesson::read(text, Course::default()).unwrap();
    let prefs = Prefs::default();
    let mut app = App::teaching(LessonScreen::new(lesson, None, &prefs), prefs);
    app.click(Click::PointsAt(Target::Square(Square::default())));
    assert!(watched(&app).interaction.pointer().is_some());
    press(&mut app, "PgDn Enter");
    assert!(watched(&app).interaction.question().unwrap().verdict.is_some());
}
