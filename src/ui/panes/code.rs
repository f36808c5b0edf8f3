//! The excerpt of the listing, with the current line, the call stack and the live variables.

use ratatui::style::Style;

use crate::engine::algorithms::Machine;
use crate::engine::{Algorithm, Event, Line, Reasons, Run};
use crate::text::listing::{Listing, SourceLine, clause};
use crate::text::width;
use crate::ui::canvas::Canvas;

pub fn draw(pane: &mut Canvas, run: &Run, revealed: bool) {
    let (theme, code) = (pane.theme, pane.prefs.code);
    let listing = Listing::new(run.search(), code);
    let excerpt = listing.excerpt();
    let current = current_line(excerpt, run);

    let title = call_stack(run, pane.width().saturating_sub(4));
    let mut inner = pane.frame(&title);
    let margin = indent(&excerpt[0].text);
    let mut texts = excerpt.iter().flat_map(|line| line.fix.iter().chain([&line.text]));
    let is_tight = texts.any(|text| text.len() + 2 > inner.width() + margin);
    let column =
        |text: &str| 2 + indent(text).saturating_sub(margin) / if is_tight { 2 } else { 1 };

    let fixed = excerpt.iter().position(|line| line.fix.is_some()).filter(|_| revealed);
    let lowest = fixed.map_or(current, |fixed| current.max(fixed) + 1);
    let mut y = 0;
    for (number, line) in
        excerpt.iter().enumerate().skip((lowest + 1).saturating_sub(inner.height()))
    {
        let (x, text) = (column(&line.text), line.text.trim_start());
        let style = if number == current { theme.current } else { theme.page };
        if number == current {
            inner.part(0, y, inner.width(), 1).fill(style);
            inner.put(0, y, "▶", style);
        }
        inner.put(x, y, text, style);
        pick_out_clauses(&mut inner.part(x, y, text.len(), 1), text, run, number == current);
        if let Some(fix) = line.fix.as_ref().filter(|_| revealed) {
            inner.put(0, y, "✗ ", theme.rejected);
            inner.put(x, y, text, theme.rejected);
            y += 1;
            inner.put(0, y, "✓ ", theme.placed);
            inner.put(x, y, fix.trim_start(), theme.placed);
        }
        y += 1;
    }
    pane.footnote(code.title(), theme.dim);
    let room = pane.width().saturating_sub(code.title().len() + 4);
    pane.part(1, pane.height().saturating_sub(1), room, 1).put(
        0,
        0,
        &format!(" {} ", variables(run)),
        theme.accent,
    );
}

fn indent(text: &str) -> usize {
    text.len() - text.trim_start().len()
}

fn current_line(excerpt: &[SourceLine], run: &Run) -> usize {
    let is_current = |line: &SourceLine| match run.last() {
        None => line.has("start"),
        Some(Event::Reject(_, Reasons::BLOCKED)) => line.has("loop"),
        Some(Event::Reject(_, reasons)) => {
            line.has("reject")
                && reasons
                    .lines()
                    .any(|failed| line.text.contains(clause(run.search().algorithm, failed)))
        }
        Some(event) => line.has(event.into_str()),
    };
    excerpt.iter().position(is_current).unwrap_or(0)
}

/// Gives each test its line's colour. On the current line, the first that failed stands out.
fn pick_out_clauses(row: &mut Canvas, text: &str, run: &Run, is_current: bool) {
    let (theme, search) = (row.theme, run.search());
    let reasons = match run.last() {
        Some(Event::Reject(_, reasons)) if is_current => reasons,
        _ => Reasons::NONE,
    };
    let mut put = |line: Line, style: Style| {
        let clause = clause(search.algorithm, line);
        text.find(clause).map(|x| row.put(x, 0, clause.trim_end_matches('('), style))
    };
    if search.has_levels() && !is_current {
        search.order.tested_lines().into_iter().for_each(|line| _ = put(line, theme.line(line)));
    }
    reasons.lines().find_map(|line| put(line, theme.culprit(line)));
}

/// `set(0) › set(1) › … › set(5)`, in at most `room` columns.
fn call_stack(run: &Run, room: usize) -> String {
    if let Machine::Greedy(greedy) = run.machine() {
        let start = greedy.start();
        return format!("attempt({}, {})", greedy.reach(), start.row * run.search().n + start.col);
    }
    let top = run.focus().map_or(0, |square| run.search().order.locate(square).0);
    let with_first = |count: usize| {
        let first: String = (0..count).map(|level| format!("set({level}) › ")).collect();
        format!("{first}{}set({top})", if count < top { "… › " } else { "" })
    };
    (0..=top)
        .rev()
        .map(with_first)
        .find(|title| width(title) <= room)
        .unwrap_or_else(|| with_first(0))
}

fn variables(run: &Run) -> String {
    let search = run.search();
    let Some(square) = run.focus() else { return format!("N={}", search.n) };
    let (j, i) = search.order.locate(square);
    let values = match run.machine() {
        Machine::Flags(flags) if search.algorithm == Algorithm::Flags => {
            format!(
                "j={j}  i={i}  a={}  b={}",
                flags.index(Line::Rising, square),
                flags.index(Line::Falling, square)
            )
        }
        Machine::Scan(_) => format!("y={j}  x={i}"),
        Machine::Bitmask(_) => format!("j={j}  bit=1<<{i}"),
        Machine::Greedy(greedy) => {
            format!(
                "reach={}  s={}  k={}",
                greedy.reach(),
                square.row * search.n + square.col,
                run.queens().len()
            )
        }
        _ => format!("j={j}  i={i}"),
    };
    format!("N={}  {values}", search.n)
}
