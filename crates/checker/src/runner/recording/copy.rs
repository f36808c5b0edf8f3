//! Assembles the instrumented copy of a program.

use super::java::JavaDialect;
use super::javascript::JavaScriptDialect;
use super::native::CAndCppDialect;
use super::walk::Instrumenter;
use super::{elements, roles};
use crate::analysis::program::Language;
use crate::runner::syntax::{Edits, ParsedSource, ancestors, with_loops_expanded};

/// The limit on nesting protects the stack, because instrumentation is recursive. Handwritten code
/// is never nested this deeply.
const MAX_NESTING_DEPTH: usize = 200;
/// The nesting depth is measured at only one leaf in this many, to save time.
const LEAF_SAMPLING_STEP: usize = 16;

pub struct InstrumentedSource {
    pub text: String,
    /// The legend, which is the first part of the trace. It describes the program's statements and
    /// element accesses.
    pub legend: String,
}

impl InstrumentedSource {
    /// Instruments a program. Returns `None` if the code is nested too deeply.
    pub fn new(language: Language, text: &str) -> Option<InstrumentedSource> {
        let syntax = with_loops_expanded(ParsedSource::new(language, text));
        if is_nested_too_deeply(&syntax) {
            return None;
        }
        let mut edits = Edits::default();
        let mut legend = String::new();
        match language {
            Language::Python => roles::add_python_legend_entries(&syntax, &mut legend),
            Language::Java => {
                Instrumenter::run(&syntax, &JavaDialect(&syntax), &mut edits, &mut legend)
            }
            Language::JavaScript => {
                Instrumenter::run(&syntax, &JavaScriptDialect(&syntax), &mut edits, &mut legend)
            }
            Language::C | Language::Cpp => {
                Instrumenter::run(&syntax, &CAndCppDialect::new(&syntax), &mut edits, &mut legend)
            }
        }
        elements::instrument_array_indices(&syntax, &mut edits, &mut legend);
        Some(InstrumentedSource { text: edits.apply(&syntax.text), legend })
    }
}

fn is_nested_too_deeply(syntax: &ParsedSource) -> bool {
    let leaves = syntax.nodes().filter(|node| node.descendant_count() == 1);
    leaves.step_by(LEAF_SAMPLING_STEP).any(|leaf| ancestors(leaf).nth(MAX_NESTING_DEPTH).is_some())
}
