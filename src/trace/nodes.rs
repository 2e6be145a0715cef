//! Matches the recorded tree nodes to the nodes of the input.
//!
//! Values are not enough, since they repeat. A tracer sends each node's identity and those of its
//! children. These join up into pieces of a tree, and a piece is placed only if it fits the input
//! in exactly one way.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::datum::{Datum, TreeNode};
use super::recording::Recording;
use crate::value::BinaryTree;

/// A solution that builds its own trees has many pieces, none of them from the input.
const MAX_PIECES: usize = 50;

/// Maps a node's identity to the index of its tree and its position in that tree.
pub fn place_nodes(recording: &Recording, trees: &[BinaryTree]) -> HashMap<u64, (usize, usize)> {
    // A solution may change a node later, so use its first recording.
    let mut seen: BTreeMap<u64, &TreeNode> = BTreeMap::new();
    for (_, value) in recording.calls.iter().flat_map(|call| &call.on_entry.0) {
        if let Datum::Node(node) = &**value {
            seen.entry(node.identity).or_insert(node);
        }
    }
    let below: HashSet<u64> = seen.values().flat_map(|node| node.children).flatten().collect();
    let mut placed = HashMap::new();
    for top in seen.keys().filter(|identity| !below.contains(identity)).take(MAX_PIECES) {
        let mut fits = trees.iter().enumerate().flat_map(|(which, tree)| {
            let seen = &seen;
            (0..tree.nodes.len()).filter_map(move |at| Some((which, fit(seen, *top, tree, at)?)))
        });
        if let (Some((which, positions)), None) = (fits.next(), fits.next()) {
            placed.extend(positions.into_iter().map(|(identity, at)| (identity, (which, at))));
        }
    }
    placed
}

/// The position of each node of a piece. Returns None if the piece does not fit with `top` at
/// `root`.
fn fit(
    seen: &BTreeMap<u64, &TreeNode>,
    top: u64,
    tree: &BinaryTree,
    root: usize,
) -> Option<Vec<(u64, usize)>> {
    let (mut positions, mut pending) = (Vec::new(), vec![(top, root)]);
    while let Some((identity, at)) = pending.pop() {
        let Some(node) = seen.get(&identity) else { continue };
        let original = tree.nodes[at];
        let has_same_shape =
            node.children.map(|it| it.is_some()) == original.children.map(|it| it.is_some());
        if node.value != original.value || !has_same_shape {
            return None;
        }
        positions.push((identity, at));
        let children = node.children.into_iter().zip(original.children);
        pending.extend(children.filter_map(|(child, at)| child.zip(at)));
    }
    Some(positions)
}
