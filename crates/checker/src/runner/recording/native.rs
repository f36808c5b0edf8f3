//! The macros of `record.h`, for C and C++.

use std::cell::RefCell;
use std::collections::HashMap;

use tree_sitter::Node;

use super::c_types::{self, Nesting, has_word};
use super::dialect::{Dialect, Entered};
use crate::analysis::program::Language;
use crate::runner::syntax::{Edits, Function, Syntax, ancestors, children, declared, field};

/// The recorder has a function that stands in for each, and notes the size of the block.
const ALLOCATORS: [&str; 4] = ["malloc", "calloc", "realloc", "free"];

pub struct NativeCalls<'a> {
    syntax: &'a Syntax,
    /// The calls that show each variable, and the fields of each class. Either takes a search.
    shown: RefCell<HashMap<usize, String>>,
    members: RefCell<HashMap<String, String>>,
}

impl NativeCalls<'_> {
    pub fn new(syntax: &Syntax) -> NativeCalls<'_> {
        NativeCalls { syntax, shown: RefCell::default(), members: RefCell::default() }
    }

    /// Calls that show some variables, each followed by a comma.
    fn show(&self, variables: &[Node]) -> String {
        let mut shown = self.shown.borrow_mut();
        let calls = variables
            .iter()
            .map(|&name| shown.entry(name.id()).or_insert_with(|| self.show_whole(name)).clone());
        calls.collect()
    }

    /// A `struct`, or one that a pointer leads to, is shown field by field.
    fn show_whole(&self, variable: Node) -> String {
        let name = self.syntax.of(variable);
        let Some(shape) = Nesting::of(self.syntax, variable) else { return String::new() };
        let fields = shape.open_fields(self.syntax);
        let each = |sign: &str| -> String {
            let one = |&part: &Node| {
                let own = self.syntax.of(part);
                self.show_one(&format!("{name}.{own}"), &format!("{name}{sign}{own}"), part)
            };
            fields.iter().map(one).collect()
        };
        match (shape.levels, shape.arrays) {
            _ if fields.is_empty() => self.show_one(name, name, variable),
            (0, _) => each("."),
            (1, 0) => format!("nq_block({name}) && ({}1), ", each("->")),
            _ => String::new(),
        }
    }

    fn show_one(&self, name: &str, value: &str, variable: Node) -> String {
        let Some(shape) = Nesting::of(self.syntax, variable) else { return String::new() };
        let is_unsized = variable.parent().is_some_and(|parent| {
            parent.kind() == "array_declarator"
                && field(parent, "size").is_none()
                && parent.parent().is_some_and(|outer| outer.kind() == "field_declaration")
        });
        let is_function = ancestors(variable)
            .take_while(|outer| outer.kind().ends_with("_declarator"))
            .any(|outer| outer.kind() == "function_declarator");
        let levels = match self.syntax.language {
            Language::C if is_function || !shape.holds_numbers(self.syntax) => {
                return String::new();
            }
            Language::C => shape.levels,
            // A template takes all but an array whose length is a variable.
            _ => shape.arrays,
        };
        if levels > 2 || is_unsized {
            return String::new();
        }
        format!("NQ_SHOW_{levels}(\"{name}\", {value}), ")
    }

    /// The fields of the object whose method this is. They are shown as globals are.
    fn show_members(&self, function: Option<&Function>) -> String {
        let is_method = |function: &&Function| {
            function.node.kind() == "function_definition" && !function.is_static(self.syntax)
        };
        let Some(Function { class: Some(class), name: Some(name), .. }) =
            function.filter(is_method)
        else {
            return String::new();
        };
        let key = format!("{class} {name}");
        let mut members = self.members.borrow_mut();
        let calls = members.entry(key).or_insert_with(|| {
            let Some(class) = c_types::class_named(self.syntax, class) else {
                return String::new();
            };
            let mut declarations =
                self.syntax.mentions(class, name).filter_map(|it| it.parent()?.parent());
            if declarations.any(|declaration| has_word(self.syntax, declaration, "static")) {
                return String::new();
            }
            let one = |part: Node| {
                let name = self.syntax.of(part);
                self.show_one(name, &format!("this->{name}"), part)
            };
            c_types::fields(self.syntax, class).into_iter().map(one).collect()
        });
        calls.clone()
    }
}

impl Dialect for NativeCalls<'_> {
    fn line(&self, record: &str, function: Option<&Function>, in_scope: &[Node]) -> String {
        format!("NQ_LINE({record}, ({}0), ({}0))", self.show(in_scope), self.show_members(function))
    }

    fn around(&self, Entered { function, record, .. }: &Entered) -> Option<[String; 2]> {
        if function.body.kind() != "compound_statement" || is_constexpr(self.syntax, function.node)
        {
            return None;
        }
        let (arguments, members) =
            (self.show(&function.arguments()), self.show_members(Some(function)));
        Some([format!("NQ_CALL({record}, ({arguments}0), ({members}0));"), String::new()])
    }

    fn begin(&self, _: &mut Edits) {}

    fn finish(&self, edits: &mut Edits) {
        for call in self.syntax.nodes().filter(|node| node.kind() == "call_expression") {
            if ALLOCATORS.contains(&self.syntax.of_field(call, "function")) {
                edits.insert(call.start_byte(), "nq_");
            }
        }
        let is_defined =
            |&node: &Node| node.kind() == "declaration" && !has_word(self.syntax, node, "extern");
        let globals: Vec<Node> = children(self.syntax.root())
            .into_iter()
            .filter(is_defined)
            .flat_map(declared)
            .collect();
        let start = format!("NQ_START(({}0))", self.show(&globals));
        edits.insert(
            self.syntax.text.len(),
            format!("\n#ifndef NQ_STARTED\n#define NQ_STARTED\n{start}\n#endif\n"),
        );
    }
}

/// The compiler may run it, and the recorder is not there then.
pub fn is_constexpr(syntax: &Syntax, node: Node) -> bool {
    has_word(syntax, node, "constexpr") || has_word(syntax, node, "consteval")
}
