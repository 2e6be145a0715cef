//! Writes the nodes of a tree, whether they are our `TreeNode` or a solution's own.

use std::cell::{Ref, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use kata::Node;

use crate::data::{listed, tagged};

/// What holds nodes. These cannot be `Data`, since rustc allows that any type might one day be a `Node`.
pub trait Nodes {
    /// Returns None if it is too large, or is being changed.
    fn written_nodes(&self) -> Option<String>;
}

pub fn written_node<N: Node>(node: &N) -> String {
    let (value, children) = node.parts();
    let [left, right] = children.map(|child| child.map_or(0, |child| child.as_ptr() as usize));
    tagged("node", &format!("[{value},{},{left},{right}]", std::ptr::from_ref(node) as usize))
}

macro_rules! nodes {
    ($([$($generics:tt)*] $ty:ty: |$value:ident| $written:expr;)*) => {$(
        impl<$($generics)*> Nodes for $ty {
            fn written_nodes(&self) -> Option<String> {
                let $value = self;
                $written
            }
        }
    )*};
}

nodes! {
    [N: Node] RefCell<N>: |cell| Some(written_node(&*cell.try_borrow().ok()?));
    [N: Node] Ref<'_, N>: |node| Some(written_node(&**node));
    [T: Nodes] Rc<T>: |pointer| T::written_nodes(pointer);
    [T: Nodes + ?Sized] &T: |pointer| T::written_nodes(pointer);
    [T: Nodes] Option<T>: |option| option.as_ref().map_or(Some("null".to_owned()), T::written_nodes);
    [T: Nodes] [T]: |items| listed(items.iter().map(T::written_nodes));
    [T: Nodes] Vec<T>: |items| items[..].written_nodes();
    [T: Nodes] VecDeque<T>: |items| listed(items.iter().map(T::written_nodes));
}
