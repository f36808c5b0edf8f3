//! What a program has that an edit can use: its variables, its sizes and its letters.

use std::collections::BTreeSet;

use tree_sitter::Node;

use crate::analysis::program::Language;
use crate::runner::syntax::{
    CellUse, Function, Syntax, ancestors, children, declared, descendants, field,
};

/// Only a list, a set or a string has these.
const MEMBERS: [&str; 10] =
    ["add", "append", "length", "pop", "pop_back", "push", "push_back", "size", "slice", "copy"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Number,
    Collection,
    /// A reader, a function, or anything else that no other variable can stand in for.
    Thing,
}

pub struct Inventory<'a> {
    syntax: &'a Syntax,
    pub functions: Vec<Function<'a>>,
    pub cells: Vec<(Node<'a>, CellUse<'a>)>,
    /// Each name, with where it is bound and the node within which it can be used.
    bindings: Vec<(Node<'a>, Node<'a>)>,
    collections: BTreeSet<&'a str>,
    things: BTreeSet<&'a str>,
    /// What is counted up or used as an index. One function's number may be named like another's set.
    counters: BTreeSet<&'a str>,
    /// What loops count up to, such as `n` or `board.length`.
    sizes: Vec<Node<'a>>,
    /// Strings of one character, with their quotes.
    pub letters: BTreeSet<&'a str>,
}

impl<'a> Inventory<'a> {
    pub fn of(syntax: &'a Syntax) -> Inventory<'a> {
        let functions = Function::all(syntax);
        let cells = syntax.nodes().filter_map(|node| Some((node, CellUse::at(syntax, node)?)));
        let mut inventory = Inventory {
            syntax,
            things: functions.iter().filter_map(|function| function.name).collect(),
            functions,
            cells: cells.collect(),
            bindings: syntax.nodes().flat_map(|node| bindings(syntax, node)).collect(),
            collections: BTreeSet::new(),
            counters: BTreeSet::new(),
            sizes: syntax.nodes().filter_map(|node| upper_bound(syntax, node)).collect(),
            letters: syntax
                .nodes()
                .filter(|&it| is_letter(syntax, it))
                .map(|it| syntax.of(it))
                .collect(),
        };
        syntax.nodes().for_each(|node| inventory.note_sort(node));
        let indices = inventory.cells.iter().flat_map(|(_, cell)| &cell.indices);
        inventory.counters.extend(indices.map(|&index| syntax.of(index)));
        inventory
    }

    fn note_sort(&mut self, node: Node<'a>) {
        let syntax = self.syntax;
        let first = children(node).first().map_or("", |&first| syntax.of(first));
        match node.kind() {
            "update_expression" => _ = self.counters.insert(first),
            "subscript" | "subscript_expression" | "array_access" | "array_declarator" => {
                self.collections.insert(first);
            }
            "attribute" | "member_expression" | "field_access" | "field_expression"
            | "method_invocation" => {
                let member =
                    ["attribute", "property", "field", "name"].map(|it| syntax.of_field(node, it));
                let is_collection = member.iter().any(|member| MEMBERS.contains(member));
                if is_collection { &mut self.collections } else { &mut self.things }.insert(first);
            }
            "call" if ["len", "enumerate"].contains(&first) => {
                let given = field(node, "arguments").map(children).unwrap_or_default();
                self.collections.extend(given.first().map(|&it| syntax.of(it)));
            }
            "for_statement" | "for_in_clause" | "for_in_statement" | "for_range_loop" => {
                self.collections.insert(syntax.of_field(node, "right"));
            }
            _ => {}
        }
    }

    pub fn sort(&self, name: &str) -> Sort {
        if self.collections.contains(name) || self.cells.iter().any(|(_, cell)| cell.name == name) {
            Sort::Collection
        } else if self.things.contains(name) || ["args", "argv", "argc", "_"].contains(&name) {
            Sort::Thing
        } else {
            Sort::Number
        }
    }

    /// The same, for the name at one place.
    pub fn sort_at(&self, node: Node) -> Sort {
        let is_owner =
            node.next_sibling().is_some_and(|next| self.syntax.of(next).starts_with(['.', '[']));
        let name = self.syntax.of(node);
        if self.counters.contains(name) && !is_owner { Sort::Number } else { self.sort(name) }
    }

    /// The variables of one sort that can be named at a node, the nearest first.
    pub fn in_view(&self, at: Node, sort: Sort) -> Vec<&'a str> {
        let mut seen: Vec<_> = self.bindings.iter().filter(|it| self.reaches(it, at)).collect();
        seen.sort_by_key(|(name, scope)| {
            (scope.byte_range().len(), usize::MAX - name.start_byte())
        });
        let mut names = Vec::new();
        for name in seen.into_iter().map(|&(name, _)| self.syntax.of(name)) {
            if (self.sort(name) == sort || (sort == Sort::Number && self.counters.contains(name)))
                && !names.contains(&name)
            {
                names.push(name);
            }
        }
        names
    }

    fn reaches(&self, &(name, scope): &(Node, Node), at: Node) -> bool {
        let around = |node| Function::around(self.syntax, node).map(|function| function.node);
        let is_early = name.start_byte() < at.end_byte() || scope.kind().contains("comprehension");
        scope.byte_range().contains(&at.start_byte())
            && (is_early
                || scope.kind() == "generator_expression"
                || (around(name) != around(at) && !self.syntax.language.is_native()))
    }

