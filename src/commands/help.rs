//! Groups the commands in `kata --help` by who uses them. Clap itself has only one flat list.

use std::fmt::Write;

use clap::Command;

const GROUPS: [(&str, &[&str]); 5] = [
    (
        "To work through the course",
        &["learn", "start", "watch", "hint", "solution", "next", "reset", "progress", "mock"],
    ),
    ("To work on any problem", &["list", "show", "check", "why", "run", "trace", "solve"]),
    ("For teachers", &["grade", "handout"]),
    ("For authors", &["new", "add-case", "verify"]),
    ("To set up", &["lsp", "doctor", "completions"]),
];

pub fn grouped(kata: Command) -> Command {
    let (header, literal) = (*kata.get_styles().get_header(), *kata.get_styles().get_literal());
    let mut list = String::new();
    for (heading, names) in GROUPS {
        let _ = write!(list, "\n{header}{heading}:{header:#}\n");
        for command in names.iter().filter_map(|name| kata.find_subcommand(name)) {
            let (name, about) =
                (command.get_name(), command.get_about().cloned().unwrap_or_default());
            let _ = writeln!(list, "  {literal}{name:<12}{literal:#} {about}");
        }
    }
    kata.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n{list}\n{header}Options:{header:#}\n{{options}}{{after-help}}"
    ))
}
