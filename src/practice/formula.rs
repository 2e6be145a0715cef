//! Parses the time complexity that a learner claims, such as `O(n * 2^n)`, to compare its growth
//! with the growth of their calls. Only formulas in the one variable `n` are understood.

const MAX_LENGTH: usize = 40;
/// The factorial of anything greater is too large for a float.
const MAX_FACTORIAL: f64 = 170.0;

pub struct Formula {
    /// As it was typed, without the `O()`.
    pub text: String,
}

impl Formula {
    /// Extracts the time from an answer to "What is the time and space complexity?". Returns None
    /// unless the whole formula is understood.
    pub fn of_time(answer: &str) -> Option<Formula> {
        let answer = answer.trim().to_lowercase();
        let formulas = big_os(&answer);
        let names_space_first = match (answer.find("space"), answer.find("time")) {
            (Some(space), Some(time)) => space < time,
            (Some(_), None) if formulas.len() < 2 => return None,
            _ => answer.starts_with("space"),
        };
        let text = match formulas[..] {
            [] => &answer,
            _ => *formulas.get(usize::from(names_space_first))?,
        };
        let formula = Formula { text: text.trim().to_owned() };
        (text.chars().count() <= MAX_LENGTH && formula.at(4).is_some()).then_some(formula)
    }

    /// Evaluates the formula. Returns None unless the value is positive and finite.
    pub fn at(&self, n: u64) -> Option<f64> {
        let text =
            (self.text.replace("**", "^").replace("sqrt", "√").replace(['·', '×', '⋅'], "*"))
                .replace('ⁿ', "^n")
                .replace('²', "^2")
                .replace('³', "^3");
        let mut reader = Reader { rest: &text, n: n as f64 };
        let value = reader.sum()?;
        (reader.rest.trim().is_empty() && value.is_finite() && value > 0.0).then_some(value)
    }
}

/// The contents of each `o(...)` in a lower-case text.
fn big_os(text: &str) -> Vec<&str> {
    let inside = |(start, opening): (usize, &str)| {
        let rest = &text[start + opening.len()..];
        let mut depth = 1;
        let is_closing = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        };
        Some(&rest[..rest.find(is_closing)?])
    };
    text.match_indices("o(").filter_map(inside).collect()
}

/// A recursive descent parser that evaluates as it reads.
struct Reader<'t> {
    rest: &'t str,
    n: f64,
}

impl Reader<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> Option<f64> {
        let mut value = self.product()?;
        loop {
            if self.take("+") {
                value += self.product()?;
            } else if self.take("-") {
                value -= self.product()?;
            } else {
                return Some(value);
            }
        }
    }

    /// The `*` between factors is optional, as in `n log n`.
    fn product(&mut self) -> Option<f64> {
        let mut value = self.power()?;
        loop {
            let rest = self.rest.trim_start();
            if rest.is_empty() || rest.starts_with(['+', '-', ')']) {
                return Some(value);
            } else if self.take("/") {
                value /= self.power()?;
            } else {
                self.take("*");
                value *= self.power()?;
            }
        }
    }

    fn power(&mut self) -> Option<f64> {
        let mut value = self.atom()?;
        if self.take("!") {
            let last = (0.0..=MAX_FACTORIAL).contains(&value).then_some(value as u32)?;
            value = (1..=last).map(f64::from).product();
        }
        if self.take("^") { Some(value.powf(self.power()?)) } else { Some(value) }
    }

    fn atom(&mut self) -> Option<f64> {
        if self.take("(") {
            return self.sum().filter(|_| self.take(")"));
        } else if ["log2", "log", "lg", "ln"].iter().any(|name| self.take(name)) {
            return Some(self.power()?.log2());
        } else if self.take("√") {
            return Some(self.power()?.sqrt());
        } else if self.take("n") {
            return Some(self.n);
        }
        let rest = self.rest.trim_start();
        let length = rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len());
        self.rest = &rest[length..];
        rest[..length].parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::Formula;

    #[test]
    fn the_time_is_read_as_people_write_it() {
        for (answer, at_four) in [
            ("O(2^n)", 16.0),
            ("2**N", 16.0),
            ("O(n · 2ⁿ)", 64.0),
            ("O(n2^n) time, O(n) space", 64.0),
            ("space O(n), time O(n * n!)", 96.0),
            ("O(n) space and O(n^2) time", 16.0),
            ("O(n!), and O(n) space", 24.0),
            ("O(n!) and O(n) space", 24.0),
            ("O(n log n), because it sorts", 8.0),
            ("O(n log2(n))", 8.0),
            ("O(4^n / sqrt(n))", 128.0),
            ("O((n-1)! + n²)", 22.0),
            ("O(1)", 1.0),
        ] {
            assert_eq!(Formula::of_time(answer).and_then(|it| it.at(4)), Some(at_four), "{answer}");
        }
    }

    #[test]
    fn what_is_not_wholly_understood_is_not_read() {
        let deep = "(".repeat(100_000);
        for answer in
            ["", "exponential", "no idea", "O(k * 2^n)", "O(n) space", "O(2^", "O(n^)", "0", &deep]
        {
            assert!(Formula::of_time(answer).is_none(), "{answer}");
        }
    }
}
