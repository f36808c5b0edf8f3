//! Loads the code listings in `assets/listings`. Each listing is a complete program. A comment of
//! the form `//@ name` or `#@ name` gives its line an anchor, and is never shown. After the
//! anchors, a tag `+straight`, `+rising` or `+falling` says which board line the code is about.

use strum::{IntoStaticStr, VariantArray};

use super::{Lang, Message, indent_width, msg, names, to_printable, truncate_to_width, wrap_plain};
use nqueens_engine::describe::{Anchor, Call, LineId, Value};
use nqueens_engine::{BoardLine, Bug, FillOrder, RemovableLine, Search, full_mask};

/// Only part of a student's long file is loaded at a time: three blocks of this many lines.
const PAGE_LINES: usize = 200;
/// Longer lines are truncated, since a line of this width already fills a pane when wrapped.
const MAX_LINE_WIDTH: usize = 1_000;
const HEADER_COMMENT_WIDTH: usize = 76;

/// A programming language in which the listings are available.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum CodeLanguage {
    #[default]
    Java,
    Cpp,
    Python,
}

impl CodeLanguage {
    pub fn title(self) -> &'static str {
        match self {
            CodeLanguage::Java => "Java",
            CodeLanguage::Cpp => "C++",
            CodeLanguage::Python => "Python",
        }
    }

    pub fn file_name(self) -> &'static str {
        match self {
            CodeLanguage::Java => "Main.java",
            CodeLanguage::Cpp => "queens.cpp",
            CodeLanguage::Python => "queens.py",
        }
    }

    /// Returns the language in which to write comments. Java and C++ get English, because their
    /// compilers read a file in the system's code page, where only ASCII is safe.
    pub fn comment_language(self, wanted: Lang) -> Lang {
        if self == CodeLanguage::Python { wanted } else { Lang::default() }
    }

    pub fn comment_marker(self) -> &'static str {
        if self == CodeLanguage::Python { "#" } else { "//" }
    }
}

/// Returns the anchor of the line that a bug changes, the correct text in that line, and the wrong
/// text that replaces it.
fn replacement_for_bug(bug: Bug, code: CodeLanguage) -> (Anchor, &'static str, &'static str) {
    match (bug, code) {
        (Bug::LastRow, _) => ("end-test", "j == N-1", "i == N-1"),
        (Bug::NoUndo, CodeLanguage::Python) => ("undo", "False", "True"),
        (Bug::NoUndo, _) => ("undo", "false", "true"),
        (Bug::AbsIndex, CodeLanguage::Java) => ("falling", "j-i+N-1", "Math.abs(j-i)"),
        (Bug::AbsIndex, CodeLanguage::Cpp) => ("falling", "j-i+N-1", "std::abs(j-i)"),
        (Bug::AbsIndex, CodeLanguage::Python) => ("falling", "j-i+N-1", "abs(j-i)"),
        (Bug::OneDiagonal, _) => ("test-falling", "flag_dir2[falling]", "flag_dir1[rising]"),
    }
}

pub struct SourceLine {
    /// The line number in the whole program, counted from 1.
    pub number: usize,
    pub text: String,
    tags: Vec<&'static str>,
    /// Whether the line has been removed from the program. Its text is kept unchanged.
    pub is_removed: bool,
    /// The correct text of the line, if a bug has changed it.
    pub fixed_text: Option<String>,
}

impl SourceLine {
    pub fn has(&self, tag: &str) -> bool {
        self.tags.contains(&tag)
    }

    pub fn anchor(&self) -> Option<Anchor> {
        self.tags.first().copied()
    }

    /// Returns the board lines (row, column or diagonals) that this line of code is about.
    pub fn related_board_lines(&self, order: FillOrder) -> Vec<BoardLine> {
        let tagged =
            ["+straight", "+rising", "+falling"].into_iter().zip(order.tested_line_kinds());
        tagged.filter(|(tag, _)| self.has(tag)).map(|(_, line)| line).collect()
    }
}

