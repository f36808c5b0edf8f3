//! The pane for the state-space tree. It shows as much of the tree around the current path as fits.

mod cells;

use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use crate::app::screens::WatchScreen;
use crate::app::{TreeExploration, TreeGesture};
use crate::drawing::Rgb;
use crate::drawing::tree::{
    self, NodeSymbol, RenderTarget, TreeItem, TreeLayout, TreeNode, TreeStyle, TreeViewport,
};
use crate::ui::frame::Frame;
use crate::ui::shown::{Cursor, ShownState};
use cells::TreeCellPainter;
use nqueens_engine::describe::Snapshot;
use nqueens_engine::{Event, FillOrder, Run, Square, SubtreeOutline};
use nqueens_text::{display_width, msg};

/// Up to this N, the title compares the node count with the size of the unpruned tree.
const MAX_N_FOR_UNPRUNED_COUNT: usize = 4;
/// A click within this many columns of a node counts as a click on the node itself.
const MAX_CLICK_DISTANCE: f32 = 3.0;
const MAX_CHOICES_IN_TITLE: usize = 3;

pub struct TreePane<'a> {
    shown: &'a ShownState<'a>,
    run: &'a Run,
    /// The tree's own snapshot, which includes the current step's square even when the other panes
    /// do not highlight it.
    snapshot: Snapshot,
    has_steps: bool,
    exploration: &'a TreeExploration,
}

impl<'a> TreePane<'a> {
    pub fn new(shown: &'a ShownState<'a>, watch: &'a WatchScreen) -> TreePane<'a> {
        let at = watch.watched_position();
        TreePane {
            shown,
            run: at.run,
            snapshot: at.snapshot(),
            has_steps: at.subject.has_steps(),
            exploration: &watch.tree,
        }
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
        ui.pane_block(&self.title())
            .title(ui.border_note(&self.node_count_text(), ui.theme.strong))
            .render(title, &mut frame.buffer);
        if area.is_empty() {
            return;
        }
        let layout = self.layout(area);
        let selected = self.selected_node().and_then(|path| layout.item_at_path(path));
        let (step_style, step, text_colour) = self.current_node_colours();
        if let Some(cell) = ui.cell_size() {
            let palette = ui.tree_palette();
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
        self.legend(&layout, footer.width.saturating_sub(2)).render(footer, &mut frame.buffer);
        // Arrows beside the legend show on which sides the tree continues outside the pane.
        let mut arrows = String::new();
        if layout.items.iter().any(|item| item.x < 0.0) {
            arrows.push('←');
        }
        if layout.items.iter().any(|item| item.x >= area.width.into()) {
            arrows.push('→');
        }
        Span::styled(arrows, ui.theme.accent)
            .into_right_aligned_line()
            .render(footer, &mut frame.buffer);
    }

    /// Returns the meaning of a click at a screen position, when the tree pane fills `pane`. A click
    /// selects the nearest node, and a second click on that node opens or closes it.
    pub fn click_at(&self, pane: Rect, at: Position) -> Option<TreeGesture> {
        self.run.tree()?;
        let [_, area, _] = title_tree_and_legend_areas(pane);
        let layout = self.layout(area);
        let (item, distance) = self.nearest_item(&layout, area, at)?;
        let node = layout.path_to(item);
        let is_second_click = self.selected_node() == Some(&node) && distance <= MAX_CLICK_DISTANCE;
        let has_children_shown = layout
            .items
            .iter()
            .filter_map(|other| other.parent)
            .any(|parent| std::ptr::eq(&layout.items[parent], item));
        let open = if is_second_click { Some(!has_children_shown) } else { None };
        Some(TreeGesture::Click { node, column: item.x as i32, open })
    }

    /// Returns the gesture that zooms in by one level, towards the node at a screen position.
    pub fn zoom_towards(&self, pane: Rect, at: Position) -> Option<TreeGesture> {
        self.run.tree()?;
        let [_, area, _] = title_tree_and_legend_areas(pane);
        let layout = self.layout(area);
        let (item, _) = self.nearest_item(&layout, area, at)?;
        let mut node = layout.path_to(item);
        if matches!(item.symbol, NodeSymbol::Pruned(_)) {
            node.pop();
        }
        node.truncate(self.exploration.zoomed_node().len() + 1);
        Some(TreeGesture::ZoomTo(node))
    }

    /// Returns the item that is drawn nearest to a screen position, and its distance in columns.
    fn nearest_item<'b>(
        &self,
        layout: &'b TreeLayout,
        area: Rect,
        at: Position,
    ) -> Option<(&'b TreeItem, f32)> {
        let x = f32::from(at.x) - f32::from(area.x);
        let y = f32::from(at.y) - f32::from(area.y);
        let distance = |item: &TreeItem| {
            let row = match self.render_target() {
                RenderTarget::Cells => cells::row_of_depth(layout, item.depth, area.height).into(),
                RenderTarget::Pixels => {
                    layout.vertical_position(item.depth) * f32::from(area.height) - 0.5
                }
            };
            (item.x - 0.5 - x).abs() + 2.0 * (row - y).abs()
        };
        let known = layout.items.iter().filter(|item| item.symbol != NodeSymbol::Untried);
        known.map(|item| (item, distance(item))).min_by(|a, b| a.1.total_cmp(&b.1))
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
        let mut root = TreeNode::build(self.run, &self.snapshot, &path, outline.as_ref());
        let selected = self.selected_node();
        tree::apply_exploration(&mut root, self.run, self.exploration, selected);
        let viewport = TreeViewport { exploration: Some(self.exploration), selected };
        let size = (area.width, area.height);
        let mut layout =
            TreeLayout::new(&root, self.shown.search.n, self.render_target(), size, viewport);
        if self.shown.hides_unreached_nodes {
            layout.hide_unreached();
        }
        layout
    }

    fn selected_node(&self) -> Option<&[Square]> {
        if let Cursor::Node(path) = &self.shown.cursor { Some(path) } else { None }
    }

    /// Returns the pane's title. It lists the choices that lead to the node that is zoomed to.
    fn title(&self) -> String {
        let ui = self.shown.ui;
        let zoomed = self.exploration.zoomed_node();
        if zoomed.is_empty() {
            return ui.translate("pane.tree").to_owned();
        }
        let choice = |&square| self.shown.search.order.level_and_choice(square).1 + ui.prefs.base;
        let mut path: Vec<_> = zoomed.iter().map(|square| choice(square).to_string()).collect();
        if path.len() > MAX_CHOICES_IN_TITLE {
            path.splice(..path.len() - MAX_CHOICES_IN_TITLE, ["…".to_owned()]);
        }
        ui.format_message(&msg!("tree.zoomed", path = path.join(" › ")))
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
            Some(Event::Place(_) | Event::Solution) => {
                (theme.placed, palette.placed, palette.ink_on(palette.placed))
            }
            None => {
                let tree = self.shown.ui.tree_palette();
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
            (
                "tree.pruned-run",
                self.render_target() == RenderTarget::Cells
                    && has_symbol(|symbol| matches!(symbol, NodeSymbol::Pruned(3..))),
            ),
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
