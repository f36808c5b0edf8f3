//! Sends random keys, clicks, pastes and resizes to the app, in every mode, algorithm, theme and
//! language.

use std::time::Duration;

use proptest::prelude::*;
use ratatui::layout::Position;

use strum::VariantArray;

use super::*;
use crate::app::keys::{Key, TABLE};
use crate::app::screens::{LessonScreen, Screen};
use crate::app::watchable::{ReplayedOutput, SubjectKind};
use crate::app::{DisplayCapabilities, Effect, Prefs, ThemeName};
use nqueens_checker::analysis::replay::Replay;
use nqueens_engine::samples::one_search_per_algorithm_and_bug;
use nqueens_engine::{Algorithm, FillOrder, Search, Square};
use nqueens_testing::seeded_proptest_config;
use nqueens_text::{Lang, msg};

#[derive(Clone, Debug)]
enum Input {
    Key(Key),
    Click(u16, u16, Option<u16>),
    Resize(u16, u16),
    Paste(&'static str),
    Wait(u64),
}

fn any_input() -> impl Strategy<Value = Input> {
    let bound_keys = TABLE.iter().flat_map(|binding| binding.keys).copied();
    let keys: Vec<_> = bound_keys.chain("0179ㅜ.".chars().map(Key::Char)).collect();
    prop_oneof![
        16 => prop::sample::select(keys).prop_map(Input::Key),
        3 => (0..100u16, 0..100u16, prop::option::weighted(0.3, 0..200u16)).prop_map(|(x, y, drag)| Input::Click(x, y, drag)),
        1 => (0..200u16, 0..60u16).prop_map(|(width, height)| Input::Resize(width, height)),
        1 => (40..170u16, 20..50u16).prop_map(|(width, height)| Input::Resize(width, height)),
        1 => prop::sample::select(&["12", "q\x1b[A", ""][..]).prop_map(Input::Paste),
        3 => (0..2_000u64).prop_map(Input::Wait),
    ]
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Manual,
    Quiz,
    Compare,
    Lesson,
    Replay,
    Puzzle,
    Watch,
    Traced,
}

/// Watching a search is listed twice, so that it is chosen twice as often as each other mode.
const MODES: [Mode; 9] = [
    Mode::Manual,
    Mode::Quiz,
    Mode::Compare,
    Mode::Lesson,
    Mode::Replay,
    Mode::Puzzle,
    Mode::Watch,
    Mode::Watch,
    Mode::Traced,
];

fn start_app(mode: Mode, search: &Search, prefs: Prefs) -> App {
    let mut default_search = search.with_algorithm(Algorithm::default(), prefs.order);
    let corner = Square { row: default_search.n - 1, col: 0 };
    if mode == Mode::Traced {
        let source = [
            include_str!("../../../tests/data/programs/caller_first.py"),
            include_str!("../../../tests/data/programs/sets_solution.py"),
            include_str!("../../../tests/data/programs/callee_marks.py"),
            "print(len([0] * int(input())))",
        ][search.algorithm.name().len() % 4];
        let source = if search.n.is_multiple_of(2) {
            source.to_owned()
        } else {
            source.replace("row - r", "row")
        };
        if let Some(app) = super::program::traced_app(&source, search.n % 5 + 1, prefs) {
            return app;
        }
    }
    let screen = match mode {
        Mode::Manual => Screen::manual(&default_search),
        Mode::Quiz => Screen::quiz(search, 1, &prefs),
        Mode::Compare => Screen::compare([search, &default_search], &prefs),
        Mode::Lesson => {
            return App::for_lesson(
                LessonScreen::built_in(
                    search.n % crate::classroom::lesson::BUILT_IN_LESSONS.len(),
                    &prefs,
                ),
                prefs,
            );
        }
        Mode::Replay => {
            // This output comes from a program that breaks every rule.
            let line = |k: usize| {
                format!(
                    "{} {} {}\n출력 {k}\n",
                    ["place", "place", "unplace"][k % 3],
                    k * k % default_search.n,
                    k / 2 % default_search.n
                )
            };
            let text: String = (0..200).map(line).collect();
            let replay = Replay::read(&text, &default_search, None, None).ok().unwrap();
            Screen::for_subject(ReplayedOutput::new(replay, text, None), &prefs)
        }
        Mode::Puzzle => {
            default_search.puzzle.fixed.insert(corner);
            if default_search.n > 1 {
                default_search.puzzle.blocked.insert(Square { row: 0, col: 1 });
            }
            Screen::watch(&default_search, &prefs)
        }
        Mode::Watch | Mode::Traced => Screen::watch(search, &prefs),
    };
    App::new(screen, prefs)
}

fn any_prefs() -> impl Strategy<Value = Prefs> {
    let order = prop::option::of(prop::sample::select(FillOrder::VARIANTS));
    (
        prop::sample::select(Lang::all()),
        prop::sample::select(ThemeName::VARIANTS),
        any::<bool>(),
        0..=1usize,
        order,
        prop::option::of(Just((9, 19))),
    )
        .prop_map(|(lang, theme, ascii, base, order, cell)| Prefs {
            surface: DisplayCapabilities { cell_pixels: cell, ..DisplayCapabilities::default() },
            lang,
            theme,
            ascii,
            base,
            order,
            ..Prefs::default()
        })
}

proptest! {
    #![proptest_config(seeded_proptest_config(96))]

    #[test]
    fn no_input_breaks_the_app(
        mode_index in 0..MODES.len(),
        search in prop_oneof![3 => 1..=9usize, 1 => 10..=32usize].prop_flat_map(|n| prop::sample::select(one_search_per_algorithm_and_bug(n))),
        prefs in any_prefs(),
        inputs in prop::collection::vec(any_input(), 150),
    ) {
        let mut app = start_app(MODES[mode_index], &search, prefs);
        let mut size = (80, 24);
        let mut now = Duration::ZERO;
        for input in inputs {
            let effect = match input {
                Input::Key(key) => app.handle_key_press(key),
                Input::Click(x, y, drag) => {
                    let at = Position::new(x * size.0 / 100, y * size.1 / 100);
                    crate::ui::resolve_click(&app, size, at, drag).and_then(|click| app.click(click))
                }
                Input::Resize(width, height) => {
                    size = (width, height);
                    None
                }
                Input::Paste(text) => {
                    app.paste(text);
                    None
                }
                Input::Wait(milliseconds) => {
                    now += Duration::from_millis(milliseconds);
                    app.tick(now);
                    (0..4).find_map(|_| app.do_work_slice())
                }
            };
            prop_assert!(!matches!(effect, Some(Effect::Fail(_))), "{:?}", effect);
            if effect == Some(Effect::Save) {
                app.show_save_result(Err(msg!("error.no-input")));
            }
            let buffer = render(&app, size.0, size.1);
            let screen = to_plain_text(&buffer);
            prop_assert!(screen.lines().all(|line| nqueens_text::display_width(line) <= size.0.into()), "{}", screen);
            prop_assert!(!app.prefs.ascii || app.subject_kind() == SubjectKind::Printed || app.prefs.lang != Lang::default() || screen.is_ascii(), "{}", screen);
        }
    }
}
