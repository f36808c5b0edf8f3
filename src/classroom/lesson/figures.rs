//! `{=flags 8 nodes}` in a page's text: figures come from the engine, so none can be wrong.

use std::collections::HashMap;

use strum::VariantArray;

use crate::engine::count::{self, Meter};
use crate::engine::{Algorithm, Bug, Outcome, Run, Search, StatsCache};
use crate::text::{Lang, Message, excerpt, grouped, msg, names};

/// Keeps the opening of a lesson quick.
const LARGEST_N: usize = 10;
const FIGURES: &str =
    "solutions, real, unique, nodes, tests, steps, reads, first-tests, first-step";

/// The figures worked out so far, by their formulas.
#[derive(Default)]
pub struct Figures(HashMap<String, u64>);

impl Figures {
    pub fn fill(&mut self, text: &str, scene: &Search, lang: Lang) -> Result<String, Message> {
        let mut parts = text.split("{=");
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let unknown = || {
                msg!(
                    "lesson.figure",
                    text = excerpt(part.split('}').next().unwrap_or(part)),
                    most = LARGEST_N,
                    figures = FIGURES
                )
            };
            let (formula, rest) = part.split_once('}').ok_or_else(unknown)?;
            filled += &match formula
                .to_lowercase()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
                .as_str()
            {
                "level" => names::line(scene.order.level_line()).text(lang),
                "choice" => names::line(scene.order.choice_line()).text(lang),
                formula => {
                    let value = self
                        .0
                        .get(formula)
                        .copied()
                        .or_else(|| evaluate(formula))
                        .ok_or_else(unknown)?;
                    self.0.insert(formula.to_owned(), value);
                    grouped(value)
                }
            };
            filled += rest;
        }
        Ok(filled)
    }
}

fn evaluate(formula: &str) -> Option<u64> {
    let [subject, n, figure] = formula.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let n = n.parse().ok().filter(|n| (1..=LARGEST_N).contains(n))?;
    let bug = Bug::VARIANTS.iter().copied().find(|bug| bug.into_str() == subject);
    let algorithm = Algorithm::named(subject).or(bug.map(|_| Algorithm::default()))?;
    let (search, meter) = (Search { bug, ..Search::new(n, algorithm) }, Meter::default());
    let stats = || StatsCache::default().stats(&search, &meter);
    let mut run = Run::new(&search);
    let mut next_solution = || {
        let goal = run.next_solution();
        (run.advance(goal, 20_000_000) == Some(Outcome::Arrived))
            .then(|| (run.counters(), run.answer()))
    };
    match figure {
        "solutions" => stats().solutions,
        "real" if search.is_symmetric() => stats().solutions,
        "real" => Some(
            std::iter::from_fn(next_solution)
                .filter(|(_, board)| search.clash(board).is_none())
                .count() as u64,
        ),
        "unique" if search.is_symmetric() => {
            count::unique_solutions(&search, &meter).try_into().ok()
        }
        "nodes" => stats().nodes(),
        "tests" => stats().tests,
        "steps" => stats().steps,
        "reads" => stats().reads,
        "first-tests" => next_solution().map(|(counters, _)| counters.tests),
        "first-step" => next_solution().map(|(counters, _)| counters.steps),
        _ => None,
    }
}
