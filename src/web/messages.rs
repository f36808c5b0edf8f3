//! The JSON messages between the page's script and the app. `assets/web/page.js` has the same
//! types.

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum WebRequest {
    /// Opens an address, which is the part of the URL after `#`. The browser's `languages` are in
    /// order of preference.
    Open {
        address: String,
        languages: Vec<String>,
        seed: u64,
    },
    /// Reports the window's size in CSS pixels, and the user's display preferences.
    Window {
        width: f32,
        height: f32,
        is_dark: bool,
        has_reduced_motion: bool,
    },
    /// Reports a key press, using the browser's name for the key.
    Key {
        key: String,
    },
    Button {
        name: String,
    },
    Pointer {
        x: u16,
        y: u16,
        is_drag: bool,
    },
    /// Reports that the wheel or a swipe has scrolled by one row, which is 1 for down or -1 for up.
    Wheel {
        x: u16,
        y: u16,
        down: isize,
    },
    /// Opens a file, whose bytes follow the request. `n` is set once the user has entered a board
    /// size.
    File {
        name: String,
        n: Option<usize>,
    },
    Tick {
        milliseconds: f64,
    },
    Work,
    Draw,
}

#[derive(Default, Serialize)]
pub struct WebReply {
    /// Whether the app handled the key. If not, the browser performs its default action.
    pub is_handled: bool,
    pub is_busy: bool,
    pub message: Option<String>,
    /// A prompt that asks for a replay's board size, and the suggested size.
    pub question: Option<(String, usize)>,
    /// The name and contents of a file for the browser to download.
    pub download: Option<(String, String)>,
    pub frame: Option<WebFrame>,
}

#[derive(Serialize)]
pub struct WebFrame {
    pub columns: u16,
    /// The width of a character cell in CSS pixels. A cell is twice as tall as it is wide.
    pub cell: f32,
    pub rows: Vec<String>,
    pub scenery: String,
    pub paper: String,
    pub ink: String,
    pub lang: &'static str,
    /// The address of the current screen, or `None` while one of the user's files is open.
    pub address: Option<String>,
    /// Whether the search is neither playing nor seeking.
    pub is_still: bool,
    pub spoken: [String; 2],
    pub buttons: Vec<Button>,
    /// The translated strings that the script displays itself, by catalog key.
    pub words: std::collections::BTreeMap<&'static str, &'static str>,
    /// The number of milliseconds until the next frame is due, or `None` if no frame is scheduled.
    pub wait: Option<f64>,
}

#[derive(Serialize)]
pub struct Button {
    pub name: &'static str,
    pub icon: &'static str,
    pub label: &'static str,
    /// Whether the button is rarely needed, and so is hidden behind the "more" button.
    pub is_extra: bool,
}
