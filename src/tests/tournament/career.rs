//! One game, and what is noted of each realm in it.

use std::collections::BTreeSet;

use super::scripts::Script;
use crate::base::{Id, List, Month, Name, Owner, RealmId};
use crate::game::campaign::CampaignData;
use crate::game::dice::Purpose;
use crate::game::generator::{CampaignPlan, MapSize, Newcomer, generate};
use crate::game::rules::Rules;
use crate::game::state::{Deed, Diplomacy, Progress, Realm, Steward, Wish};
use crate::game::steward::{self, Almanac};
use crate::game::turn::{Action, DiceSource, Happening, advance};

#[derive(Clone, Default)]
pub struct Career {
    /// As each month ends.
    pub renown: Vec<i64>,
    /// The first month with all its hexes, 95% of its homes filled, and every topic.
    pub milestones: [Option<usize>; 3],
    /// At any year's end, in months of that year's tax.
    pub most_gold: f64,
    pub first_rebellion: Option<usize>,
    /// In its first five years.
    pub events: Vec<Name>,
    pub orders: usize,
    pub refusals: Vec<String>,
    /// Orders, buildings, troop types and fields.
    pub chosen: BTreeSet<String>,
    /// Whether the realm has declared war on a realm that it was not already at war with, other than to win back land.
    pub has_begun_a_war: bool,
    pub last_conquest: Option<usize>,
    /// The first month that ends with more hexes than the realm began with.
    pub first_new_hex: Option<usize>,
    /// The Resource gathered in each month.
    pub gathered: Vec<i64>,
}

/// As `new --rivals` would make it. One with no steward has the usual standing orders.
pub fn start(seed: usize, stewards: &[Option<Steward>], map: MapSize, rules: &Rules) -> CampaignData {
    let players = stewards.iter().map(|&steward| Newcomer { steward, ..Newcomer::default() }).collect();
    start_with(seed, players, map, rules).unwrap()
}

/// Returns `None` if a capital that a newcomer asks for has no room.
pub fn start_with(seed: usize, players: Vec<Newcomer>, map: MapSize, rules: &Rules) -> Option<CampaignData> {
    let (seed, start) = (format!("tournament {seed}").into(), Month { year: 1247, number: 3 });
    let plan = CampaignPlan {
        name: "Tournament".into(),
        seed,
        start,
        map: Some(map),
        players,

        ..Default::default()
    };
    generate(plan, rules.clone()).ok()
}

/// A script plays the first realm.
pub fn play(campaign: &mut CampaignData, script: Option<Script>, months: usize) -> List<RealmId, Career> {
    play_with(campaign, months, |month, campaign, almanac| {
        let CampaignData { state, submission, rules, .. } = campaign;
        match script {
            Some(script) => script.give_orders(month, state, submission, rules, almanac),
            None => steward::stand_in(state, submission, rules, almanac),
        }
    })
}

/// Plays with the orders that `give_orders` gives in each month, counted from 1. Every month's Ledger must balance.
pub fn play_with(
    campaign: &mut CampaignData,
    months: usize,
    mut give_orders: impl FnMut(usize, &mut CampaignData, &Almanac),
) -> List<RealmId, Career> {
    let almanac = Almanac::new(&campaign.rules);
    let mut careers = campaign.state.realms.map(|_| Career::default());
    let first_hexes = campaign.state.realms.map(|realm| realm.hexes.len());
    let (mut taxes, mut met) = (careers.map(|_| 0), BTreeSet::new());
    for month in 1..=months {
        give_orders(month, campaign, &almanac);
        let CampaignData { state, submission, rules, seed, .. } = campaign;
        for order in submission.orders() {
            let Owner::Realm(realm) = order.form.giver else {
                careers[RealmId::at(0)].chosen.insert(order.form.word().into());
                continue;
            };
            let is_named =
                matches!(order.action, Action::Build(_) | Action::Recruit(_) | Action::Research(_));
            careers[realm].orders += 1;
            careers[realm].chosen.insert(order.form.word().into());
            careers[realm].chosen.extend(is_named.then(|| order.form.filled.detail.to_string()));
        }
        let mut books = state.realms.map(Realm::stocks);
        let lost = state.realms.map(|realm| realm.hexes_lost);
        let diplomacy = Diplomacy::new(state, &rules.settings);
        let played = advance(state, submission, rules, DiceSource::new(seed, Purpose::Play));
        played
            .ledger
            .postings()
            .iter()
            .for_each(|posting| books[posting.realm][posting.stock] += posting.change);
        for entry in &played.entries {
            if let (Happening::Refused(refused), Some(Owner::Realm(realm))) = (&entry.what, entry.at.owner) {
                careers[realm].refusals.push(format!("{} {:?}", refused.order, refused.why));
            }
        }
        for (id, realm) in state.realms.entries() {
            let (career, settings) = (&mut careers[id], &rules.settings);
            assert_eq!(books[id], realm.stocks(), "{seed}, month {month}");
            assert_eq!(state.owned(id).map(|land| land.families.get()).sum::<i64>(), realm.families.get());
            career.renown.push(state.renown(id, rules));
            let reached = [
                realm.hexes.len() as i64 >= settings.hexes_per_realm,
                realm.families.get() * 100 >= 95 * settings.hexes_per_realm * settings.families_per_hex,
                rules.topics.ids().all(|topic| realm.progress(topic) == Some(Progress::Discovered)),
            ];
            for (milestone, is_reached) in career.milestones.iter_mut().zip(reached) {
                *milestone = milestone.or(is_reached.then_some(month));
            }
            career.first_new_hex =
                career.first_new_hex.or((realm.hexes.len() > first_hexes[id]).then_some(month));
            career.gathered.push(played.accounts[id].resource);
            taxes[id] += played.accounts[id].tax;
            if month % 12 == 0 {
                let tax = std::mem::take(&mut taxes[id]) as f64 / 12.0;
                career.most_gold = career.most_gold.max(realm.gold.get() as f64 / tax.max(1.0));
            }
            career.first_rebellion =
                career.first_rebellion.or((played.accounts[id].rebellions > 0).then_some(month));
            let fresh = realm.events.iter().filter(|event| month <= 60 && met.insert((id, event.id.clone())));
            career.events.extend(fresh.map(|event| event.heading().clone()));
            let attacks = |other| {
                state.wish(id, other) == Wish::War && !diplomacy.are_enemies(id, other) && lost[id] == 0
            };
            career.has_begun_a_war |= state.realms.ids().any(attacks);
            if state.manoeuvres.iter().any(|it| it.deed == Deed::Conquest && it.realm == realm.name) {
                career.last_conquest = Some(month);
            }
        }
    }
    careers
}
