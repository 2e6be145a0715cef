//! Turns what a page says about its inputs into bounds and constraints.
//!
//! A line counts as understood only if every word of it is, and the page's examples agree with the
//! result. A misread line could let an illegal input be generated, which might fail a right
//! solution.

mod alphabet;
mod bounds;
mod names;
mod prose;
mod subjects;
mod wordings;

use std::sync::LazyLock;

use regex::Captures;

pub use self::bounds::Rules;
use self::names::Names;
use self::subjects::Subject;
use self::wordings::{WORDINGS, Wording};
use super::markup::{Rewrites, float, patterns};
use super::page::{Page, sentences};
use crate::judge::Example;
use crate::problem::constraints::{self, Constraint};
use crate::value::{Float, Signature, Type, Value};

/// Simplifies a sentence, mostly by removing phrases such as "it is guaranteed that".
static PLAINER: LazyLock<Rewrites> = LazyLock::new(|| {
    Rewrites::new(&[
        (r"[.;*]+\s*$", ""),
        (r"\bdoesn't\b", "does not"),
        (r"(?i)^(?:(?:note(?: that|:)|notice that|also,|furthermore,|additionally,) )+", ""),
        (
            r"(?i)^(?:it(?: is|'s) guaranteed|you (?:may|can) (?:always |safely )?assume|you are guaranteed|(?:the )?(?:test ?cases|tests|inputs?) (?:is|are|will be) (?:generated|guaranteed|chosen)(?: so| such| in (?:such )?a way)?)(?: that)?,? ",
            "",
        ),
        (r"\b(is|are) guaranteed to be\b", "$1"),
        (r"\b(?:is|are) guaranteed to ", ""),
        (r"\bwill (?:always )?be\b", "is"),
        (r"\bwill not be\b", "is not"),
        (r"\bwill not\b", "does not"),
        (r"\bwill ", ""),
        (r"\b(?:both|all) (is|are|consists?)\b", "$1"),
        (
            r"(?i) (?:for (?:each|every|all) (?:valid )?(?:\w|node(?: in the [\w ]+)?|\w+\[\w\])|if it is non-empty)$",
            "",
        ),
        (r"^([\w\[\]]+)( .*) and (does not|has no|is sorted) ", "$1$2 and $1 $3 "),
        (r" and may contain leading zero\S*$", ""),
    ])
});

patterns! {
    ALPHABET = r"(?i)^(?:(?:all |the |all the )(?:values|letters|characters|elements) (?:in|of) |each (?:value|character|element|cell) (?:in|of) )?(.+?) (?:only |may |can |each )*(consists?|contains?|is|are|has|have|be|==)(?: only)?(?: made up| composed| made| comprised)?(?: of)? (.+)$";
    BETWEEN = r"^(\S+(?: \* \S+)?) (<=?) ([^<]+) (<=?) (\S+(?: \* \S+)?)$";
    GROUP = r"\$([a-z]+)";
    CONJUNCTION = r",? and (?:that )?|\. |; ";
}

pub struct Reading {
    /// One for each parameter.
    pub rules: Vec<Rules>,
    /// In the notation of problem.toml.
    pub constraints: Vec<String>,
    /// The lines and sentences that were not understood.
    pub unread: Vec<String>,
}

/// One thing that the page says.
#[derive(Clone, PartialEq)]
enum Fact {
    Holds(Constraint),
    /// The parameter at this index holds only these scalars, given as text.
    Alphabet(usize, Vec<String>),
    /// The range of the floats in the parameter at this index. A constraint cannot express that,
    /// since constraints use only whole numbers.
    Floats(usize, [f64; 2]),
}

