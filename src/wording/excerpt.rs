//! Shortens a user's text, so that a message that quotes it stays readable.

/// Cuts `text` to at most `limit` characters, ending in `…` if anything was cut.
pub fn clip(text: &str, limit: usize) -> String {
    if text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    let mut start: String = text.chars().take(limit.saturating_sub(1)).collect();
    start.push('…');
    start
}

/// Puts a user's text in backticks, cut to 40 characters.
pub fn quote(text: &str) -> String {
    format!("`{}`", clip(text, 40))
}
