//! The state-space tree: as much of it as the pane holds, around the current path.

mod shape;

use std::cmp::Reverse;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Line as Edge};

use crate::engine::describe::Moment;
use crate::engine::{Event, Order, Run, Square};
use crate::student::queens::Exploration;
use crate::text::msg;
use crate::ui::shown::Shown;
use shape::{Kind, LARGEST_ON_GROUND, Point, Progress, Shape};

/// A queen's node, where her number has no room.
const QUEEN: char = '●';

pub struct Tree<'a> {
    pub shown: &'a Shown<'a>,
    pub run: &'a Run,
    /// With its step's own square, even while the other panes are at rest.
    pub moment: &'a Moment,
    /// The search of a student's program, which no scout can run through.
    pub traced: Option<&'a Exploration>,
}

/// The shape, fitted to the pane.
struct Picture {
    shape: Shape,
    area: Rect,
    /// The highest depth for which there is room.
    first: usize,
}

impl Picture {
    /// In cells from the corner. Where each depth can have a row of its own, it is in the middle
    /// of one.
    fn place(&self, x: f64, depth: usize) -> (f64, f64) {
        let rows = f64::from(self.area.height.saturating_sub(1));
        let pitch = rows / (self.shape.bottom - self.first).max(1) as f64;
        let y = (depth - self.first) as f64 * pitch;
        (x * f64::from(self.area.width), if pitch >= 1.0 { y.round() } else { y } + 0.5)
    }

    fn cell(&self, x: f64, depth: usize) -> Position {
        let (x, y) = self.place(x, depth);
        Position::new(self.area.x + x as u16, self.area.y + y as u16)
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.shape.points.iter().filter(|point| point.depth >= self.first)
    }

    /// Numbers side by side would read as one, so in a crowd only the path has them.
    fn has_room_for_number(&self, point: &Point) -> bool {
        let column = |point: &Point| self.cell(point.x, point.depth).x;
        let is_close = |other: &&Point| {
            other.depth == point.depth
                && other.kind != Kind::Refused
                && column(other).abs_diff(column(point)) <= 1
        };
        let is_alone = || self.points().filter(is_close).count() == 1;
        point.depth > 0 && (point.progress >= Progress::OnPath || is_alone())
    }
}

