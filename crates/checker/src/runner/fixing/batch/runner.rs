//! What the sifting of each language has in common.

use std::sync::Arc;

use super::guard::Guards;
use crate::runner::asking::WayIn;
use crate::runner::plan::Blueprint;
use crate::runner::process::{MAX_OUTPUT_BYTES, Stop};
use crate::runner::syntax::Syntax;

/// Turns of loops that a search which prunes may take on the smallest board. It needs about a tenth.
const TURNS: u64 = 12_000;

const MOST_WORKERS: usize = 4;

pub enum Sifted {
    Printed(String),
    Crashed,
    /// It ran out of turns or of bytes. Unlike time, those are the same on a busy machine.
    Unfinished,
    Unbuilt,
    /// It has to be built by itself.
    Untried,
}

/// Is told of each edit in order, by its index, and says whether to go on.
pub type Hear<'a> = &'a mut dyn FnMut(usize, Sifted) -> bool;

pub struct Sieve<'a> {
    pub(super) plan: &'a Arc<Blueprint>,
    pub(super) way: &'a WayIn,
    pub(super) syntax: &'a Syntax,
    pub(super) guards: Guards,
    pub(super) n: usize,
    pub(super) turns: u64,
    pub(super) stop: &'a Stop,
}

impl<'a> Sieve<'a> {
    /// Each edit may take `wind` times the usual turns.
    pub fn new(
        plan: &'a Arc<Blueprint>,
        way: &'a WayIn,
        n: usize,
        wind: u64,
        stop: &'a Stop,
    ) -> Sieve<'a> {
        let syntax = &plan.project.files[0].syntax;
        let turns = (4..n)
            .fold(TURNS * wind, |turns, size| turns.saturating_mul(if size < 8 { 4 } else { 6 }));
        Sieve { plan, way, syntax, guards: Guards::of(syntax), n, turns: turns.min(1 << 50), stop }
    }

    /// Enough to show the board at every step.
    pub(super) fn most_bytes(&self) -> u64 {
        self.turns.min(MAX_OUTPUT_BYTES)
    }

    pub(super) fn workers(&self) -> usize {
        rayon::current_num_threads().min(MOST_WORKERS)
    }
}
