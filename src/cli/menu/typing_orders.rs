//! The menu's job of taking a player's orders, as the referee types or pastes them.

use std::path::Path;

use super::people::ask_for_player;
use super::questions::with_a_stop;
use crate::base::{Code, Failure, Name, Problem, capitalised};
use crate::cli::ask;
use crate::cli::terminal::printable;
use crate::game::campaign::{CampaignData, GamePart};
use crate::referee::commands::paste;

/// Takes one player's orders. `awaited` is the first player who has given none.
pub fn take_orders(folder: &Path, campaign: &CampaignData, awaited: Option<&Name>) -> Option<()> {
    let player = ask_for_player("Whose orders are they?", awaited, campaign)?;
    let example = if campaign.plays(GamePart::Realms) { "Invest 2" } else { "Buy 100 settlers" };
    ask::tell(&printable(&format!("Type or paste {player}'s orders, one to a line, like \"{example}\".")));
    // An empty line can't end them, since pasted text has some, and what followed would be taken for choices.
    ask::tell("When you have finished, type a full stop on a line by itself.");
    let mut lines = Vec::new();
    while let Some(line) = ask::line(">").filter(|line| line != ".") {
        lines.push(line);
    }
    if let Err(problems) = save_and_mend(folder, &paste::new_file(folder, &player), lines) {
        problems
            .iter()
            .for_each(|problem| problem.to_string().lines().for_each(|line| ask::tell(&printable(line))));
    }
    Some(())
}

/// Saves the lines, and asks again for each that is not understood. Then it warns of any order that will be refused.
fn save_and_mend(folder: &Path, file: &Path, mut lines: Vec<String>) -> Result<(), Failure> {
    loop {
        let problems = paste::save(folder, file, &lines)?;
        let line_of = |problem: &Problem| problem.line()?.checked_sub(1).filter(|&line| line < lines.len());
        let mut mistakes = problems.iter().filter(|problem| problem.code == Code::NotUnderstood);
        let Some((mistake, line)) = mistakes.find_map(|problem| Some((problem, line_of(problem)?))) else {
            for problem in &problems {
                ask::tell(&printable(&format!(
                    "Note: {}",
                    with_a_stop(format!("{}; {}", problem.message, problem.help))
                )));
            }
            return Ok(());
        };
        ask::tell(&printable(&with_a_stop(capitalised(&mistake.message))));
        let question = match mistake.suggestion() {
            Some(meant) => {
                format!("Type y if \"{meant}\" was meant, or type that line again (Enter to leave it out):")
            }
            None => "Type that line again (Enter to leave it out):".into(),
        };
        let Some(typed) = ask::line(&question) else { return Ok(()) };
        let is_yes = ["y", "yes"].contains(&&*typed.to_lowercase());
        if is_yes && mistake.suggestion().is_none() {
            continue;
        }
        lines[line] = mistake.suggestion().filter(|_| is_yes).map_or(typed, String::from);
        // A letter ends at an empty line, so one that ran on into an order no longer does.
        lines.insert(line + 1, String::new());
    }
}
