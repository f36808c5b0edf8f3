//! Turns a scene into shapes in three layers: the squares and their marks, then the rays, and then
//! the pieces.

use tiny_skia::{StrokeDash, Transform};

use super::colours::SquareColours;
use super::pieces;
use super::scene::{BoardScene, Ray, RayKind, SquareState, SquareSymbol};
use crate::drawing::colour::{Rgb, blend};
use crate::drawing::palette::Palette;
use crate::drawing::shape::{
    Drawing, Point, circle, interpolate, line_segments, polygon, rounded_rectangle,
};
use nqueens_engine::{FillOrder, Square};

/// On squares smaller than this many pixels, a queen is hard to see, so it is drawn on a tile.
const SMALL_SQUARE_PIXELS: f32 = 14.0;
const REMOVED_PIECE_TILT_DEGREES: f32 = -28.0;
/// These three lengths are fractions of a square's side.
const DROP_HEIGHT: f32 = 0.45;
const LIFT_HEIGHT: f32 = 0.2;
const THIN_RAY_WIDTH: f32 = 0.06;
/// A fading line disappears once it is thinner than this many pixels.
const MIN_VISIBLE_WIDTH: f32 = 0.3;

/// Draws the board without labels, at the given size in pixels.
pub fn draw(scene: &BoardScene, palette: &Palette, width: f32, height: f32) -> Drawing {
    let side = width.min(height) / scene.n as f32;
    let mut painter = BoardPainter { scene, palette, side, drawing: Drawing::new(width, height) };
    let squares = SquareColours::for_all_squares(palette, scene);
    for (square, colours) in &squares {
        let (corner, far_corner) = painter.square_corners(*square, 0.0);
        painter.drawing.add_rectangle(corner, far_corner, colours.background);
    }
    if scene.diagonals.is_some() {
        for (square, colours) in &squares {
            painter.draw_diagonal_index(*square, colours);
        }
        return painter.drawing;
    }
    let (mut above_rays, below_rays): (Vec<_>, Vec<_>) =
        squares.iter().partition(|(square, colours)| {
            colours.tile.is_some() || scene.state_and_symbol(*square).1 == Some(SquareSymbol::Queen)
        });
    for (square, colours) in below_rays {
        painter.draw_square_symbol(*square, colours);
    }
    for ray in &scene.rays {
        painter.draw_ray(ray);
    }
    painter.draw_fading_lines();
    // The step's own piece is drawn last, because it may be moving across other squares.
    above_rays.sort_by_key(|(square, _)| scene.focus == Some(*square));
    for (square, colours) in above_rays {
        painter.draw_square_symbol(*square, colours);
    }
    if let Some(square) = scene.arrow {
        painter.draw_backtrack_arrow(square);
    }
    if let Some(square) = scene.cursor {
        painter.draw_cursor(square);
    }
    painter.drawing
}

/// Draws a board for printing, with its rows and columns numbered from `base`.
pub fn draw_labelled(scene: &BoardScene, side: f32, base: usize) -> Drawing {
    let palette = &Palette::PRINT;
    let length = side * scene.n as f32;
    let margin = (0.7 * side).max(20.0);
    let font_size = (0.45 * side).max(10.0);
    let mut drawing = Drawing::new(margin + length + 1.0, margin + length + 1.0);
    drawing.overlay(&draw(scene, palette, length, length), (margin, margin));
    let border = rounded_rectangle((margin, margin), (margin + length, margin + length), 0.0);
    drawing.stroke_path(border, 1.0, palette.ink);
    for index in 0..scene.n {
        let centre = margin + (index as f32 + 0.5) * side;
        for at in [(centre, margin / 2.0), (margin / 2.0, centre)] {
            drawing.add_centred_text((index + base).to_string(), at, font_size, palette.ink);
        }
    }
    drawing
}

struct BoardPainter<'a> {
    scene: &'a BoardScene,
    palette: &'a Palette,
    /// The length of a square's shorter side. The painter's other lengths are fractions of this
    /// length.
    side: f32,
    drawing: Drawing,
}

