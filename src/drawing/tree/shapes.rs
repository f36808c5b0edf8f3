//! A tree that has been laid out, as shapes: numbered discs, crosses and triangles on branches.

use super::fit::{Medium, TreeLayout};
use super::fold::{Item, Symbol};
use super::node::{Reach, TreeNode};
use crate::drawing::colour::{Rgb, hex, mix};
use crate::drawing::palette::{Palette, TreePalette};
use crate::drawing::shape::{Drawing, Point, circle, polygon, segments};
use nqueens_engine::{Order, Outline, Search};
use nqueens_text::compact;

pub struct TreeStyle {
    pub palette: TreePalette,
    /// The colour of the step, which its node takes, and that of a number on it.
    pub step: Rgb,
    pub on_step: Rgb,
    /// These make a node's number of its square.
    pub order: Order,
    pub base: usize,
    /// The width and the height of a cell.
    pub cell: Point,
}

/// Fills so many `columns` and `rows`. The item that is `pointed` at gets a ring.
pub fn draw(
    layout: &TreeLayout,
    style: &TreeStyle,
    (columns, rows): (u16, u16),
    pointed: Option<&Item>,
) -> Drawing {
    let (width, height) = (f32::from(columns) * style.cell.0, f32::from(rows) * style.cell.1);
    let pitch = height / (layout.last - layout.first + 1) as f32;
    let radius = (0.82 * layout.stretch.max(1.0) * style.cell.0).min(0.62 * style.cell.1);
    let drawing = Drawing::new(width, height);
    let mut painter = TreePainter { layout, style, radius: radius.min(0.4 * pitch), drawing };
    painter.drawing.block((0.0, 0.0), (width, height), style.palette.page);
    painter.branches();
    let mut items: Vec<_> = layout.items.iter().collect();
    items.sort_by_key(|item| (item.progress, item.symbol == Symbol::Solution));
    items.into_iter().for_each(|item| painter.symbol(item));
    if let Some(item) = pointed {
        let ring = circle(painter.place(item), 1.3 * painter.radius);
        painter.drawing.stroke(ring, 0.25 * painter.radius, style.palette.path);
    }
    painter.drawing
}

/// A tree for paper, of which only so many nodes below the root are `given`, depth first.
pub fn draw_exercise(outline: &Outline, given: usize, search: &Search, base: usize) -> Drawing {
    let (n, order) = (search.n, search.order);
    let mut root = TreeNode::of_outline(outline);
    root.mark_all(Reach::Done);
    let depths = outline.nodes.iter().map(|node| node.depth - outline.top).max().unwrap_or(0);
    let size = (64.max(2 * n as u16), 3 * (depths as u16 + 1));
    let mut layout = TreeLayout::new(&root, depths, Medium::Pixels, size.0, size.1);
    layout.items.truncate(given + 1);
    let (palette, ink) = (TreePalette::on(hex(0xffffff)), Palette::PRINT.ink);
    let style = TreeStyle { palette, step: ink, on_step: ink, order, base, cell: (10.0, 20.0) };
    draw(&layout, &style, size, None)
}

struct TreePainter<'a> {
    layout: &'a TreeLayout,
    style: &'a TreeStyle,
    /// Of a queen's disc. Every other length is a part of it.
    radius: f32,
    drawing: Drawing,
}

