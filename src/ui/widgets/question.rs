//! The pane that shows a question, the answer under the cursor, and finally the verdict with its
//! reason.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::legend;
use crate::app::screens::WatchScreen;
use crate::app::{ActiveQuestion, AnswerOutcome};
use crate::classroom::{Answer, QUESTION_COUNT, Quiz};
use crate::ui::shown::ShownState;
use nqueens_text::names::{self, BoardNotation};
use nqueens_text::{Message, PlaceholderValue, msg};

/// A pane of this height has room to spare after the longest question and its explanation.
const MIN_ROWS_FOR_PROGRESS: u16 = 13;
/// A pane of this height also has room for the legend.
const MIN_ROWS_FOR_LEGEND: u16 = 22;
const LEGEND_MARKS: [&str; 4] = ["mark.queen", "mark.tried", "mark.searched", "mark.dead-end"];
/// The width of a number's button and the gap after it.
const BUTTON_PITCH: u16 = 4;

#[derive(Clone, Copy)]
enum Section {
    Text,
    /// The row of buttons for a numeric answer.
    Numbers,
}

pub struct QuestionPane<'a> {
    pub shown: &'a ShownState<'a>,
    pub watch: &'a WatchScreen,
    pub quiz: Option<&'a Quiz>,
}

impl QuestionPane<'_> {
    /// Returns a height that fits the longest question with its verdict and reason.
    pub fn height(width: u16) -> u16 {
        match width {
            76.. => 6,
            42.. => 9,
            _ => 11,
        }
    }

    /// Returns the pane's paragraphs from top to bottom. A spacious pane separates them with blank
    /// rows, and shows the quiz's progress first.
    fn paragraphs(&self, area: Rect) -> Vec<(Section, Vec<Line<'static>>)> {
        let ui = self.shown.ui;
        let base = ui.prefs.base;
        let wrap = |message: &Message, style| ui.wrap_message(message, style, area.width);
        let mut paragraphs = Vec::new();
        if let Some(quiz) = self.quiz
            && area.height >= MIN_ROWS_FOR_PROGRESS
        {
            paragraphs.push((Section::Text, vec![self.progress_line(quiz)]));
        }
        let Some(asking) = self.watch.shown_question() else {
            paragraphs.push((Section::Text, wrap(&msg!("question.watch"), ui.theme.page)));
            return paragraphs;
        };
        let question = &asking.question;
        let prompt = wrap(&question.prompt(&self.shown.listing, base), ui.theme.accent);
        paragraphs.push((Section::Text, prompt));
        if asking.outcome.is_none() || area.height >= MIN_ROWS_FOR_PROGRESS {
            paragraphs.extend(self.number_buttons(asking, area.width));
        }
        let (status, style) = self.status(asking);
        paragraphs.push((Section::Text, wrap(&status, style)));
        if asking.outcome.is_some() {
            let reason = wrap(&question.explanation(&self.shown.listing, base), ui.theme.page);
            paragraphs.push((Section::Text, reason));
        }
        paragraphs
    }

    /// Returns the rows of the pane below its title, each with the section that it belongs to.
    fn rows(&self, area: Rect) -> Vec<(Section, Line<'static>)> {
        let paragraphs = self.paragraphs(area);
        let spaced_height: usize = paragraphs.iter().map(|(_, lines)| 1 + lines.len()).sum();
        let mut rows = Vec::new();
        for (section, lines) in paragraphs {
            if spaced_height < area.height.into() {
                rows.push((Section::Text, Line::default()));
            }
            rows.extend(lines.into_iter().map(|line| (section, line)));
        }
        rows
    }

    /// Explains the marks on the board, in the rows at the bottom that no question needs.
    fn render_legend(&self, area: Rect, buffer: &mut Buffer) {
        let ui = self.shown.ui;
        let marks = legend::board_marks(ui);
        let wanted = marks.iter().filter(|(.., key)| LEGEND_MARKS.contains(key));
        let lines: Vec<_> = wanted.map(|mark| legend::line(ui, mark)).collect();
        let height = 1 + lines.len() as u16;
        if area.height >= MIN_ROWS_FOR_LEGEND {
            let bottom = Rect { y: area.bottom() - height - 1, height, ..area };
            let block = ui.pane_block(ui.translate("pane.marks"));
            Paragraph::new(lines).block(block).render(bottom, buffer);
        }
    }

    /// Returns a mark for each question of the quiz: right, wrong, next, or still to come.
    pub fn progress_line(&self, quiz: &Quiz) -> Line<'static> {
        let theme = self.shown.ui.theme;
        let mark = |index: usize| match quiz.answered.get(index) {
            Some(answered) if answered.is_correct() => Span::styled(" ✓", theme.good),
            Some(_) => Span::styled(" ✗", theme.bad),
            None if index == quiz.answered.len() => Span::styled(" ●", theme.strong),
            None => Span::styled(" ○", theme.dim),
        };
        let marks = (0..QUESTION_COUNT).map(mark);
        let title =
            Span::styled(format!("{} ", self.shown.ui.translate("quiz.progress")), theme.dim);
        Line::from_iter([title].into_iter().chain(marks))
    }

    /// Returns a button for each possible answer, if the answer is a number and the buttons fit.
    fn number_buttons(
        &self,
        asking: &ActiveQuestion,
        width: u16,
    ) -> Option<(Section, Vec<Line<'static>>)> {
        let theme = self.shown.ui.theme;
        let mut line = Line::default();
        for option in asking.question.options().concat() {
            let Answer::Number(number) = option else { return None };
            let style = if asking.cursor == Some(option) { theme.cursor } else { theme.current };
            line.push_span(Span::styled(format!("{number:^3}"), style));
            line.push_span(" ");
        }
        if line.width() > usize::from(width) + 1 {
            return None;
        }
        Some((Section::Numbers, vec![line]))
    }

    /// Returns the number whose button is at a screen position, when the pane fills `area`.
    pub fn number_at(&self, area: Rect, at: Position) -> Option<Answer> {
        let row = at.y.checked_sub(area.y + 1)?;
        let Some((Section::Numbers, _)) = self.rows(area).get(usize::from(row)) else {
            return None;
        };
        Some(Answer::Number(((at.x - area.x) / BUTTON_PITCH).into()))
    }

    /// Returns the sentence that says how to answer, what has been chosen, or whether it was right.
    pub fn status(&self, asking: &ActiveQuestion) -> (Message, Style) {
        let shown = self.shown;
        let theme = shown.ui.theme;
        let answer: PlaceholderValue = match asking.cursor {
            None if matches!(asking.question.answers[0], Answer::Number(_)) => {
                return (msg!("question.type-number"), theme.dim);
            }
            None => return (msg!("question.choose"), theme.dim),
            Some(Answer::Square(square)) => {
                BoardNotation::new(shown.search, shown.ui.prefs.base).describe_square(square).into()
            }
            Some(Answer::Element(cell)) => {
                names::element_name(&shown.snapshot, cell, shown.search.n)
            }
            Some(Answer::Number(number)) => number.into(),
            Some(Answer::Line(anchor)) => {
                msg!("question.line", line = shown.listing.line(anchor).number).into()
            }
        };
        let (key, style) = match asking.outcome {
            None => ("question.choosing", theme.page),
            Some(AnswerOutcome::Correct) => ("question.right", theme.good),
            Some(AnswerOutcome::Wrong) => ("question.wrong", theme.bad),
            Some(AnswerOutcome::Revealed) => ("question.shown", theme.accent),
        };
        (msg!(key, answer = answer), style)
    }
}

impl Widget for QuestionPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let ui = self.shown.ui;
        let mut block = ui.pane_block(ui.translate("pane.question"));
        if let Some(quiz) = self.quiz {
            let score = quiz.score_message();
            block = block.title(ui.border_note(&ui.format_message(&score), ui.theme.accent));
        }
        let lines: Vec<_> = self.rows(area).into_iter().map(|(_, line)| line).collect();
        Paragraph::new(lines).block(block).render(area, buffer);
        self.render_legend(area, buffer);
    }
}
