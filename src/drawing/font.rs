//! Letters as outlines, for pixels, which cannot ask a viewer for a font.

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};
use unicode_width::UnicodeWidthChar;

use super::shape::Label;

/// DejaVu Sans Mono, which is built in, and perhaps a font for the letters that it lacks.
pub struct Fonts<'a> {
    regular: Face<'a>,
    bold: Face<'a>,
    extra: Option<Face<'a>>,
}

impl Default for Fonts<'_> {
    fn default() -> Self {
        let face = |file| Face::parse(file, 0).expect("the built-in font is whole");
        Fonts {
            regular: face(dejavu::sans_mono::regular()),
            bold: face(dejavu::sans_mono::bold()),
            extra: None,
        }
    }
}

impl<'a> Fonts<'a> {
    /// With the font at an `index` of a `file` too.
    pub fn with(file: &'a [u8], index: u32) -> Fonts<'a> {
        Fonts { extra: Face::parse(file, index).ok(), ..Fonts::default() }
    }

    pub fn can_draw(&self, c: char) -> bool {
        self.outline(c, false).is_some()
    }

    /// The outline of each letter, in the middle of its columns.
    pub(super) fn outlines(&self, label: &Label) -> Vec<Path> {
        let (mut x, mut paths) = (label.at.0, Vec::new());
        for c in label.text.chars() {
            let room = c.width().unwrap_or(0) as f32 * Label::ADVANCE * label.size;
            if let Some((path, advance)) = self.outline(c, label.is_bold) {
                let left = x + (room - advance * label.size) / 2.0;
                let place =
                    Transform::from_row(label.size, 0.0, 0.0, -label.size, left, label.at.1);
                paths.extend(path.transform(place));
            }
            x += room;
        }
        paths
    }

    /// A letter and its advance at a size of 1, with y going up.
    fn outline(&self, c: char, is_bold: bool) -> Option<(Path, f32)> {
        let first = if is_bold { &self.bold } else { &self.regular };
        let mut faces = [first, &self.regular].into_iter().chain(&self.extra);
        let (face, glyph) = faces.find_map(|face| Some((face, face.glyph_index(c)?)))?;
        let mut pen = Pen(PathBuilder::new());
        face.outline_glyph(glyph, &mut pen)?;
        let unit = f32::from(face.units_per_em()).recip();
        let path = pen.0.finish()?.transform(Transform::from_scale(unit, unit))?;
        Some((path, f32::from(face.glyph_hor_advance(glyph)?) * unit))
    }
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
