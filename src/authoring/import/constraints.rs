//! Turns a page's constraints into bounds. A constraint counts as understood only if every word of it
//! is, since an input that breaks one could fail a right solution.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::value::{Signature, Type};
use crate::wording::same_name;

pub type Span = [Option<i64>; 2];

/// What the constraints say of one parameter.
#[derive(Clone, Default)]
pub struct Rules {
    /// Of the value itself, and of each of its items.
    pub lengths: [Span; 2],
    pub range: Span,
    /// As they are typed.
    pub values: Vec<String>,
    /// All its rows have one length.
    pub is_grid: bool,
    pub is_square: bool,
    pub is_distinct: bool,
    pub is_sorted: bool,
}

#[derive(Default)]
pub struct Reading {
    pub rules: Vec<Rules>,
    pub unread: Vec<String>,
    pub notes: Vec<String>,
}

/// A quantity that a constraint can bound.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    /// Of the parameter at this position, or at level 1 of its items.
    Length(usize, usize),
    Scalars(usize),
}

macro_rules! patterns {
    ($($name:ident = $pattern:literal;)*) => {
        $(static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).unwrap());)*
    };
}

patterns! {
    SUBJECT = r"^(?:len\((\w+)((?:\[\w\])*)\)|(\w+)((?:\[\w\])*)(\.length(?:\(\))?|\.size\(\)|\.len\(\))?)$";
    NUMBER = r"^(-)?(?:(\d+)[*x])?(\d+)(?:\^(\d+))?(?:([-+])(\d+))?$";
    COMPARISON = r"\s*(<=|==|<|=)\s*";
    NODES = r"(?i)^the number of (?:the )?nodes in (?:the|each|both) trees? (?:is|will be) in the range \[(.+), ?(.+)\]$";
    DISTINCT = r"(?i)^(?:all )?(?:the )?(?:\w+ (?:of|in) (?:the array )?)?(\w+)(?:\[i\])? (?:are|is) (?:pairwise )?(?:unique|distinct)$";
    SORTED = r"(?i)^(\w+) is (?:sorted in |in )?(?:an? )?(ascending|non-decreasing|increasing|strictly increasing)(?: order)?$";
    ALPHABET = r"(?i)^(.+?) (?:only )?(?:consists?|contains?|is|are)(?: only)?(?: of)?(?: only)?(?: either)? (.+?)(?: only)?$";
    SYMBOLS = r#"(?i)^(?:[\s,]+|(?:and/or|and|or|an?|the|only|characters?)\b|in the range \['?(.)'?, ?'?(.)'?\]|(?:digits? )?'?(\w)'? ?(?:-|to) ?'?(\w)\b'?|(lower[- ]?case(?: and upper[- ]?case)?|upper[- ]?case(?: and lower[- ]?case)?|english)(?: english)? letters?|(digits?)|(spaces?)|'(.)'|"(.)"|(-?\d+))"#;
    SUPERSCRIPT = r"[⁰¹²³⁴-⁹]+";
    THOUSANDS = r"(\d),(\d{3})\b";
}

pub fn read(signature: &Signature, constraints: &[String]) -> Reading {
    let lines: Vec<String> = constraints.iter().map(|line| normalised(line)).collect();
    let mut reader = Reader {
        signature,
        reading: Reading {
            rules: vec![Rules::default(); signature.params.len()],
            ..Reading::default()
        },
        symbols: HashMap::new(),
        is_flattened: !lines.iter().any(|line| line.contains('^')),
    };
    // A symbol may be defined below the line that bounds it.
    let is_definition: Vec<bool> =
        lines.iter().map(|line| reader.definition(line).is_some()).collect();
    for ((line, original), is_definition) in lines.iter().zip(constraints).zip(is_definition) {
        let is_read = is_definition
            || [Reader::comparison, Reader::nodes, Reader::order, Reader::alphabet]
                .iter()
                .any(|read| read(&mut reader, line).is_some());
        reader.reading.unread.extend((!is_read).then(|| original.clone()));
    }
    reader.reading
}

