//! Writes many edits of a file into one copy, where a number that is set at run time chooses among them.
//! Mutation testing calls this a mutant schema.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::declarations::declared;
use super::dialect::Switch;
use super::snippet::fill;
use super::{Node, Splice, Tree, ancestors, children, descendants, field_of, leaves, spliced};

/// Temporary markers: a variant is written as `OPEN number OPEN code CLOSE` while the copy is assembled. Valid source
/// code has these characters only in comments and strings.
const OPEN: char = '\u{1}';
const CLOSE: char = '\u{2}';

/// A list needs this many constants to count as a lookup table. A shorter one may be initial state that changes later.
const SMALLEST_TABLE: usize = 4;

pub struct Switched {
    pub text: String,
    /// The edits that could be included, keyed by their numbers.
    pub held: BTreeMap<usize, Footprint>,
    /// For each line of `text`, the number of the edit that it belongs to, or `None` for original code.
    pub variant_by_line: Vec<Option<usize>>,
}

/// The pieces of code that an edit replaces.
#[derive(Clone, Default)]
pub struct Footprint(Vec<Key>);

impl Footprint {
    /// Whether the two edits cannot be switched on together. Each replaces the original code, so an edit of a whole
    /// loop would hide an edit of its body.
    pub fn clashes_with(&self, other: &Footprint) -> bool {
        let clash = |own: &Key, theirs: &Key| {
            own == theirs || own.start < theirs.end.0 && theirs.start < own.end.0
        };
        self.0.iter().any(|own| other.0.iter().any(|theirs| clash(own, theirs)))
    }
}

/// Identifies a [`Unit`]. Keys sort in the order that units are written: by start offset, and outer before inner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    start: usize,
    /// False for a gap between statements, which then sorts before the statement at the same offset.
    is_code: bool,
    end: Reverse<usize>,
    /// A tripwire has a switch of its own, so that it can be on together with an insertion at the same place.
    is_tripwire: bool,
}

/// A piece of code that a switch can replace as a whole: a statement, the gap between two, or an expression.
#[derive(Clone)]
struct Unit {
    range: Range<usize>,
    /// The cast that gives an expression's variants one type, which may be "". `None` for a statement or a gap.
    cast: Option<String>,
    is_block: bool,
}

/// The variants of each unit.
type Variants = BTreeMap<Key, (Unit, Vec<(usize, String)>)>;

