//! Writes a problem's function in a language, from the MiniJinja templates in that language's `samples/`.
//!
//! | name | holds |
//! | --- | --- |
//! | `function` | the function's name, in the language's style |
//! | `params` | each parameter's `name`, whether it `is_answer`, and the fields below |
//! | `result` | nothing if the answer is left in a parameter. Otherwise its `kind`, how many `lists` it nests, its `type` in each style of `[types]`, and the `item` inside it or a tuple's `fields`, described in the same way |
//! | `has_tree`, `has_linked_list` | whether any of those types holds one |
//! | `declaration` | in `stub.jinja`, what `declaration.jinja` gave |
//!
//! [`templates`] has the functions and filters.

use serde_json::{Value as Json, json};

use super::spelling::kind;
use super::{Language, templates};
use crate::embedded::Embedded;
use crate::value::{Output, Signature, Type};

impl Language {
    /// The function's first line.
    pub fn declaration(&self, signature: &Signature) -> String {
        if signature.is_program() {
            return "a whole program, which reads standard input and prints its answer".to_owned();
        }
        self.render("samples/declaration.jinja", &self.context(signature)).trim_end().to_owned()
    }

    /// A file that builds and fails, for a learner to start from.
    pub fn stub(&self, signature: &Signature) -> String {
        if signature.is_program() {
            return self.sample("program").to_owned();
        }
        let mut context = self.context(signature);
        context["declaration"] = self.declaration(signature).into();
        self.render("samples/stub.jinja", &context)
    }

    /// The names of the files that an editor may need beside a stub: one for each template in `editor/`.
    pub fn editor_file_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let files = self.folder.optional_folder("editor").into_iter().flat_map(Embedded::files);
        files.filter_map(|(path, _)| path.to_str()?.strip_suffix(".jinja"))
    }

    /// The name and text of each editor file that this stub needs. A template that renders as empty is left out.
    pub fn editor_files(&self, signature: &Signature) -> Vec<(&'static str, String)> {
        let context = self.context(signature);
        let file = |name| (name, self.render(&format!("editor/{name}.jinja"), &context));
        self.editor_file_names().map(file).filter(|(_, text)| !text.is_empty()).collect()
    }

    fn context(&self, signature: &Signature) -> Json {
        let signature = self.naming.apply(signature);
        let params = signature.params.iter().enumerate().map(|(position, (name, ty))| {
            let mut param = self.described(ty);
            param["name"] = name.as_str().into();
            param["is_answer"] = (signature.output == Output::InPlace(position)).into();
            param
        });
        json!({
            "function": signature.function,
            "params": params.collect::<Json>(),
            "result": if let Output::Returns(ty) = &signature.output { self.described(ty) } else { Json::Null },
            "has_tree": signature.has(&Type::Tree),
            "has_linked_list": signature.has(&Type::LinkedList),
        })
    }

    fn described(&self, ty: &Type) -> Json {
        let spellings = self.types.styles().map(|style| (style, self.types.spell(ty, style)));
        let item = match ty {
            Type::List(item) | Type::Option(item) => self.described(item),
            Type::Grid(cell) => self.described(&Type::List(cell.clone())),
            _ => Json::Null,
        };
        let fields = if let Type::Tuple(fields) = ty { &fields[..] } else { &[] };
        let fields: Json = fields.iter().map(|field| self.described(field)).collect();
        json!({"kind": kind(ty), "lists": ty.lists(), "type": spellings.collect::<Json>(), "item": item, "fields": fields})
    }

    fn render(&self, path: &str, context: &Json) -> String {
        templates::render(self.folder, self.comment, path, context)
    }
}
