//! Tests that the starts which `new` rolls are fair, and how they fare.

use rayon::prelude::*;

use crate::base::{Hex, HexGrid, Id, Month, Name, RealmId, Word};
use crate::game::campaign::CampaignData;
use crate::game::dice::Purpose;
use crate::game::generator::{
    CampaignPlan, Holding, MapSize, Newcomer, NoRoom, Plot, SeatingError, Territory, generate,
    generate_on_map, join,
};
use crate::game::rules::{Rules, Visibility};
use crate::game::state::{Feature, Land, Map};
use crate::game::turn::orders::assign::Assign;
use crate::game::turn::orders::common::Quota;
use crate::game::turn::{Accounts, Action, DiceSource, Order, advance_unrecorded};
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

/// Returns a map of the referee's own, from a letter for each hex: `~` is sea, and any other is plains.
fn territory(rows: &[&str]) -> Territory {
    let rules = default_rules();
    let terrain =
        |letter| rules.terrain.find(|it| it.name.is(if letter == '~' { "Sea" } else { "Plains" })).unwrap();
    let lands = (1..).zip(rows).flat_map(|(row, letters)| {
        (1..).zip(letters.chars()).map(move |(column, it)| (Hex { column, row }, it))
    });
    let map =
        Map::new(lands.map(|(hex, it)| Land { hex, terrain: terrain(it), ..Land::default() }).collect());
    Territory {
        grid: HexGrid::default(),
        map,
        secret: Vec::new(),
        holdings: Vec::new(),
        annotated: Vec::new(),
    }
}

fn hex(number: &str) -> Hex {
    HexGrid::default().parse(number).unwrap()
}

/// Returns a player whose capital is at this hex, or is to be chosen if that is blank.
fn player_at(capital: &str) -> Newcomer {
    let player = Some(Name::new(&format!("Player {capital}")));
    Newcomer { player, capital: HexGrid::default().parse(capital), ..Newcomer::default() }
}

fn plan(players: Vec<Newcomer>) -> CampaignPlan {
    CampaignPlan {
        seed: "acorn".into(),
        start: Month { year: 1247, number: 3 },
        players,
        ..Default::default()
    }
}

