//! Decides from a page how answers are compared: whether their order matters, and whether there is
//! only one right answer.

use super::markup::patterns;
use super::page::{Page, sentences};
use crate::judge::{Example, compare};
use crate::problem::{Assumed, Compare};
use crate::value::read::Reader;
use crate::value::{Bounds, Type, Value};

patterns! {
    ANY_ORDER = r"(?i)\b(return\w*|answers?|output|results?|listed)\b.*\b(any|arbitrary|no particular) order\b|\border\b.*\b(does not|doesn't|do not|don't) matter|\border\b.*\bis (not |un)important|regardless of (the )?order";
    FIXED_ORDER = r"(?i)\b(return\w*|answers?|output|results?)\b.*\b(sorted|ordered|order|lexicographic\w*|traversal|ascending|descending)\b|\b(ans|answer|result|res|output)\[i\]|\bin[- ]place\b|\bsort the\b";
    /// The page names a specific order for the answer, or says what belongs at each position.
    NAMED_ORDER = r"(?i)sort|\b(return\w*|answers?|output|results?)\b.*\b(in (\S+ ){1,3}order|(in ?|pre|post|level )order|order (in which|that|they|of)|traversal|lexicographic\w*)\b|\b(ans|answer|result|res|output)\[i\]";
    /// The page asks for all answers. LeetCode accepts those in any order, even if the page does
    /// not say so.
    ALL_ANSWERS = r"(?i)\b(return|generate|find|list)( (a|an|the) (list|array) (of|containing|with))? (all|every)\b|\bpower set\b";
    ANY_ANSWER = r"(?i)\breturn (the \w+ (of|to) )?any\b|\bany (valid|possible|such|one) (answer|solution|order|arrangement|one|\w+ (is|will|would))|\bany of (them|these|the \w+ (is|will))|\bany (answer|solution|\w+) (will be|is) accept|\b(is|are|be) also (accepted|valid|correct|acceptable)|\balso be (accepted|valid|correct)|\balso (an? )?(valid|accepted|correct|acceptable)\b|\b(an)?other (accepted|valid|correct|possible) (answer|output|solution)|\bwould (also )?be accepted";
    SEVERAL = r"(?i)\b(are|be|exists?|is|has|have) (multiple|many|several|more than one) (valid |possible |correct )?(answers?|solutions?)";
    TIE_BREAK = r"(?i)smallest|largest|lowest|highest|minimum|maximum|first|last|longest|shortest|most\b|earliest|lexicograph";
    LITERAL = r"\[.*\]";
    INNER_ORDER_FREE = r"(?i)\b(subsets?|combinations?|triplets?|quadruplets?|anagrams?|indices|groups?)\b";
    SAYS_ANY_INNER_ORDER = r"(?i)\bgroup (together|the|all)\b|\b(in|within|inside) (the|each) (lists?|groups?)\b[^.]*any order";
    INNER_ORDER_FIXED = r"(?i)permutation|\bpaths?\b|sequence|partition|board|coordinate";
}

pub struct Order {
    pub compare: Compare,
    pub assumed: Option<Assumed>,
    pub note: Option<String>,
    /// The page's sentence that allows several answers, if there is one.
    pub several: Option<String>,
}

