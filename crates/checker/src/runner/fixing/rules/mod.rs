//! The edits that are tried. Each rule looks at one node, and offers what would mend one kind of slip there.

mod calls;
mod conditions;
mod exits;
mod loops;
mod marks;
mod operators;
mod placement;
mod scopes;
mod storage;
#[cfg(test)]
mod tests;
mod values;
mod variables;

use std::collections::BTreeMap;

use tree_sitter::Node;

use super::candidate::Candidate;
use super::context::Workshop;
use super::inventory::Inventory;
use super::statements::Typist;
use crate::runner::process::Stop;
use crate::runner::syntax::Syntax;

type Rule = for<'a> fn(&mut Workshop<'a>, Node<'a>) -> Option<()>;

/// A bug that was copied and pasted is not in more places than this.
const MOST_TWINS: usize = 32;

const RULES: &[Rule] = &[
    operators::other_operator,
    operators::caret_as_power,
    operators::other_order,
    operators::other_brackets,
    operators::missing_abs,
    operators::step_in_argument,
    values::other_number,
    values::other_truth,
    values::other_list,
    values::other_letter,
    values::one_more_or_less,
    values::without_term,
    values::with_term,
    variables::other_variable,
    variables::swapped_neighbours,
    variables::index_of_other_use,
    conditions::negated,
    conditions::without_part,
    conditions::untested_mark,
    conditions::untested_line,
    conditions::mirrored_test,
    conditions::untested_edge,
    marks::missing_undo,
    marks::missing_in_group,
    marks::missing_placing,
    loops::missing_step,
    loops::missing_restart,
    loops::missing_rewind,
    loops::missing_reset,
    loops::short_loop,
    loops::other_range,
    loops::stray_semicolon,
    loops::missing_count,
    loops::missing_line_break,
    exits::other_exit,
    exits::missing_exit,
    exits::missing_base_case,
    exits::unused_result,
    placement::extra_statement,
    placement::moved_statement,
    placement::other_else,
    calls::other_function,
    calls::missing_call,
    scopes::missing_global,
    scopes::shadowing_declaration,
    scopes::shared_counter,
    scopes::by_reference,
    storage::shared_rows,
    storage::missing_copy,
    storage::small_array,
    storage::missing_zero,
];

/// Gives none if `stop` is requested meanwhile.
pub fn all(syntax: &Syntax, stop: &Stop) -> Vec<Candidate> {
    of_rules(syntax, RULES, stop)
}

fn of_rules(syntax: &Syntax, rules: &[Rule], stop: &Stop) -> Vec<Candidate> {
    let has = Inventory::of(syntax);
    let mut shop = Workshop { syntax, has: &has, typist: Typist(syntax), candidates: Vec::new() };
    for node in syntax.nodes() {
        for rule in rules {
            if stop.is_requested() {
                return Vec::new();
            }
            rule(&mut shop, node);
        }
    }
    let mut twins: BTreeMap<&str, Vec<&Candidate>> = BTreeMap::new();
    for candidate in &shop.candidates {
        if let Some(key) = &candidate.twin {
            twins.entry(key).or_default().push(candidate);
        }
    }
    let together = |all: &Vec<&Candidate>| {
        if !(2..=MOST_TWINS).contains(&all.len()) {
            return None;
        }
        let whole = all[1..].iter().try_fold(all[0].clone(), |whole, next| whole.with(next))?;
        Some(Candidate { cost: all[0].cost + 2, ..whole })
    };
    let together: Vec<Candidate> = twins.values().filter_map(together).collect();
    shop.candidates.extend(together);
    shop.candidates
}
