//! Finds the way in by trying each that the source allows.

use std::sync::Arc;
use std::time::Duration;

use super::build::Build;
use super::error::BuildError;
use super::plan::{Blueprint, BuildFor};
use super::process::Stop;
use super::running::judge;
use crate::student::program::Verdict;

/// Its answer, 4, is not one that a program comes to by chance.
const SIZE: usize = 6;
const TIME_LIMIT: Duration = Duration::from_secs(2);

/// The program as it is judged. It gets N in the first way that gives a right answer, or else a wrong one.
pub fn prepare(plan: Arc<Blueprint>, stop: &Stop) -> Result<Build, BuildError> {
    let mut build = Build::new(plan.clone(), BuildFor::Judging, stop)?;
    let (ways, mut answering) = (&plan.asking.ways, None);
    for way in ways.iter().filter(|_| ways.len() > 1) {
        build.way = way.clone();
        build.way.doubt = None;
        let judged = judge(&build, SIZE, None, TIME_LIMIT).map_err(BuildError::Setup)?;
        match judged.verdict {
            Verdict::Right => return Ok(build),
            Verdict::Wrong => answering = answering.or(Some(way)),
            _ => {}
        }
    }
    build.way = answering.unwrap_or(&ways[0]).clone();
    Ok(build)
}
