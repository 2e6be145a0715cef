//! The variables that a traced function can show: its parameters, and those from outside that it or
//! its helpers use.

use std::collections::{BTreeMap, BTreeSet};

use super::functions::Function;
use super::recipe::Recipe;
use crate::syntax::declarations::{declared, named_results, parameters, receiver};
use crate::syntax::{Node, Tree, ancestors, children, contains, descendants};

const MAX_VARIABLES: usize = 24;
/// Enough for `self.board.cells`.
const MAX_FIELD_NESTING: usize = 2;

#[derive(Clone)]
pub(super) struct Variable {
    pub name: String,
    /// The expression for its value.
    pub value: String,
    /// A change to it is still visible after the call returns.
    pub is_shared: bool,
}

#[derive(Default)]
pub(super) struct Variables {
    pub own: Vec<Variable>,
    pub outer: Vec<Variable>,
    /// The names of the parameters that are mutable references, such as `&mut Vec<i32>`.
    pub borrowed: Vec<String>,
    /// As far as is known, every variable that the function or its helpers use is included.
    pub is_complete: bool,
}

pub(super) struct Scopes<'s, 't> {
    pub tree: &'t Tree<'t>,
    pub recipe: &'s Recipe,
    pub functions: &'s [Function<'t>],
}

impl<'t> Scopes<'_, 't> {
    /// The variables to show for a function. If `is_cautious`, those that might not compile are left out: fields, local
    /// arrays, and the variables that only its helpers use.
    pub fn variables(&self, function: &Function<'t>, is_cautious: bool) -> Variables {
        let mut found = Variables { is_complete: !is_cautious, ..Variables::default() };
        let nesting = if is_cautious { MAX_FIELD_NESTING } else { 0 };
        for parameter in &function.parameters {
            let is_shared = self.is_shared(*parameter);
            for name in declared(self.tree, *parameter) {
                let text = self.tree.text_of(name);
                if function.itself != Some(text) && !self.is_function(text) {
                    found.own.extend(self.expanded(name, *parameter, is_shared, nesting));
                    let is_borrowed = is_shared && self.is_mutable(self.type_text(*parameter));
                    found.borrowed.extend(is_borrowed.then(|| text.to_owned()));
                }
            }
        }
        let visible = self.visible(function);
        let reached = function.reach(self.functions).into_iter().map(|at| &self.functions[at]);
        let mut wanted = BTreeMap::new();
        for user in [function].into_iter().chain(reached.filter(|_| !is_cautious)) {
            found.is_complete &= !self.has_statics(user);
            let in_scope = self.visible(user);
            let used = in_scope.into_iter().filter(|(name, _)| user.used.contains(name));
            wanted.extend(used.map(|(_, name)| (name.start_byte(), name)));
        }
        for name in wanted.into_values().filter(|name| !contains(function.node, *name)) {
            let is_local_array = name.parent().is_some_and(|it| self.tree.kinds().array.has(it))
                && self.is_local(name);
            if visible.get(self.tree.text_of(name)) != Some(&name) || is_cautious && is_local_array
            {
                found.is_complete = false;
            } else {
                let declaration =
                    ancestors(name).find(|it| it.child_by_field_name("type").is_some());
                found.outer.extend(self.expanded(name, declaration.unwrap_or(name), true, nesting));
            }
        }
        if function.used.contains(&*self.recipe.receiver) {
            let name = self.recipe.receiver.clone();
            found.outer.push(Variable { value: name.clone(), name, is_shared: true });
        }
        found.is_complete &= found.own.len() + found.outer.len() <= MAX_VARIABLES;
        found.own.truncate(MAX_VARIABLES);
        found.outer.truncate(MAX_VARIABLES - found.own.len());
        found
    }

    fn is_function(&self, name: &str) -> bool {
        self.functions.iter().any(|function| function.is_value && function.name == name)
    }

    fn is_local(&self, node: Node<'t>) -> bool {
        ancestors(node).any(|outer| self.tree.kinds().block.has(outer))
    }

    /// Whether the function may use a static that the tracer cannot see. A local static is not yet in scope at the
    /// start of the call, and a language with no `outer` snippet shows no statics at all.
    fn has_statics(&self, function: &Function<'t>) -> bool {
        let shows_globals = !self.recipe.snippets.outer.is_empty();
        let searched = if shows_globals { function.body } else { self.tree.root() };
        descendants(searched).any(|node| node.kind() == "static")
    }

    /// The outer variables that are in scope in the function's body, each with the name's node in its declaration.
    fn visible(&self, function: &Function<'t>) -> BTreeMap<&'t str, Node<'t>> {
        let mut visible = BTreeMap::new();
        if self.recipe.snippets.outer.is_empty() {
            return visible;
        }
        for scope in ancestors(function.node).skip(1) {
            let is_unordered = self.recipe.is_hoisted || self.tree.kinds().class.has(scope);
            for name in self.declared_in(scope) {
                if is_unordered || name.start_byte() < function.node.start_byte() {
                    visible.entry(self.tree.text_of(name)).or_insert(name);
                }
            }
        }
        for name in self.undeclared() {
            visible.entry(self.tree.text_of(name)).or_insert(name);
        }
        let hidden = self.names_within(function.node);
        visible.retain(|name, _| !hidden.contains(name) && !self.is_function(name));
        visible
    }

    fn names_within(&self, node: Node<'t>) -> BTreeSet<&'t str> {
        let names = descendants(node).flat_map(|scope| self.declared_in(scope));
        names.map(|name| self.tree.text_of(name)).collect()
    }

    /// Implicit globals, which are created by assigning to an undeclared name.
    fn undeclared(&self) -> Vec<Node<'t>> {
        if !self.recipe.is_hoisted {
            return Vec::new();
        }
        let known = self.names_within(self.tree.root());
        self.tree
            .kinds()
            .assignment
            .find_in(self.tree.root())
            .filter_map(|assignment| assignment.child_by_field_name("left"))
            .filter(|name| name.kind() == "identifier" && !known.contains(self.tree.text_of(*name)))
            .collect()
    }

    /// The variables that are declared directly in `scope`, not in a nested one.
    fn declared_in(&self, scope: Node<'t>) -> Vec<Node<'t>> {
        let kinds = self.tree.kinds();
        let scope = kinds.head(scope);
        let unwrapped = |node: Node<'t>| node.child_by_field_name("declaration").unwrap_or(node);
        let mut declarations: Vec<Node<'t>> = children(scope).into_iter().map(unwrapped).collect();
        declarations.retain(|node| kinds.declaration.has(*node));
        if kinds.function.has(scope) {
            declarations.extend(
                parameters(scope).into_iter().chain(receiver(scope)).chain(named_results(scope)),
            );
        } else if self.tree.kinds().each.has(scope) {
            let fields = ["left", "name", "declarator"];
            declarations.extend(fields.iter().filter_map(|field| scope.child_by_field_name(field)));
        }
        // Outside a function, `int f(n);` declares a function. Inside one, it is a variable.
        let is_variable = |name: &Node<'t>| {
            name.parent().is_none_or(|it| !kinds.prototype.has(it)) || self.is_local(*name)
        };
        declarations
            .into_iter()
            .flat_map(|it| declared(self.tree, it))
            .filter(is_variable)
            .collect()
    }

    fn type_text(&self, declaration: Node<'t>) -> &'t str {
        declaration.child_by_field_name("type").map_or("", |ty| self.tree.text_of(ty))
    }

    fn is_mutable(&self, ty: &str) -> bool {
        let word = &self.tree.dialect().words.mutable;
        !word.is_empty() && ty.contains(word)
    }

    fn is_shared(&self, parameter: Node<'t>) -> bool {
        let parts = children(parameter);
        let is_reference = parts.iter().any(|part| self.tree.kinds().shared.has(*part));
        let is_constant = parts.iter().any(|part| self.tree.text_of(*part) == "const");
        match parameter.child_by_field_name("type") {
            None => self.tree.text_of(parameter).starts_with('&'),
            Some(ty) if self.tree.kinds().reference_type.has(ty) => {
                let is_shared_type = |ending: &String| self.referent(ty).0.ends_with(ending);
                children(ty).iter().any(|part| self.tree.is_mutable_word(*part))
                    || self.recipe.shared_types.iter().any(is_shared_type)
            }
            Some(_) => is_reference && !is_constant,
        }
    }

    /// The name of the type without its references, and their number: `("Board", 2)` for `&&Board`.
    fn referent(&self, mut ty: Node<'t>) -> (&'t str, usize) {
        let mut references = 0;
        while let Some(inner) = ty.child_by_field_name("type") {
            references += usize::from(self.tree.kinds().reference_type.has(ty));
            ty = inner;
        }
        // As in `struct Board`.
        let tag = ty.child_by_field_name("name").filter(|_| self.tree.kinds().r#struct.has(ty));
        (self.tree.text_of(tag.unwrap_or(ty)), references)
    }

    /// The variable itself or, for a struct, one variable for each field. The tracer cannot list a struct's fields, and
    /// one of them may be the board.
    fn expanded(
        &self,
        name: Node<'t>,
        declaration: Node<'t>,
        is_shared: bool,
        nesting: usize,
    ) -> Vec<Variable> {
        self.with_fields(self.tree.text_of(name).to_owned(), name, declaration, nesting)
            .into_iter()
            .map(|(name, value)| Variable { name, value, is_shared })
            .collect()
    }

    /// Returns the name to show and the expression to read, for the variable at `path` or for each of its fields.
    fn with_fields(
        &self,
        path: String,
        name: Node<'t>,
        declaration: Node<'t>,
        nesting: usize,
    ) -> Vec<(String, String)> {
        let kinds = self.tree.kinds();
        let is_whole = |part: Node<'t>| {
            part.parent().is_some_and(|it| it == declaration || kinds.whole_value.has(it))
        };
        // A pointer that is never used with `->` may point to an array of structs, so it is not expanded.
        let is_pointer = name.parent().is_some_and(|it| kinds.pointer.has(it) && is_whole(it))
            && self.tree.text.contains(&format!("{}->", self.tree.text_of(name)));
        let (ty, references) = match declaration.child_by_field_name("type") {
            _ if path == "self" => {
                let owner =
                    ancestors(declaration).skip(1).find_map(|it| it.child_by_field_name("type"));
                let is_borrowed = self.tree.text_of(declaration).starts_with('&');
                (owner.map_or("", |owner| self.referent(owner).0), usize::from(is_borrowed))
            }
            Some(ty) if is_whole(name) || is_pointer => self.referent(ty),
            _ => ("", 0),
        };
        // A pointer to a tree or list node is a position in the search, not state, so its fields are not shown.
        let is_link = |(_, field): &(Node<'t>, Node<'t>)| {
            let linked = field.child_by_field_name("type").map(|it| self.referent(it).0);
            linked.and_then(|it| self.struct_named(it)) == self.struct_named(ty)
        };
        let fields = self.fields_of(ty).filter(|fields| {
            nesting < MAX_FIELD_NESTING
                && !(is_pointer && (fields.is_empty() || fields.iter().any(is_link)))
        });
        let Some(fields) = fields else {
            return vec![(path.clone(), self.recipe.dereference.repeat(references) + &path)];
        };
        let expand = |(field, declaration): (Node<'t>, Node<'t>)| {
            let access = if is_pointer { "->" } else { "." };
            let path = format!("{path}{access}{}", self.tree.text_of(field));
            self.with_fields(path, field, declaration, nesting + 1)
        };
        fields.into_iter().flat_map(expand).collect()
    }

    /// Finds a struct by its own name or its `typedef` name.
    fn struct_named(&self, ty: &str) -> Option<Node<'t>> {
        let kinds = self.tree.kinds();
        let is_it = |node: &Node<'t>| {
            let alias = node.parent().and_then(|it| it.child_by_field_name("declarator"));
            let alias = alias.filter(|it| !kinds.name.has(*it));
            [node.child_by_field_name("name"), alias]
                .iter()
                .flatten()
                .any(|it| self.tree.text_of(*it) == ty)
        };
        let structs = kinds.r#struct.find_in(self.tree.root());
        structs.filter(is_it).min_by_key(|node| node.child_by_field_name("body").is_none())
    }

    /// The name and declaration of each field. `None` unless the file defines such a struct, with named fields.
    fn fields_of(&self, ty: &str) -> Option<Vec<(Node<'t>, Node<'t>)>> {
        let body = self.struct_named(ty)?.child_by_field_name("body");
        let kinds = self.tree.kinds();
        if body.is_some_and(|body| !kinds.field_list.has(body)) {
            return None;
        }
        let members = body.map(children).unwrap_or_default().into_iter();
        let fields = members.filter(|it| !kinds.definition.has(*it));
        let names = fields.flat_map(|field| {
            declared(self.tree, field).into_iter().map(move |name| (name, field))
        });
        let is_method = |name: Node<'t>| name.parent().is_some_and(|it| kinds.prototype.has(it));
        Some(names.filter(|(name, _)| kinds.field.has(*name) && !is_method(*name)).collect())
    }
}
