//! What LeetCode gives a Java solution beyond a plain JDK: imports, `Pair`, and Java 21's list methods.

use std::path::Path;
use std::{fs, io};

use super::LANGUAGE;
use crate::program::Diagnostic;
use crate::syntax::{Node, Tree, descendants, with_insertions};

/// The path and text of each class. javac compiles one only if the solution turns out to use it.
pub const CLASSES: [(&str, &str); 2] = [
    ("javafx/util/Pair.java", include_str!("../supplied/javafx/util/Pair.java")),
    ("KataList.java", include_str!("../supplied/KataList.java")),
];

const PACKAGES: &str =
    "java.io java.math java.util java.util.concurrent.atomic java.util.function java.util.stream";
/// javac reads the contents of each imported package, so these are imported only into a file that has
/// one of their words.
const RARE_PACKAGES: [(&str, &str); 4] = [
    ("javafx.util", "Pair"),
    ("java.util.regex", "Pattern Matcher"),
    ("java.util.concurrent.locks", "Lock Condition"),
    (
        "java.util.concurrent",
        "Concurrent Blocking CopyOnWrite Executor Execution Future Callable ForkJoin RecursiveTask \
         RecursiveAction Semaphore CountDownLatch CyclicBarrier ThreadLocalRandom TimeUnit",
    ),
];

const LIST_METHODS: [&str; 7] =
    ["addFirst", "addLast", "getFirst", "getLast", "removeFirst", "removeLast", "reversed"];
const LIST_TYPES: [&str; 6] =
    ["List", "ArrayList", "LinkedList", "Stack", "Vector", "CopyOnWriteArrayList"];

/// The imports that LeetCode adds, on one line. The harness subtracts that line from line numbers. Each import ends in
/// `*`, so the file's own class wins over a library class of the same name.
pub fn imports(code: &str) -> String {
    let is_named = |words: &str| words.split_whitespace().any(|word| code.contains(word));
    let rare = RARE_PACKAGES.into_iter().filter(|(_, words)| is_named(words));
    let packages = PACKAGES.split(' ').chain(rare.map(|(package, _)| package));
    packages.map(|package| format!("import {package}.*; ")).collect::<String>() + "\n"
}

/// Puts the classes that `code` may name where javac will look for them.
pub fn write_classes(folder: &Path, code: &str) -> io::Result<()> {
    for (path, text) in CLASSES {
        let mut names = path.trim_end_matches(".java").split('/').filter(|name| *name != "util");
        if names.any(|name| code.contains(name)) {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, text)?;
        }
    }
    Ok(())
}

/// `code` with `KataList` put round each list on which javac found no `removeLast` or the like. Nothing
/// if it has no such error, as with Java 21 or later. No line moves.
pub fn with_list_methods(code: &str, errors: &[Diagnostic]) -> Option<String> {
    let places: Vec<(usize, usize)> = errors
        .iter()
        .filter(|error| lacks_list_method(error))
        .filter_map(|error| error.place.line.zip(error.place.column))
        .collect();
    if places.is_empty() {
        return None;
    }
    // javac points at the dot.
    let is_at_fault = |dot: Node<'_>| {
        let (start, point) = (dot.start_byte(), dot.start_position());
        let column = code[start - point.column..start].chars().count();
        dot.kind() == "." && places.contains(&(point.row + 1, column + 1))
    };
    let tree = Tree::parse(LANGUAGE.grammar, code);
    let mut insertions = Vec::new();
    for call in descendants(tree.root()).filter(|node| node.kind() == "method_invocation") {
        if let Some(list) = call.child_by_field_name("object")
            && list.kind() != "super"
            && call.children(&mut call.walk()).any(is_at_fault)
        {
            insertions.push((list.start_byte(), "KataList.of(".to_owned()));
            insertions.push((list.end_byte(), ")".to_owned()));
        }
    }
    (!insertions.is_empty()).then(|| with_insertions(code, insertions))
}

/// Its notes are like `symbol: method getLast()` and `location: variable path of type List<Integer>`.
fn lacks_list_method(error: &Diagnostic) -> bool {
    let last_word = |label: &str, end: char| {
        let note = error.notes.iter().find_map(|note| note.trim().strip_prefix(label))?;
        note.split(end).next()?.rsplit([' ', '.']).next()
    };
    last_word("symbol:", '(').is_some_and(|method| LIST_METHODS.contains(&method))
        && last_word("location:", '<').is_some_and(|ty| LIST_TYPES.contains(&ty))
}
