//! Finds the queens: tries every variable in every way, and keeps the one whose values best form a
//! search tree across the recursive calls.

use std::cmp::Reverse;
use std::sync::Arc;

use super::recursion::SearchCall;
use super::variable::{Holder, Pick, Storage, earlier_picks};
use crate::analysis::trace::{History, Trace};
use nqueens_engine::describe::Value;

/// Each candidate is tried on so many calls.
const SAMPLE: usize = 300;
/// Of those, this share must stand for a new square of the board.
const LEAST_SHARE: f64 = 0.75;

struct Fit {
    holder: Holder,
    /// A point for each call that stands for a new square, and two more if the search goes on from
    /// there and none of its queens attacks another.
    score: usize,
    /// Whether every call stands for a new square.
    is_whole: bool,
    /// Whether the search never goes on from an attacked queen.
    is_all_sound: bool,
}

/// The best holder with its score. Only variables with a wanted name are tried.
pub fn best(
    trace: &Trace,
    nodes: &[SearchCall],
    is_wanted: impl Fn(&str) -> bool,
    n: usize,
) -> Option<(Holder, usize)> {
    let wanted = candidates(trace, nodes).into_iter().filter(|holder| is_wanted(&holder.name));
    let mut fits: Vec<Fit> = wanted.filter_map(|holder| fit(holder, trace, nodes, n)).collect();
    fits.sort_by_key(|fit| Reverse(fit.score));
    // Where a lax test lets attacks through, a counter gains by overlooking the first queen. A list
    // cannot: its cells say which level is which.
    let list = fits.iter().position(|fit| fit.holder.shape.has_cells() && fit.is_whole);
    let best = if fits.first()?.is_all_sound { 0 } else { list.unwrap_or(0) };
    let Fit { holder, score, .. } = fits.swap_remove(best);
    Some((holder, score))
}

/// `board` of `self.board`.
pub fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

fn fit(holder: Holder, trace: &Trace, nodes: &[SearchCall], n: usize) -> Option<Fit> {
    let picks = holder.picks(trace, nodes, SAMPLE, n);
    let is_on_board =
        |(level, choice): Pick| [level, choice].iter().all(|k| (0..n as i64).contains(k));
    let (mut asked, mut fitting, mut sound, mut is_all_sound) = (0, 0, 0, true);
    let mut paths: Vec<Option<Vec<Pick>>> = Vec::new();
    for (index, node) in nodes.iter().enumerate().take(SAMPLE) {
        let above = node.parent.map_or(Some(Vec::new()), |parent| paths[parent].clone());
        if holder.queens_at(node.depth) == 0 {
            paths.push(above);
            continue;
        }
        asked += 1;
        let is_new = |pick: &Pick| !earlier_picks(nodes, &picks, index).contains(pick);
        let pick = picks[index].filter(|&pick| is_on_board(pick)).filter(is_new);
        fitting += usize::from(pick.is_some());
        let path =
            above.zip(pick).filter(|(above, pick)| above.iter().all(|&at| !attack(at, *pick)));
        sound += usize::from(path.is_some() && !node.children.is_empty());
        is_all_sound &= path.is_some() || node.children.is_empty();
        paths.push(path.map(|(above, pick)| [above, vec![pick]].concat()));
    }
    // A depth or a counter fits wherever each call makes just one more, but is all on one line.
    let is_one_line = fitting > 2 && picks.iter().flatten().all(|(level, choice)| level == choice);
    let fits = fitting > 0 && fitting as f64 >= LEAST_SHARE * asked as f64 && !is_one_line;
    // Any stray value fits a lone outermost call, so it counts only if all below agrees with it.
    let has_lone_root = nodes.iter().filter(|node| node.depth == 0).count() == 1;
    let is_doubtful = holder.is_first_placed && has_lone_root && !is_all_sound;
    let score = (fitting + 2 * sound).saturating_sub(if is_doubtful { 4 } else { 0 });
    fits.then_some(Fit { holder, score, is_whole: fitting == asked, is_all_sound })
}