fn normalised(line: &str) -> String {
    let raised = |digits: &regex::Captures<'_>| {
        let lowered =
            digits[0].chars().filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|it| it == digit));
        lowered.fold("^".to_owned(), |text, digit| format!("{text}{digit}"))
    };
    let spellings = [
        ("≤", "<="),
        ("−", "-"),
        ("–", "-"),
        ("×", "*"),
        ("·", "*"),
        ("<sup>", "^"),
        ("</sup>", ""),
        ("10**", "10^"),
        ("2**", "2^"),
        ("**", ""),
        ("\\le ", "<= "),
        ("\\leq", "<="),
        ("$", ""),
        ("{", ""),
        ("}", ""),
    ];
    // Braces and dollars are LaTeX's, unless they are quoted as characters.
    let spellings = spellings.iter().filter(|(old, _)| !line.contains(&format!("'{old}'")));
    let line = spellings
        .fold(SUPERSCRIPT.replace_all(line, raised).into_owned(), |line, (old, new)| {
            line.replace(old, new)
        });
    let line = if line.contains('[') && !line.contains('<') {
        line
    } else {
        THOUSANDS.replace_all(&THOUSANDS.replace_all(&line, "$1$2"), "$1$2").into_owned()
    };
    line.trim().trim_end_matches('.').to_owned()
}

struct Reader<'a> {
    signature: &'a Signature,
    reading: Reading,
    /// The names that lengths are given, as in `n == nums.length`.
    symbols: HashMap<String, Vec<Measure>>,
    /// The page shows no power, so any that it had have lost their superscripts.
    is_flattened: bool,
}

