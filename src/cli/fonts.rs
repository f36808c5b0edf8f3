//! A font of the system's, for the letters of a language that the built-in one lacks.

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

/// True if the fonts have the language's letters, going by one word of it.
pub fn can_write(fonts: &Fonts, lang: Lang) -> bool {
    lang.get("word.queen").chars().all(|c| fonts.can_draw(c))
}

/// The plainest that can write the language: upright, of normal weight, and monospaced if any is.
pub fn find(lang: Lang) -> Option<FontFile> {
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_key(|face| {
        let weight = face.weight.0.abs_diff(fontdb::Weight::NORMAL.0);
        (face.style != fontdb::Style::Normal, weight, !face.monospaced, &face.post_script_name)
    });
    let read = |bytes: &[u8], index| {
        can_write(&Fonts::with_fallback(bytes, index), lang)
            .then(|| FontFile { bytes: bytes.into(), index })
    };
    faces.iter().find_map(|face| system.with_face_data(face.id, read)?)
}
