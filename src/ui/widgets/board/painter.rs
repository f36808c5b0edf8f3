//! Paints a scene's squares: the grounds, then the rays, then the pieces and marks.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};

use super::dots::{Dots, Ink, Kind};
use super::{Grid, Ground, Ray, Scene, Sign, art};
use crate::engine::{BoardLine, Order, Piece, Square};
use crate::ui::context::Context;
use crate::ui::theme::{BLACK, WHITE, glyph, mark};

pub fn paint(ui: Context, scene: &Scene, grid: &Grid, buffer: &mut Buffer) {
    let mut painter = Painter {
        ui,
        scene,
        grid,
        size: grid.scale.0.into(),
        dots: Dots::new(grid.area),
        characters: Vec::new(),
    };
    let in_view =
        |square: &Square| grid.rows.contains(&square.row) && grid.cols.contains(&square.col);
    let squares: Vec<_> = Square::all(scene.n).filter(in_view).collect();
    if let Some(line) = scene.diagonals {
        for &square in &squares {
            painter.number(square, line);
        }
    } else if grid.scale.has_art() {
        painter.large(&squares);
    } else {
        for &square in &squares {
            painter.small(square);
        }
    }
    painter.dots.render(ui, grid.area, buffer);
    for (square, offset, symbol, colour) in painter.characters {
        let middle = grid.middle(square);
        if let Some(cell) = buffer.cell_mut((middle.x.saturating_add_signed(offset), middle.y)) {
            cell.set_char(symbol).modifier.insert(Modifier::BOLD);
            if ui.theme.has_colour {
                cell.set_fg(Color::Indexed(colour));
            }
        }
    }
}

struct Painter<'a> {
    ui: Context,
    scene: &'a Scene,
    grid: &'a Grid,
    /// A square is this many dots high, and twice as many wide.
    size: usize,
    dots: Dots,
    /// What is written over the dots: so many cells right of a square's middle, in a colour.
    characters: Vec<(Square, i16, char, u8)>,
}

