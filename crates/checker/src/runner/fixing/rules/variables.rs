//! One variable where another was meant.

use tree_sitter::Node;

use crate::analysis::help::Slip;
use crate::runner::fixing::context::{Workshop, arguments};
use crate::runner::fixing::inventory::{Sort, is_assignment};
use crate::runner::syntax::Edits;

pub fn other_variable<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let own = Some(shop.of(node)).filter(|_| shop.has.is_use(node))?;
    let sort = Some(shop.has.sort_at(node)).filter(|&sort| sort != Sort::Thing)?;
    let others = shop.has.in_view(node, sort).into_iter().filter(|&name| name != own);
    for (distance, name) in others.enumerate() {
        let is_alike = name.len() > 2
            && own.len() > 2
            && name.chars().zip(own.chars()).take(3).all(|(a, b)| a == b);
        shop.replace(
            Slip::Variable,
            if is_alike { 2 } else { 3 + distance.min(12) as i32 / 3 },
            node,
            name,
        );
    }
    for size in shop.has.sizes_at(node).into_iter().filter(|_| sort == Sort::Number) {
        shop.replace(Slip::Variable, 5, node, size);
    }
    let is_first_value = node.parent()?.kind().contains("declarator")
        || node.parent()?.kind().starts_with("argument")
        || (is_assignment(node.parent()) && node.next_named_sibling().is_none());
    for number in ["0", "1"].into_iter().filter(|_| sort == Sort::Number && is_first_value) {
        shop.replace(Slip::Variable, 5, node, number);
    }
    // `i` for `pos[i]`, and the other way round.
    let is_compared = shop.binary(node.parent()?).is_some();
    for array in shop
        .has
        .in_view(node, Sort::Collection)
        .into_iter()
        .filter(|_| sort == Sort::Number && is_compared)
    {
        shop.replace(Slip::Variable, 7, node, format!("{array}[{own}]"));
    }
    let cell = shop
        .has
        .cells
        .iter()
        .find(|(_, cell)| cell.indices == [node] && !cell.is_write && !cell.is_key);
    shop.replace(Slip::Variable, 7, cell?.0, own);
    Some(())
}

/// `board[col][row]`, and `safe(col, row)`.
pub fn swapped_neighbours<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let cell = shop.has.cells.iter().find(|(own, _)| *own == node);
    let mut parts = match cell {
        Some((_, cell)) => cell.indices.clone(),
        None => shop.has.called(node).map(|_| arguments(node))?,
    };
    // `pos[col] = row`
    let assigned =
        node.parent().filter(|_| parts.len() == 1 && cell.is_some_and(|(_, cell)| cell.is_write));
    parts.extend(
        assigned
            .and_then(|it| crate::runner::syntax::field(it, "right"))
            .filter(|&it| shop.is_number_variable(it)),
    );
    for (at, &first) in parts.iter().enumerate() {
        for &second in &parts[at + 1..] {
            if shop.has.sort_at(first) == shop.has.sort_at(second) {
                let edits = Edits::one(first.byte_range(), shop.of(second))
                    .then(&Edits::one(second.byte_range(), shop.of(first)));
                shop.offer(Slip::Order, 2, node, edits);
            }
        }
    }
    Some(())
}

/// An undo, or a test, with another index than the line that sets.
pub fn index_of_other_use<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let (_, cell) = shop.has.cells.iter().find(|(own, _)| *own == node)?;
    let known = shop.has.in_view(node, Sort::Number);
    for (_, other) in
        shop.has.cells.iter().filter(|(_, other)| other.indices.len() == cell.indices.len())
    {
        let names =
            other.indices.iter().flat_map(|&index| crate::runner::syntax::descendants(index));
        if names.filter(|&it| shop.is_number_variable(it)).all(|it| known.contains(&shop.of(it))) {
            let parts: Vec<_> = cell
                .indices
                .iter()
                .copied()
                .zip(other.indices.iter().map(|&it| shop.of(it)))
                .collect();
            let cost = if other.name == cell.name { 2 } else { 6 };
            shop.replace(Slip::Index, cost, node, shop.with(node, &parts));
        }
    }
    Some(())
}
