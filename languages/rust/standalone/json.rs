//! Converts between JSON, in which a tree is a list in level order, and the judge's bytes (see
//! src/value/wire.rs).

use crate::wire::{Input, give};

/// As in src/value/wire.rs. Without a limit, a cycle would be followed for ever.
const MAX_NODES: usize = 2_000_000;
/// The characters that JSON writes after a backslash, and those that they stand for.
const ESCAPES: [(char, char); 7] =
    [('"', '"'), ('\\', '\\'), ('b', '\x08'), ('f', '\x0c'), ('n', '\n'), ('r', '\r'), ('t', '\t')];

/// Returns None unless `text` is an object with a value for each of the types.
pub fn to_wire(text: &str, types: &[&str]) -> Option<Vec<u8>> {
    let (mut json, mut bytes) = (Json(text), Vec::new());
    json.expect("{")?;
    for code in types {
        json.string()?;
        bytes.extend(json.value(code)?);
    }
    json.expect("}").map(|()| bytes)
}

/// The text that is still to be read. Its types are known, so commas and colons count as spaces.
struct Json<'a>(&'a str);

impl Json<'_> {
    fn expect(&mut self, token: &str) -> Option<()> {
        self.0 =
            self.0.trim_start_matches([' ', '\t', '\r', '\n', ',', ':']).strip_prefix(token)?;
        Some(())
    }

    fn skip(&mut self, token: &str) -> bool {
        self.expect(token).is_some()
    }

    fn number<T: std::str::FromStr>(&mut self) -> Option<T> {
        self.expect("")?;
        let digits;
        (digits, self.0) = self.0.split_at(self.0.find(|c| !"+-.eE0123456789".contains(c))?);
        digits.parse().ok()
    }

    fn string(&mut self) -> Option<String> {
        self.expect("\"")?;
        let (mut text, mut rest) = (String::new(), self.0.chars());
        loop {
            text.push(match rest.next()? {
                '"' => break,
                '\\' => match rest.next()? {
                    'u' => {
                        let digits: String = rest.by_ref().take(4).collect();
                        char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
                    }
                    letter => ESCAPES.iter().find(|it| it.0 == letter).map_or(letter, |it| it.1),
                },
                plain => plain,
            });
        }
        self.0 = rest.as_str();
        Some(text)
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        self.expect("[")?;
        std::iter::from_fn(|| (!self.skip("]")).then(|| item(self))).collect()
    }

    fn value(&mut self, code: &str) -> Option<Vec<u8>> {
        let counted = |items: Vec<Vec<u8>>| [give::<i32, _>(items.len()), items.concat()].concat();
        Some(match code.split_at(1) {
            ("?", _) if self.skip("null") => vec![0],
            ("?", inner) => [vec![1], self.value(inner)?].concat(),
            ("[", item) => counted(self.list(|json| json.value(item))?),
            ("i", _) => self.number::<i32>()?.to_le_bytes().into(),
            ("l", _) => self.number::<i64>()?.to_le_bytes().into(),
            // NaN and the infinities are strings.
            ("f", _) => give::<f64, f64>(self.number().or_else(|| self.string()?.parse().ok())?),
            ("n", _) => self.value("[i")?,
            ("b", _) if self.skip("true") => vec![1],
            ("b", _) => self.expect("false").map(|()| vec![0])?,
            ("c", _) => give::<char, char>(self.string()?.parse().ok()?),
            ("s", _) => give::<String, _>(self.string()?),
            _ => counted(self.tree()?.iter().map(|it| it.map(i32::to_le_bytes).concat()).collect()),
        })
    }

    /// Each node is its value and the positions of its children.
    fn tree(&mut self) -> Option<Vec<[i32; 3]>> {
        let items =
            self.list(|json| if json.skip("null") { Some(None) } else { json.number().map(Some) })?;
        let mut nodes: Vec<[i32; 3]> = Vec::new();
        for (at, value) in items.into_iter().enumerate().filter_map(|(at, it)| Some((at, it?))) {
            if let Some(slot) = at.checked_sub(1) {
                nodes.get_mut(slot / 2)?[1 + slot % 2] = nodes.len() as i32;
            }
            nodes.push([value, -1, -1]);
        }
        Some(nodes)
    }
}

/// Returns None if a tree in it has a cycle.
pub fn from_wire(bytes: &mut Input<'_>, code: &str) -> Option<String> {
    let listed = |items: Vec<String>| format!("[{}]", items.join(","));
    Some(match code.split_at(1) {
        ("?", _) if !bytes.take::<bool, bool>() => "null".to_owned(),
        ("?", inner) => from_wire(bytes, inner)?,
        ("[", item) => listed(
            (0..bytes.take::<i32, i32>()).map(|_| from_wire(bytes, item)).collect::<Option<_>>()?,
        ),
        ("i", _) => bytes.take::<i32, i32>().to_string(),
        ("l", _) => bytes.take::<i64, i64>().to_string(),
        ("f", _) => match bytes.take::<f64, f64>() {
            number if number.is_finite() => format!("{number:?}"),
            number => quoted(&number.to_string().replace("inf", "Infinity")),
        },
        ("n", _) => from_wire(bytes, "[i")?,
        ("b", _) => bytes.take::<bool, bool>().to_string(),
        ("c", _) => quoted(&bytes.take::<char, char>().to_string()),
        ("s", _) => quoted(&bytes.take::<String, String>()),
        _ => listed(level_order(bytes)?),
    })
}

fn quoted(text: &str) -> String {
    let spelt = |character: char| match ESCAPES.iter().find(|it| it.1 == character) {
        Some((letter, _)) => format!("\\{letter}"),
        None if character < ' ' => format!("\\u{:04x}", u32::from(character)),
        None => character.to_string(),
    };
    format!("\"{}\"", text.chars().map(spelt).collect::<String>())
}

fn level_order(bytes: &mut Input<'_>) -> Option<Vec<String>> {
    let nodes: Vec<[i32; 3]> =
        (0..bytes.take::<i32, i32>()).map(|_| [(); 3].map(|()| bytes.take::<i32, i32>())).collect();
    let node = |position: i32| nodes.get(usize::try_from(position).ok()?);
    let mut queue = vec![node(0)];
    let mut seen = 0;
    while let Some(&next) = queue.get(seen) {
        queue.extend(next.into_iter().flat_map(|[_, left, right]| [node(*left), node(*right)]));
        seen += 1;
        if seen > 2 * MAX_NODES {
            return None;
        }
    }
    while queue.pop_if(|last| last.is_none()).is_some() {}
    Some(queue.iter().map(|it| it.map_or("null".to_owned(), |it| it[0].to_string())).collect())
}
