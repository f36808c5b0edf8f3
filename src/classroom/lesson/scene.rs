//! What a page has on screen with its text.

use strum::VariantArray;

use super::fields::Fields;
use nqueens_engine::{Algorithm, Bug, MAX_N, Order, Removable, Search};
use nqueens_text::names::Names;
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
        [Algorithm::default(), Algorithm::named("promising").expect("it is in the registry")]
    }

    /// Every board of a class is filled in the direction of the class's own search.
    fn direction(self) -> Option<Order> {
        let is_chosen = self.algorithm != Algorithm::default();
        self.order.or(is_chosen.then(|| self.algorithm.default_order()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    Watch,
    Manual,
    /// The page's search beside this one.
    Compare(Search),
    /// There is no board.
    Text,
}

pub(super) fn read(fields: &mut Fields, course: Course) -> Result<(Search, Activity), Message> {
    let n = fields.number("n", 1..=MAX_N as u64)?.map_or(8, |n| n as usize);
    let mode = fields.choice("mode", &["watch", "manual", "compare", "text"], |name| name)?;
    let only_asks = fields.has("choices") && !SCENE_KEYS.iter().any(|key| fields.has(key));
    let mode =
        mode.or((fields.has("listing") || fields.has("table") || only_asks).then_some("text"));
    let needs_flags = mode == Some("manual") || fields.has("bug");
    let usual = if needs_flags { Algorithm::default() } else { course.algorithm };
    let algorithm = fields.choice("algorithm", Algorithm::all(), Algorithm::name)?.unwrap_or(usual);
    let without = fields.choices("without", Removable::VARIANTS, Removable::into)?;
    let against = fields.choice("against", Algorithm::all(), Algorithm::name)?;
    let bug = fields.choice("bug", Bug::VARIANTS, Bug::into)?;
    let order = fields.choice("order", Order::VARIANTS, Order::into)?;
    if order.is_some() && !algorithm.has_levels() {
        return Err(fields.error_at("order", msg!("error.greedy-puzzle")));
    }

    let mut search = Search {
        bug,
        without: without.into_iter().collect(),
        ..Search::new(n, Algorithm::default())
            .with_algorithm(algorithm, order.or(course.direction()))
    };
    let names = Names::of(&search, 0);
    let mut squares = |key| {
        fields
            .strings(key)?
            .into_iter()
            .map(|text| names.parse(text, n).map_err(|what| fields.error_at(key, what)))
            .collect::<Result<_, _>>()
    };
    (search.puzzle.blocked, search.puzzle.fixed) = (squares("block")?, squares("queen")?);
    let activity = match (mode, against) {
        (Some("compare") | None, Some(rival)) => {
            Activity::Compare(search.with_algorithm(rival, order.or(course.direction())))
        }
        (Some("compare"), None) => {
            return Err(fields.error_at("mode", msg!("lesson.missing", key = "against")));
        }
        (_, Some(_)) => {
            return Err(fields.error_at("against", msg!("lesson.meaningless", key = "against")));
        }
        (Some("manual"), None) => Activity::Manual,
        (Some("text"), None) => Activity::Text,
        (_, None) => Activity::Watch,
    };
    let validate = |search: &Search| {
        let key = ["queen", "block", "bug", "without"]
            .into_iter()
            .find(|key| fields.has(key))
            .unwrap_or("algorithm");
        search.validate().map_err(|error| fields.error_at(key, names.search_error(search, error)))
    };
    validate(&search)?;
    if let Activity::Compare(rival) = &activity {
        validate(rival)?;
    }
    Ok((search, activity))
}
