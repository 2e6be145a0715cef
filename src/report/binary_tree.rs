//! Draws a binary tree, or as many of its levels as fit.

use super::board::Window;
use super::{Line, Style};
use crate::value::{BinaryTree, Value};
use crate::wording::count;

pub fn draw(title: Line, value: &Value, ink: Style, window: Window) -> Vec<Line> {
    let tree = BinaryTree::of(value);
    if tree.nodes.is_empty() {
        return vec![title, Line::of(Style::Dim, "(an empty tree)")];
    }
    let label = |at: usize| tree.nodes[at].value.to_string();
    let (mut levels, mut width): (Vec<Vec<usize>>, usize) = (Vec::new(), 0);
    let mut level = vec![0];
    while !level.is_empty() && levels.len() < window.rows {
        width += level.iter().map(|at| label(*at).len() + 1).sum::<usize>();
        if width > window.width && !levels.is_empty() {
            break;
        }
        let below = level.iter().flat_map(|at| tree.nodes[*at].children).flatten().collect();
        levels.push(std::mem::replace(&mut level, below));
    }
    // The nodes are in level order, so the drawn nodes are the first ones.
    let drawn: usize = levels.iter().map(Vec::len).sum();
    let mut columns = vec![0; drawn];
    place(&tree, Some(0), &mut columns, &mut 0);

    let mut lines = vec![title];
    for level in levels {
        let mut line = Line::default();
        for at in level {
            let [left, right] = tree.nodes[at].children.map(|child| {
                child
                    .filter(|child| *child < drawn)
                    .map(|child| columns[child] + label(child).len() / 2)
            });
            line = line.padded(left.unwrap_or(columns[at]));
            if let Some(left) = left {
                line.push(Style::Dim, format!("┌{}", "─".repeat(columns[at] - left - 1)));
            }
            line.push(ink, label(at));
            if let Some(right) = right {
                line.push(Style::Dim, format!("{}┐", "─".repeat(right - line.width())));
            }
        }
        lines.push(line);
    }
    if drawn < tree.nodes.len() {
        lines.push(Line::of(
            Style::Dim,
            format!("(the top of {})", count(tree.nodes.len(), "node")),
        ));
    }
    lines
}

/// Gives each node its own range of text columns, by an in-order walk.
fn place(tree: &BinaryTree, root: Option<usize>, columns: &mut [usize], next: &mut usize) {
    let Some(at) = root.filter(|at| *at < columns.len()) else { return };
    let node = tree.nodes[at];
    place(tree, node.children[0], columns, next);
    columns[at] = *next;
    *next += node.value.to_string().len() + 1;
    place(tree, node.children[1], columns, next);
}
