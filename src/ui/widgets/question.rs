//! The pane that shows a question, the answer under the cursor, and finally the verdict with its
//! reason.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use crate::app::screens::WatchScreen;
use crate::app::{ActiveQuestion, AnswerOutcome};
use crate::classroom::{Answer, Quiz};
use crate::ui::shown::ShownState;
use nqueens_text::names::{self, BoardNotation};
use nqueens_text::{PlaceholderValue, msg};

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

    fn lines(&self, question_state: &ActiveQuestion, width: u16) -> Vec<Line<'static>> {
        let shown = self.shown;
        let ui = self.shown.ui;
        let base = self.shown.ui.prefs.base;
        let answer: PlaceholderValue = match question_state.cursor {
            Answer::Square(square) => {
                BoardNotation::new(shown.search, base).describe_square(square).into()
            }
            Answer::Element(cell) => names::element_name(&shown.snapshot, cell, shown.search.n),
            Answer::Number(number) => number.into(),
            Answer::Line(anchor) => {
                msg!("question.line", line = shown.listing.line(anchor).number).into()
            }
        };
        let (key, style) = match question_state.outcome {
            None => ("question.choosing", ui.theme.page),
            Some(AnswerOutcome::Correct) => ("question.right", ui.theme.good),
            Some(AnswerOutcome::Wrong) => ("question.wrong", ui.theme.bad),
            Some(AnswerOutcome::Revealed) => ("question.shown", ui.theme.accent),
        };
        let mut lines = ui.wrap_message(
            &question_state.question.prompt(&shown.listing, base),
            ui.theme.strong,
            width,
        );
        lines.extend(ui.wrap_message(&msg!(key, answer = answer), style, width));
        if question_state.outcome.is_some() {
            lines.extend(ui.wrap_message(
                &question_state.question.explanation(&shown.listing, base),
                ui.theme.page,
                width,
            ));
        }
        lines
    }
}

impl Widget for QuestionPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let ui = self.shown.ui;
        let width = area.width;
        let mut block = ui.pane_block(ui.translate("pane.question"));
        if let Some(quiz) = self.quiz {
            let score = msg!(
                "question.score",
                right = quiz.correct_answer_count(),
                asked = quiz.answered.len(),
                seed = quiz.seed.to_string()
            );
            block = block.title(ui.border_note(&ui.format_message(&score), ui.theme.accent));
        }
        let lines = match self.watch.interaction.question() {
            Some(question_state) if question_state.is_shown(self.watch.run()) => {
                self.lines(question_state, width)
            }
            _ => ui.wrap_message(&msg!("question.watch"), ui.theme.page, width),
        };
        Paragraph::new(lines).block(block).render(area, buffer);
    }
}
