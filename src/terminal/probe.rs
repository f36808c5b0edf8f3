//! Queries the terminal to find out which graphics protocol it supports. If the responses leave any
//! doubt, no graphics are used.

use strum::{IntoStaticStr, VariantArray};

use super::pictures::Protocol;
use super::response::TerminalResponse;
use crate::drawing::Rgb;

/// The value of the `--graphics` option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum GraphicsOption {
    #[default]
    Auto,
    None,
    Sixel,
    Kitty,
    Iterm,
}

const QUERY_BACKGROUND: &str = "\x1b]11;?\x1b\\";
const QUERY_NAME: &str = "\x1b[>0q";
pub const QUERY_CELL_SIZE: &str = "\x1b[16t";
const QUERY_SIXEL_COLOURS: &str = "\x1b[?1;1;0S";
/// This query sets an RGB colour, and asks the terminal to report the colour back.
const QUERY_TRUE_COLOUR: &str = "\x1b[0;48;2;1;2;3m\x1bP$qm\x1b\\\x1b[0m";
/// This query asks whether the terminal could show a one-pixel image with kitty's protocol.
const QUERY_KITTY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";

/// These terminals claim to support images, but leave stale images behind or break them across
/// panes.
const UNRELIABLE_TERMINALS: [&str; 6] = ["tmux", "screen", "zellij", "konsole", "contour", "warp"];
/// These terminals are sent images with iTerm2's protocol. They are recognized by name, because
/// that protocol has no query. WezTerm handles it better than the other protocols. iTerm2 itself is
/// not listed, because it opens a permission dialog for its own protocol but not for sixels or
/// kitty's protocol.
const PREFERS_ITERM: [&str; 1] = ["wezterm"];
/// Earlier versions of iTerm2 accept kitty's protocol, but are reported to draw it wrongly.
const FIRST_ITERM_WITH_KITTY: (u32, u32) = (3, 7);
/// With fewer colours than this, a sixel image looks worse than text cells.
const MIN_SIXEL_COLOURS: u32 = 256;
/// The cell size of a VT340, which is assumed if the terminal does not report its cell size.
const DEFAULT_CELL_SIZE: (u16, u16) = (10, 20);

/// Returns the first round of queries. `emulator` is the value of `TERMINAL_EMULATOR`. JediTerm,
/// the terminal in JetBrains IDEs, is not asked for its name, because it mistakes that query for a
/// change of cursor shape.
pub fn first_round_queries(emulator: &str) -> String {
    let name = if emulator == "JetBrains-JediTerm" { "" } else { QUERY_NAME };
    [QUERY_BACKGROUND, name, QUERY_CELL_SIZE].concat()
}

#[derive(Default)]
pub struct CapabilityDetector {
    requested: GraphicsOption,
    round: QueryRound,
    /// The terminal's name and version, in lower case.
    name: Option<String>,
    has_sixel: bool,
    has_kitty: bool,
    cell_size: Option<(u16, u16)>,
    pub background: Option<Rgb>,
    pub has_true_colour: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum QueryRound {
    #[default]
    First,
    Second,
    Finished,
}

impl CapabilityDetector {
    /// Creates a detector. `is_unreliable` says that the terminal is already known to handle images
    /// badly.
    pub fn new(requested: GraphicsOption, is_unreliable: bool) -> CapabilityDetector {
        let is_ruled_out = is_unreliable && requested == GraphicsOption::Auto;
        CapabilityDetector {
            requested: if is_ruled_out { GraphicsOption::None } else { requested },
            ..CapabilityDetector::default()
        }
    }

