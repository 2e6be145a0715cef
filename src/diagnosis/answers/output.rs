//! The ways in which a whole program's output can be nearly right.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misprint {
    Nothing,
    /// Values are run together or split up.
    Spacing,
    LetterCase,
    /// Brackets, commas or quotes are added, as when a list is printed whole.
    Punctuation,
    /// Words such as a prompt or a label are added.
    ExtraWords,
    LacksFirstLine,
    LineOrder,
    /// The rest ignore the order of the lines, and a first line that only counts them.
    RepeatedLines,
    ExtraLines,
    MissingLines,
}

impl Misprint {
    /// Most specific first.
    pub(super) const ALL: [Misprint; 10] = [
        Misprint::Nothing,
        Misprint::Spacing,
        Misprint::LetterCase,
        Misprint::Punctuation,
        Misprint::ExtraWords,
        Misprint::LacksFirstLine,
        Misprint::LineOrder,
        Misprint::RepeatedLines,
        Misprint::ExtraLines,
        Misprint::MissingLines,
    ];

    /// Whether this is the only difference between a wrong output and the right one.
    pub(super) fn holds(self, given: &str, right: &str) -> bool {
        let squeezed = |text: &str| String::from_iter(text.split_whitespace());
        let [own, wanted] = [given, right].map(lines);
        let [own_items, wanted_items] = [&own, &wanted].map(|it| sorted(without_count(it)));
        let all_in =
            |some: &[String], all: &[String]| some.iter().all(|it| all.binary_search(it).is_ok());
        // Both outputs must start with a count, or neither. Otherwise a miswritten count would pass for a wrong line.
        let counts_agree = (own.len() > own_items.len()) == (wanted.len() > wanted_items.len());
        let none_is_extra = counts_agree && all_in(&own_items, &wanted_items);
        let none_is_missing = counts_agree && all_in(&wanted_items, &own_items);
        match self {
            Misprint::Nothing => own.is_empty(),
            Misprint::Spacing => squeezed(given) == squeezed(right),
            Misprint::LetterCase => lines(&given.to_lowercase()) == lines(&right.to_lowercase()),
            Misprint::Punctuation => {
                let bare = given.replace(['[', ']', '(', ')', '{', '}', ',', '\'', '"'], " ");
                bare.split_whitespace().eq(right.split_whitespace())
            }
            Misprint::ExtraWords => {
                has_only_labels(given, right) || has_only_extra_words(given, right)
            }
            Misprint::LacksFirstLine => !own.is_empty() && wanted.get(1..) == Some(&own),
            Misprint::LineOrder => own != wanted && sorted(&own) == sorted(&wanted),
            Misprint::RepeatedLines => {
                none_is_extra && none_is_missing && own_items.len() > wanted_items.len()
            }
            Misprint::ExtraLines => wanted.len() > 1 && none_is_missing && !none_is_extra,
            Misprint::MissingLines => wanted.len() > 1 && none_is_extra && !none_is_missing,
        }
    }
}

/// The lines that are not blank, each with single spaces between its words.
fn lines(text: &str) -> Vec<String> {
    let tidied = text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    tidied.filter(|line| !line.is_empty()).collect()
}

fn sorted(lines: &[String]) -> Vec<String> {
    let mut lines = lines.to_vec();
    lines.sort();
    lines
}

fn without_count(lines: &[String]) -> &[String] {
    match lines {
        [count, rest @ ..] if count.parse() == Ok(rest.len()) => rest,
        _ => lines,
    }
}

/// Whether the only difference is a label at the start of some lines, as in "Total: 42" for "42".
fn has_only_labels(given: &str, right: &str) -> bool {
    let values = given.lines().filter_map(|line| line.rsplit(':').next());
    given.contains(':') && values.flat_map(str::split_whitespace).eq(right.split_whitespace())
}

/// Whether `given` is `right` with text added. If the right output has words of its own, an added one may be a wrong
/// answer, so this is claimed only of an output of numbers.
fn has_only_extra_words(given: &str, right: &str) -> bool {
    let is_number = |word: &&str| word.parse::<f64>().is_ok();
    let numbers = given.split([':', '=']).flat_map(str::split_whitespace).filter(is_number);
    given.contains(char::is_alphabetic)
        && !right.trim().is_empty()
        && numbers.eq(right.split_whitespace())
}

#[cfg(test)]
mod tests {
    use super::Misprint::{self, *};

    #[test]
    fn the_most_specific_difference_is_named() {
        for (given, right, wanted) in [
            (" \n", "3\n", Some(Nothing)),
            ("2ab\nba\n", "2\nab\nba\n", Some(Spacing)),
            ("Yes\n", "YES\n", Some(LetterCase)),
            ("['a', 'b']\n", "a b\n", Some(Punctuation)),
            ("Enter n: Total=42\n", "42\n", Some(ExtraWords)),
            ("ab\nba\n", "2\nab\nba\n", Some(LacksFirstLine)),
            ("2\nba\nab\n", "2\nab\nba\n", Some(LineOrder)),
            ("3\nab\nab\nba\n", "2\nab\nba\n", Some(RepeatedLines)),
            ("3\naa\nab\nba\n", "2\nab\nba\n", Some(ExtraLines)),
            ("1\nab\n", "2\nab\nba\n", Some(MissingLines)),
            ("Word: Rows: 1\nc\n", "1\nc\n", Some(ExtraWords)),
            ("1 row\nc\n", "1\nc\n", None),
            ("41\n", "42\n", None),
            ("Total: 41\n", "42\n", None),
            ("2\nab\nbb\n", "2\nab\nba\n", None),
        ] {
            let found = Misprint::ALL.into_iter().find(|it| it.holds(given, right));
            assert_eq!(found, wanted, "{given:?}");
        }
    }
}