impl TreePainter<'_> {
    fn place(&self, item: &Item) -> Point {
        (item.x * self.style.cell.0, self.layout.down(item.depth) * self.drawing.height)
    }

    /// The branches of one kind are one path, since a whole tree has thousands.
    fn branches(&mut self) {
        let palette = &self.style.palette;
        // Where thousands of branches lie side by side, each is a hair, so that they do not merge.
        let usual = (0.13 * self.radius).max(1.0);
        let thin = usual * self.layout.stretch.sqrt().clamp(0.3, 1.0);
        let kinds = [
            (palette.ahead, thin.midpoint(usual)),
            (mix(palette.page, palette.pruned, 55), 0.8 * thin),
            (palette.done, thin),
            (palette.solution, 1.5 * thin),
            (palette.path, (0.33 * self.radius).max(2.0)),
        ];
        let kind = |item: &Item| match (item.progress, &item.symbol) {
            (Reach::Ahead, _) => 0,
            (Reach::Done, Symbol::Pruned(_)) => 1,
            (Reach::Done, _) if !item.leads_to_solution => 2,
            (Reach::Done, _) => 3,
            (Reach::OnPath | Reach::Current, _) => 4,
        };
        for (index, (colour, width)) in kinds.into_iter().enumerate() {
            let items = self.layout.items.iter().filter(|item| kind(item) == index);
            let path = segments(items.filter_map(|item| self.branch(item)));
            self.drawing.stroke(path, width, colour);
        }
    }

    /// It ends at the top of a cross or a triangle, and in the middle of a disc.
    fn branch(&self, item: &Item) -> Option<(Point, Point)> {
        let (x, y) = self.place(item);
        let short_by = match item.symbol {
            Symbol::Pruned(_) => 0.6,
            Symbol::Folded { .. } => 0.9,
            Symbol::Queen | Symbol::Solution | Symbol::Untried => 0.0,
        };
        Some((self.place(&self.layout.items[item.parent?]), (x, y - short_by * self.radius)))
    }

    fn symbol(&mut self, item: &Item) {
        let (palette, (x, y), radius) = (&self.style.palette, self.place(item), self.radius);
        match (&item.symbol, item.progress) {
            (Symbol::Queen | Symbol::Solution, _) => self.queen(item),
            (Symbol::Untried, _) | (Symbol::Pruned(_), Reach::Ahead) => {
                self.drawing.fill(circle((x, y - 0.4 * radius), 0.2 * radius), palette.ahead)
            }
            (&Symbol::Pruned(count), progress) => {
                let is_current = progress == Reach::Current;
                if is_current {
                    self.drawing.fill(circle((x, y), 0.8 * radius), self.style.step);
                }
                let ink = if is_current { self.style.on_step } else { palette.pruned };
                self.drawing.cross((x, y), 0.34 * radius, (0.18 * radius).max(1.0), ink);
                if item.squares.len() > 1 {
                    self.count(count as u64, (x, y + 1.3 * radius), palette.pruned);
                }
            }
            (&Symbol::Folded { size, has_solution, .. }, progress) => {
                let colour = match progress {
                    Reach::Ahead => palette.ahead,
                    _ if has_solution => palette.solution,
                    _ => palette.done,
                };
                let (left, right, bottom) =
                    (x - 0.85 * radius, x + 0.85 * radius, y + 0.3 * radius);
                self.drawing
                    .fill(polygon(&[(x, y - radius), (left, bottom), (right, bottom)]), colour);
                if let Some(size) = size.filter(|_| progress != Reach::Ahead) {
                    self.count(size, (x, y + 1.05 * radius), colour);
                }
            }
        }
    }

    fn count(&mut self, count: u64, at: Point, colour: Rgb) {
        self.drawing.caption(compact(count), at, 1.3 * self.style.cell.0, colour);
    }

    /// A disc with the choice that leads to it, so that a path reads as `pos` does.
    fn queen(&mut self, item: &Item) {
        let (style, palette, (x, y)) = (self.style, &self.style.palette, self.place(item));
        let is_solution = item.symbol == Symbol::Solution;
        // The ring, what fills it, and the number.
        let (ring, filling, ink) = match item.progress {
            Reach::Current => (style.step, style.step, style.on_step),
            Reach::OnPath => (palette.path, palette.path, palette.page),
            Reach::Done if is_solution => (palette.solution, palette.solution, palette.page),
            Reach::Done => (palette.done, palette.page, palette.done),
            Reach::Ahead => (palette.ahead, palette.page, palette.ahead),
        };
        let has_room =
            !self.layout.is_bare || item.progress >= Reach::OnPath || self.is_alone(item);
        let radius = if item.depth == 0 || !has_room { 0.4 * self.radius } else { self.radius };
        if !has_room && !is_solution {
            return;
        }
        let outline = if is_solution {
            let reach = 1.3 * radius;
            polygon(&[(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)])
        } else {
            circle((x, y), 0.94 * radius)
        };
        self.drawing.fill(outline.clone(), filling);
        self.drawing.stroke(outline, (0.13 * radius).max(1.0), ring);
        if has_room && item.depth > 0 {
            let number = (style.order.locate(item.squares[0]).1 + style.base).to_string();
            let size = if number.len() > 1 { 1.15 } else { 1.5 };
            self.drawing.caption(number, (x, y), size * radius, ink);
        }
    }

    /// In a tree of bare lines, only the first depths have room for discs.
    fn is_alone(&self, item: &Item) -> bool {
        if item.depth > 2 {
            return false;
        }
        let row = self.layout.items.iter().filter(|other| other.depth == item.depth);
        let places: Vec<_> = row.map(|other| self.place(other).0).collect();
        places.windows(2).all(|pair| pair[1] - pair[0] >= 2.0 * self.radius)
    }
}
