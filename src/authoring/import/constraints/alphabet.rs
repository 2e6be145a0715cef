//! Reads phrases that list characters or numbers, such as "lowercase English letters, digits and
//! '.'".

use crate::authoring::import::markup::patterns;

patterns! {
    /// Matches one piece of a phrase. The last alternative matches filler words.
    PIECE = r#"(?ix)^(?:
        in\ the\ range\ \['?(?<from>\w)'?,\ ?'?(?<to>\w)'?\]
      | (?:from\ |between\ )?['"]?(?<first>\w)['"]?\ ?(?:-|to|through)\ ?['"]?(?<last>\w)\b['"]?
      | (?<ascii>(?:printable\ |valid\ )?ascii|symbols?\b)
      | (?<lower>lower[-\ ]?(?:case)?\b|small\b) | (?<upper>upper[-\ ]?(?:case)?\b|capital\b)
      | (?<letters>english\b|latin\b|letters?\b|alphabet\w*) | (?<alphanumeric>alphanumeric\b)
      | (?<digits>digits?\b) | (?<space>(?:white\ ?)?spaces?\b)
      | '\\?(?<single>.)' | ['"](?<run>[^'"\w\ ]{2,})['"] | "(?<double>.)" | (?<number>-?\d+)(?:'?s\b)?
      | (?<round>parenthes[ei]s\b)
      | [\s,:()\[\]{}]+
      | (?:and/or|and|or|an?|the|only|both|either|any|one|of|from|in|set|following|characters?|chars?|values?|numbers?
          |operators?|signs?|dots?|periods?|commas?|slash|dash(?:es)?|hyphens?|square|curly|brackets?|plus|minus|underscores?
          |(?:exclamation|question)\ marks?)\b
    )"#;
    /// Matches a character's name, such as "commas", that is not followed by the character itself.
    /// Such a phrase counts as not understood.
    NAMED = r"(?i)\b(operators?|signs?|dots?|periods?|commas?|slash|dash(es)?|hyphens?|brackets?|plus|minus|underscores?|marks?|numbers?)\b[^'\x22\d]*$";
}

/// The values that a phrase lists, simplest first. Returns None if any part of the phrase is not
/// understood.
pub fn listed(phrase: &str) -> Option<Vec<String>> {
    let run = |first: char, last: char| (first..=last).map(String::from).collect::<Vec<_>>();
    let (mut rest, mut shown, mut classes) = (phrase, Vec::new(), Vec::new());
    while !rest.is_empty() {
        let piece = PIECE.captures(rest)?;
        let text = |name: &str| piece.name(name).map(|it| it.as_str());
        let character = |name: &str| text(name)?.chars().next();
        let ends =
            character("from").zip(character("to")).or(character("first").zip(character("last")));
        let one = ["single", "double", "number"].into_iter().find_map(text);
        shown.extend(ends.map_or(Vec::new(), |(first, last)| run(first, last)));
        shown.extend(one.map(str::to_owned));
        shown.extend(text("run").into_iter().flat_map(str::chars).map(String::from));
        let names =
            ["ascii", "lower", "upper", "letters", "alphanumeric", "digits", "space", "round"];
        classes.extend(names.into_iter().filter(|name| text(name).is_some()));
        rest = &rest[piece[0].len()..];
    }
    // In "the letters 'a' and 'b'", only those two are meant, not all letters.
    let shows = |is: fn(char) -> bool| shown.iter().any(|it| it.chars().all(is));
    let has = |class: &str| classes.contains(&class);
    let is_symbols_shown = phrase.contains("symbol") && shows(|it| it.is_ascii_punctuation());
    let is_ascii = has("ascii") && !is_symbols_shown;
    let any_case = is_ascii
        || has("alphanumeric")
        || has("letters") && !has("lower") && !has("upper") && !shows(char::is_alphabetic);
    let is_narrowed = !has("digits")
        && shown.iter().all(|it| it.chars().all(char::is_alphabetic))
        && !shown.is_empty();
    let runs = [
        (any_case || has("lower") && !is_narrowed, 'a', 'z'),
        (any_case || has("upper") && !is_narrowed, 'A', 'Z'),
        (is_ascii || has("alphanumeric") || has("digits") && !shows(char::is_numeric), '0', '9'),
        (has("space"), ' ', ' '),
        (has("round") && !shows(|it| "()[]{}".contains(it)), '(', ')'),
        (is_ascii, ' ', '~'),
    ];
    let runs = runs
        .into_iter()
        .filter(|(applies, ..)| *applies)
        .flat_map(|(_, first, last)| run(first, last));
    let mut seen = std::collections::HashSet::new();
    let values: Vec<String> =
        runs.chain(shown.clone()).filter(|it| seen.insert(it.clone())).collect();
    (!values.is_empty() && !NAMED.is_match(phrase)).then_some(values)
}
