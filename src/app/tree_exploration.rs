//! Records how the user has changed the picture of the search tree: which subtrees are open or
//! closed, which node is zoomed to, and how far the picture is panned.

use nqueens_engine::Square;

/// A node of the search tree, identified by the squares on the path from the root.
type NodePath = Vec<Square>;

#[derive(Clone, Default)]
pub struct TreeExploration {
    /// The nodes that the user has opened (`true`) or closed (`false`). Whether any other node is
    /// open depends on the room in the pane.
    pub open_nodes: Vec<(NodePath, bool)>,
    /// The nodes that the user has zoomed to, in order. Zooming out returns to the previous one.
    zooms: Vec<NodePath>,
    pub anchor: Option<TreeAnchor>,
}

/// Holds a node at a column of the pane, when the tree is wider than the pane.
#[derive(Clone)]
pub struct TreeAnchor {
    pub node: NodePath,
    /// The node's column when it was clicked.
    pub column: i32,
    /// The number of columns by which the mouse has been dragged since that click.
    pub dragged: i32,
}

/// A change that the user makes to the tree with the mouse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TreeGesture {
    /// A click on a node, which is drawn at `column` of the pane. If `open` is given, the click
    /// also opens or closes the node.
    Click {
        node: NodePath,
        column: i32,
        open: Option<bool>,
    },
    /// The mouse has been dragged by this many columns since the click.
    Drag(i32),
    ZoomTo(NodePath),
    ZoomOut,
}

impl TreeExploration {
    /// Returns the node at the top of the picture. The path is empty for the whole tree.
    pub fn zoomed_node(&self) -> &[Square] {
        self.zooms.last().map_or(&[], Vec::as_slice)
    }

    /// Lets the picture pan and zoom out as far as is needed to show a node selected by key.
    pub fn follow_selection(&mut self, selected: &[Square]) {
        self.anchor = None;
        self.zooms.retain(|node| selected.starts_with(node));
    }

    pub fn handle_gesture(&mut self, gesture: TreeGesture) {
        match gesture {
            TreeGesture::Click { node, column, open } => {
                if let Some(is_open) = open {
                    self.set_open(&node, is_open);
                }
                self.anchor = Some(TreeAnchor { node, column, dragged: 0 });
            }
            TreeGesture::Drag(columns) => {
                if let Some(anchor) = &mut self.anchor {
                    anchor.dragged = columns;
                }
            }
            TreeGesture::ZoomTo(node) => self.zoom_to(&node),
            TreeGesture::ZoomOut => self.zoom_out(),
        }
    }

    pub fn set_open(&mut self, node: &[Square], is_open: bool) {
        self.open_nodes.retain(|(other, _)| other != node);
        self.open_nodes.push((node.to_vec(), is_open));
    }

    pub fn zoom_out(&mut self) {
        self.anchor = None;
        self.zooms.pop();
    }

    pub fn zoom_to(&mut self, node: &[Square]) {
        self.anchor = None;
        if node != self.zoomed_node() {
            self.open_nodes.retain(|(other, _)| other != node);
            self.zooms.push(node.to_vec());
        }
    }
}
