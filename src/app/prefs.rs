//! How things are shown. None of this changes the search.

use strum::{IntoStaticStr, VariantArray};

use super::{Playback, Speed};
use crate::classroom::View;
use crate::classroom::lesson::Course;
use crate::classroom::scene::Setting;
use nqueens_engine::{Algorithm, Order};
use nqueens_text::Lang;
use nqueens_text::listing::CodeLanguage;

#[derive(Clone, Copy, Debug, Default)]
pub struct Prefs {
    pub lang: Lang,
    pub code: CodeLanguage,
    pub theme: ThemeName,
    pub ascii: bool,
    pub surface: Surface,
    /// A page has nothing to quit, and can open another file.
    pub is_in_browser: bool,
    /// What the first row and column are called: 0 or 1.
    pub base: usize,
    /// What one level is, if the course has said.
    pub order: Option<Order>,
    /// The form of the search that lessons and quizzes are about.
    pub algorithm: Algorithm,
    /// These four are what a new screen starts with. Only the user's own keys change them, so
    /// nothing that a lesson or the solver has set outlasts its screen.
    pub view: View,
    pub by_lines: bool,
    pub speed: Speed,
    pub pause_at_solutions: bool,
}

/// What is known of the terminal or the file that is drawn on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Surface {
    /// The width and the height of a cell in pixels, where pictures can be shown.
    pub cell: Option<(u16, u16)>,
    /// Red, green and blue.
    pub background: Option<[u8; 3]>,
    pub has_true_colour: bool,
}

impl Prefs {
    pub fn course(&self) -> Course {
        Course { order: self.order, algorithm: self.algorithm }
    }

    /// Lists the display settings that differ from their defaults. The default language depends on
    /// the reader, so the caller decides whether the language is included.
    pub fn settings(&self, includes_lang: bool) -> Vec<Setting> {
        let default = Prefs::default();
        let mut settings = Vec::new();
        if includes_lang {
            settings.push(("lang", self.lang.code().to_owned()));
        }
        if self.code != default.code {
            settings.push(("code", self.code.into_str().to_owned()));
        }
        if self.theme != default.theme {
            settings.push(("theme", self.theme.into_str().to_owned()));
        }
        if self.speed != default.speed {
            let speed = self.speed.rate().map_or("max".to_owned(), |rate| rate.to_string());
            settings.push(("speed", speed));
        }
        if self.ascii {
            settings.push(("ascii", String::new()));
        }
        settings
    }

    pub fn playback(&self) -> Playback {
        Playback::new(self.speed, self.pause_at_solutions)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum ThemeName {
    #[default]
    Default,
    Projector,
    Mono,
}