fn hexes_of(campaign: &CampaignData, capital: &str) -> String {
    let realm = campaign.state.realms.iter().find(|realm| realm.capital == Some(hex(capital))).unwrap();
    realm.hexes.iter().map(|hex| format!("{hex:?}")).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_capital_by_the_sea_takes_the_nearest_dry_hexes_that_it_can_reach() {
    // The island in column 1 is nearer to 0303 than the ends of the strip are.
    let rows =
        ["~~.~~~.~", ".~.~~~.~", ".~.~~~.~", ".~.~~~.~", "~~.~~~.~", "~~.~~~.~", "~~.~~~.~", "~~.~~~~~"];
    let begun = |capital| generate_on_map(territory(&rows), plan(vec![player_at(capital)]), default_rules());
    let mut campaign = begun("0303").unwrap();
    assert_eq!(hexes_of(&campaign, "0303"), "0301 0302 0303 0304 0305 0306 0307");
    assert!(matches!(begun("0103"), Err(SeatingError::At { lack: NoRoom::Cramped(3), .. })));
    assert!(matches!(begun("0403"), Err(SeatingError::At { lack: NoRoom::Water(_), .. })));
    assert!(begun("").is_ok());

    join(&mut campaign, player_at("")).unwrap();
    assert!((1..=7).all(|row| campaign.state.map[Hex { column: 7, row }].owner == Some(RealmId::at(1))));
    assert_eq!(join(&mut campaign, player_at("")), Err(NoRoom::Anywhere));
}

#[test]
fn a_capital_that_is_named_on_a_rolled_coast_leaves_the_sea_as_it_is() {
    let rules = default_rules();
    let size = MapSize::for_players(1);
    let seas = |campaign: &CampaignData| -> Vec<Hex> {
        let lands = campaign.state.map.lands().iter();
        lands.filter(|land| rules.terrain[land.terrain].is_water).map(|land| land.hex).collect()
    };
    let at = |capital: Hex| {
        let plan = plan(vec![Newcomer { capital: Some(capital), ..player_at("") }]);
        generate(CampaignPlan { seed: "1".into(), map: Some(size), ..plan }, rules.clone()).unwrap()
    };
    let unnamed = rolled(1, 1, size, &rules);
    let sea = seas(&unnamed);
    let shore =
        sea.iter().flat_map(|&hex| unnamed.state.around(hex)).find(|land| !sea.contains(&land.hex)).unwrap();
    assert_eq!(seas(&at(shore.hex)), sea);
    assert!(!seas(&at(sea[0])).contains(&sea[0]), "land is raised for a capital that is named in the sea");
}

#[test]
fn a_listed_realm_of_any_size_feeds_pays_and_guards_itself() {
    for (hexes, families) in
        [(1, None), (1, Some(12)), (2, None), (3, Some(120)), (7, None), (12, Some(400)), (40, None)]
    {
        let mut land = territory(&["........"; 8]);
        let plots =
            land.map.lands().iter().take(hexes).map(|land| Plot { hex: land.hex, families }).collect();
        land.holdings.push(Holding { name: Name::new("Avalon"), plots, ..Holding::default() });
        let campaign = generate_on_map(land, plan(Vec::new()), default_rules()).unwrap();
        let rehearsal = campaign.rehearse();
        let Accounts { tax, upkeep, defence, .. } = rehearsal.accounts[RealmId::at(0)];
        let families = hexes as i64 * families.unwrap_or(100);
        assert_eq!(tax, 2 * families);
        assert!(
            upkeep <= tax && 5.0 * defence.to_f64() >= families as f64,
            "{hexes} hexes: {upkeep} of {tax}"
        );
        // A small realm may soon outgrow its guard, and is told so.
        let is_small = tax < 700;
        assert!(
            rehearsal.remarks.iter().all(|it| is_small && it.message.contains("have Defence")),
            "{:?}",
            rehearsal.remarks
        );
    }
}

#[test]
fn a_listed_realm_invests_only_if_it_can_spare_the_food() {
    let invests = |families: i64| {
        let mut land = territory(&["........"; 8]);
        let plots = vec![Plot { hex: Hex { column: 3, row: 3 }, families: Some(families) }];
        land.holdings.push(Holding { name: Name::new("Avalon"), plots, ..Holding::default() });
        let campaign = generate_on_map(land, plan(Vec::new()), default_rules()).unwrap();
        campaign.submission.orders().iter().any(|order| matches!(order.action, Action::Invest(_)))
    };
    assert_eq!([60, 700].map(invests), [false, true]);
}

#[test]
fn only_a_map_with_next_to_no_features_is_stocked_and_never_where_the_referee_has_written() {
    let features = |ruins: u16, is_bare: bool| -> Vec<Hex> {
        let mut land = territory(&["...................."; 15]);
        for row in 1..=15 {
            land.map[Hex { column: 1, row }].name = "Named".into();
            land.secret.push(Hex { column: 2, row });
            land.annotated.push(Hex { column: 3, row });
        }
        for row in 1..=ruins {
            land.map[Hex { column: 4, row }]
                .features
                .push(Feature { name: Name::new("Ruin"), ..Feature::default() });
        }
        let campaign =
            generate_on_map(land, CampaignPlan { is_bare, ..plan(vec![player_at("")]) }, default_rules());
        campaign
            .unwrap()
            .state
            .map
            .lands()
            .iter()
            .flat_map(|land| land.features.iter().map(|_| land.hex))
            .collect()
    };
    let stocked = features(9, false);
    assert!(
        stocked.len() > 40
            && stocked.iter().filter(|hex| hex.column < 4 || hex.column == 4 && hex.row <= 9).count() == 9
    );
    assert_eq!([features(10, false).len(), features(0, true).len()], [10, 0]);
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
