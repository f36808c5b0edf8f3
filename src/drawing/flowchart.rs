//! Lays out the flowchart of a backtracking search on a grid of text cells, and turns it into
//! shapes. The labels are not part of the shapes, so that they can be text in any language.

use super::colour::Rgb;
use super::shape::{Drawing, Point, line_segments, polygon, rounded_rectangle};
use nqueens_engine::describe::FlowchartStage::{self, *};

/// A column and a row of the grid.
pub type GridPoint = (u16, u16);

/// The smallest grid that holds the chart, with boxes that are one row high. A portrait window may
/// be four columns narrower, and gets narrower boxes.
pub const MIN_SIZE: GridPoint = (42, 10);
/// The number of boxes in the chart's main column.
const BOXES_IN_COLUMN: u16 = 5;
/// The columns to the left of the main column, for the arrows that go back to the loop.
const LEFT_LANE: u16 = 4;
const RIGHT_LANE: u16 = 2;

#[derive(Clone, Copy)]
pub struct FlowNode {
    pub stage: FlowchartStage,
    pub left: u16,
    pub top: u16,
    pub width: u16,
    pub height: u16,
}

impl FlowNode {
    /// Returns true if the node asks a question, and is therefore drawn as a diamond.
    pub fn is_decision(&self) -> bool {
        matches!(self.stage, Next | Test | Last)
    }

    pub fn centre(&self) -> GridPoint {
        (self.left + self.width / 2, self.top + self.height / 2)
    }

    fn left_edge(&self) -> GridPoint {
        (self.left, self.centre().1)
    }

    fn right_edge(&self) -> GridPoint {
        (self.left + self.width - 1, self.centre().1)
    }

    fn top_edge(&self) -> GridPoint {
        (self.centre().0, self.top)
    }

    fn bottom_edge(&self) -> GridPoint {
        (self.centre().0, self.top + self.height - 1)
    }
}

pub struct FlowArrow {
    pub from: FlowchartStage,
    pub to: FlowchartStage,
    /// The corners of the arrow. The first and the last are the outermost cells of its two nodes.
    pub corners: Vec<GridPoint>,
    /// The answer that leads along the arrow, and the cell at which that word starts.
    pub answer: Option<(bool, GridPoint)>,
}

pub struct Flowchart {
    pub size: GridPoint,
    pub nodes: Vec<FlowNode>,
    pub arrows: Vec<FlowArrow>,
}

/// The colours of one node.
#[derive(Clone, Copy)]
pub struct NodeColours {
    pub fill: Rgb,
    pub outline: Rgb,
    pub text: Rgb,
}

impl Flowchart {
    /// Lays out the largest chart that fits. If the code tests for the base case at the start of
    /// each call, that test comes after the recursive call.
    pub fn new((columns, rows): GridPoint, tests_base_case_first: bool) -> Flowchart {
        let rows = rows.max(MIN_SIZE.1);
        let height = if rows > 3 * BOXES_IN_COLUMN { 3 } else { 1 };
        let spare_rows = rows - 1 - height * BOXES_IN_COLUMN;
        let growth = (columns.saturating_sub(MIN_SIZE.0) / 6).min(4);
        let (main_width, gap, side_width) = if columns < MIN_SIZE.0 {
            (17, 5, 10)
        } else {
            (19 + 2 * growth, 6 + growth, 11 + 2 * growth)
        };
        let side_left = LEFT_LANE + main_width + gap;
        let right_lane = side_left + side_width + RIGHT_LANE - 1;

        let [fourth, fifth] = if tests_base_case_first { [Descend, Last] } else { [Last, Descend] };
        // Spare rows are shared out between the gaps. The gaps below a question come first.
        let gap_order = if tests_base_case_first { [1, 2, 3, 4] } else { [1, 2, 4, 3] };
        let mut gaps = [0; 5];
        for &below in gap_order.iter().cycle().take(spare_rows.min(8).into()) {
            gaps[below] += 1;
        }
        let mut top = if spare_rows > 8 { 2 } else { 1 };
        let mut main = Vec::new();
        for (stage, gap) in [Next, Test, Place, fourth, fifth].into_iter().zip(gaps) {
            top += gap;
            main.push(FlowNode { stage, left: LEFT_LANE, top, width: main_width, height });
            top += height;
        }
        let [next, test, place] = [main[0], main[1], main[2]];
        let [last, descend] =
            if tests_base_case_first { [main[4], main[3]] } else { [main[3], main[4]] };
        let beside =
            |node: FlowNode, stage| FlowNode { stage, left: side_left, width: side_width, ..node };
        let finish = beside(next, Return);
        let remove = beside(place, Remove);
        let report = beside(last, Report);

        let mut arrows: Vec<_> = main.windows(2).map(|pair| arrow_down(pair[0], pair[1])).collect();
        arrows.extend([
            arrow_right(next, finish),
            arrow_right(last, report),
            arrow_down(finish, remove),
            arrow(report, remove, vec![report.top_edge(), remove.bottom_edge()]),
            arrow_back_to_loop(test, next),
            arrow_back_to_loop(if tests_base_case_first { last } else { descend }, next),
        ]);
        let over_the_top = vec![
            remove.right_edge(),
            (right_lane, remove.centre().1),
            (right_lane, 0),
            (next.centre().0, 0),
            next.top_edge(),
        ];
        arrows.push(arrow(remove, next, over_the_top));
        main.extend([finish, remove, report]);
        Flowchart { size: (right_lane + 1, top), nodes: main, arrows }
    }

