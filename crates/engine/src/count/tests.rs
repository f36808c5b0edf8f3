use std::io::Write;

use proptest::prelude::*;

use super::batch::{Exceeded, Limits, Path};
use super::plan::PlannedLevel;
use super::*;
use crate::Masks;
use crate::{Algorithm, MAX_N, choices, full_mask};
use nqueens_testing::seeded;

/// Counts a plan by plain recursion, unless it has over `left` nodes.
fn recurse(
    plan: &Plan,
    level: usize,
    masks: Masks,
    profile: &mut Profile,
    left: &mut u64,
) -> Option<()> {
    for choice in choices(masks.free(plan.levels[level].open)) {
        profile[level] += 1;
        *left = left.checked_sub(1)?;
        if let Some(next) = plan.levels.get(level + 1) {
            let Masks { used, rising, falling } = masks.after(choice);
            let masks = Masks {
                used,
                rising: rising >> (next.shift - 1),
                falling: falling << (next.shift - 1),
            };
            recurse(plan, level + 1, masks, profile, left)?;
        }
    }
    Some(())
}

fn plans() -> impl Strategy<Value = Plan> {
    let level = (any::<[u32; 2]>(), 1..=3u32);
    (1..=MAX_N, prop::collection::vec(level, 1..10), any::<[u32; 3]>()).prop_map(
        |(width, levels, [a, b, c])| {
            let all = full_mask(width);
            let levels = levels.into_iter().map(|([x, y], shift)| PlannedLevel {
                open: all & if width > 16 { x } else { x | y },
                shift,
            });
            Plan {
                start: Masks { used: a & b & all, rising: b & c & all, falling: c & a },
                levels: levels.collect(),
                solutions_only: false,
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_path_counts_what_recursion_counts(plan in plans()) {
        let limits = Limits { nodes: 200_000, solutions: u64::MAX };
        let mut profile = [0; MAX_N];
        let expected = recurse(&plan, 0, plan.start, &mut profile, &mut { limits.nodes }).map(|()| profile).ok_or(Exceeded::Nodes);
        for path in Path::available() {
            prop_assert_eq!(&Counter::on(path).count_within(&plan, limits), &expected, "{:?}", path);
            if expected.is_ok() {
                let (last, pruned) = (plan.levels.len() - 1, Plan { solutions_only: true, ..plan.clone() });
                prop_assert_eq!(Counter::on(path).count(&pruned)[last], profile[last]);
            }
        }
    }
}

#[test]
fn every_path_counts_whole_boards_as_recursion_does() {
    if !has_vector_path() {
        // Not `eprintln!`, which the test runner hides.
        let _ = writeln!(std::io::stderr(), "skipped the vector kernels: this processor has none");
    }
    for n in 1..=12 {
        let plan = Plan::whole(&Search::new(n, Algorithm::default()));
        let mut expected = [0; MAX_N];
        recurse(&plan, 0, plan.start, &mut expected, &mut { u64::MAX }).unwrap();
        for path in Path::available() {
            assert_eq!(Counter::on(path).count(&plan), expected, "{path:?}");
        }
    }
}
