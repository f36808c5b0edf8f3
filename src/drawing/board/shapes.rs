//! A scene as shapes: the squares and their marks, the rays over those, and the pieces on top.

use tiny_skia::{StrokeDash, Transform};

use super::colours::SquareColours;
use super::pieces;
use super::scene::{Ground, Ray, RayKind, Scene, Sign};
use crate::drawing::colour::{Rgb, mix};
use crate::drawing::palette::Palette;
use crate::drawing::shape::{Drawing, Point, circle, polygon, rounded, segments};
use nqueens_engine::{Order, Square};

/// Below this many pixels a queen is too small to find, so she gets a tile.
const SMALL_SQUARE: f32 = 14.0;

/// The squares alone, filling so many pixels.
pub fn draw(scene: &Scene, palette: &Palette, width: f32, height: f32) -> Drawing {
    let side = width.min(height) / scene.n as f32;
    let mut painter = BoardPainter { scene, palette, side, drawing: Drawing::new(width, height) };
    let squares = SquareColours::all(palette, scene);
    for (square, colours) in &squares {
        let (corner, far_corner) = painter.corners(*square, 0.0);
        painter.drawing.block(corner, far_corner, colours.ground);
    }
    if scene.diagonals.is_some() {
        squares.iter().for_each(|(square, colours)| painter.number(*square, colours));
        return painter.drawing;
    }
    let (upper, lower): (Vec<_>, Vec<_>) = squares.iter().partition(|(square, colours)| {
        colours.tile.is_some() || scene.look(*square).1 == Some(Sign::Queen)
    });
    lower.iter().for_each(|(square, colours)| painter.sign(*square, colours));
    scene.rays.iter().for_each(|ray| painter.ray(ray));
    upper.iter().for_each(|(square, colours)| painter.sign(*square, colours));
    if let Some(square) = scene.arrow {
        painter.arrow(square);
    }
    if let Some(square) = scene.cursor {
        painter.cursor(square);
    }
    painter.drawing
}

/// A board for paper, with its rows and columns numbered from `base`.
pub fn draw_labelled(scene: &Scene, side: f32, base: usize) -> Drawing {
    let (palette, length) = (&Palette::PRINT, side * scene.n as f32);
    let (margin, size) = ((0.7 * side).max(20.0), (0.45 * side).max(10.0));
    let mut drawing = Drawing::new(margin + length + 1.0, margin + length + 1.0);
    drawing.insert(&draw(scene, palette, length, length), (margin, margin));
    let border = rounded((margin, margin), (margin + length, margin + length), 0.0);
    drawing.stroke(border, 1.0, palette.ink);
    for index in 0..scene.n {
        let middle = margin + (index as f32 + 0.5) * side;
        for at in [(middle, margin / 2.0), (margin / 2.0, middle)] {
            drawing.caption((index + base).to_string(), at, size, palette.ink);
        }
    }
    drawing
}

struct BoardPainter<'a> {
    scene: &'a Scene,
    palette: &'a Palette,
    /// A square's shorter side. Every length here is a part of it.
    side: f32,
    drawing: Drawing,
}

