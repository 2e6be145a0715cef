//! The enums whose names appear in a problem's files.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Declares an enum whose variants have the same name in files, on screen and in JSON.
macro_rules! named {
    ($(#[$meta:meta])* $name:ident { $($variant:ident = $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, clap::ValueEnum)]
        pub enum $name {
            $(#[serde(rename = $text)] $variant,)*
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $($name::$variant => $text,)*
                })
            }
        }
    };
}

named!(Tier {
    Sample = "sample",
    Core = "core",
    Challenge = "challenge",
});

named!(Difficulty {
    Easy = "easy",
    Medium = "medium",
    Hard = "hard",
});

named!(Compare {
    Exact = "exact",
    AnyOrder = "any-order",
    AnyOrderNested = "any-order-nested",
    Checker = "checker",
    Tokens = "tokens",
});

impl Compare {
    pub fn ignores_order(self) -> bool {
        matches!(self, Compare::AnyOrder | Compare::AnyOrderNested)
    }
}

named!(
    /// What the comparison of answers assumes, although the problem's statement does not say it.
    Assumed {
        Order = "order",
        Unique = "unique",
    }
);

named!(
    /// This is defined here, and not in `judge`, because mistakes.toml declares each mistake's
    /// verdict.
    Verdict {
        Accepted = "accepted",
        WrongAnswer = "wrong-answer",
        CompileError = "compile-error",
        RuntimeError = "runtime-error",
        StackOverflow = "stack-overflow",
        TimeLimit = "time-limit",
        MemoryLimit = "memory-limit",
        OutputLimit = "output-limit",
        Skipped = "skipped",
        BrokenRule = "broken-rule",
    }
);

impl Verdict {
    pub fn is_failure(self) -> bool {
        !matches!(self, Verdict::Accepted | Verdict::Skipped)
    }
}
