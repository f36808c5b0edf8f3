//! A question about the search, and the score at the end of a quiz.

use super::block::{Block, Choice, RichText, Target};
use crate::app::screens::{QuizScreen, Screen};
use crate::app::{Action, ActiveQuestion};
use crate::classroom::{Answer, KindScore, Quiz};
use crate::ui::context::UiContext;
use crate::ui::shown::ShownState;
use crate::ui::widgets::question::QuestionPane;
use nqueens_text::{Message, msg};

/// Returns the screen's question or score, or nothing if it has neither.
pub fn blocks(screen: &Screen, shown: &ShownState) -> Vec<Block> {
    match screen {
        Screen::Quiz(screen) if screen.shows_score() => score(shown.ui, screen),
        Screen::Quiz(screen) => {
            question(&QuestionPane { shown, watch: &screen.watch, quiz: Some(&screen.quiz) })
        }
        Screen::Watch(watch) if watch.has_question() => {
            question(&QuestionPane { shown, watch, quiz: None })
        }
        _ => Vec::new(),
    }
}

fn question(pane: &QuestionPane) -> Vec<Block> {
    let shown = pane.shown;
    let ui = shown.ui;
    let paragraph =
        |message: &Message, style| Block::Paragraph(RichText::from_message(ui, message, style));
    let mut blocks = Vec::new();
    if let Some(quiz) = pane.quiz {
        blocks.push(Block::Heading(score_so_far(ui, quiz), pane.progress_line(quiz).into()));
    }
    let Some(asking) = pane.watch.shown_question() else {
        blocks.push(paragraph(&msg!("question.watch"), ui.theme.page));
        return blocks;
    };
    let question = &asking.question;
    blocks.push(paragraph(&question.prompt(&shown.listing, ui.prefs.base), ui.theme.accent));
    let (status, style) = pane.status(asking);
    blocks.push(paragraph(&status, style));
    if asking.outcome.is_some() {
        blocks.push(paragraph(&question.explanation(&shown.listing, ui.prefs.base), ui.theme.page));
        return blocks;
    }
    let mut choices = answer_choices(shown, asking);
    choices.push(Choice::action(ui.translate("key.show-answer"), Action::ShowAnswer));
    blocks.push(Block::Row(choices));
    blocks
}

/// Returns a button for each possible answer. Squares and flags are too many for buttons, so they
/// are tapped in their panes.
fn answer_choices(shown: &ShownState, asking: &ActiveQuestion) -> Vec<Choice> {
    let mut choices = Vec::new();
    for option in asking.question.options().concat() {
        let number = match option {
            Answer::Square(_) | Answer::Element(_) => continue,
            Answer::Number(number) => number,
            Answer::Line(anchor) => shown.listing.line(anchor).number,
        };
        let choice = Choice::action(number.to_string(), Action::GiveAnswer(option));
        choices.push(choice.selected_if(asking.cursor == Some(option)));
    }
    choices
}

fn score_so_far(ui: UiContext, quiz: &Quiz) -> RichText {
    let score = quiz.score_message();
    RichText::from_message(ui, &score, ui.theme.accent)
}

fn score(ui: UiContext, screen: &QuizScreen) -> Vec<Block> {
    let quiz = &screen.quiz;
    let heading = Block::Heading(ui.translate("quiz.title").into(), score_so_far(ui, quiz));
    if quiz.answered.is_empty() {
        return vec![heading, Block::Paragraph(ui.translate("question.over").into())];
    }
    let selected = screen.selected_missed_question().map(|question| question.kind);
    let row = |(index, score): (usize, &KindScore)| {
        let kind = ui.translate(&format!("quiz.{}", score.kind.into_str()));
        let text = format!("{kind}: {}/{}", score.correct_answer_count, score.asked);
        if score.first_missed.is_none() {
            return Choice::new(RichText::styled(format!("✓ {text}"), ui.theme.good), None);
        }
        let label = format!("✗ {text} · {}", ui.translate("hint.look-again"));
        Choice::new(label, Some(Target::Action(Action::Choose(index))))
            .selected_if(selected == Some(score.kind))
    };
    vec![heading, Block::List(quiz.scores_by_kind().iter().enumerate().map(row).collect())]
}
