//! Reads the keys of a lesson page that describe its scene.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::fields::Fields;
use crate::classroom::scene::{DEFAULT_N, Scene, SceneMode, require_ordered_algorithm};
use nqueens_engine::{Algorithm, Bug, MAX_N, Order, RemovableLine, Search, Square};
use nqueens_text::{Message, msg};

/// The keys that say something of a board or a search.
#[rustfmt::skip]
pub(super) const SCENE_KEYS: [&str; 21] = [
    "n", "algorithm", "bug", "without", "order", "block", "queen", "step", "solution", "panes", "show",
    "code", "lines", "stress", "hide", "diagonals", "speed", "play_to", "step_through", "question", "then",
];

/// What a course has chosen for the pages that do not say.
#[derive(Clone, Copy, Default)]
pub struct Course {
    pub order: Option<Order>,
    pub algorithm: Algorithm,
}

impl Course {
    /// The forms in which the class and the quiz can be given.
    pub fn forms() -> [Algorithm; 2] {
        [Algorithm::default(), Algorithm::from_name("promising").expect("it is in the registry")]
    }

    /// Every board of a class is filled in the direction of the class's own search.
    fn direction(self) -> Option<Order> {
        let is_chosen = self.algorithm != Algorithm::default();
        self.order.or(is_chosen.then(|| self.algorithm.default_order()))
    }
}

/// Reads and validates the page's search. Also returns the scene, unless the page is a text page.
/// The caller fills in the scene's position and view.
pub(super) fn read(
    fields: &mut Fields,
    course: Course,
) -> Result<(Search, Option<Scene>), Message> {
    let n = fields.number("n", 1..=MAX_N as u64)?.map_or(DEFAULT_N, |n| n as usize);
    let mut mode = fields.choice("mode", &["watch", "manual", "compare", "text"], |name| name)?;
    let only_asks = fields.has("choices") && !SCENE_KEYS.iter().any(|key| fields.has(key));
    if mode.is_none() && (fields.has("listing") || fields.has("table") || only_asks) {
        mode = Some("text");
    }
    let needs_flags = mode == Some("manual") || fields.has("bug");
    let usual = if needs_flags { Algorithm::default() } else { course.algorithm };
    let algorithm = fields.choice("algorithm", Algorithm::all(), Algorithm::name)?.unwrap_or(usual);
    let without = fields.choices("without", RemovableLine::VARIANTS, RemovableLine::into)?;
    let against = fields.choice("against", Algorithm::all(), Algorithm::name)?;
    let bug = fields.choice("bug", Bug::VARIANTS, Bug::into)?;
    let order = fields.choice("order", Order::VARIANTS, Order::into)?;
    if order.is_some() {
        require_ordered_algorithm(algorithm).map_err(|error| fields.error_at("order", error))?;
    }

    let mut scene = Scene {
        n,
        algorithm,
        bug,
        without: without.into_iter().collect(),
        order: order.or(course.direction()),
        ..Scene::default()
    };
    scene.puzzle.blocked = read_squares(fields, "block", &scene)?;
    scene.puzzle.fixed = read_squares(fields, "queen", &scene)?;
    scene.mode = match (mode, against) {
        (Some("compare") | None, Some(rival)) => SceneMode::Compare { rival },
        (Some("compare"), None) => {
            return Err(fields.error_at("mode", msg!("lesson.missing", key = "against")));
        }
        (_, Some(_)) => {
            return Err(fields.error_at("against", msg!("lesson.meaningless", key = "against")));
        }
        (Some("manual"), None) => SceneMode::Manual,
        (_, None) => SceneMode::Watch,
    };
    let likely_cause = ["queen", "block", "bug", "without"].into_iter().find(|key| fields.has(key));
    let search = scene
        .search()
        .map_err(|error| fields.error_at(likely_cause.unwrap_or("algorithm"), error))?;
    if mode == Some("text") { Ok((search, None)) } else { Ok((search, Some(scene))) }
}

fn read_squares(
    fields: &mut Fields,
    key: &'static str,
    scene: &Scene,
) -> Result<BTreeSet<Square>, Message> {
    let texts = fields.strings(key)?;
    let parse = |text| scene.parse_square(text).map_err(|error| fields.error_at(key, error));
    texts.into_iter().map(parse).collect()
}
