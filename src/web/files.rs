//! A file that is dropped on the page or picked: a lesson, a board, or printed steps.

use std::path::Path;

use super::address::default_scene;
use crate::app::screens::{LessonScreen, Screen};
use crate::app::watchable::Printout;
use crate::app::{App, Prefs};
use crate::classroom::board_file;
use crate::classroom::lesson::{self, Lesson};
use crate::classroom::scene::Scene;
use nqueens_checker::analysis::program::Language;
use nqueens_checker::analysis::replay::{self, Replay};
use nqueens_engine::{Algorithm, MAX_N, Search};
use nqueens_text::amounts::format_bytes;
use nqueens_text::{Message, decode_text, msg};

/// `None` if it holds steps, and `n` has yet to be asked for: those do not say how large the board
/// is, and a wrong guess would blame a right program.
pub fn open(
    name: &str,
    bytes: &[u8],
    n: Option<usize>,
    prefs: Prefs,
) -> Result<Option<App>, Message> {
    let within = |most: u64| {
        let is_within = bytes.len() as u64 <= most;
        is_within
            .then(|| decode_text(bytes))
            .ok_or_else(|| msg!("error.too-large", limit = format_bytes(most)))
    };
    if Language::of(Path::new(name)).is_some() {
        return Err(msg!("web.get-the-program"));
    } else if name.to_lowercase().contains(".toml") {
        let lesson = Lesson::read(&within(lesson::MAX_BYTES)?, prefs.course())?;
        return Ok(Some(App::teaching(LessonScreen::new(lesson, None, &prefs), prefs)));
    }
    let screen = match (within(board_file::MAX_BYTES).and_then(|text| board_file::read(&text)), n) {
        (Ok((n, puzzle)), _) => {
            Screen::open(&Scene { n, puzzle, ..default_scene(&prefs) }, &prefs)?
        }
        (Err(why), _) if !has_steps(bytes) => return Err(msg!("web.no-known-file", why = why)),
        (_, None) => return Ok(None),
        (_, Some(n)) => return replaying(name, bytes, n, prefs).map(Some),
    };
    Ok(Some(App::new(screen, prefs)))
}

fn has_steps(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(lesson::MAX_BYTES as usize)];
    decode_text(start).to_lowercase().contains("place")
}

fn replaying(name: &str, bytes: &[u8], n: usize, prefs: Prefs) -> Result<App, Message> {
    if !(1..=MAX_N).contains(&n) {
        return Err(msg!("notice.size-limit", most = MAX_N));
    }
    let start = &bytes[..bytes.len().min(replay::MAX_BYTES as usize)];
    let (text, board) = (decode_text(start), Search::new(n, Algorithm::default()));
    let replay = Replay::read_within_limit(&text, start.len() == bytes.len(), &board, None, None)?;
    let prefs = Prefs { base: replay.base, ..prefs };
    Ok(App::new(Screen::of(Printout::new(replay, text, Some(name.to_owned())), &prefs), prefs))
}
