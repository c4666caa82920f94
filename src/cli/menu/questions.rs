//! The kinds of question that the menu asks. Each is asked again at once if its answer won't do, and each gives `None`
//! once the input has ended.

use std::fmt::Display;

use crate::base::{Name, with_a_stop};
use crate::cli::ask;
use crate::cli::options::from_home;
use crate::cli::terminal::{BOLD, printable};

/// Asks until `read` accepts the answer or the answer is blank, and returns the answer as it was typed.
pub fn ask_for<T, E: Display>(question: &str, read: impl Fn(&str) -> Result<T, E>) -> Option<String> {
    loop {
        let answer = ask::line(question)?;
        match (!answer.is_empty()).then(|| read(&answer)) {
            Some(Err(cure)) => ask::tell(&printable(&format!("That won't do: {}", with_a_stop(cure)))),
            _ => return Some(answer),
        }
    }
}

/// Asks for a path, as [`ask_for`] does.
pub fn ask_for_path<T, E: Display>(question: &str, read: impl Fn(&str) -> Result<T, E>) -> Option<String> {
    ask_for(question, |typed| read(&as_meant(typed))).map(|typed| as_meant(&typed))
}

/// Returns the path that was typed or dragged into the window. A terminal quotes or escapes a dragged path as a shell needs
/// it, whereas a typed one is bare and may have an apostrophe.
fn as_meant(typed: &str) -> String {
    let is_for_a_shell = !cfg!(windows) && (typed.starts_with(['"', '\'']) || typed.contains('\\'));
    match shlex::split(typed).as_deref() {
        Some([path]) if is_for_a_shell => from_home(path),
        _ => from_home(typed.trim_matches('"')),
    }
}

pub fn confirm(question: &str) -> Option<bool> {
    loop {
        match ask::line(&format!("{question} [y/n]"))?.to_lowercase().as_str() {
            "y" | "yes" => return Some(true),
            "n" | "no" => return Some(false),
            _ => ask::tell("Type y for yes, or n for no."),
        }
    }
}

/// Lists what Enter does and the numbered choices, and returns the one that is taken. It is `None` for `q` too, which
/// `quit` labels.
pub fn choose<T: Clone>(by_default: (&str, T), choices: &[(&str, T)], quit: &str) -> Option<T> {
    ask::tell(&format!("  {BOLD}Enter  {}{BOLD:#}", printable(by_default.0)));
    for (number, (label, _)) in (1..).zip(choices) {
        ask::tell(&format!("  {number:>5}  {}", printable(label)));
    }
    ask::tell(&format!("      q  {quit}\n"));
    loop {
        let typed = Name::new(&ask::line("Your choice:")?);
        let by_number =
            typed.key().parse().ok().and_then(|number: usize| choices.get(number.checked_sub(1)?));
        // A player may be chosen by name, and anything else by its first words.
        let mut by_name = [&by_default]
            .into_iter()
            .chain(choices)
            .filter(|(label, _)| Name::new(label).key().starts_with(typed.key()));
        let by_name = match [by_name.next(), by_name.next()] {
            [only, None] if typed.key().len() > 1 => only,
            _ => None,
        };
        match (typed.key(), by_number.or(by_name)) {
            ("", _) => return Some(by_default.1.clone()),
            ("q" | "quit" | "exit", _) => return None,
            (_, Some((_, choice))) => return Some(choice.clone()),
            _ => ask::tell("Type one of the numbers or q, or just press Enter."),
        }
    }
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use super::as_meant;

    #[test]
    fn a_path_is_understood_as_a_terminal_drops_it_and_as_a_person_types_it() {
        let home = dirs::home_dir().unwrap().display().to_string();
        for (typed, meant) in [
            // The first is as macOS Terminal escapes a path, and the second as GNOME Terminal quotes one.
            (r"/Games/Ada\'s\ \&\ Bo\ \(1\)/com\~apple", "/Games/Ada's & Bo (1)/com~apple"),
            (r"'/Games/Ada'\''s game'", "/Games/Ada's game"),
            ("\"/My Games\"", "/My Games"),
            ("/Games/Ada's and Bo's #1", "/Games/Ada's and Bo's #1"),
            ("~/My Games", &format!("{home}/My Games")),
            ("~old/Games", "~old/Games"),
        ] {
            assert_eq!(as_meant(typed), meant);
        }
    }
}
