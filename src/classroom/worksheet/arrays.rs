//! Fill in the arrays.

use super::writer::{Exercise, Writer, table};
use nqueens_engine::describe::{Array, ArrayKind, ElementValue};
use nqueens_text::{msg, overridable_key};

/// The rows in which an array is written down, each with its name.
fn rows(array: &Array, n: usize) -> Vec<(String, Vec<String>)> {
    let text = |cell: &ElementValue| match cell.value() {
        Some(value) if array.flag_line().is_some() => ["F", "T"][value as usize].to_owned(),
        Some(value) => value.to_string(),
        None => "-".to_owned(),
    };
    match array.kind {
        ArrayKind::Board => {
            let row = |(y, cells): (usize, &[ElementValue])| {
                (format!("{}[{y}]", array.name), cells.iter().map(text).collect())
            };
            array.elements.chunks(n).enumerate().map(row).collect()
        }
        // A row for each empty level, with a 1 for each square that it has left.
        ArrayKind::FreeSquares => {
            let row = |(level, cell): (usize, &ElementValue)| {
                let mask = cell.value()?;
                let bits = (0..n).map(|bit| (mask >> bit & 1).to_string()).collect();
                Some((format!("{}[{level}]", array.name), bits))
            };
            array.elements.iter().enumerate().filter_map(row).collect()
        }
        // The bits of the innermost call's mask.
        ArrayKind::Masks(_) => {
            let mask = array.elements.iter().rev().find_map(|cell| cell.value()).unwrap_or(0);
            vec![(
                array.name.to_string(),
                (0..n).map(|bit| (mask >> bit & 1).to_string()).collect(),
            )]
        }
        _ => vec![(array.name.to_string(), array.elements.iter().map(text).collect())],
    }
}

pub fn exercise(writer: &mut Writer) -> Exercise {
    let run = writer.pick(0);
    let arrays = run.snapshot().state.arrays;
    let rows: Vec<_> = arrays.iter().flat_map(|array| rows(array, writer.search.n)).collect();
    let longest = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let filled = |blank: bool| {
        let cell = |cells: &[String], index: usize| {
            cells.get(index).map_or("", |cell| if blank { "\\_\\_" } else { cell }).to_owned()
        };
        let line = |(name, cells): &(String, Vec<String>)| {
            [format!("`{name}`")]
                .into_iter()
                .chain((0..longest).map(|index| cell(cells, index)))
                .collect()
        };
        table(
            [String::new()]
                .into_iter()
                .chain((0..longest).map(|index| index.to_string()))
                .collect(),
            rows.iter().map(line),
        )
    };
    let key = overridable_key(writer.search.algorithm.name(), "sheet", "arrays-task");
    Exercise {
        title: msg!("sheet.arrays"),
        task: format!("{}\n\n{}", writer.task_with_board(&key, &run), filled(true)),
        answer: filled(false),
    }
}
