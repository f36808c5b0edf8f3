//! Puts the copy together.

use super::java::JavaCalls;
use super::javascript::ScriptCalls;
use super::native::NativeCalls;
use super::walk::Walk;
use super::{elements, roles};
use crate::analysis::program::Language;
use crate::runner::syntax::{Edits, Syntax, ancestors, with_loops_expanded};

/// No person writes code that is nested more deeply, and the walk is recursive.
const DEEPEST: usize = 200;

pub struct RecordingCopy {
    pub text: String,
    /// The start of its trace, which tells of its statements and its cells.
    pub legend: String,
}

impl RecordingCopy {
    /// `None` if it is nested too deeply.
    pub fn new(language: Language, text: &str) -> Option<RecordingCopy> {
        let syntax = with_loops_expanded(Syntax::new(language, text));
        let (mut edits, mut legend) = (Edits::default(), String::new());
        let mut long = syntax.nodes().filter(|node| node.descendant_count() == 1).step_by(16);
        if long.any(|leaf| ancestors(leaf).nth(DEEPEST).is_some()) {
            return None;
        }
        drop(long);
        match language {
            Language::Python => roles::of_lines(&syntax, &mut legend),
            Language::Java => Walk::over(&syntax, &JavaCalls(&syntax), &mut edits, &mut legend),
            Language::JavaScript => {
                Walk::over(&syntax, &ScriptCalls(&syntax), &mut edits, &mut legend)
            }
            Language::C | Language::Cpp => {
                Walk::over(&syntax, &NativeCalls::new(&syntax), &mut edits, &mut legend)
            }
        }
        elements::record(&syntax, &mut edits, &mut legend);
        Some(RecordingCopy { text: edits.apply(&syntax.text), legend })
    }
}
