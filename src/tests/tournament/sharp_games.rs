//! The games that measure players who play to win, a beaten realm, and the first three years.

use rayon::prelude::*;

use super::career::{Career, play, play_with, start, start_with};
use super::follower::{report, send};
use super::sharp::{self, Gift, Role, Sharp, Warfare, player_name, realm_of};
use crate::base::{Hex, List, RealmId};
use crate::game::campaign::CampaignData;
use crate::game::generator::{MapSize, Newcomer};
use crate::game::rules::Rules;
use crate::game::state::{Ledger, Reason, Steward, Tally};
use crate::game::steward;
use crate::game::turn::Aim;

pub const RIVALS: [Steward; 3] = [Steward::Builder, Steward::Settler, Steward::Warlord];

/// The map that `new` gives four realms, and a crowded one.
pub const MAPS: [MapSize; 2] = [MapSize { columns: 20, rows: 15 }, MapSize { columns: 12, rows: 10 }];

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[(figures.len() - 1) / 2].midpoint(figures[figures.len() / 2])
}

fn over_seeds<T: Send>(seeds: usize, game: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
    (1..=seeds).into_par_iter().map(game).collect()
}

fn newcomers(scripts: usize, rivals: &[Steward]) -> Vec<Newcomer> {
    let player = |place| Newcomer {
        player: Some(player_name(place)),
        steward: Some(Steward::Settler),
        ..Newcomer::default()
    };
    let rival = |&steward: &Steward| Newcomer { steward: Some(steward), ..Newcomer::default() };
    (0..scripts).map(player).chain(rivals.iter().map(rival)).collect()
}

fn play_scripts(scripts: &[Sharp], campaign: &mut CampaignData, months: usize) -> List<RealmId, Career> {
    play_with(campaign, months, |_, campaign, almanac| sharp::give_orders(scripts, campaign, almanac))
}

/// Returns the median of a script's Renown over the best of three stewards', at months 36 and 60.
pub fn against_stewards(script: Sharp, map: MapSize, seeds: usize, rules: &Rules) -> [f64; 2] {
    let games = over_seeds(seeds, |seed| {
        let mut campaign = start_with(seed, newcomers(1, &RIVALS), map, rules).unwrap();
        let careers = play_scripts(&[script], &mut campaign, 60);
        let own = realm_of(0, &campaign);
        [35, 59].map(|month| {
            let rivals = careers.entries().filter(|&(id, _)| id != own).map(|(_, it)| it.renown[month]);
            careers[own].renown[month] as f64 / rivals.max().unwrap() as f64
        })
    });
    [0, 1].map(|month| median(games.iter().map(|game| game[month]).collect()))
}

/// Returns the earliest month in which one of two friends has 16 hexes, and the median of their Renown over two
/// stewards' at month 36. The friends begin with their realms touching, which suits them best.
pub fn collusion(scripts: [Sharp; 2], map: MapSize, seeds: usize, rules: &Rules) -> (Option<usize>, f64) {
    let games = over_seeds(seeds, |seed| {
        let players = newcomers(2, &RIVALS[..2]);
        let usual = start_with(seed, players.clone(), map, rules).unwrap();
        let first = usual.state.realms[realm_of(0, &usual)].capital.unwrap();
        let side_by_side = |second: Hex| {
            let mut players = players.clone();
            players[0].capital = Some(first);
            players[1].capital = Some(second);
            start_with(seed, players, map, rules)
        };
        let hexes = usual.state.map.lands().iter().map(|land| land.hex);
        let near = hexes.filter(|&hex| usual.state.grid.distance(first, hex) == 3).find_map(side_by_side);
        let mut campaign = near.unwrap_or(usual);
        let careers = play_scripts(&scripts, &mut campaign, 60);
        let friends = [0, 1].map(|place| &careers[realm_of(place, &campaign)]);
        let theirs: i64 = friends.iter().map(|it| it.renown[35]).sum();
        let all: i64 = careers.iter().map(|it| it.renown[35]).sum();
        (friends.iter().filter_map(|it| it.milestones[0]).min(), theirs as f64 / (all - theirs) as f64)
    });
    (games.iter().filter_map(|game| game.0).min(), median(games.iter().map(|game| game.1).collect()))
}

