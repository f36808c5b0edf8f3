//! The whole run as one line: where we are, where the solutions lie, and how a jump is going.

use super::canvas::Canvas;
use crate::app::Player;
use crate::text::msg;

pub fn draw(line: &mut Canvas, player: &Player) {
    let theme = line.theme;
    if let Some((step, target)) = player.progress() {
        let progress = match target {
            Some(target) => msg!(
                "status.seeking-to",
                step = step,
                percent = (step as f64 / target as f64 * 100.0) as u64
            ),
            None => msg!("status.seeking", step = step),
        };
        line.put(0, 0, &line.say(&progress), theme.warning);
        return;
    }
    let Some(total) = player.survey().totals().map(|totals| totals.steps) else {
        let note = line.word(if player.survey().is_working() {
            "status.measuring"
        } else {
            "status.unknown"
        });
        let end = line.put_right(line.width(), 0, &format!(" {note}"), theme.dim);
        line.put(0, 0, &"╌".repeat(end), theme.border);
        line.put(0, 0, "●", theme.accent);
        return;
    };
    let width = line.width();
    let here = column(player.run().steps(), total, width);
    line.put(0, 0, &"─".repeat(width), theme.border);
    line.put(0, 0, &"━".repeat(here), theme.accent);
    for &step in player.survey().marks() {
        let x = column(step, total, width);
        line.put(
            x,
            0,
            if x < here { "┷" } else { "┴" },
            if x < here { theme.good } else { theme.border },
        );
    }
    line.put(here, 0, "●", theme.accent);
}

fn column(step: u64, total: u64, width: usize) -> usize {
    (step as f64 / total.max(1) as f64 * width.saturating_sub(1) as f64).round() as usize
}

/// The step at a column of the timeline. A column with a mark stands for its first solution.
pub fn step_at(player: &Player, x: usize, width: usize) -> Option<u64> {
    let total = player.survey().totals()?.steps;
    let last = width.checked_sub(1).filter(|&last| last > 0)?;
    let marked = player
        .survey()
        .marks()
        .iter()
        .copied()
        .find(|&step| column(step, total, width) == x && (1..last).contains(&x));
    Some(marked.unwrap_or((u128::from(total) * x.min(last) as u128 / last as u128) as u64))
}
