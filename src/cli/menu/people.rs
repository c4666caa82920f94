//! The menu's jobs that begin with a name: a player joins, leaves or is replaced, or something is renamed.

use std::path::Path;

use super::new_campaign::ask_for_address;
use super::questions::{ask_for, choose, confirm};
use super::running::command;
use crate::base::{Fault, Name, Word, capitalised};
use crate::cli::ask;
use crate::cli::options::name;
use crate::game::campaign::{CampaignData, Player};
use crate::game::state::Steward;
use crate::referee::commands::rename::{self, RenameTarget};

fn ask_for_leaver(campaign: &CampaignData) -> Option<Name> {
    let players = Player::all(&campaign.state);
    let choices: Vec<(&str, Option<&Name>)> =
        players.iter().map(|it| (it.name.as_str(), Some(&it.name))).collect();
    ask::tell("Who is leaving?");
    choose(("Go back", None), &choices, "Go back")?.cloned()
}

/// Asks for a newcomer's name, and their address if the game has mail. Returns the options that give them to `join`.
fn ask_for_newcomer(campaign: &CampaignData) -> Option<Vec<String>> {
    let is_new = |typed: &str| {
        let is_taken = Player::namesake_of(typed, &campaign.state).is_some();
        if is_taken { Err("there is a player of that name") } else { name(typed) }
    };
    let player =
        ask_for("The new player's name (Enter to go back):", is_new).filter(|name| !name.is_empty())?;
    let address = if campaign.is_by_mail() { ask_for_address(&player)? } else { String::new() };
    Some(vec![format!("--player={player}"), format!("--email={address}")])
}

pub fn join(folder: &Path, campaign: &CampaignData) -> Option<()> {
    let state = &campaign.state;
    let mut options = ask_for_newcomer(campaign)?;
    let is_free = |&owner: &_| state.player_of(owner).is_none() && state.stewardship(owner).steward.is_some();
    let has_realms = state.realms.iter().len();
    let owners = state.owners().take(if has_realms > 0 { has_realms } else { usize::MAX });
    let free: Vec<&str> = owners.filter(is_free).map(|owner| state.name_of(owner).as_str()).collect();
    if !free.is_empty() {
        ask::tell("Do they begin afresh, or take over from a steward?");
        let choices: Vec<(&str, Option<&str>)> = free.into_iter().map(|name| (name, Some(name))).collect();
        options.extend(
            choose(("Begin afresh", None), &choices, "Go back")?.map(|realm| format!("--realm={realm}")),
        );
    }
    command(folder, &["join"], &options, &[]).map(drop)
}

pub fn replace(folder: &Path, campaign: &CampaignData) -> Option<()> {
    let leaver = ask_for_leaver(campaign)?;
    let mut options = ask_for_newcomer(campaign)?;
    options.push(format!("--replaces={leaver}"));
    command(folder, &["join"], &options, &[]).map(drop)
}

pub fn leave(folder: &Path, campaign: &CampaignData) -> Option<()> {
    let leaver = ask_for_leaver(campaign)?;
    ask::tell("The program will play on for them. In what style?");
    let styles = [
        ("A Builder, who builds and studies", Steward::Builder),
        ("A Settler, who claims land", Steward::Settler),
        ("A Warlord, who makes war", Steward::Warlord),
    ];
    let steward =
        choose(("A Caretaker, who only keeps things going", Steward::Caretaker), &styles, "Go back")?;
    if confirm(&format!("Take {leaver} out of the game?"))? {
        command(
            folder,
            &["leave"],
            &[format!("--player={leaver}"), format!("--steward={}", steward.word())],
            &[],
        );
    }
    Some(())
}

pub fn rename(folder: &Path, campaign: &CampaignData) -> Option<()> {
    let in_words = |fault: Fault| format!("{}; {}", fault.cause, fault.cure);
    let candidates = |typed: &str| {
        let target = RenameTarget { name: &Name::new(typed), kind: None, realm: None };
        let found = rename::candidates(&target, campaign);
        if found.is_empty() {
            rename::choose(&target, campaign).map(|_| found).map_err(in_words)
        } else {
            Ok(found)
        }
    };
    let question = "The present name of the realm, player, unit, ship or the like (Enter to go back):";
    let things = candidates(&ask_for(question, candidates)?).ok()?;
    let labels: Vec<String> = things.iter().map(|thing| capitalised(&rename::in_words(thing))).collect();
    let choices: Vec<(&str, _)> = labels.iter().map(String::as_str).zip(&things).collect();
    let thing = match choices[..] {
        [(_, only)] => only,
        _ => {
            ask::tell("Which do you mean?");
            choose(choices[0], &choices[1..], "Go back")?
        }
    };
    let is_free = |typed: &str| rename::check_new_name(thing, &name(typed)?, campaign).map_err(in_words);
    let new = ask_for("Its new name (Enter to go back):", is_free).filter(|name| !name.is_empty())?;
    let realm = thing.realm.iter().map(|realm| format!("--realm={realm}"));
    let options: Vec<String> = realm.chain([format!("--kind={}", thing.kind)]).collect();
    command(folder, &["rename"], &options, &[thing.name.as_str(), &new]).map(drop)
}
