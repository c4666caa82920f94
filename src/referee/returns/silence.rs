//! Finds who has sent nothing, and guesses whose a file with no Stamp may be.

use std::collections::BTreeSet;

use super::judging::{InboxItem, Judge};
use crate::base::{Awaits, Code, Name, Place, Problem, joined};
use crate::game::campaign::{CampaignData, Player};

/// Makes the warning for a player with no return. `has_written` says whether anything else has come from them.
pub fn no_return(player: &Player, campaign: &CampaignData, has_written: bool) -> Problem {
    let lack = if has_written { "has written, but with no orders that count" } else { "has given no orders" };
    let mut cause = format!("{} {lack}, so their standing orders are played", player.name);
    if !has_written && let Some(steward) = player.stand_in(&campaign.state, &campaign.rules.settings) {
        cause += &format!(", and a {steward} may add to them");
    }
    let cure = if campaign.is_by_mail() {
        "remind them, or go on without"
    } else {
        "type in any that they have, or go on without"
    };
    Problem::warning(Code::NoReturn, Place::default(), cause, cure)
}

/// Makes the warnings for the players from whom nothing has come. At a table they share one, since that is usual there.
pub fn nothing_from(players: &[&Player], campaign: &CampaignData) -> Vec<Problem> {
    let is_listed = |player: &&Player| {
        !campaign.is_by_mail() && player.stand_in(&campaign.state, &campaign.rules.settings).is_none()
    };
    let (listed, apart): (Vec<&Player>, Vec<&Player>) = players.iter().copied().partition(is_listed);
    let names = joined(listed.iter().map(|player| &player.name), "and");
    let verb = if listed.len() == 1 { "has" } else { "have" };
    let shared = listed.first().map(|first| Problem {
        message: format!("{names} {verb} given no orders, so their standing orders are played"),
        ..no_return(first, campaign, false)
    });
    shared.into_iter().chain(apart.into_iter().map(|player| no_return(player, campaign, false))).collect()
}

/// Adds to each unstamped file's problems whose it may be. Returns the players from whom nothing seems to have come.
/// `by_lines` has the players whose lines are a return.
pub fn name_suspects<'a>(
    all: &mut [InboxItem<'a>],
    judge: &Judge<'a>,
    by_lines: &BTreeSet<Name>,
) -> Vec<&'a Player> {
    let is_heard = |name: &Name| {
        all.iter().any(|item| item.stamped.as_ref() == Some(name))
            || judge.campaign.has_return_from(name)
            || by_lines.contains(name)
    };
    let mut silent: Vec<&Player> = judge.players.iter().filter(|player| !is_heard(&player.name)).collect();
    let mut suspects = Vec::new();
    for item in all.iter_mut().filter(|item| item.stamped.is_none()) {
        let suspect = item.player.or_else(|| judge.guess(&item.file));
        let may_be_anyones = silent.is_empty() || item.postmark.is_none() && !item.is_a_return();
        for problem in item.form.as_mut().err().into_iter().flat_map(|faulty| &mut faulty.problems) {
            problem.append(&match suspect {
                Some(player) => format!("; it seems to be from {}", player.name),
                None if may_be_anyones => String::new(),
                None => format!("; it may be from {}", joined(silent.iter().map(|it| &it.name), "or")),
            });
            if let (Some(player), Some(awaits)) = (suspect, &mut problem.awaits) {
                *awaits = Awaits::Player(player.name.clone());
            }
            if problem.is_error() {
                suspects.extend(suspect.map(|player| &player.name));
            }
        }
    }
    silent.retain(|player| !suspects.contains(&&player.name));
    silent
}
