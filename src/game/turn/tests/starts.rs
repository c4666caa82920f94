//! Tests that the starts which `new` rolls are fair, and how they fare.

use rayon::prelude::*;

use crate::base::{Hex, Id, Month, Name, RealmId, Word};
use crate::game::campaign::CampaignData;
use crate::game::dice::Purpose;
use crate::game::generator::{CampaignPlan, MapSize, Newcomer, generate};
use crate::game::rules::{Rules, Visibility};
use crate::game::turn::orders::assign::Assign;
use crate::game::turn::orders::common::Quota;
use crate::game::turn::{Accounts, DiceSource, Order, advance_unrecorded};
use crate::tables::default_rules;

fn rolled(seed: usize, players: usize, map: MapSize, rules: &Rules) -> CampaignData {
    let players = (0..players)
        .map(|player| Newcomer {
            player: Some(Name::new(&format!("Player {player}"))),
            ..Newcomer::default()
        })
        .collect();
    let seed = seed.to_string().into();
    let start = Month { year: 1247, number: 3 };
    generate(
        CampaignPlan { name: "Test".into(), seed, start, map: Some(map), players, ..Default::default() },
        rules.clone(),
    )
    .unwrap()
}

#[test]
fn every_start_is_the_same_and_feeds_pays_and_guards_itself() {
    let rules = default_rules();
    let crowded = MapSize { columns: 9, rows: 8 };
    for (seed, players) in (0..24).zip([1, 2, 3, 5, 8, 20].into_iter().cycle()) {
        let map = if players == 3 { crowded } else { MapSize::for_players(players) };
        let campaign = rolled(seed, players, map, &rules);
        let rehearsal = campaign.rehearse();
        let state = campaign.state;
        assert!(rehearsal.remarks.is_empty(), "{:?}", rehearsal.remarks);
        assert_eq!(
            [state.realms.iter().len(), state.corporations.iter().len(), state.voyages.iter().len()],
            [players; 3]
        );
        for (id, realm) in state.realms.entries() {
            assert_eq!(state.owned(id).map(|land| land.families.get()).collect::<Vec<_>>(), [100; 7]);
            assert!(state.owned(id).all(|land| state.grid.distance(land.hex, realm.capital.unwrap()) <= 1));
            assert!(
                state.owned(id).all(|land| !rules.terrain[land.terrain].is_water && land.features.is_empty())
            );
            let Accounts { tax, upkeep, harvest, food_needed, resource, defence_needed, defence, .. } =
                rehearsal.accounts[id];
            // Of 265 in store after a lot, 117 are to be left before spoilage. So 276 families farm, and the rest gather.
            assert_eq!([tax, upkeep, harvest, food_needed, resource], [1_400, 980, 552, 700, 512]);
            assert!(defence.to_f64() >= 1.15 * defence_needed as f64);
        }
        let mut names: Vec<_> =
            state.map.lands().iter().map(|land| &land.name).filter(|name| !name.is_empty()).collect();
        names.sort();
        names.dedup();
        assert_eq!(names.len(), 7 * players);
    }
}

#[test]
fn every_realm_has_a_feature_of_each_visibility_on_its_borders() {
    let rules = default_rules();
    for seed in 0..40 {
        let state = rolled(seed, 5, MapSize::for_players(5), &rules).state;
        for realm in state.realms.ids() {
            let border = state.map.lands().iter().filter(|land| state.borders(realm, land.hex));
            let found: Vec<_> =
                border.flat_map(|land| &land.features).map(|feature| feature.visibility).collect();
            assert!(Visibility::ALL.iter().all(|visibility| found.contains(visibility)), "seed {seed}");
        }
    }
}

#[test]
fn a_map_has_a_shore_ranges_and_rivers_that_run_to_the_sea() {
    let rules = default_rules();
    for seed in 0..40 {
        let state = rolled(seed, 2, MapSize::for_players(2), &rules).state;
        let is =
            |hex: Hex, name| state.map.get(hex).is_some_and(|land| rules.terrain[land.terrain].name.is(name));
        let all = |name| state.map.lands().iter().map(|land| land.hex).filter(move |&hex| is(hex, name));
        let touches = |hex, name| state.grid.neighbours(hex).any(|next| is(next, name));
        assert!(all("Coast").count() >= 10 && all("Coast").all(|hex| touches(hex, "Sea")), "seed {seed}");
        assert!(all("Mountain").filter(|&hex| touches(hex, "Mountain")).count() >= 4, "seed {seed}");

        let mut water: Vec<Hex> = all("Sea").collect();
        let joins = |water: &[Hex], hex: &Hex| {
            !water.contains(hex) && state.grid.neighbours(*hex).any(|next| water.contains(&next))
        };
        while let Some(river) = all("River").find(|hex| joins(&water, hex)) {
            water.push(river);
        }
        assert!(all("River").count() >= 2 && all("River").all(|hex| water.contains(&hex)), "seed {seed}");
    }
}

/// Plays `months` on standing orders, and returns whether a hex rebelled and whether the realm went broke.
fn fortunes(mut campaign: CampaignData, months: usize) -> [bool; 2] {
    let realm = RealmId::at(0);
    (0..months).fold([false; 2], |[has_rebelled, is_broke], _| {
        let gold_before = campaign.state.realms[realm].gold.get();
        let chance = DiceSource::new(&campaign.seed, Purpose::Play);
        let accounts =
            &advance_unrecorded(&mut campaign.state, &mut campaign.submission, &campaign.rules, chance)
                [realm];
        // Whatever can't be paid is left unpaid, so a realm with less gold than a month's upkeep counts as broke.
        let gold = gold_before.min(campaign.state.realms[realm].gold.get());
        [has_rebelled || accounts.rebellions > 0, is_broke || gold < accounts.upkeep]
    })
}

/// Empties the first realm's food store, and takes all its families off farming.
fn starved(mut campaign: CampaignData) -> CampaignData {
    let CampaignData { state, submission, rules, .. } = &mut campaign;
    let realm = RealmId::at(0);
    state.realms[realm].subsistence = Default::default();
    let idle = |&hex| Order::new(realm, Assign { hex, workers: Quota::All }, state, rules).standing();
    submission.give(state.realms[realm].hexes.iter().map(idle));
    campaign
}

#[test]
fn balance_over_1000_seeds() {
    let rules = default_rules();
    let fare = |seed| {
        let start = rolled(seed, 1, MapSize::for_players(1), &rules);
        let [rebels, goes_broke] = fortunes(start.clone(), 24);
        [rebels, goes_broke, fortunes(starved(start), 12)[0]]
    };
    let fates: Vec<[bool; 3]> = (1..=1_000).into_par_iter().map(fare).collect();
    let percents @ [rebels, goes_broke, starved_rebels] =
        [0, 1, 2].map(|fate| fates.iter().filter(|fates| fates[fate]).count() as f64 / 10.0);
    let questions = [
        "On its standing orders, a hex rebels within 24 months | under 5%",
        "On its standing orders, it goes broke within 24 months | never",
        "Starved from the first month, a hex rebels within 12 months | over 90%",
    ];
    let table: String = questions
        .iter()
        .zip(percents)
        .map(|(question, percent)| format!("| {question} | {percent:.1}% |\n"))
        .collect();
    println!("{table}");
    assert!(rebels < 5.0 && goes_broke == 0.0 && starved_rebels > 90.0);
    assert!(include_str!("../../../../docs/rules.md").contains(&table), "put these figures in docs/rules.md");
}
