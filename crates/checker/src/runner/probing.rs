//! Finds out how a program takes N and where it puts its answer, by trying what its source allows.

use std::sync::Arc;
use std::time::Duration;

use super::build::Build;
use super::error::BuildError;
use super::plan::{Blueprint, BuildFor};
use super::process::Stop;
use super::running::judge;
use crate::analysis::program::Verdict;

/// Its answer, 4, is not one that a program comes to by chance.
const SIZE: usize = 6;
const TIME_LIMIT: Duration = Duration::from_secs(2);

/// The program as it is judged.
pub fn prepare(plan: Arc<Blueprint>, stop: &Stop) -> Result<Build, BuildError> {
    let mut build = Build::new(plan, BuildFor::Judging, stop)?;
    choose_input(&mut build)?;
    choose_output(&mut build)?;
    Ok(build)
}

/// It gets N in the first way that gives a right answer, or else a wrong one.
fn choose_input(build: &mut Build) -> Result<(), BuildError> {
    let plan = build.plan.clone();
    let ways = &plan.asking.ways;
    if ways.len() == 1 {
        return Ok(());
    }
    let mut answering = None;
    for way in ways {
        build.way = way.clone();
        build.way.doubt = None;
        match verdict(build)? {
            Verdict::Right => return Ok(()),
            Verdict::Wrong => answering = answering.or(Some(way)),
            _ => {}
        }
    }
    build.way = answering.unwrap_or(&ways[0]).clone();
    Ok(())
}

/// A program that prints the right answer here may print nothing on a board with no solution. A file
/// that it writes, such as a log, is then not its answer either.
fn choose_output(build: &mut Build) -> Result<(), BuildError> {
    let reads = &build.plan.asking.reads;
    if reads.output_files.is_empty() && reads.input_files.is_empty() {
        return Ok(());
    }
    build.way.may_answer_in_file = false;
    let prints_answer = verdict(build)? == Verdict::Right;
    build.way.may_answer_in_file = !prints_answer;
    Ok(())
}

fn verdict(build: &Build) -> Result<Verdict, BuildError> {
    Ok(judge(build, SIZE, None, TIME_LIMIT).map_err(BuildError::Setup)?.verdict)
}