pub struct Listing {
    pub code: CodeLanguage,
    lines: Vec<SourceLine>,
    /// Details of the file, if the listing shows a student's program.
    pub student_file: Option<StudentFileInfo>,
}

pub struct StudentFileInfo {
    pub title: Message,
    pub subtitle: Message,
    /// The characters that start a comment in the file's language.
    pub comment_marker: Option<&'static str>,
    /// The number of the line where the program first goes wrong.
    pub first_fault_line: Option<usize>,
}

impl Listing {
    /// Builds the listing for a search. The listing begins with a comment that describes the
    /// program.
    pub fn new(search: &Search, code: CodeLanguage, lang: Lang) -> Listing {
        let lang = code.comment_language(lang);
        let level = names::board_line_name(search.order.level_line_kind());
        let choice = names::board_line_name(search.order.choice_line_kind());
        let about =
            msg!(format!("{}.listing", search.algorithm.name()), level = level, choice = choice);
        let usage = msg!(if search.bug.is_some() { "listing.usage-bug" } else { "listing.usage" });
        let comment = msg!("word.both", first = about, second = usage).text(lang);

        let mut listing = Listing { code, lines: Vec::new(), student_file: None };
        for line in wrap_plain(&comment, HEADER_COMMENT_WIDTH) {
            listing.push_line(format!("{} {line}", code.comment_marker()), "");
        }
        let marker = format!("  {}@ ", code.comment_marker());
        for line in search.algorithm.listings()[code as usize].lines() {
            let (text, tags) = line.split_once(&marker).unwrap_or((line, ""));
            if tags != "base" {
                listing.push_line(text.to_owned(), tags);
            }
        }
        if let Some(bug) = search.bug {
            let (anchor, correct, wrong) = replacement_for_bug(bug, code);
            let index = listing.line(anchor).number - 1;
            let line = &mut listing.lines[index];
            line.fixed_text = Some(line.text.clone());
            line.text = line.text.replace(correct, wrong);
        }
        for anchor in search.left_out.lines().flat_map(RemovableLine::anchors) {
            let index = listing.line(anchor).number - 1;
            listing.lines[index].is_removed = true;
        }
        listing.move_return_anchor();
        listing
    }

    /// The `mark-end` anchor labels the line from which the function that marks a queen returns. If
    /// that line is removed, this moves the anchor to the last remaining line before it, because a
    /// Python function returns from there.
    fn move_return_anchor(&mut self) {
        let is_removed_end = |line: &SourceLine| line.is_removed && line.has("mark-end");
        if let Some(end) = self.lines.iter().position(is_removed_end) {
            self.lines[end].tags.retain(|&tag| tag != "mark-end");
            let last = self.lines[..end].iter_mut().rfind(|line| !line.is_removed);
            last.expect("a function has its first line").tags.push("mark-end");
        }
    }

    /// Builds a listing from the lines of a student's file that are near the `running` line, which
    /// is the whole file unless it is very long. `lines_from(k)` must return the lines after the
    /// first `k`.
    pub fn from_student_file<'a, Lines: Iterator<Item = &'a str>>(
        lines_from: impl Fn(usize) -> Lines,
        running: usize,
        code: CodeLanguage,
        own: StudentFileInfo,
    ) -> Listing {
        let first = (running / PAGE_LINES).saturating_sub(1) * PAGE_LINES;
        let line = |(number, text): (usize, &str)| {
            let text = format!("{}{}", " ".repeat(indent_width(text)), to_printable(text.trim()));
            SourceLine {
                number,
                text: truncate_to_width(&text, MAX_LINE_WIDTH),
                tags: Vec::new(),
                is_removed: false,
                fixed_text: None,
            }
        };
        let lines = (first + 1..).zip(lines_from(first)).take(3 * PAGE_LINES).map(line).collect();
        Listing { code, lines, student_file: Some(own) }
    }

