//! Compiles the Rust files of the built-in problems into one shared library, and writes the index by
//! which languages/rust/backend/precompiled.rs finds each in it.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;

use serde::de::DeserializeOwned;
use toml::Table;

use crate::call::{SOURCE_FILE, call};
use crate::role::Role;
use crate::syntax::kinds::Kinds;
use crate::syntax::steps::Steps;
use crate::value::{Output, Signature, Type};
use crate::{children, run, variable};

const HARNESS: &str = "languages/rust/harness";
/// The solvers have time limits, so they are optimised even in a debug build. One codegen unit takes a third less CPU
/// time than the default of 16.
const OPTIMISED: [&str; 2] = ["-Copt-level=3", "-Ccodegen-units=1"];

/// A file to compile, and the signature that it is called by.
struct Function {
    text: String,
    signature: Signature,
    /// Known mistakes are half of the library, and only ever run for a few steps. So they go into a crate of their
    /// own that is not optimised, which compiles four times as fast.
    is_mistake: bool,
}

pub fn compile(out: &Path) {
    let mut root = "extern crate mistakes;\n".to_owned();
    let (mut mistakes_root, mut index) = (String::new(), String::new());
    let (mut inputs, types) = (DefaultHasher::new(), setting("language.toml", Some("types")));
    for (number, Function { text, signature, is_mistake }) in functions().into_iter().enumerate() {
        let symbol = format!("kata_call_{number}");
        let glue =
            call(&symbol, &format!("super::{}", signature.function), &signature, &[], &types);
        // The harness reports a panic's line only in a file of this name.
        let file = format!("{number}/{SOURCE_FILE}");
        write(&out.join(&file), &format!("{text}\n{glue}"));
        let parent = if is_mistake { &mut mistakes_root } else { &mut root };
        *parent += &format!("#[path = {file:?}] mod file_{number};\n");
        index += &format!("({symbol:?}, {:?}, {text:?}),\n", format!("{signature:?}"));
        (text, glue).hash(&mut inputs);
    }
    write(&out.join("library.rs"), &root);
    write(&out.join("mistakes.rs"), &mistakes_root);
    write(&out.join("index.rs"), &format!("&[{index}]"));

    let mut harness = rustc(out);
    harness.arg(format!("{HARNESS}/harness.rs")).args(["--crate-name=kata", "--crate-type=rlib"]);
    harness.args(OPTIMISED).arg("--out-dir").arg(out);
    let mut mistakes = rustc(out);
    mistakes.arg(out.join("mistakes.rs")).args(["--crate-type=rlib", "-Cdebug-assertions=off"]);
    mistakes.args(["-Coverflow-checks=on", "--extern=kata", "--out-dir"]).arg(out);
    let mut library = rustc(out);
    library.arg(out.join("library.rs")).args(["--crate-type=cdylib", "-Cstrip=symbols"]);
    library.args(OPTIMISED).args(["-Coverflow-checks=on", "--extern=kata", "-o"]);
    library.arg(out.join("library"));
    let mut commands = [harness, mistakes, library];

    // Compiling takes a while, and most changes that rerun the build script do not affect the library. So it is skipped
    // if a hash of its inputs is unchanged.
    format!("{commands:?}").replace(&*out.to_string_lossy(), "").hash(&mut inputs);
    children(HARNESS).for_each(|file| fs::read(file).ok().hash(&mut inputs));
    let (stamp_file, stamp) = (out.join("stamp"), inputs.finish().to_string());
    if fs::read_to_string(&stamp_file).ok().as_ref() != Some(&stamp) {
        write(&stamp_file, "");
        commands.iter_mut().for_each(run);
        write(&stamp_file, &stamp);
    }
}

