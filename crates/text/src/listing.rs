//! The programs in `assets/listings`. Each is a whole program as it stands. A comment of the form
//! `//@ name` or `#@ name` gives its line an anchor, and is never shown. After the anchors,
//! `+straight`, `+rising` or `+falling` says which line of the board it is about.

use strum::{IntoStaticStr, VariantArray};

use super::{Lang, Message, fitted, indent, msg, names, printable, wrap_plain};
use nqueens_engine::describe::{Anchor, Call, LineId, Value};
use nqueens_engine::{BoardLine, Bug, Order, Removable, Search, full_mask};

/// A long file is shown three such pages at a time.
const PAGE_LINES: usize = 200;
/// Wrapped, this fills a pane.
const LONGEST_LINE: usize = 1_000;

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

    pub fn file_name(self) -> &'static str {
        ["Main.java", "queens.cpp", "queens.py"][self as usize]
    }

    /// Java and C++ compilers read a file in the system's code page, where only ASCII is safe.
    pub fn comment_language(self, wanted: Lang) -> Lang {
        if self == Code::Python { wanted } else { Lang::default() }
    }

    pub fn comment(self) -> &'static str {
        if self == Code::Python { "#" } else { "//" }
    }
}

/// The anchor of the line that a bug changes, the right text there, and the wrong text.
fn change(bug: Bug, code: Code) -> (Anchor, &'static str, &'static str) {
    match (bug, code) {
        (Bug::LastRow, _) => ("end-test", "j == N-1", "i == N-1"),
        (Bug::NoUndo, Code::Python) => ("undo", "False", "True"),
        (Bug::NoUndo, _) => ("undo", "false", "true"),
        (Bug::AbsIndex, Code::Java) => ("falling", "j-i+N-1", "Math.abs(j-i)"),
        (Bug::AbsIndex, Code::Cpp) => ("falling", "j-i+N-1", "std::abs(j-i)"),
        (Bug::AbsIndex, Code::Python) => ("falling", "j-i+N-1", "abs(j-i)"),
        (Bug::OneDiagonal, _) => ("test-falling", "flag_dir2[falling]", "flag_dir1[rising]"),
    }
}

pub struct SourceLine {
    /// In the whole program, from 1.
    pub number: usize,
    pub text: String,
    tags: Vec<&'static str>,
    /// Whether it is left out. The text is still the line's own.
    pub is_out: bool,
    /// What the line should be, if a bug has changed it.
    pub fix: Option<String>,
}

impl SourceLine {
    pub fn has(&self, tag: &str) -> bool {
        self.tags.contains(&tag)
    }

    pub fn anchor(&self) -> Option<Anchor> {
        self.tags.first().copied()
    }

    /// The lines of the board that it is about.
    pub fn board_lines(&self, order: Order) -> Vec<BoardLine> {
        let tagged = ["+straight", "+rising", "+falling"].into_iter().zip(order.tested_lines());
        tagged.filter(|(tag, _)| self.has(tag)).map(|(_, line)| line).collect()
    }
}

pub struct Listing {
    pub code: Code,
    lines: Vec<SourceLine>,
    /// Only if the lines are a student's.
    pub own: Option<OwnFile>,
}

pub struct OwnFile {
    pub title: Message,
    pub aside: Message,
    /// The sign that starts a comment.
    pub comment: Option<&'static str>,
    /// The line of the first mistake.
    pub blamed: Option<usize>,
}

impl Listing {
    /// It opens with a comment that says what it is.
    pub fn new(search: &Search, code: Code, lang: Lang) -> Listing {
        let lang = code.comment_language(lang);
        let (level, choice) =
            (names::line(search.order.level_line()), names::line(search.order.choice_line()));
        let about =
            msg!(format!("{}.listing", search.algorithm.name()), level = level, choice = choice);
        let usage = msg!(if search.bug.is_some() { "listing.usage-bug" } else { "listing.usage" });
        let comment = msg!("word.both", first = about, second = usage).text(lang);

        let mut listing = Listing { code, lines: Vec::new(), own: None };
        for line in wrap_plain(&comment, 76) {
            listing.push(format!("{} {line}", code.comment()), "");
        }
        let marker = format!("  {}@ ", code.comment());
        for line in search.algorithm.listings()[code as usize].lines() {
            let (text, tags) = line.split_once(&marker).unwrap_or((line, ""));
            if tags != "base" {
                listing.push(text.to_owned(), tags);
            }
        }
        if let Some(bug) = search.bug {
            let (anchor, right, wrong) = change(bug, code);
            let index = listing.line(anchor).number - 1;
            let line = &mut listing.lines[index];
            line.fix = Some(line.text.clone());
            line.text = line.text.replace(right, wrong);
        }
        for anchor in search.without.lines().flat_map(Removable::anchors) {
            let index = listing.line(anchor).number - 1;
            listing.lines[index].is_out = true;
        }
        listing.move_return();
        listing
    }

