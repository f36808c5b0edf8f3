use std::io::Write;

use proptest::prelude::*;

use super::batch::{CountLimits, KernelKind, LimitExceeded};
use super::plan::PlannedLevel;
use super::*;
use crate::AttackMasks;
use crate::{Algorithm, MAX_N, full_mask, set_bit_indices};
use nqueens_testing::seeded_proptest_config;

/// Counts a plan's nodes by plain recursion. Returns `None` if there are more than `budget` nodes.
fn count_recursively(
    plan: &CountingPlan,
    level: usize,
    masks: AttackMasks,
    profile: &mut NodesPerLevel,
    budget: &mut u64,
) -> Option<()> {
    for choice in set_bit_indices(masks.free_squares(plan.levels[level].open)) {
        profile[level] += 1;
        *budget = budget.checked_sub(1)?;
        if let Some(next) = plan.levels.get(level + 1) {
            let AttackMasks { used, rising, falling } = masks.after_placing(choice);
            let masks = AttackMasks {
                used,
                rising: rising >> (next.shift - 1),
                falling: falling << (next.shift - 1),
            };
            count_recursively(plan, level + 1, masks, profile, budget)?;
        }
    }
    Some(())
}

fn random_plans() -> impl Strategy<Value = CountingPlan> {
    let level = (any::<[u32; 2]>(), 1..=3u32);
    (1..=MAX_N, prop::collection::vec(level, 1..10), any::<[u32; 3]>()).prop_map(
        |(width, levels, [a, b, c])| {
            let all = full_mask(width);
            let levels = levels.into_iter().map(|([x, y], shift)| PlannedLevel {
                open: all & if width > 16 { x } else { x | y },
                shift,
            });
            CountingPlan {
                start: AttackMasks { used: a & b & all, rising: b & c & all, falling: c & a },
                levels: levels.collect(),
                solutions_only: false,
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded_proptest_config(300))]

    #[test]
    fn every_kernel_matches_recursion_on_random_plans(plan in random_plans()) {
        let limits = CountLimits { nodes: 200_000, solutions: u64::MAX };
        let mut profile = [0; MAX_N];
        let mut budget = limits.nodes;
        let expected = match count_recursively(&plan, 0, plan.start, &mut profile, &mut budget) {
            Some(()) => Ok(profile),
            None => Err(LimitExceeded::Nodes),
        };
        for kernel in KernelKind::available() {
            let actual = NodeCounter::with_kernel(kernel).count_within_limits(&plan, limits);
            prop_assert_eq!(&actual, &expected, "{:?}", kernel);
            if expected.is_ok() {
                let last = plan.levels.len() - 1;
                let pruned = CountingPlan { solutions_only: true, ..plan.clone() };
                prop_assert_eq!(NodeCounter::with_kernel(kernel).count(&pruned)[last], profile[last]);
            }
        }
    }
}

#[test]
fn every_kernel_matches_recursion_on_whole_boards() {
    if !has_vector_kernel() {
        // This writes to stderr directly, because the test runner hides the output of `eprintln!`.
        let _ = writeln!(std::io::stderr(), "skipped the vector kernels: this processor has none");
    }
    for n in 1..=12 {
        let plan = CountingPlan::for_whole_search(&Search::new(n, Algorithm::default()));
        let mut expected = [0; MAX_N];
        let mut budget = u64::MAX;
        count_recursively(&plan, 0, plan.start, &mut expected, &mut budget).unwrap();
        for kernel in KernelKind::available() {
            assert_eq!(NodeCounter::with_kernel(kernel).count(&plan), expected, "{kernel:?}");
        }
    }
}
