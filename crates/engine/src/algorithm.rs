//! An algorithm, as a row of the registry.

use std::fmt;
use std::sync::LazyLock;

use super::Order;
use super::algorithms::{Properties, REGISTRY};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Algorithm(usize);

impl Algorithm {
    pub fn all() -> &'static [Algorithm] {
        static ALL: LazyLock<Vec<Algorithm>> =
            LazyLock::new(|| (0..REGISTRY.len()).map(Algorithm).collect());
        &ALL
    }

    pub fn named(name: &str) -> Option<Algorithm> {
        REGISTRY.iter().position(|row| row.name == name).map(Algorithm)
    }

    pub fn name(self) -> &'static str {
        self.properties().name
    }

    /// In Java, C++ and Python.
    pub fn listings(self) -> [&'static str; 3] {
        self.properties().listings
    }

    pub fn has_levels(self) -> bool {
        self.properties().levels.is_some()
    }

    /// Without levels, squares are visited in reading order.
    pub fn default_order(self) -> Order {
        self.properties().levels.map_or(Order::Rows, |levels| levels.order)
    }

    /// What the listing calls a level, and a choice within it.
    pub fn index_names(self) -> Option<[&'static str; 2]> {
        self.properties().levels.map(|levels| levels.names)
    }

    /// The algorithm to show beside this one when no other is named: with and without pruning.
    pub fn rivals(self) -> [Algorithm; 2] {
        let usual = Algorithm::default();
        [if self == usual { Algorithm::known("brute") } else { self }, usual]
    }

    pub(super) fn known(name: &str) -> Algorithm {
        Algorithm::named(name).expect("it is in the registry")
    }

    pub(super) fn properties(self) -> &'static Properties {
        &REGISTRY[self.0]
    }
}

impl Default for Algorithm {
    fn default() -> Algorithm {
        Algorithm::known("flags")
    }
}

impl fmt::Debug for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