    /// Records a response, and returns the next round of queries if the response leads to any.
    pub fn handle_response(&mut self, response: TerminalResponse) -> Option<String> {
        match response {
            TerminalResponse::Name(name) => self.name = Some(name.to_lowercase()),
            TerminalResponse::CellSize(width, height) => self.cell_size = Some((width, height)),
            TerminalResponse::Background(colour) => self.background = Some(colour),
            TerminalResponse::SixelColours(colours) => {
                self.has_sixel &= colours >= MIN_SIXEL_COLOURS
            }
            TerminalResponse::Kitty { is_supported } => self.has_kitty = is_supported,
            TerminalResponse::TrueColour(is_supported) => self.has_true_colour |= is_supported,
            TerminalResponse::Attributes { has_sixel } if self.round == QueryRound::First => {
                self.has_sixel = has_sixel;
                let queries = self.second_round_queries();
                self.round =
                    if queries.is_some() { QueryRound::Second } else { QueryRound::Finished };
                return queries;
            }
            TerminalResponse::Attributes { .. } => self.round = QueryRound::Finished,
            TerminalResponse::Other => {}
        }
        None
    }

    /// Returns the second round of queries. A basic terminal would print these queries or scroll,
    /// so they are sent only to a terminal that may understand them.
    fn second_round_queries(&self) -> Option<String> {
        if self.name.is_none() && !self.has_sixel {
            return None;
        }
        let mut queries = QUERY_TRUE_COLOUR.to_owned();
        if self.requested == GraphicsOption::Auto
            && !self.terminal_name_matches_any(&UNRELIABLE_TERMINALS)
            && !self.terminal_name_matches_any(&PREFERS_ITERM)
        {
            if self.name.is_some() && !self.is_old_iterm() {
                queries += QUERY_KITTY;
            }
            if self.has_sixel {
                queries += QUERY_SIXEL_COLOURS;
            }
        }
        Some(queries)
    }

    pub fn is_finished(&self) -> bool {
        self.round == QueryRound::Finished
    }

    fn terminal_name_matches_any(&self, names: &[&str]) -> bool {
        self.name
            .as_ref()
            .is_some_and(|terminal_name| names.iter().any(|name| terminal_name.starts_with(name)))
    }

    fn is_old_iterm(&self) -> bool {
        let Some(version) = self.name.as_ref().and_then(|name| name.strip_prefix("iterm2")) else {
            return false;
        };
        let mut numbers = version.trim().split('.').map(|number| number.parse().unwrap_or(0));
        let major = numbers.next().unwrap_or(0);
        let minor = numbers.next().unwrap_or(0);
        (major, minor) < FIRST_ITERM_WITH_KITTY
    }

    /// Returns the graphics protocol and the cell size to use, or `None` for no graphics.
    /// `measured` is the cell size according to the operating system, if known.
    pub fn choose_graphics(&self, measured: Option<(u16, u16)>) -> Option<(Protocol, (u16, u16))> {
        let is_plausible = |size: &(u16, u16)| matches!(size, (4..=64, 8..=128));
        let cell_size = self.cell_size.filter(is_plausible).or(measured.filter(is_plausible));
        let protocol = match self.requested {
            GraphicsOption::None => return None,
            GraphicsOption::Sixel => Protocol::Sixel,
            GraphicsOption::Kitty => Protocol::Kitty,
            GraphicsOption::Iterm => Protocol::Iterm,
            GraphicsOption::Auto => self.detected_protocol(cell_size.is_some())?,
        };
        Some((protocol, cell_size.unwrap_or(DEFAULT_CELL_SIZE)))
    }

    /// Returns the graphics protocol to use, judging by the terminal's responses. Sixels need a
    /// known cell size, whereas the kitty and iTerm2 protocols scale an image to fit its cells.
    fn detected_protocol(&self, is_cell_known: bool) -> Option<Protocol> {
        if !self.is_finished() || self.terminal_name_matches_any(&UNRELIABLE_TERMINALS) {
            None
        } else if self.terminal_name_matches_any(&PREFERS_ITERM) {
            Some(Protocol::Iterm)
        } else if self.has_kitty {
            Some(Protocol::Kitty)
        } else if self.has_sixel && is_cell_known {
            Some(Protocol::Sixel)
        } else {
            None
        }
    }
}