impl Painter<'_> {
    fn large(&mut self, squares: &[Square]) {
        for &square in squares {
            self.fill(square, self.ground(square));
        }
        for ray in &self.scene.rays {
            self.ray(ray);
        }
        // A ray stops short of the squares at its ends. A neighbour's has nowhere else to be seen.
        let attacks = || self.scene.rays.iter().filter(|ray| ray.is_attack);
        let ends = self.scene.focus.into_iter().chain(attacks().map(|ray| ray.from));
        let touching: Vec<_> = attacks()
            .filter(|ray| ray.from.distance(ray.to) == 1)
            .flat_map(|ray| [ray.from, ray.to])
            .collect();
        for square in ends.collect::<Vec<_>>() {
            if squares.contains(&square) && !touching.contains(&square) {
                self.fill(square, self.ground(square));
            }
        }
        for &square in squares {
            let (ground, Some(sign)) = self.scene.look(square) else { continue };
            let (colour, symbol) = (self.sign_colour(square, sign), symbol(self.scene, sign));
            let pictures = match (sign, self.scene.piece) {
                (Sign::Queen, Piece::Queen) => art::QUEEN,
                (Sign::Queen, Piece::Rook) => art::ROOK,
                (Sign::Outline, Piece::Queen) => art::QUEEN_OUTLINE,
                (Sign::Outline, Piece::Rook) => art::ROOK_OUTLINE,
                (Sign::Cross, _) if ground == Ground::Refused => art::BOLD_CROSS,
                (Sign::Cross, _) => art::CROSS,
                (Sign::Ring, _) => art::RING,
                (Sign::Arrow, _) if self.scene.order == Order::Columns => art::ARROW_LEFT,
                (Sign::Arrow, _) => art::ARROW_UP,
                (Sign::Question, _) => art::QUESTION,
                (Sign::Line(_), _) if self.ray_over(square).is_some() => continue,
                (Sign::Line(_) | Sign::Block, _) => {
                    self.characters.push((square, 0, symbol, colour));
                    continue;
                }
            };
            self.picture(square, pictures, Ink { colour, kind: Kind::Shape(symbol) });
        }
    }

    /// A square too small for a picture tells its story by its colour, and by a character if it
    /// has a cell of its own.
    fn small(&mut self, square: Square) {
        let palette = &self.ui.theme.board;
        let (ground, mut sign) = self.scene.look(square);
        let mut ink = self.ground(square);
        let is_plain = matches!(ink.kind, Kind::Ground(_));
        let mut colour = sign.map_or(WHITE, |sign| self.sign_colour(square, sign));
        match (sign, self.ray_over(square)) {
            (Some(Sign::Queen), _) if is_plain => (ink.colour, colour) = (palette.queen, BLACK),
            (Some(Sign::Queen), _) => {}
            (_, Some(ray)) if is_plain => {
                if ray.is_attack || self.size == 1 {
                    (ink.colour, colour) = (palette.line(ray.line), WHITE);
                } else if sign.is_none() {
                    colour = palette.line(ray.line);
                }
                sign = sign.or(Some(Sign::Line(ray.line)));
            }
            (Some(Sign::Cross), _) if is_plain && self.size == 1 => {
                ink.colour = palette.small_cross
            }
            (Some(Sign::Ring), _) if self.size == 1 && (is_plain || ground == Ground::UsedUp) => {
                ink.colour = palette.small_ring
            }
            _ => {}
        }
        self.fill(square, ink);
        if let Some(sign) = sign
            && self.size > 1
        {
            self.characters.push((square, 0, symbol(self.scene, sign), colour));
        }
    }

    /// A square with the index of its diagonal written in.
    fn number(&mut self, square: Square, line: BoardLine) {
        let (scene, palette) = (self.scene, &self.ui.theme.board);
        let index = scene.order.index(line, square, scene.n);
        let pointed = scene.cursor.or(scene.focus);
        let (ink, colour) = if pointed == Some(square) {
            (Ink { colour: palette.asked, kind: Kind::Highlight }, BLACK)
        } else if pointed.is_some_and(|pointed| line.joins(pointed, square)) {
            (Ink { colour: palette.line(line), kind: Kind::Highlight }, WHITE)
        } else if scene.look(square).1 == Some(Sign::Queen) {
            (Ink { colour: palette.queen, kind: Kind::Ground('░') }, BLACK)
        } else {
            (Ink { colour: palette.tint(line, index), kind: Kind::Ground(' ') }, BLACK)
        };
        self.fill(square, ink);
        let text = index.to_string();
        if self.size >= 8 && !self.ui.prefs.ascii {
            return self.digits(square, &text, Ink { colour, kind: Kind::Shape('#') });
        }
        if self.size > 1 {
            let first = if self.size > 4 && text.len() > 1 { -1 } else { 0 };
            self.characters.extend(
                (first..).zip(text.chars()).map(|(offset, digit)| (square, offset, digit, colour)),
            );
        }
        if self.size >= 4 && scene.look(square).1 == Some(Sign::Queen) {
            self.characters.push((
                square,
                -(self.size as i16 - 1) / 2,
                symbol(scene, Sign::Queen),
                colour,
            ));
        }
    }

    fn ground(&self, square: Square) -> Ink {
        let (palette, shade) = (&self.ui.theme.board, (square.row + square.col) % 2);
        let highlight = |colour| Ink { colour, kind: Kind::Highlight };
        let (ground, sign) = self.scene.look(square);
        // Without colours, a sign reads best on a blank square.
        let filling =
            |fillings: [char; 2]| Kind::Ground(if sign.is_some() { ' ' } else { fillings[shade] });
        match ground {
            Ground::Refused => highlight(palette.refused),
            _ if self.scene.cursor == Some(square) => highlight(palette.asked),
            Ground::Open => Ink { colour: palette.open[shade], kind: filling(['▒', '░']) },
            Ground::Attacked => Ink { colour: palette.attacked[shade], kind: filling(['·', ' ']) },
            Ground::Blocked => Ink { colour: BLACK, kind: Kind::Ground(' ') },
            Ground::UsedUp => highlight(palette.used_up[shade]),
            // A dark picture would read as a hole in its square, so the piece takes the colour.
            Ground::Placed | Ground::Leaving if self.grid.scale.has_art() => highlight(BLACK),
            Ground::Attacker(_) if self.grid.scale.has_art() && self.ui.theme.has_colour => {
                highlight(BLACK)
            }
            Ground::Placed => highlight(palette.placed),
            Ground::Leaving => highlight(palette.leaving),
            Ground::Attacker(line) if self.ui.theme.has_colour => highlight(palette.line(line)),
            Ground::Attacker(_) => Ink { colour: BLACK, kind: Kind::Ground(' ') },
            Ground::Asked => highlight(palette.asked),
        }
    }

    fn sign_colour(&self, square: Square, sign: Sign) -> u8 {
        let palette = &self.ui.theme.board;
        match (self.scene.look(square).0, sign) {
            (Ground::Refused, _) => WHITE,
            _ if self.scene.cursor == Some(square) => BLACK,
            (_, Sign::Line(line)) => palette.line(line),
            (Ground::Placed, _) if self.grid.scale.has_art() => palette.placed,
            (Ground::Leaving, _) if self.grid.scale.has_art() => palette.leaving,
            (Ground::Open | Ground::Leaving | Ground::Asked | Ground::Placed, _) => BLACK,
            (_, Sign::Arrow) => WHITE,
            (_, Sign::Ring) => palette.leaving,
            (Ground::UsedUp, _) => palette.used_up_cross,
            (_, Sign::Queen | Sign::Outline) => palette.queen,
            _ => palette.cross,
        }
    }

    /// The ray that crosses a square, an attack before any other.
    fn ray_over(&self, square: Square) -> Option<Ray> {
        let crosses = |ray: &Ray| {
            let is_within =
                ray.from.distance(square) + square.distance(ray.to) == ray.from.distance(ray.to);
            ray.line.joins(ray.from, square) && is_within
        };
        self.scene.rays.iter().copied().filter(crosses).max_by_key(|ray| ray.is_attack)
    }

    /// The first dot of a square that is in view.
    fn corner(&self, square: Square) -> (usize, usize) {
        (
            2 * self.size * (square.col - self.grid.cols.start),
            self.size * (square.row - self.grid.rows.start),
        )
    }

    fn fill(&mut self, square: Square, ink: Ink) {
        let (left, top) = self.corner(square);
        for y in top..top + self.size {
            for x in left..left + 2 * self.size {
                self.dots.set(x, y, ink);
            }
        }
    }

    fn picture(&mut self, square: Square, pictures: &[art::Picture], ink: Ink) {
        let ((left, top), (picture, times)) = (self.corner(square), art::fit(pictures, self.size));
        let spare = self.size - picture.len() * times;
        for y in 0..picture.len() * times {
            for x in 0..2 * picture.len() * times {
                if picture[y / times].as_bytes()[x / times] == b'#' {
                    self.dots.set(left + spare + x, top + spare / 2 + y, ink);
                }
            }
        }
    }

    fn digits(&mut self, square: Square, text: &str, ink: Ink) {
        let (left, top) = self.corner(square);
        let (left, top) = (left + self.size + 1 - 4 * text.len(), top + (self.size - 5) / 2);
        for (place, digit) in text.bytes().enumerate() {
            for (x, y) in (0..6).flat_map(|x| (0..5).map(move |y| (x, y))) {
                if art::DIGITS[usize::from(digit - b'0')] >> (14 - 3 * y - x / 2) & 1 == 1 {
                    self.dots.set(left + 8 * place + x, top + y, ink);
                }
            }
        }
    }

    /// A band from the middle of one square to the middle of another. A diagonal one also covers
    /// the corners beside it, so that it is unbroken even between neighbours. Squares with
    /// pictures are only ever part of a whole board.
    fn ray(&mut self, ray: &Ray) {
        let symbol = mark(ray.line).chars().next().unwrap_or(' ');
        let ink = Ink { colour: self.ui.theme.board.line(ray.line), kind: Kind::Ray(symbol) };
        let size = self.size as f64;
        let middle =
            |square: Square| ((square.col as f64 + 0.5) * size, (square.row as f64 + 0.5) * size);
        let ((x0, y0), (x1, y1)) = (middle(ray.from), middle(ray.to));
        let reach = if ray.is_attack && self.ui.theme.has_colour {
            size / 4.0
        } else {
            (size / 14.0).max(0.5)
        };
        let length = (x1 - x0).hypot(y1 - y0);
        if length == 0.0 {
            return;
        }
        let (dx, dy) = ((x1 - x0) / length, (y1 - y0) / length);
        for y in 0..self.scene.n * self.size {
            for x in 0..2 * self.scene.n * self.size {
                // A little off the dot's middle, so that a band on a boundary takes one side.
                let (right, down) = ((x as f64 + 0.5) / 2.0 - x0, y as f64 + 0.51 - y0);
                if (right * dy - down * dx).abs() < reach
                    && (0.0..length).contains(&(right * dx + down * dy))
                {
                    self.dots.set(x, y, ink);
                }
            }
        }
    }
}

/// A sign as one character.
fn symbol(scene: &Scene, sign: Sign) -> char {
    let text = match (sign, scene.piece) {
        (Sign::Queen, piece) => glyph(piece),
        (Sign::Outline, Piece::Queen) => "♕",
        (Sign::Outline, Piece::Rook) => "♖",
        (Sign::Cross, _) => "×",
        (Sign::Ring, _) => "○",
        (Sign::Arrow, _) if scene.order == Order::Columns => "◀",
        (Sign::Arrow, _) => "▲",
        (Sign::Question, _) => "?",
        (Sign::Block, _) => "*",
        (Sign::Line(line), _) => mark(line),
    };
    text.chars().next().unwrap_or(' ')
}
