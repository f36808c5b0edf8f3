//! `pos` and the flag arrays, with the cells in use and the arithmetic that found them.

use ratatui::style::Style;

use crate::app::{App, Mode};
use crate::classroom::Answer;
use crate::engine::algorithms::{Flags, Machine, Stepper};
use crate::engine::{Bug, Event, Line, Reasons, Search};
use crate::text::{names, width};
use crate::ui::canvas::{Canvas, window};
use crate::ui::moment::Moment;
use crate::ui::theme::{Theme, mark};

/// Marks a flag that the queens on the board do not bear out.
const DISAGREES: char = '!';

struct Array {
    label: String,
    line: Option<Line>,
    cells: Vec<(String, Style)>,
    /// The cell that is being read or written.
    current: Option<usize>,
    arithmetic: String,
}

pub fn draw(pane: &mut Canvas, app: &App) {
    let (theme, search, run, moment) =
        (pane.theme, app.search(), app.player.run(), Moment::of(app));
    let implied = Flags::with_queens(search, moment.queens);
    let (choices, flags) = match run.machine() {
        _ if app.replay.is_some() || matches!(app.mode, Mode::Manual(_)) => {
            (implied.pos(), Some(&implied))
        }
        Machine::Flags(flags) => (run.pos(), Some(flags)),
        _ => (run.pos(), None),
    };
    let mut arrays = vec![pos(search, &moment, choices, theme)];
    for (flags, line) in
        flags.into_iter().flat_map(|flags| flags.lines().map(move |line| (flags, line)))
    {
        let mut array = flag_array(search, &moment, flags, line, theme);
        for (index, (_, style)) in array.cells.iter_mut().enumerate() {
            if moment.cursor == Some(Answer::Cell(line, index)) {
                (array.current, *style) = (Some(index), theme.asked);
            } else if app.diagonals == Some(line) {
                *style = theme.diagonal(line, index, array.current == Some(index));
            }
        }
        arrays.push(array);
    }
    table(pane, &arrays);
    if app.replay.is_some() {
        pane.footnote(pane.word("pane.implied"), theme.dim);
    }
    if arrays.iter().flat_map(|array| &array.cells).any(|(value, _)| value.starts_with(DISAGREES)) {
        pane.footnote(&format!("{DISAGREES} {}", pane.word("pane.disagrees")), theme.bad);
    }
}

fn pos(search: &Search, moment: &Moment, choices: &[u8], theme: &Theme) -> Array {
    let level_of = |square| search.order.locate(square).0;
    let current = moment.focus.map(level_of);
    let cell = |(level, choice): (usize, &u8)| match moment.event {
        Some(Event::Place(_)) if current == Some(level) => (choice.to_string(), theme.placed),
        _ if moment.queens.iter().any(|&queen| level_of(queen) == level) => {
            (choice.to_string(), theme.strong)
        }
        // Old values are never cleared, and a wrong program may print them.
        _ if search.bug.is_some() => (choice.to_string(), theme.dim),
        _ => ("-".to_owned(), theme.dim),
    };
    let arithmetic = current.map(|j| format!("j = {j}")).unwrap_or_default();
    Array {
        label: "pos[j]".into(),
        line: None,
        cells: choices.iter().enumerate().map(cell).collect(),
        current,
        arithmetic,
    }
}