impl BoardPainter<'_> {
    /// Converts a position that is measured in squares from the top left corner to the nearest
    /// pixel.
    fn to_pixels(&self, across: f32, down: f32) -> Point {
        let n = self.scene.n as f32;
        ((across * self.drawing.width / n).round(), (down * self.drawing.height / n).round())
    }

    fn square_corners(&self, square: Square, inset: f32) -> (Point, Point) {
        let col = square.col as f32;
        let row = square.row as f32;
        let inset = (inset * self.side).round();
        let (left, top) = self.to_pixels(col, row);
        let (right, bottom) = self.to_pixels(col + 1.0, row + 1.0);
        ((left + inset, top + inset), (right - inset, bottom - inset))
    }

    fn square_centre(&self, square: Square) -> Point {
        let ((left, top), (right, bottom)) = self.square_corners(square, 0.0);
        (left.midpoint(right), top.midpoint(bottom))
    }

    /// Converts a fraction of a square's side to a line width of at least one pixel.
    fn line_width(&self, fraction: f32) -> f32 {
        (fraction * self.side).max(1.0)
    }

    /// Returns how far the step's animation has got. It is 1 when the board is at rest.
    fn progress(&self) -> f32 {
        self.scene.motion.as_ref().map_or(1.0, |motion| motion.progress)
    }

    /// Returns how far a square's tile and symbol are from their places at rest, in pixels.
    fn displacement(&self, square: Square) -> Point {
        let (state, _) = self.scene.state_and_symbol(square);
        let is_arriving = matches!(state, SquareState::Placed | SquareState::Rejected);
        let Some(motion) = &self.scene.motion else { return (0.0, 0.0) };
        if self.scene.focus != Some(square) || !is_arriving {
            return (0.0, 0.0);
        }
        let (x, y) = self.square_centre(square);
        let above = (x, y - DROP_HEIGHT * self.side);
        let start = motion.slides_from.map_or(above, |previous| self.square_centre(previous));
        interpolate((start.0 - x, start.1 - y), (0.0, 0.0), motion.progress)
    }

    fn draw_highlight_tile(&mut self, square: Square, colour: Rgb) {
        let (right, down) = self.displacement(square);
        let (corner, far_corner) = self.square_corners(square, 0.03);
        let [corner, far_corner] = [corner, far_corner].map(|(x, y)| (x + right, y + down));
        self.drawing.fill_path(rounded_rectangle(corner, far_corner, 0.14 * self.side), colour);
    }

    fn draw_square_symbol(&mut self, square: Square, colours: &SquareColours) {
        let (state, Some(mark)) = self.scene.state_and_symbol(square) else { return };
        let mut tile = colours.tile;
        let mut ink = colours.ink;
        if mark == SquareSymbol::Queen && tile.is_none() && self.side < SMALL_SQUARE_PIXELS {
            tile = Some(self.palette.ink);
            ink = self.palette.highlight;
        }
        if let Some(tile) = tile {
            self.draw_highlight_tile(square, tile);
        }
        let centre = if self.scene.arrow == Some(square) {
            self.point_beside_arrow(square, (0.74, 0.0))
        } else {
            let (x, y) = self.square_centre(square);
            let (right, down) = self.displacement(square);
            (x + right, y + down)
        };
        let side = self.side;
        // The less a mark has to do with the current step, the smaller it is drawn.
        let (half_size, weight) = if state == SquareState::Rejected {
            (0.24, 0.13)
        } else if state == SquareState::Exhausted || self.scene.is_in_current_row_or_column(square)
        {
            (0.15, 0.07)
        } else {
            (0.09, 0.04)
        };
        let weight = self.line_width(weight);
        match mark {
            SquareSymbol::Queen => self.draw_piece(centre, side, 0.0, ink, None),
            // A queen that is removed rises, tilts and becomes hollow.
            SquareSymbol::Outline if state == SquareState::Removed => {
                let progress = self.progress();
                let rise = LIFT_HEIGHT * side * 4.0 * progress * (1.0 - progress);
                let tilt = REMOVED_PIECE_TILT_DEGREES * progress;
                let filling =
                    blend(ink, tile.unwrap_or(colours.background), (100.0 * progress) as u16);
                self.draw_piece((centre.0, centre.1 - rise), 0.88 * side, tilt, ink, Some(filling));
            }
            SquareSymbol::Outline => {
                self.draw_piece(centre, 0.88 * side, 0.0, ink, tile.or(Some(colours.background)));
            }
            SquareSymbol::Cross => self.drawing.add_cross(centre, half_size * side, weight, ink),
            SquareSymbol::Ring => {
                self.drawing.stroke_path(circle(centre, 1.25 * half_size * side), weight, ink)
            }
            SquareSymbol::Question => {
                self.drawing.add_centred_text("?".into(), centre, 0.8 * side, ink)
            }
            SquareSymbol::Block => {
                self.drawing.add_centred_text("*".into(), centre, 0.7 * side, ink)
            }
        }
    }

    /// Draws a piece. If a `filling` colour is given, the piece is hollow: `ink` is used only for
    /// its outline.
    fn draw_piece(
        &mut self,
        (x, y): Point,
        size: f32,
        degrees: f32,
        ink: Rgb,
        filling: Option<Rgb>,
    ) {
        let transform = Transform::from_rotate(degrees)
            .post_scale(size / 100.0, size / 100.0)
            .post_translate(x, y);
        let outline =
            pieces::piece_outline(self.scene.piece).and_then(|path| path.transform(transform));
        if filling.is_some() {
            self.drawing.stroke_path(outline.clone(), 2.0 * self.line_width(0.04), ink);
        }
        self.drawing.fill_path(outline, filling.unwrap_or(ink));
    }

    fn draw_ray(&mut self, ray: &Ray) {
        // While the step is animated, the ray grows outwards from the queen that attacks along it.
        let source = match self.scene.focus {
            Some(focus) if ray.kind == RayKind::Highlight && ray.crosses(focus) => focus,
            _ => ray.from,
        };
        let [from, to] = [ray.from, ray.to].map(|end| {
            interpolate(self.square_centre(source), self.square_centre(end), self.progress())
        });
        let line = line_segments([(from, to)]);
        let (line, weight) = match ray.kind {
            RayKind::Attack => (line, 0.16),
            RayKind::Highlight => (line, THIN_RAY_WIDTH),
            RayKind::Unread => {
                let dots = StrokeDash::new(vec![0.04 * self.side, 0.18 * self.side], 0.0);
                (line.zip(dots).and_then(|(line, dots)| line.dash(&dots, 1.0)), 0.08)
            }
        };
        self.drawing.stroke_path(
            line,
            self.line_width(weight),
            self.palette.board_line_colour(ray.line),
        );
    }

    /// Draws the lines of attack of a queen that is being removed, as they thin out to nothing.
    fn draw_fading_lines(&mut self) {
        let scene = self.scene;
        let (Some(motion), Some(queen)) = (&scene.motion, scene.focus) else { return };
        let level = |square| scene.order.level_and_choice(square).0;
        for &line in &motion.fading_lines {
            let ends = Square::all(scene.n).filter(|&square| line.joins(queen, square));
            let Some(end) = ends.max_by_key(|&square| level(square)) else { continue };
            let path = line_segments([(self.square_centre(queen), self.square_centre(end))]);
            let width = THIN_RAY_WIDTH * self.side * (1.0 - motion.progress);
            if level(end) > level(queen) && width > MIN_VISIBLE_WIDTH {
                self.drawing.stroke_path(path, width, self.palette.board_line_colour(line));
            }
        }
    }

    /// Returns a point in the arrow's square. `along` is the distance from the edge next to the
    /// removed queen, and `aside` is the distance from the arrow's axis. Both are in squares.
    fn point_beside_arrow(&self, square: Square, (along, aside): Point) -> Point {
        let (level, choice) = self.scene.order.level_and_choice(square);
        let along = level as f32 + along;
        let aside = choice as f32 + 0.5 + aside;
        match self.scene.order {
            FillOrder::Columns => self.to_pixels(along, aside),
            FillOrder::Rows => self.to_pixels(aside, along),
        }
    }

    /// Draws the arrow that points from a dead end at the removed queen. The mark in the arrow's
    /// square has been moved aside.
    fn draw_backtrack_arrow(&mut self, square: Square) {
        let half = [(0.2, 0.22), (0.2, 0.07), (0.46, 0.07)];
        let other_half = half.iter().rev().map(|&(along, aside)| (along, -aside));
        let corners = [(-0.06, 0.0)].into_iter().chain(half).chain(other_half);
        let corners: Vec<_> = corners.map(|at| self.point_beside_arrow(square, at)).collect();
        self.drawing.fill_path(polygon(&corners), self.palette.ink);
    }

    /// Draws the cursor as a two-colour frame, which leaves the square visible and shows up on both
    /// light and dark squares.
    fn draw_cursor(&mut self, square: Square) {
        let (corner, far_corner) = self.square_corners(square, 0.07);
        let frame = rounded_rectangle(corner, far_corner, 0.12 * self.side);
        self.drawing.stroke_path(frame.clone(), 2.0 * self.line_width(0.07), self.palette.ink);
        self.drawing.stroke_path(frame, self.line_width(0.08), self.palette.highlight);
    }

    /// Draws the index of a square's diagonal. A queen on the square is faded so that the number is
    /// readable.
    fn draw_diagonal_index(&mut self, square: Square, colours: &SquareColours) {
        if let Some(tile) = colours.tile {
            self.draw_highlight_tile(square, tile);
        }
        let centre = self.square_centre(square);
        let side = self.side;
        if self.scene.state_and_symbol(square).1 == Some(SquareSymbol::Queen) {
            let faded = blend(colours.tile.unwrap_or(colours.background), colours.ink, 28);
            self.draw_piece(centre, side, 0.0, faded, None);
        }
        let number = self.scene.diagonal_index(square).unwrap_or_default();
        self.drawing.add_centred_text(
            number.to_string(),
            centre,
            (0.5 * side).max(7.0),
            colours.ink,
        );
    }
}