impl BoardPainter<'_> {
    /// A place that is so many squares from the corner, on a whole pixel.
    fn at(&self, across: f32, down: f32) -> Point {
        let n = self.scene.n as f32;
        ((across * self.drawing.width / n).round(), (down * self.drawing.height / n).round())
    }

    fn corners(&self, square: Square, inset: f32) -> (Point, Point) {
        let (col, row, inset) = (square.col as f32, square.row as f32, (inset * self.side).round());
        let ((left, top), (right, bottom)) = (self.at(col, row), self.at(col + 1.0, row + 1.0));
        ((left + inset, top + inset), (right - inset, bottom - inset))
    }

    fn middle(&self, square: Square) -> Point {
        let ((left, top), (right, bottom)) = self.corners(square, 0.0);
        (left.midpoint(right), top.midpoint(bottom))
    }

    /// No line is thinner than a pixel.
    fn thickness(&self, part: f32) -> f32 {
        (part * self.side).max(1.0)
    }

    fn tile(&mut self, square: Square, colour: Rgb) {
        let (corner, far_corner) = self.corners(square, 0.03);
        self.drawing.fill(rounded(corner, far_corner, 0.14 * self.side), colour);
    }

    fn sign(&mut self, square: Square, colours: &SquareColours) {
        let (ground, Some(sign)) = self.scene.look(square) else { return };
        let (mut tile, mut ink) = (colours.tile, colours.ink);
        if sign == Sign::Queen && tile.is_none() && self.side < SMALL_SQUARE {
            (tile, ink) = (Some(self.palette.queen), self.palette.ink);
        }
        if let Some(tile) = tile {
            self.tile(square, tile);
        }
        let (middle, side) = (self.middle(square), self.side);
        // History recedes: a mark is the smaller, the less it has to do with the step.
        let (reach, weight) = match ground {
            Ground::Refused => (0.24, 0.13),
            Ground::UsedUp => (0.15, 0.07),
            _ if self.scene.is_in_running_level(square) => (0.15, 0.07),
            _ => (0.09, 0.04),
        };
        let weight = self.thickness(weight);
        match sign {
            Sign::Queen => self.piece(middle, side, 0.0, ink, None),
            Sign::Outline => {
                let tilt = if ground == Ground::Leaving { -28.0 } else { 0.0 };
                self.piece(middle, 0.88 * side, tilt, ink, tile.or(Some(colours.ground)));
            }
            Sign::Cross => self.drawing.cross(middle, reach * side, weight, ink),
            Sign::Ring => self.drawing.stroke(circle(middle, 1.25 * reach * side), weight, ink),
            Sign::Question => self.drawing.caption("?".into(), middle, 0.8 * side, ink),
            Sign::Block => self.drawing.caption("*".into(), middle, 0.7 * side, ink),
        }
    }

    /// With a `filling` she is hollow.
    fn piece(&mut self, (x, y): Point, size: f32, degrees: f32, ink: Rgb, filling: Option<Rgb>) {
        let place = Transform::from_rotate(degrees)
            .post_scale(size / 100.0, size / 100.0)
            .post_translate(x, y);
        let outline = pieces::outline(self.scene.piece).and_then(|path| path.transform(place));
        if filling.is_some() {
            self.drawing.stroke(outline.clone(), 2.0 * self.thickness(0.04), ink);
        }
        self.drawing.fill(outline, filling.unwrap_or(ink));
    }

    fn ray(&mut self, ray: &Ray) {
        let line = segments([(self.middle(ray.from), self.middle(ray.to))]);
        let (line, weight) = match ray.kind {
            RayKind::Attack => (line, 0.2),
            RayKind::Along => (line, 0.06),
            RayKind::Unread => {
                let dots = StrokeDash::new(vec![0.04 * self.side, 0.18 * self.side], 0.0);
                (line.zip(dots).and_then(|(line, dots)| line.dash(&dots, 1.0)), 0.08)
            }
        };
        self.drawing.stroke(line, self.thickness(weight), self.palette.line(ray.line));
    }

    /// It runs between the squares, so that it hides no mark and points at none.
    fn arrow(&mut self, square: Square) {
        let (level, choice) = self.scene.order.locate(square);
        let corner = |(along, aside): Point| {
            let (along, aside) = (level as f32 + along, choice as f32 + 1.0 + aside);
            match self.scene.order {
                Order::Columns => self.at(along, aside),
                Order::Rows => self.at(aside, along),
            }
        };
        let half = [(-0.3, 0.3), (-0.3, 0.1), (0.75, 0.1)];
        let other_half = half.iter().rev().map(|&(along, aside)| (along, -aside));
        let corners = [(-0.8, 0.0)].into_iter().chain(half).chain(other_half);
        let arrow = polygon(&corners.map(corner).collect::<Vec<_>>());
        self.drawing.stroke(arrow.clone(), self.thickness(0.08), self.palette.ink);
        self.drawing.fill(arrow, self.palette.leaving);
    }

    /// A frame, which leaves the square in view, and is seen on light and on dark.
    fn cursor(&mut self, square: Square) {
        let (corner, far_corner) = self.corners(square, 0.07);
        let frame = rounded(corner, far_corner, 0.12 * self.side);
        self.drawing.stroke(frame.clone(), 2.0 * self.thickness(0.07), self.palette.ink);
        self.drawing.stroke(frame, self.thickness(0.08), self.palette.asked);
    }

    /// The index of a square's diagonal. A queen makes way for it.
    fn number(&mut self, square: Square, colours: &SquareColours) {
        if let Some(tile) = colours.tile {
            self.tile(square, tile);
        }
        let (middle, side) = (self.middle(square), self.side);
        if self.scene.look(square).1 == Some(Sign::Queen) {
            let faded = mix(colours.tile.unwrap_or(colours.ground), colours.ink, 28);
            self.piece(middle, side, 0.0, faded, None);
        }
        let number = self.scene.number(square).unwrap_or_default();
        self.drawing.caption(number.to_string(), middle, (0.5 * side).max(7.0), colours.ink);
    }
}
