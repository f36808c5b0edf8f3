//! Opens a file that the user dropped on the page or picked: a lesson, a board, or a program's
//! printed steps.

use std::path::Path;

use super::address::default_scene;
use crate::app::screens::{LessonScreen, Screen};
use crate::app::watchable::ReplayedOutput;
use crate::app::{App, Prefs};
use crate::classroom::board_file;
use crate::classroom::lesson::{self, Lesson};
use crate::classroom::scene::Scene;
use nqueens_checker::analysis::program::Language;
use nqueens_checker::analysis::replay::{self, Replay};
use nqueens_engine::{Algorithm, MAX_N, Search};
use nqueens_text::amounts::format_bytes;
use nqueens_text::{Message, decode_text, msg};

/// Creates the app for a file. Returns `None` if the file holds printed steps and the user must
/// first be asked for `n`. The steps do not give the board size, and a wrong guess would make a
/// correct program look wrong.
pub fn open(
    name: &str,
    bytes: &[u8],
    n: Option<usize>,
    prefs: Prefs,
) -> Result<Option<App>, Message> {
    let decode_within_limit = |max_bytes: u64| {
        if bytes.len() as u64 > max_bytes {
            return Err(msg!("error.too-large", limit = format_bytes(max_bytes)));
        }
        Ok(decode_text(bytes))
    };
    if Language::of(Path::new(name)).is_some() {
        return Err(msg!("web.get-the-program"));
    } else if name.to_lowercase().contains(".toml") {
        let lesson =
            Lesson::read(&decode_within_limit(lesson::MAX_BYTES)?, prefs.course_defaults())?;
        return Ok(Some(App::for_lesson(LessonScreen::new(lesson, None, &prefs), prefs)));
    }
    match decode_within_limit(board_file::MAX_BYTES).and_then(|text| board_file::parse(&text)) {
        Ok((n, puzzle)) => {
            let screen = Screen::open(&Scene { n, puzzle, ..default_scene(&prefs) }, &prefs)?;
            Ok(Some(App::new(screen, prefs)))
        }
        Err(error) => {
            if !contains_printed_steps(bytes) {
                return Err(msg!("web.no-known-file", why = error));
            }
            let Some(n) = n else { return Ok(None) };
            open_replay(name, bytes, n, prefs).map(Some)
        }
    }
}

fn contains_printed_steps(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(lesson::MAX_BYTES as usize)];
    decode_text(start).to_lowercase().contains("place")
}

fn open_replay(name: &str, bytes: &[u8], n: usize, prefs: Prefs) -> Result<App, Message> {
    if !(1..=MAX_N).contains(&n) {
        return Err(msg!("notice.size-limit", most = MAX_N));
    }
    let start = &bytes[..bytes.len().min(replay::MAX_BYTES as usize)];
    let text = decode_text(start);
    let board = Search::new(n, Algorithm::default());
    let replay =
        Replay::read_possibly_truncated(&text, start.len() == bytes.len(), &board, None, None)?;
    let prefs = Prefs { base: replay.base, ..prefs };
    Ok(App::new(
        Screen::for_subject(ReplayedOutput::new(replay, text, Some(name.to_owned())), &prefs),
        prefs,
    ))
}
