//! Asks the questions that `new` needs answers to.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::base::{Name, file_slug};
use crate::cli::ask;
use crate::cli::options::{email, month, name};
use crate::cli::terminal::printable;
use crate::referee::commands::new::open_map;

/// Asks until `read` accepts the answer or the answer is blank. Returns `None` once the input has ended.
pub fn ask_for<T>(question: &str, read: impl Fn(&str) -> Result<T, &'static str>) -> Option<String> {
    loop {
        let answer = ask::line(question)?;
        match read(&answer) {
            Err(cure) if !answer.is_empty() => ask::tell(&format!("That won't do: {cure}.")),
            _ => return Some(answer),
        }
    }
}

/// Asks for a path. A file that is dragged into the window comes in quotes, or on a Mac with its spaces escaped.
pub fn ask_for_path(question: &str) -> Option<String> {
    Some(ask::line(question)?.trim_matches(['"', '\'']).replace("\\ ", " "))
}

/// Asks for a player's name and address. Returns the name and the options for both, or no options for a blank name.
pub fn ask_for_player(
    question: &str,
    read: impl Fn(&str) -> Result<Name, &'static str>,
) -> Option<(String, Vec<OsString>)> {
    let player = ask_for(question, read)?;
    if player.is_empty() {
        return Some((player, Vec::new()));
    }
    let address = ask_for(&format!("{player}'s mail address (Enter for none):"), email)?;
    let options = [format!("--player={player}"), format!("--email={address}")].map(OsString::from).into();
    Some((player, options))
}

/// Asks until the answer is a map that can be read, or is blank. The outer `None` means that the input has ended.
fn ask_for_map() -> Option<Option<PathBuf>> {
    loop {
        let typed = ask_for_path("If you have a map of your own, drag its file here (Enter to roll one):")?;
        if typed.is_empty() {
            return Some(None);
        }
        let Err(problems) = open_map(Path::new(&typed)) else { return Some(Some(typed.into())) };
        for problem in problems {
            problem.to_string().lines().for_each(|line| ask::tell(&printable(line)));
        }
    }
}

/// Returns the words of a `new` command and the folder that it writes to. `map` was dropped on the program.
pub fn ask_for_campaign(folder: &Path, map: Option<&Path>) -> Option<(Vec<OsString>, PathBuf)> {
    ask::tell("There is no campaign here yet, so let us begin one.\n");
    let campaign = ask_for("What is it called? (Enter to quit)", name).filter(|name| !name.is_empty())?;
    let mut words: Vec<OsString> = vec!["new".into()];
    let mut players: Vec<String> = Vec::new();
    loop {
        let is_new = |typed: &str| {
            if players.iter().any(|player| file_slug(player) == file_slug(typed)) {
                Err("there is a player of that name")
            } else {
                name(typed)
            }
        };
        let more = if players.is_empty() { "" } else { " (Enter if there are no more)" };
        let (player, options) =
            ask_for_player(&format!("Player {}'s name{more}:", players.len() + 1), is_new)?;
        if player.is_empty() && !players.is_empty() {
            break;
        }
        players.extend((!player.is_empty()).then_some(player));
        words.extend(options);
    }
    words.push(format!("--referee={}", ask_for("Your own mail address (Enter for none):", email)?).into());
    let start = ask_for("The first month of the game, like 1247-03 (Enter for this month):", month)?;
    words.extend((!start.is_empty()).then(|| format!("--start={start}").into()));
    if let Some(map) = map.map_or_else(ask_for_map, |dropped| Some(Some(dropped.into())))? {
        // The path begins with the current folder, so that no name is taken for a size or an option.
        words.extend(["--map".into(), Path::new(".").join(map).into()]);
        for player in &players {
            let capital = ask::line(&format!("The hex of {player}'s capital (Enter to have one chosen):"))?;
            words.push(format!("--at={capital}").into());
        }
    }
    let here = std::path::absolute(Path::new(".").join(folder)).unwrap_or_default();
    let typed = ask_for_path(&format!("The folder to keep it in (Enter for {}):", here.display()))?;
    let folder = if typed.is_empty() { folder.into() } else { PathBuf::from(typed) };
    words.extend(["--out".into(), as_argument(&folder), "--".into(), campaign.into()]);
    Some((words, folder))
}

pub fn as_argument(folder: &Path) -> OsString {
    if folder.as_os_str().is_empty() { ".".into() } else { folder.into() }
}
