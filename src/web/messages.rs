//! What the script and the app say to each other, as JSON. `assets/web/page.js` has the same types.

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum WebRequest {
    /// `address` is what follows the `#`. The browser's `languages` come in order of preference.
    Open {
        address: String,
        languages: Vec<String>,
        seed: u64,
    },
    /// In CSS pixels.
    Window {
        width: f32,
        height: f32,
        is_dark: bool,
    },
    /// By the name that the browser gives it.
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
    /// Its bytes follow the request. `n` is there once the user has been asked.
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
    /// False for a key that is left to the browser.
    pub is_handled: bool,
    pub is_busy: bool,
    pub message: Option<String>,
    /// Asks for the size of a replay's board, and suggests one.
    pub question: Option<(String, usize)>,
    /// A file's name and its text.
    pub download: Option<(String, String)>,
    pub frame: Option<WebFrame>,
}

#[derive(Serialize)]
pub struct WebFrame {
    pub columns: u16,
    /// The width of a cell. Its height is twice that.
    pub cell: f32,
    pub rows: Vec<String>,
    pub scenery: String,
    pub paper: String,
    pub ink: String,
    pub lang: &'static str,
    /// `None` while a file of the user's is open.
    pub address: Option<String>,
    /// Whether it is paused, and not on its way anywhere.
    pub is_still: bool,
    pub spoken: [String; 2],
    pub buttons: Vec<Button>,
    /// The page's own sentences.
    pub words: std::collections::BTreeMap<&'static str, &'static str>,
    /// The milliseconds until the next frame is due, if one ever is.
    pub wait: Option<f64>,
}

#[derive(Serialize)]
pub struct Button {
    pub name: &'static str,
    pub icon: &'static str,
    pub label: &'static str,
    /// It is seldom needed, and is kept behind another.
    pub is_extra: bool,
}