    /// A Python function returns from the last of its lines that is left.
    fn move_return(&mut self) {
        let is_lost = |line: &SourceLine| line.is_out && line.has("mark-end");
        if let Some(end) = self.lines.iter().position(is_lost) {
            self.lines[end].tags.retain(|&tag| tag != "mark-end");
            let last = self.lines[..end].iter_mut().rfind(|line| !line.is_out);
            last.expect("a function has its first line").tags.push("mark-end");
        }
    }

    /// The lines of a student's file that are near the `running` one: all of an ordinary program.
    /// `lines_from` gives the lines that follow so many others.
    pub fn of_file<'a, Lines: Iterator<Item = &'a str>>(
        lines_from: impl Fn(usize) -> Lines,
        running: usize,
        code: Code,
        own: OwnFile,
    ) -> Listing {
        let first = (running / PAGE_LINES).saturating_sub(1) * PAGE_LINES;
        let line = |(number, text): (usize, &str)| {
            let text = format!("{}{}", " ".repeat(indent(text)), printable(text.trim()));
            SourceLine {
                number,
                text: fitted(&text, LONGEST_LINE),
                tags: Vec::new(),
                is_out: false,
                fix: None,
            }
        };
        let lines = (first + 1..).zip(lines_from(first)).take(3 * PAGE_LINES).map(line).collect();
        Listing { code, lines, own: Some(own) }
    }

    /// The lines that can run, as far as can be told.
    pub fn runnable(&self) -> impl Iterator<Item = (LineId, &SourceLine)> {
        self.excerpt().iter().filter(|line| !line.is_out).filter_map(|line| match self.own {
            Some(_) => {
                (!line.text.trim().is_empty()).then_some((LineId::Number(line.number), line))
            }
            None => Some((LineId::Anchor(line.anchor()?), line)),
        })
    }

    /// Forgets what the line with a bug should be.
    pub fn hide_fix(&mut self) {
        self.lines.iter_mut().for_each(|line| line.fix = None);
    }

    fn push(&mut self, text: String, tags: &'static str) {
        let (number, tags) = (self.lines.len() + 1, tags.split_whitespace().collect());
        self.lines.push(SourceLine { number, text, tags, is_out: false, fix: None });
    }

    pub fn lines(&self) -> &[SourceLine] {
        &self.lines
    }

    pub fn has(&self, anchor: Anchor) -> bool {
        self.lines.iter().any(|line| line.has(anchor))
    }

    pub fn line(&self, anchor: Anchor) -> &SourceLine {
        let found = self.lines.iter().find(|line| line.has(anchor));
        found.unwrap_or_else(|| panic!("the listing has no line {anchor}"))
    }

    pub fn number(&self, line: LineId) -> usize {
        match line {
            LineId::Anchor(anchor) => self.line(anchor).number,
            LineId::Number(number) => number,
        }
    }

    /// The name of the function that is defined on a line of one of our listings.
    pub fn function(&self, line: LineId) -> &str {
        let definition = &self.lines[self.number(line) - 1].text;
        definition.split('(').next().unwrap_or_default().rsplit(' ').next().unwrap_or_default()
    }

    /// `set(4)`. Masks are left out of the brackets, since they would fill a line, and a
    /// collection goes by its name.
    pub fn call_name(&self, call: &Call) -> String {
        let function = call.name.as_deref().unwrap_or_else(|| self.function(call.function));
        // Such as Python's `<module>`.
        if function.starts_with('<') {
            return printable(function);
        }
        let mut arguments = Vec::new();
        for (name, value) in &call.arguments {
            match value {
                Value::Mask(_) if arguments.last().is_some_and(|last| last == "…") => {}
                Value::Mask(_) => arguments.push("…".to_owned()),
                Value::Int(_) | Value::Bool(_) => arguments.push(self.literal(value, 0)),
                _ => arguments.push(name.to_string()),
            }
        }
        printable(&format!("{function}({})", arguments.join(", ")))
    }

    /// A value as this language writes it. A mask has a digit for each of `n` squares.
    pub fn literal(&self, value: &Value, n: usize) -> String {
        match value {
            Value::Bool(true) if self.code == Code::Python => "True".to_owned(),
            Value::Bool(false) if self.code == Code::Python => "False".to_owned(),
            Value::Mask(mask) => format!("{:0n$b}", mask & full_mask(n)),
            _ => printable(&value.to_string()),
        }
    }