pub fn attack((level, choice): Pick, (other_level, other_choice): Pick) -> bool {
    level == other_level
        || choice == other_choice
        || level.abs_diff(other_level) == choice.abs_diff(other_choice)
}

/// The likeliest come first, since the first of equals is kept.
fn candidates(trace: &Trace, nodes: &[SearchCall]) -> Vec<Holder> {
    let Some(deep) = nodes.iter().take(SAMPLE).max_by_key(|node| node.depth.min(3)) else {
        return Vec::new();
    };
    let (call, instant) = (&trace.calls[deep.call], trace.calls[deep.call].start);
    let names = |variables: &mut dyn Iterator<Item = &History>, fits: fn(&Value) -> bool| {
        let mut names: Vec<Arc<str>> = Vec::new();
        for variable in variables.filter(|variable| variable.at(instant).is_some_and(fits)) {
            if !names.contains(&variable.name) {
                names.push(variable.name.clone());
            }
        }
        names
    };
    let is_number = |value: &Value| value.int().is_some();
    let in_view = trace.stack(deep.call).flat_map(|call| &trace.calls[call].variables);
    let collections = names(&mut in_view.chain(&trace.globals), Value::is_collection);
    let arguments = names(&mut call.variables.iter(), is_number);
    let caller = call.parent.iter().flat_map(|&caller| &trace.calls[caller].variables);
    let counters = names(&mut caller.clone(), is_number);

    let mut shapes: Vec<(&Arc<str>, Storage)> = Vec::new();
    for name in &collections {
        for (first, part) in
            [0, 1].into_iter().flat_map(|first| [None, Some(1), Some(0)].map(|part| (first, part)))
        {
            shapes.push((name, Storage::List { first, part }));
        }
        shapes.extend([false, true].map(|is_transposed| (name, Storage::Grid { is_transposed })));
    }
    // A bit is worked out from a mask that holds it, so the later variable is the likelier.
    shapes.extend(
        counters.iter().map(|name| (name, Storage::Counter { is_bit: false, level: None })),
    );
    shapes.extend(
        counters.iter().rev().map(|name| (name, Storage::Counter { is_bit: true, level: None })),
    );
    shapes.extend(arguments.iter().map(|name| (name, Storage::Argument { level: None })));
    shapes.extend(arguments.iter().map(|name| (name, Storage::Mask)));
    for (level, name) in pairs(&counters) {
        shapes.push((name, Storage::Counter { is_bit: false, level: Some(level.clone()) }));
    }
    for (level, name) in pairs(&arguments) {
        shapes.push((name, Storage::Argument { level: Some(level.clone()) }));
    }
    let root = &trace.calls[nodes[0].call];
    let mut given = root.variables.iter().filter_map(|variable| variable.at(root.start)?.int());
    let starts_at_one = given.next() == Some(1);
    shapes.into_iter().flat_map(|(name, shape)| conventions(name, shape, starts_at_one)).collect()
}

fn pairs(names: &[Arc<str>]) -> impl Iterator<Item = (&Arc<str>, &Arc<str>)> {
    let all = names.iter().flat_map(move |first| names.iter().map(move |second| (first, second)));
    all.filter(|(first, second)| first != second)
}

/// A loop that ends too soon fits both bases. Its levels then say how the program counts.
fn conventions(name: &Arc<str>, shape: Storage, starts_at_one: bool) -> Vec<Holder> {
    let likelier = i64::from(starts_at_one || matches!(shape, Storage::List { first: 1, .. }));
    let bases = [likelier, 1 - likelier];
    let mut holders = Vec::new();
    for &is_descending in if shape.has_cells() { &[false, true][..] } else { &[false] } {
        for (is_first_placed, base) in
            [false, true].into_iter().flat_map(|first| bases.map(|base| (first, base)))
        {
            let (name, shape) = (name.clone(), shape.clone());
            holders.push(Holder { name, shape, base, is_first_placed, is_descending });
        }
    }
    holders
}
