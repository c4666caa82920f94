//! Gives a newcomer a new realm, or one that has no player, and writes the month again.

use std::path::Path;

use super::amend::{Amended, amend, refusal};
use super::destination::Destination;
use super::findings::Findings;
use crate::base::{Code, Failure, Fault, Owner, RealmId, quoted};
use crate::game::campaign::{CampaignData, Game, Player};
use crate::game::generator::{self, Newcomer, NoRoom, capital_called};
use crate::game::state::{State, Stewardship};
use crate::tables::told;

pub struct Joined {
    /// The newcomer's realm, or their corporation in a game of ships.
    pub owner: Owner,
    /// How many rows were added to Features, for the new realm to find on its border.
    pub new_features: i64,
}

/// Adds the newcomer. `capital` is a hex's number or name as it was typed, whose meaning depends on the campaign's map.
pub fn join(
    given: Option<&Path>,
    newcomer: Newcomer,
    capital: Option<&str>,
    destination: &Destination,
    found: &mut Findings,
) -> Result<Amended<Joined>, Failure> {
    amend(given, destination, found, |opened| {
        opened.refuse_if_over()?;
        let features =
            |state: &State| state.map.lands().iter().map(|land| land.features.len() as i64).sum::<i64>();
        let had = features(&opened.campaign.state);
        let told = told::current_rows(&opened.campaign);
        let owner =
            admit(newcomer, capital, opened.campaign_mut()).map_err(|fault| refusal(opened, fault))?;
        told::admit_newcomers(opened.campaign_mut(), told);
        Ok(Joined { owner, new_features: features(&opened.campaign.state) - had })
    })
}

fn admit(mut newcomer: Newcomer, capital: Option<&str>, campaign: &mut CampaignData) -> Result<Owner, Fault> {
    let refuse = |cause: String, cure: &str| Fault::new(Code::CannotJoin, cause, cure);
    let has_only_ships = campaign.game == Game::Ships;
    let state = &mut campaign.state;
    let namesake = newcomer.player.as_ref().and_then(|player| Player::namesake_of(player.as_str(), state));
    if let (Some(other), Some(player)) = (&namesake, &newcomer.player)
        && other.name != *player
    {
        let cause = format!("{player}'s files would have the same name as {}'s", other.name);
        return Err(refuse(cause, "tell them apart"));
    }
    if let Some(id) = state.realms.find(|realm| Some(&realm.name) == newcomer.realm.as_ref()) {
        let realm = &mut state.realms[id];
        if let Some(holder) = &realm.player {
            let cure = &format!("choose another name, or use --replaces \"{holder}\" to take their place");
            return Err(refuse(format!("{} is {holder}'s", realm.name), cure));
        } else if capital.is_some() {
            let cause = format!("{} has its place on the map already", realm.name);
            return Err(refuse(cause, "leave out --at to hand it over"));
        }
        realm.player = newcomer.player;
        // Any address that the realm has is its last player's, so it goes even if the newcomer gave none.
        realm.email = newcomer.email;
        realm.stewardship = Stewardship { steward: newcomer.steward, silent_months: 0 };
        hand_over_its_corporations(id, state);
        return Ok(id.into());
    } else if let Some(id) =
        state.corporations.find(|it| Some(&it.name) == newcomer.realm.as_ref() && it.player.is_none())
    {
        let corporation = &mut state.corporations[id];
        corporation.player = newcomer.player;
        corporation.email = newcomer.email;
        corporation.stewardship = Stewardship { steward: newcomer.steward, silent_months: 0 };
        return Ok(id.into());
    } else if has_only_ships && (capital.is_some() || newcomer.realm.is_some()) {
        return Err(refuse(
            "this game has only ships, so a newcomer gets no realm".into(),
            "leave out --realm and --at",
        ));
    } else if let Some(other) = namesake.filter(|other| has_only_ships || !other.realms.is_empty()) {
        let cure = "if this is someone else, give them another name";
        return Err(refuse(format!("{} is playing already", other.name), cure));
    }

    let grid = state.grid;
    if let Some(typed) = capital {
        let not_a_hex = |cure| Fault::new(Code::CannotJoin, format!("{} is not a hex", quoted(typed)), cure);
        newcomer.capital = Some(capital_called(typed, grid, &state.map).map_err(not_a_hex)?);
    }
    generator::join(campaign, newcomer).map_err(|lack| {
        let cure = match lack {
            NoRoom::Anywhere => {
                "add hexes to the Hexes sheet, or hand over a realm that has no player with --realm"
            }
            _ => "choose another hex, or leave out --at",
        };
        refuse(lack.in_words(grid), cure)
    })
}

/// Gives the realm's new player each corporation that has a steward and no player, and that supplies only this realm.
fn hand_over_its_corporations(realm: RealmId, state: &mut State) {
    for id in state.corporations.ids() {
        let mut fleet = state.voyages.iter().filter(|voyage| voyage.corporation == id).peekable();
        let is_its = fleet.peek().is_some() && fleet.all(|voyage| voyage.colony == Some(realm));
        let corporation = &mut state.corporations[id];
        if is_its && corporation.player.is_none() && corporation.stewardship.steward.is_some() {
            corporation.player.clone_from(&state.realms[realm].player);
            corporation.stewardship = state.realms[realm].stewardship;
        }
    }
}
