//! The menu's job of taking the players' orders, as the referee types or pastes them.

use std::path::Path;

use super::questions::choose;
use crate::base::{Code, Failure, Name, Problem, capitalised, joined, with_a_stop};
use crate::cli::ask;
use crate::cli::terminal::printable;
use crate::game::campaign::{CampaignData, GamePart, Player};
use crate::referee::commands::paste;

/// Takes the orders of one player, or in turn of all who are `awaited`.
pub fn take_orders(folder: &Path, campaign: &CampaignData, awaited: &[Name]) -> Option<()> {
    let players = whose_orders(campaign, awaited)?;
    let example = if campaign.plays(GamePart::Realms) { "Invest 2" } else { "Buy 100 settlers" };
    ask::tell(&format!(
        "Type or paste the orders, with each order or letter on one line, like \"{example}\"."
    ));
    // An empty line can't end them, since pasted text has some, and what followed would be taken for choices.
    ask::tell("When a player has no more, type a full stop on a line by itself.");
    for player in players {
        ask::tell(&printable(&format!("\n{player}'s orders:")));
        let mut lines = Vec::new();
        while let Some(line) = ask::line(">").filter(|line| line != ".") {
            lines.extend(as_kept(line));
        }
        if let Err(problems) = save_and_mend(folder, &paste::new_file(folder, &player), lines) {
            let told: Vec<String> = problems.iter().map(Problem::to_string).collect();
            told.iter().flat_map(|problem| problem.lines()).for_each(|line| ask::tell(&printable(line)));
            return None;
        }
    }
    Some(())
}

/// Asks whose orders they are, unless the game is at a table and nobody has given any.
fn whose_orders(campaign: &CampaignData, awaited: &[Name]) -> Option<Vec<Name>> {
    let players = Player::all(&campaign.state);
    if !campaign.is_by_mail() && awaited.len() == players.len() {
        return Some(awaited.to_vec());
    }
    let in_turn = if awaited.is_empty() { "Go back".into() } else { joined(awaited, "and then") };
    let each: Vec<(&str, Vec<Name>)> =
        players.iter().map(|it| (it.name.as_str(), vec![it.name.clone()])).collect();
    ask::tell("Whose orders are they?");
    choose((&in_turn, awaited.to_vec()), &each, "Go back").filter(|players| !players.is_empty())
}

/// Puts an empty line after a line that may be a letter, which would otherwise take in the lines below it.
fn as_kept(line: String) -> Vec<String> {
    let may_be_a_letter = line.split_once(':').is_some_and(|(_, words)| !words.is_empty());
    if may_be_a_letter { vec![line, String::new()] } else { vec![line] }
}

/// Saves the lines, and asks again for each that has a mistake. Then it warns of any order that will be refused.
fn save_and_mend(folder: &Path, file: &Path, mut lines: Vec<String>) -> Result<(), Failure> {
    loop {
        let problems = paste::save(folder, file, &lines)?;
        let line_of = |problem: &Problem| {
            problem.line()?.checked_sub(1).filter(|&line| lines.get(line).is_some_and(|it| !it.is_empty()))
        };
        let mut mistakes = problems.iter().filter(|it| it.code == Code::NotUnderstood || it.is_error());
        let Some((mistake, line)) = mistakes.find_map(|problem| Some((problem, line_of(problem)?))) else {
            for problem in &problems {
                let note = with_a_stop(format!("{}; {}", problem.message, problem.help));
                ask::tell(&printable(&format!("Note: {note}")));
            }
            return Ok(());
        };
        ask::tell(&printable(&with_a_stop(capitalised(&mistake.message))));
        let meant = if mistake.code == Code::NotUnderstood { mistake.suggestion() } else { None };
        let Some(typed) = ask_again(&lines[line], meant) else { return Ok(()) };
        lines.splice(line..=line, as_kept(typed));
    }
}

/// Asks for what is to take the place of a line. An empty answer leaves the line out.
fn ask_again(line: &str, mut meant: Option<&str>) -> Option<String> {
    loop {
        let question = match meant {
            Some(meant) => {
                format!("Type y if \"{meant}\" was meant, or type that line again (Enter to leave it out):")
            }
            None => format!("Type \"{line}\" again as it should be (Enter to leave it out):"),
        };
        let typed = ask::line(&printable(&question))?;
        match (&*typed.to_lowercase(), meant.take()) {
            ("y" | "yes", Some(meant)) => return Some(meant.into()),
            ("y" | "yes" | "n" | "no" | ".", _) => {}
            _ => return Some(typed),
        }
    }
}
