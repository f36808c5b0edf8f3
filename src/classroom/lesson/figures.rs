//! `{=flags 8 nodes}` in a page's text: figures come from the engine, so none can be wrong.

use std::collections::HashMap;

use strum::VariantArray;

use nqueens_engine::count::{self, ProgressMeter};
use nqueens_engine::{Algorithm, Bug, Estimate, MAX_N, Run, Search, SeekOutcome, StatsCache};
use nqueens_text::{Lang, Message, excerpt, format_with_commas, msg, names};

/// Keeps the opening of a lesson quick.
const LARGEST_N: usize = 10;
/// An estimate takes no longer on a larger board.
const PROBES: usize = 3_000;
const FIGURES: [&str; 12] = [
    "solutions",
    "real",
    "unique",
    "nodes",
    "boards",
    "tests",
    "steps",
    "reads",
    "first-tests",
    "first-step",
    "about-nodes",
    "about-solutions",
];
/// These stand for the names of the search's function and of its file until the page is shown,
/// since the user may change the listing's language.
pub const SEARCH: &str = "{=search}";
pub const FILE: &str = "{=file}";

/// The figures worked out so far, by their formulas.
#[derive(Default)]
pub struct Figures(HashMap<String, String>);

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
                    figures = FIGURES.join(", ")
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
                "level" => names::board_line_name(scene.order.level_line()).text(lang),
                "choice" => names::board_line_name(scene.order.choice_line()).text(lang),
                "search" => SEARCH.to_owned(),
                "file" => FILE.to_owned(),
                formula => match self.0.get(formula) {
                    Some(known) => known.clone(),
                    None => {
                        let (search, figure) = parse(formula).ok_or_else(unknown)?;
                        let value = evaluate(&search, figure)
                            .ok_or_else(|| msg!("lesson.costly", text = formula))?;
                        self.0.insert(formula.to_owned(), value.clone());
                        value
                    }
                },
            };
            filled += rest;
        }
        Ok(filled)
    }
}

fn parse(formula: &str) -> Option<(Search, &str)> {
    let [subject, n, figure] = formula.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let n = n.parse().ok().filter(|n| (1..=MAX_N).contains(n))?;
    let bug = Bug::VARIANTS.iter().copied().find(|bug| bug.into_str() == subject);
    let algorithm = Algorithm::from_name(subject).or(bug.map(|_| Algorithm::default()))?;
    FIGURES.contains(&figure).then(|| (Search { bug, ..Search::new(n, algorithm) }, figure))
}

/// `None` if it is too costly, or has no value.
fn evaluate(search: &Search, figure: &str) -> Option<String> {
    let Some(estimated) = figure.strip_prefix("about-") else {
        return exact(search, figure).map(format_with_commas);
    };
    let estimate = Estimate::from_probes(search, PROBES)?;
    let mean = if estimated == "nodes" { estimate.nodes.mean } else { estimate.solutions.mean };
    // Two digits are all that the probes can vouch for.
    Some(format_with_commas(
        format!("{mean:.1e}").parse::<f64>().ok().filter(|&mean| mean < 1e18)? as u64
    ))
}

fn exact(search: &Search, figure: &str) -> Option<u64> {
    if search.n > LARGEST_N && !figure.starts_with("first-") {
        return None;
    }
    let meter = ProgressMeter::default();
    let stats = || StatsCache::default().stats(search, &meter);
    let mut run = Run::new(search);
    let mut next_solution = || {
        let goal = run.next_solution();
        (run.advance(goal, 20_000_000) == Some(SeekOutcome::Arrived))
            .then(|| (run.counters(), run.printed_board()))
    };
    match figure {
        "solutions" => stats().solutions,
        "real" if search.is_symmetric() => stats().solutions,
        "real" => Some(
            std::iter::from_fn(next_solution)
                .filter(|(_, board)| search.first_conflict(board).is_none())
                .count() as u64,
        ),
        "unique" if search.is_symmetric() => {
            count::unique_solutions(search, &meter).try_into().ok()
        }
        "nodes" => stats().nodes(),
        "boards" => stats().profile?.last().copied(),
        "tests" => stats().tests,
        "steps" => stats().steps,
        "reads" => stats().reads,
        "first-tests" => next_solution().map(|(counters, _)| counters.tests),
        "first-step" => next_solution().map(|(counters, _)| counters.steps),
        _ => None,
    }
}
