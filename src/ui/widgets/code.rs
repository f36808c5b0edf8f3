//! The search's listing, scrolled to the line that is running.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::engine::Event;
use crate::engine::describe::{LineKind, Stage};
use crate::text::listing::SourceLine;
use crate::text::{fitted, indent};
use crate::ui::scroll::window;
use crate::ui::shown::Shown;
use crate::ui::theme::mark;

/// The sign of the running line, its number and a space.
const GUTTER: usize = 4;

const KEYWORDS: &str = "False Mask True bool boolean and break class continue def elif else false for if import in int long not or return static true void while";

pub struct Code<'a>(pub &'a Shown<'a>);

impl Code<'_> {
    /// The rows for the whole of it.
    pub fn height(&self) -> u16 {
        let lines = self.0.listing.excerpt();
        let shown = (0..lines.len()).filter(|&index| !self.is_hidden(lines, index)).count();
        1 + (shown + lines.iter().filter(|line| line.fix.is_some()).count()) as u16
    }

    /// The line that is running. Between steps, a helper's lines count as the line that called it.
    fn current(&self) -> &SourceLine {
        let moment = &self.0.moment;
        let anchor = match moment.lines.last() {
            Some(line) if self.0.by_lines || moment.state.calls.is_empty() => line.anchor,
            _ => moment.state.calls.last().map_or("search", |call| call.line),
        };
        self.0.listing.line(anchor)
    }

    /// On a page whose search has not started, a lit line would pass for what the page is about.
    fn marks_current(&self) -> bool {
        let Shown { moment, parts, by_lines, stressed, .. } = self.0;
        let has_started = *by_lines || moment.event.is_some() || !moment.queens.is_empty();
        stressed.is_empty() && (has_started || parts.is_none())
    }

    /// The line to which a call has just returned.
    fn returned_to(&self) -> Option<usize> {
        let moment = &self.0.moment;
        let anchor = if self.0.by_lines {
            moment.lines.last().filter(|line| line.kind == LineKind::Return)?;
            moment.state.calls.last()?.line
        } else {
            moment.left_call.as_ref()?;
            self.0.listing.has("recurse").then_some("recurse")?
        };
        Some(self.0.listing.line(anchor).number)
    }

    /// The line of the test that refused the square.
    fn failed_test(&self) -> Option<usize> {
        let moment = &self.0.moment;
        let Some(Event::Reject(..)) = moment.event else { return None };
        let tests = moment.lines.iter().filter(|line| line.stage == Stage::Test);
        let mut lines = tests.map(|line| self.0.listing.line(line.anchor));
        Some(lines.rfind(|line| !line.board_lines(self.0.search.order).is_empty())?.number)
    }

    fn is_stressed(&self, line: &SourceLine) -> bool {
        line.anchor().is_some_and(|anchor| self.0.stressed.contains(&anchor))
    }

    /// A closing brace goes with the line that opens it, and any other bare line with the next.
    fn is_hidden(&self, lines: &[SourceLine], index: usize) -> bool {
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

    fn row(&self, line: &SourceLine, text: String, width: usize) -> Line<'static> {
        let (theme, moment) = (self.0.ui.theme, &self.0.moment);
        let number = format!("{:>2} ", line.number);
        if line.fix.is_some() && self.0.revealed {
            return Line::styled(format!("{:width$}", format!("✗{number}{text}")), theme.rejected);
        }
        if self.0.line_cursor.is_some_and(|anchor| line.has(anchor)) {
            return Line::styled(format!("{:width$}", format!("?{number}{text}")), theme.asked);
        }
        if self.is_stressed(line) {
            return Line::styled(format!("{:width$}", format!("»{number}{text}")), theme.current);
        } else if line.number == self.current().number && self.marks_current() {
            return Line::styled(format!("{:width$}", format!("▶{number}{text}")), theme.current);
        }
        let has_run = moment.lines.iter().any(|passed| line.has(passed.anchor));
        let sign = if self.returned_to() == Some(line.number) && self.0.line_cursor.is_none() {
            "↩"
        } else {
            " "
        };
        let code = text.trim_start();
        let mut row = Line::from(vec![
            Span::styled(sign, theme.returned),
            Span::styled(number, if has_run { theme.strong } else { theme.dim }),
            Span::raw(" ".repeat(text.len() - code.len())),
        ]);
        let board_lines = line.board_lines(self.0.search.order);
        let culprit =
            moment.causes.iter().map(|cause| cause.line).find(|kind| board_lines.contains(kind));
        match culprit {
            Some(kind) if self.failed_test() == Some(line.number) => {
                row.push_span(Span::styled(code.to_owned(), theme.culprit(kind)))
            }
            _ => row.extend(coloured(
                code,
                board_lines.first().map_or(theme.page, |&kind| theme.line(kind)),
                theme.keyword,
            )),
        }
        for kind in board_lines {
            row.push_span(Span::styled(format!(" {}", mark(kind)), theme.line(kind)));
        }
        row
    }

    /// What runs over from `first`, lit if that is.
    fn second_row(&self, first: &Line, rest: &str, width: usize) -> Line<'static> {
        let (theme, text) = (self.0.ui.theme, format!("{:GUTTER$}{rest}", ""));
        if first.style == Style::default() {
            Line::from(coloured(&text, theme.page, theme.keyword))
        } else {
            Line::styled(format!("{text:width$}"), first.style)
        }
    }
}