impl Tree<'_> {
    /// Whether the edit can share a build with others. An edit of a parameter or a global constant cannot.
    pub fn can_switch(&self, edit: &[Splice]) -> bool {
        !self.is_compiled() || self.units(edit).is_some()
    }

    /// The variables of the declarations that the edit lies in.
    pub fn declared_at(&self, edit: &[Splice]) -> Vec<&str> {
        let names = self.declarations_at(edit).flat_map(|it| declared(self, it));
        names.map(|name| self.text_of(name)).collect()
    }

    /// Whether the edit is in the initialiser of a static variable, which runs only once in each process.
    pub fn is_in_static(&self, edit: &[Splice]) -> bool {
        self.declarations_at(edit).any(|it| self.words_before_value(it).contains(&"static"))
    }

    fn declarations_at(&self, edit: &[Splice]) -> impl Iterator<Item = Node<'_>> {
        edit.iter().filter_map(|Splice { range, .. }| {
            let node = self.root().descendant_for_byte_range(range.start, range.end)?;
            let mut around = ancestors(node).take_while(|it| !self.kinds().block.has(*it));
            around.find(|it| self.kinds().declaration.has(*it))
        })
    }

    /// Whether a compiled solution has global or static variables, which may carry state from one call to the next.
    pub fn has_statics(&self) -> bool {
        let is_static = |node: Node<'_>| {
            let words = self.words_before_value(node);
            let is_global = node.parent() == Some(self.root());
            // In `const char *next`, the pointer itself can still change.
            let is_constant = words.iter().any(|word| ["const", "constexpr"].contains(word))
                && !words.contains(&"*");
            (is_global || words.contains(&"static")) && !is_constant && !self.is_table(node)
        };
        let mut declarations = self.kinds().declaration.find_in(self.root());
        self.is_compiled() && (declarations.any(is_static) || self.text.contains("thread_local"))
    }

    /// Whether this declares a list of constants, such as the four directions, that no statement can change.
    fn is_table(&self, declaration: Node<'_>) -> bool {
        let kinds = self.kinds();
        let [name] = declared(self, declaration)[..] else { return false };
        let items = kinds.list.find_in(declaration).take(1).flat_map(descendants);
        let constants = items.filter(|item| kinds.number.has(*item) || kinds.text.has(*item));
        let assignments = kinds.assignment.find_in(self.root());
        let mut assigned = assignments.filter_map(|it| it.named_child(0)).flat_map(descendants);
        let is_named = |node: &Node<'_>| self.text_of(*node) == self.text_of(name);
        // A call may change the list or an item of it, as `a.push_back(1)` and `swap(a[0], a[1])` do.
        let is_given_to_call = |node: Node<'_>| {
            let outer = ancestors(node).skip(1).skip_while(|it| kinds.subscript.has(*it));
            outer.take(2).any(|it| kinds.call.has(it))
        };
        constants.count() >= SMALLEST_TABLE
            && !assigned.any(|it| is_named(&it))
            && !descendants(self.root()).filter(is_named).any(is_given_to_call)
    }

    fn words_before_value(&self, declaration: Node<'_>) -> Vec<&str> {
        let words = leaves(declaration).map(|leaf| self.text_of(leaf));
        words.take_while(|word| !["=", "(", "{"].contains(word)).collect()
    }

    /// The units that an edit changes, each with its new code.
    fn units(&self, edit: &[Splice]) -> Option<Vec<(Unit, String)>> {
        let edit: Vec<Splice> = edit.iter().map(|splice| self.trimmed(splice)).collect();
        let units = edit.iter().map(|splice| self.unit_around(splice.range.clone()));
        let mut units: Vec<Unit> = units.collect::<Option<_>>()?;
        let touches =
            |a: &Unit, b: &Unit| a.range.start < b.range.end && b.range.start < a.range.end;
        let is_nested = units
            .iter()
            .enumerate()
            .any(|(at, unit)| units[..at].iter().any(|other| touches(unit, other)));
        // A block becomes the unit when a declaration in it changes. The other changes must see that declaration, so
        // all of them are merged into one unit, as overlapping units are.
        if units.len() > 1 && (is_nested || units.iter().any(|unit| unit.is_block)) {
            // A gap just after a loop's `}` is outside the loop, so it is widened to reach into the block that it is in.
            let margin = |unit: &Unit| usize::from(unit.range.is_empty());
            let start = units.iter().map(|unit| unit.range.start - margin(unit)).min()?;
            let end = units.iter().map(|unit| unit.range.end + margin(unit)).max()?;
            units = vec![self.unit_around(start..end)?];
        }
        let code = |unit: &Unit, splices: &[Splice]| {
            let within = Vec::from_iter(splices.iter().map(|it| it.relative_to(unit.range.start)));
            spliced(&self.text[unit.range.clone()], &within)
        };
        // Either one unit has all the splices, or each unit has one.
        let per_unit = if units.len() == 1 { edit.len() } else { 1 };
        let parts = units.into_iter().zip(edit.chunks(per_unit.max(1)));
        Some(parts.map(|(unit, splices)| (unit.clone(), code(&unit, splices))).collect())
    }

    /// Shrinks the splice's range to exclude whitespace at its ends, such as the indentation of a deleted line.
    fn trimmed(&self, splice: &Splice) -> Splice {
        let old = &self.text[splice.range.clone()];
        let start = splice.range.end - old.trim_start().len();
        Splice::new(start..start + old.trim().len(), &splice.text)
    }

    fn unit_around(&self, range: Range<usize>) -> Option<Unit> {
        let kinds = self.kinds();
        let smallest = self.root().descendant_for_byte_range(range.start, range.end)?;
        let encloses =
            |node: &Node<'_>| node.start_byte() < range.start && range.end < node.end_byte();
        if range.is_empty()
            && ancestors(smallest).find(encloses).is_some_and(|node| kinds.block.has(node))
        {
            return Some(Unit { range, cast: None, is_block: false });
        }
        ancestors(smallest).find_map(|node| {
            let cast = if self.is_statement(node) { None } else { Some(self.cast_of(node)?) };
            Some(Unit { range: node.byte_range(), cast, is_block: kinds.block.has(node) })
        })
    }

    fn is_statement(&self, node: Node<'_>) -> bool {
        let kinds = self.kinds();
        let Some(parent) = node.parent() else { return false };
        let stands_alone = kinds.block.has(node)
            || kinds.block.has(parent)
            || node.kind().ends_with("_statement")
                && kinds.r#loop.has(parent) == (field_of(node) == Some("body"));
        stands_alone
            && node.is_named()
            && !node.is_extra()
            && !kinds.switch.has(parent)
            // A label has to stay on its loop, and a switch cannot go in a `for` header.
            && !kinds.label.has(parent)
            && !matches!(field_of(node), Some("initializer" | "update"))
            && !kinds.declaration.has(node)
            && !kinds.definition.has(node)
            && !ancestors(node).any(|outer| kinds.constant.has(outer))
    }

    /// The cast for switching `node` as an expression. Returns `None` unless the node is a condition, a variable's
    /// initialiser, or an item of one.
    fn cast_of(&self, node: Node<'_>) -> Option<String> {
        let (kinds, switch) = (self.kinds(), self.dialect().switch.as_ref()?);
        let mut around = ancestors(node).skip(1).take(2);
        if around.any(|outer| self.test_of(outer) == Some(node)) {
            return Some(switch.test_cast.clone());
        }
        let is_list = |node: Node<'_>| kinds.value_list.has(node);
        let value = ancestors(node).find(|inner| !inner.parent().is_some_and(is_list))?;
        let declaration = ancestors(value).take(3).find(|outer| kinds.declaration.has(*outer))?;
        let words = self.words_before_value(declaration);
        let has_any = |wanted: &[String]| wanted.iter().any(|word| words.contains(&word.as_str()));
        let is_constant =
            has_any(&switch.fixed) || kinds.number.has(value) && has_any(&switch.fixed_numbers);
        let can_vary = matches!(field_of(value), Some("value" | "default_value"))
            && node.is_named()
            && !is_list(node)
            && !is_constant
            && declaration.parent() != Some(self.root())
            && !descendants(node).any(|inner| kinds.function.has(inner));
        let declared = children(declaration).into_iter().find(|child| kinds.primitive.has(*child));
        can_vary.then(|| match declared.filter(|_| node == value && !words.contains(&"[")) {
            Some(declared) => fill(&switch.primitive_cast, &[("type", self.text_of(declared))]),
            None => fill(&switch.cast, &[("original", self.text_of(node))]),
        })
    }
}

