//! `hexreeve join`.

use super::leave;
use super::new::{tell_of_first_report, tell_starts};
use super::options::{AmendmentArgs, CampaignArg, email, name, word};
use super::outcome::Outcome;
use super::terminal::heading;
use crate::base::{Failure, Name, count};
use crate::game::campaign::{CampaignData, Heir};
use crate::game::generator::Newcomer;
use crate::game::state::Steward;
use crate::referee::commands::amend::Amended;
use crate::referee::commands::join::{Joined, join};

#[derive(clap::Args)]
pub struct JoinArgs {
    #[command(flatten)]
    campaign: CampaignArg,
    /// Who joins
    #[arg(long, value_name = "NAME", value_parser = name, required_unless_present = "steward")]
    player: Option<Name>,
    /// A Caretaker, Builder, Settler or Warlord, to play the realm when no player does
    #[arg(long, value_name = "KIND", value_parser = word::<Steward>)]
    steward: Option<Steward>,
    /// Their address
    #[arg(long, value_name = "ADDRESS", value_parser = email, requires = "player")]
    email: Option<String>,
    /// A name for their new realm, or a realm with no player for them to take over
    #[arg(long, value_name = "NAME", value_parser = name)]
    realm: Option<Name>,
    /// The player who is leaving, and all of whose realms and corporations they take over
    #[arg(long, value_name = "PLAYER", value_parser = name, requires = "player", conflicts_with_all = ["realm", "at"])]
    replaces: Option<Name>,
    /// The number or name of the new realm's capital [default: good land, far from the others]
    #[arg(long, value_name = "HEX")]
    at: Option<String>,
    #[command(flatten)]
    destination: AmendmentArgs,
}

pub fn run(arguments: &JoinArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let JoinArgs { campaign, player, steward, realm, at, .. } = arguments;
    let email = arguments.email.clone().unwrap_or_default().into();
    let destination = arguments.destination.get();
    if let Some(leaver) = &arguments.replaces {
        let heir = Heir { player: player.clone(), email, steward: *steward };
        return leave::hand_over(campaign, leaver, &heir, &destination, outcome);
    }
    let newcomer =
        Newcomer { player: player.clone(), steward: *steward, email, realm: realm.clone(), capital: None };
    let Amended { opened, result: Joined { owner, new_features }, rewrote_csv_files } =
        join(campaign.given(), newcomer, at.as_deref(), &destination, &mut outcome.found)?;
    outcome.is_brief = rewrote_csv_files;

    let CampaignData { name, state, .. } = &opened.campaign;
    let who = player.as_ref().unwrap_or(state.name_of(owner));
    outcome.say(heading(&format!("{who} joins {name} in {}", state.month_in_words())));
    tell_starts(&opened.campaign, [owner].into_iter(), outcome);
    if state.player_of(owner).is_some() {
        tell_of_first_report(&opened.campaign, outcome);
    }
    if new_features > 0 {
        let added = count(new_features, "row", "rows");
        outcome.say(format!(
            "Features has {added} more, for the realm to find on its border. Delete any that you don't want."
        ));
    }
    outcome.tell_of_upgrade(opened.format);
    outcome.name_month(&opened.campaign);
    Ok(())
}
