//! A handle to one of the algorithms in the registry.

use std::fmt;
use std::sync::LazyLock;

use super::FillOrder;
use super::algorithms::{AlgorithmProperties, REGISTRY};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Algorithm(usize);

impl Algorithm {
    pub fn all() -> &'static [Algorithm] {
        static ALL: LazyLock<Vec<Algorithm>> =
            LazyLock::new(|| (0..REGISTRY.len()).map(Algorithm).collect());
        &ALL
    }

    pub fn from_name(name: &str) -> Option<Algorithm> {
        REGISTRY.iter().position(|row| row.name == name).map(Algorithm)
    }

    pub fn name(self) -> &'static str {
        self.properties().name
    }

    /// Returns the algorithm's source code in Java, C++ and Python, in that order.
    pub fn listings(self) -> [&'static str; 3] {
        self.properties().listings
    }

    pub fn fills_rows_or_columns_in_turn(self) -> bool {
        self.properties().levels.is_some()
    }

    /// Returns whether the algorithm usually fills the board by rows or by columns. An algorithm
    /// that goes square by square uses reading order, which counts as by rows.
    pub fn default_order(self) -> FillOrder {
        self.properties().levels.map_or(FillOrder::Rows, |levels| levels.order)
    }

    /// Returns the names of the two index variables in the algorithm's code: one for the row or
    /// column being filled (the level), and one for the square within it (the choice).
    pub fn index_variable_names(self) -> Option<[&'static str; 2]> {
        self.properties().levels.map(|levels| levels.names)
    }

    /// Returns the two algorithms to compare when the user names no second algorithm. The default
    /// algorithm is compared with brute force, and any other with the default.
    pub fn default_comparison_pair(self) -> [Algorithm; 2] {
        let default = Algorithm::default();
        if self == default {
            [Algorithm::from_name_or_panic("brute"), default]
        } else {
            [self, default]
        }
    }

    /// Looks up an algorithm whose name is hard-coded, and panics if it is not in the registry.
    pub(super) fn from_name_or_panic(name: &str) -> Algorithm {
        Algorithm::from_name(name).expect("the algorithm is in the registry")
    }

    pub(super) fn properties(self) -> &'static AlgorithmProperties {
        &REGISTRY[self.0]
    }
}

impl Default for Algorithm {
    fn default() -> Algorithm {
        Algorithm::from_name_or_panic("flags")
    }
}

impl fmt::Debug for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
