//! Tests the help popup and the menu.

use insta::assert_snapshot;

use super::compare::comparison_app;
use super::manual::manual_app;
use super::quiz::quiz;
use super::*;
use nqueens_text::Lang;

#[test]
fn snapshot() {
    assert_snapshot!("menu", screen(&after_keys(watch_app(8), "m")));
}

#[test]
fn help_shows_the_keys_of_the_mode_and_all_of_them_fit() {
    let modes = [
        (manual_app(4, ""), "key.possible"),
        (quiz(8, 1), "key.answer"),
        (comparison_app(4, ""), "key.forward"),
        (after_keys(lesson(6), "# ↓ Enter PgDn"), "key.reveal"),
    ];
    for (mut app, own_key) in modes {
        let bindings = crate::app::keys::active_bindings(&app.key_scopes());
        press(&mut app, "?");
        for lang in Lang::all() {
            app.prefs.lang = lang;
            let mut screen = String::new();
            for _ in 0..6 {
                screen += &to_plain_text(&render(&app, 80, 23));
                press(&mut app, "Tab");
            }
            assert!(bindings.iter().all(|(binding, _)| screen.contains(lang.get(&format!("key.{}", binding.name)))), "{screen}");
            assert!(screen.contains(lang.get(own_key)));
            assert_eq!(screen.contains(lang.get("key.gallery")), app.lesson().is_some());
        }
    }
}

#[test]
fn help_starts_with_the_basic_keys_and_its_columns_never_touch() {
    let first = screen(&after_keys(watch_app(8), "?"));
    assert!(first.contains("play or pause") && !first.contains("gallery"), "{first}");
    for lang in Lang::all() {
        for size in [(80, 24), (120, 30)] {
            let mut app = watch_app(8);
            app.prefs.lang = lang;
            let bindings = crate::app::keys::active_bindings(&app.key_scopes());
            let mut pages = String::new();
            for key in ["?", "Tab", "Tab", "Tab", "Tab", "Tab"] {
                press(&mut app, key);
                pages += &to_plain_text(&render(&app, size.0, size.1));
            }
            for (binding, _) in bindings {
                let meaning = lang.get(&format!("key.{}", binding.name));
                assert!(
                    ["   ", " │", "  │"]
                        .iter()
                        .any(|gap| pages.contains(&format!("{meaning}{gap}"))),
                    "{meaning}"
                );
            }
        }
    }
}