/// Returns the median share of its Renown that a Builder has two years after a neighbour took two thirds of its hexes.
pub fn recovery(month: usize, map: MapSize, seeds: usize, rules: &Rules) -> f64 {
    median(over_seeds(seeds, |seed| {
        let stewards = [Steward::Builder, Steward::Settler, Steward::Settler, Steward::Settler].map(Some);
        let mut campaign = start(seed, &stewards, map, rules);
        play(&mut campaign, None, month);
        let state = &mut campaign.state;
        let beaten = state.realms.find(|it| it.stewardship.steward == stewards[0]).unwrap();
        let before = state.renown(beaten, rules);
        let capital = state.realms[beaten].capital.unwrap();
        let distance = |hex: Hex| state.grid.distance(capital, hex);
        let others = state.realms.ids().filter(|&id| id != beaten);
        let victor = others.min_by_key(|&id| state.realms[id].capital.map(distance)).unwrap();
        // The realm keeps the hexes nearest to its capital, which leaves it the least way out.
        let mut hexes = state.realms[beaten].hexes.clone();
        hexes.sort_by_key(|&hex| distance(hex));
        for &hex in &hexes[(hexes.len() + 1) / 3..] {
            Ledger::new(false).transfer(state, hex, victor, Reason::Conquest);
        }
        // The war has cost it its army and its stocks too.
        let realm = &mut state.realms[beaten];
        realm.hexes_lost = (hexes.len() - realm.hexes.len()) as i64;
        realm.units.clear();
        [realm.gold, realm.subsistence, realm.resource] = [Tally::opening(0); 3];
        realm.safe_for = 24;
        play(&mut campaign, None, 24)[beaten].renown[23] as f64 / before as f64
    }))
}

/// Returns the median of a player's Renown at month 36 over that of a Builder in the same seat, if the player sends
/// only what each report suggests.
pub fn following(map: MapSize, seeds: usize, rules: &Rules) -> f64 {
    median(over_seeds(seeds, |seed| {
        let [followed, built] = [None, Some(Steward::Builder)].map(|steward| {
            let mut players = newcomers(1, &RIVALS);
            players[0].steward = steward;
            let mut campaign = start_with(seed, players, map, rules).unwrap();
            let careers = play_with(&mut campaign, 36, |_, campaign, almanac| {
                if steward.is_none() {
                    report(campaign).suggestions.iter().for_each(|it| send(campaign, &it.line));
                }
                steward::stand_in(&mut campaign.state, &mut campaign.submission, &campaign.rules, almanac);
            });
            careers[realm_of(0, &campaign)].renown[35] as f64
        });
        followed / built
    }))
}

/// What games of four stewards show of the first three years.
pub struct FirstYears {
    /// The percentage of games in which the leader at month 18 is not the leader at month 36.
    pub upsets: f64,
    /// The most Resource that any steward has at month 36, in months of its last year's output.
    pub hoard: f64,
    /// The median month of a Builder's first new hex.
    pub first_hex: f64,
}

pub fn first_years(map: MapSize, seeds: usize, rules: &Rules) -> FirstYears {
    let games = over_seeds(seeds, |seed| {
        let stewards = [RIVALS[0], RIVALS[1], RIVALS[2], RIVALS[seed % 3]].map(Some);
        let mut campaign = start(seed, &stewards, map, rules);
        let careers = play(&mut campaign, None, 36);
        let realms = &campaign.state.realms;
        let leader = |month: usize| realms.ids().max_by_key(|&id| careers[id].renown[month - 1]);
        let hoard = |id: RealmId| {
            let output = careers[id].gathered[24..].iter().sum::<i64>() as f64 / 12.0;
            realms[id].resource.get() as f64 / output.max(1.0)
        };
        let builder = realms.find(|it| it.stewardship.steward == stewards[0]).unwrap();
        (
            leader(18) != leader(36),
            realms.ids().map(hoard).fold(0.0, f64::max),
            careers[builder].first_new_hex,
        )
    });

    FirstYears {
        upsets: 100.0 * games.iter().filter(|game| game.0).count() as f64 / seeds as f64,
        hoard: games.iter().map(|game| game.1).fold(0.0, f64::max),
        first_hex: median(games.iter().map(|game| game.2.unwrap_or(37) as f64).collect()),
    }
}

pub fn aggressors() -> [Sharp; 4] {
    let conqueror = Warfare { aim: Aim::Conquer, army: 0.5, columns: 1, patience: 3.0, runs: true };
    let plans = [
        conqueror,
        Warfare { columns: 3, ..conqueror },
        Warfare { army: 0.8, runs: false, ..conqueror },
        Warfare { aim: Aim::Sack, army: 0.2, columns: 4, ..conqueror },
    ];
    plans.map(|warfare| Sharp::new(Role::Aggressor(warfare)))
}

pub fn pairs() -> [[Sharp; 2]; 3] {
    let by = |gift| [Role::Receiver(gift), Role::Giver];
    [by(Gift::Ceded), by(Gift::Conquered), [Role::Peaceful; 2]].map(|roles| roles.map(Sharp::new))
}
