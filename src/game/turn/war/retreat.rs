//! Decides where beaten units fall back to, or whether they are taken (W12).

use std::collections::{BTreeMap, BTreeSet};

use super::war_state::{Stacks, WarState};
use crate::base::{Exact, Hex, RealmId};
use crate::game::state::Deed;
use crate::game::turn::context::Turn;
use crate::game::turn::log::{Halt, UnitFate};

/// Returns the fate of each troop of each beaten side that stands in the battle's hex. Nothing is moved yet.
pub fn judge(
    beaten: BTreeSet<(Hex, RealmId)>,
    war: &WarState,
    turn: &Turn,
) -> BTreeMap<(Hex, RealmId), Vec<(usize, UnitFate)>> {
    let mut losers: BTreeMap<(Hex, RealmId), Vec<usize>> = BTreeMap::new();
    for (index, troop) in war.troops.iter().enumerate() {
        if beaten.contains(&(troop.hex, troop.realm)) && troop.fit(turn) + troop.unit(turn).wounded > 0 {
            losers.entry((troop.hex, troop.realm)).or_default().push(index);
        }
    }
    let stacks = war.stacks(turn);
    let fates = |((hex, realm), troops): ((Hex, RealmId), Vec<usize>)| {
        let strength = war.strength(troops.iter().copied(), turn);
        let [others, levies] =
            [false, true].map(|is_levy| retreat_hex(hex, (realm, strength), is_levy, &stacks, war, turn));
        let fate = |index: usize| {
            let unit = war.troops[index].unit(turn);
            let fate = match if unit.duty.is_levy() { levies } else { others } {
                _ if unit.at_home() == 0 => UnitFate::Broken(unit.wounded),
                Some(hex) => UnitFate::FallsBack(hex),
                None => UnitFate::Cornered(unit.at_home() + unit.wounded),
            };
            (index, fate)
        };
        ((hex, realm), troops.into_iter().map(fate).collect())
    };
    losers.into_iter().map(fates).collect()
}

/// Returns the neighbouring hex that a beaten side falls back to, if it can enter one with no stronger enemy in it.
/// Own or allied land comes first, then the hex nearest to the capital, and then the lower number (G5).
fn retreat_hex(
    from: Hex,
    (realm, strength): (RealmId, Exact),
    is_levy: bool,
    stacks: &Stacks,
    war: &WarState,
    turn: &Turn,
) -> Option<Hex> {
    let grid = turn.state.grid;
    let capital = turn.state.realms[realm].capital;
    let holds_a_stronger_enemy = |hex: Hex| {
        let troops = war.by_realm(stacks.get(&hex).map_or(&[], Vec::as_slice));
        let mut all: BTreeMap<RealmId, Exact> =
            troops.map(|(other, troops)| (other, war.strength(troops.iter().copied(), turn))).collect();
        if let Some((owner, [attack, defence])) = war.walls(hex, turn) {
            let sum = all.entry(owner).or_insert(Exact::ZERO);
            *sum = *sum + attack + defence;
        }
        all.into_iter().any(|(other, theirs)| {
            turn.diplomacy.are_enemies(realm, other) && (theirs - strength).is_positive()
        })
    };
    let here = war.ground.at(from, realm, turn);
    let ranked = |hex: Hex| {
        let there = war.ground.at(hex, realm, turn);
        let is_open = there.admits(&here, is_levy) && !holds_a_stronger_enemy(hex);
        is_open.then(|| (!there.is_friendly(), capital.map(|capital| grid.distance(hex, capital)), hex))
    };
    grid.neighbours(from).filter_map(ranked).min().map(|(.., hex)| hex)
}

/// Applies each beaten troop's fate, given by its index in `war.troops`: the troop falls back or loses its men. Its
/// force then halts, and can no longer sack or conquer.
pub fn carry_out(fates: &[(usize, UnitFate)], war: &mut WarState, turn: &mut Turn) {
    let mut ways = BTreeSet::new();
    for &(index, fate) in fates {
        let troop = &mut war.troops[index];
        if let Some(force) = troop.force {
            war.forces[force].halt = Some(Halt::Beaten);
        }
        troop.is_beaten = true;
        match fate {
            UnitFate::FallsBack(hex) => {
                ways.insert((troop.realm, troop.hex, hex));
                troop.move_to(hex, turn);
            }
            // The unit's men who are away on an errand are not taken.
            UnitFate::Cornered(_) | UnitFate::Broken(_) => {
                let unit = troop.unit_mut(turn);
                unit.men -= unit.at_home();
                unit.wounded = 0;
            }
        }
    }
    ways.into_iter().for_each(|(realm, from, to)| turn.note_deed(realm, Deed::Retreat, vec![from, to], None));
}
