//! Adds the parts of the tree that the user has opened, zoomed to or selected. They can be far from
//! the current step, so they are found by running a copy of the search.

use super::node::{NodeProgress, NodeStatus, TreeNode};
use crate::app::TreeExploration;
use nqueens_engine::{Event, Run, Square, SubtreeOutline, provenance};

pub fn apply_exploration(
    root: &mut TreeNode,
    run: &Run,
    exploration: &TreeExploration,
    selected: Option<&[Square]>,
) {
    let zoomed = exploration.zoomed_node();
    if !zoomed.is_empty()
        && let Some(node) = find_node(root, run, zoomed)
    {
        load_children(node, run, zoomed);
    }
    let mut open_nodes: Vec<_> =
        exploration.open_nodes.iter().map(|(path, is_open)| (&path[..], *is_open)).collect();
    if let Some(selected) = selected {
        open_nodes.extend((0..selected.len()).map(|depth| (&selected[..depth], true)));
    }
    // Loading a node replaces its descendants, so the shallowest nodes go first.
    open_nodes.sort_by_key(|(path, _)| path.len());
    for (path, is_open) in open_nodes {
        let Some(node) = find_node(root, run, path) else { continue };
        if is_open && lacks_children(node) {
            load_children(node, run, path);
        }
        node.is_open = Some(is_open);
    }
}

/// Returns the node at the end of a path, and loads the nodes on the way that are not known yet.
fn find_node<'a>(root: &'a mut TreeNode, run: &Run, path: &[Square]) -> Option<&'a mut TreeNode> {
    let mut node = root;
    for (depth, &square) in path.iter().enumerate() {
        if lacks_children(node) {
            load_children(node, run, &path[..depth]);
        }
        node = node.children.iter_mut().find(|child| child.square == square)?;
    }
    Some(node)
}

fn lacks_children(node: &TreeNode) -> bool {
    node.children.is_empty()
        || node.children.iter().any(|child| child.status == NodeStatus::Unknown)
}

/// Loads a node's whole subtree if that is quick, and otherwise only its children.
fn load_children(node: &mut TreeNode, run: &Run, path: &[Square]) {
    if node.status == NodeStatus::Rejected {
        return;
    }
    let mut children = match SubtreeOutline::below_path(run, path) {
        Some(outline) => {
            let subtree = TreeNode::from_outline(&outline);
            node.size = subtree.size;
            subtree.children
        }
        None => provenance::events_below(run, path).into_iter().map(child_for_event).collect(),
    };
    let is_being_removed = node.progress == NodeProgress::Current
        && run.last_event() == Some(Event::Unplace(node.square));
    for child in &mut children {
        let is_same = |old: &&mut TreeNode| old.square == child.square;
        match node.children.iter_mut().find(is_same) {
            Some(old) if old.progress >= NodeProgress::OnPath => std::mem::swap(child, old),
            Some(old) if old.status != NodeStatus::Unknown => {
                child.set_subtree_progress(old.progress);
                child.size = child.size.or(old.size);
                child.has_solution |= old.has_solution;
            }
            _ if node.progress == NodeProgress::Done || is_being_removed => {
                child.set_subtree_progress(NodeProgress::Done)
            }
            _ => {}
        }
    }
    // A student's program may reach a node that its first visit to the parent did not have.
    let loses_path = node.child_on_path().is_some();
    if !loses_path {
        node.children = children;
    }
}

fn child_for_event(event: Event) -> TreeNode {
    let is_placed = matches!(event, Event::Place(_));
    TreeNode {
        square: event.square().unwrap_or_default(),
        status: if is_placed { NodeStatus::Placed } else { NodeStatus::Rejected },
        ..TreeNode::default()
    }
}
