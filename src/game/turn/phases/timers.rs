//! Runs the last phase, in which every Months left drops by one and the calendar moves on (G7).

use crate::base::{MOST, RealmId};
use crate::game::rules::Standings;
use crate::game::state::{ActiveEffect, Realm, VoyageStatus};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, EconomyNews, EventNews, RenownNews, VoyageNews};
use crate::game::turn::mechanics::{deals, treasure};
use crate::game::turn::war::relations;

pub fn run(turn: &mut Turn) {
    for realm in turn.state.realms.ids() {
        count_down_effects(turn, realm);
        reset_units(turn, realm);
        turn.age_past_events(realm);
    }
    for (realm, effect) in std::mem::take(&mut turn.next_months_effects) {
        turn.state.realms[realm].effects.push(effect);
    }
    turn.state.realms.iter_mut().for_each(Realm::drop_effects_of_lost_units);
    for id in turn.state.voyages.ids() {
        let voyage = &mut turn.state.voyages[id];
        voyage.months_left = match voyage.status {
            VoyageStatus::Outbound | VoyageStatus::Returning => (voyage.months_left - 1).max(0),
            VoyageStatus::InPort | VoyageStatus::Done => 0,
        };
        if voyage.status == VoyageStatus::Returning && voyage.months_left == 0 {
            voyage.status = VoyageStatus::InPort;
            let name = voyage.name.clone();
            let at = At::for_owner(voyage.corporation);
            turn.tell(at, VoyageNews::InPort(name));
        }
    }
    treasure::run(turn);
    deals::count_down(turn);
    relations::count_down(turn);
    if turn.rules.settings.standings != Standings::None {
        for realm in turn.state.realms.ids() {
            let achievements = turn.state.achievements(realm, turn.rules);
            turn.state.realms[realm].last_renown =
                (achievements.hexes > 0).then(|| achievements.renown(&turn.rules.settings));
            turn.tell(At::for_owner(realm), RenownNews(achievements));
        }
    }
    turn.state.month = turn.state.next_month();
}

fn count_down_effects(turn: &mut Turn, realm: RealmId) {
    let effects = &mut turn.state.realms[realm].effects;
    effects.retain(|active| active.lender.is_none());
    effects.iter_mut().filter_map(|effect| effect.months_left.as_mut()).for_each(|months| *months -= 1);
    let is_over = |effect: &mut ActiveEffect| effect.months_left.is_some_and(|months| months <= 0);
    let mut over: Vec<_> = effects.extract_if(.., is_over).collect();
    over.sort_by_cached_key(|it| (it.hex, it.effect, it.amount, it.source.clone(), it.unit.clone()));
    for effect in over {
        turn.tell(At { hex: effect.hex, ..At::for_owner(realm) }, EventNews::EffectEnds(effect));
    }
}

/// Brings men back from their errands, counts a month for each levy, and removes the units that have no men left.
fn reset_units(turn: &mut Turn, realm: RealmId) {
    let units = &mut turn.state.realms[realm].units;
    for unit in units.iter_mut() {
        unit.away = 0;
        unit.nearby = 0;
        unit.months_raised = (unit.months_raised + i64::from(unit.duty.is_levy())).min(MOST);
    }
    for unit in units.extract_if(.., |unit| unit.all_men() == 0).collect::<Vec<_>>() {
        turn.tell(At::for_owner(realm), EconomyNews::UnitGone(unit.name));
    }
}
