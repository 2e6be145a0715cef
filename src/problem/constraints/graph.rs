//! Checks on lists of edges. An edge is a list that starts with its two ends. More items, such as a
//! weight, may follow.

use std::collections::HashMap;

use super::data::Node;

pub(super) fn ends(edge: &Node) -> Option<[i64; 2]> {
    Some([edge.items().first()?.number()?, edge.items().get(1)?.number()?])
}

/// The edge without any weight.
pub(super) fn directed_ends(edge: &Node) -> Node {
    Node::List(edge.items().iter().take(2).cloned().collect())
}

/// The two ends in sorted order, so that an edge and its reverse compare equal.
pub(super) fn unordered_ends(edge: &Node) -> Node {
    let mut ends: Vec<Node> = edge.items().iter().take(2).cloned().collect();
    ends.sort();
    Node::List(ends)
}

/// The adjacency list of each vertex that appears in an edge.
fn successors(edges: &[Node], both_ways: bool) -> HashMap<i64, Vec<i64>> {
    let mut successors: HashMap<i64, Vec<i64>> = HashMap::new();
    for [from, to] in edges.iter().filter_map(ends) {
        successors.entry(from).or_default().push(to);
        successors.entry(to).or_default().extend(both_ways.then_some(from));
    }
    successors
}

/// Kahn's algorithm: repeatedly removes a vertex with no incoming edges. Any edge that remains is
/// on a cycle or reached from one.
pub(super) fn is_acyclic(edges: &[Node]) -> bool {
    let successors = successors(edges, false);
    let mut incoming: HashMap<i64, usize> = HashMap::new();
    successors.values().flatten().for_each(|to| *incoming.entry(*to).or_default() += 1);
    let mut free: Vec<&i64> = successors.keys().filter(|it| !incoming.contains_key(it)).collect();
    while let Some(vertex) = free.pop() {
        for to in &successors[vertex] {
            let left = incoming.entry(*to).or_default();
            *left -= 1;
            free.extend((*left == 0).then_some(to));
        }
    }
    incoming.values().all(|left| *left == 0)
}

/// Whether the edges, taken as undirected, connect exactly `vertices` vertices.
pub(super) fn is_connected(edges: &[Node], vertices: i64) -> bool {
    let mut unreached = successors(edges, true);
    let has_all = unreached.len().max(1) as i64 == vertices.max(1);
    let mut next = Vec::from_iter(unreached.keys().next().copied());
    while let Some(vertex) = next.pop() {
        next.extend(unreached.remove(&vertex).into_iter().flatten());
    }
    has_all && unreached.is_empty()
}