    /// Whether a node names a variable, and is not where that is declared or given its first value.
    pub fn is_use(&self, node: Node) -> bool {
        let (text, parent) = (self.syntax.of(node), node.parent());
        let is_member = parent.is_some_and(|parent| {
            ["attribute", "field", "name"].iter().any(|it| field(parent, it) == Some(node))
        });
        let is_declared = |&(name, _): &(Node, Node)| name == node && !is_assignment(parent);
        !is_member
            && (node.kind() == "identifier" || is_own_field(self.syntax, node))
            && self.bindings.iter().any(|&(name, _)| self.syntax.of(name) == text)
            && !self.bindings.iter().any(is_declared)
    }

    /// The nodes within which a name is bound.
    pub fn scopes_of(&self, name: &str) -> impl Iterator<Item = Node<'a>> {
        let named = self.bindings.iter().filter(move |(own, _)| self.syntax.of(*own) == name);
        named.map(|&(_, scope)| scope)
    }

    /// The ways to write the size of the board at a node.
    pub fn sizes_at(&self, at: Node) -> Vec<&'a str> {
        let known = [self.in_view(at, Sort::Number), self.in_view(at, Sort::Collection)].concat();
        let is_known = |&size: &Node| {
            descendants(size)
                .filter(|&it| self.is_use(it))
                .all(|it| known.contains(&self.syntax.of(it)))
        };
        let mut sizes: Vec<&str> =
            self.sizes.iter().copied().filter(is_known).map(|size| self.syntax.of(size)).collect();
        let all = sizes.clone();
        let rank = |size: &&'a str| {
            (
                !size.eq_ignore_ascii_case("n"),
                usize::MAX - all.iter().filter(|it| *it == size).count(),
                *size,
            )
        };
        sizes.sort_by_key(rank);
        sizes.dedup();
        sizes.truncate(2);
        sizes
    }

    /// The function of the program's own that a node calls.
    pub fn called(&self, node: Node) -> Option<&Function<'a>> {
        let name = self.syntax.callee(node)?;
        self.functions.iter().find(|function| function.name == Some(name))
    }

    /// Whether a node is a call that leads back to the function that it is in.
    pub fn recurses(&self, node: Node) -> bool {
        let Some(called) = self.called(node) else { return false };
        let mut around = ancestors(node).filter_map(|outer| Function::at(self.syntax, outer)?.name);
        around.any(|name| descendants(called.body).any(|it| self.syntax.callee(it) == Some(name)))
    }
}

pub fn is_assignment(node: Option<Node>) -> bool {
    node.is_some_and(|node| node.kind().contains("assignment") && !node.kind().contains("pattern"))
}

pub fn is_letter(syntax: &Syntax, node: Node) -> bool {
    ["string", "string_literal", "char_literal", "character_literal"].contains(&node.kind())
        && syntax.of(node).trim_matches(['"', '\'']).trim().chars().count() == 1
}

fn is_own_field(syntax: &Syntax, node: Node) -> bool {
    let owner = field(node, "object").filter(|_| node.kind() != "method_invocation");
    owner.is_some_and(|owner| ["self", "this"].contains(&syntax.of(owner)))
}

/// The names that a node binds, each with the node within which it can be used.
fn bindings<'a>(syntax: &'a Syntax, node: Node<'a>) -> Vec<(Node<'a>, Node<'a>)> {
    let is_script = matches!(syntax.language, Language::Python | Language::JavaScript);
    let function = || Function::around(syntax, node).map_or(syntax.root(), |it| it.node);
    let within =
        |names: Vec<Node<'a>>, scope| names.into_iter().map(|name| (name, scope)).collect();
    let targets = || {
        let left = field(node, "left").into_iter();
        let all = left.flat_map(|it| {
            if it.kind().contains("pattern") { descendants(it).collect() } else { vec![it] }
        });
        all.filter(|&it| it.kind() == "identifier" || is_own_field(syntax, it)).collect::<Vec<_>>()
    };
    if let Some(own) = Function::at(syntax, node) {
        return within(own.arguments(), node);
    }
    match node.kind() {
        "assignment" | "assignment_expression" if is_script => {
            let class = ancestors(node).find(|&outer| Function::is_class(outer));
            let scope =
                |name| class.filter(|_| is_own_field(syntax, name)).unwrap_or_else(function);
            targets().into_iter().map(|name| (name, scope(name))).collect()
        }
        "for_statement" if syntax.language == Language::Python => within(targets(), node),
        "for_in_clause" => within(targets(), node.parent().unwrap_or(node)),
        "for_in_statement" | "for_range_loop" | "enhanced_for_statement" => {
            within(declared(node), node)
        }
        "variable_declaration" => within(declared(node), function()),
        "declaration"
        | "field_declaration"
        | "local_variable_declaration"
        | "lexical_declaration" => within(declared(node), node.parent().unwrap_or(node)),
        "preproc_def" => within(Vec::from_iter(field(node, "name")), syntax.root()),
        _ => Vec::new(),
    }
}

fn upper_bound<'a>(syntax: &Syntax, node: Node<'a>) -> Option<Node<'a>> {
    let bound = if syntax.callee(node) == Some("range") {
        *children(field(node, "arguments")?)
            .first()
            .filter(|it| it.next_named_sibling().is_none())?
    } else {
        let test = field(node, "condition").filter(|_| Syntax::is_loop(node))?;
        field(test, "right").filter(|_| syntax.of_field(test, "operator").starts_with('<'))?
    };
    (!bound.kind().starts_with("binary")).then_some(bound)
}
