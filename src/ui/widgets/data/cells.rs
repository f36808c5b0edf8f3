//! How one cell of an array looks.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Style};

use crate::ui::shown::Shown;
use nqueens_engine::Event;
use nqueens_engine::describe::{AccessKind, Array, ArrayKind, ElementId, ElementValue};
use nqueens_text::{to_printable, truncate_to_width};

/// Marks a flag that disagrees with the queens.
pub const DISAGREES: &str = "!";

pub struct Look {
    /// Stands before the value, where there is room.
    pub sign: &'static str,
    pub value: String,
    pub style: Style,
    /// Whether the step uses it.
    pub is_current: bool,
}

pub fn look(shown: &Shown, array: &Array, index: usize) -> Look {
    let (theme, moment) = (shown.ui.theme, &shown.moment);
    let id = ElementId { array: array.name, index };
    let used = moment.accesses.iter().rfind(|access| access.cell == id);
    let is_cause = moment.causes.iter().any(|cause| cause.cell == Some(id));
    let is_written = moment.accessed_elements(AccessKind::Write).any(|cell| cell == id);

    // Without colours a box cannot be seen, so an empty one has a sign.
    let empty = |sign: &str| (if theme.has_colour { " " } else { sign }).to_owned();
    // What most programs take for "none" recedes, though it may stand for a queen.
    let traced =
        |is_blank: bool| if is_blank { theme.empty_box.patch(theme.dim) } else { theme.full_box };
    let (value, style) = match (array.elements[index], array.flag_line()) {
        (ElementValue::Unused, _) => (empty("-"), theme.empty_box),
        (ElementValue::Stale(value), _) => (value.to_string(), theme.empty_box),
        (ElementValue::Value(0), Some(_)) => (empty("·"), theme.empty_box),
        (ElementValue::Value(0), None) if array.kind == ArrayKind::Board => {
            ("0".to_owned(), theme.dim)
        }
        (ElementValue::Value(_), Some(line)) => ("T".to_owned(), theme.flag(line)),
        (ElementValue::Value(value), None) => (value.to_string(), theme.full_box),
        (ElementValue::Flag(false), _) if is_written => ("F".to_owned(), theme.empty_box),
        (ElementValue::Flag(false), _) => (empty("·"), theme.empty_box),
        (ElementValue::Flag(true), _) => ("T".to_owned(), theme.full_box),
        (ElementValue::Letter(letter), _) => {
            (to_printable(&letter.to_string()), traced(letter == '.'))
        }
        (ElementValue::Int(number), _) => {
            (truncate_to_width(&number.to_string(), digits(array)), traced(number <= 0))
        }
    };
    let is_pointed_at =
        shown.cursor.square().is_some_and(|square| shown.cell_of(array, square) == Some(id));
    let mut look = Look { sign: "", value, style, is_current: used.is_some() || is_cause };
    if let Some(line) = array.flag_line() {
        look.is_current |= is_pointed_at;
        if look.is_current && array.is_set(index) {
            look.style = theme.culprit(line);
        } else if look.is_current {
            look.value = "F".to_owned();
            look.style = if is_written { theme.removed } else { theme.current };
        } else if shown.scene.diagonals == Some(line) {
            look.style = theme.diagonal(line, index);
        }
    } else if is_written {
        look.style = match moment.event {
            Some(Event::Place(_)) => theme.placed,
            Some(Event::Reject(..)) => theme.rejected,
            Some(Event::Unplace(_)) => theme.removed,
            _ => theme.current,
        };
    } else if let Some(access) = used {
        look.style = access.along.map_or(theme.label, |line| theme.culprit(line));
    }
    if disagrees(shown, array, index) {
        look.sign = DISAGREES;
        if !look.is_current {
            look.style = theme.rejected;
        }
    }
    if shown.cursor.cell() == Some(id) {
        (look.sign, look.style, look.is_current) = ("▸", theme.asked, true);
    }
    if shown.ui.is_picking {
        let number = moment.state.arrays.iter().position(|other| other.name == array.name);
        let [high, low] = (index as u16).to_be_bytes();
        look.style =
            Style::new().fg(Color::Indexed(number.unwrap_or(0) as u8)).bg(Color::Rgb(0, high, low));
    }
    look
}

/// The columns of its widest value, if it is a student's.
pub fn digits(array: &Array) -> usize {
    if let ArrayKind::Traced(indices) = array.kind { indices.digits } else { 1 }
}

/// The cell that was drawn like this while picking. No theme has numbered colours.
pub fn picked(shown: &Shown, cell: &Cell) -> Option<ElementId> {
    let (Color::Indexed(number), Color::Rgb(_, high, low)) = (cell.fg, cell.bg) else {
        return None;
    };
    let array = shown.moment.state.arrays.get(usize::from(number))?.name;
    Some(ElementId { array, index: u16::from_be_bytes([high, low]).into() })
}

/// Between the lines of a step the flags lag behind the queens, and that is no fault.
fn disagrees(shown: &Shown, array: &Array, index: usize) -> bool {
    let search = shown.search;
    search.is_changed()
        && shown.at.is_some_and(|at| at.line == 0)
        && array.is_flag_inconsistent(index, &shown.moment.queens, search.order, search.n)
}

pub fn any_disagrees(shown: &Shown) -> bool {
    let mut arrays = shown.arrays();
    arrays.any(|array| (0..array.elements.len()).any(|index| disagrees(shown, array, index)))
}
