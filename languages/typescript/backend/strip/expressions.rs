//! Types inside expressions, where spaces alone could change what the code means.

use super::output::Output;
use super::{is_word_character, part, skip_blanks};
use crate::syntax::{Grammar, Node, Tree, children, descendants};

/// The operators that bind more tightly than `as` does, and those that bind as tightly.
const TIGHTER: [&str; 9] = ["**", "*", "/", "%", "+", "-", "<<", ">>", ">>>"];
const AS_TIGHT: [&str; 6] = ["<", ">", "<=", ">=", "in", "instanceof"];

/// `x as T` and `x satisfies T`.
pub fn cast(output: &mut Output<'_>, node: Node<'_>) {
    let Some(keyword) = part(node, "as").or_else(|| part(node, "satisfies")) else { return };
    if children(node).last().is_some_and(Node::has_error) && node.named_child_count() > 1 {
        return;
    }
    let rest = skip_blanks(&output.tree.text[node.end_byte()..]);
    // `a + b as number * c` means `(a + b) * c`.
    let is_operand = TIGHTER.iter().any(|operator| rest.starts_with(operator))
        && !["++", "--"].iter().any(|operator| rest.starts_with(operator));
    let start = is_operand.then(|| start_of_compound_operand(node)).flatten();
    if let Some(start) = start {
        output.insert(start, "(");
    }
    let closing = if start.is_some() { ")" } else { "" };
    output.overwrite(keyword.start_byte()..node.end_byte(), closing);
}

/// Where the value that is cast starts, if it holds an operator. The grammar gives `as` the wrong
/// precedence, so that is not always where the node starts.
fn start_of_compound_operand(cast: Node<'_>) -> Option<usize> {
    let binds = |node: Node<'_>| {
        let operator = node.child_by_field_name("operator").map_or("", |it| it.kind());
        node.kind() == "unary_expression"
            || node.kind() == "binary_expression"
                && (TIGHTER.contains(&operator) || AS_TIGHT.contains(&operator))
    };
    let mut operand = cast;
    loop {
        operand = match operand.kind() {
            "as_expression" | "satisfies_expression" => operand.named_child(0)?,
            "binary_expression" if !binds(operand) => operand.child_by_field_name("right")?,
            _ => break,
        };
    }
    if operand.start_byte() == cast.start_byte() {
        let mut inner = cast;
        while let Some(outer) = inner.parent().filter(|outer| binds(*outer)) {
            if outer.start_byte() < inner.start_byte() {
                operand = outer;
            }
            inner = outer;
        }
    }
    binds(operand).then(|| operand.start_byte())
}

/// `<T>x`. Without its type, `() => <T>{}` would have a block, and `return <T>` could end its line.
pub fn assertion(output: &mut Output<'_>, node: Node<'_>) {
    let [ty, value] = children(node)[..] else { return };
    let code = output.text_of(value);
    let is_like_statement = ["{", "function", "class"].iter().any(|word| code.starts_with(word));
    if is_like_statement || value.start_position().row > node.start_position().row {
        output.overwrite(ty.byte_range(), "(");
        output.insert(value.end_byte(), ")");
    }
}

/// No line may end between `async` or `return` and an arrow's parameters, nor between those and
/// the `=>`. So the brackets move out, past any type that spans lines.
pub fn arrow(output: &mut Output<'_>, node: Node<'_>) {
    let field = |name| node.child_by_field_name(name).filter(|it| !it.has_error());
    let Some(list) = node.child_by_field_name("parameters") else { return };
    if let Some(generics) = field("type_parameters")
        && generics.start_position().row < list.start_position().row
    {
        output.overwrite(generics.start_byte()..list.start_byte() + 1, "(");
    }
    if let Some(result) = field("return_type")
        && list.end_position().row < result.end_position().row
    {
        output.overwrite(list.end_byte() - 1..result.end_byte(), "");
        output.insert(result.end_byte(), ")");
    }
}

/// Whether TypeScript too takes these for type arguments. The grammar sees some in comparisons, such
/// as `row < 0 || row > (size - 1)`.
pub fn are_type_arguments(tree: &Tree<'_>, node: Node<'_>, parent: Node<'_>) -> bool {
    if parent.kind() == "extends_clause" {
        return true;
    }
    let is_operator = |token: Node<'_>| match token.kind() {
        "|" | "&" => ["||", "&&"].iter().any(|it| tree.text[token.start_byte()..].starts_with(it)),
        kind => matches!(kind, "flow_maybe_type" | "existential_type"),
    };
    !descendants(node).any(is_operator) && may_follow_type_arguments(&tree.text[node.end_byte()..])
}

fn may_follow_type_arguments(after: &str) -> bool {
    let rest = skip_blanks(after);
    let word = rest.split(|c| !is_word_character(c)).next();
    let starts_value = rest.starts_with(['[', '{', '"', '\'', '~', '#'])
        || rest.starts_with('!') && !rest.starts_with("!=")
        || !matches!(word, None | Some("" | "as" | "satisfies" | "in" | "instanceof"));
    let is_on_later_line = after[..after.len() - rest.len()].contains('\n');
    !after.starts_with('=')
        && !rest.starts_with(['+', '-', '<', '>'])
        && (is_on_later_line || !starts_value)
}

/// Erases the type arguments of a call that the grammar took for two comparisons, as it may with
/// `f<T>(x)`. TypeScript takes it for a call whenever it can.
pub fn generic_call(grammar: &Grammar, output: &mut Output<'_>, comparison: Node<'_>) {
    let operator = comparison.child_by_field_name("operator");
    let Some(open) = operator.filter(|it| matches!(it.kind(), "<" | "<<")) else { return };
    let code = &output.tree.text[open.start_byte()..];
    let Some(length) = length_in_angle_brackets(code) else { return };
    if !may_follow_type_arguments(&code[length..]) {
        return;
    }
    let alias = format!("type A = B< {};", &code[1..length]);
    let tree = Tree::parse(grammar, &alias);
    let arguments = descendants(tree.root()).find(|node| node.kind() == "type_arguments");
    if !tree.has_errors()
        && arguments.is_some_and(|node| {
            node.byte_range().len() == length + 1 && are_type_arguments(&tree, node, tree.root())
        })
    {
        output.overwrite(open.start_byte()..open.start_byte() + length, "");
    }
}

/// `code` starts with `<`. Returns the length up to the matching `>`, or None if the text between is clearly not a
/// type.
pub fn length_in_angle_brackets(code: &str) -> Option<usize> {
    const LONGEST: usize = 400;
    let (mut angles, mut brackets, mut previous) = (0_usize, 0_usize, b' ');
    for (offset, byte) in code.bytes().enumerate().take(LONGEST) {
        match byte {
            b'<' => angles += 1,
            b'>' if previous != b'=' => angles -= 1,
            b'(' | b'[' | b'{' => brackets += 1,
            b')' | b']' | b'}' => brackets = brackets.checked_sub(1)?,
            b'|' | b'&' if previous == byte => return None,
            b';' if brackets == 0 => return None,
            _ => {}
        }
        if angles == 0 {
            return Some(offset + 1);
        }
        previous = byte;
    }
    None
}
