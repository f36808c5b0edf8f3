//! The commands. Each one's own arguments are in its file.

use clap::{Parser, Subcommand};

use super::{solve, trace, watch};

/// Watch N-Queens backtracking one step at a time.
#[derive(Parser)]
#[command(name = "nqueens", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub watch: watch::Args,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the steps of a search
    Trace(trace::Args),
    /// Print the solutions, in the order found
    Solve(solve::Args),
}
