//! How things are shown. None of this changes the search.

use strum::{IntoStaticStr, VariantArray};

use crate::engine::Order;
use crate::text::Lang;
use crate::text::listing::Code;

#[derive(Clone, Copy, Debug, Default)]
pub struct Prefs {
    pub lang: Lang,
    pub code: Code,
    pub theme: ThemeName,
    pub ascii: bool,
    /// What the first row and column are called: 0 or 1.
    pub base: usize,
    /// What one level is, if the course has said.
    pub order: Option<Order>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum ThemeName {
    #[default]
    Default,
    Projector,
    Mono,
}

/// The item that follows `current` in `all`, going round at the end.
pub fn after<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    let index = all.iter().position(|&item| item == current).map_or(0, |index| index + 1);
    all[index % all.len()]
}
