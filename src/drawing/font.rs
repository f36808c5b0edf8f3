//! Converts text to glyph outlines. A pixel image needs these because, unlike SVG, it cannot use
//! the viewer's fonts.

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};
use unicode_width::UnicodeWidthChar;

use super::shape::Label;

/// The embedded DejaVu Sans Mono font, and an optional fallback font for the characters that it
/// lacks.
pub struct Fonts<'a> {
    regular: Face<'a>,
    bold: Face<'a>,
    fallback: Option<Face<'a>>,
}

impl Default for Fonts<'_> {
    fn default() -> Self {
        let face = |file| Face::parse(file, 0).expect("the built-in font is valid");
        Fonts {
            regular: face(dejavu::sans_mono::regular()),
            bold: face(dejavu::sans_mono::bold()),
            fallback: None,
        }
    }
}

impl<'a> Fonts<'a> {
    /// Loads the embedded fonts, and the font at `index` in a font `file` as the fallback.
    pub fn with_fallback(file: &'a [u8], index: u32) -> Fonts<'a> {
        Fonts { fallback: Face::parse(file, index).ok(), ..Fonts::default() }
    }

    pub fn can_draw(&self, c: char) -> bool {
        self.glyph_outline(c, false).is_some()
    }

    /// Returns the outline of each character of a label, centred in the character's columns.
    pub(super) fn label_outlines(&self, label: &Label) -> Vec<Path> {
        let mut x = label.origin.0;
        let mut paths = Vec::new();
        for c in label.text.chars() {
            let slot_width = c.width().unwrap_or(0) as f32 * Label::ADVANCE * label.size;
            if let Some((path, advance)) = self.glyph_outline(c, label.is_bold) {
                let left = x + (slot_width - advance * label.size) / 2.0;
                let transform =
                    Transform::from_row(label.size, 0.0, 0.0, -label.size, left, label.origin.1);
                paths.extend(path.transform(transform));
            }
            x += slot_width;
        }
        paths
    }

    /// Returns a character's outline and advance width at font size 1, with the y axis pointing up.
    fn glyph_outline(&self, c: char, is_bold: bool) -> Option<(Path, f32)> {
        let preferred = if is_bold { &self.bold } else { &self.regular };
        let mut faces = [preferred, &self.regular].into_iter().chain(&self.fallback);
        let (face, glyph) = faces.find_map(|face| Some((face, face.glyph_index(c)?)))?;
        let mut builder = GlyphPathBuilder(PathBuilder::new());
        face.outline_glyph(glyph, &mut builder)?;
        let unit = f32::from(face.units_per_em()).recip();
        let path = builder.0.finish()?.transform(Transform::from_scale(unit, unit))?;
        Some((path, f32::from(face.glyph_hor_advance(glyph)?) * unit))
    }
}

/// Collects the outline of a glyph from ttf-parser into a tiny-skia path.
struct GlyphPathBuilder(PathBuilder);

impl OutlineBuilder for GlyphPathBuilder {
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