    /// Returns the lines that can run. In a student's file, every non-blank line is assumed to.
    pub fn runnable_lines(&self) -> impl Iterator<Item = (LineId, &SourceLine)> {
        self.search_function_lines().iter().filter(|line| !line.is_removed).filter_map(|line| {
            if self.student_file.is_none() {
                Some((LineId::Anchor(line.anchor()?), line))
            } else if line.text.trim().is_empty() {
                None
            } else {
                Some((LineId::Number(line.number), line))
            }
        })
    }

    /// Discards the correct text of the line with the bug, so that the fix is not shown.
    pub fn hide_fix(&mut self) {
        for line in &mut self.lines {
            line.fixed_text = None;
        }
    }

    fn push_line(&mut self, text: String, tags: &'static str) {
        let number = self.lines.len() + 1;
        let tags = tags.split_whitespace().collect();
        self.lines.push(SourceLine { number, text, tags, is_removed: false, fixed_text: None });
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

    /// Returns the name of the function that is defined on a line of a built-in listing.
    pub fn function_name(&self, line: LineId) -> &str {
        let definition = &self.lines[self.number(line) - 1].text;
        let before_parameters = definition.split('(').next().unwrap_or_default();
        before_parameters.rsplit(' ').next().unwrap_or_default()
    }

    /// Formats a call, such as `set(4)`. Bit masks are replaced with `…`, since they would fill a
    /// line, and a collection is shown by its name.
    pub fn format_call(&self, call: &Call) -> String {
        let function = call.name.as_deref().unwrap_or_else(|| self.function_name(call.function));
        // A name such as Python's `<module>` is not a real function, so it has no argument list.
        if function.starts_with('<') {
            return to_printable(function);
        }
        let mut arguments = Vec::new();
        for (name, value) in &call.arguments {
            match value {
                Value::Mask(_) if arguments.last().is_some_and(|last| last == "…") => {}
                Value::Mask(_) => arguments.push("…".to_owned()),
                Value::Int(_) | Value::Bool(_) => arguments.push(self.format_literal(value, 0)),
                _ => arguments.push(name.to_string()),
            }
        }
        to_printable(&format!("{function}({})", arguments.join(", ")))
    }

    /// Formats a value as a literal of the listing's language. A bit mask is written with `n`
    /// binary digits.
    pub fn format_literal(&self, value: &Value, n: usize) -> String {
        match value {
            Value::Bool(true) if self.code == CodeLanguage::Python => "True".to_owned(),
            Value::Bool(false) if self.code == CodeLanguage::Python => "False".to_owned(),
            Value::Mask(mask) => format!("{:0n$b}", mask & full_mask(n)),
            _ => to_printable(&value.to_string()),
        }
    }

    /// Returns the lines of the search function and its helpers, without the input and output code.
    pub fn search_function_lines(&self) -> &[SourceLine] {
        if self.student_file.is_some() {
            return &self.lines;
        }
        let from_search = &self.lines[self.line("search").number - 1..];
        let last_anchor = from_search.iter().rposition(|line| line.anchor().is_some()).unwrap_or(0);
        let rest_of_function =
            from_search[last_anchor..].iter().take_while(|line| !line.text.is_empty());
        &from_search[..last_anchor + rest_of_function.count()]
    }

    /// Returns the search function and its helpers as text, with their common indentation removed.
    pub fn search_function_text(&self) -> String {
        let lines = self.search_function_lines();
        let margin = lines[0].text.len() - lines[0].text.trim_start().len();
        lines
            .iter()
            .map(|line| format!("{}\n", self.render_line(line).get(margin..).unwrap_or_default()))
            .collect()
    }

    /// Returns the program's lines outside the search in two groups: the setup code and the
    /// printing code.
    pub fn setup_and_printing_lines(&self, base: usize) -> [Vec<String>; 2] {
        let program = self.program_text(base);
        let lines: Vec<&str> = program.lines().collect();
        let search = self.search_function_lines();
        let before = &lines[..search[0].number - 1];
        let after = &lines[search[search.len() - 1].number..];
        let mut paragraphs = after.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        let printing = paragraphs.next().unwrap_or_default();
        let is_code = |line: &&&str| {
            !line.is_empty() && !line.starts_with(&format!("{} ", self.code.comment_marker()))
        };
        let setup = before.iter().chain(paragraphs.flatten()).filter(is_code);
        [
            setup.map(|line| line.to_string()).collect(),
            printing.iter().map(|line| line.to_string()).collect(),
        ]
    }

    /// Returns the whole program, which prints the same output as `solve`.
    pub fn program_text(&self, base: usize) -> String {
        let offset = if base == 0 { "" } else { " + 1" };
        self.lines
            .iter()
            .map(|line| self.render_line(line).replace(" + BASE", offset) + "\n")
            .collect()
    }

    /// Returns a line as it appears in the program's source. A removed line becomes a comment, so
    /// that the line numbers stay the same.
    fn render_line(&self, line: &SourceLine) -> String {
        let code = line.text.trim_start();
        let mut depth = indent_width(&line.text);
        let (above, below) = self.lines.split_at(line.number - 1);
        let opener = above.iter().rfind(|other| indent_width(&other.text) < depth);
        if !line.is_removed {
            // If the `if` line that encloses this line was removed, this line takes its
            // indentation.
            if let Some(opener) = opener
                && opener.is_removed
            {
                depth = indent_width(&opener.text);
            }
            return format!("{}{code}", " ".repeat(depth));
        }
        // Python does not allow an empty block, so a block whose lines are all removed needs
        // `pass`.
        let is_first_in_block =
            opener.is_some_and(|opener| !opener.is_removed && opener.number + 1 == line.number);
        let mut block = below.iter().take_while(|other| indent_width(&other.text) >= depth);
        let needs_filler = self.code == CodeLanguage::Python
            && is_first_in_block
            && block.all(|other| other.is_removed);
        let filler = if needs_filler { "pass  " } else { "" };
        format!("{}{filler}{} {code}", " ".repeat(depth), self.code.comment_marker())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use nqueens_engine::Run;
    use nqueens_engine::samples::one_search_per_algorithm_and_bug;

    #[test]
    fn each_listing_has_exactly_the_anchors_that_its_algorithm_reports() {
        for search in one_search_per_algorithm_and_bug(5)
            .into_iter()
            .filter(|search| !search.has_bug_or_left_out_lines())
        {
            let mut run = Run::new(&search);
            let mut passed = BTreeSet::new();
            loop {
                run.for_each_line_of_next_step(&mut |snapshot| {
                    passed.extend(snapshot.lines.last().and_then(|line| line.id.anchor()))
                });
                if run.step().is_none() {
                    break;
                }
            }
            for &code in CodeLanguage::VARIANTS {
                let listing = Listing::new(&search, code, Lang::default());
                let tags =
                    listing.search_function_lines().iter().flat_map(|line| line.tags.clone());
                let anchors: BTreeSet<_> = tags.filter(|tag| !tag.starts_with('+')).collect();
                assert_eq!(anchors, passed, "{search:?} {code:?}");
                assert!(!listing.program_text(0).contains("@ "));
            }
        }
    }

    #[test]
    fn a_bug_changes_one_line() {
        for search in
            one_search_per_algorithm_and_bug(4).into_iter().filter(|search| search.bug.is_some())
        {
            for &code in CodeLanguage::VARIANTS {
                let text =
                    |search| Listing::new(search, code, Lang::default()).search_function_text();
                let without_bug = Search { bug: None, ..search.clone() };
                let wrong = text(&search);
                let correct = text(&without_bug);
                assert_eq!(wrong.lines().zip(correct.lines()).filter(|(a, b)| a != b).count(), 1);
            }
        }
    }
}
