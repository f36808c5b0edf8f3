//! Draws the flowchart in terminal cells. With colour its nodes are solid shapes made of block
//! characters, and without colour they are outlines.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::FlowchartPane;
use crate::drawing::flowchart::{FlowNode, Flowchart, GridPoint};
use crate::ui::box_lines::BoxLines;
use crate::ui::theme::{style_with_colours, to_terminal_colour};
use nqueens_engine::describe::FlowchartStage;

/// The blocks that fill a cell from the bottom, indexed by their height in eighths.
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn paint(pane: &FlowchartPane, chart: &Flowchart, area: Rect, buffer: &mut Buffer) {
    let ui = pane.0.ui;
    let mut put = |(x, y): GridPoint, symbol: char, style: Style| {
        if x < area.width && y < area.height {
            let cell = &mut buffer[(area.x + x, area.y + y)];
            cell.reset();
            cell.set_char(symbol).set_style(ui.theme.page.patch(style));
        }
    };
    let line_style = |is_followed| if is_followed { ui.theme.strong } else { ui.theme.dim };
    let mut lines = BoxLines::default();
    for arrow in &chart.arrows {
        let corners: Vec<_> = arrow.corners.iter().map(|&(x, y)| (i32::from(x), y)).collect();
        lines.add_line(&corners, pane.is_followed(arrow));
    }
    for ((x, y), symbol, is_followed) in lines.into_symbols() {
        put((x as u16, y), symbol, line_style(is_followed));
    }
    let has_gaps = chart.has_gaps();
    for node in &chart.nodes {
        let fill = pane.node_colours(node.stage).fill;
        for (x, y) in (0..node.height).flat_map(|y| (0..node.width).map(move |x| (x, y))) {
            let at = (node.left + x, node.top + y);
            if !ui.theme.has_colour {
                put(at, outline_symbol(node, x, y), Style::new());
                continue;
            }
            let solid = Style::new().fg(to_terminal_colour(fill));
            let eighths = filled_eighths(node, x, has_gaps);
            let is_tip = node.is_decision() && (x == 0 || x == node.width - 1);
            match (y == node.height / 2, y == 0) {
                (true, _) if is_tip => put(at, if x == 0 { '◀' } else { '▶' }, solid),
                (true, _) => put(at, ' ', style_with_colours(fill, fill)),
                (false, _) if eighths == 0 || ui.prefs.ascii => {}
                (false, _) if eighths == 8 => put(at, ' ', style_with_colours(fill, fill)),
                (false, true) => put(at, EIGHTHS[eighths], solid),
                // No block hangs from the top of a cell in eighths, so its complement is reversed.
                (false, false) => put(at, EIGHTHS[8 - eighths], solid.reversed()),
            }
        }
    }
    for arrow in &chart.arrows {
        let [.., before, end] = arrow.corners[..] else { continue };
        let (at, head) = arrowhead(before, end);
        let is_in_node = |node: &FlowNode| {
            (node.left..node.left + node.width).contains(&at.0)
                && (node.top..node.top + node.height).contains(&at.1)
        };
        let style = line_style(pane.is_followed(arrow));
        if !chart.nodes.iter().any(is_in_node) {
            put(at, head, style);
        } else if arrow.to == FlowchartStage::Last && ui.theme.has_colour {
            let colours = pane.node_colours(arrow.to);
            put(end, head, style_with_colours(colours.text, colours.fill));
        } else {
            // Nodes that touch leave no cell between them, so the head goes on the second's edge.
            put(end, head, style);
        }
    }
}

/// Returns the last cell before the end of an arrow, and the arrowhead for that cell.
fn arrowhead(before: GridPoint, (x, y): GridPoint) -> (GridPoint, char) {
    if before.1 < y {
        ((x, y - 1), '▼')
    } else if before.1 > y {
        ((x, y + 1), '▲')
    } else {
        ((x - 1, y), '▶')
    }
}

/// Returns how much of a cell above or below the label a node fills in column `x`, in eighths.
fn filled_eighths(node: &FlowNode, x: u16, has_gaps: bool) -> usize {
    if !node.is_decision() {
        return if has_gaps { 8 } else { 4 };
    }
    let half_width = usize::from(node.width / 2);
    let from_edge = usize::from(x.min(node.width - 1 - x));
    8 * from_edge.saturating_sub(1) / (half_width - 1)
}

/// Returns the character at a position within the outline of a node.
fn outline_symbol(node: &FlowNode, x: u16, y: u16) -> char {
    let rows = if node.is_decision() {
        [" ╱─╲ ", "<   >", " ╲─╱ "]
    } else {
        ["╭───╮", "│   │", "╰───╯"]
    };
    let row = if node.height == 1 { rows[1] } else { rows[usize::from(y)] };
    let column = match (x, node.width - 1 - x) {
        (0..2, _) => x,
        (_, from_right @ 0..2) => 4 - from_right,
        _ => 2,
    };
    row.chars().nth(column.into()).unwrap_or(' ')
}
