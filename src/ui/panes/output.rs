//! What a student's program has printed so far besides its steps, and where its first mistake is.

use crate::engine::Run;
use crate::student::replay::Replay;
use crate::text::{msg, printable};
use crate::ui::canvas::Canvas;

pub fn draw(pane: &mut Canvas, replay: &Replay, run: &Run) {
    let theme = pane.theme;
    let title = replay
        .line(run.steps())
        .map_or(msg!("pane.output"), |line| msg!("pane.output-at", line = line));
    let mut inner = pane.frame(&pane.say(&title));
    let newest: Vec<_> = replay.output(run.steps()).rev().take(inner.height()).collect();
    if newest.is_empty() {
        inner.put(1, 0, inner.word("pane.no-output"), theme.dim);
    }
    for (y, line) in newest.iter().rev().enumerate() {
        inner.put(1, y, &printable(line), theme.page);
    }
    match replay.mistake.and_then(|mistake| replay.line(mistake.step)) {
        Some(line) => pane.footnote(&pane.say(&msg!("pane.mistake-at", line = line)), theme.bad),
        None => pane.footnote(pane.word("pane.no-mistake"), theme.good),
    }
}
