//! The report of `kata doctor`.

use super::{Line, Page, Style};
use crate::judge::{Checkup, Health};

const NAME_WIDTH: usize = 14;

fn row(page: &mut Page, sign: Line, name: &str, text: &str) {
    page.hang(
        0,
        NAME_WIDTH,
        sign.and(Style::Bold, name).padded(NAME_WIDTH).and(Style::Plain, text),
    );
}

pub fn sandbox(page: &mut Page, state: &Result<String, String>) {
    let sign =
        if state.is_ok() { Line::of(Style::Good, "✓ ") } else { Line::of(Style::Warning, "! ") };
    let text = match state {
        Ok(means) => format!(
            "{means}: a solution cannot read your files, write any, open sockets, start processes or signal others"
        ),
        Err(why) => format!(
            "off ({why}). Solutions run under limits alone, and `kata grade` needs --no-sandbox"
        ),
    };
    row(page, sign, "Sandbox", &text);
}

pub fn checkup(page: &mut Page, checkup: &Checkup) {
    let (style, sign, detail) = match &checkup.health {
        Health::Working(toolchain) => (
            Style::Good,
            "✓ ",
            format!("self-test passed; time limits ×{}\n{toolchain}", checkup.language.time_factor),
        ),
        Health::Missing(advice) => (Style::Dim, "– ", advice.clone()),
        Health::Faulty(cause) => (Style::Bad, "✗ ", cause.clone()),
    };
    let mut lines = detail.lines();
    row(page, Line::of(style, sign), checkup.language.name, lines.next().unwrap_or_default());
    lines.take(20).for_each(|line| page.whole(NAME_WIDTH, Line::of(Style::Dim, line)));
}