    /// Returns true if no two nodes of the main column touch.
    pub fn has_gaps(&self) -> bool {
        let column = &self.nodes[..BOXES_IN_COLUMN.into()];
        column.windows(2).all(|pair| pair[0].top + pair[0].height < pair[1].top)
    }

    /// Draws the nodes and the arrows, with cells of the given size in pixels.
    pub fn draw(
        &self,
        (cell_width, cell_height): Point,
        background: Rgb,
        node_colours: impl Fn(FlowchartStage) -> NodeColours,
        arrow_colour: impl Fn(&FlowArrow) -> Rgb,
    ) -> Drawing {
        let to_pixels = |(x, y): Point| (x * cell_width, y * cell_height);
        let far_corner = to_pixels((self.size.0.into(), self.size.1.into()));
        let mut drawing = Drawing::new(far_corner.0, far_corner.1);
        drawing.add_rectangle((0.0, 0.0), far_corner, background);
        let weight = (0.2 * cell_width).max(1.0);
        for arrow in &self.arrows {
            let mut corners: Vec<Point> = arrow
                .corners
                .iter()
                .map(|&(x, y)| (f32::from(x) + 0.5, f32::from(y) + 0.5))
                .collect();
            let end = corners.len() - 1;
            let (right, down) = direction(arrow.corners[end - 1], arrow.corners[end]);
            let target = self.nodes.iter().find(|node| node.stage == arrow.to);
            let inset = target.map_or(0.0, vertical_inset);
            corners[end].0 -= 0.5 * right;
            corners[end].1 -= (0.5 - inset) * down;
            let corners: Vec<_> = corners.into_iter().map(to_pixels).collect();
            let colour = arrow_colour(arrow);
            let segments = corners.windows(2).map(|pair| (pair[0], pair[1]));
            drawing.stroke_path(line_segments(segments), weight, colour);
            let (x, y) = corners[end];
            let base = (x - right * cell_width, y - down * cell_width);
            let aside = (down * 0.55 * cell_width, right * 0.55 * cell_width);
            let head = [
                (x, y),
                (base.0 + aside.0, base.1 + aside.1),
                (base.0 - aside.0, base.1 - aside.1),
            ];
            drawing.fill_path(polygon(&head), colour);
        }
        for node in &self.nodes {
            let inset = vertical_inset(node);
            let (left, top) = to_pixels((node.left.into(), f32::from(node.top) + inset));
            let (right, bottom) = to_pixels((
                (node.left + node.width).into(),
                f32::from(node.top + node.height) - inset,
            ));
            let (x, y) = (left.midpoint(right), top.midpoint(bottom));
            let outline = if node.is_decision() {
                polygon(&[(x, top), (right, y), (x, bottom), (left, y)])
            } else {
                rounded_rectangle((left, top), (right, bottom), 0.8 * cell_width)
            };
            let colours = node_colours(node.stage);
            drawing.fill_path(outline.clone(), colours.fill);
            drawing.stroke_path(outline, weight, colours.outline);
        }
        drawing
    }
}

/// Returns how far a node's shape stays inside its cells at the top and the bottom, in rows.
fn vertical_inset(node: &FlowNode) -> f32 {
    if node.is_decision() { 0.0 } else { 0.5 }
}

/// Returns the direction from one cell to another, as -1, 0 or 1 to the right and downwards.
fn direction(from: GridPoint, to: GridPoint) -> Point {
    (f32::from(to.0.cmp(&from.0) as i8), f32::from(to.1.cmp(&from.1) as i8))
}

fn arrow(from: FlowNode, to: FlowNode, corners: Vec<GridPoint>) -> FlowArrow {
    FlowArrow { from: from.stage, to: to.stage, corners, answer: None }
}

fn arrow_down(from: FlowNode, to: FlowNode) -> FlowArrow {
    let (x, y) = from.bottom_edge();
    let mut arrow = arrow(from, to, vec![(x, y), to.top_edge()]);
    if from.is_decision() {
        arrow.answer = Some((from.stage != Last, (x + 2, y + 1)));
    }
    arrow
}

fn arrow_right(from: FlowNode, to: FlowNode) -> FlowArrow {
    let (x, y) = from.right_edge();
    let answer = Some((from.stage == Last, (x + 1, y - from.height / 2)));
    FlowArrow { answer, ..arrow(from, to, vec![(x, y), to.left_edge()]) }
}

fn arrow_back_to_loop(from: FlowNode, next: FlowNode) -> FlowArrow {
    let (_, y) = from.left_edge();
    let corners = vec![from.left_edge(), (0, y), (0, next.centre().1), next.left_edge()];
    let answer = if from.is_decision() { Some((false, (1, y - 1))) } else { None };
    FlowArrow { answer, ..arrow(from, next, corners) }
}
