//! Extracts the features of a program's source that help to tell the homework from a student's
//! other files.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use strum::VariantArray;
use tree_sitter::Node;

use super::plan::BuildPlan;
use super::syntax::{Function, ParsedSource, descendants, field};
use crate::analysis::program::Language;
use nqueens_engine::{Algorithm, Search};
use nqueens_text::listing::{CodeLanguage, Listing};
use nqueens_text::{Lang, starter};

const QUEEN_WORDS: [&str; 3] = ["queen", "퀸", "여왕"];
const TEST_LIBRARIES: [&str; 3] = ["unittest", "pytest", "junit"];
/// These kinds of syntax node are ignored when a program is compared with the code that `nqueens
/// code` prints, because students change them to make that code compile.
const IGNORED_IN_COPIES: [&str; 7] = [
    "modifiers",
    "import_declaration",
    "import_statement",
    "import_from_statement",
    "package_declaration",
    "preproc_include",
    "using_declaration",
];
/// An arbitrary board size for generating the code that `nqueens code` prints. That code reads N
/// from its input, so its text is the same for any size.
const ANY_SIZE: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct SourceFeatures {
    /// The program is a copy of what `nqueens code` prints, apart from comments, layout, imports
    /// and names.
    pub is_copy_of_built_in_listing: bool,
    /// The program is starter code whose conditions have not been written yet.
    pub is_blank_starter: bool,
    pub is_test: bool,
    /// The source mentions queens, or computes diagonals.
    pub is_about_queens: bool,
    pub has_loop_or_recursion: bool,
    /// The program's first file has a recursive function with a loop in it, or uses permutations.
    pub has_own_search: bool,
    /// The program has a `main` or a function that an online judge calls, so it counts as a program
    /// even if another file imports it.
    pub stands_alone: bool,
}

impl SourceFeatures {
    pub fn of(plan: &BuildPlan) -> SourceFeatures {
        let others = plan.project.parse_imports_outside_project();
        let files: Vec<&ParsedSource> =
            plan.project.files.iter().map(|file| &file.syntax).chain(&others).collect();
        let text: String = files.iter().map(|syntax| syntax.text.to_lowercase()).collect();
        // Correctly completed starter code also matches what `nqueens code` prints. It is not
        // counted as a copy, and is recognized by the starter's comments that it still contains.
        let is_copy = |syntax: &&ParsedSource| {
            !starter::has_starter_comments(&syntax.text) && is_copy_of_built_in_listing(syntax)
        };
        SourceFeatures {
            is_copy_of_built_in_listing: files.iter().any(is_copy),
            is_blank_starter: starter::is_mostly_unwritten(&plan.source.text),
            is_test: TEST_LIBRARIES
                .iter()
                .any(|name| files.first().is_some_and(|syntax| syntax.uses_identifier(name))),
            is_about_queens: QUEEN_WORDS.iter().any(|word| text.contains(word))
                || files.iter().any(|syntax| computes_diagonals(syntax)),
            has_loop_or_recursion: files.iter().any(|syntax| has_loop_or_recursion(syntax)),
            has_own_search: files.first().is_some_and(|syntax| has_search(syntax)),
            stands_alone: plan.project.has_main()
                || plan.input.entry.as_ref().is_some_and(|entry| !entry.is_guess),
        }
    }
}

pub fn has_loop_or_recursion(syntax: &ParsedSource) -> bool {
    syntax.nodes().any(is_loop_or_comprehension)
        || Function::find_all(syntax).iter().any(|function| function.calls_itself(syntax))
}

fn has_search(syntax: &ParsedSource) -> bool {
    let searches = |function: &Function| {
        function.calls_itself(syntax) && descendants(function.body).any(is_loop_or_comprehension)
    };
    Function::find_all(syntax).iter().any(searches)
        || ["permutations", "next_permutation"].iter().any(|name| syntax.uses_identifier(name))
}

fn is_loop_or_comprehension(node: Node) -> bool {
    ParsedSource::is_loop(node) || node.kind() == "for_in_clause"
}

/// Returns whether the code compares an absolute value, takes both the sum and the difference of
/// two variables, or shifts bit masks in both directions.
fn computes_diagonals(syntax: &ParsedSource) -> bool {
    let mut sums = HashSet::new();
    let mut differences = HashSet::new();
    let mut shifts = HashSet::new();
    for node in syntax.nodes() {
        let is_compared =
            || node.parent().is_some_and(|parent| syntax.text_of(parent).contains("=="));
        if matches!(syntax.callee_name(node), Some("abs" | "fabs")) && is_compared() {
            return true;
        }
        let Some((left, right)) = field(node, "left").zip(field(node, "right")) else { continue };
        let mut operands = [syntax.text_of(left), syntax.text_of(right)];
        let has_number = operands.iter().any(|operand| operand.parse::<u64>().is_ok());
        let shifts_by_one = operands[1] == "1";
        operands.sort();
        match syntax.field_text(node, "operator") {
            "+" if !has_number => _ = sums.insert(operands),
            "-" if !has_number => _ = differences.insert(operands),
            shift @ ("<<" | ">>") if shifts_by_one => _ = shifts.insert(shift),
            _ => {}
        }
    }
    !sums.is_disjoint(&differences) || shifts.len() == 2
}

fn is_copy_of_built_in_listing(syntax: &ParsedSource) -> bool {
    static FINGERPRINTS: [OnceLock<HashSet<String>>; CodeLanguage::VARIANTS.len()] =
        [const { OnceLock::new() }; CodeLanguage::VARIANTS.len()];
    let code = match syntax.language {
        Language::Python => CodeLanguage::Python,
        Language::Java => CodeLanguage::Java,
        Language::Cpp => CodeLanguage::Cpp,
        Language::C | Language::JavaScript => return false,
    };
    let listings = FINGERPRINTS[code as usize].get_or_init(|| {
        let mut fingerprints = HashSet::new();
        for &algorithm in Algorithm::all() {
            let listing = Listing::new(&Search::new(ANY_SIZE, algorithm), code, Lang::default());
            fingerprints.extend([0, 1].map(|base| {
                fingerprint(&ParsedSource::new(syntax.language, &listing.program_text(base)))
            }));
        }
        fingerprints
    });
    listings.contains(&fingerprint(syntax))
}

/// Returns the program's tokens, with each name replaced by a number in the order of first use.
fn fingerprint(syntax: &ParsedSource) -> String {
    let mut numbers: HashMap<&str, usize> = HashMap::new();
    let mut tokens = String::new();
    let mut waiting: Vec<Node> = vec![syntax.root()];
    while let Some(node) = waiting.pop() {
        if node.kind().ends_with("comment") || IGNORED_IN_COPIES.contains(&node.kind()) {
            continue;
        }
        if node.kind().ends_with("identifier") && node.child_count() == 0 {
            let next = numbers.len();
            tokens += &format!("#{} ", numbers.entry(syntax.text_of(node)).or_insert(next));
        } else if node.child_count() == 0 {
            tokens += &format!("{} ", syntax.text_of(node));
        }
        let children: Vec<Node> = node.children(&mut node.walk()).collect();
        waiting.extend(children.into_iter().rev());
    }
    tokens
}
