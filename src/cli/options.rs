//! The groups of options that several commands share.

use std::sync::LazyLock;

use super::search::OrderAndBaseArgs;
use super::values::{enum_parser, name_parser, parse_count, parse_solution_number};
use crate::app::{DisplayCapabilities, Prefs, Speed, ThemeName};
use crate::classroom::View;
use crate::classroom::lesson::CourseDefaults;
use crate::classroom::scene::{Scene, StartPosition};
use crate::export;
use crate::terminal::{self, GraphicsOption};
use nqueens_engine::{Algorithm, Search, SeekGoal};
use nqueens_text::listing::CodeLanguage;
use nqueens_text::{Lang, Message, msg};

#[derive(clap::Args)]
pub struct UniqueSolutionsArg {
    /// Treat solutions that are rotations or reflections of each other as one
    #[arg(long)]
    unique: bool,
}

impl UniqueSolutionsArg {
    pub fn validate_for(&self, search: &Search) -> Result<bool, Message> {
        if self.unique && !search.is_symmetric() {
            Err(msg!("error.unique"))
        } else {
            Ok(self.unique)
        }
    }
}

#[derive(clap::Args)]
pub struct CourseAlgorithmArg {
    /// The version of the search: three flag arrays, or one array that is tested in a loop
    #[arg(long, value_name = "NAME", default_value = "flags", value_parser = name_parser(&*COURSE_ALGORITHMS, Algorithm::name))]
    pub algorithm: Algorithm,
}

static COURSE_ALGORITHMS: LazyLock<[Algorithm; 2]> = LazyLock::new(CourseDefaults::algorithms);

#[derive(clap::Args)]
pub struct CodeLanguageArg {
    /// The programming language of the code
    #[arg(long, value_name = "LANGUAGE", default_value = "java", value_parser = enum_parser::<CodeLanguage>())]
    pub code: CodeLanguage,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Display")]
pub struct DisplayArgs {
    /// The speed in steps per second, or `max` [default: 4]
    #[arg(long, value_name = "S")]
    pub speed: Option<Speed>,
    /// The colour theme; NO_COLOR makes `mono` the default
    #[arg(long, value_parser = enum_parser::<ThemeName>())]
    theme: Option<ThemeName>,
    /// The view to start with
    #[arg(long, value_name = "NAME", default_value = "main", value_parser = enum_parser::<View>())]
    view: View,
    /// Move one line of code at a time, instead of one step
    #[arg(long)]
    lines: bool,
    /// The graphics protocol for the board and the tree; `auto` detects it, and `none` uses text
    #[arg(long, value_name = "HOW", default_value = "auto", value_parser = enum_parser::<GraphicsOption>())]
    pub graphics: GraphicsOption,
    /// Use only ASCII characters [default if the terminal may not support Unicode]
    #[arg(long)]
    ascii: bool,
    /// Use Unicode characters even if the terminal may not support them
    #[arg(long, conflicts_with = "ascii")]
    no_ascii: bool,
    #[command(flatten)]
    code: CodeLanguageArg,
}

impl DisplayArgs {
    /// Returns `scene` with the view that `--view` selects, and with line-by-line stepping if
    /// `--lines` was given.
    pub fn apply_to(&self, scene: Scene) -> Scene {
        Scene { view: self.view, by_lines: self.lines, ..scene }
    }

    /// Returns the display preferences for the terminal.
    pub fn terminal_prefs(&self, lang: Lang, conventions: &OrderAndBaseArgs) -> Prefs {
        let ascii = self.ascii || !(self.no_ascii || terminal::supports_box_drawing());
        Prefs {
            ascii,
            surface: DisplayCapabilities::default(),
            ..self.export_prefs(lang, conventions)
        }
    }

    /// Returns the display preferences for an exported file, which do not depend on the terminal.
    pub fn export_prefs(&self, lang: Lang, conventions: &OrderAndBaseArgs) -> Prefs {
        let no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let theme =
            self.theme.unwrap_or(if no_colour { ThemeName::Mono } else { ThemeName::Default });
        let cell = if self.graphics == GraphicsOption::None {
            None
        } else {
            export::EXPORT_SURFACE.cell_pixels
        };
        Prefs {
            lang,
            code: self.code.code,
            theme,
            ascii: self.ascii,
            surface: DisplayCapabilities { cell_pixels: cell, ..export::EXPORT_SURFACE },
            base: conventions.base(),
            order: conventions.order,
            view: self.view,
            by_lines: self.lines,
            speed: self.speed.unwrap_or_default(),
            ..Prefs::default()
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Where to start")]
pub struct StartPositionArgs {
    /// Start at this step
    #[arg(long, value_name = "K", value_parser = parse_count, conflicts_with = "solution")]
    step: Option<u64>,
    /// Start at this solution, counted from 1
    #[arg(long, value_name = "K", value_parser = parse_solution_number)]
    solution: Option<u64>,
    /// Start playing
    #[arg(long)]
    pub play: bool,
}

impl StartPositionArgs {
    pub fn seek_goal(&self) -> SeekGoal {
        self.solution.map_or(SeekGoal::Step(self.step.unwrap_or(0)), SeekGoal::Solution)
    }

    pub fn position(&self) -> StartPosition {
        match self.solution {
            Some(number) => StartPosition::Solution(number),
            None => StartPosition::Step(self.step.unwrap_or(0)),
        }
    }
}

#[derive(clap::Args)]
pub struct SeedArg {
    /// The random seed, to repeat the same questions [default: a new one each time]
    #[arg(long, value_name = "S", value_parser = parse_count)]
    seed: Option<u64>,
}

impl SeedArg {
    /// Returns the given seed, or a new one that is short enough for the user to type again.
    pub fn given_or_new_seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_micros().into())
        })
    }
}
