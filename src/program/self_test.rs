//! Tries a language's toolchain on a solution that is known to be right.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::{BuildOptions, Builder, Language};
use crate::process::Limits;
use crate::value::{Output, Signature, Type, Value};

const LIMITS: Limits =
    Limits { cpu: Duration::from_secs(10), memory_kib: 512 << 10, stack_kib: 8 << 10 };

impl Builder {
    pub fn self_test(&self, language: &Language) -> Result<()> {
        let source = language.source("the self-test", language.sample("self_test").to_owned());
        let signature = Signature {
            is_unchecked: false,
            function: "total".to_owned(),
            params: vec![("numbers".to_owned(), Type::list(Type::Int))],
            output: Output::Returns(Type::Int),
        };
        let built = self.build(&source, &signature, BuildOptions::default())?;
        let mut program = built.map_err(|error| anyhow!("{error}"))?;
        let result = program.call(&[vec![40, -3, 5].into()], LIMITS)?.result;
        let total = result
            .map_err(|failure| anyhow!("the self-test failed: {}", failure.describe(LIMITS)))?;
        ensure!(total == Value::Int(42), "the self-test gave {total} instead of 42");
        Ok(())
    }
}
