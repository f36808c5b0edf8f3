//! The search's listing, scrolled to the line that is running.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::engine::Event;
use crate::engine::describe::{LineId, LineKind, Stage};
use crate::text::listing::SourceLine;
use crate::text::{fold_code, indent};
use crate::ui::scroll::window_over;
use crate::ui::shown::Shown;

/// The sign of the running line, its number and a space.
const GUTTER: usize = 4;

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "False", "Mask", "True", "bool", "boolean", "and", "break", "class",
    "continue", "def", "elif", "else", "false", "for", "if", "import",
    "in", "int", "long", "not", "or", "return", "static", "true",
    "void", "while",
];

pub struct CodePane<'a>(pub &'a Shown<'a>);

impl CodePane<'_> {
    /// The rows for the whole of it.
    pub fn height(&self, width: u16) -> u16 {
        let lines = self.0.listing.excerpt();
        let fitter = LineFolder::new(lines, usize::from(width).saturating_sub(GUTTER));
        let shown = (0..lines.len()).filter(|&index| !self.is_hidden(lines, index));
        let texts =
            shown.flat_map(|index| [&lines[index].text].into_iter().chain(&lines[index].fix));
        1 + texts.map(|text| fitter.fit(text).len() as u16).sum::<u16>()
    }

    /// The line that is running. Between steps, a helper's lines count as the line that called it.
    fn current(&self) -> usize {
        let moment = &self.0.moment;
        let line = match moment.lines.last() {
            Some(line) if self.0.by_lines || moment.state.calls.is_empty() => line.id,
            _ => moment.state.calls.last().map_or(LineId::SEARCH, |call| call.line),
        };
        self.0.listing.number(line)
    }

    /// On a page whose search has not started, a lit line would pass for what the page is about.
    fn marks_current(&self) -> bool {
        let Shown { moment, parts, by_lines, stressed, .. } = self.0;
        let has_started = *by_lines || moment.event.is_some() || !moment.queens.is_empty();
        stressed.is_empty() && !self.0.is_over && (has_started || parts.is_none())
    }

    /// The line to which a call has just returned.
    fn returned_to(&self) -> Option<usize> {
        let moment = &self.0.moment;
        let line = if self.0.by_lines {
            moment.lines.last().filter(|line| line.kind == LineKind::Return)?;
            moment.state.calls.last()?.line
        } else {
            moment.left_call.as_ref()?;
            self.0.listing.has("recurse").then_some(LineId::Anchor("recurse"))?
        };
        Some(self.0.listing.number(line))
    }

    /// The line of the test that refused the square.
    fn failed_test(&self) -> Option<usize> {
        let moment = &self.0.moment;
        let Some(Event::Reject(..)) = moment.event else { return None };
        let tests = moment.lines.iter().filter(|line| line.stage == Some(Stage::Test));
        let mut lines = tests.filter_map(|line| Some(self.0.listing.line(line.id.anchor()?)));
        Some(lines.rfind(|line| !line.board_lines(self.0.search.order).is_empty())?.number)
    }

    fn is_stressed(&self, line: &SourceLine) -> bool {
        line.anchor().is_some_and(|anchor| self.0.stressed.contains(&anchor))
    }

    /// A closing brace goes with the line that opens it, and any other bare line with the next.
    fn is_hidden(&self, lines: &[SourceLine], index: usize) -> bool {
        if self.0.hidden.is_empty() {
            return false;
        }
        let owner = if lines[index].text.trim() == "}" {
            let depth = indent(&lines[index].text);
            lines[..index]
                .iter()
                .rfind(|line| indent(&line.text) == depth && line.text.ends_with('{'))
        } else {
            lines[index..].iter().find(|line| line.anchor().is_some())
        };
        // A helper goes with the line that defines it.
        let margin = indent(&lines[0].text);
        let is_definition =
            |line: &&SourceLine| indent(&line.text) == margin && line.text.contains('(');
        let function = lines[..=index].iter().rfind(is_definition);
        [owner, function]
            .into_iter()
            .flatten()
            .filter_map(SourceLine::anchor)
            .any(|anchor| self.0.hidden.contains(&anchor))
    }

    /// Every row, and those that have to be in view.
    fn rows(&self, width: usize) -> (Vec<Line<'static>>, Range<usize>) {
        let (shown, lines) = (self.0, self.0.listing.excerpt());
        let fitter = LineFolder::new(lines, width.saturating_sub(GUTTER));
        let last_stressed =
            lines.iter().rfind(|line| self.is_stressed(line)).map(|line| line.number);
        let cursor = shown.line_cursor.map(|anchor| shown.listing.line(anchor).number);
        let (mut rows, mut focus) = (Vec::new(), 0..0);
        for (index, line) in lines.iter().enumerate() {
            if self.is_hidden(lines, index) {
                continue;
            }
            let (first, parts) = (rows.len(), fitter.fit(&line.text));
            match self.highlight(line) {
                Some((sign, style)) => {
                    rows.extend(lit(format!("{sign}{:>2}", line.number), &parts, style, width))
                }
                None => rows.extend(self.plain(line, &parts)),
            }
            let fix = line.fix.as_ref().filter(|_| shown.revealed);
            if let Some(fix) = fix {
                rows.extend(lit("✓".to_owned(), &fitter.fit(fix), shown.ui.theme.placed, width));
            }
            let wanted = cursor.or(last_stressed).unwrap_or(self.current());
            if fix.is_some() || (!shown.revealed && line.number == wanted) {
                focus = first..rows.len();
            }
        }
        (rows, focus)
    }

    /// The sign and the style of a line that is lit from edge to edge.
    fn highlight(&self, line: &SourceLine) -> Option<(char, Style)> {
        let theme = self.0.ui.theme;
        if line.fix.is_some() && self.0.revealed {
            Some(('✗', theme.rejected))
        } else if self.0.line_cursor.is_some_and(|anchor| line.has(anchor)) {
            Some(('?', theme.asked))
        } else if self.is_stressed(line) {
            Some(('»', theme.current))
        } else if line.number == self.current() && self.marks_current() {
            Some(('▶', theme.current))
        } else {
            None
        }
    }

    fn plain(&self, line: &SourceLine, parts: &[String]) -> Vec<Line<'static>> {
        let (theme, moment) = (self.0.ui.theme, &self.0.moment);
        let has_run = moment
            .lines
            .iter()
            .any(|passed| passed.id.anchor().is_some_and(|anchor| line.has(anchor)));
        let has_returned = self.returned_to() == Some(line.number) && self.0.line_cursor.is_none();
        let mut gutter = vec![
            Span::styled(if has_returned { "↩" } else { " " }, theme.returned),
            Span::styled(
                format!("{:>2} ", line.number),
                if has_run { theme.strong } else { theme.dim },
            ),
        ];
        let board_lines = line.board_lines(self.0.search.order);
        let mut causes = moment.causes.iter().map(|cause| cause.line);
        let culprit = causes.find(|kind| board_lines.contains(kind));
        let style = board_lines.first().map_or(theme.page, |&kind| theme.line(kind).not_bold());
        let mut rows = Vec::new();
        for part in parts {
            let mut row =
                Line::from(std::mem::replace(&mut gutter, vec![" ".repeat(GUTTER).into()]));
            row.push_span(" ".repeat(indent(part)));
            match culprit {
                Some(kind) if self.failed_test() == Some(line.number) => {
                    row.push_span(Span::styled(part.trim_start().to_owned(), theme.culprit(kind)))
                }
                _ => row.extend(coloured(part.trim_start(), style, theme.keyword)),
            }
            rows.push(row);
        }
        rows
    }
}

