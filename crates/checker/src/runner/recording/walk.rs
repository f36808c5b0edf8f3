//! Puts a recording call before each statement, and around each function.

use std::collections::HashMap;

use tree_sitter::Node;

use super::dialect::{Dialect, Entered};
use super::roles;
use crate::analysis::program::Language;
use crate::runner::syntax::{Edits, Function, Syntax, children, declared, end, field, line};

/// Each holds statements, and is a scope.
const BLOCKS: [&str; 8] = [
    "block",
    "case_statement",
    "compound_statement",
    "constructor_body",
    "statement_block",
    "switch_block_statement_group",
    "switch_case",
    "switch_default",
];
const DECLARATIONS: [&str; 4] =
    ["declaration", "lexical_declaration", "local_variable_declaration", "variable_declaration"];

pub struct Walk<'a> {
    syntax: &'a Syntax,
    dialect: &'a dyn Dialect,
    edits: &'a mut Edits,
    legend: &'a mut String,
    /// How many statements each line has had.
    parts: HashMap<usize, usize>,
    function: Option<Function<'a>>,
    /// Whether statements are recorded here.
    is_in_code: bool,
    in_scope: Vec<Node<'a>>,
    /// Java refuses to read these until they have been assigned.
    unset: Vec<Node<'a>>,
}

impl<'a> Walk<'a> {
    pub fn over(
        syntax: &'a Syntax,
        dialect: &'a dyn Dialect,
        edits: &'a mut Edits,
        legend: &'a mut String,
    ) {
        dialect.begin(edits);
        let is_script = syntax.language == Language::JavaScript;
        let mut walk = Walk {
            syntax,
            dialect,
            edits,
            legend,
            parts: HashMap::new(),
            function: None,
            is_in_code: is_script,
            in_scope: Vec::new(),
            unset: Vec::new(),
        };
        walk.statements(syntax.root());
        dialect.finish(walk.edits);
    }

    fn visit(&mut self, node: Node<'a>) {
        if let Some(function) = Function::at(self.syntax, node) {
            self.enter(function);
        } else if Function::is_class(node) || node.kind() == "class_body" {
            let was_in_code = std::mem::replace(&mut self.is_in_code, false);
            children(node).into_iter().for_each(|child| self.visit(child));
            self.is_in_code = was_in_code;
        } else if BLOCKS.contains(&node.kind()) {
            self.scoped(|walk| walk.statements(node));
        } else if !node.is_error() {
            children(node).into_iter().for_each(|child| self.visit(child));
        }
    }

    /// JavaScript's `var` lasts to the end of its function.
    fn scoped(&mut self, work: impl FnOnce(&mut Self)) {
        let (known, unset) = (self.in_scope.len(), self.unset.len());
        work(self);
        let is_var = |name: &Node| {
            let declaration = name.parent().and_then(|declarator| declarator.parent());
            declaration.is_some_and(|declaration| declaration.kind() == "variable_declaration")
        };
        let lasting: Vec<Node> = self.in_scope.drain(known..).filter(is_var).collect();
        self.in_scope.extend(lasting);
        self.unset.truncate(unset);
    }

    fn statements(&mut self, block: Node<'a>) {
        for child in children(block) {
            let kind = child.kind();
            let is_statement = kind.ends_with("_statement")
                || DECLARATIONS.contains(&kind)
                || ["for_range_loop", "switch_expression"].contains(&kind);
            if self.is_in_code && is_statement {
                self.statement(child);
            } else {
                self.visit(child);
            }
        }
    }

    fn enter(&mut self, function: Function<'a>) {
        let (body, syntax) = (function.body, self.syntax);
        let is_used = |name: &Node| syntax.mentions(body, syntax.of(*name)).next().is_some();
        let captured: Vec<Node> = self.in_scope.iter().copied().filter(is_used).collect();
        let name = function.name.unwrap_or("<lambda>");
        let record = format!("{:?}", format!("call\t{}\t{name}", line(function.node)));
        let entered = Entered { function: &function, record, captured: &captured };
        let Some([opening, closing]) = self.dialect.around(&entered) else {
            let was_in_code = std::mem::replace(&mut self.is_in_code, false);
            self.visit(body);
            self.is_in_code = was_in_code;
            return;
        };
        // A script's recorder has been told of what is captured.
        let captured = if syntax.language == Language::JavaScript { Vec::new() } else { captured };
        let outer_scope =
            std::mem::replace(&mut self.in_scope, [captured, function.arguments()].concat());
        let outer_function = self.function.replace(function);
        let was_in_code = std::mem::replace(&mut self.is_in_code, true);
        if BLOCKS.contains(&body.kind()) {
            let preamble =
                children(body).into_iter().take_while(|&first| comes_first(first)).last();
            self.edits.insert(preamble.map_or(body.start_byte() + 1, end), format!(";{opening}"));
            self.visit(body);
            self.edits.insert(body.end_byte() - 1, closing);
        } else {
            let record = self.record(body, body);
            self.edits
                .insert(body.start_byte(), format!("{{{opening}{}; return (", self.call(&record)));
            self.visit(body);
            self.edits.insert(end(body), format!("){closing}}}"));
        }
        (self.in_scope, self.function, self.is_in_code) =
            (outer_scope, outer_function, was_in_code);
    }

