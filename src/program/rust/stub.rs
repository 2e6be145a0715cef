//! A problem's signature in Rust, and the Cargo.toml that goes beside a learner's files.

use super::types::rust_type;
use crate::program::language::Manifest;
use crate::value::{Output, Signature, Type};

pub const MANIFEST: Manifest = Manifest {
    file_name: "Cargo.toml",
    header: "\
# Lets rust-analyzer work here. Each file is a target of its own, so a broken one blocks no other.
[package]
name = \"practice\"
edition = \"2024\"

[workspace]
",
    entry: target,
};

/// An example can be a library, so the file needs no `main`.
fn target(path: &str) -> String {
    let name = path.trim_end_matches(".rs").replace(['/', '.'], "-");
    format!(
        "\n[[example]]\nname = \"{name}\"\npath = \"{path}\"\ncrate-type = [\"lib\"]\ntest = true\n"
    )
}

/// `fn name(parameter: Type) -> Type`.
pub fn declaration(signature: &Signature) -> String {
    let param = |(position, (name, ty)): (usize, &(String, Type))| {
        let borrow = if signature.output == Output::InPlace(position) { "&mut " } else { "" };
        format!("{name}: {borrow}{}", rust_type(ty))
    };
    let params: Vec<String> = signature.params.iter().enumerate().map(param).collect();
    let returns = match &signature.output {
        Output::Returns(ty) => format!(" -> {}", rust_type(ty)),
        Output::InPlace(_) | Output::Printed { .. } => String::new(),
    };
    format!("fn {}({}){returns}", signature.function, params.join(", "))
}

/// What a learner starts from. It defines `TreeNode`, so that cargo and rust-analyzer know it too.
pub fn stub(signature: &Signature) -> String {
    let definition = concat!(include_str!("../../../languages/rust/tree_node.rs"), "\n");
    let definition = if signature.has_tree() { definition } else { "" };
    format!("{definition}pub {} {{\n    todo!()\n}}\n", declaration(signature))
}