/// The `gutter` stands before the first of the `parts`.
fn lit(mut gutter: String, parts: &[String], style: Style, width: usize) -> Vec<Line<'static>> {
    let row = |part: &String| {
        let text = format!("{:GUTTER$}{part}", std::mem::take(&mut gutter));
        Line::styled(format!("{text:width$}"), style)
    };
    parts.iter().map(row).collect()
}

impl Widget for CodePane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (ui, language) = (self.0.ui, self.0.listing.code.title());
        let block =
            ui.pane(&ui.counted_from_zero("pane.code")).title(ui.aside(language, ui.theme.dim));
        let inner = block.inner(area);
        block.render(area, buffer);
        let (mut rows, focus) = self.rows(inner.width.into());
        // What comes next stays in view too.
        let shown = window_over(rows.len(), inner.height.into(), focus.start..focus.end + 1);
        Text::from_iter(rows.drain(shown)).render(inner, buffer);
    }
}

/// Makes a listing fit a narrow pane: by half the indentation, and then by more rows.
struct LineFolder {
    margin: usize,
    is_tight: bool,
    width: usize,
}

impl LineFolder {
    fn new(lines: &[SourceLine], width: usize) -> LineFolder {
        let margin = indent(&lines[0].text);
        let mut body = lines.iter().filter(|line| indent(&line.text) > margin);
        LineFolder { margin, width, is_tight: body.any(|line| line.text.len() - margin > width) }
    }

    fn fit(&self, text: &str) -> Vec<String> {
        let depth = indent(text).saturating_sub(self.margin) / if self.is_tight { 2 } else { 1 };
        fold_code(&format!("{}{}", " ".repeat(depth), text.trim_start()), self.width)
    }
}

pub fn coloured(code: &str, style: Style, keyword_style: Style) -> Vec<Span<'static>> {
    let characters: Vec<char> = code.chars().collect();
    let is_name = |c: &char| c.is_alphanumeric() || *c == '_';
    let span = |word: String| {
        let is_keyword = KEYWORDS.contains(&word.as_str());
        Span::styled(word, if is_keyword { keyword_style } else { style })
    };
    characters.chunk_by(|a, b| is_name(a) == is_name(b)).map(String::from_iter).map(span).collect()
}