pub fn read(signature: &Signature, page: &Page, examples: &[Example]) -> Reading {
    let mut reader = Reader { names: Names::new(signature), page, examples };
    let prose = sentences(&page.prose);
    let mut facts = Vec::new();
    let all_lines = prose.iter().chain(&page.constraints);
    let lengths: Vec<String> = all_lines.flat_map(|it| reader.names.learn_tuples(it)).collect();
    for length in lengths {
        facts.extend(reader.statement(&length).unwrap_or_default());
    }
    // A name such as `n` may be defined after the line that bounds it, or in the prose. So
    // everything is read twice, and the first pass only learns names.
    page.constraints.iter().for_each(|line| drop(reader.line(line)));
    reader.prose(&prose, &mut Vec::new());
    let mut unread = Vec::new();
    for line in &page.constraints {
        match reader.line(line) {
            Some(found) => facts.extend(found),
            None => unread.push(line.clone()),
        }
    }
    unread.extend(reader.prose(&prose, &mut facts));
    let (rules, constraints) = bounds::settle(signature, &facts, examples);
    for ((name, ty), rules) in signature.params.iter().zip(&rules) {
        if ty.scalar() == Type::Char && rules.values.is_empty() && unread.is_empty() {
            unread.push(format!("The page does not say which characters `{name}` may hold."));
        }
    }
    Reading { rules, constraints, unread }
}

struct Reader<'a> {
    names: Names<'a>,
    page: &'a Page,
    examples: &'a [Example],
}

