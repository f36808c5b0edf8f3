//! The lines above and below the panes: title, sentence, counters and key hints.

use super::canvas::Canvas;
use super::layout::Layout;
use super::timeline;
use crate::app::{App, keys};
use crate::engine::{Algorithm, Counters, Event, Run};
use crate::text::{Message, grouped, msg, sentence, width};

pub fn draw(screen: &mut Canvas, layout: &Layout, app: &App) {
    let run = app.player.run();
    header(&mut screen.within(layout.header).inset(1, 0), app);
    step(&mut screen.within(layout.sentence).inset(1, 0), run);
    counters(&mut screen.within(layout.counters).inset(1, 0), run.counters());
    timeline::draw(&mut screen.within(layout.timeline).inset(1, 0), &app.player);
    footer(&mut screen.within(layout.hints).inset(1, 0), app);
}

fn header(line: &mut Canvas, app: &App) {
    let (theme, run) = (line.theme, app.player.run());
    let (state, style) = match () {
        () if app.playback.is_playing() => ("status.playing", theme.good),
        () if run.is_finished() => ("status.finished", theme.accent),
        () => ("status.paused", theme.warning),
    };
    let speed = match app.playback.speed.rate() {
        Some(rate) if rate >= 1000.0 => msg!("status.speed", rate = rate as u64),
        Some(rate) => msg!("status.speed", rate = rate.to_string()),
        None => msg!("status.speed-max"),
    };
    let position = match app.player.survey().totals() {
        Some(totals) => msg!("status.step-of", step = run.steps(), total = totals.steps),
        None => msg!("status.step", step = run.steps()),
    };
    let stops = if app.playback.pause_at_solutions { " ◆" } else { "" };
    let mut x =
        line.put_right(line.width(), 0, &format!(" · {}{stops}", line.say(&speed)), theme.dim);
    x = line.put_right(x, 0, line.word(state), style);
    x = line.put_right(x, 0, " · ", theme.dim);
    x = line.put_right(x, 0, &line.say(&position), theme.strong);

    let mut title = line.part(0, 0, x.saturating_sub(2), 1);
    let search = run.search();
    let pieces =
        if search.algorithm == Algorithm::Rooks { "status.rooks" } else { "status.queens" };
    let x = title.put(0, 0, &title.say(&msg!(pieces, n = search.n)), theme.accent);
    if search.bug.is_some() {
        title.put(x + 1, 0, &format!(" {} ", title.word("status.bug")), theme.rejected);
        return;
    }
    let subtitle = format!(" · {}", title.word(&format!("algorithm.{}", search.algorithm.name())));
    if x + width(&subtitle) <= title.width() {
        title.put(x, 0, &subtitle, theme.page);
    }
}

fn step(area: &mut Canvas, run: &Run) {
    let theme = area.theme;
    let (symbol, style) = match run.last() {
        _ if run.is_finished() => return say(area, ("●", theme.accent), &sentence::conclude(run)),
        None => ("▸", theme.accent),
        Some(Event::Place(_)) => ("✓", theme.good),
        Some(Event::Reject(..) | Event::Discard) => ("✗", theme.bad),
        Some(Event::Solution) if run.search().clash(&run.answer()).is_some() => ("✗", theme.bad),
        Some(Event::Solution) => ("◆", theme.good),
        Some(Event::Unplace(_)) => ("↑", theme.warning),
    };
    say(area, (symbol, style), &sentence::describe(run, area.prefs.base));
}

fn say(area: &mut Canvas, (symbol, style): (&str, ratatui::style::Style), sentence: &Message) {
    area.put(0, 0, symbol, style);
    let mut text = area.part(2, 0, area.width(), area.height());
    text.paragraph(0, sentence, text.theme.strong);
}

fn counters(line: &mut Canvas, counters: Counters) {
    let figures = [
        ("counter.tests", counters.tests),
        ("counter.placed", counters.placed),
        ("counter.removed", counters.removed),
        ("counter.solutions", counters.solutions),
    ]
    .map(|(key, count)| (line.word(key), grouped(count)));
    // Fixed columns while the figures fit them, so that a longer one does not push the next.
    let column = (line.width() / figures.len()).min(26);
    let fixed = figures.iter().all(|(label, figure)| width(label) + figure.len() + 2 <= column);
    let mut x = 0;
    for (index, (label, figure)) in figures.iter().enumerate() {
        x = line.put(if fixed { index * column } else { x }, 0, label, line.theme.dim);
        x = line.put(x + 1, 0, figure, line.theme.strong) + 1;
    }
}

fn footer(line: &mut Canvas, app: &App) {
    let theme = line.theme;
    if let Some(notice) = &app.notice {
        line.paragraph(0, notice, theme.warning);
        return;
    }
    let live = keys::live(&app.contexts());
    let mut hints: Vec<(String, &str)> = live
        .chunk_by(|a, b| a.0.hint == b.0.hint)
        .filter_map(|group| {
            let keys = group.iter().map(|(_, keys)| keys[0].label()).collect();
            Some((keys, line.word(&format!("hint.{}", group[0].0.hint?))))
        })
        .collect();
    // The last four (panes, menu, help, quit) lead to all the rest, so they are the last to go.
    let length = |hints: &[(String, &str)]| {
        hints.iter().map(|(keys, label)| width(keys) + width(label) + 3).sum::<usize>()
    };
    while hints.len() > 4 && length(&hints) > line.width() + 2 {
        hints.remove(hints.len() - 5);
    }
    let mut x = 0;
    for (keys, label) in hints {
        x = line.put(x, 0, &keys, theme.accent);
        x = line.put(x + 1, 0, label, theme.dim) + 2;
    }
}