    /// A new statement's line of the trace, as a string in the source. It stands at the line of `at`.
    fn record(&mut self, statement: Node, at: Node) -> String {
        let count = self.parts.entry(line(at)).or_default();
        let part = std::mem::replace(count, *count + 1);
        *self.legend += &roles::describe(self.syntax, statement, line(at), part);
        format!("\"line\\t{}\\t{part}\"", line(at))
    }

    fn call(&self, record: &str) -> String {
        let name = |node: &Node| self.syntax.of(*node);
        let is_hidden = |at: usize| {
            self.in_scope[at + 1..].iter().any(|later| name(later) == name(&self.in_scope[at]))
        };
        let seen = (0..self.in_scope.len()).filter(|&at| !is_hidden(at));
        let seen: Vec<Node> = seen.map(|at| self.in_scope[at]).collect();
        self.dialect.line(record, self.function.as_ref(), &seen)
    }

    fn statement(&mut self, node: Node<'a>) {
        let is_empty = self.syntax.of(node) == ";" || node.kind() == "import_statement";
        if BLOCKS.contains(&node.kind()) || is_empty || comes_first(node) {
            return self.visit(node);
        }
        let start = node.start_byte();
        let mut node = node;
        while let ("labeled_statement", Some(&inner)) = (node.kind(), children(node).last()) {
            // A `goto` comes to what follows its label, but a loop's label has to stay with it.
            if self.syntax.language.is_native() {
                return self.body(inner, "");
            }
            node = inner;
        }
        let condition = condition(node);
        let at = condition.filter(|_| node.kind() == "do_statement").unwrap_or(node);
        let record = self.record(node, at);
        if !["while_statement", "do_statement"].contains(&node.kind()) {
            self.edits.insert(start, self.call(&record) + ";");
        }
        match node.kind() {
            _ if Syntax::is_loop(node) => self.scoped(|walk| walk.repeat(node, &record)),
            "if_statement" => {
                field(node, "condition").into_iter().for_each(|test| self.visit(test));
                let otherwise = field(node, "alternative").and_then(|other| match other.kind() {
                    "else_clause" => children(other).pop(),
                    _ => Some(other),
                });
                for body in field(node, "consequence").into_iter().chain(otherwise) {
                    self.body(body, "");
                }
            }
            _ => {
                self.visit(node);
                self.declare(node);
            }
        }
    }

    /// A loop's own line is recorded each time round: before its update, or else before its test,
    /// or else as its body begins.
    fn repeat(&mut self, node: Node<'a>, record: &str) {
        let starts = ["initializer", "init"]
            .map(|name| node.children_by_field_name(name, &mut node.walk()).collect::<Vec<_>>());
        for start in starts.concat() {
            self.declare(start);
        }
        let update = field(node, "update").or(field(node, "increment"));
        let mut first = String::new();
        match (update, condition(node)) {
            (Some(update), _) => self.edits.insert(update.start_byte(), self.call(record) + ", "),
            (None, Some(test)) => {
                self.edits.insert(test.start_byte(), self.call(record) + " && (");
                self.edits.insert(test.end_byte(), ")");
            }
            (None, None) => first = self.call(record) + ";",
        }
        if !["for_statement", "while_statement", "do_statement"].contains(&node.kind()) {
            self.in_scope.extend(declared(node));
        }
        field(node, "body").into_iter().for_each(|body| self.body(body, &first));
    }

    /// The statement that a branch or a loop governs, with `first` before it.
    fn body(&mut self, body: Node<'a>, first: &str) {
        self.edits.insert(body.start_byte(), format!("{{{first}"));
        self.scoped(|walk| walk.statement(body));
        self.edits.insert(end(body), "}");
    }

    fn declare(&mut self, node: Node<'a>) {
        let node = field(node, "declaration").unwrap_or(node);
        if !DECLARATIONS.contains(&node.kind()) {
            return self.assign(node);
        }
        let names = declared(node);
        if self.function.is_none()
            && node
                .parent()
                .is_some_and(|parent| ["program", "export_statement"].contains(&parent.kind()))
        {
            return self.edits.insert(end(node), self.dialect.after_global(&names));
        }
        for name in names {
            let has_value =
                name.parent().is_some_and(|declarator| field(declarator, "value").is_some());
            let is_unset = self.syntax.language == Language::Java && !has_value;
            if is_unset { &mut self.unset } else { &mut self.in_scope }.push(name);
        }
    }

    fn assign(&mut self, node: Node<'a>) {
        let assignment = [node]
            .into_iter()
            .chain(children(node))
            .find(|it| it.kind() == "assignment_expression");
        let target = assignment.map(|assignment| self.syntax.of_field(assignment, "left"));
        let name = self.unset.iter().find(|&&name| Some(self.syntax.of(name)) == target);
        self.in_scope.extend(name);
    }
}

/// Nothing may stand before `super(…)` or `'use strict'`.
pub(super) fn comes_first(statement: Node) -> bool {
    let is_directive = statement.kind() == "expression_statement"
        && matches!(children(statement)[..], [only] if only.kind() == "string");
    is_directive
        || ["explicit_constructor_invocation", "hash_bang_line"].contains(&statement.kind())
}

/// A loop's test, if another can be put before it. Java has to see that `while (true)` never ends.
fn condition(node: Node<'_>) -> Option<Node<'_>> {
    let mut test = field(node, "condition").filter(|_| Syntax::is_loop(node))?;
    while ["condition_clause", "parenthesized_expression", "expression_statement"]
        .contains(&test.kind())
    {
        test = children(test).pop()?;
    }
    (!["true", "declaration", "empty_statement"].contains(&test.kind())).then_some(test)
}
