//! The help and the menu.

use insta::assert_snapshot;

use super::compare::race;
use super::manual::by_hand;
use super::quiz::quiz;
use super::*;
use nqueens_text::Lang;

#[test]
fn snapshot() {
    assert_snapshot!("menu", screen(&after(watch(8), "m")));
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