/// Writes the copy. Each edit is paired with the number that selects it. Any other number selects the original.
pub fn switched(tree: &Tree<'_>, edits: &[(usize, &[Splice])]) -> Switched {
    let (mut variants, mut held) = (Variants::new(), BTreeMap::<usize, Footprint>::new());
    for &(number, edit) in edits {
        let Some(units) = tree.units(edit) else { continue };
        let footprint = held.entry(number).or_default();
        for (unit, code) in units {
            let key = Key {
                start: unit.range.start,
                is_code: !unit.range.is_empty(),
                end: Reverse(unit.range.end),
                is_tripwire: unit.range.is_empty() && code.trim() == tree.dialect().words.stall,
            };
            footprint.0.push(key);
            let codes = &mut variants.entry(key).or_insert((unit, Vec::new())).1;
            match codes.last_mut().filter(|(last, _)| *last == number) {
                Some((_, earlier)) => *earlier += &code,
                None => codes.push((number, code)),
            }
        }
    }
    let no_switch = Switch::default();
    let switch = tree.dialect().switch.as_ref().unwrap_or(&no_switch);
    let mut units = variants.into_values().peekable();
    let marked = write(tree.text, 0..tree.text.len(), switch, &mut units);

    let (mut text, mut variant_by_line, mut current) = (String::new(), Vec::new(), None);
    for line in marked.split_inclusive('\n') {
        let mut code = line;
        if let Some((number, rest)) = line.strip_prefix(OPEN).and_then(|line| line.split_once(OPEN))
        {
            (current, code) = (number.parse().ok(), rest);
        }
        variant_by_line.push(current);
        current = current.filter(|_| !code.contains(CLOSE));
        text.extend(code.chars().filter(|character| *character != CLOSE));
    }
    Switched { text, held, variant_by_line }
}

