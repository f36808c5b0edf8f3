//! The variables, board sizes and character literals of a program, from which rules build edits.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use tree_sitter::Node;

use crate::analysis::program::Language;
use crate::runner::syntax::{
    ElementAccess, Function, ParsedSource, ancestors, children, declared_names, descendants, field,
};

/// A variable that has one of these members is a list, a set or a string.
const COLLECTION_MEMBERS: [&str; 10] =
    ["add", "append", "length", "pop", "pop_back", "push", "push_back", "size", "slice", "copy"];

/// Only this many spellings of the board size are tried at each place.
const MAX_SIZE_SPELLINGS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    Number,
    Collection,
    /// An input reader, a function, or anything else that another variable cannot replace.
    Other,
}

/// A declared name, with the scope in which the name is visible.
struct Binding<'a> {
    name: Node<'a>,
    scope: Node<'a>,
}

pub struct ProgramSymbols<'a> {
    syntax: &'a ParsedSource,
    pub functions: Vec<Function<'a>>,
    pub accesses: Vec<(Node<'a>, ElementAccess<'a>)>,
    bindings: Vec<Binding<'a>>,
    collections: BTreeSet<&'a str>,
    others: BTreeSet<&'a str>,
    /// The names that are incremented or used as an index. They are kept separately because a
    /// number in one function may have the same name as a set in another function.
    counters: BTreeSet<&'a str>,
    /// The upper bounds of the program's loops, such as `n` or `board.length`.
    sizes: Vec<Node<'a>>,
    /// The program's one-character literals, including their quotes.
    pub characters: BTreeSet<&'a str>,
}

impl<'a> ProgramSymbols<'a> {
    pub fn new(syntax: &'a ParsedSource) -> ProgramSymbols<'a> {
        let functions = Function::find_all(syntax);
        let accesses =
            syntax.nodes().filter_map(|node| Some((node, ElementAccess::from_node(syntax, node)?)));
        let mut inventory = ProgramSymbols {
            syntax,
            others: functions.iter().filter_map(|function| function.name).collect(),
            functions,
            accesses: accesses.collect(),
            bindings: syntax.nodes().flat_map(|node| find_bindings(syntax, node)).collect(),
            collections: BTreeSet::new(),
            counters: BTreeSet::new(),
            sizes: syntax.nodes().filter_map(|node| loop_upper_bound(syntax, node)).collect(),
            characters: syntax
                .nodes()
                .filter(|&node| is_character_literal(syntax, node))
                .map(|node| syntax.text_of(node))
                .collect(),
        };
        for node in syntax.nodes() {
            inventory.record_variable_kind(node);
        }
        let indices = inventory.accesses.iter().flat_map(|(_, access)| &access.indices);
        inventory.counters.extend(indices.map(|&index| syntax.text_of(index)));
        inventory
    }

    /// Records what a node reveals about the kind of the variable that the node uses.
    fn record_variable_kind(&mut self, node: Node<'a>) {
        let syntax = self.syntax;
        let first = children(node).first().map_or("", |&first| syntax.text_of(first));
        match node.kind() {
            "update_expression" => _ = self.counters.insert(first),
            "subscript" | "subscript_expression" | "array_access" | "array_declarator" => {
                self.collections.insert(first);
            }
            "attribute" | "member_expression" | "field_access" | "field_expression"
            | "method_invocation" => {
                let member = ["attribute", "property", "field", "name"]
                    .map(|name| syntax.field_text(node, name));
                let is_collection = member.iter().any(|member| COLLECTION_MEMBERS.contains(member));
                if is_collection {
                    self.collections.insert(first);
                } else {
                    self.others.insert(first);
                }
            }
            "call" if ["len", "enumerate"].contains(&first) => {
                let arguments = field(node, "arguments").map(children).unwrap_or_default();
                self.collections
                    .extend(arguments.first().map(|&argument| syntax.text_of(argument)));
            }
            "for_statement" | "for_in_clause" | "for_in_statement" | "for_range_loop" => {
                self.collections.insert(syntax.field_text(node, "right"));
            }
            _ => {}
        }
    }

    pub fn kind_of(&self, name: &str) -> VariableKind {
        if self.collections.contains(name)
            || self.accesses.iter().any(|(_, access)| access.name == name)
        {
            VariableKind::Collection
        } else if self.others.contains(name) || ["args", "argv", "argc", "_"].contains(&name) {
            VariableKind::Other
        } else {
            VariableKind::Number
        }
    }

    /// Returns the kind of a variable at one particular use, since functions may reuse a name.
    pub fn kind_at(&self, node: Node) -> VariableKind {
        let is_indexed_or_has_member = node
            .next_sibling()
            .is_some_and(|next| self.syntax.text_of(next).starts_with(['.', '[']));
        let name = self.syntax.text_of(node);
        if self.counters.contains(name) && !is_indexed_or_has_member {
            VariableKind::Number
        } else {
            self.kind_of(name)
        }
    }

    /// Returns the element access that a node performs, if there is one.
    pub fn element_access_at(&self, node: Node) -> Option<&ElementAccess<'a>> {
        self.accesses.iter().find(|(element, _)| *element == node).map(|(_, access)| access)
    }

