//! The algorithm as a flowchart, with the box of the last step lit.

use crate::engine::{Algorithm, Event, Run};
use crate::text::{msg, names};
use crate::ui::canvas::Canvas;

#[derive(Clone, Copy, PartialEq)]
enum Node {
    Next,
    Promising,
    Place,
    Last,
    Descend,
    Report,
    Remove,
    Return,
}

/// The arrows. `y` and `n` stand where the words for yes and no go.
const WIRES: [&str; 9] = [
    "╭─────────────▶              ──n────▶           ",
    "│                    │y                  │      ",
    "├─────────n────                          ▼      ",
    "│                    │y                        ╮",
    "│                                        ▲     │",
    "│                    │                   │     │",
    "├         ◀n───              ─y─────▶          │",
    "│                                              │",
    "╰──────────────────────────────────────────────╯",
];

/// Each box with its name, column, row and width.
const BOXES: [(Node, &str, usize, usize, usize); 8] = [
    (Node::Next, "next", 15, 0, 14),
    (Node::Promising, "promising", 15, 2, 14),
    (Node::Place, "place", 15, 4, 14),
    (Node::Last, "last", 15, 6, 14),
    (Node::Descend, "descend", 1, 6, 9),
    (Node::Report, "report", 37, 6, 10),
    (Node::Remove, "remove", 37, 3, 10),
    (Node::Return, "return", 37, 0, 10),
];

/// The boxes that the last step went through, in order.
fn path(run: &Run) -> Vec<Node> {
    let Some(event) = run.last() else { return vec![Node::Next] };
    let search = run.search();
    let has_descended =
        |square| search.has_levels() && matches!(search.order.locate(square), (1.., 0));
    let way_in = |square| {
        if has_descended(square) {
            vec![Node::Last, Node::Descend, Node::Next]
        } else {
            vec![Node::Next]
        }
    };
    match event {
        Event::Reject(square, _) => [way_in(square), vec![Node::Promising]].concat(),
        Event::Place(square) => [way_in(square), vec![Node::Promising, Node::Place]].concat(),
        Event::Discard if !search.has_levels() => vec![Node::Next, Node::Return],
        Event::Solution | Event::Discard => vec![Node::Last, Node::Report],
        Event::Unplace(square) if search.has_levels() && !run.reports_at(square) => {
            vec![Node::Next, Node::Return, Node::Remove]
        }
        Event::Unplace(_) => vec![Node::Remove],
    }
}

pub fn draw(pane: &mut Canvas, run: &Run) {
    let (theme, search) = (pane.theme, run.search());
    let mut inner = pane.frame(pane.word("pane.flow"));
    let (spare_x, spare_y) =
        (inner.width().saturating_sub(48), inner.height().saturating_sub(WIRES.len()));
    let mut chart = inner.inset(spare_x / 2, spare_y / 2);
    for (y, wire) in WIRES.iter().enumerate() {
        chart.put(0, y, wire, theme.border);
        for (x, key) in wire.chars().enumerate().filter_map(|(x, c)| match c {
            'y' => Some((x, "flow.yes")),
            'n' => Some((x, "flow.no")),
            _ => None,
        }) {
            chart.put(x, y, chart.word(key), theme.dim);
        }
    }
    let path = path(run);
    for (node, name, x, y, width) in BOXES {
        let variant = match (search.algorithm, node) {
            (
                Algorithm::Greedy,
                Node::Promising | Node::Last | Node::Descend | Node::Remove | Node::Return,
            ) => "-greedy",
            (Algorithm::Brute, Node::Promising | Node::Report) => "-brute",
            (Algorithm::Bitmask, Node::Next | Node::Promising) => "-bitmask",
            _ => "",
        };
        let label = chart.say(&msg!(
            format!("flow.{name}{variant}"),
            level = names::line(search.order.level_line())
        ));
        let (style, ends) = match run.last() {
            _ if path.last() != Some(&node) => {
                (if path.contains(&node) { theme.accent } else { theme.page }, ["[", "]"])
            }
            Some(Event::Reject(..) | Event::Discard) => (theme.rejected, ["●", "●"]),
            Some(Event::Unplace(_)) => (theme.removed, ["●", "●"]),
            _ => (theme.placed, ["●", "●"]),
        };
        let mut shape = chart.part(x, y, width, 1);
        shape.fill(style);
        shape.put(0, 0, ends[0], style);
        shape.put(width - 1, 0, ends[1], style);
        shape.inset(1, 0).put_centred(0, &label, style);
    }
}
