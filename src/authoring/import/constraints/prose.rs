//! Reads the rules for inputs that are in a page's prose, which its list of constraints need not
//! repeat.

use super::subjects::Subject;
use super::wordings::{Subjects, WORDINGS, Wording};
use super::{Fact, Reader};
use crate::authoring::import::markup::patterns;
use crate::problem::constraints::{Expr, Function};
use crate::wording::same_name;

patterns! {
    PROMISE = r"(?i)\bguaranteed\b|\bguarantees? that\b|\b(you|we) (may|can) (always |safely )?assume|\b(test ?cases|tests|inputs?) (is|are|will( always)? be) (generated|always|valid)|\balways (valid|exists?|possible|has an? (solution|answer)|be an? (solution|answer))|\bthere will (not|never|always) be\b|i\.e\., there (is|are) no\b";
    /// A sentence that introduces the input, and does not define a term or set the task.
    INTRODUCTION = r"(?i)\bgiven\b|^(you|we) (have|own|receive|get)\b|^(there (is|are|exists)|suppose|consider)\b|^(the|this|each|every|all) (input|array|list|matrix|grid|tree|graph|string|row|column|element|integer|number|value)s?\b";
    /// The point at which such a sentence starts to describe the task.
    TASK = r"(?i)\b(return|determine|find|check|your (task|goal|job)|you (need|want|have|are asked) to|write an?|implement)\b|, (and )?(count|compute|calculate|generate|construct|build|convert|remove|delete|merge|sort|reverse|rearrange|reorder|partition|split|replace|move|rotate|add|insert|make|decide|tell|list|group|design|choose|pick)\b";
    DEFINITION = r"(?i)\b(result|answer|output)\b|\b(is|are) (called|considered|defined|said)\b|\b(is|are) \w+ (if|when)\b|^(for example|if|an? \w+ (\w+ )?is)\b";
    WORD = r"\w+";
}

impl Reader<'_> {
    /// Adds what the sentences say to `facts`. Returns the sentences that promise something about
    /// the input and were not understood.
    pub(super) fn prose(&mut self, sentences: &[String], facts: &mut Vec<Fact>) -> Vec<String> {
        let mut is_understood = |sentence: &String| {
            if PROMISE.is_match(sentence) {
                return self.line(sentence).map(|found| facts.extend(found)).is_some();
            }
            let premise = TASK.split(sentence).next().unwrap_or_default();
            let first_word = WORD.find(premise).map_or("", |word| word.as_str());
            let is_about_input = INTRODUCTION.is_match(premise)
                || first_word != "A" && self.names.param(first_word).is_some();
            let is_definition =
                DEFINITION.is_match(premise) && !premise.to_lowercase().contains("given");
            // `count` is used, not `any`, so that every phrase is read even after one has failed.
            let unread = WORDINGS.phrase.iter().filter(|wording| {
                (is_about_input && !is_definition
                    || wording.is_hint && wording.of == Subjects::Tables)
                    && !self.phrase(wording, premise, facts)
            });
            unread.count() == 0
        };
        sentences.iter().filter(|sentence| !is_understood(sentence)).cloned().collect()
    }

    /// Returns false if `premise` contains the phrase, but it could not be turned into facts.
    fn phrase(&mut self, wording: &Wording, premise: &str, facts: &mut Vec<Fact>) -> bool {
        let found = wording.says.iter().find_map(|pattern| pattern.regex().captures(premise));
        let Some(found) = found.filter(|_| self.applies(wording, premise)) else { return true };
        let mut subjects = match found.name("p") {
            // The match may include words that are not names, so each word is tried alone.
            Some(named) => WORD
                .find_iter(named.as_str())
                .filter_map(|it| self.subjects(it.as_str()))
                .flatten()
                .collect(),
            None => self.all_of(wording.of),
        };
        let is_named = |subject: &Subject| {
            WORD.find_iter(premise).any(|word| same_name(word.as_str(), &subject.list))
        };
        if subjects.iter().any(is_named) {
            subjects.retain(is_named);
        }
        let mut meanings: Vec<Vec<Fact>> =
            subjects.iter().filter_map(|it| self.meaning(wording, &found, it)).collect();
        // In "distinct numbers `nums` and a list of `queries`", the phrase could apply to either.
        // If the constraints already say it of one of them, only that one is meant.
        let is_said = |meaning: &Vec<Fact>| meaning.iter().all(|fact| facts.contains(fact));
        if meanings.iter().any(is_said) {
            meanings.retain(is_said);
        }
        let is_distinct = |fact: &Fact| matches!(fact, Fact::Holds(it) if matches!(it.expr, Expr::Call(Function::Distinct | Function::Simple, _)));
        let is_about_repeats = wording.means.as_deref().is_some_and(|it| it == ["distinct($all)"]);
        let is_read = wording.is_hint
            || subjects.is_empty()
            || !meanings.is_empty()
            || is_about_repeats && facts.iter().any(is_distinct);
        // An alphabet from the constraints is more exact than one from the prose, so it is kept.
        let has_alphabet = |param: &usize| {
            facts.iter().any(|it| matches!(it, Fact::Alphabet(own, _) if own == param))
        };
        let mut new = meanings.concat();
        new.retain(|fact| !matches!(fact, Fact::Alphabet(param, _) if has_alphabet(param)));
        facts.extend(new);
        is_read
    }
}
