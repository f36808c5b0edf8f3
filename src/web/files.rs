//! Opens a file that the user dropped on the page or picked: a lesson, a board, or a program's
//! printed steps.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::address::default_scene;
use crate::app::screens::{LessonScreen, Screen};
use crate::app::watchable::ReplayedOutput;
use crate::app::{App, Prefs};
use crate::classroom::board_file;
use crate::classroom::lesson::{self, Lesson};
use crate::classroom::scene::Scene;
use nqueens_checker::analysis::program::{MAX_SOURCE_BYTES, notebook};
use nqueens_checker::analysis::replay::{self, Replay};
use nqueens_engine::{Algorithm, Search};
use nqueens_text::amounts::format_bytes;
use nqueens_text::{Message, decode_text, msg};

pub enum OpenedFile {
    Lesson {
        text: String,
        app: App,
    },
    Board(App),
    /// The steps do not give the board size, and a wrong guess would make a correct program look
    /// wrong, so the user has to be asked first.
    Steps(PrintedSteps),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PrintedSteps {
    pub name: String,
    pub text: String,
    is_whole: bool,
}

pub fn open(name: &str, bytes: &[u8], prefs: Prefs) -> Result<OpenedFile, Message> {
    if is_lesson(name) {
        let text = decode_within_limit(bytes, lesson::MAX_BYTES)?;
        let app = App::for_lesson(open_lesson(&text, &prefs)?, prefs);
        return Ok(OpenedFile::Lesson { text, app });
    }
    let board = decode_within_limit(bytes, board_file::MAX_BYTES);
    match board.and_then(|text| board_file::parse(&text)) {
        Ok((n, puzzle)) => {
            let screen = Screen::open(&Scene { n, puzzle, ..default_scene(&prefs) }, &prefs)?;
            Ok(OpenedFile::Board(App::new(screen, prefs)))
        }
        Err(_) if contains_printed_steps(bytes) => {
            let start = &bytes[..bytes.len().min(replay::MAX_BYTES as usize)];
            let is_whole = start.len() == bytes.len();
            Ok(OpenedFile::Steps(PrintedSteps {
                name: name.to_owned(),
                text: decode_text(start),
                is_whole,
            }))
        }
        Err(error) => Err(msg!("web.no-known-file", why = error)),
    }
}

pub fn is_lesson(name: &str) -> bool {
    name.to_lowercase().contains(".toml")
}

pub fn decode_within_limit(bytes: &[u8], max_bytes: u64) -> Result<String, Message> {
    if bytes.len() as u64 > max_bytes {
        return Err(msg!("error.too-large", limit = format_bytes(max_bytes)));
    }
    Ok(decode_text(bytes))
}

pub fn read_python(name: &str, bytes: &[u8]) -> Result<String, Message> {
    if notebook::is_notebook(Path::new(name)) {
        return notebook::extract_code(&decode_within_limit(bytes, notebook::MAX_BYTES)?);
    }
    decode_within_limit(bytes, MAX_SOURCE_BYTES)
}

pub fn open_lesson(text: &str, prefs: &Prefs) -> Result<LessonScreen, Message> {
    Ok(LessonScreen::new(Lesson::read(text, prefs.course_defaults())?, None, prefs))
}

fn contains_printed_steps(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(lesson::MAX_BYTES as usize)];
    decode_text(start).to_lowercase().contains("place")
}

impl PrintedSteps {
    pub fn replay(&self, n: usize, prefs: Prefs) -> Result<App, Message> {
        let board = Search::new(n, Algorithm::default());
        let replay =
            Replay::read_possibly_truncated(&self.text, self.is_whole, &board, None, None)?;
        let prefs = Prefs { base: replay.base, ..prefs };
        let output = ReplayedOutput::new(replay, self.text.clone(), Some(self.name.clone()));
        Ok(App::new(Screen::for_subject(output, &prefs), prefs))
    }
}