fn flag_array(search: &Search, moment: &Moment, flags: &Flags, line: Line, theme: &Theme) -> Array {
    let square = match moment.event {
        Some(Event::Reject(_, reasons)) if reasons == Reasons::BLOCKED || !flags.tests(line) => {
            None
        }
        Some(event) => event.square(),
        None => moment.focus,
    };
    let current = square.map(|square| flags.index(line, square));
    let cell = |(index, &set): (usize, &bool)| {
        let disagrees = search.bug.is_some() && flags.disagrees(line, index, moment.queens);
        let style = match moment.event.filter(|_| current == Some(index)) {
            Some(Event::Reject(_, reasons)) if reasons.has(line) => theme.culprit(line),
            Some(Event::Place(_)) => theme.placed,
            Some(Event::Unplace(_)) => theme.removed,
            _ if disagrees => theme.bad,
            _ if set => theme.line(line),
            _ => theme.dim,
        };
        let value = if set { 'T' } else { '·' };
        (if disagrees { format!("{DISAGREES}{value}") } else { value.into() }, style)
    };
    let formula = |j: &str, i: &str| match line {
        Line::Row | Line::Column => "i".to_owned(),
        Line::Rising => format!("{j}+{i}"),
        Line::Falling if search.bug == Some(Bug::AbsIndex) => format!("|{j}-{i}|"),
        Line::Falling => format!("{j}-{i}+{}", search.n - 1),
    };
    let arithmetic = square.zip(current).map(|(square, index)| {
        let (j, i) = search.order.locate(square);
        format!("{} = {index}", formula(&j.to_string(), &i.to_string()))
    });
    Array {
        label: format!("{}[{}]", names::array(line), formula("j", "i")),
        line: Some(line),
        cells: flags.array(line).iter().enumerate().map(cell).collect(),
        current,
        arithmetic: arithmetic.unwrap_or_default(),
    }
}

/// Where the indices go. Arrays that scroll do so each by itself, and cannot share a ruler.
#[derive(Clone, Copy, PartialEq)]
enum Indices {
    Shared,
    AboveEach,
    InEachCell,
}

fn table(pane: &mut Canvas, arrays: &[Array]) {
    let theme = pane.theme;
    let mut inner = pane.frame(pane.word("pane.arrays"));
    let longest = arrays.iter().map(|array| array.cells.len()).max().unwrap_or(1);
    let left = arrays.iter().map(|array| width(&array.label)).max().unwrap_or(0) + 4;
    let arithmetic_width = if longest > 19 { 14 } else { 12 };
    let room = inner.width().saturating_sub(left + arithmetic_width + 1);
    let (indices, pitch) = match room / longest {
        _ if inner.height() >= 2 * arrays.len() && room / longest < 3 => (Indices::AboveEach, 3),
        0..3 => (Indices::InEachCell, 6),
        pitch => (Indices::Shared, pitch.min(5)),
    };
    let shown = (room / pitch).min(longest);
    if indices == Indices::InEachCell {
        inner.put(left + 1, 0, inner.word("pane.index-and-value"), theme.dim);
    }
    for (number, array) in arrays.iter().enumerate() {
        let y = if indices == Indices::AboveEach { 2 * number + 1 } else { number + 1 };
        let style = array.line.map_or(theme.strong, |line| theme.line(line));
        inner.put(1, y, &array.label, style);
        inner.put(left - 2, y, array.line.map_or("", mark), style);
        inner.put(left + shown * pitch + 2, y, &array.arithmetic, style);
        let visible = window(array.cells.len(), shown, array.current.unwrap_or(0));
        inner.put(left - 1, y, if visible.start > 0 { "…" } else { "" }, theme.dim);
        inner.put(
            left + shown * pitch,
            y,
            if visible.end < array.cells.len() { "…" } else { "" },
            theme.dim,
        );
        let end = |index: usize| left + (index - visible.start + 1) * pitch - 1;
        // The current cell goes last: its bracket may stand on a neighbour's blank.
        for index in visible.clone().chain(array.current.filter(|index| visible.contains(index))) {
            let (value, style) = &array.cells[index];
            let text = if indices == Indices::InEachCell {
                format!("{index}:{value}")
            } else {
                value.clone()
            };
            if array.current == Some(index) {
                inner.put_right(end(index) + 1, y, &format!("[{text}]"), *style);
            } else {
                inner.put_right(end(index) + 1, y, &format!("{text:>2} "), *style);
            }
            if indices != Indices::InEachCell {
                let ruler = if indices == Indices::Shared { 0 } else { y - 1 };
                inner.put_right(end(index), ruler, &index.to_string(), theme.dim);
            }
        }
    }
}
