//! The facts that a corporation's steward is told about its ships.

use super::facts::whim;
use crate::base::{CorporationId, VoyageId};
use crate::game::rules::Rules;
use crate::game::state::{State, Voyage, VoyageStatus};

pub struct Ship {
    pub id: VoyageId,
    pub slots: i64,
    /// Whether the ship is in port, is bound for a colony, and has no line on Purchases.
    pub awaits_a_list: bool,
    pub has_treasure: bool,
    /// Whether the colony has room for settlers. Another player's colony is assumed to, since its families are secret.
    pub colony_has_room: bool,
    pub whim: u64,
}

pub fn fleet(corporation: CorporationId, state: &State, rules: &Rules) -> Vec<Ship> {
    let ship = |(id, voyage): (VoyageId, &Voyage)| {
        let player = &state.corporations[corporation].player;
        let own = voyage.colony.filter(|&colony| state.realms[colony].player == *player);
        let awaits_a_list =
            voyage.status == VoyageStatus::InPort && voyage.colony.is_some() && voyage.purchases.is_empty();
        Ship {
            id,
            slots: voyage.slots,
            awaits_a_list,
            has_treasure: voyage.treasure > 0,
            colony_has_room: own.is_none_or(|colony| {
                state.realms[colony].hexes.is_empty()
                    || state.room(colony, &rules.settings) > rules.settings.families_per_hex / 4
            }),
            whim: if awaits_a_list { whim(&voyage.name, state.month, "cargo", 1 << 20) } else { 0 },
        }
    };
    state.voyages.entries().filter(|(_, voyage)| voyage.corporation == corporation).map(ship).collect()
}
