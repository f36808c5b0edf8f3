//! The search's listing, scrolled to the line that is running.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::ui::scroll::window_over;
use crate::ui::shown::Shown;
use nqueens_engine::describe::{LineId, LineKind, Stage};
use nqueens_engine::{Event, RemovableLine};
use nqueens_text::listing::SourceLine;
use nqueens_text::{self, indent_width, wrap_code};

/// No window is higher, and no picture.
const MOST_ROWS: usize = 400;

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "False", "Mask", "True", "bool", "boolean", "and", "break", "class",
    "continue", "def", "elif", "else", "false", "for", "if", "import",
    "in", "int", "long", "not", "or", "return", "static", "true",
    "void", "while",
];

/// A row, with the number of the line that it is a part of.
type NumberedRow = (usize, Line<'static>);

pub struct CodePane<'a>(pub &'a Shown<'a>);

impl CodePane<'_> {
    /// The rows for the whole of it.
    pub fn height(&self, width: u16) -> u16 {
        let lines = self.0.listing.search_lines();
        let fitter = LineFolder::new(lines, usize::from(width).saturating_sub(self.gutter()));
        let shown = (0..lines.len()).filter(|&index| !self.is_hidden(lines, index));
        let texts = shown
            .flat_map(|index| [&lines[index].text].into_iter().chain(&lines[index].fixed_text));
        1 + texts.map(|text| fitter.fit(text).len()).sum::<usize>().min(MOST_ROWS) as u16
    }

    /// The columns of a line's sign, its number and a space.
    fn gutter(&self) -> usize {
        self.0.listing.search_lines().last().map_or(0, |line| line.number.to_string().len()).max(2)
            + 2
    }

    /// The line that is running. Between steps, a helper's lines count as the line that called it.
    fn current(&self) -> Option<usize> {
        let (moment, listing) = (&self.0.moment, &self.0.listing);
        let line = match (moment.lines.last(), moment.state.calls.last()) {
            (Some(line), None) => line.id,
            (Some(line), _) if self.0.is_by_lines() => line.id,
            (_, Some(call)) => call.line,
            (None, None) => listing.student_file.is_none().then_some(LineId::SEARCH)?,
        };
        Some(listing.number(line))
    }

    /// The line of a student's first mistake, and whether the screen is at that mistake.
    fn blamed(&self) -> Option<(usize, bool)> {
        let (line, at) = (self.0.listing.student_file.as_ref()?.first_fault_line?, self.0.at?);
        Some((line, at.subject.flaw(at).is_some()))
    }

    /// On a page whose search has not started, a lit line would pass for what the page is about.
    fn marks_current(&self) -> bool {
        let Shown { moment, focus, .. } = self.0;
        let has_started =
            self.0.is_by_lines() || moment.event.is_some() || !moment.queens.is_empty();
        focus.stressed.is_empty() && (has_started || focus.parts.is_none()) && !self.0.is_over()
    }

    /// The line to which a call has just returned.
    fn returned_to(&self) -> Option<usize> {
        let moment = &self.0.moment;
        let line = if self.0.is_by_lines() {
            moment.lines.last().filter(|line| line.kind == LineKind::Return)?;
            moment.state.calls.last()?.line
        } else {
            moment.returned_search_call.as_ref()?;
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
        line.anchor().is_some_and(|anchor| self.0.focus.stressed.contains(&anchor))
    }

    /// A closing brace goes with the line that opens it, and any other bare line with the next.
    fn is_hidden(&self, lines: &[SourceLine], index: usize) -> bool {
        if self.0.focus.hidden.is_empty() {
            return false;
        }
        let owner = if lines[index].text.trim() == "}" {
            let depth = indent_width(&lines[index].text);
            lines[..index]
                .iter()
                .rfind(|line| indent_width(&line.text) == depth && line.text.ends_with('{'))
        } else {
            lines[index..].iter().find(|line| line.anchor().is_some())
        };
        // A helper goes with the line that defines it.
        let margin = indent_width(&lines[0].text);
        let is_definition =
            |line: &&SourceLine| indent_width(&line.text) == margin && line.text.contains('(');
        let function = lines[..=index].iter().rfind(is_definition);
        [owner, function]
            .into_iter()
            .flatten()
            .filter_map(SourceLine::anchor)
            .any(|anchor| self.0.focus.hidden.contains(&anchor))
    }

    /// The line that can be left out which is drawn on a row of the window.
    pub fn line_at(&self, area: Rect, y: u16) -> Option<RemovableLine> {
        let rows = self.rows_in_view(self.0.ui.pane("").inner(area));
        let &(number, _) = rows.get(usize::from(y.checked_sub(area.y + 1)?))?;
        let is_it = |line: &RemovableLine| {
            line.anchors().any(|it| self.0.listing.line(it).number == number)
        };
        let lines = if self.0.listing.student_file.is_none() {
            self.0.search.removable_lines()
        } else {
            &[]
        };
        lines.iter().copied().find(is_it)
    }

    fn rows_in_view(&self, room: Rect) -> Vec<NumberedRow> {
        let (mut rows, focus) = self.rows(room.width.into());
        // What comes next stays in view too.
        let ahead =
            if self.0.listing.student_file.is_some() { usize::from(room.height) / 4 } else { 1 };
        let shown = window_over(rows.len(), room.height.into(), focus.start..focus.end + ahead);
        rows.drain(shown).collect()
    }

    /// Every row, and those that have to be in view.
    fn rows(&self, width: usize) -> (Vec<NumberedRow>, Range<usize>) {
        let (shown, lines) = (self.0, self.0.listing.search_lines());
        let fitter = LineFolder::new(lines, width.saturating_sub(self.gutter()));
        let last_stressed =
            lines.iter().rfind(|line| self.is_stressed(line)).map(|line| line.number);
        let cursor = shown.cursor.line().map(|anchor| shown.listing.line(anchor).number);
        let blamed = self.blamed().filter(|&(_, is_here)| is_here).map(|(line, _)| line);
        let fixed = lines.iter().find(|line| line.fixed_text.is_some()).map(|line| line.number);
        let wanted = fixed.or(blamed).or(cursor).or(last_stressed).or(self.current());
        let current = self.current().filter(|_| self.marks_current());
        let (mut rows, mut focus, theme) = (Vec::new(), 0..0, shown.ui.theme);
        for (index, line) in lines.iter().enumerate() {
            if self.is_hidden(lines, index) {
                continue;
            }
            let (first, parts, number) = (rows.len(), fitter.fit(&line.text), Some(line.number));
            let lit = |sign, style| self.lit(sign, number, &parts, style, width);
            let mut drawn = if line.is_removed {
                let style = if number == cursor { theme.asked } else { theme.bad };
                self.struck(line.number, &parts, style)
            } else if number == fixed || number == blamed {
                lit('✗', theme.rejected)
            } else if number == cursor {
                lit('?', theme.asked)
            } else if self.is_stressed(line) {
                lit('»', theme.current)
            } else if number == current {
                lit('▶', theme.current)
            } else {
                self.plain(line, &parts)
            };
            if let Some(fix) = &line.fixed_text {
                drawn.extend(self.lit('✓', None, &fitter.fit(fix), theme.placed, width));
            }
            rows.extend(drawn.into_iter().map(|row| (line.number, row)));
            if number == wanted {
                focus = first..rows.len();
            }
        }
        (rows, focus)
    }

    /// The `parts` of a line that is lit from edge to edge.
    fn lit(
        &self,
        sign: char,
        number: Option<usize>,
        parts: &[String],
        style: Style,
        width: usize,
    ) -> Vec<Line<'static>> {
        let (columns, digits) = (self.gutter(), self.gutter() - 2);
        let mut gutter =
            format!("{sign}{:>digits$}", number.map_or(String::new(), |it| it.to_string()));
        let row = |part: &String| {
            let mut row =
                Line::styled(format!("{:columns$}{part}", std::mem::take(&mut gutter)), style);
            row.push_span(" ".repeat(width.saturating_sub(row.width())));
            row
        };
        parts.iter().map(row).collect()
    }

    /// Not every terminal strikes text through, so it has a sign too.
    fn struck(&self, number: usize, parts: &[String], style: Style) -> Vec<Line<'static>> {
        let (columns, digits) = (self.gutter(), self.gutter() - 2);
        let mut gutter = format!("✗{number:>digits$}");
        let row = |part: &String| {
            let margin =
                format!("{:1$}", std::mem::take(&mut gutter), columns + indent_width(part));
            let code = Span::styled(part.trim_start().to_owned(), style.crossed_out());
            Line::from(vec![Span::styled(margin, style), code])
        };
        parts.iter().map(row).collect()
    }

    fn plain(&self, line: &SourceLine, parts: &[String]) -> Vec<Line<'static>> {
        let (theme, moment) = (self.0.ui.theme, &self.0.moment);
        let has_run = moment
            .lines
            .iter()
            .any(|passed| passed.id.anchor().is_some_and(|anchor| line.has(anchor)));
        let has_returned =
            self.returned_to() == Some(line.number) && self.0.cursor.line().is_none();
        let sign = match self.blamed() {
            Some((blamed, _)) if blamed == line.number => Span::styled("✗", theme.bad),
            _ => Span::styled(if has_returned { "↩" } else { " " }, theme.returned),
        };
        let number = format!("{:>1$} ", line.number, self.gutter() - 2);
        let mut gutter =
            vec![sign, Span::styled(number, if has_run { theme.strong } else { theme.dim })];
        let board_lines = line.board_lines(self.0.search.order);
        let mut causes = moment.causes.iter().map(|cause| cause.line);
        let culprit = causes.find(|kind| board_lines.contains(kind));
        let style = board_lines.first().map_or(theme.page, |&kind| theme.line(kind).not_bold());
        let comment = self.0.listing.student_file.as_ref().and_then(|own| own.comment_marker);
        let (mut rows, mut is_in_comment) = (Vec::new(), false);
        for part in parts {
            let mut row =
                Line::from(std::mem::replace(&mut gutter, vec![" ".repeat(self.gutter()).into()]));
            row.push_span(" ".repeat(indent_width(part)));
            match culprit {
                Some(kind) if self.failed_test() == Some(line.number) => {
                    row.push_span(Span::styled(part.trim_start().to_owned(), theme.culprit(kind)))
                }
                _ => {
                    let part = part.trim_start();
                    let start = if is_in_comment {
                        Some(0)
                    } else {
                        comment.and_then(|sign| part.find(sign))
                    };
                    let (code, comment) = part.split_at(start.unwrap_or(part.len()));
                    row.extend(coloured(code, style, theme.keyword));
                    row.push_span(Span::styled(comment.to_owned(), theme.dim));
                    is_in_comment = start.is_some();
                }
            }
            rows.push(row);
        }
        rows
    }
}

