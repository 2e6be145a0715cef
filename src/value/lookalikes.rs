//! Scalars that careless code confuses: `a` and `A`, 2 and 23 when numbers are joined into a key,
//! or 1 and 65 when they are used as bit positions in a mask.

use std::collections::{BTreeMap, BTreeSet};

use super::{Domain, Float, Random, Value};

/// Returns 1 to `count` different scalars of the domain. Most resemble an earlier one in the list.
pub fn lookalikes(domain: &Domain, count: usize, random: &mut Random) -> Vec<Value> {
    let total = domain.count();
    let fresh = |random: &mut Random| {
        let among_few = random.next_u64() % total.min(20);
        domain.nth(match random.below(4) {
            0 | 1 => among_few,
            2 => total - 1 - among_few % 3.min(total),
            _ => random.next_u64() % total,
        })
    };
    let mut family = vec![fresh(random)];
    for _ in 0..8 * count {
        let mut others = resembling(random.pick(&family), random);
        others.retain(|other| domain.contains(other));
        let next = if others.is_empty() || random.chance(15) {
            fresh(random)
        } else {
            random.pick(&others).clone()
        };
        if family.len() < count && !family.contains(&next) {
            family.push(next);
        }
    }
    family
}

fn resembling(scalar: &Value, random: &mut Random) -> Vec<Value> {
    match *scalar {
        Value::Int(number) => {
            let digit = random.below(4) as i64;
            let modulus = *random.pick(&[10, 16, 32, 64, 100, 128, 256, 1 << 16]);
            let others = [
                number.checked_neg(),
                number.checked_mul(10).and_then(|tens| tens.checked_add(digit)),
                number.checked_mul(11),
                Some(number / 10),
                Some(number % 10),
                number.checked_add(1),
                number.checked_add(modulus),
                number.checked_sub(modulus),
            ];
            others.into_iter().flatten().map(Value::Int).collect()
        }
        Value::Float(Float(number)) => {
            [-number, number.floor(), number.ceil()].map(|it| Value::Float(Float(it + 0.0))).into()
        }
        Value::Char(letter) => {
            let other_case = if letter.is_lowercase() {
                letter.to_ascii_uppercase()
            } else {
                letter.to_ascii_lowercase()
            };
            let neighbours =
                [1, 16].into_iter().filter_map(|step| char::from_u32(u32::from(letter) ^ step));
            [other_case; 3].into_iter().chain(neighbours).map(Value::Char).collect()
        }
        Value::None | Value::Bool(_) | Value::Str(_) | Value::List(_) | Value::File(_) => {
            Vec::new()
        }
    }
}

/// Replaces the letters of an input by lookalikes from `alphabet`, the same way in every parameter.
/// Letters that were equal stay equal, so a word that was on a board is still on it.
pub fn respelled(input: &[Value], alphabet: &Domain, random: &mut Random) -> Vec<Value> {
    let characters = input.iter().flat_map(Value::scalars).filter_map(|it| it.as_char());
    let used: BTreeSet<char> = characters.filter(|it| it.is_alphabetic()).collect();
    let mut letters = lookalikes(alphabet, used.len(), random);
    random.shuffle(&mut letters);
    if letters.len() < used.len() {
        return input.to_vec();
    }
    let renamed = used.into_iter().zip(letters.iter().filter_map(Value::as_char)).collect();
    input.iter().map(|value| rename(value, &renamed)).collect()
}

fn rename(value: &Value, renamed: &BTreeMap<char, char>) -> Value {
    let letter = |letter: char| renamed.get(&letter).copied().unwrap_or(letter);
    match value {
        Value::Char(old) => Value::Char(letter(*old)),
        Value::Str(text) => Value::Str(text.chars().map(letter).collect()),
        Value::List(list) => list.iter().map(|item| rename(&item, renamed)).collect(),
        Value::None | Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::File(_) => {
            value.clone()
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::value::seeded;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_family_is_distinct_and_within_its_domain(seed: u64, one: i64, other: i64, shift in 0..64u32) {
            let domain = Domain::Range(one.min(other) >> shift, one.max(other) >> shift);
            let family = lookalikes(&domain, 6, &mut Random::new(seed));
            prop_assert!(family.iter().all(|scalar| domain.contains(scalar)));
            prop_assert_eq!(family.iter().collect::<BTreeSet<_>>().len(), family.len());
        }

        #[test]
        fn respelling_keeps_which_letters_are_equal(seed: u64) {
            let alphabet = Domain::Values(('A'..='Z').chain('a'..='z').map(Value::Char).collect());
            let input = respelled(&["ABA1".into(), "B".into()], &alphabet, &mut Random::new(seed));
            let (word, letter) = (input[0].items(), input[1].items());
            prop_assert!(word[0] == word[2] && word[0] != word[1] && word[1] == letter[0]);
            prop_assert_eq!(&word[3], &Value::Char('1'));
        }
    }
}
