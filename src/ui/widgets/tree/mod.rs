//! The pane for the state-space tree. It shows as much of the tree around the current path as fits.

mod cells;

use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use crate::app::watchable::WatchedPosition;
use crate::drawing::tree::{
    self, NodeSymbol, RenderTarget, TreeItem, TreeLayout, TreeNode, TreeStyle,
};
use crate::drawing::{Rgb, TreePalette};
use crate::ui::frame::Frame;
use crate::ui::shown::{Cursor, ShownState};
use cells::TreeCellPainter;
use nqueens_engine::describe::Snapshot;
use nqueens_engine::{Event, FillOrder, Run, Square, SubtreeOutline};
use nqueens_text::{display_width, msg};

/// Up to this N, the title compares the node count with the size of the unpruned tree.
const MAX_N_FOR_UNPRUNED_COUNT: usize = 4;

pub struct TreePane<'a> {
    shown: &'a ShownState<'a>,
    run: &'a Run,
    /// The tree's own snapshot, which includes the current step's square even when the other panes
    /// do not highlight it.
    snapshot: Snapshot,
    has_steps: bool,
}

impl<'a> TreePane<'a> {
    pub fn new(shown: &'a ShownState<'a>, at: WatchedPosition<'a>) -> TreePane<'a> {
        TreePane { shown, run: at.run, snapshot: at.snapshot(), has_steps: at.subject.has_steps() }
    }

    pub fn draw(self, pane: Rect, frame: &mut Frame) {
        let ui = self.shown.ui;
        let order = self.shown.search.order;
        let [title, area, footer] = title_tree_and_legend_areas(pane);
        if self.run.tree().is_none() || !self.has_steps {
            let reason = match self.run.depth_first_end_step() {
                Some(step) => msg!("tree.disorderly", step = step + 1),
                None => msg!("program.no-tree"),
            };
            let text = Paragraph::new(ui.wrap_message(&reason, ui.theme.dim, pane.width));
            return text
                .block(ui.pane_block(ui.translate("pane.tree")))
                .render(pane, &mut frame.buffer);
        }
        ui.pane_block(ui.translate("pane.tree"))
            .title(ui.border_note(&self.node_count_text(), ui.theme.strong))
            .render(title, &mut frame.buffer);
        if area.is_empty() {
            return;
        }
        let layout = self.layout(area);
        let selected = if let Cursor::Node(path) = &self.shown.cursor {
            layout.item_at_path(path)
        } else {
            None
        };
        let (step_style, step, text_colour) = self.current_node_colours();
        if let Some(cell) = ui.cell_size() {
            let palette = TreePalette::for_background(ui.background_colour());
            let base = ui.prefs.base;
            let style = TreeStyle {
                palette,
                current_colour: step,
                current_text_colour: text_colour,
                order,
                base,
                cell_size: cell,
            };
            frame.add_picture(
                area,
                tree::draw(&layout, &style, (area.width, area.height), selected),
            );
        } else {
            TreeCellPainter { ui, layout: &layout, order, current_style: step_style, selected }
                .render(area, &mut frame.buffer);
        }
        self.legend(&layout, footer.width).render(footer, &mut frame.buffer);
    }

    /// Returns the path to the node that is drawn nearest to a screen position when the tree pane
    /// fills `pane`.
    pub fn node_at(&self, pane: Rect, at: Position) -> Option<Vec<Square>> {
        self.run.tree()?;
        let [_, area, _] = title_tree_and_legend_areas(pane);
        let layout = self.layout(area);
        let x = f32::from(at.x) - f32::from(area.x);
        let y = f32::from(at.y) - f32::from(area.y);
        let distance = |item: &TreeItem| {
            let row = match self.render_target() {
                RenderTarget::Cells => cells::row_of_depth(&layout, item.depth, area.height).into(),
                RenderTarget::Pixels => {
                    layout.vertical_position(item.depth) * f32::from(area.height) - 0.5
                }
            };
            (item.x - 0.5 - x).abs() + 2.0 * (row - y).abs()
        };
        let known = layout.items.iter().filter(|item| item.symbol != NodeSymbol::Untried);
        known.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|item| layout.path_to(item))
    }

    fn render_target(&self) -> RenderTarget {
        if self.shown.ui.cell_size().is_some() { RenderTarget::Pixels } else { RenderTarget::Cells }
    }

    fn layout(&self, area: Rect) -> TreeLayout {
        let path = if self.shown.is_search_finished() {
            self.snapshot.queens.clone()
        } else {
            self.snapshot.tree_path()
        };
        let outline = SubtreeOutline::around_path(self.run, &path);
        let root = TreeNode::build(self.run, &self.snapshot, &path, outline.as_ref());
        TreeLayout::new(&root, self.shown.search.n, self.render_target(), area.width, area.height)
    }

    fn node_count_text(&self) -> String {
        let n = self.shown.search.n;
        let count = self.run.counters().placed + 1;
        let message = if n <= MAX_N_FOR_UNPRUNED_COUNT {
            let unpruned: u64 = (0..=n as u32).map(|depth| (n as u64).pow(depth)).sum();
            msg!("pane.nodes-of", count = count, whole = unpruned)
        } else {
            msg!("pane.nodes", count = count)
        };
        self.shown.ui.format_message(&message)
    }

    /// Returns the colours of the current step's node: a style for text cells, then a fill colour
    /// and a text colour for images.
    fn current_node_colours(&self) -> (Style, Rgb, Rgb) {
        let theme = self.shown.ui.theme;
        let palette = self.shown.ui.palette;
        match self.snapshot.event {
            Some(Event::Reject(..) | Event::Discard | Event::Wipeout(_)) => {
                (theme.rejected, palette.rejected, palette.highlight)
            }
            Some(Event::Unplace(_)) => (theme.removed, palette.removed, palette.ink),
            Some(Event::Place(_) | Event::Solution) => (theme.placed, palette.placed, palette.ink),
            None => {
                let tree = TreePalette::for_background(self.shown.ui.background_colour());
                (theme.cursor, tree.path, tree.background)
            }
        }
    }

    /// Returns a legend for the symbols in the tree, with as many entries as fit.
    fn legend(&self, layout: &TreeLayout, columns: u16) -> Line<'static> {
        let ui = self.shown.ui;
        let has_symbol = |is_wanted: fn(&NodeSymbol) -> bool| {
            layout.items.iter().skip(1).any(|item| is_wanted(&item.symbol))
        };
        let number = match self.shown.search.order {
            FillOrder::Columns => "tree.number-row",
            FillOrder::Rows => "tree.number-column",
        };
        let entries = [
            ("tree.pruned", has_symbol(|symbol| matches!(symbol, NodeSymbol::Pruned(_)))),
            ("tree.folded", has_symbol(|symbol| matches!(symbol, NodeSymbol::Collapsed { .. }))),
            ("tree.solution", has_symbol(|symbol| *symbol == NodeSymbol::Solution)),
            (number, has_symbol(|symbol| *symbol == NodeSymbol::Queen)),
        ];
        let mut text = String::new();
        for (key, _) in entries.into_iter().filter(|&(_, is_shown)| is_shown) {
            if display_width(&text) + display_width(ui.translate(key)) <= columns.into() {
                text += &format!("{}  ", ui.translate(key));
            }
        }
        Line::styled(text, ui.theme.dim)
    }
}

/// Splits the pane into the areas of the title, the tree and the legend.
fn title_tree_and_legend_areas(pane: Rect) -> [Rect; 3] {
    Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)])
        .areas(pane)
}
