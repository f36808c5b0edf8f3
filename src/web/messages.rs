//! The JSON messages between the page's script and the app. `assets/web/app.js` has the same types.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::ui::document::TimelineState;
#[cfg(all(target_family = "wasm", feature = "python-page"))]
use nqueens_checker::runner::{ProcessRequest, ProcessResult};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum WebRequest {
    /// Opens an address, which is the part of the URL after `#`, or restores a `saved` state. The
    /// browser's `languages` are in order of preference.
    Open {
        address: String,
        saved: Option<String>,
        languages: Vec<String>,
        seed: u64,
    },
    /// Asks for the state that a reload should restore.
    Save,
    /// Reports the user's display preferences.
    Display {
        is_dark: bool,
        has_reduced_motion: bool,
    },
    /// Reports what the user has typed or selected in the page's fields.
    Fields {
        values: Fields,
    },
    /// Reports a key press, using the browser's name for the key.
    Key {
        key: String,
    },
    Button {
        name: String,
    },
    /// Reports a tap on the choice with this index in the last document.
    Choice {
        index: usize,
    },
    Timeline {
        step: f64,
        is_drag: bool,
    },
    Pointer {
        x: u16,
        y: u16,
        gesture: Gesture,
    },
    /// Reports that the wheel has scrolled by one row, which is 1 for down or -1 for up.
    Wheel {
        x: u16,
        y: u16,
        down: isize,
    },
    /// Opens a file, whose bytes follow the request.
    File {
        name: String,
    },
    /// Reports how a process has ended. The files that it wrote follow the request.
    #[cfg(all(target_family = "wasm", feature = "python-page"))]
    ProcessEnded {
        result: ProcessResult,
    },
    #[cfg(all(target_family = "wasm", feature = "python-page"))]
    PythonFailed {
        cause: String,
    },
    Tick {
        milliseconds: f64,
    },
    Work,
    /// Asks for the document, for a window in which a line holds about `width` characters.
    Document {
        width: u16,
    },
    /// Asks for the stage, in the room that the document leaves. The size is in CSS pixels.
    Stage {
        width: f32,
        height: f32,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gesture {
    /// The pointer has gone down, which may begin a tap, a drag or a swipe.
    Press,
    Tap,
    Drag,
}

#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct Fields(BTreeMap<String, String>);

impl Fields {
    /// Returns a field's text without the spaces around it, or `None` if the user has not set it.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|text| text.trim())
    }

    pub fn get_untrimmed(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }
}

#[derive(Default, Serialize)]
pub struct WebReply {
    /// Whether the app handled the key or the wheel. If not, the browser does.
    pub is_handled: bool,
    pub is_busy: bool,
    pub message: Option<String>,
    /// The name and contents of a file for the browser to download.
    pub download: Option<(String, String)>,
    pub saved: Option<String>,
    /// The text that replaces the code in the editor.
    pub code: Option<String>,
    /// The next process that the checker needs.
    #[cfg(all(target_family = "wasm", feature = "python-page"))]
    pub process: Option<ProcessRequest>,
    pub document: Option<WebDocument>,
    pub stage: Option<WebStage>,
}

#[derive(Serialize)]
pub struct WebDocument {
    /// The HTML of each part of the page, by the id of its element.
    pub regions: BTreeMap<&'static str, String>,
    pub header_buttons: Vec<Button>,
    pub bar_buttons: Vec<Button>,
    pub timeline: Option<TimelineState>,
    pub editor: Option<EditorState>,
    pub has_stage: bool,
    pub has_dialog: bool,
    /// Whether the browser's Back button has something to close: a dialog, the gallery or a review.
    pub can_close: bool,
    pub lang: &'static str,
    /// The address of the current screen, or `None` while one of the user's files is open.
    pub address: Option<String>,
    /// Names the mode. The browser's Back button returns to the previous mode.
    pub mode: String,
    pub is_jumping: bool,
    /// What has just happened, for a screen reader. This is `None` while the search is moving.
    pub announcement: Option<String>,
    /// The translated strings that the script displays itself, by catalog key.
    pub words: BTreeMap<&'static str, &'static str>,
    /// The number of milliseconds until the next frame is due, or `None` if no frame is scheduled.
    pub wait: Option<f64>,
}

#[derive(Serialize)]
pub struct EditorState {
    pub is_running: bool,
    pub runs_shown: usize,
    /// The two kinds of homework keep their code apart.
    pub is_for_recursion: bool,
}

#[derive(Serialize)]
pub struct WebStage {
    /// The width of a character cell in CSS pixels. A cell is twice as tall as it is wide.
    pub cell: f32,
    pub rows: Vec<String>,
    pub scenery: String,
    /// The name of each pane, with its column, row, width and height.
    pub panes: Vec<(String, [u16; 4])>,
    pub paper: String,
    pub ink: String,
}

#[derive(Serialize)]
pub struct Button {
    pub name: &'static str,
    pub icon: &'static str,
    pub label: &'static str,
    pub is_enabled: bool,
}
