//! Finds a system font for a language whose letters the built-in font lacks.

use crate::drawing::Fonts;
use nqueens_text::Lang;

pub struct FontFile {
    bytes: Vec<u8>,
    index: u32,
}

impl FontFile {
    pub fn fonts(&self) -> Fonts<'_> {
        Fonts::with_fallback(&self.bytes, self.index)
    }
}

/// Returns whether the fonts cover the language's letters, judging by one sample word.
pub fn supports_language(fonts: &Fonts, lang: Lang) -> bool {
    lang.get("word.queen").chars().all(|c| fonts.can_draw(c))
}

/// Finds the plainest system font that covers the language. Upright fonts are preferred, then
/// normal weight, then monospaced fonts.
pub fn find_system_font(lang: Lang) -> Option<FontFile> {
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_key(|face| {
        let weight = face.weight.0.abs_diff(fontdb::Weight::NORMAL.0);
        (face.style != fontdb::Style::Normal, weight, !face.monospaced, &face.post_script_name)
    });
    let load_if_suitable = |bytes: &[u8], index| {
        if !supports_language(&Fonts::with_fallback(bytes, index), lang) {
            return None;
        }
        Some(FontFile { bytes: bytes.into(), index })
    };
    faces.iter().find_map(|face| system.with_face_data(face.id, load_if_suitable)?)
}