impl Widget for Code<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (ui, listing) = (self.0.ui, &self.0.listing);
        let block =
            ui.pane(ui.word("pane.code")).title(ui.aside(listing.code.title(), ui.theme.dim));
        let inner = block.inner(area);
        block.render(area, buffer);

        let (lines, width) = (listing.excerpt(), usize::from(inner.width));
        let fitter = Fitter::new(lines, width.saturating_sub(GUTTER));
        let (mut rows, mut focus) = (Vec::new(), 0);
        let last_stressed =
            lines.iter().rfind(|line| self.is_stressed(line)).map(|line| line.number);
        let cursor = self.0.line_cursor.map(|anchor| listing.line(anchor).number);
        for (index, line) in lines.iter().enumerate() {
            if self.is_hidden(lines, index) {
                continue;
            }
            let (text, rest) = fitter.fit(&line.text);
            let row = self.row(line, text, width);
            let rest = rest.map(|rest| self.second_row(&row, &rest, width));
            rows.push(row);
            rows.extend(rest);
            if let Some(fix) = &line.fix
                && self.0.revealed
            {
                rows.push(Line::styled(
                    format!(
                        "{:width$}",
                        format!("✓   {}", fitted(&fitter.indented(fix), fitter.width))
                    ),
                    ui.theme.placed,
                ));
            }
            let is_focus = if self.0.revealed {
                line.fix.is_some()
            } else {
                line.number == cursor.or(last_stressed).unwrap_or(self.current().number)
            };
            if is_focus {
                focus = rows.len() - 1;
            }
        }
        let shown = window(rows.len(), inner.height.into(), focus);
        Text::from_iter(rows.drain(shown)).render(inner, buffer);
    }
}

/// Makes a listing fit a narrow pane: by half the indentation, and by breaking a function's
/// parameters after a comma, or an assignment after its sign. What is shown can be copied, unless
/// it ends in an ellipsis.
struct Fitter {
    margin: usize,
    is_tight: bool,
    width: usize,
}

impl Fitter {
    fn new(lines: &[SourceLine], width: usize) -> Fitter {
        let margin = indent(&lines[0].text);
        let mut body = lines.iter().filter(|line| indent(&line.text) > margin);
        Fitter { margin, width, is_tight: body.any(|line| line.text.len() - margin > width) }
    }

    fn indented(&self, text: &str) -> String {
        let depth = indent(text).saturating_sub(self.margin) / if self.is_tight { 2 } else { 1 };
        format!("{}{}", " ".repeat(depth), text.trim_start())
    }

    /// The row, and what runs over into a second.
    fn fit(&self, text: &str) -> (String, Option<String>) {
        let line = self.indented(text);
        match self.break_in(&line) {
            Some(at) => {
                let (start, rest) = line.split_at(at);
                let rest = format!("{}{}", " ".repeat(indent(start) + 5), rest);
                (start.to_owned(), Some(fitted(&rest, self.width)))
            }
            None => (fitted(&line, self.width), None),
        }
    }

    /// Python may not break an assignment, and has no semicolon.
    fn break_in(&self, line: &str) -> Option<usize> {
        let start = line.get(..self.width).filter(|_| line.len() > self.width)?;
        if indent(line) == 0 {
            start.rfind(',').map(|comma| comma + 1)
        } else {
            start.find(" = ").filter(|_| line.ends_with(';')).map(|space| space + 2)
        }
    }
}

pub fn coloured(code: &str, style: Style, keyword_style: Style) -> Vec<Span<'static>> {
    let characters: Vec<char> = code.chars().collect();
    let is_name = |c: &char| c.is_alphanumeric() || *c == '_';
    let span = |word: String| {
        let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == word);
        Span::styled(word, if is_keyword { keyword_style } else { style })
    };
    characters.chunk_by(|a, b| is_name(a) == is_name(b)).map(String::from_iter).map(span).collect()
}