    /// The search and its helpers, without input and output.
    pub fn excerpt(&self) -> &[SourceLine] {
        if self.own.is_some() {
            return &self.lines;
        }
        let from_search = &self.lines[self.line("search").number - 1..];
        let last_anchor = from_search.iter().rposition(|line| line.anchor().is_some()).unwrap_or(0);
        let rest_of_function =
            from_search[last_anchor..].iter().take_while(|line| !line.text.is_empty());
        &from_search[..last_anchor + rest_of_function.count()]
    }

    /// The excerpt as text, from the left margin.
    pub fn excerpt_text(&self) -> String {
        let lines = self.excerpt();
        let margin = lines[0].text.len() - lines[0].text.trim_start().len();
        lines
            .iter()
            .map(|line| format!("{}\n", self.written(line).get(margin..).unwrap_or_default()))
            .collect()
    }

    /// The lines of the program outside the search: all but the printing, and the printing.
    pub fn setup_and_printing(&self, base: usize) -> [Vec<String>; 2] {
        let program = self.program(base);
        let lines: Vec<&str> = program.lines().collect();
        let search = self.excerpt();
        let (before, after) =
            (&lines[..search[0].number - 1], &lines[search[search.len() - 1].number..]);
        let mut paragraphs = after.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        let printing = paragraphs.next().unwrap_or_default();
        let is_code = |line: &&&str| {
            !line.is_empty() && !line.starts_with(&format!("{} ", self.code.comment()))
        };
        let setup = before.iter().chain(paragraphs.flatten()).filter(is_code);
        [
            setup.map(|line| line.to_string()).collect(),
            printing.iter().map(|line| line.to_string()).collect(),
        ]
    }

    /// The whole program, which prints what `solve` prints.
    pub fn program(&self, base: usize) -> String {
        let offset = if base == 0 { "" } else { " + 1" };
        self.lines.iter().map(|line| self.written(line).replace(" + BASE", offset) + "\n").collect()
    }

    /// A line as a program has it. One that is left out becomes a comment, so that no number changes.
    fn written(&self, line: &SourceLine) -> String {
        let (code, mut depth) = (line.text.trim_start(), indent(&line.text));
        let (above, below) = self.lines.split_at(line.number - 1);
        let opener = above.iter().rfind(|other| indent(&other.text) < depth);
        if !line.is_out {
            if let Some(test) = opener.filter(|opener| opener.is_out) {
                depth = indent(&test.text);
            }
            return format!("{}{code}", " ".repeat(depth));
        }
        // Python has no empty block.
        let opens_block = opener.is_some_and(|it| !it.is_out && it.number + 1 == line.number);
        let mut block = below.iter().take_while(|other| indent(&other.text) >= depth);
        let needs_filler = self.code == Code::Python && opens_block && block.all(|it| it.is_out);
        let filler = if needs_filler { "pass  " } else { "" };
        format!("{}{filler}{} {code}", " ".repeat(depth), self.code.comment())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use nqueens_engine::Run;
    use nqueens_engine::samples::every_search;

    #[test]
    fn each_language_has_just_the_anchors_that_its_machine_passes() {
        for search in every_search(5).into_iter().filter(|search| !search.is_changed()) {
            let (mut run, mut passed) = (Run::new(&search), BTreeSet::new());
            loop {
                run.next_lines(&mut |moment| {
                    passed.extend(moment.lines.last().and_then(|line| line.id.anchor()))
                });
                if run.step().is_none() {
                    break;
                }
            }
            for &code in Code::VARIANTS {
                let listing = Listing::new(&search, code, Lang::default());
                let tags = listing.excerpt().iter().flat_map(|line| line.tags.clone());
                let anchors: BTreeSet<_> = tags.filter(|tag| !tag.starts_with('+')).collect();
                assert_eq!(anchors, passed, "{search:?} {code:?}");
                assert!(!listing.program(0).contains("@ "));
            }
        }
    }

    #[test]
    fn a_bug_changes_one_line() {
        for search in every_search(4).into_iter().filter(|search| search.bug.is_some()) {
            for &code in Code::VARIANTS {
                let text = |search| Listing::new(search, code, Lang::default()).excerpt_text();
                let without_bug = Search { bug: None, ..search.clone() };
                let (wrong, right) = (text(&search), text(&without_bug));
                assert_eq!(wrong.lines().zip(right.lines()).filter(|(a, b)| a != b).count(), 1);
            }
        }
    }
}