/// The text of `range`, with a switch in place of each of the next units that lie in it. Each variant
/// starts a line, so that a compiler's error can be traced to it.
fn write(
    text: &str,
    range: Range<usize>,
    switch: &Switch,
    units: &mut std::iter::Peekable<impl Iterator<Item = (Unit, Vec<(usize, String)>)>>,
) -> String {
    let (mut written, mut copied) = (String::new(), range.start);
    while let Some((unit, codes)) = units.next_if(|(unit, _)| unit.range.start < range.end) {
        let (whole, each) =
            if unit.cast.is_some() { &switch.expression } else { &switch.statement };
        let cast = unit.cast.as_deref().unwrap_or_default();
        let variant = |(number, code): &(usize, String)| {
            let code =
                fill(each, &[("number", &number.to_string()), ("code", code), ("cast", cast)]);
            format!("\n{OPEN}{number}{OPEN}{code}{CLOSE}")
        };
        let numbers: Vec<String> = codes.iter().map(|(number, _)| number.to_string()).collect();
        let original = write(text, unit.range.clone(), switch, units);
        written += &text[copied..unit.range.start];
        // A gap may be at the end of a line comment, or before a statement that has to start a line.
        let gap_break = if unit.range.is_empty() { "\n" } else { "" };
        written += gap_break;
        written += &fill(
            whole,
            &[
                ("original", &original),
                ("variants", &codes.iter().map(variant).collect::<String>()),
                ("numbers", &numbers.join(" | ")),
                ("cast", cast),
            ],
        );
        written += gap_break;
        copied = unit.range.end;
    }
    written + &text[copied..range.end]
}

#[cfg(test)]
mod tests {
    use super::{Splice, Tree, switched};
    use crate::program::Language;

    #[test]
    fn edits_clash_only_if_one_replaces_the_code_of_the_other() {
        let text = "int f(int n) { while (n > 0) { n -= 2; } return n; }";
        let tree = Tree::parse(Language::named("c").unwrap().grammar, text);
        let edit = |old: &str, new: &str| {
            let start = text.find(old).unwrap();
            [Splice::new(start..start + old.len(), new)]
        };
        let edits =
            [edit("> ", ">="), edit("-= 2", "-= 1"), edit("-= 2", "+= 2"), edit("while", "if")];
        let numbered = Vec::from_iter(edits.iter().map(|edit| &edit[..]).enumerate());
        let held = switched(&tree, &numbered).held;
        let clashes = |one: usize, other: usize| held[&one].clashes_with(&held[&other]);
        assert_eq!([clashes(0, 1), clashes(1, 2), clashes(3, 1)], [false, true, true]);
    }

    #[test]
    fn statements_that_are_moved_out_of_a_loop_are_outside_it_in_their_variant() {
        let text = "void f(int n) { while (n--) { a(); b(); c(); } }";
        let tree = Tree::parse(Language::named("c").unwrap().grammar, text);
        let (start, after_loop) = (text.find("b()").unwrap(), text.len() - 2);
        let edit = [Splice::new(start..start + 9, ""), Splice::insertion(after_loop, " b(); c();")];
        let copy = switched(&tree, &[(1, &edit)]).text;
        assert!(copy.contains("while (n--) { a();  } b(); c();"), "{copy}");
    }

    #[test]
    fn a_table_that_is_only_read_leaves_nothing_behind() {
        for (language, text, has_statics) in [
            ("cpp", "int dr[] = {0, 1, 0, -1}; void f(int r) { f(r + dr[0]); }", false),
            ("cpp", "vector<int> a = {0, 0, 0, 0}; void f() { a.push_back(1); }", true),
            ("cpp", "int a[] = {1, 2, 3, 4}; void f() { swap(a[0], a[1]); }", true),
            ("cpp", "constexpr int N = 9; const int M = 3;", false),
            ("cpp", "int constraints[9];", true),
            ("cpp", "const char *next;", true),
            (
                "go",
                "var dirs = []int{0, 1, 0, -1}\nfunc f() (s int) { s += dirs[0]; return }",
                false,
            ),
            ("go", "var dirs = []int{0, 1, 0, -1}\nfunc f() { dirs[0]++ }", true),
            ("go", "var found = []int{}\nfunc f() { g(&found) }", true),
        ] {
            let tree = Tree::parse(Language::named(language).unwrap().grammar, text);
            assert_eq!(tree.has_statics(), has_statics, "{text}");
        }
    }
}
