//! Ranks the realms by Renown for the Gazette (S4).

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::base::{Name, RealmId, thousands};
use crate::game::campaign::{CampaignData, Player};
use crate::game::rules::Standings;

/// Returns a line for each ranked realm, from last month's History. A realm with neither player nor steward is the
/// referee's own and may be a secret, so it is not ranked.
pub(super) fn standings(campaign: &CampaignData, player: &Player) -> Vec<String> {
    /// The most realms that are listed besides the player's own, since a campaign may have a thousand.
    const MOST_NAMED: usize = 12;
    let (state, told) = (&campaign.state, campaign.rules.settings.standings);
    let contenders =
        state.realms.entries().filter(|(_, it)| it.player.is_some() || it.stewardship.steward.is_some());
    let contenders: HashMap<&Name, RealmId> = contenders.map(|(id, realm)| (&realm.name, id)).collect();
    let last_month = campaign
        .history
        .iter()
        .filter(|row| told != Standings::None && state.calendar.next(row.month) == state.month);
    let mut ranked: Vec<(i64, RealmId)> = last_month
        .filter_map(|row| Some((row.renown.filter(|_| row.hexes > 0)?, *contenders.get(&row.realm)?)))
        .collect();
    ranked.sort_by_key(|&(renown, realm)| (Reverse(renown), realm));
    let line = |(place, &(renown, realm)): (usize, &(i64, RealmId))| {
        let rank = 1 + ranked.partition_point(|&(other, _)| other > renown);
        let figure = (told == Standings::Figures || player.holds(realm))
            .then(|| format!(", with {} Renown", thousands(renown)));
        (place < MOST_NAMED || player.holds(realm))
            .then(|| format!("{rank}. {}{}", state.realms[realm].name, figure.unwrap_or_default()))
    };
    ranked.iter().enumerate().filter_map(line).collect()
}
