//! The algorithm as a flowchart. The boxes and arrows that the current step has passed through are
//! highlighted.

mod cells;

use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::drawing::flowchart::{self, FlowArrow, Flowchart, GridPoint, NodeColours};
use crate::drawing::{Rgb, is_dark, rgb_from_hex};
use crate::ui::frame::Frame;
use crate::ui::shown::ShownState;
use crate::ui::theme::style_with_colours;
use nqueens_engine::Event;
use nqueens_engine::describe::FlowchartStage;
use nqueens_text::{display_width, msg, names, own_or_shared_key};

/// How the current step relates to a node.
#[derive(Clone, Copy, PartialEq)]
enum NodeRole {
    Idle,
    Passed,
    Current,
}

pub struct FlowchartPane<'a>(pub &'a ShownState<'a>);

impl FlowchartPane<'_> {
    /// The smallest size that has room for the title and for boxes that are three rows high.
    pub const SIZE: Size = Size::new(flowchart::MIN_SIZE.0, 17);
    /// The height at which the arrows between the boxes have their full length.
    pub const FULL_HEIGHT: u16 = 26;

    pub fn draw(self, pane: Rect, frame: &mut Frame) {
        let ui = self.0.ui;
        let block = ui.pane_block(ui.translate("pane.flow"));
        let inner = block.inner(pane);
        block.render(pane, &mut frame.buffer);
        let chart = Flowchart::new((inner.width, inner.height), self.tests_base_case_first());
        let (width, height) = chart.size;
        let area = inner.centered(Constraint::Length(width), Constraint::Length(height));
        let has_full_nodes =
            chart.nodes[0].height > 1 && area.as_size() == Size::new(width, height);
        let cell_size = if has_full_nodes { ui.cell_size() } else { None };
        if let Some(cell_size) = cell_size {
            let drawing = chart.draw(
                cell_size,
                ui.background_colour(),
                |stage| self.node_colours(stage),
                |arrow| self.arrow_colour(arrow),
            );
            frame.add_picture(area, drawing);
        } else {
            cells::paint(&self, &chart, area, &mut frame.buffer);
        }

        let is_filled = ui.theme.has_colour || cell_size.is_some();
        for node in &chart.nodes {
            let colours = self.node_colours(node.stage);
            let mut label = self.label(node.stage);
            let mut style = style_with_colours(colours.text, colours.fill).bold();
            if !is_filled {
                (label, style) = self.label_without_colour(node.stage, &label);
            }
            let (x, y) = node.centre();
            let left = x.saturating_sub(display_width(&label) as u16 / 2);
            write_text(&label, style, (left, y), area, frame);
        }
        for (is_yes, at) in chart.arrows.iter().filter_map(|arrow| arrow.answer) {
            let word = ui.translate(if is_yes { "flow.yes" } else { "flow.no" });
            write_text(word, ui.theme.dim, at, area, frame);
        }
    }

    fn tests_base_case_first(&self) -> bool {
        self.0.listing.has("base-test")
    }

    fn label(&self, stage: FlowchartStage) -> String {
        let search = self.0.search;
        let name = if stage == FlowchartStage::Last && self.tests_base_case_first() {
            "base"
        } else {
            stage.into_str()
        };
        let key = own_or_shared_key(search.algorithm.name(), "flow", &format!("box-{name}"));
        let level = names::board_line_name(search.order.level_line_kind());
        self.0.ui.format_message(&msg!(key, level = level))
    }

    fn label_without_colour(&self, stage: FlowchartStage, label: &str) -> (String, Style) {
        let theme = self.0.ui.theme;
        match self.role(stage) {
            NodeRole::Idle => (label.to_owned(), theme.page),
            NodeRole::Passed => (format!("»{label}«"), theme.strong),
            NodeRole::Current => (format!("●{label}●"), theme.current),
        }
    }

    fn role(&self, stage: FlowchartStage) -> NodeRole {
        let snapshot = &self.0.snapshot;
        // An algorithm with nothing to undo has no source line for removing a queen, but the queen
        // is still removed.
        let current = match snapshot.event {
            Some(Event::Unplace(_)) => Some(FlowchartStage::Remove),
            _ => snapshot.lines.last().and_then(|line| line.stage),
        };
        if current == Some(stage) {
            NodeRole::Current
        } else if snapshot.has_run_stage(stage) {
            NodeRole::Passed
        } else {
            NodeRole::Idle
        }
    }

    /// Returns true if the current step has gone directly from the arrow's start to its end.
    fn is_followed(&self, arrow: &FlowArrow) -> bool {
        let mut stages: Vec<_> =
            self.0.snapshot.lines.iter().filter_map(|line| line.stage).collect();
        // A rejection sends the search back to the loop.
        if matches!(self.0.snapshot.event, Some(Event::Reject(..))) {
            stages.push(FlowchartStage::Next);
        }
        stages.dedup();
        stages.windows(2).any(|pair| pair == [arrow.from, arrow.to])
    }

    /// Returns a node's colours. The fills are all among the 256 standard terminal colours, so that
    /// the text cells of a label match the picture around them.
    fn node_colours(&self, stage: FlowchartStage) -> NodeColours {
        let ui = self.0.ui;
        let is_on_dark = is_dark(ui.background_colour());
        let fill = match (self.role(stage), self.0.snapshot.event) {
            (NodeRole::Idle, _) if !ui.theme.has_colour => 0xffffff,
            (NodeRole::Passed, _) if !ui.theme.has_colour => 0xd0d0d0,
            (NodeRole::Current, _) if !ui.theme.has_colour => 0x000000,
            (NodeRole::Idle, _) if is_on_dark => 0x4e4e4e,
            (NodeRole::Idle, _) => 0xe4e4e4,
            (NodeRole::Passed, _) if is_on_dark => 0x005f87,
            (NodeRole::Passed, _) => 0xafd7ff,
            (_, Some(Event::Reject(..) | Event::Discard | Event::Wipeout(_))) => 0xd70000,
            (_, Some(Event::Unplace(_))) => 0xffd75f,
            (_, Some(Event::Place(_) | Event::Solution)) => 0x5fd787,
            (_, None) => 0x5fd7ff,
        };
        let fill = rgb_from_hex(fill);
        let outline = self.line_colour(self.role(stage) != NodeRole::Idle);
        NodeColours { fill, outline, text: ui.palette.ink_on(fill) }
    }

    fn arrow_colour(&self, arrow: &FlowArrow) -> Rgb {
        self.line_colour(self.is_followed(arrow))
    }

    fn line_colour(&self, is_highlighted: bool) -> Rgb {
        let palette = self.0.ui.tree_palette();
        if is_highlighted { palette.path } else { rgb_from_hex(0x808080) }
    }
}

/// Writes text at a cell of the chart, in front of the chart's picture if it has one.
fn write_text(text: &str, style: Style, (x, y): GridPoint, chart: Rect, frame: &mut Frame) {
    let area =
        Rect::new(chart.x + x, chart.y + y, display_width(text) as u16, 1).intersection(chart);
    if !area.is_empty() {
        frame.hide_pictures_in(area);
        Span::styled(text, style).render(area, &mut frame.buffer);
    }
}
