//! Edits that replace a number, boolean or string literal.

use super::code::{distinct, is_comparison, operator};
use super::names::Type;
use super::{Editor, Slip};
use crate::syntax::{Node, children, words};

/// At most this many of the file's other literals are tried as replacements for one.
const MAX_CONSTANTS: usize = 8;
const MOVES: [&str; 4] = ["U", "D", "L", "R"];

impl<'t> Editor<'t> {
    pub(super) fn other_numbers(&self, node: Node<'t>) {
        let (Ok(number), Some(parent)) = (self.text(node).parse::<i32>(), node.parent()) else {
            return;
        };
        let is_offset = self.is_binary(parent, &["+", "-"]);
        let is_first_value = self.is_first_value(node);
        if is_first_value {
            self.other_first_values(node, number);
        }
        for near in [i64::from(number) - 1, i64::from(number) + 1] {
            if !is_first_value && (near != 0 || !is_offset) {
                let cost = match near {
                    ..0 => 38,
                    // `i + 1` is rarely a mistake for `i + 2`.
                    2 if number == 1 && is_offset => 52,
                    // A larger number is usually a limit, such as the 9 of `range(9)`.
                    _ if number > 2 => 26,
                    _ => 32,
                };
                let quotes_parent = is_offset || ["-", "="].contains(&operator(parent));
                let subject = self.text(if quotes_parent { parent } else { node });
                let blame = Slip::OffByOne.at_cost(cost, subject);
                self.replace(node, near.to_string(), self.in_context(node, blame));
            }
        }
        if !is_offset {
            self.change(node, (-i64::from(number)).to_string(), Slip::Constant, 40);
        }
        // `c ^ 32` toggles the case of an ASCII letter.
        if operator(parent).starts_with('^') && number > 2 {
            self.change(node, "32", Slip::Constant, 24);
        }
        let in_file = self.all(&self.kinds.number).map(|other| self.text(other));
        for other in distinct(["0", "1"].into_iter().chain(in_file)).into_iter().take(MAX_CONSTANTS)
        {
            self.change(node, other, Slip::Constant, 55);
        }
        let wrong_type = |cost| Slip::WrongType.at_cost(cost, self.text(node));
        if !self.tree.is_compiled() && is_comparison(parent) {
            self.replace(node, format!("\"{number}\""), wrong_type(42));
        } else if is_comparison(parent) && (0..10).contains(&number) {
            self.replace(node, format!("'{number}'"), wrong_type(52));
        }
        // An item of a table, such as a direction, is not a mistake for a variable.
        let list = self.ancestors(node).skip(1).find(|it| !self.kinds.unary.has(*it));
        let is_table = |list: Node<'t>| {
            self.kinds.list.has(list)
                && children(list).len() > 1
                && self.names_in(list).next().is_none()
        };
        if list.is_some_and(is_table) {
            return;
        }
        let is_start = number == 0 && self.is_in_loop_header(node) && !is_comparison(parent);
        let counter = self.counter_around(node);
        for name in self.names.maybe_numbers(node.start_byte()) {
            if is_start {
                self.change(node, name, Slip::Constant, 30);
                self.change(node, format!("{name} + 1"), Slip::Constant, 45);
            } else {
                // In a loop over the sizes, `go(at + 1)` is often a mistake for `go(at + size)`.
                let is_step = is_offset && counter == Some(name);
                self.change(node, name, Slip::Constant, if is_step { 38 } else { 52 });
            }
        }
    }

    /// Whether the number is a variable's whole initialiser, as in `best = 0`. A loop's header does not count.
    fn is_first_value(&self, number: Node<'t>) -> bool {
        let holder = |node: Node<'t>| self.parent(self.kinds.whole(node));
        let declares = |own| self.names.variables.iter().any(|it| holder(it.node) == Some(own));
        holder(number).is_some_and(declares) && !self.is_in_loop_header(number)
    }

    /// Tries the first item of each list, and the neighbouring numbers. The first item is likely if the variable is
    /// compared with `<` or `>`, since a maximum that starts at 0 is wrong for negative items.
    fn other_first_values(&self, node: Node<'t>, number: i32) {
        let statement = self.parent(self.kinds.whole(node)).map_or("", |it| self.text(it));
        let blame = |cost| Slip::StartValue.at_cost(cost, statement);
        let name = words(statement).next().unwrap_or_default();
        let orders_it = |test: Node<'t>| {
            operator(test).starts_with(['<', '>'])
                && children(test).iter().any(|it| self.text(*it) == name)
        };
        let is_best_so_far =
            self.all(&self.kinds.binary).any(|it| orders_it(it) && !self.is_in_loop_header(it));
        for list in self.names.visible_of(node.start_byte(), &[Type::Collection]) {
            self.replace(node, format!("{list}[0]"), blame(if is_best_so_far { 28 } else { 60 }));
        }
        for near in [i64::from(number) - 1, i64::from(number) + 1] {
            self.replace(node, near.to_string(), blame(if near < 0 { 38 } else { 28 }));
        }
    }

    /// Edits of booleans, short strings and characters.
    pub(super) fn other_constants(&self, node: Node<'t>) {
        let (text, words) = (self.text(node), self.words);
        let truths = words.booleans();
        // As in `"".join(words)`.
        let is_separator = node.parent().is_some_and(|outer| self.kinds.member.has(outer));
        if node.child_count() == 0 && truths.contains(&text) {
            self.change(node, truths[usize::from(text == words.yes)], Slip::Constant, 37);
        } else if self.kinds.text.has(node) && (self.is_value(node) || is_separator) {
            for other in self.short_texts() {
                if other.starts_with('\'') == text.starts_with('\'') || !self.tree.is_compiled() {
                    self.change(node, other, Slip::Constant, 45);
                }
            }
            let Some((at, quote)) = text.match_indices(['"', '\'']).next() else { return };
            let (prefix, inside) = (&text[..at], text[at..].trim_matches(['"', '\'']));
            let quoted = |other: &str| format!("{prefix}{quote}{other}{quote}");
            for other in nearby_texts(inside) {
                let is_other_case = other.eq_ignore_ascii_case(inside);
                let is_offset = node.parent().is_some_and(|outer| operator(outer) == "-");
                let cost = match is_offset && (is_other_case || other == "0") {
                    // As in `letter - 'a'` and `digit - '0'`.
                    true => 32,
                    false if inside.is_empty() => 32,
                    false => 42,
                };
                self.change(node, quoted(&other), Slip::Constant, cost);
            }
            // The right letter for a move is often nowhere else in the file.
            if MOVES.contains(&inside) {
                let is_absent =
                    |it: &&str| !self.tree.text.contains(&format!("{quote}{it}{quote}"));
                for other in MOVES.into_iter().filter(is_absent) {
                    self.change(node, quoted(other), Slip::Constant, 30);
                }
            }
            // The labels of opposite moves may have been exchanged.
            for other in self.all(&self.kinds.text).filter(|it| it.start_byte() > node.start_byte())
            {
                let pair = [inside, self.text(other).trim_matches(['"', '\''])];
                if pair != [inside; 2]
                    && MOVES.chunks(2).any(|axis| pair.iter().all(|it| axis.contains(it)))
                {
                    let blame = Slip::WrongSide.at_cost(30, text);
                    self.offer(blame, &[node, other], self.exchange(node, other));
                }
            }
            if inside.parse::<u8>().is_ok() {
                self.replace(node, inside, Slip::WrongType.at_cost(46, text));
            }
        }
    }

    pub(super) fn short_texts(&self) -> Vec<&'t str> {
        let texts =
            self.all(&self.kinds.text).map(|node| self.text(node)).filter(|text| text.len() <= 4);
        distinct(texts).into_iter().take(MAX_CONSTANTS).collect()
    }
}

/// Strings that `text` may be a mistake for: for one character, its neighbours and its other case; for a run such as
/// `12345678`, the run with one character more or less.
fn nearby_texts(text: &str) -> Vec<String> {
    let (Some(first), Some(last)) = (text.bytes().next(), text.bytes().last()) else {
        return vec![" ".to_owned()];
    };
    let neighbour = |byte: u8, step: i8| {
        Some(char::from(byte.wrapping_add_signed(step))).filter(char::is_ascii_alphanumeric)
    };
    if !text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return if text.len() == 1 {
            vec![String::new(), " ".to_owned(), ".".to_owned()]
        } else {
            Vec::new()
        };
    }
    let mut texts: Vec<String> = Vec::new();
    if text.len() == 1 {
        texts.extend(
            [-1, 1, -2, 2].into_iter().filter_map(|step| neighbour(first, step)).map(String::from),
        );
        texts.extend([text.to_uppercase(), text.to_lowercase()]);
    } else {
        texts.extend([&text[1..], &text[..text.len() - 1]].map(str::to_owned));
        texts.extend(neighbour(first, -1).map(|before| format!("{before}{text}")));
        texts.extend(neighbour(last, 1).map(|after| format!("{text}{after}")));
    }
    texts
}
