//! S4. How the realms stand in Renown, as the Gazette gives it.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::base::{Name, RealmId, thousands};
use crate::game::campaign::{CampaignData, Player};
use crate::game::rules::Standings;

/// Its lines, from last month's History. A realm with neither player nor steward is the referee's own, and may be a
/// secret, so it has no place.
pub(super) fn standings(campaign: &CampaignData, player: &Player) -> Vec<String> {
    /// A campaign may have a thousand realms.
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