impl Widget for CodePane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (ui, listing) = (self.0.ui, &self.0.listing);
        let (title, aside) = match &listing.student_file {
            Some(own) => (ui.say(&own.title), ui.say(&own.subtitle)),
            None => (ui.counted_from_zero("pane.code"), listing.code.title().to_owned()),
        };
        let block = ui.pane(&title).title(ui.aside(&aside, ui.theme.dim));
        let inner = block.inner(area);
        block.render(area, buffer);
        let rows = self.rows_in_view(inner).into_iter().map(|(_, row)| row);
        Text::from_iter(rows).render(inner, buffer);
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
        let written = lines.iter().filter(|line| !line.text.trim().is_empty());
        let margin = written.map(|line| indent_width(&line.text)).min().unwrap_or(0);
        let mut body = lines.iter().filter(|line| indent_width(&line.text) > margin);
        LineFolder {
            margin,
            width,
            is_tight: body.any(|line| nqueens_text::display_width(&line.text) - margin > width),
        }
    }

    fn fit(&self, text: &str) -> Vec<String> {
        let depth =
            indent_width(text).saturating_sub(self.margin) / if self.is_tight { 2 } else { 1 };
        wrap_code(&format!("{}{}", " ".repeat(depth), text.trim_start()), self.width)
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
