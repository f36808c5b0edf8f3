//! These tests press keys and check the app's state. Other test modules share the helpers in this
//! file.

mod modes;
mod watching;

use super::keys::{Key, TABLE};
use super::screens::{Screen, WatchScreen};
use super::*;
use nqueens_engine::{Algorithm, Search};

pub fn watch_app(n: usize) -> App {
    watch_app_for_search(&Search::new(n, Algorithm::default()))
}

pub fn watch_app_for_search(search: &Search) -> App {
    let mut app = App::new(Screen::watch(search, &Prefs::default()), Prefs::default());
    finish_work(&mut app);
    app
}

pub fn watch_screen(app: &App) -> &WatchScreen {
    app.watch_screen().unwrap()
}

pub fn playback(app: &mut App) -> &mut Playback {
    app.playback_mut().unwrap()
}

pub fn finish_work(app: &mut App) {
    while app.is_busy() {
        assert_eq!(app.do_work_slice(), None);
    }
}

/// Presses keys given by their labels. Any other word is typed a character at a time.
pub fn type_keys(app: &mut App, words: &str) {
    for word in words.split_whitespace() {
        let named = TABLE.iter().flat_map(|row| row.keys).find(|key| key.label() == word);
        for key in named.map_or_else(|| word.chars().map(Key::Char).collect(), |&key| vec![key]) {
            assert!(matches!(
                app.handle_key_press(key),
                None | Some(Effect::Save | Effect::Redraw)
            ));
        }
    }
}

/// Presses keys as [`type_keys`] does, and waits for the app to finish its work after each word.
pub fn press(app: &mut App, words: &str) {
    for word in words.split_whitespace() {
        type_keys(app, word);
        finish_work(app);
    }
}

fn step(app: &App) -> u64 {
    watch_screen(app).run().steps()
}

fn notice(app: &App) -> String {
    app.notice.as_ref().map(|notice| notice.text(app.prefs.lang)).unwrap_or_default()
}