    /// Returns the variables of one kind that are visible at a node, nearest declaration first.
    pub fn visible_variables(&self, at: Node, kind: VariableKind) -> Vec<&'a str> {
        let mut visible: Vec<&Binding> =
            self.bindings.iter().filter(|binding| self.is_visible_at(binding, at)).collect();
        visible.sort_by_key(|binding| {
            (binding.scope.byte_range().len(), Reverse(binding.name.start_byte()))
        });
        let mut names = Vec::new();
        for binding in visible {
            let name = self.syntax.text_of(binding.name);
            let has_kind = self.kind_of(name) == kind
                || (kind == VariableKind::Number && self.counters.contains(name));
            if has_kind && !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    pub fn visible_numbers_and_collections(&self, at: Node) -> Vec<&'a str> {
        [
            self.visible_variables(at, VariableKind::Number),
            self.visible_variables(at, VariableKind::Collection),
        ]
        .concat()
    }

    fn is_visible_at(&self, &Binding { name, scope }: &Binding, at: Node) -> bool {
        if !scope.byte_range().contains(&at.start_byte()) {
            return false;
        }
        let is_comprehension =
            scope.kind().contains("comprehension") || scope.kind() == "generator_expression";
        if name.start_byte() < at.end_byte() || is_comprehension {
            return true;
        }
        // Except in C and C++, a function can use an outer variable that is declared later.
        let function_of =
            |node| Function::enclosing(self.syntax, node).map(|function| function.node);
        !self.syntax.language.compiles_to_machine_code() && function_of(name) != function_of(at)
    }

    /// Returns whether a node refers to a variable, as opposed to declaring the variable.
    pub fn is_variable_use(&self, node: Node) -> bool {
        let text = self.syntax.text_of(node);
        let parent = node.parent();
        let is_member = parent.is_some_and(|parent| {
            ["attribute", "field", "name"].iter().any(|name| field(parent, name) == Some(node))
        });
        let is_declared_here = |binding: &Binding| binding.name == node && !is_assignment(parent);
        !is_member
            && (node.kind() == "identifier" || is_field_of_self(self.syntax, node))
            && self.bindings.iter().any(|binding| self.syntax.text_of(binding.name) == text)
            && !self.bindings.iter().any(is_declared_here)
    }

    /// Returns the scopes in which a name is declared.
    pub fn scopes_of(&self, name: &str) -> impl Iterator<Item = Node<'a>> {
        let named =
            self.bindings.iter().filter(move |binding| self.syntax.text_of(binding.name) == name);
        named.map(|binding| binding.scope)
    }

    /// Returns the likeliest expressions for the board size that are valid at a node. A variable
    /// called `n` comes first, and then the most frequent loop bound.
    pub fn board_size_expressions_at(&self, at: Node) -> Vec<&'a str> {
        let visible = self.visible_numbers_and_collections(at);
        let is_valid = |&size: &Node| {
            descendants(size)
                .filter(|&part| self.is_variable_use(part))
                .all(|variable| visible.contains(&self.syntax.text_of(variable)))
        };
        let occurrences: Vec<&str> = self
            .sizes
            .iter()
            .copied()
            .filter(is_valid)
            .map(|size| self.syntax.text_of(size))
            .collect();
        let mut sizes = occurrences.clone();
        sizes.sort_by_key(|&size| {
            let frequency = occurrences.iter().filter(|&&other| other == size).count();
            (!size.eq_ignore_ascii_case("n"), Reverse(frequency), size)
        });
        sizes.dedup();
        sizes.truncate(MAX_SIZE_SPELLINGS);
        sizes
    }

    /// Returns the program's own function that a node calls, if there is one.
    pub fn called_function(&self, node: Node) -> Option<&Function<'a>> {
        let name = self.syntax.callee_name(node)?;
        self.functions.iter().find(|function| function.name == Some(name))
    }

    /// Returns whether a node is a call that leads back to a function that contains the call.
    pub fn is_recursive_call(&self, node: Node) -> bool {
        let Some(called) = self.called_function(node) else { return false };
        let mut enclosing =
            ancestors(node).filter_map(|outer| Function::from_node(self.syntax, outer)?.name);
        enclosing.any(|name| {
            descendants(called.body).any(|call| self.syntax.callee_name(call) == Some(name))
        })
    }

    pub fn contains_recursive_call(&self, node: Node) -> bool {
        descendants(node).any(|inner| self.is_recursive_call(inner))
    }
}

