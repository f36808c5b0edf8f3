//! A question, the answer under the cursor, and then the verdict with its reason.

use crate::app::{App, Asking, Verdict};
use crate::classroom::Answer;
use crate::text::names::{self, Names};
use crate::text::{Value, msg};
use crate::ui::canvas::Canvas;

pub fn draw(pane: &mut Canvas, app: &App) {
    let theme = pane.theme;
    let mut frame = pane.frame(pane.word("pane.question"));
    let mut inner = frame.inset(1, 0);
    let Some(watch) = app.screen().watched() else { return };
    match &watch.asking {
        Some(asking) if asking.verdict.is_some() || watch.open_question().is_some() => {
            ask(&mut inner, app, watch.run(), asking)
        }
        Some(_) => _ = inner.paragraph(0, &msg!("question.watch"), theme.page),
        None => _ = inner.paragraph(0, &msg!("question.over"), theme.strong),
    }
    if let crate::app::screens::Screen::Quiz(screen) = app.screen() {
        let quiz = &screen.quiz;
        let score = msg!(
            "question.score",
            right = quiz.right,
            asked = quiz.asked,
            seed = quiz.seed.to_string()
        );
        pane.footnote(&pane.say(&score), theme.accent);
    }
}

fn ask(canvas: &mut Canvas, app: &App, run: &crate::engine::Run, asking: &Asking) {
    let (theme, base, question) = (canvas.theme, canvas.prefs.base, &asking.question);
    let shown = crate::ui::shown::Shown::of(app);
    let y = canvas.paragraph(0, &question.prompt(base), theme.strong) + 1;
    let answer: Value = match asking.cursor(run) {
        Answer::Square(square) => Names::of(app.search(), base).square(square).into(),
        Answer::Cell(cell) => names::cell(&shown.moment, cell, app.search().n),
    };
    let (key, style) = match asking.verdict {
        None => ("question.choosing", theme.page),
        Some(Verdict::Right) => ("question.right", theme.good),
        Some(Verdict::Wrong) => ("question.wrong", theme.bad),
        Some(Verdict::Shown) => ("question.shown", theme.accent),
    };
    let y = canvas.paragraph(y, &msg!(key, answer = answer), style);
    if asking.verdict.is_some() {
        canvas.paragraph(y, &question.reason(&shown.listing, base), theme.page);
    }
}
