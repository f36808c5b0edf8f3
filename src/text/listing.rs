//! The programs in `assets/listings`. Each is a whole program as it stands; comments of the form
//! `//@ name` or `#@ name` are anchors, by which lines are found, and are never shown.

use strum::{IntoStaticStr, VariantArray};

use super::{Lang, msg, names, wrap};
use crate::engine::{Algorithm, Bug, Line, Search};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Code {
    #[default]
    Java,
    Cpp,
    Python,
}

impl Code {
    pub fn title(self) -> &'static str {
        ["Java", "C++", "Python"][self as usize]
    }

    fn comment(self) -> &'static str {
        if self == Code::Python { "#" } else { "//" }
    }
}

fn source(algorithm: Algorithm, code: Code) -> &'static str {
    macro_rules! files {
        ($name:literal) => {
            [
                include_str!(concat!("../../assets/listings/", $name, ".java")),
                include_str!(concat!("../../assets/listings/", $name, ".cpp")),
                include_str!(concat!("../../assets/listings/", $name, ".py")),
            ]
        };
    }
    let files = match algorithm {
        Algorithm::Flags => files!("flags"),
        Algorithm::Rooks => files!("rooks"),
        Algorithm::Brute => files!("brute"),
        Algorithm::Scan => files!("scan"),
        Algorithm::Bitmask => files!("bitmask"),
        Algorithm::Greedy => files!("greedy"),
    };
    files[code as usize]
}

/// The anchor of the line that a bug changes, the right text there, and the wrong text.
fn change(bug: Bug, code: Code) -> (&'static str, &'static str, &'static str) {
    match (bug, code) {
        (Bug::LastRow, _) => ("solution", "j == N-1", "i == N-1"),
        (Bug::NoUndo, Code::Python) => ("unplace", "False", "True"),
        (Bug::NoUndo, _) => ("unplace", "false", "true"),
        (Bug::AbsIndex, Code::Java) => ("index", "j-i+N-1", "Math.abs(j-i)"),
        (Bug::AbsIndex, Code::Cpp) => ("index", "j-i+N-1", "std::abs(j-i)"),
        (Bug::AbsIndex, Code::Python) => ("index", "j-i+N-1", "abs(j-i)"),
        (Bug::OneDiagonal, Code::Python) => ("diagonals", " or flag_dir2[b]", ""),
        (Bug::OneDiagonal, _) => ("diagonals", " || flag_dir2[b]", ""),
    }
}

/// The text in a listing that tests this kind of line.
pub fn clause(algorithm: Algorithm, line: Line) -> &'static str {
    match (algorithm, line) {
        (Algorithm::Greedy, _) => "near(",
        (Algorithm::Scan, Line::Falling) => "hit(y, x, -1)",
        (Algorithm::Scan, Line::Rising) => "hit(y, x, +1)",
        (Algorithm::Scan, _) => "hit(y, x, 0)",
        (_, Line::Rising) => "flag_dir1[a]",
        (_, Line::Falling) => "flag_dir2[b]",
        (_, Line::Row | Line::Column) => "flag[i]",
    }
}

pub struct SourceLine {
    pub text: String,
    anchors: &'static str,
    /// What the line should be, if a bug has changed it.
    pub fix: Option<String>,
}

impl SourceLine {
    pub fn has(&self, anchor: &str) -> bool {
        self.anchors.split(' ').any(|name| name == anchor)
    }
}

pub struct Listing {
    code: Code,
    lines: Vec<SourceLine>,
}

impl Listing {
    pub fn new(search: &Search, code: Code) -> Listing {
        let marker = format!("  {}@ ", code.comment());
        let parse = |line: &'static str| {
            let (text, anchors) = line.split_once(&marker).unwrap_or((line, ""));
            let mut line = SourceLine { text: text.to_owned(), anchors, fix: None };
            if let Some((_, right, wrong)) =
                search.bug.map(|bug| change(bug, code)).filter(|change| line.has(change.0))
            {
                line.fix = Some(std::mem::replace(&mut line.text, text.replace(right, wrong)));
            }
            line
        };
        Listing { code, lines: source(search.algorithm, code).lines().map(parse).collect() }
    }

    /// The search and its helper, without input and output.
    pub fn excerpt(&self) -> &[SourceLine] {
        let find = |anchor| self.lines.iter().position(|line| line.has(anchor)).unwrap_or(0);
        &self.lines[find("start")..=find("end")]
    }

    /// The excerpt as text, from the left margin.
    pub fn excerpt_text(&self) -> String {
        let excerpt = self.excerpt();
        let margin = excerpt[0].text.len() - excerpt[0].text.trim_start().len();
        excerpt
            .iter()
            .map(|line| format!("{}\n", line.text.get(margin..).unwrap_or_default()))
            .collect()
    }

    /// The whole program, which prints what `solve` prints, under a comment that says what it is.
    pub fn program(&self, search: &Search, base: usize, lang: Lang) -> String {
        let (level, choice) =
            (names::line(search.order.level_line()), names::line(search.order.choice_line()));
        let about =
            msg!(format!("listing.{}", search.algorithm.name()), level = level, choice = choice);
        let usage = msg!(if search.bug.is_some() { "listing.usage-bug" } else { "listing.usage" });
        let comment = msg!("word.both", first = about, second = usage).text(lang);
        let mut program = String::new();
        for line in wrap(comment.chars().map(|c| (c, ())), 76) {
            program += &format!(
                "{} {}\n",
                self.code.comment(),
                line.iter().map(|(c, ())| c).collect::<String>()
            );
        }
        for line in self.lines.iter().filter(|line| !line.has("base")) {
            program += &line.text.replace(" + BASE", if base == 0 { "" } else { " + 1" });
            program.push('\n');
        }
        program
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Run;
    use crate::engine::tests::every_search;

    #[test]
    fn every_event_has_its_line_and_a_bug_changes_just_one() {
        for (search, code) in every_search(4)
            .iter()
            .flat_map(|search| Code::VARIANTS.iter().copied().map(move |code| (search, code)))
        {
            let listing = Listing::new(search, code);
            let mut run = Run::new(search);
            while let Some(event) = run.step() {
                assert!(
                    listing.excerpt().iter().any(|line| line.has(event.into_str())),
                    "{search:?} {code:?} {event:?}"
                );
            }
            let changed = listing
                .excerpt()
                .iter()
                .filter(|line| line.fix.as_ref().is_some_and(|fix| *fix != line.text));
            assert_eq!(changed.count(), usize::from(search.bug.is_some()));
            assert!(!listing.program(search, 0, Lang::default()).contains('@'));
        }
    }
}
