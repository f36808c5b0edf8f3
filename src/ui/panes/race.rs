//! One side of a comparison: its board, its sentence and its figures.

use super::Pane;
use crate::engine::Run;
use crate::text::msg;
use crate::ui::board::{self, Scene};
use crate::ui::canvas::Canvas;
use crate::ui::{narration, status};

pub fn draw(canvas: &mut Canvas, pane: Pane, run: &Run) {
    match pane {
        Pane::RaceBoard(_) => {
            let name = run.search().algorithm.name();
            let about = canvas.say(&crate::text::names::about(run.search()));
            board::draw(canvas, &Scene::of_run(run), &format!("{name} · {about}"));
        }
        Pane::RaceSentence(_) => narration::step(&mut canvas.inset(1, 0), run),
        _ => figures(&mut canvas.inset(1, 0), run),
    }
}

fn figures(canvas: &mut Canvas, run: &Run) {
    let (theme, counters, width) = (canvas.theme, run.counters(), canvas.width());
    status::figures(
        &mut canvas.part(0, 0, width, 1),
        &[("counter.tests", counters.tests), ("counter.placed", counters.placed)],
    );
    let reads = run.reads().unwrap_or(0);
    status::figures(
        &mut canvas.part(0, 1, width, 1),
        &[("counter.solutions", counters.solutions), ("stats.reads", reads)],
    );
    if run.is_finished() {
        let mut banner = canvas.part(0, 2, width, 1);
        banner.fill(theme.placed);
        banner.put_centred(
            0,
            &banner.say(&msg!("status.done-in", tests = counters.tests)),
            theme.placed,
        );
    } else {
        canvas.put(0, 2, &"─".repeat(width), theme.border);
        let done = (run.rough_fraction().unwrap_or(0.0) * width as f64) as usize;
        canvas.put(0, 2, &format!("{}●", "━".repeat(done)), theme.accent);
    }
}
