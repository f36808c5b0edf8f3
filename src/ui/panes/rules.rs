//! The three conditions, each with what enforces it in the running algorithm.

use crate::app::{App, Mode};
use crate::engine::{Algorithm, Event, Line};
use crate::text::{Message, Value, msg, names};
use crate::ui::canvas::Canvas;
use crate::ui::moment::Moment;
use crate::ui::theme::mark;

pub fn draw(pane: &mut Canvas, app: &App) {
    let (theme, search) = (pane.theme, app.search());
    let mut inner = pane.frame(pane.word("pane.rules"));
    let pitch = (inner.height() / 3).clamp(2, 3);
    let conditions: [&[Line]; 3] = [&[Line::Row], &[Line::Column], &[Line::Rising, Line::Falling]];
    for (number, lines) in conditions.into_iter().enumerate() {
        let y = number * pitch;
        let x =
            lines.iter().fold(1, |x, &line| inner.put(x, y, mark(line), theme.line(line))).max(4);
        let key = if lines.len() == 1 { "rule.one" } else { "rule.diagonals" };
        let end =
            inner.put(x, y, &inner.say(&msg!(key, line = names::line(lines[0]))), theme.strong);
        if matches!(Moment::of(app).event, Some(Event::Reject(_, reasons)) if lines.iter().any(|&line| reasons.has(line)))
        {
            inner.put(end + 1, y, &format!(" ✗ {} ", inner.word("rule.refuses")), theme.rejected);
        }
        inner.part(4, y + 1, inner.width(), pitch - 1).paragraph(
            0,
            &enforcer(app, lines),
            theme.page,
        );
    }
    if search.bug.is_some() {
        pane.footnote(pane.word("rule.as-intended"), theme.dim);
    }
}

fn enforcer(app: &App, lines: &[Line]) -> Message {
    let search = app.search();
    let named = |name: fn(Line) -> &'static str| {
        Value::list(lines.iter().map(|&line| Value::on_line(line, name(line))))
    };
    match search.algorithm {
        _ if lines == [search.order.level_line()] && matches!(app.mode, Mode::Manual(_)) => {
            msg!("rule.by-pos", line = names::line(lines[0]))
        }
        Algorithm::Greedy => msg!("rule.by-reach"),
        _ if lines == [search.order.level_line()] => {
            msg!("rule.by-recursion", line = names::line(lines[0]))
        }
        Algorithm::Brute => msg!("rule.by-final-check"),
        Algorithm::Rooks if lines.len() > 1 => msg!("rule.by-nothing"),
        Algorithm::Flags | Algorithm::Rooks => {
            msg!("rule.by-flags", names = named(names::indexed_array))
        }
        Algorithm::Scan => msg!(
            "rule.by-scan",
            names = named(|line| crate::text::listing::clause(Algorithm::Scan, line))
        ),
        Algorithm::Bitmask => msg!("rule.by-masks", names = named(names::mask)),
    }
}
