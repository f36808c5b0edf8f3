//! Turns a tree layout into shapes: branches, numbered discs, crosses and triangles.

use super::fit::{RenderTarget, TreeLayout, TreeViewport};
use super::fold::{NodeSymbol, TreeItem};
use super::node::{NodeProgress, TreeNode};
use crate::drawing::colour::{Rgb, blend, rgb_from_hex};
use crate::drawing::palette::{Palette, TreePalette};
use crate::drawing::shape::{Drawing, Point, circle, line_segments, polygon};
use nqueens_engine::{FillOrder, Search, SubtreeOutline};
use nqueens_text::format_compact;

/// When the tree is scaled down to fit, nodes deeper than this are drawn as discs only if they are
/// on the current path.
const MAX_DEPTH_WITH_DISCS: usize = 2;

pub struct TreeStyle {
    pub palette: TreePalette,
    /// The colour of the current step's node.
    pub current_colour: Rgb,
    /// The colour of the number or the cross on the current step's node.
    pub current_text_colour: Rgb,
    /// The search order, which decides whether a node is labelled with its row or its column.
    pub order: FillOrder,
    pub base: usize,
    /// The width and the height of a text cell, in pixels.
    pub cell_size: Point,
}

/// Draws the tree in an area of `columns` by `rows` cells. The `pointed` item is marked with a
/// ring.
pub fn draw(
    layout: &TreeLayout,
    style: &TreeStyle,
    (columns, rows): (u16, u16),
    pointed: Option<&TreeItem>,
) -> Drawing {
    let width = f32::from(columns) * style.cell_size.0;
    let height = f32::from(rows) * style.cell_size.1;
    let depth_height = height / (layout.last_depth - layout.first_depth + 1) as f32;
    let radius = (0.82 * layout.stretch.max(1.0) * style.cell_size.0).min(0.62 * style.cell_size.1);
    let drawing = Drawing::new(width, height);
    let mut painter =
        TreePainter { layout, style, radius: radius.min(0.4 * depth_height), drawing };
    painter.drawing.add_rectangle((0.0, 0.0), (width, height), style.palette.background);
    painter.draw_branches();
    let mut items: Vec<_> = layout.items.iter().collect();
    items.sort_by_key(|item| (item.progress, item.symbol == NodeSymbol::Solution));
    for item in items {
        painter.draw_symbol(item);
    }
    if let Some(item) = pointed {
        let ring = circle(painter.item_centre(item), 1.3 * painter.radius);
        painter.drawing.stroke_path(ring, 0.25 * painter.radius, style.palette.path);
    }
    painter.drawing
}

/// Draws a tree for a printed exercise. Only the first `given` nodes below the root are shown, in
/// depth-first order.
pub fn draw_exercise(
    outline: &SubtreeOutline,
    given: usize,
    search: &Search,
    base: usize,
) -> Drawing {
    let Search { n, order, .. } = *search;
    let mut root = TreeNode::from_outline(outline);
    root.set_subtree_progress(NodeProgress::Done);
    let depths =
        outline.nodes.iter().map(|node| node.depth - outline.root_depth).max().unwrap_or(0);
    let size = (64.max(2 * n as u16), 3 * (depths as u16 + 1));
    let mut layout =
        TreeLayout::new(&root, depths, RenderTarget::Pixels, size, TreeViewport::default());
    layout.items.truncate(given + 1);
    let palette = TreePalette::for_background(rgb_from_hex(0xffffff));
    let ink = Palette::PRINT.ink;
    let style = TreeStyle {
        palette,
        current_colour: ink,
        current_text_colour: ink,
        order,
        base,
        cell_size: (10.0, 20.0),
    };
    draw(&layout, &style, size, None)
}

/// The kind of a branch, which decides its colour and width.
#[derive(Clone, Copy, PartialEq)]
enum BranchKind {
    NotReached,
    Rejected,
    Searched,
    ToSolution,
    CurrentPath,
}

fn branch_kind(item: &TreeItem) -> BranchKind {
    match item.progress {
        NodeProgress::NotReached => BranchKind::NotReached,
        NodeProgress::Done if matches!(item.symbol, NodeSymbol::Pruned(_)) => BranchKind::Rejected,
        NodeProgress::Done if item.leads_to_solution => BranchKind::ToSolution,
        NodeProgress::Done => BranchKind::Searched,
        NodeProgress::OnPath | NodeProgress::Current => BranchKind::CurrentPath,
    }
}

struct TreePainter<'a> {
    layout: &'a TreeLayout,
    style: &'a TreeStyle,
    /// The radius of a queen's disc. The painter's other lengths are multiples of this radius.
    radius: f32,
    drawing: Drawing,
}

