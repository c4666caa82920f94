//! Stewards (S) give orders for the realms and corporations that have had none from a player.
//!
//! Only this file, `advice/mod.rs` and `briefing` see the campaign. The other files decide from a [`Briefing`] and an [`Almanac`], which
//! hold no secret. Estimates are in floating point, since no result is made of them, but fees are counted exactly.

pub mod advice;
mod almanac;
mod arms;
mod briefing;
mod council;
mod dealings;
mod frontier;
mod guard;
mod household;
mod muster;
mod shipping;
mod taste;
mod treaties;
mod warfare;
mod works;

use super::rules::Rules;
use super::state::{Diplomacy, State, Steward};
use super::turn::orders::adventure::Adventure;
use super::turn::orders::message::{Addressee, Message};
use super::turn::{Action, Order, StandingIn, Submission};
use crate::base::{Owner, RealmId};
pub use almanac::Almanac;
use briefing::Briefing;
use council::Council;
pub use taste::Taste;

/// Returns the steward who acts for `owner` this month, if any. None acts if the owner's player has sent a return.
fn in_charge(owner: Owner, state: &State, submission: &Submission, rules: &Rules) -> Option<Steward> {
    let has_returned = || state.player_of(owner).is_some_and(|player| submission.returned.contains(player));
    let steward = state.stewardship(owner).stand_in(&rules.settings)?;
    (!has_returned()).then_some(steward)
}

pub fn is_needed(state: &State, submission: &Submission, rules: &Rules) -> bool {
    state.owners().any(|owner| in_charge(owner, state, submission, rules).is_some())
}

/// Adds each steward's orders and purchases below the existing rows. Every steward sees the month as it begins.
pub fn stand_in(state: &mut State, submission: &mut Submission, rules: &Rules, almanac: &Almanac) {
    stand_in_with(state, submission, rules, almanac, |_, steward| Taste::for_steward(steward));
}

/// Does as [`stand_in`] does, but with the tastes that `taste_of` gives. The tournament's scripts use this.
pub fn stand_in_with(
    state: &mut State,
    submission: &mut Submission,
    rules: &Rules,
    almanac: &Almanac,
    taste_of: impl Fn(Owner, Steward) -> Taste,
) {
    let diplomacy = Diplomacy::new(state, &rules.settings);
    let mut orders = Vec::new();
    let mut lists = Vec::new();
    for owner in state.owners() {
        let Some(steward) = in_charge(owner, state, submission, rules) else { continue };
        let taste = taste_of(owner, steward);
        let lines_before = lists.len();
        let given = submission
            .orders_of(owner)
            .iter()
            .filter(|order| order.is_in_force() && !order.form.kind.is_referees());
        let given: Vec<&Action> = given.map(|order| &order.action).collect();
        let mut pleas = Vec::new();
        let actions = match owner {
            Owner::Realm(realm) => {
                let briefing = Briefing::new(realm, (state, rules), &diplomacy, almanac, taste);
                let mut council = Council::new(&briefing, almanac, taste, given);
                govern(&mut council);
                pleas = council.asks_terms_of.iter().map(|&enemy| plea(realm, enemy, state, rules)).collect();
                council.orders
            }
            Owner::Corporation(corporation) => {
                let fleet = briefing::fleet(corporation, state, rules);
                lists.extend(fleet.iter().flat_map(|ship| shipping::purchases(ship, almanac, taste)));
                shipping::orders(&fleet, taste, &given)
            }
        };
        let rows = actions.len() + pleas.len() + lists.len() - lines_before;
        submission.stand_ins.push(StandingIn { owner, steward, rows });
        orders.extend(
            actions.into_iter().map(|action| Order::from_action(owner, action, state, rules)).chain(pleas),
        );
    }
    submission.give(orders);
    lists.into_iter().for_each(|(voyage, line)| state.voyages[voyage].purchases.push(line));
}

/// Returns the letter in which a realm that is losing a war asks its enemy for terms.
fn plea(realm: RealmId, enemy: RealmId, state: &State, rules: &Rules) -> Order {
    let [name, reader] = [realm, enemy].map(|it| &state.realms[it].name);
    let mut order = Order::new(realm.into(), Message { to: Addressee(reader.clone()) }, state, rules);
    order.form.note = format!(
        "{name} has had enough of this war, and asks for terms. Declare peace with us, and it is over."
    )
    .into();
    order
}

/// Decides a realm's orders. What matters most comes first, since each step spends what the earlier steps have left.
fn govern(council: &mut Council) {
    if council.has(|action| matches!(action, Action::Adventure(_))) {
        return;
    }
    council.feed();
    council.wage_war();
    council.put_down_rebels();
    let is_free_to_grow = council.taste.is_enterprising && !council.is_hard_pressed;
    if is_free_to_grow {
        while council.clear_a_threat() {}
        council.explore();
    }
    council.guard();
    council.answer_events();
    council.take_fair_deals();
    council.keep_a_reserve();
    if is_free_to_grow {
        if council.taste.has_building_years && council.known.whim_of_the_year("building", 3) == 0 {
            council.taste = council.taste.keen_on_building();
        }
        council.build_what_pays_quickly();
        // Land that makes up for a lost hex is free, so several are sought at once.
        (0..council.known.hexes_lost.clamp(1, 3)).for_each(|_| council.expand());
        council.spend_the_rest();
        council.export();
    }
    if council.taste.is_enterprising {
        council.equip();
        if council.can_spare_its_ruler() {
            council.orders = vec![Adventure.into()];
        }
    }
}