fn functions() -> Vec<Function> {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_rust::LANGUAGE.into()).expect("the grammar fits the parser");
    let (kinds, steps): (Kinds, Steps) =
        (setting("kinds.toml", None), setting("trace.toml", Some("steps")));
    let mut functions = Vec::new();
    for problem in children("problems") {
        // kata itself reports a spec that cannot be read, with its line.
        let Some(solver) = signature(&problem.join("problem.toml")) else { continue };
        let solutions = Path::new("solutions").join(problem.file_name().unwrap_or_default());
        for (folder, roles) in [(&solutions, &Role::SOLVERS[..]), (&problem, &Role::OTHERS)] {
            for &role in roles {
                let path = folder.join(role.stem()).with_extension("rs");
                let Ok(text) = fs::read_to_string(path) else { continue };
                if role == Role::Reference {
                    let mistakes =
                        known_mistakes(&solutions, &text).into_iter().map(|it| (it, true));
                    for (text, is_mistake) in mistakes.chain([(text.clone(), false)]) {
                        let tree = parser.parse(&text, None).expect("nothing cancels the parser");
                        let text = steps.added_to(tree.root_node(), &text, &kinds);
                        functions.push(Function { text, signature: solver.clone(), is_mistake });
                    }
                }
                let signature = role.signature(&solver);
                functions.push(Function { text, signature, is_mistake: false });
            }
        }
    }
    functions
}

/// The text of each known mistake that gives wrong answers. `kata why` compares a learner's file with metered copies of
/// these. Compiling them at run time would be slow, and would need rustc.
fn known_mistakes(solutions: &Path, reference: &str) -> Vec<String> {
    let file = fs::read_to_string(solutions.join("mistakes.toml")).unwrap_or_default();
    let file: Table = file.parse().unwrap_or_default();
    let text = |mistake: &toml::Value| {
        let key = |key: &str| mistake.get(key)?.as_str();
        key("verdict").filter(|verdict| *verdict == "wrong-answer")?;
        match key("file") {
            Some(name) if name.ends_with(".rs") => fs::read_to_string(solutions.join(name)).ok(),
            _ => Some(reference.replace(key("replace")?, key("with")?)),
        }
    };
    let mistakes = file.get("mistakes").and_then(toml::Value::as_array);
    mistakes.into_iter().flatten().filter_map(text).collect()
}

/// One table of a file in the language's folder, or the whole file.
fn setting<T: DeserializeOwned>(file: &str, table: Option<&str>) -> T {
    let text = fs::read_to_string(format!("languages/rust/{file}")).unwrap_or_default();
    let read = text.parse::<Table>().and_then(|whole| match table {
        Some(table) => whole[table].clone().try_into(),
        None => whole.try_into(),
    });
    read.unwrap_or_else(|error| panic!("languages/rust/{file}: {error}"))
}

fn signature(spec: &Path) -> Option<Signature> {
    let spec: Table = fs::read_to_string(spec).ok()?.parse().ok()?;
    let param = |table: &toml::Value| {
        let ty: Type = table.get("type")?.as_str()?.parse().ok()?;
        Some((table.get("name")?.as_str()?.to_owned(), ty))
    };
    let params: Vec<_> =
        spec.get("params")?.as_array()?.iter().map(param).collect::<Option<_>>()?;
    let output = match spec.get("in_place").and_then(toml::Value::as_str) {
        Some(changed) => Output::InPlace(params.iter().position(|(name, _)| name == changed)?),
        None => Output::Returns(spec.get("returns")?.as_str()?.parse().ok()?),
    };
    Some(Signature {
        function: spec.get("function")?.as_str()?.to_owned(),
        params,
        output,
        is_unchecked: false,
    })
}

/// A rustc command for the target that kata is being built for.
fn rustc(out: &Path) -> Command {
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.args(["--edition=2024", "-Awarnings", "--target", &variable("TARGET")]);
    rustc.arg("-L").arg(out);
    rustc.args(std::env::var("RUSTC_LINKER").ok().map(|linker| format!("-Clinker={linker}")));
    rustc.arg(format!("--remap-path-prefix={}=", out.display()));
    rustc
}

fn write(path: &Path, text: &str) {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and(fs::write(path, text));
    written.unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
}
