//! `hexreeve join`.

use super::new::tell_starts;
use super::options::{CampaignArg, DestinationArgs, email, name, steward};
use super::outcome::Outcome;
use super::terminal::heading;
use crate::base::{Failure, Name, count};
use crate::game::campaign::CampaignData;
use crate::game::generator::Newcomer;
use crate::game::state::Steward;
use crate::referee::commands::join::{Joined, join};

#[derive(clap::Args)]
pub struct JoinArgs {
    #[command(flatten)]
    campaign: CampaignArg,
    /// Who joins
    #[arg(long, value_name = "NAME", value_parser = name, required_unless_present = "steward")]
    player: Option<Name>,
    /// A Caretaker, Builder, Settler or Warlord, to play the realm when no player does
    #[arg(long, value_name = "KIND", value_parser = steward)]
    steward: Option<Steward>,
    /// Their address
    #[arg(long, value_name = "ADDRESS", value_parser = email, requires = "player")]
    email: Option<String>,
    /// A name for their new realm, or a realm with no player for them to take over
    #[arg(long, value_name = "NAME", value_parser = name)]
    realm: Option<Name>,
    /// The new realm's capital [default: good land, far from the others]
    #[arg(long, value_name = "HEX")]
    at: Option<String>,
    #[command(flatten)]
    destination: DestinationArgs,
}

pub fn run(arguments: &JoinArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let newcomer = Newcomer {
        player: arguments.player.clone(),
        steward: arguments.steward,
        email: arguments.email.clone().unwrap_or_default().into(),
        realm: arguments.realm.clone(),
        capital: None,
    };
    let destination = arguments.destination.get();
    let Joined { opened, realm, new_features, rewrote_csv_files } = join(
        arguments.campaign.given(),
        newcomer,
        arguments.at.as_deref(),
        &destination,
        &mut outcome.found,
    )?;
    outcome.is_brief = rewrote_csv_files;
    let CampaignData { name, state, .. } = &opened.campaign;
    let who = arguments.player.as_ref().unwrap_or(&state.realms[realm].name);
    outcome.say(heading(&format!("{who} joins {name} in {}", state.month_in_words())));
    tell_starts(state, [realm].into_iter(), outcome);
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
