//! Fast counting of solutions and tree nodes. This code is never shown to students: it is tuned for
//! speed, and tested against the step-by-step algorithms.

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
mod subtree_sizer;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
mod vectors;

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

pub use batch::{CountLimits, has_vector_kernel};
pub use plan::NodesPerLevel;
pub use subtree_sizer::SubtreeSizer;

use super::algorithms::OutputKind;
use super::{Run, Search, SeekGoal, symmetry};
use batch::NodeCounter;
use plan::CountingPlan;

/// A replay updates its progress after this many steps.
const STEPS_PER_UPDATE: u64 = 1 << 20;
/// The most consecutive tasks that one thread takes at a time.
const MAX_TASKS_PER_JOB: usize = 16;

/// The fraction of a computation that is done, which another thread can read.
#[derive(Default)]
pub struct ProgressMeter(AtomicU64);

impl ProgressMeter {
    pub fn set(&self, fraction: f64) {
        self.0.store(fraction.to_bits(), Ordering::Relaxed);
    }

    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.0.load(Ordering::Relaxed))
    }
}

/// Counts the solutions that the search reports.
pub fn solutions(search: &Search, meter: &ProgressMeter) -> u128 {
    let n = search.n;
    let by_replaying = || {
        let mut run = Run::new(search);
        step_to_end(&mut run, u64::MAX, meter);
        run.counters().solutions.into()
    };
    if search.output_kind() == OutputKind::Unverified {
        return by_replaying();
    }
    if search.has_fully_blocked_row_or_column() {
        return 0;
    }
    if search.output_kind() == OutputKind::Permutations {
        return rooks::count_solutions(search).unwrap_or_else(by_replaying);
    }
    if search.is_symmetric() && n >= border::MIN_N {
        let classes = border::symmetry_classes(n);
        let counts = run_in_parallel(&classes, meter, |counter, class| {
            let plan = class.plan_search();
            u128::from(counter.count(&plan)[plan.levels.len() - 1] * class.weight)
        });
        return counts.sum();
    }
    let plan = CountingPlan::for_whole_search(search).without_attacked_squares();
    count_nodes_per_level(&plan, false, meter)[n - 1].into()
}

/// Counts the solutions that are distinct under rotation and reflection.
pub fn unique_solutions(search: &Search, meter: &ProgressMeter) -> u128 {
    symmetry::count_symmetry_classes(search, solutions(search, meter))
}

/// Counts the nodes at each level of the tree of safe placements.
pub fn nodes_per_level(search: &Search, meter: &ProgressMeter) -> NodesPerLevel {
    count_nodes_per_level(&CountingPlan::for_whole_search(search), search.is_symmetric(), meter)
}

/// Counts the solutions on one thread without using symmetry, with either the portable kernel or
/// the fastest kernel. The search must have no bug or left-out lines. This function exists because
/// a browser cannot choose a kernel through `NQUEENS_KERNEL`.
#[cfg(target_family = "wasm")]
pub fn by_kernel(search: &Search, is_portable: bool) -> u64 {
    let mut counter = if is_portable {
        NodeCounter::with_kernel(batch::KernelKind::Portable)
    } else {
        NodeCounter::new()
    };
    counter.count(&CountingPlan::for_whole_search(search))[search.n - 1]
}

/// Returns the sum of `counts`, or `None` if the sum overflows 64 bits.
pub fn checked_sum(counts: &[u64]) -> Option<u64> {
    counts.iter().try_fold(0u64, |sum, &count| sum.checked_add(count))
}

/// Steps `run` to its end, unless that takes more than `max_steps` steps. Returns whether the run
/// finished.
pub fn step_to_end(run: &mut Run, max_steps: u64, meter: &ProgressMeter) -> bool {
    while run.steps() < max_steps && run.advance(SeekGoal::END, STEPS_PER_UPDATE).is_none() {
        meter.set(run.estimated_progress().unwrap_or(0.0));
    }
    run.is_finished()
}

fn count_nodes_per_level(
    whole: &CountingPlan,
    use_reflection: bool,
    meter: &ProgressMeter,
) -> NodesPerLevel {
    let (mut total, parts) = whole.split_into_subtrees(use_reflection);
    let profiles: Vec<_> =
        run_in_parallel(&parts, meter, |counter, (part, _)| counter.count(part)).collect();
    for (profile, (part, weight)) in profiles.iter().zip(&parts) {
        let depth = whole.levels.len() - part.levels.len();
        for (sum, nodes) in total[depth..].iter_mut().zip(profile) {
            *sum += nodes * weight;
        }
    }
    total
}

/// Runs the tasks in parallel, each with its thread's own counter, and returns the results in task
/// order.
fn run_in_parallel<T: Sync, R: Send>(
    tasks: &[T],
    meter: &ProgressMeter,
    work: impl Fn(&mut NodeCounter, &T) -> R + Sync,
) -> impl Iterator<Item = R> {
    // Neighbouring tasks have similar costs. Scattering them makes the finished tasks a fair sample
    // of the rest, so the reported progress is steady.
    let mut order: Vec<usize> = (0..tasks.len()).collect();
    order.sort_by_key(|index| index.reverse_bits());
    let done = AtomicU64::new(0);
    let mut results: Vec<_> = order
        .into_par_iter()
        .with_max_len(MAX_TASKS_PER_JOB)
        .map_init(NodeCounter::new, |counter, index| {
            let result = work(counter, &tasks[index]);
            let finished = done.fetch_add(1, Ordering::Relaxed) + 1;
            meter.set(finished as f64 / tasks.len() as f64);
            (index, result)
        })
        .collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result)
}
