//! Works out the odds of a rehearsed month's attacks and marches (G12). They come from a threat's band or a sighting's
//! size alone, so that no number of trial mails can find the secret figure.

use super::estimates::{Power, SeenPower, chance, chance_in_battle, share};
use super::power::{self, Role};
use crate::base::{Exact, Hex, RealmId};
use crate::game::state::{ThreatSize, Unit};
use crate::game::turn::context::Turn;
use crate::game::turn::context::agenda::{Errand, Expedition, Odds, Opponent};
use crate::game::turn::log::Party;

/// Notes the odds of each Attack in the realms' accounts.
pub fn of_attacks(turn: &mut Turn) {
    if !turn.rules.settings.hints {
        return;
    }
    for realm in turn.state.realms.ids() {
        let attacks = turn.agendas[realm].expeditions.iter().filter_map(|sent| of_attack(sent, realm, turn));
        let odds: Vec<Odds> = attacks.collect();
        turn.accounts[realm].odds.extend(odds);
    }
}

fn of_attack(Expedition { hex, errand, .. }: &Expedition, id: RealmId, turn: &Turn) -> Option<Odds> {
    let Errand::Attack { feature, parties } = errand else { return None };
    let Turn { state, rules, .. } = turn;
    let realm = &state.realms[id];
    let land = &state.map[*hex];
    let of_party = |party: &Party| {
        Some(power::of_troops(realm, realm.unit(&party.unit)?, party.men, Role::Attacking, rules))
    };
    let own = parties.iter().filter_map(of_party).sum::<Exact>() + power::of_outposts(turn, id, *hex);
    let against = |strength: Exact| {
        chance(rules.settings.battle_dice, |ours, theirs| (own * ours - strength * theirs).is_positive())
    };
    let Some(name) = feature else {
        let odds = against(power::of_rebels(land, rules));
        return Some(Odds {
            hex: *hex,
            opponent: Opponent::Rebels,
            range: odds.map(|odds| rounded([odds, odds])),
        });
    };
    let in_view = land.feature(name).filter(|it| it.is_threat() && land.is_in_plain_view(it, id));
    let reported = realm.report(*hex, Some(name)).and_then(|report| report.size_told(&rules.settings));
    let size = in_view.map(|it| ThreatSize::from_strength(it.strength)).or(reported);
    let range = size.and_then(|size| {
        let least = size.most().map_or(Some(0.0), |most| against(most.into()))?;
        Some(rounded([least, against(size.least().into())?]))
    });
    Some(Odds { hex: *hex, opponent: Opponent::Feature(name.clone(), size), range })
}

/// Returns the least and the greatest chance that a realm's `units` beat the enemy troops that it has seen in a hex and
/// guarding it from next door. Returns `None` if it has seen none.
pub fn of_a_march(id: RealmId, units: &[&Unit], hex: Hex, turn: &Turn) -> Option<[i64; 2]> {
    let Turn { state, rules, diplomacy, .. } = turn;
    let settings = &rules.settings;
    let realm = &state.realms[id];
    let enemies: Vec<RealmId> = diplomacy.enemies_of(id).collect();
    let is_an_enemys = |hex| state.owner_of(hex).is_some_and(|owner| enemies.contains(&owner));
    let opposing = realm.sightings.iter().filter(|seen| {
        let can_help = state.grid.distance(seen.hex, hex) == 1 && is_an_enemys(hex) && is_an_enemys(seen.hex);
        (seen.hex == hex || can_help) && enemies.iter().any(|&enemy| state.realms[enemy].name == seen.whose)
    });
    let is_dug_in = opposing.clone().any(|seen| seen.hex == hex);
    let foes: Vec<SeenPower> = opposing.filter_map(|seen| SeenPower::new(seen, rules)).collect();
    if foes.is_empty() {
        return None;
    }
    let sum = |role| {
        units
            .iter()
            .map(|it| power::of_troops(realm, it, it.at_home(), role, rules))
            .sum::<Exact>()
            .hundredths()
            .to_f64()
    };
    let own = Power { attack: sum(Role::Attacking), defence: sum(Role::Defending) };
    let leader = |points: fn(&Unit) -> i64| {
        share(settings.leader_per_point.times(units.iter().map(|it| points(it)).max().unwrap_or(0)))
    };
    let leaders = [leader(|unit| unit.command.thew), leader(|unit| unit.command.shrewd)];
    let against = |foe: Power, ground: f64| {
        chance_in_battle([(own, leaders.map(|it| it - ground)), (foe, [ground; 2])], settings)
    };
    let ground = if is_dug_in { share(settings.advantage) } else { 0.0 };
    let mut least: f64 = if foes.iter().all(|foe| foe.most.is_some()) { 100.0 } else { 0.0 };
    let mut greatest = against(foes.iter().map(|foe| foe.weakest * foe.fewest).sum(), 0.0)?;
    for offensive in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let of_size =
            |men: fn(&SeenPower) -> f64| foes.iter().map(|foe| foe.each(offensive) * men(foe)).sum();
        least = least.min(against(of_size(|foe| foe.most.unwrap_or(foe.fewest)), ground)?);
        greatest = greatest.max(against(of_size(|foe| foe.fewest), 0.0)?);
    }
    Some(rounded([least.min(greatest), greatest]))
}

/// Rounds chances to whole percents, and keeps 0% and 100% for what is certain.
fn rounded(chances: [f64; 2]) -> [i64; 2] {
    const SLACK: f64 = 1e-9;
    chances.map(|it| (it.round() as i64).clamp((it > SLACK).into(), 100 - i64::from(it < 100.0 - SLACK)))
}
