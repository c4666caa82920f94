//! The kinds of question that the menu asks. Each is asked again at once if its answer won't do, and each gives `None`
//! once the input has ended.

use std::fmt::Display;

use crate::base::Name;
use crate::cli::ask;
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

pub fn with_a_stop(sentence: impl Display) -> String {
    let sentence = sentence.to_string().trim_end().to_owned();
    if sentence.ends_with(['.', '?']) { sentence } else { sentence + "." }
}

/// Asks for a path, as [`ask_for`] does.
pub fn ask_for_path<T, E: Display>(question: &str, read: impl Fn(&str) -> Result<T, E>) -> Option<String> {
    // A file that is dragged into the window comes in quotes, or on a Mac with its spaces escaped.
    let bare = |typed: &str| typed.trim_matches(['"', '\'']).replace("\\ ", " ");
    ask_for(question, |typed| read(&bare(typed))).map(|typed| bare(&typed))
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
        let by_name = by_name.next().filter(|_| typed.key().len() > 1 && by_name.next().is_none());
        match (typed.key(), by_number.or(by_name)) {
            ("", _) => return Some(by_default.1.clone()),
            ("q" | "quit" | "exit", _) => return None,
            (_, Some((_, choice))) => return Some(choice.clone()),
            _ => ask::tell("Type one of the numbers or q, or just press Enter."),
        }
    }
}