impl TreePainter<'_> {
    fn item_centre(&self, item: &TreeItem) -> Point {
        (
            item.x * self.style.cell_size.0,
            self.layout.vertical_position(item.depth) * self.drawing.height,
        )
    }

    /// Draws all branches of the same kind as one path, since a whole tree has thousands of
    /// branches.
    fn draw_branches(&mut self) {
        let palette = &self.style.palette;
        // When thousands of branches lie side by side, they are drawn as hairlines so that they do
        // not merge.
        let usual = (0.13 * self.radius).max(1.0);
        let thin = usual * self.layout.stretch.sqrt().clamp(0.3, 1.0);
        let styles_in_drawing_order = [
            (BranchKind::NotReached, palette.not_reached, thin.midpoint(usual)),
            (BranchKind::Rejected, blend(palette.background, palette.pruned, 55), 0.8 * thin),
            (BranchKind::Searched, palette.done, thin),
            (BranchKind::ToSolution, palette.solution, 1.5 * thin),
            (BranchKind::CurrentPath, palette.path, (0.33 * self.radius).max(2.0)),
        ];
        for (kind, colour, width) in styles_in_drawing_order {
            let items = self.layout.items.iter().filter(|item| branch_kind(item) == kind);
            let path = line_segments(items.filter_map(|item| self.branch_ends(item)));
            self.drawing.stroke_path(path, width, colour);
        }
    }

    /// Returns the end points of the branch from an item's parent to the item. A branch ends at the
    /// top of a cross or a triangle, and at the centre of a disc.
    fn branch_ends(&self, item: &TreeItem) -> Option<(Point, Point)> {
        let (x, y) = self.item_centre(item);
        let short_by = match item.symbol {
            NodeSymbol::Pruned(_) => 0.6,
            NodeSymbol::Collapsed { .. } => 0.9,
            NodeSymbol::Queen | NodeSymbol::Solution | NodeSymbol::Untried => 0.0,
        };
        Some((self.item_centre(&self.layout.items[item.parent?]), (x, y - short_by * self.radius)))
    }

    fn draw_symbol(&mut self, item: &TreeItem) {
        let palette = &self.style.palette;
        let (x, y) = self.item_centre(item);
        let radius = self.radius;
        match (&item.symbol, item.progress) {
            (NodeSymbol::Queen | NodeSymbol::Solution, _) => self.draw_queen_node(item),
            (NodeSymbol::Untried, _) | (NodeSymbol::Pruned(_), NodeProgress::NotReached) => self
                .drawing
                .fill_path(circle((x, y - 0.4 * radius), 0.2 * radius), palette.not_reached),
            (&NodeSymbol::Pruned(count), progress) => {
                let is_current = progress == NodeProgress::Current;
                if is_current {
                    self.drawing.fill_path(circle((x, y), 0.8 * radius), self.style.current_colour);
                }
                let ink = if is_current { self.style.current_text_colour } else { palette.pruned };
                self.drawing.add_cross((x, y), 0.34 * radius, (0.18 * radius).max(1.0), ink);
                if item.squares.len() > 1 {
                    self.draw_count(count as u64, (x, y + 1.3 * radius), palette.pruned);
                }
            }
            (&NodeSymbol::Collapsed { size, has_solution, .. }, progress) => {
                let colour = if progress == NodeProgress::NotReached {
                    palette.not_reached
                } else if progress >= NodeProgress::OnPath {
                    palette.path
                } else if has_solution {
                    palette.solution
                } else {
                    palette.done
                };
                let left = x - 0.85 * radius;
                let right = x + 0.85 * radius;
                let bottom = y + 0.3 * radius;
                self.drawing.fill_path(
                    polygon(&[(x, y - radius), (left, bottom), (right, bottom)]),
                    colour,
                );
                if let Some(size) = size
                    && progress != NodeProgress::NotReached
                {
                    self.draw_count(size, (x, y + 1.05 * radius), colour);
                }
            }
        }
    }

    fn draw_count(&mut self, count: u64, at: Point, colour: Rgb) {
        self.drawing.add_centred_text(
            format_compact(count),
            at,
            1.3 * self.style.cell_size.0,
            colour,
        );
    }

    /// Draws a queen's node as a disc labelled with the chosen row or column, so that the labels
    /// along a path match the `pos` array.
    fn draw_queen_node(&mut self, item: &TreeItem) {
        let style = self.style;
        let palette = &style.palette;
        let (x, y) = self.item_centre(item);
        let is_solution = item.symbol == NodeSymbol::Solution;
        let (ring, filling, ink) = match item.progress {
            NodeProgress::Current if style.current_colour == palette.background => {
                (palette.path, style.current_colour, style.current_text_colour)
            }
            NodeProgress::Current => {
                (style.current_colour, style.current_colour, style.current_text_colour)
            }
            NodeProgress::OnPath => (palette.path, palette.path, palette.background),
            NodeProgress::Done if is_solution => {
                (palette.solution, palette.solution, palette.background)
            }
            NodeProgress::Done => (palette.done, palette.background, palette.done),
            NodeProgress::NotReached => {
                (palette.not_reached, palette.background, palette.not_reached)
            }
        };
        let has_room = !self.layout.is_compressed
            || item.progress >= NodeProgress::OnPath
            || self.has_room_for_disc(item);
        let radius = if item.depth == 0 || !has_room { 0.4 * self.radius } else { self.radius };
        if !has_room && !is_solution {
            return;
        }
        let outline = if is_solution {
            let half_diagonal = 1.3 * radius;
            polygon(&[
                (x, y - half_diagonal),
                (x + half_diagonal, y),
                (x, y + half_diagonal),
                (x - half_diagonal, y),
            ])
        } else {
            circle((x, y), 0.94 * radius)
        };
        self.drawing.fill_path(outline.clone(), filling);
        self.drawing.stroke_path(outline, (0.13 * radius).max(1.0), ring);
        if has_room && item.depth > 0 {
            let number = (style.order.level_and_choice(item.squares[0]).1 + style.base).to_string();
            let size = if number.len() > 1 { 1.15 } else { 1.5 };
            self.drawing.add_centred_text(number, (x, y), size * radius, ink);
        }
    }

    /// Returns whether the discs at an item's depth fit side by side. In a compressed tree, only
    /// the first few depths have room for discs.
    fn has_room_for_disc(&self, item: &TreeItem) -> bool {
        if item.depth > MAX_DEPTH_WITH_DISCS {
            return false;
        }
        let row = self.layout.items.iter().filter(|other| other.depth == item.depth);
        let centres: Vec<_> = row.map(|other| self.item_centre(other).0).collect();
        centres.windows(2).all(|pair| pair[1] - pair[0] >= 2.0 * self.radius)
    }
}