impl Tree<'_> {
    fn is_on_ground(&self) -> bool {
        self.shown.search.n <= LARGEST_ON_GROUND
    }

    /// The path to the node that is drawn nearest to a position, when the pane fills `area`.
    pub fn node_at(&self, area: Rect, at: Position) -> Option<Vec<Square>> {
        let picture = self.fit(area).0;
        let distance = |point: &&Point| {
            let cell = picture.cell(point.x, point.depth);
            let is_hidden = self.sign(&picture, point).is_none() && point.kind == Kind::Refused;
            (is_hidden, cell.x.abs_diff(at.x) + 2 * cell.y.abs_diff(at.y), Reverse(point.rank()))
        };
        picture.points().min_by_key(distance).map(|point| picture.shape.path_to(point))
    }

    /// The picture, and the row under it.
    fn fit(&self, pane: Rect) -> (Picture, Rect) {
        let [_, area, footer] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)])
                .areas(pane);
        // A leaf for every other dot keeps the branches apart.
        let shape = Shape::new(self.run, self.moment, self.traced, area.width.into());
        let first = shape.bottom.saturating_sub(usize::from(area.height) / 2).min(shape.top);
        (Picture { shape, area, first }, footer)
    }

    fn edges(&self, picture: &Picture, buffer: &mut Buffer) {
        let (theme, area) = (self.shown.ui.theme, picture.area);
        let colour = |style: Style| style.fg.or(theme.page.fg).unwrap_or(Color::Reset);
        // Without colours, only what has been searched is drawn, and the path is in blocks.
        let layers = [
            (Progress::Ahead, theme.faint),
            (Progress::Done, theme.accent),
            (Progress::OnPath, theme.path),
        ];
        for (progress, style) in layers
            .into_iter()
            .filter(|&(progress, _)| theme.has_colour || progress != Progress::Ahead)
        {
            let mut edges = Vec::new();
            for point in picture.points().filter(|point| {
                point.depth > picture.first && point.progress.min(Progress::OnPath) == progress
            }) {
                if point.kind != Kind::Refused || point.progress == Progress::Current {
                    let parent = &picture.shape.points[point.parent.unwrap_or(0)];
                    let ((x1, y1), (x2, y2)) = (
                        picture.place(parent.x, parent.depth),
                        picture.place(point.x, point.depth),
                    );
                    edges.push(Edge::new(x1, -y1, x2, -y2, colour(style)));
                }
            }
            let marker =
                if progress == Progress::OnPath { Marker::Quadrant } else { Marker::Braille };
            // The bounds are the middles of the outermost dots.
            let inset = if marker == Marker::Braille { 0.125 } else { 0.25 };
            Canvas::default()
                .marker(marker)
                .background_color(theme.page.bg.unwrap_or(Color::Reset))
                .x_bounds([0.25, f64::from(area.width) - 0.25])
                .y_bounds([inset - f64::from(area.height), -inset])
                .paint(|context| {
                    for edge in &edges {
                        context.draw(edge);
                    }
                })
                .render(area, buffer);
        }
    }

    /// A dot for every place that the unpruned tree has.
    fn ground(&self, picture: &Picture, buffer: &mut Buffer) {
        let n = self.shown.search.n;
        for depth in 1..=n {
            let places = n.pow(depth as u32);
            for place in 0..places {
                if let Some(cell) =
                    buffer.cell_mut(picture.cell((place as f64 + 0.5) / places as f64, depth))
                {
                    cell.set_char('·').set_style(self.shown.ui.theme.faint);
                }
            }
        }
    }

    /// `None` for a node that its edge alone shows.
    fn sign(&self, picture: &Picture, point: &Point) -> Option<(char, Style)> {
        let theme = self.shown.ui.theme;
        let is_sparse = self.is_on_ground() || point.depth <= picture.shape.top;
        Some(match (point.progress, point.kind) {
            (Progress::Ahead, _) => return None,
            (Progress::Current, Kind::Solution) if self.moment.event == Some(Event::Solution) => {
                ('◆', theme.placed)
            }
            (Progress::Current, _) => match self.moment.event {
                Some(Event::Reject(..) | Event::Discard | Event::Wipeout(_)) => {
                    ('×', theme.rejected)
                }
                Some(Event::Unplace(_)) => ('○', theme.removed),
                Some(_) => (QUEEN, theme.placed),
                None => ('?', theme.current),
            },
            (Progress::OnPath, _) => (QUEEN, theme.path),
            (_, Kind::Solution | Kind::Folded(true)) => ('◆', theme.good),
            (_, Kind::Folded(false)) => ('▲', theme.accent),
            (_, Kind::Refused) if is_sparse => ('×', theme.bad),
            (_, Kind::Placed) if is_sparse => (QUEEN, theme.accent),
            _ => return None,
        })
    }

    /// The choice that leads to a node, so that a path reads as `pos` does.
    fn number(&self, point: &Point, style: Style) -> Span<'static> {
        let (_, choice) = self.shown.search.order.locate(point.square);
        let filled = if style.bg.is_some() { style } else { style.reversed() };
        Span::styled((choice + self.shown.ui.prefs.base).to_string(), filled)
    }

    fn nodes(&self, picture: &Picture, buffer: &mut Buffer) {
        let mut points: Vec<_> = picture.points().collect();
        points.sort_by_key(|point| point.rank());
        for point in points {
            let Some((symbol, style)) = self.sign(picture, point) else { continue };
            let sign = if symbol == QUEEN && picture.has_room_for_number(point) {
                self.number(point, style)
            } else {
                Span::styled(symbol.to_string(), style)
            };
            let at = picture.cell(point.x, point.depth);
            let width = sign.width() as u16;
            let x = at.x.min(picture.area.right().saturating_sub(width));
            sign.render(Rect::new(x, at.y, width, 1).intersection(picture.area), buffer);
        }
        let Some(path) = &self.shown.node_cursor else { return };
        let is_pointed_at =
            |point: &&Point| point.depth == path.len() && picture.shape.path_to(point) == *path;
        if let Some(point) = picture.points().find(is_pointed_at) {
            let at = picture.cell(point.x, point.depth);
            let place = Rect::new(at.x.saturating_sub(1), at.y, 3, 1).intersection(picture.area);
            Line::styled(" ? ", self.shown.ui.theme.asked).render(place, buffer);
        }
    }

    /// Which part of the whole tree is drawn, or else what the signs mean.
    fn footer(&self, picture: &Picture, width: u16) -> Line<'static> {
        let (ui, search, top) = (self.shown.ui, self.shown.search, picture.shape.top);
        if top == 0 {
            let signs = match search.order {
                Order::Columns => "pane.tree-signs-rows",
                Order::Rows => "pane.tree-signs-columns",
            };
            let key = if picture.shape.is_cut { "pane.tree-cut" } else { signs };
            return Line::styled(ui.word(key), ui.theme.dim);
        }
        let label = Span::styled(format!("{} ", ui.word("pane.tree-whole")), ui.theme.dim);
        let cells = usize::from(width).saturating_sub(label.width()).max(1);
        let (mut start, mut share) = (0.0, 1.0);
        for &queen in &self.moment.queens[..top] {
            share /= search.n as f64;
            start += search.order.locate(queen).1 as f64 * share;
        }
        let before = (start * cells as f64) as usize;
        let here = ((share * cells as f64).round() as usize).clamp(1, cells - before);
        Line::from(vec![
            label,
            Span::styled("━".repeat(before), ui.theme.accent),
            Span::styled("█".repeat(here), ui.theme.path),
            Span::styled("─".repeat(cells - before - here), ui.theme.border),
        ])
    }
}

impl Widget for Tree<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (ui, n) = (self.shown.ui, self.shown.search.n);
        let count = self.run.counters().placed + 1;
        let nodes = if self.is_on_ground() {
            msg!(
                "pane.nodes-of",
                count = count,
                whole = (0..=n as u32).map(|depth| (n as u64).pow(depth)).sum::<u64>()
            )
        } else {
            msg!("pane.nodes", count = count)
        };
        ui.pane(ui.word("pane.tree"))
            .title(ui.aside(&ui.say(&nodes), ui.theme.strong))
            .render(area, buffer);
        let (picture, footer) = self.fit(area);
        if picture.area.is_empty() {
            return;
        }
        self.edges(&picture, buffer);
        if self.is_on_ground() {
            self.ground(&picture, buffer);
        }
        self.nodes(&picture, buffer);
        self.footer(&picture, footer.width).render(footer, buffer);
    }
}