impl Reader<'_> {
    /// Returns None if the line is not understood.
    fn line(&mut self, line: &str) -> Option<Vec<Fact>> {
        let line = PLAINER.applied(line);
        self.clause(&line).or_else(|| {
            CONJUNCTION.find_iter(&line).find_map(|joint| {
                let first = self.clause(&PLAINER.applied(&line[..joint.start()]))?;
                Some([first, self.line(&line[joint.end()..])?].concat())
            })
        })
    }

    fn clause(&mut self, text: &str) -> Option<Vec<Fact>> {
        if let Some(facts) = self.statement(text) {
            return Some(facts);
        }
        // A clause that only defines a tuple, such as `edges[i] = [a, b]`, gives that tuple's
        // length.
        if let [length] = &self.names.learn_tuples(text)[..]
            && text.ends_with([']', ')'])
            && text.matches(' ').count() <= 2 + text.matches(',').count()
        {
            return self.statement(length);
        }
        WORDINGS.line.iter().find_map(|wording| {
            let mut matches =
                wording.says.iter().filter_map(|pattern| pattern.regex().captures(text));
            matches.find_map(|found| {
                self.applies(wording, text).then_some(())?;
                let subjects = match found.name("p") {
                    Some(named) => self.subjects(named.as_str())?,
                    None => self.all_of(wording.of),
                };
                let facts = subjects.iter().map(|subject| self.meaning(wording, &found, subject));
                Some(facts.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())?.concat())
            })
        })
    }

    fn applies(&self, wording: &Wording, sentence: &str) -> bool {
        wording.if_page_says.iter().all(|it| it.regex().is_match(&self.page.prose))
            && !wording.unless.iter().any(|it| it.regex().is_match(sentence))
    }

    /// The facts that a matched wording gives about one subject.
    fn meaning(
        &mut self,
        wording: &Wording,
        found: &Captures<'_>,
        subject: &Subject,
    ) -> Option<Vec<Fact>> {
        let mut all_of = |templates: &[String]| {
            let facts = templates.iter().map(|template| {
                let text = GROUP.replace_all(template, |name: &Captures<'_>| match &name[1] {
                    "p" => subject.text.clone(),
                    "list" => subject.list.clone(),
                    "all" => subject.all.clone(),
                    group => found.name(group).map_or("", |it| it.as_str()).to_owned(),
                });
                self.statement(&text)
            });
            Some(facts.collect::<Option<Vec<_>>>()?.concat())
        };
        let second_choice = Some(&wording.otherwise).filter(|it| !it.is_empty());
        let mut facts = all_of(wording.means.as_ref()?).or_else(|| all_of(second_choice?))?;
        facts.extend(wording.also.chunks(1).filter_map(all_of).flatten());
        Some(facts)
    }

    /// Reads a formula or a list of allowed values. Returns None if that fails, or if an example
    /// contradicts it.
    fn statement(&mut self, text: &str) -> Option<Vec<Fact>> {
        let facts =
            self.floats(text).or_else(|| self.formula(text)).or_else(|| self.alphabet(text))?;
        let agrees = |fact: &Fact, Example { input, expected }: &Example| match fact {
            Fact::Holds(constraint) => [None, Some(expected)].into_iter().all(|answer| {
                let alone = std::slice::from_ref(constraint);
                constraints::check(alone, self.names.signature, input, answer).is_ok()
            }),
            Fact::Alphabet(param, values) => {
                input[*param].scalars().iter().all(|scalar| values.contains(&scalar.bare()))
            }
            Fact::Floats(param, [low, high]) => {
                let range = Value::Float(Float(*low))..=Value::Float(Float(*high));
                input[*param].scalars().iter().all(|scalar| range.contains(scalar))
            }
        };
        facts.iter().all(|fact| self.examples.iter().all(|it| agrees(fact, it))).then_some(facts)
    }

    /// Reads a range of floats, such as `-100.0 < x < 100.0`.
    fn floats(&self, text: &str) -> Option<Vec<Fact>> {
        // Generated floats have five decimal places, so `<` moves an end in by this much.
        const STEP: f64 = 1e-5;
        let parts = BETWEEN.captures(text)?;
        let margin = |sign: &str| if sign == "<" { STEP } else { 0.0 };
        let ends = [float(&parts[1])? + margin(&parts[2]), float(&parts[5])? - margin(&parts[4])];
        let fact = |subject: Subject| {
            let param = subject.param.filter(|_| !subject.is_column)?;
            let is_float = self.names.signature.params[param].1.scalar() == Type::Float;
            is_float.then_some(Fact::Floats(param, ends))
        };
        self.subjects(&parts[3])?.into_iter().map(fact).collect()
    }

    fn formula(&mut self, text: &str) -> Option<Vec<Fact>> {
        let comparisons = self.names.comparisons(text);
        let parsed = comparisons.iter().map(|it| Constraint::parse(it, self.names.signature).ok());
        Some(parsed.collect::<Option<Vec<_>>>()?.into_iter().flatten().map(Fact::Holds).collect())
    }

    /// Reads a line such as `s and words[i] consist of lowercase English letters`, or `grid[i][j]
    /// is 0 or 1`.
    fn alphabet(&mut self, text: &str) -> Option<Vec<Fact>> {
        let parts = ALPHABET.captures(text)?;
        let values = alphabet::listed(&parts[3])?;
        let numbers: Option<Vec<i32>> = values.iter().map(|value| value.parse().ok()).collect();
        let mut facts = Vec::new();
        for subject in self.subjects(&parts[1])? {
            let param = subject.param?;
            let ty = &self.names.signature.params[param].1;
            match (ty.scalar(), &numbers) {
                (Type::Char, _)
                    if !subject.is_column && values.iter().all(|it| it.chars().count() == 1) =>
                {
                    facts.push(Fact::Alphabet(param, values.clone()));
                    // `tasks[i] is a letter` also means that each of those strings has length 1.
                    let is_one =
                        ["is", "=="].contains(&&parts[2]) && subject.depth + 1 == ty.depth();
                    let length = format!("len({}) == 1", subject.text);
                    facts.extend(
                        is_one.then(|| self.statement(&length)).flatten().unwrap_or_default(),
                    );
                }
                (Type::Int | Type::Long, Some(numbers)) => {
                    let (low, high) = (*numbers.iter().min()?, *numbers.iter().max()?);
                    let scalar = subject.text.clone()
                        + &["[i]", "[j]"].get(subject.depth.min(2)..ty.depth())?.concat();
                    if i64::from(high) - i64::from(low) + 1 == numbers.len() as i64 {
                        facts.extend(self.formula(&format!("{low} <= {scalar} <= {high}"))?);
                    } else if subject.is_column {
                        return None;
                    } else {
                        facts.push(Fact::Alphabet(param, values.clone()));
                    }
                }
                _ => return None,
            }
        }
        Some(facts)
    }
}

#[cfg(test)]
mod tests;
