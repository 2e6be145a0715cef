//! A uniform view of values, as nested lists, which constraints read and change.

use crate::value::{BinaryTree, Random, Type, Value};

/// A string becomes the list of its characters. A tree becomes the list of its values in in-order,
/// so `sorted(root)` means that it is a binary search tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Node {
    Leaf(Value),
    List(Vec<Node>),
}

impl Node {
    pub fn of(value: &Value, ty: &Type) -> Node {
        if *ty != Type::Tree {
            return Node::plain(value, ty);
        }
        let tree = BinaryTree::of(value);
        Node::List(in_order(&tree).into_iter().map(|at| tree.nodes[at].value.into()).collect())
    }

    fn plain(value: &Value, ty: &Type) -> Node {
        match ty.item().filter(|_| *value != Value::None) {
            Some(item) => {
                Node::List(value.items().iter().map(|it| Node::plain(it, &item)).collect())
            }
            None => Node::Leaf(value.clone()),
        }
    }

    /// Converts back to a value. A tree keeps the shape of `original` if it still has the same
    /// number of nodes, and otherwise gets a random shape.
    pub fn value(&self, ty: &Type, original: &Value, random: &mut Random) -> Value {
        if *ty != Type::Tree {
            return self.plain_value(ty);
        }
        let mut tree = BinaryTree::of(original);
        if tree.nodes.len() != self.items().len() {
            tree =
                BinaryTree::grown(&vec![Value::Int(0); self.items().len()], |it| random.below(it));
        }
        for (at, item) in in_order(&tree).into_iter().zip(self.items()) {
            tree.nodes[at].value = item.number().unwrap_or_default();
        }
        tree.value()
    }

    pub fn plain_value(&self, ty: &Type) -> Value {
        match self {
            Node::Leaf(value) => value.clone(),
            Node::List(items) => {
                let item = ty.item().unwrap_or(Type::Int);
                Value::sequence(ty, items.iter().map(|it| it.plain_value(&item)))
            }
        }
    }

    pub fn number(&self) -> Option<i64> {
        if let Node::Leaf(value) = self { value.as_int() } else { None }
    }

    pub fn list(&self) -> Option<&[Node]> {
        if let Node::List(items) = self { Some(items) } else { None }
    }

    pub fn items(&self) -> &[Node] {
        self.list().unwrap_or_default()
    }

    pub fn at(&self, path: &[usize]) -> Option<&Node> {
        path.iter().try_fold(self, |node, position| node.items().get(*position))
    }

    pub fn at_mut(&mut self, path: &[usize]) -> Option<&mut Node> {
        path.iter().try_fold(self, |node, position| node.list_mut()?.get_mut(*position))
    }

    pub fn list_mut(&mut self) -> Option<&mut Vec<Node>> {
        if let Node::List(items) = self { Some(items) } else { None }
    }

    /// The scalars in it, at any depth.
    pub fn leaves(&self) -> Vec<&Node> {
        self.list()
            .map_or_else(|| vec![self], |items| items.iter().flat_map(Node::leaves).collect())
    }
}

impl From<i64> for Node {
    fn from(number: i64) -> Node {
        Node::Leaf(Value::Int(number))
    }
}

/// The indices of the tree's nodes, by in-order traversal.
fn in_order(tree: &BinaryTree) -> Vec<usize> {
    let (mut order, mut above) = (Vec::new(), Vec::new());
    let mut next = (!tree.nodes.is_empty()).then_some(0);
    loop {
        above.extend(std::iter::successors(next, |at| tree.nodes[*at].children[0]));
        let Some(at) = above.pop() else { return order };
        order.push(at);
        next = tree.nodes[at].children[1];
    }
}
