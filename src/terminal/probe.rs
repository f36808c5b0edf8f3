//! Finds out by asking whether a terminal shows pictures, and how. In doubt, it does not.

use strum::{IntoStaticStr, VariantArray};

use super::pictures::Protocol;
use super::response::Response;
use crate::drawing::Rgb;

/// What `--graphics` asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Graphics {
    #[default]
    Auto,
    None,
    Sixel,
    Kitty,
    Iterm,
}

const ASK_BACKGROUND: &str = "\x1b]11;?\x1b\\";
const ASK_NAME: &str = "\x1b[>0q";
pub const ASK_CELL_SIZE: &str = "\x1b[16t";
const ASK_COLOURS: &str = "\x1b[?1;1;0S";
/// Sets a colour, and asks what the colour is now.
const ASK_TRUE_COLOUR: &str = "\x1b[0;48;2;1;2;3m\x1bP$qm\x1b\\\x1b[0m";
/// Whether it could show a picture of one pixel.
const ASK_KITTY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";

/// These say that they show pictures, but leave them behind or break them across panes.
const UNRELIABLE: [&str; 6] = ["tmux", "screen", "zellij", "konsole", "contour", "warp"];
/// iTerm2's protocol has no question of its own. WezTerm shows it better than it does the others.
/// iTerm2 itself opens a dialog to ask permission for it, and does not for sixels or kitty's.
const PREFERS_ITERM: [&str; 1] = ["wezterm"];
/// Earlier versions of iTerm2 accept kitty's protocol, but are reported to draw it wrongly.
const FIRST_ITERM_WITH_KITTY: (u32, u32) = (3, 7);
/// With fewer colours, a sixel picture is worse than cells.
const LEAST_COLOURS: u32 = 256;
/// For a terminal that does not tell. It is that of a VT340.
const USUAL_CELL: (u16, u16) = (10, 20);

/// The questions that start the detection. `emulator` is the value of `TERMINAL_EMULATOR`. JediTerm,
/// the terminal of JetBrains' IDEs, takes the question about its name for a change of cursor shape.
pub fn first_questions(emulator: &str) -> String {
    let name = if emulator == "JetBrains-JediTerm" { "" } else { ASK_NAME };
    [ASK_BACKGROUND, name, ASK_CELL_SIZE].concat()
}

#[derive(Default)]
pub struct Detector {
    wanted: Graphics,
    round: Round,
    /// In lower case.
    name: Option<String>,
    has_sixel: bool,
    has_kitty: bool,
    cell: Option<(u16, u16)>,
    pub background: Option<Rgb>,
    pub has_true_colour: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Round {
    #[default]
    First,
    Second,
    Over,
}

impl Detector {
    /// A terminal can be known to be `unreliable` before it is asked.
    pub fn new(wanted: Graphics, is_unreliable: bool) -> Detector {
        let is_ruled_out = is_unreliable && wanted == Graphics::Auto;
        Detector {
            wanted: if is_ruled_out { Graphics::None } else { wanted },
            ..Detector::default()
        }
    }

    /// Returns the further questions, if the answer leads to any.
    pub fn hear(&mut self, reply: Response) -> Option<String> {
        match reply {
            Response::Name(name) => self.name = Some(name.to_lowercase()),
            Response::CellSize(width, height) => self.cell = Some((width, height)),
            Response::Background(colour) => self.background = Some(colour),
            Response::Colours(colours) => self.has_sixel &= colours >= LEAST_COLOURS,
            Response::Kitty { is_supported } => self.has_kitty = is_supported,
            Response::TrueColour(has_it) => self.has_true_colour |= has_it,
            Response::Attributes { has_sixel } if self.round == Round::First => {
                self.has_sixel = has_sixel;
                let questions = self.second_questions();
                self.round = if questions.is_some() { Round::Second } else { Round::Over };
                return questions;
            }
            Response::Attributes { .. } => self.round = Round::Over,
            Response::Other => {}
        }
        None
    }

    /// A plain terminal prints these, or scrolls, so they go only to one that may know them.
    fn second_questions(&self) -> Option<String> {
        if self.name.is_none() && !self.has_sixel {
            return None;
        }
        let mut questions = ASK_TRUE_COLOUR.to_owned();
        if self.wanted == Graphics::Auto
            && !self.is_one_of(&UNRELIABLE)
            && !self.is_one_of(&PREFERS_ITERM)
        {
            questions += if self.name.is_some() && !self.is_old_iterm() { ASK_KITTY } else { "" };
            questions += if self.has_sixel { ASK_COLOURS } else { "" };
        }
        Some(questions)
    }

    pub fn is_over(&self) -> bool {
        self.round == Round::Over
    }

    fn is_one_of(&self, names: &[&str]) -> bool {
        self.name.as_ref().is_some_and(|own| names.iter().any(|name| own.starts_with(name)))
    }

    fn is_old_iterm(&self) -> bool {
        let Some(version) = self.name.as_ref().and_then(|name| name.strip_prefix("iterm2")) else {
            return false;
        };
        let mut numbers = version.trim().split('.').map(|number| number.parse().unwrap_or(0));
        (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)) < FIRST_ITERM_WITH_KITTY
    }

    /// How to show pictures, and the size of a cell. The system may have `measured` that.
    pub fn choice(&self, measured: Option<(u16, u16)>) -> Option<(Protocol, (u16, u16))> {
        let is_sane = |size: &(u16, u16)| matches!(size, (4..=64, 8..=128));
        let cell = self.cell.filter(is_sane).or(measured.filter(is_sane));
        let protocol = match self.wanted {
            Graphics::None => return None,
            Graphics::Sixel => Protocol::Sixel,
            Graphics::Kitty => Protocol::Kitty,
            Graphics::Iterm => Protocol::Iterm,
            Graphics::Auto => self.answered(cell.is_some())?,
        };
        Some((protocol, cell.unwrap_or(USUAL_CELL)))
    }

    /// The other two protocols fit a picture to its cells, but sixels have to be made to measure.
    fn answered(&self, is_cell_known: bool) -> Option<Protocol> {
        if !self.is_over() || self.is_one_of(&UNRELIABLE) {
            None
        } else if self.is_one_of(&PREFERS_ITERM) {
            Some(Protocol::Iterm)
        } else if self.has_kitty {
            Some(Protocol::Kitty)
        } else {
            (self.has_sixel && is_cell_known).then_some(Protocol::Sixel)
        }
    }
}
