//! A mark that was set for a queen who has gone, and that a test then read.

use super::mistake::Leftover;
use crate::analysis::queens::{Exploration, Trial};
use crate::analysis::trace::{Trace, UsedCell};

pub fn find(exploration: &Exploration, trace: &Trace, refused: &Trial) -> Option<Leftover> {
    let during = refused.stretch.start..refused.tested_at? + 1;
    let read = UsedCell::within(trace, during).rfind(|cell| !cell.site.is_write)?;
    let is_same =
        |cell: &UsedCell| cell.site.name == read.site.name && cell.indices() == read.indices();
    let write = UsedCell::within(trace, 0..read.instant())
        .rfind(|cell| cell.site.is_write && is_same(cell))?;
    let when = write.instant();
    // The write has to be what changed the cell to what was read: two calls may each have their own array.
    if write.value(0) == write.value(1) || write.value(1) != read.value(0) {
        return None;
    }
    let is_for = |trial: &Trial| {
        let stretch = &trial.stretch;
        let below = stretch.child.and_then(|child| exploration.nodes[child].children.first());
        let goes_on = below.map(|&node| trace.calls[exploration.nodes[node].call].start);
        let returns =
            stretch.child.and_then(|child| trace.calls[exploration.nodes[child].call].end);
        stretch.start <= when
            && goes_on.or(returns).or(stretch.placed_at).is_some_and(|until| when <= until)
    };
    let (_, trial) = exploration
        .kept()
        .filter(|(_, trial)| trial.stretch.start <= when)
        .last()
        .filter(|(_, it)| is_for(it))?;
    trial.stretch.end.filter(|&end| end < refused.stretch.start)?;
    Some(Leftover {
        cell: read.text(),
        line: trace.records[when].line,
        step: exploration.steps_at(trial.stretch.placed_at?.saturating_sub(1)) + 1,
        queen: trial.square?,
    })
}
