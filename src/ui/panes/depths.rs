//! The nodes reached so far at each depth, as a bar chart.

use crate::engine::Run;
use crate::text::{grouped, msg};
use crate::ui::canvas::Canvas;

pub fn draw(pane: &mut Canvas, run: &Run) {
    let Some(profile) = run.tree().map(|tree| tree.profile()) else { return };
    let mut inner = pane.frame(pane.word("pane.depths"));
    if inner.height() >= profile.len() {
        across(&mut inner, &profile);
    } else {
        upright(&mut inner, &profile);
    }
    pane.footnote(
        &pane.say(&msg!("pane.nodes", count = run.counters().placed + 1)),
        pane.theme.strong,
    );
}

/// The cells of a bar, from its foot, given the characters for one to eight eighths of a cell.
fn bar(nodes: u64, profile: &[u64], cells: usize, eighths: &str) -> Vec<char> {
    let most = profile.iter().copied().max().unwrap_or(1);
    let length = (nodes as f64 / most as f64 * (8 * cells) as f64).ceil() as usize;
    (0..length.div_ceil(8))
        .filter_map(|cell| eighths.chars().nth((length - 8 * cell).min(8) - 1))
        .collect()
}

fn across(canvas: &mut Canvas, profile: &[u64]) {
    let theme = canvas.theme;
    let digits = profile.iter().map(|&nodes| grouped(nodes).len()).max().unwrap_or(0).max(3);
    for (depth, &nodes) in profile.iter().enumerate() {
        canvas.put_right(3, depth, &depth.to_string(), theme.dim);
        canvas.put_right(4 + digits, depth, &grouped(nodes), theme.strong);
        let cells = bar(nodes, profile, canvas.width().saturating_sub(digits + 6), "▏▎▍▌▋▊▉█");
        canvas.put(5 + digits, depth, &String::from_iter(cells), theme.accent);
    }
}

/// For a low pane. Depths that do not fit side by side share a bar.
fn upright(canvas: &mut Canvas, profile: &[u64]) {
    let (theme, floor) = (canvas.theme, canvas.height().saturating_sub(1));
    let shared = profile.len().div_ceil(canvas.width().max(1));
    let bars: Vec<u64> = profile.chunks(shared).map(|depths| depths.iter().sum()).collect();
    let pitch = (canvas.width() / bars.len()).clamp(1, 6);
    for (slot, &nodes) in bars.iter().enumerate() {
        for (up, symbol) in bar(nodes, &bars, floor, "▁▂▃▄▅▆▇█").into_iter().enumerate()
        {
            canvas.put(
                slot * pitch,
                floor - 1 - up,
                &symbol.to_string().repeat((pitch - 1).max(1)),
                theme.accent,
            );
        }
        if slot % 3usize.div_ceil(pitch) == 0 {
            canvas.put(slot * pitch, floor, &(slot * shared).to_string(), theme.dim);
        }
    }
}
