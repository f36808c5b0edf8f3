//! The state-space tree: as much of it as the pane holds, around the current path.

mod cells;

use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use crate::app::watchable::Viewpoint;
use crate::drawing::tree::{
    self, NodeSymbol, RenderTarget, TreeItem, TreeLayout, TreeNode, TreeStyle,
};
use crate::drawing::{Rgb, TreePalette};
use crate::ui::frame::Frame;
use crate::ui::shown::{Cursor, Shown};
use cells::TreeCells;
use nqueens_engine::describe::Snapshot;
use nqueens_engine::{Event, Order, Outline, Run, Square};
use nqueens_text::{display_width, msg};

/// Up to this N, the nodes are counted against those of the unpruned tree.
const LARGEST_COMPARED: usize = 4;

pub struct TreePane<'a> {
    shown: &'a Shown<'a>,
    run: &'a Run,
    /// With its step's own square, even while the other panes are at rest.
    moment: Snapshot,
    has_steps: bool,
}

impl<'a> TreePane<'a> {
    pub fn new(shown: &'a Shown<'a>, at: Viewpoint<'a>) -> TreePane<'a> {
        TreePane { shown, run: at.run, moment: at.moment(), has_steps: at.subject.has_steps() }
    }

    pub fn draw(self, pane: Rect, frame: &mut Frame) {
        let (ui, order, [title, area, footer]) =
            (self.shown.ui, self.shown.search.order, split(pane));
        if self.run.tree().is_none() || !self.has_steps {
            let disorderly = |step: u64| msg!("tree.disorderly", step = step + 1);
            let why = self.run.traversal_end().map_or(msg!("program.no-tree"), disorderly);
            let text = Paragraph::new(ui.wrapped(&why, ui.theme.dim, pane.width));
            return text.block(ui.pane(ui.word("pane.tree"))).render(pane, &mut frame.buffer);
        }
        ui.pane(ui.word("pane.tree"))
            .title(ui.aside(&self.count(), ui.theme.strong))
            .render(title, &mut frame.buffer);
        if area.is_empty() {
            return;
        }
        let layout = self.layout(area);
        let pointed = if let Cursor::Node(path) = &self.shown.cursor {
            layout.item_at_path(path)
        } else {
            None
        };
        let (step_style, step, on_step) = self.step_colours();
        if let Some(cell) = ui.cell_size() {
            let (palette, base) = (TreePalette::for_background(ui.page_colour()), ui.prefs.base);
            let style = TreeStyle {
                palette,
                current_colour: step,
                current_text_colour: on_step,
                order,
                base,
                cell_size: cell,
            };
            frame.add(area, tree::draw(&layout, &style, (area.width, area.height), pointed));
        } else {
            TreeCells { ui, layout: &layout, order, step: step_style, pointed }
                .render(area, &mut frame.buffer);
        }
        self.legend(&layout, footer.width).render(footer, &mut frame.buffer);
    }

    /// The path to the node that is drawn nearest to a position, when the pane fills `pane`.
    pub fn node_at(&self, pane: Rect, at: Position) -> Option<Vec<Square>> {
        self.run.tree()?;
        let [_, area, _] = split(pane);
        let layout = self.layout(area);
        let (x, y) = (f32::from(at.x) - f32::from(area.x), f32::from(at.y) - f32::from(area.y));
        let distance = |item: &TreeItem| {
            let row = match self.medium() {
                RenderTarget::Cells => cells::row_of(&layout, item.depth, area.height).into(),
                RenderTarget::Pixels => {
                    layout.vertical_position(item.depth) * f32::from(area.height) - 0.5
                }
            };
            (item.x - 0.5 - x).abs() + 2.0 * (row - y).abs()
        };
        let known = layout.items.iter().filter(|item| item.symbol != NodeSymbol::Untried);
        known.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|item| layout.path_to(item))
    }

    fn medium(&self) -> RenderTarget {
        if self.shown.ui.cell_size().is_some() { RenderTarget::Pixels } else { RenderTarget::Cells }
    }

    fn layout(&self, area: Rect) -> TreeLayout {
        let path =
            if self.shown.is_over() { self.moment.queens.clone() } else { self.moment.path() };
        let outline = Outline::around(self.run, &path);
        let root = TreeNode::build(self.run, &self.moment, &path, outline.as_ref());
        TreeLayout::new(&root, self.shown.search.n, self.medium(), area.width, area.height)
    }

    fn count(&self) -> String {
        let (n, count) = (self.shown.search.n, self.run.counters().placed + 1);
        self.shown.ui.say(&if n <= LARGEST_COMPARED {
            let whole: u64 = (0..=n as u32).map(|depth| (n as u64).pow(depth)).sum();
            msg!("pane.nodes-of", count = count, whole = whole)
        } else {
            msg!("pane.nodes", count = count)
        })
    }

    /// The step's node as a style for cells, and as a colour with that of its number.
    fn step_colours(&self) -> (Style, Rgb, Rgb) {
        let (theme, palette) = (self.shown.ui.theme, self.shown.ui.palette);
        match self.moment.event {
            Some(Event::Reject(..) | Event::Discard | Event::Wipeout(_)) => {
                (theme.rejected, palette.rejected, palette.highlight)
            }
            Some(Event::Unplace(_)) => (theme.removed, palette.removed, palette.ink),
            Some(Event::Place(_) | Event::Solution) => (theme.placed, palette.placed, palette.ink),
            None => {
                let tree = TreePalette::for_background(self.shown.ui.page_colour());
                (theme.asked, tree.path, tree.background)
            }
        }
    }

    /// What the signs mean, as many as there is room for.
    fn legend(&self, layout: &TreeLayout, columns: u16) -> Line<'static> {
        let ui = self.shown.ui;
        let has = |is_wanted: fn(&NodeSymbol) -> bool| {
            layout.items.iter().skip(1).any(|it| is_wanted(&it.symbol))
        };
        let number = match self.shown.search.order {
            Order::Columns => "tree.number-row",
            Order::Rows => "tree.number-column",
        };
        let entries = [
            ("tree.pruned", has(|symbol| matches!(symbol, NodeSymbol::Pruned(_)))),
            ("tree.folded", has(|symbol| matches!(symbol, NodeSymbol::Collapsed { .. }))),
            ("tree.solution", has(|symbol| *symbol == NodeSymbol::Solution)),
            (number, has(|symbol| *symbol == NodeSymbol::Queen)),
        ];
        let mut text = String::new();
        for (key, _) in entries.into_iter().filter(|&(_, is_shown)| is_shown) {
            if display_width(&text) + display_width(ui.word(key)) <= columns.into() {
                text += &format!("{}  ", ui.word(key));
            }
        }
        Line::styled(text, ui.theme.dim)
    }
}

/// The title, the tree and the legend.
fn split(pane: Rect) -> [Rect; 3] {
    Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)])
        .areas(pane)
}
