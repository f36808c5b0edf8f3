//! The ways in which N may be given to a program.

use std::str::FromStr;

use super::entry::Driven;
use super::reads::InputUse;
use super::sizes;
use crate::analysis::program::Sizes;
use crate::runner::project::Project;
use nqueens_text::{Message, msg};

/// What `--input` says.
#[derive(Clone, Debug, PartialEq)]
pub enum Stated {
    /// Words for standard input, one of which is `N`.
    Lines(String),
    /// The name of a function that takes N.
    Call(String),
}

impl FromStr for Stated {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Stated, &'static str> {
        let is_name =
            |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        match text.trim().strip_suffix("(N)").filter(is_name) {
            Some(name) => Ok(Stated::Call(name.to_owned())),
            None if text.split([' ', ',']).any(|word| word == "N") => {
                Ok(Stated::Lines(text.to_owned()))
            }
            None => {
                Err("give what the program reads, such as '1 N', or a function, such as 'solve(N)'")
            }
        }
    }
}

impl Stated {
    pub fn option(&self) -> String {
        match self {
            Stated::Lines(words) => format!("--input {}", nqueens_text::command::file_name(words)),
            Stated::Call(name) => format!("--input '{name}(N)'"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct WayIn {
    /// A space stands for a line break, and a comma for a space.
    words: String,
    pub has_argument: bool,
    /// Whether a file that it writes is judged, if it prints no answer.
    pub may_answer_in_file: bool,
    /// Why a wrong answer may be the fault of this way in, and not of the program.
    pub doubt: Option<Message>,
}

impl WayIn {
    pub fn input(&self, n: usize) -> String {
        let word = |word: &str| if word == "N" { n.to_string() } else { word.to_owned() };
        let line = |line: &str| line.split(',').map(word).collect::<Vec<_>>().join(" ") + "\n";
        self.words.split(' ').map(line).collect()
    }
}

pub struct Intake {
    pub entry: Option<Driven>,
    pub reads: InputUse,
    pub sizes: Sizes,
    /// The likeliest first.
    pub ways: Vec<WayIn>,
}

impl Intake {
    pub fn of(project: &Project, stated: Option<&Stated>) -> Result<Intake, Message> {
        let (mut reads, files) =
            (InputUse::default(), project.files.iter().map(|file| &file.syntax));
        files.clone().for_each(|syntax| reads.add(syntax));
        let first = files.clone().next();
        let entry = match stated {
            Some(Stated::Call(name)) => {
                let entry = first.and_then(|syntax| Driven::named(syntax, name));
                Some(entry.ok_or(msg!("program.no-such-function", name = name.clone()))?)
            }
            Some(Stated::Lines(_)) => None,
            None => first.and_then(|syntax| Driven::find(syntax, reads.any())),
        };
        // Nothing is known of an executable.
        reads.uses_arguments |= first.is_none();
        let sizes = first.map_or(Sizes::default(), |_| sizes::find(files));
        let has_argument = entry.is_some() || !project.has_name("fileinput");
        let way = |words: &str, doubt| WayIn {
            words: words.to_owned(),
            has_argument,
            may_answer_in_file: true,
            doubt,
        };
        let ways = match (stated, &entry) {
            (Some(Stated::Lines(words)), _) => vec![way(words, None)],
            (_, Some(Driven { is_guess, name, .. })) => {
                vec![way(
                    "N",
                    is_guess.then(|| msg!("program.guessed-function", name = name.clone())),
                )]
            }
            _ => {
                let (all, doubt) = likely(&reads);
                all.iter().map(|words| way(words, doubt.clone())).collect()
            }
        };
        Ok(Intake { entry, reads, sizes, ways })
    }

    /// Whether N can have reached the program. `has_read` is whether it took any standard input.
    pub fn got_n(&self, has_read: bool) -> bool {
        let reads = &self.reads;
        let only_paused = reads.pauses > 0 && !reads.any();
        (has_read && !only_paused)
            || self.entry.is_some()
            || reads.uses_arguments
            || reads.opens_stdin
            || !reads.input_files.is_empty()
    }
}

/// `1 N` is a number of cases first, or a menu, and `N 0` is cases up to a zero.
fn likely(reads: &InputUse) -> (&'static [&'static str], Option<Message>) {
    let foreign = reads.foreign_file.clone().filter(|_| !reads.opens_stdin);
    let doubt = foreign.map(|file| msg!("program.foreign-file", file = file));
    match (reads.once, reads.in_loops) {
        (0 | 1, 0) if reads.takes_all => (&["N", "1 N"], doubt),
        (0 | 1, 0) => (&["N"], doubt),
        (0, 1) => (&["N", "N 0", "N -1"], doubt),
        (1, 1) => (&["1 N", "N", "N 0", "N -1"], doubt),
        _ => {
            (&["N", "1 N", "N N", "N,N", "N 0", "N 1"], doubt.or(Some(msg!("program.reads-more"))))
        }
    }
}