impl Order {
    pub fn of(page: &Page, answer: &Type, examples: &[Example]) -> Order {
        let (prose, remarks) = (sentences(&page.prose), sentences(&page.remarks.join("\n\n")));
        let is_list = matches!(answer.present(), Type::List(_));
        // If the sentence shows an example's answer in another order, as in "[2,1] is also
        // accepted", returns the comparison that accepts it.
        let reordering = |sentence: &str| {
            let reader = Reader { ty: answer, bounds: &Bounds::default(), legend: &[] };
            let shown = reader.text(LITERAL.find(sentence)?.as_str()).ok().filter(|_| is_list)?;
            let is_reordered = |mode: &Compare| {
                examples.iter().any(|it| {
                    it.expected != shown && compare(*mode, answer, &it.expected, &shown).is_none()
                })
            };
            [Compare::AnyOrder, Compare::AnyOrderNested].into_iter().find(is_reordered)
        };
        // For a scalar answer, the examples' explanations are ignored. They often mention another
        // way to reach the same number.
        let about_answers = prose.iter().chain(remarks.iter().filter(|_| !answer.is_scalar()));
        let allows_others = |sentence: &&String| {
            let sentence = sentence.replace("in any order", "");
            // Ignores a sentence such as "[2,1] is also a valid sequence, but it is not the
            // largest."
            let sentence = if sentence.contains(", but ") { "" } else { &sentence };
            *answer != Type::Bool
                && (ANY_ANSWER.is_match(sentence)
                    || SEVERAL.is_match(sentence) && !TIE_BREAK.is_match(sentence))
        };
        let others: Vec<&String> = about_answers.filter(allows_others).collect();
        let shown = others.iter().filter_map(|sentence| reordering(sentence)).max();
        let says_any_order = prose.iter().chain(&remarks).any(|it| ANY_ORDER.is_match(it));
        let several = others.into_iter().find(|it| prose.contains(it) || reordering(it).is_none());
        let mut order = if !is_list {
            Order::stated(Compare::Exact, None)
        } else if says_any_order || shown.is_some() {
            Order::free(
                "The page allows any order, so answers are compared that way.",
                page,
                answer,
                shown,
            )
        } else if prose.iter().any(|it| FIXED_ORDER.is_match(it)) {
            Order::stated(Compare::Exact, None)
        } else if prose.iter().any(|it| ALL_ANSWERS.is_match(it)) {
            let note = "The page does not say in which order to list the answers, so any order is accepted; if one is meant, write compare = \"exact\".";
            Order::free(note, page, answer, None)
        } else {
            let note = "The page does not say whether the order of the answer counts. For now, an answer in another order gets no verdict. If order counts, delete the line `assumed` in problem.toml; if not, write compare = \"any-order\".";
            Order {
                assumed: Some(Assumed::Order),
                ..Order::stated(Compare::Exact, Some(note.to_owned()))
            }
        };
        // If the task is to rearrange a list, the order certainly matters.
        let rearranges = |example: &Example| {
            example.input.iter().any(|given| {
                given.as_list().is_some()
                    && given.len() == example.expected.len()
                    && sorted_scalars(given) == sorted_scalars(&example.expected)
            })
        };
        if is_list && order.compare == Compare::Exact {
            if examples.iter().all(rearranges) {
                order = Order::stated(Compare::Exact, None);
            } else if order.note.is_none() && !prose.iter().any(|it| NAMED_ORDER.is_match(it)) {
                // The word "order" may have been about something else, so this is only an
                // assumption.
                order.assumed = Some(Assumed::Order);
            }
        }
        if let Some(sentence) = several {
            (order.assumed, order.several) = (Some(Assumed::Unique), Some(sentence.clone()));
            order.note = None;
        }
        order
    }

    pub fn stated(compare: Compare, note: Option<String>) -> Order {
        Order { compare, assumed: None, note, several: None }
    }

    /// For an answer whose items may be in any order. If the items are lists, this also guesses
    /// whether their own order matters, which pages seldom say.
    fn free(note: &str, page: &Page, answer: &Type, shown: Option<Compare>) -> Order {
        if !matches!(answer.item(), Some(Type::List(_))) {
            return Order::stated(Compare::AnyOrder, Some(note.to_owned()));
        }
        let is_free =
            INNER_ORDER_FREE.is_match(&page.prose) && !INNER_ORDER_FIXED.is_match(&page.prose);
        if is_free
            || SAYS_ANY_INNER_ORDER.is_match(&page.prose)
            || shown == Some(Compare::AnyOrderNested)
        {
            let note = format!(
                "{note} Any order is accepted inside each list too; if that order counts, write compare = \"any-order\"."
            );
            return Order::stated(Compare::AnyOrderNested, Some(note));
        }
        let note = format!(
            "{note} The order inside each list was assumed to count; if it does not, write compare = \"any-order-nested\"."
        );
        Order { assumed: Some(Assumed::Order), ..Order::stated(Compare::AnyOrder, Some(note)) }
    }

    /// Loosens an assumed order, if the solution's own `answers` to the examples are in a different
    /// order from the page's.
    pub fn loosen_for(&mut self, ty: &Type, examples: &[Example], answers: &[Value]) {
        let passes = |mode: &Compare| {
            examples
                .iter()
                .zip(answers)
                .all(|(it, answer)| compare(*mode, ty, &it.expected, answer).is_none())
        };
        let looser = [Compare::AnyOrder, Compare::AnyOrderNested].into_iter().find(passes);
        if let Some(mode) =
            looser.filter(|_| self.assumed == Some(Assumed::Order) && !passes(&self.compare))
        {
            let note = format!(
                "The solution answers an example in another order than the page, so compare = \"{mode}\" was written."
            );
            let is_open = mode == Compare::AnyOrder && matches!(ty.item(), Some(Type::List(_)));
            *self = Order {
                assumed: is_open.then_some(Assumed::Order),
                ..Order::stated(mode, Some(note))
            };
        }
    }
}

fn sorted_scalars(value: &Value) -> Vec<Value> {
    let mut scalars = value.scalars();
    scalars.sort();
    scalars
}