impl Reader<'_> {
    fn param(&self, name: &str) -> Option<usize> {
        self.signature.params.iter().position(|(own, _)| same_name(own, name))
    }

    fn ty(&self, param: usize) -> &Type {
        self.signature.params[param].1.present()
    }

    fn tree(&self) -> Option<Vec<usize>> {
        let trees = (0..self.signature.params.len()).filter(|at| *self.ty(*at) == Type::Tree);
        Some(trees.collect::<Vec<_>>()).filter(|trees| !trees.is_empty())
    }

    fn measures(&self, subject: &str) -> Option<Vec<Measure>> {
        if subject.eq_ignore_ascii_case("node.val") {
            return Some(self.tree()?.into_iter().map(Measure::Scalars).collect());
        }
        let Some(parts) = SUBJECT.captures(subject).filter(|_| !self.symbols.contains_key(subject))
        else {
            return self.symbols.get(subject).cloned();
        };
        let (name, indices) =
            (parts.get(1).or(parts.get(3))?.as_str(), parts.get(2).or(parts.get(4))?.as_str());
        let (param, level) = (self.param(name)?, indices.matches('[').count());
        let (ty, is_length) = (self.ty(param), parts.get(1).or(parts.get(5)).is_some());
        // `edges[i][0]` is one item of each row, which bounds cannot single out.
        let names_any = is_length || !indices.contains(|c: char| c.is_ascii_digit());
        let is_number = level == ty.depth() && matches!(ty.scalar(), Type::Int | Type::Long);
        match is_length {
            true if level < ty.depth().min(2) => Some(vec![Measure::Length(param, level)]),
            false if is_number && names_any => Some(vec![Measure::Scalars(param)]),
            _ => None,
        }
    }

    /// `n == board.length == board[i].length`. Lengths of two parameters cannot be tied together.
    fn definition(&mut self, line: &str) -> Option<()> {
        let sides: Vec<&str> =
            line.split("==").flat_map(|side| side.split(" = ")).map(str::trim).collect();
        let is_symbol = |side: &&str| {
            side.len() <= 4 && side.chars().all(char::is_alphabetic) && self.param(side).is_none()
        };
        let symbol = sides.iter().copied().find(is_symbol).filter(|_| sides.len() > 1)?;
        let others = sides.iter().filter(|side| **side != symbol).map(|side| self.measures(side));
        let mut measures: Vec<Measure> = others.collect::<Option<Vec<_>>>()?.concat();
        measures.extend(self.symbols.get(symbol).into_iter().flatten());
        self.symbols.insert(symbol.to_owned(), measures.clone());
        self.tie(&measures)
    }

    /// Notes that these are all equal, if bounds can say that.
    fn tie(&mut self, measures: &[Measure]) -> Option<()> {
        let &Measure::Length(param, _) = measures.first()? else { return None };
        let [has_rows, has_cols] =
            [0, 1].map(|level| measures.contains(&Measure::Length(param, level)));
        let is_one_param =
            measures.iter().all(|it| matches!(it, Measure::Length(other, _) if *other == param));
        let can_be_grid =
            matches!(self.ty(param).item(), Some(Type::List(cell)) if cell.is_scalar());
        (is_one_param && (can_be_grid || !has_cols)).then_some(())?;
        self.reading.rules[param].is_grid |= has_cols;
        self.reading.rules[param].is_square |= has_rows && has_cols;
        Some(())
    }

    fn number(&mut self, text: &str) -> Option<i64> {
        let packed = text.replace(' ', "");
        let parts = NUMBER.captures(&packed)?;
        let part =
            |at: usize| parts.get(at).and_then(|digits| digits.as_str().parse::<i128>().ok());
        let (mut base, mut power) = (part(3)?, part(4).unwrap_or(1));
        if self.is_flattened {
            (base, power) = match base {
                103..=109 => (10, base - 100),
                1010..=1018 => (10, base - 1000),
                230..=232 | 263 => (2, base - 200),
                _ => (base, 1),
            };
            let note = format!(
                "`{}` was read as {base}^{power}, since pasting flattens a superscript.",
                &parts[3]
            );
            if power > 1 && !self.reading.notes.contains(&note) {
                self.reading.notes.push(note);
            }
        }
        let size = base.checked_pow(power.try_into().ok()?)?.checked_mul(part(2).unwrap_or(1))?;
        let offset = part(6).unwrap_or(0)
            * if parts.get(5).is_some_and(|sign| sign.as_str() == "-") { -1 } else { 1 };
        (if parts.get(1).is_some() { -size } else { size }).checked_add(offset)?.try_into().ok()
    }

    fn bound(&mut self, measure: Measure, [low, high]: Span) {
        let span = match measure {
            Measure::Length(param, level) => &mut self.reading.rules[param].lengths[level],
            Measure::Scalars(param) => &mut self.reading.rules[param].range,
        };
        *span = [span[0].max(low), span[1].into_iter().chain(high).min()];
    }

    /// `1 <= m, n <= 6`, or `edges[i].length == 2`. Of `1 <= k <= n <= 20` the numbers are kept, but it is
    /// not understood.
    fn comparison(&mut self, line: &str) -> Option<()> {
        let signs: Vec<&str> =
            COMPARISON.find_iter(line).map(|sign| sign.as_str().trim()).collect();
        let terms: Vec<&str> = COMPARISON.split(line).collect();
        let numbers: Vec<Option<i64>> = terms.iter().map(|term| self.number(term)).collect();
        let is_equality = signs.iter().all(|sign| sign.starts_with('='));
        (!signs.is_empty() && (is_equality || signs.iter().all(|sign| sign.starts_with('<'))))
            .then_some(())?;
        let (mut subjects, mut is_understood) = (Vec::new(), true);
        for (at, term) in terms.iter().enumerate().filter(|(at, _)| numbers[*at].is_none()) {
            let strict = |signs: &[&str]| signs.iter().filter(|sign| **sign == "<").count() as i64;
            let low = (0..at)
                .rev()
                .find_map(|other| numbers[other]?.checked_add(strict(&signs[other..at])));
            let high = (at..terms.len())
                .find_map(|other| numbers[other]?.checked_sub(strict(&signs[at..other])));
            let span = if is_equality { [low.or(high); 2] } else { [low, high] };
            let measures: Option<Vec<_>> =
                term.split(',').map(|subject| self.measures(subject.trim())).collect();
            is_understood &= measures.is_some();
            for measure in measures.unwrap_or_default().concat() {
                self.bound(measure, span);
                subjects.push(measure);
            }
        }
        match numbers.iter().filter(|number| number.is_none()).count() {
            _ if !is_understood => None,
            _ if is_equality && numbers.iter().all(Option::is_none) => self.tie(&subjects),
            terms => (terms == 1 || is_equality).then_some(()),
        }
    }

    fn nodes(&mut self, line: &str) -> Option<()> {
        let ends = NODES.captures(line)?;
        let span = [Some(self.number(&ends[1])?), Some(self.number(&ends[2])?)];
        self.tree()?.into_iter().for_each(|tree| self.bound(Measure::Length(tree, 0), span));
        Some(())
    }

    fn order(&mut self, line: &str) -> Option<()> {
        let parts = DISTINCT.captures(line).or_else(|| SORTED.captures(line))?;
        let is_flat = |param: &usize| matches!(self.ty(*param).item(), Some(item) if item.is_scalar() || item == Type::String);
        let is_sequence = |param: &usize| matches!(self.ty(*param), Type::List(_) | Type::String);
        let param = self.param(&parts[1]).filter(is_flat).filter(is_sequence)?;
        // The letters of each word are another matter than the words.
        (!line.contains("[i]") || self.ty(param).depth() == 1).then_some(())?;
        let rules = &mut self.reading.rules[param];
        rules.is_sorted |= parts.get(2).is_some();
        rules.is_distinct |=
            parts.get(2).is_none_or(|order| order.as_str().starts_with("strictly"));
        Some(())
    }

    /// `s and words[i] consist of lowercase English letters`, or `grid[i][j] is 0 or 1`.
    fn alphabet(&mut self, line: &str) -> Option<()> {
        let parts = ALPHABET.captures(line)?;
        let subjects = parts[1].split([',', ' ']).filter(|word| !word.is_empty() && *word != "and");
        let param = |subject: &str| {
            let parts = SUBJECT.captures(subject).filter(|parts| parts.get(5).is_none())?;
            self.param(parts.get(3)?.as_str())
                .filter(|_| !parts[4].contains(|c: char| c.is_ascii_digit()))
        };
        let params: Vec<usize> = subjects.map(param).collect::<Option<_>>()?;
        let values = symbols(parts.get(2)?.as_str())?;
        let fits = |param: &usize| match self.ty(*param).scalar() {
            Type::Char => values.iter().all(|value| value.chars().count() == 1),
            Type::Int | Type::Long => values.iter().all(|value| value.parse::<i32>().is_ok()),
            _ => false,
        };
        params.iter().all(fits).then_some(())?;
        params.into_iter().for_each(|param| self.reading.rules[param].values = values.clone());
        Some(())
    }
}

