//! The lines above and below the panes.

use super::canvas::Canvas;
use super::layout::Layout;
use super::{hints, narration, timeline};
use crate::app::App;
use crate::app::screens::Screen;
use crate::engine::Piece;
use crate::text::{grouped, msg, width};

pub fn draw(screen: &mut Canvas, layout: &Layout, app: &App) {
    let mut header = screen.within(layout.header);
    let mut header = header.inset(1, 0);
    let start = if let Screen::Manual(_) = app.screen() {
        header.width()
    } else {
        playback(&mut header, app)
    };
    title(&mut header.part(0, 0, start.saturating_sub(2), 1), app);
    hints::draw(&mut screen.within(layout.hints).inset(1, 0), app);
    match app.screen() {
        Screen::Watch(_) | Screen::Quiz(_) | Screen::Replay(_) => {
            let Some(watch) = app.screen().watched() else { return };
            let counters = watch.run().counters();
            let counters = [
                ("counter.tests", counters.tests),
                ("counter.placed", counters.placed),
                ("counter.removed", counters.removed),
                ("counter.solutions", counters.solutions),
            ];
            narration::watched(&mut screen.within(layout.sentence).inset(1, 0), app, watch.run());
            figures(&mut screen.within(layout.counters).inset(1, 0), &counters);
            timeline::draw(&mut screen.within(layout.timeline).inset(1, 0), &watch.player);
        }
        Screen::Manual(by_hand) => {
            let manual = &by_hand.manual;
            let placed = manual.queens().len() as u64;
            let counters =
                [("counter.placed", placed), ("counter.to-go", app.search().n as u64 - placed)];
            narration::by_hand(&mut screen.within(layout.sentence).inset(1, 0), manual);
            figures(&mut screen.within(layout.counters).inset(1, 0), &counters);
        }
        Screen::Compare(_) => {}
    }
}

/// Writes the position, the state and the speed at the right, and returns where they start.
fn playback(line: &mut Canvas, app: &App) -> usize {
    let theme = line.theme;
    let Some(playback) = app.screen().running().playback() else { return line.width() };
    let (state, style) = match () {
        () if app.screen().running().playback().is_some_and(|playback| playback.is_playing()) => {
            ("status.playing", theme.good)
        }
        () if app.screen().running().is_finished() => ("status.finished", theme.accent),
        () => ("status.paused", theme.warning),
    };
    let speed = match playback.speed.rate() {
        Some(rate) if rate >= 1000.0 => msg!("status.speed", rate = rate as u64),
        Some(rate) => msg!("status.speed", rate = rate.to_string()),
        None => msg!("status.speed-max"),
    };
    let position = match (
        app.screen(),
        app.screen().watched().and_then(|watch| watch.player.survey().totals()),
    ) {
        (Screen::Compare(compare), _) => {
            let race = &compare.race;
            let tests = race.runs().map(|run| run.counters().tests);
            msg!(
                if race.is_jumping() { "status.racing-to" } else { "status.test" },
                test = tests[0].max(tests[1])
            )
        }
        (_, Some(totals)) => {
            msg!("status.step-of", step = app.screen().running().position(), total = totals.steps)
        }
        (_, None) => msg!("status.step", step = app.screen().running().position()),
    };
    let stops = if playback.pause_at_solutions { " ◆" } else { "" };
    let mut x =
        line.put_right(line.width(), 0, &format!(" · {}{stops}", line.say(&speed)), theme.dim);
    x = line.put_right(x, 0, line.word(state), style);
    x = line.put_right(x, 0, " · ", theme.dim);
    line.put_right(x, 0, &line.say(&position), theme.strong)
}

fn title(line: &mut Canvas, app: &App) {
    let (theme, search) = (line.theme, app.search());
    let is_rooks = search.piece() == Piece::Rook && matches!(app.screen(), Screen::Watch(_));
    let x = line.put(
        0,
        0,
        &line.say(&msg!(if is_rooks { "status.rooks" } else { "status.queens" }, n = search.n)),
        theme.accent,
    );
    let key = match app.screen() {
        Screen::Manual(_) => "status.manual".to_owned(),
        Screen::Compare(_) => "status.compare".to_owned(),
        _ if search.bug.is_some() => {
            line.put(x + 1, 0, &format!(" {} ", line.word("status.bug")), theme.rejected);
            return;
        }
        _ if matches!(app.screen(), Screen::Replay(_)) => "status.replay".to_owned(),
        _ if matches!(app.screen(), Screen::Quiz(_)) => "status.quiz".to_owned(),
        _ => format!("{}.about", search.algorithm.name()),
    };
    let subtitle = format!(" · {}", line.word(&key));
    if x + width(&subtitle) <= line.width() {
        line.put(x, 0, &subtitle, theme.page);
    }
}

/// Labelled counts on one line.
pub fn figures(line: &mut Canvas, counts: &[(&str, u64)]) {
    let figures: Vec<_> =
        counts.iter().map(|&(key, count)| (line.word(key), grouped(count))).collect();
    // Fixed columns while the figures fit them, so that a longer one does not push the next.
    let column = (line.width() / figures.len()).min(26);
    let fixed = figures.iter().all(|(label, figure)| width(label) + figure.len() + 2 <= column);
    let mut x = 0;
    for (index, (label, figure)) in figures.iter().enumerate() {
        x = line.put(if fixed { index * column } else { x }, 0, label, line.theme.dim);
        x = line.put(x + 1, 0, figure, line.theme.strong) + 1;
    }
}