pub fn is_assignment(node: Option<Node>) -> bool {
    node.is_some_and(|node| node.kind().contains("assignment") && !node.kind().contains("pattern"))
}

pub fn is_character_literal(syntax: &ParsedSource, node: Node) -> bool {
    ["string", "string_literal", "char_literal", "character_literal"].contains(&node.kind())
        && unquote(syntax.text_of(node)).chars().count() == 1
}

/// Returns the text of a string or character literal without its quotes and surrounding spaces.
pub fn unquote(literal: &str) -> &str {
    literal.trim_matches(['"', '\'']).trim()
}

fn is_field_of_self(syntax: &ParsedSource, node: Node) -> bool {
    node.kind() != "method_invocation"
        && ["self", "this"].contains(&syntax.field_text(node, "object"))
}

/// Returns the names that a node declares, each with its scope.
fn find_bindings<'a>(syntax: &'a ParsedSource, node: Node<'a>) -> Vec<Binding<'a>> {
    let is_script = matches!(syntax.language, Language::Python | Language::JavaScript);
    let function_scope =
        || Function::enclosing(syntax, node).map_or(syntax.root(), |function| function.node);
    let within = |names: Vec<Node<'a>>, scope| {
        names.into_iter().map(|name| Binding { name, scope }).collect()
    };
    let targets = || {
        let Some(left) = field(node, "left") else { return Vec::new() };
        let mut targets =
            if left.kind().contains("pattern") { descendants(left).collect() } else { vec![left] };
        targets.retain(|&target| target.kind() == "identifier" || is_field_of_self(syntax, target));
        targets
    };
    if let Some(function) = Function::from_node(syntax, node) {
        return within(function.parameter_names(), node);
    }
    match node.kind() {
        "assignment" | "assignment_expression" if is_script => {
            let class = ancestors(node).find(|&outer| Function::is_class(outer));
            let bind = |name| match class {
                Some(class) if is_field_of_self(syntax, name) => Binding { name, scope: class },
                _ => Binding { name, scope: function_scope() },
            };
            targets().into_iter().map(bind).collect()
        }
        "for_statement" if syntax.language == Language::Python => within(targets(), node),
        "for_in_clause" => within(targets(), node.parent().unwrap_or(node)),
        "for_in_statement" | "for_range_loop" | "enhanced_for_statement" => {
            within(declared_names(node), node)
        }
        "variable_declaration" => within(declared_names(node), function_scope()),
        "declaration"
        | "field_declaration"
        | "local_variable_declaration"
        | "lexical_declaration" => within(declared_names(node), node.parent().unwrap_or(node)),
        "preproc_def" => within(Vec::from_iter(field(node, "name")), syntax.root()),
        _ => Vec::new(),
    }
}

/// Returns the `n` of `range(n)` or of a loop condition `i < n`, unless the bound is a calculation.
fn loop_upper_bound<'a>(syntax: &ParsedSource, node: Node<'a>) -> Option<Node<'a>> {
    let bound = if syntax.callee_name(node) == Some("range") {
        *children(field(node, "arguments")?)
            .first()
            .filter(|first| first.next_named_sibling().is_none())?
    } else {
        let condition = field(node, "condition")?;
        if !ParsedSource::is_loop(node)
            || !syntax.field_text(condition, "operator").starts_with('<')
        {
            return None;
        }
        field(condition, "right")?
    };
    if bound.kind().starts_with("binary") { None } else { Some(bound) }
}