/// The values that a phrase lists, or nothing if it says anything else.
fn symbols(mut phrase: &str) -> Option<Vec<String>> {
    let (mut values, mut digits) = (Vec::<String>::new(), Vec::new());
    let run = |first: char, last: char| (first..=last).map(String::from).collect::<Vec<_>>();
    while !phrase.is_empty() {
        let parts = SYMBOLS.captures(phrase)?;
        let letter = |at: usize| parts.get(at).and_then(|text| text.as_str().chars().next());
        if let Some((first, last)) = letter(1).zip(letter(2)).or(letter(3).zip(letter(4))) {
            // In `a digit in the range ['2', '9']`, the range narrows what came before it.
            digits.clear();
            values.extend(run(first, last));
        } else if let Some(cases) = parts.get(5).map(|cases| cases.as_str().to_lowercase()) {
            values.extend(
                run('a', 'z').into_iter().filter(|_| cases.contains("lower") || cases == "english"),
            );
            values.extend(
                run('A', 'Z').into_iter().filter(|_| cases.contains("upper") || cases == "english"),
            );
        } else if parts.get(6).is_some() {
            digits = run('0', '9');
        } else if parts.get(7).is_some() {
            values.push(" ".to_owned());
        } else {
            values
                .extend((8..=10).find_map(|at| parts.get(at)).map(|text| text.as_str().to_owned()));
        }
        phrase = &phrase[parts[0].len()..];
    }
    let mut seen = std::collections::HashSet::new();
    values.append(&mut digits);
    values.retain(|value| seen.insert(value.clone()));
    (!values.is_empty()).then_some(values)
}
