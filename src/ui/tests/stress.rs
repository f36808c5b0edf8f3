//! Random keys, clicks, pastes and resizes, in every mode, algorithm, theme and language.

use std::time::Duration;

use proptest::prelude::*;
use ratatui::layout::Position;

use strum::VariantArray;

use super::*;
use crate::app::keys::{Key, TABLE};
use crate::app::screens::{LessonScreen, Screen};
use crate::app::watchable::{Origin, Printout};
use crate::app::{Effect, Prefs, Surface, ThemeName};
use nqueens_checker::analysis::replay::Replay;
use nqueens_engine::samples::every_search;
use nqueens_engine::{Algorithm, Order, Search, Square};
use nqueens_testing::seeded;
use nqueens_text::{Lang, msg};

#[derive(Clone, Debug)]
enum Input {
    Key(Key),
    Click(u16, u16, Option<u16>),
    Resize(u16, u16),
    Paste(&'static str),
    Wait(u64),
}

fn inputs() -> impl Strategy<Value = Input> {
    let bound = TABLE.iter().flat_map(|binding| binding.keys).copied();
    let keys: Vec<_> = bound.chain("0179ㅜ.".chars().map(Key::Char)).collect();
    prop_oneof![
        16 => prop::sample::select(keys).prop_map(Input::Key),
        3 => (0..100u16, 0..100u16, prop::option::weighted(0.3, 0..200u16)).prop_map(|(x, y, drag)| Input::Click(x, y, drag)),
        1 => (0..200u16, 0..60u16).prop_map(|(width, height)| Input::Resize(width, height)),
        1 => (40..170u16, 20..50u16).prop_map(|(width, height)| Input::Resize(width, height)),
        1 => prop::sample::select(&["12", "q\x1b[A", ""][..]).prop_map(Input::Paste),
        3 => (0..2_000u64).prop_map(Input::Wait),
    ]
}

const MODES: usize = 9;

fn start(mode: usize, search: &Search, prefs: Prefs) -> App {
    let mut flags = search.with_algorithm(Algorithm::default(), prefs.order);
    let corner = Square { row: flags.n - 1, col: 0 };
    if mode == 8 {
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
        if let Some(app) = super::program::traced(&source, search.n % 5 + 1, prefs) {
            return app;
        }
    }
    let screen = match mode {
        0 => Screen::manual(&flags),
        1 => Screen::quiz(search, 1, &prefs),
        2 => Screen::compare([search, &flags], &prefs),
        3 => {
            return App::teaching(
                LessonScreen::built_in(search.n % crate::classroom::lesson::BUILT_IN.len(), &prefs),
                prefs,
            );
        }
        4 => {
            // A program that breaks every rule.
            let line = |k: usize| {
                format!(
                    "{} {} {}\n출력 {k}\n",
                    ["place", "place", "unplace"][k % 3],
                    k * k % flags.n,
                    k / 2 % flags.n
                )
            };
            let text: String = (0..200).map(line).collect();
            let replay = Replay::read(&text, &flags, None, None).ok().unwrap();
            Screen::of(Printout::new(replay, text, None), &prefs)
        }
        5 => {
            flags.puzzle.fixed.insert(corner);
            flags.puzzle.blocked.extend((flags.n > 1).then_some(Square { row: 0, col: 1 }));
            Screen::watch(&flags, &prefs)
        }
        _ => Screen::watch(search, &prefs),
    };
    App::new(screen, prefs)
}

fn prefs() -> impl Strategy<Value = Prefs> {
    let order = prop::option::of(prop::sample::select(Order::VARIANTS));
    (
        prop::sample::select(Lang::all()),
        prop::sample::select(ThemeName::VARIANTS),
        any::<bool>(),
        0..=1usize,
        order,
        prop::option::of(Just((9, 19))),
    )
        .prop_map(|(lang, theme, ascii, base, order, cell)| Prefs {
            surface: Surface { cell, ..Surface::default() },
            lang,
            theme,
            ascii,
            base,
            order,
            ..Prefs::default()
        })
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn no_input_breaks_the_app(
        mode in 0..MODES,
        search in prop_oneof![3 => 1..=9usize, 1 => 10..=32usize].prop_flat_map(|n| prop::sample::select(every_search(n))),
        prefs in prefs(),
        inputs in prop::collection::vec(inputs(), 150),
    ) {
        let (mut app, mut size, mut now) = (start(mode, &search, prefs), (80, 24), Duration::ZERO);
        for input in inputs {
            let effect = match input {
                Input::Key(key) => app.press(key),
                Input::Click(x, y, drag) => {
                    let at = Position::new(x * size.0 / 100, y * size.1 / 100);
                    crate::ui::click(&app, size, at, drag).and_then(|click| app.click(click))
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
                    (0..4).find_map(|_| app.work())
                }
            };
            prop_assert!(!matches!(effect, Some(Effect::Fail(_))), "{:?}", effect);
            if effect == Some(Effect::Save) {
                app.saved(Err(msg!("error.no-input")));
            }
            let buffer = render(&app, size.0, size.1);
            let screen = text(&buffer);
            prop_assert!(screen.lines().all(|line| nqueens_text::display_width(line) <= size.0.into()), "{}", screen);
            prop_assert!(!app.prefs.ascii || app.origin() == Origin::Printed || app.prefs.lang != Lang::default() || screen.is_ascii(), "{}", screen);
        }
    }
}
