//! The results of a quiz: the score for each kind of question, and the step of the first wrong
//! answer to review.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Row, Table, Widget};

use crate::app::screens::QuizScreen;
use crate::classroom::{KindScore, QuestionKind};
use crate::ui::context::UiContext;
use nqueens_text::msg;

/// The title and the table's header take this many rows.
const HEADING_ROWS: u16 = 2;

pub struct ScorePane<'a> {
    pub ui: UiContext,
    pub screen: &'a QuizScreen,
}

impl ScorePane<'_> {
    pub const HEIGHT: u16 = HEADING_ROWS + QuestionKind::IN_QUIZZES.len() as u16;

    /// Returns the index of the kind of question on screen row `y`, when the pane fills `area`.
    pub fn row_at(area: Rect, y: u16) -> Option<usize> {
        y.checked_sub(area.y + HEADING_ROWS).map(usize::from)
    }

    fn row(&self, score: &KindScore) -> Row<'static> {
        let ui = self.ui;
        let selected = self.screen.selected_missed_question().map(|question| question.kind);
        let (marker, style) = match score.first_missed {
            None => ('✓', ui.theme.good),
            Some(_) if selected == Some(score.kind) => ('▶', ui.theme.current),
            Some(_) => ('✗', ui.theme.page),
        };
        let step = score.first_missed.map(|question| {
            ui.format_message(&msg!("status.step", step = question.asked_at_step()))
        });
        Row::new([
            format!("{marker} {}", ui.translate(&format!("quiz.{}", score.kind.into_str()))),
            format!("{}/{}", score.correct_answer_count, score.asked),
            step.unwrap_or_default(),
        ])
        .style(style)
    }
}

impl Widget for ScorePane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let ui = self.ui;
        let quiz = &self.screen.quiz;
        let asked = quiz.answered.len();
        let total = quiz.score_message();
        let block = ui
            .pane_block(ui.translate("quiz.title"))
            .title(ui.border_note(&ui.format_message(&total), ui.theme.accent));
        if asked == 0 {
            let inner = block.inner(area);
            block.render(area, buffer);
            return Line::from(ui.translate("question.over")).render(inner, buffer);
        }
        let headings = Row::new(["", "", ui.translate("hint.look-again")]).style(ui.theme.dim);
        let rows: Vec<Row> = quiz.scores_by_kind().iter().map(|score| self.row(score)).collect();
        Table::new(rows, [Max(24), Length(5), Length(10)])
            .header(headings)
            .block(block)
            .render(area, buffer);
    }
}
