//! Counting fast. None of this is shown to a class: it is tuned for speed, and tested against
//! the teaching machines.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod border;
mod kernel;
mod plan;
mod portable;
mod rooks;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
mod simd128;
mod sizer;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
mod vectors;

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

pub use batch::{Limits, has_vector_path};
pub use plan::Profile;
pub use sizer::Sizer;

use super::algorithms::Answers;
use super::{Goal, Run, Search, symmetry};
use batch::Counter;
use plan::Plan;

/// How far some work has come, for another thread to read.
#[derive(Default)]
pub struct Meter(AtomicU64);

impl Meter {
    pub fn set(&self, fraction: f64) {
        self.0.store(fraction.to_bits(), Ordering::Relaxed);
    }

    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.0.load(Ordering::Relaxed))
    }
}

/// The number of solutions that the search reports.
pub fn solutions(search: &Search, meter: &Meter) -> u128 {
    let n = search.n;
    let by_replaying = || {
        let mut run = Run::new(search);
        replay(&mut run, u64::MAX, meter);
        run.counters().solutions.into()
    };
    match search.answers() {
        Answers::Claims => by_replaying(),
        _ if search.has_closed_line() => 0,
        Answers::Permutations => rooks::solutions(search).unwrap_or_else(by_replaying),
        Answers::Solutions | Answers::FewestFirst
            if search.is_symmetric() && n >= border::SMALLEST =>
        {
            let classes = border::classes(n);

            in_parallel(&classes, meter, |counter, class| {
                let plan = class.plan();
                u128::from(counter.count(&plan)[plan.levels.len() - 1] * class.weight)
            })
            .sum()
        }
        Answers::Solutions | Answers::FewestFirst => {
            profile_of(&Plan::whole(search).without_dead_squares(), false, meter)[n - 1].into()
        }
    }
}

/// The number of solutions, counting as one those that a turn or a mirror makes alike.
pub fn unique_solutions(search: &Search, meter: &Meter) -> u128 {
    symmetry::classes(search, solutions(search, meter))
}

/// The nodes at each level of the tree of safe placings.
pub fn profile(search: &Search, meter: &Meter) -> Profile {
    profile_of(&Plan::whole(search), search.is_symmetric(), meter)
}

/// The solutions of a plain search, on one thread and with no use of symmetry, by the portable
/// kernel or else the fastest. A browser has no variable to choose one by.
#[cfg(target_family = "wasm")]
pub fn by_kernel(search: &Search, is_portable: bool) -> u64 {
    let mut counter = if is_portable { Counter::on(batch::Path::Portable) } else { Counter::new() };
    counter.count(&Plan::whole(search))[search.n - 1]
}

/// `None` if it is over 64 bits.
pub fn sum(counts: &[u64]) -> Option<u64> {
    counts.iter().try_fold(0u64, |sum, &count| sum.checked_add(count))
}

/// Steps `run` to its end, unless that takes over `most` steps. Says whether it got there.
pub fn replay(run: &mut Run, most: u64, meter: &Meter) -> bool {
    while run.steps() < most && run.advance(Goal::END, 1 << 20).is_none() {
        meter.set(run.rough_fraction().unwrap_or(0.0));
    }
    run.is_finished()
}

fn profile_of(whole: &Plan, mirrored: bool, meter: &Meter) -> Profile {
    let (mut total, parts) = whole.split(mirrored);
    let profiles: Vec<_> =
        in_parallel(&parts, meter, |counter, (part, _)| counter.count(part)).collect();
    for (profile, (part, weight)) in profiles.iter().zip(&parts) {
        let depth = whole.levels.len() - part.levels.len();
        for (sum, nodes) in total[depth..].iter_mut().zip(profile) {
            *sum += nodes * weight;
        }
    }
    total
}

/// Does each task with its thread's own counter, and gives the results in the tasks' order.
fn in_parallel<T: Sync, R: Send>(
    tasks: &[T],
    meter: &Meter,
    work: impl Fn(&mut Counter, &T) -> R + Sync,
) -> impl Iterator<Item = R> {
    // Neighbours are alike in cost. Scattered, the tasks done so far are a fair sample of the rest.
    let mut order: Vec<usize> = (0..tasks.len()).collect();
    order.sort_by_key(|index| index.reverse_bits());
    let done = AtomicU64::new(0);
    let mut results: Vec<_> = order
        .into_par_iter()
        .with_max_len(16)
        .map_init(Counter::new, |counter, index| {
            let result = work(counter, &tasks[index]);
            meter.set((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / tasks.len() as f64);
            (index, result)
        })
        .collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result)
}
