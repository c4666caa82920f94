//! Adds a realm for a player who joins a campaign that is already under way.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::country::Landform;
use super::features;
use super::sites::{FAR_ENOUGH, NoRoom, Site, lack_at};
use super::starts::{self, Newcomer, Start, is_good_start};
use crate::base::{CorporationId, Hex, Id, Owner, RealmId};
use crate::game::campaign::{CampaignData, Game};
use crate::game::dice::{DiceStream, Purpose};

/// Adds the newcomer's realm, or their corporation in a game of ships. The new ids are not in order of name, so the
/// campaign must be written and read before play.
pub fn join(campaign: &mut CampaignData, newcomer: Newcomer) -> Result<Owner, NoRoom> {
    let realm_count = campaign.state.realms.iter().len();
    let who = newcomer.player.as_ref().map_or(realm_count.to_string(), |player| player.key().into());
    let mut dice = DiceStream::new(Purpose::Map, &[&campaign.seed, &who]);
    if campaign.game == Game::Ships {
        let corporation = CorporationId::at(campaign.state.corporations.iter().len());
        starts::found_corporations(&mut campaign.state, &[newcomer], &mut dice);
        return Ok(corporation.into());
    }
    let site = match newcomer.capital {
        Some(hex) => site_at(campaign, hex)?,
        None => best_site(campaign, &mut dice).ok_or(NoRoom::Anywhere)?,
    };
    let CampaignData { state, rules, submission, game, .. } = campaign;
    let realm = RealmId::at(realm_count);
    starts::found_realms(state, rules, *game, vec![Start::on_site(newcomer, site)], &mut dice);
    features::set_on_border(state, rules, realm, &HashSet::new(), &mut dice);
    submission.give(starts::standing_orders(state, rules, realm));
    Ok(realm.into())
}

fn site_at(CampaignData { state, rules, .. }: &CampaignData, capital: Hex) -> Result<Site, NoRoom> {
    Site::around(capital, state.grid, |hex| lack_at(state, rules, hex))
}

/// Returns the best free site by the standards of `new`: no threat at home, good land and room to grow.
fn best_site(campaign: &CampaignData, dice: &mut DiceStream) -> Option<Site> {
    let CampaignData { state, rules, .. } = campaign;
    let owned: Vec<Hex> = state.realms.iter().flat_map(|realm| &realm.hexes).copied().collect();
    let mut hexes: Vec<Hex> = state.map.lands().iter().map(|land| land.hex).collect();
    dice.shuffle(&mut hexes);
    let merit = |site: &Site| {
        let lands = site.0.map(|hex| &state.map[hex]);
        let is_safe = lands.iter().all(|land| land.threats().next().is_none());
        let is_good = is_good_start(lands.map(|land| Landform::from_land(land, rules)));
        let room =
            owned.iter().map(|&hex| state.grid.distance(site.capital(), hex)).fold(FAR_ENOUGH, i64::min);
        // A capital at least 3 hexes from any owned hex leaves a free hex between its own neighbours and any other realm.
        (is_safe, room >= 3, site.is_well_shaped(state), is_good, room)
    };
    hexes.into_iter().filter_map(|hex| site_at(campaign, hex).ok()).min_by_key(|site| Reverse(merit(site)))
}
