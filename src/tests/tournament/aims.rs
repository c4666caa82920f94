//! The aims, and the table that shows them met.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::career::{Career, play, start};
use super::scripts::Script;
use super::sharp_games::RIVALS;
use crate::base::{Id, Name, RealmId, Word, thousands};
use crate::game::generator::MapSize;
use crate::game::rules::Rules;
use crate::game::state::Steward;
use crate::game::turn::OrderKind;
use crate::tables::default_rules;

const MONTHS: usize = 120;

/// As crowded as the usual map is with seven realms, so that the three meet.
const SHARED_MAP: MapSize = MapSize { columns: 12, rows: 10 };

const SCRIPTS: [(&str, Script); 8] = [
    ("No army, and bribes", Script::NoArmyAndBribes),
    ("One letter of standing orders", Script::OneLetter),
    ("Levies for an army", Script::LeviesForAnArmy),
    ("Settlers at every quality", Script::SettlersAtEveryQuality),
    ("Doing nothing", Script::Nothing),
    ("All for land", Script::LandRush),
    ("All for families", Script::Crowds),
    ("All for research", Script::Scholar),
];

/// For each seed.
struct Entrant {
    name: &'static str,
    script: Option<Script>,
    steward: Option<Steward>,
    careers: Vec<Career>,
}

impl Entrant {
    fn alone(
        name: &'static str,
        steward: Option<Steward>,
        script: Option<Script>,
        seeds: usize,
        rules: &Rules,
    ) -> Self {
        let career = |seed| {
            play(&mut start(seed, &[steward], MapSize::for_players(1), rules), script, MONTHS)[RealmId::at(0)]
                .clone()
        };
        Self { name, script, steward, careers: (1..=seeds).into_par_iter().map(career).collect() }
    }

    /// The mean.
    fn renown(&self, month: usize) -> i64 {
        self.careers.iter().map(|career| career.renown[month - 1]).sum::<i64>() / self.careers.len() as i64
    }

    /// In any game.
    fn earliest(&self, milestone: usize) -> Option<usize> {
        self.careers.iter().filter_map(|career| career.milestones[milestone]).min()
    }
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

fn month(month: Option<usize>) -> String {
    month.map_or("never".into(), |month| month.to_string())
}

struct Tournament {
    entrants: Vec<Entrant>,
    /// For each seed, the three rivals' careers on one map.
    games: Vec<[Career; 3]>,
}

/// The measure, its aim, what was found, and whether that meets it.
type Aim = (String, &'static str, String, bool);

impl Tournament {
    fn play(seeds: usize) -> Self {
        let rules = &default_rules();
        let stewards = Steward::ALL
            .iter()
            .map(|&steward| Entrant::alone(steward.word(), Some(steward), None, seeds, rules));
        let scripts = SCRIPTS
            .into_iter()
            .map(|(name, script)| Entrant::alone(name, script.steward(), Some(script), seeds, rules));
        let game = |seed: usize| {
            // Each takes each seat in turn.
            let seats: Vec<_> = RIVALS.into_iter().cycle().skip(seed % 3).take(3).map(Some).collect();
            let mut campaign = start(seed, &seats, SHARED_MAP, rules);
            let careers = play(&mut campaign, None, MONTHS);
            RIVALS.map(|steward| {
                careers[campaign.state.realms.find(|it| it.stewardship.steward == Some(steward)).unwrap()]
                    .clone()
            })
        };
        Self {
            entrants: stewards.chain(scripts).collect(),
            games: (1..=seeds).into_par_iter().map(game).collect(),
        }
    }

    fn entrant(&self, name: &str) -> &Entrant {
        self.entrants.iter().find(|entrant| entrant.name == name).unwrap()
    }

    fn of_stewards(&self) -> impl Iterator<Item = &Career> {
        let alone = self.entrants.iter().filter(|entrant| entrant.script.is_none());
        alone.flat_map(|entrant| &entrant.careers).chain(self.games.iter().flatten())
    }

    fn pace(&self) -> Vec<Aim> {
        let aims = [
            ("16 hexes", "not before 48", 48),
            ("95% full", "not before 60", 60),
            ("Every topic", "not before 108", 108),
        ];
        let aim = |(milestone, (name, aim, least)): (usize, (&str, _, _))| {
            let earliest = self.entrants.iter().filter_map(|entrant| entrant.earliest(milestone)).min();
            (
                format!("{name}: the earliest month, for any steward or script"),
                aim,
                month(earliest),
                earliest.is_none_or(|month| month >= least),
            )
        };
        aims.into_iter().enumerate().map(aim).collect()
    }

    fn rivalry(&self) -> Vec<Aim> {
        let aim = |(place, steward): (usize, Steward)| {
            let is_first = |game: &&[Career; 3]| {
                game.iter().all(|other| other.renown.last() <= game[place].renown.last())
            };
            let share = percent(self.games.iter().filter(is_first).count(), self.games.len());
            (
                format!("Three on one map: the {steward} is first in Renown"),
                "20% to 50%",
                format!("{share:.1}%"),
                (20.0..=50.0).contains(&share),
            )
        };
        RIVALS.into_iter().enumerate().map(aim).collect()
    }

    fn cheats(&self) -> Vec<Aim> {
        let of_builder = |name, month| {
            100.0 * self.entrant(name).renown(month) as f64 / self.entrant("Builder").renown(month) as f64
        };
        let aim = |&(name, _): &(&'static str, _)| {
            let [early, late] = [36, MONTHS].map(|month| of_builder(name, month));
            (
                format!("{name}: of the Builder's Renown, at months 36 and 120"),
                "under 100%",
                format!("{early:.0}% and {late:.0}%"),
                early.max(late) < 100.0,
            )
        };
        let (idle, share) = (&self.entrant("Doing nothing").careers, of_builder("Doing nothing", MONTHS));
        let rebels = percent(
            idle.iter().filter(|it| it.first_rebellion.is_some_and(|month| month <= 24)).count(),
            idle.len(),
        );
        let nothing = [
            (
                "Doing nothing: a rebellion by month 24".into(),
                "under 10%",
                format!("{rebels:.1}%"),
                rebels < 10.0,
            ),
            (
                "Doing nothing: of the Builder's Renown, at month 120".into(),
                "at most 60%",
                format!("{share:.0}%"),
                share <= 60.0,
            ),
        ];
        SCRIPTS[..4].iter().map(aim).chain(nothing).collect()
    }

    fn conduct(&self) -> Vec<Aim> {
        let spenders =
            self.entrants.iter().filter(|it| it.script.is_none() && it.steward != Some(Steward::Caretaker));
        let careers = spenders.flat_map(|entrant| &entrant.careers).chain(self.games.iter().flatten());
        let gold = careers.map(|career| career.most_gold).fold(0.0, f64::max);
        let sum = |count: fn(&Career) -> usize| self.of_stewards().map(count).sum::<usize>();
        let repeats = percent(
            sum(|it| it.events.len() - it.events.iter().collect::<BTreeSet<_>>().len()),
            sum(|it| it.events.len()),
        );
        let refused = percent(sum(|it| it.refusals.len()), sum(|it| it.orders));
        vec![
            (
                "The most gold at any year's end, in months of tax, for any steward but a Caretaker".into(),
                "under 12",
                format!("{gold:.1}"),
                gold < 12.0,
            ),
            (
                "Events that repeat for a steward's realm in its first five years".into(),
                "under 10%",
                format!("{repeats:.1}%"),
                repeats < 10.0,
            ),
            ("Stewards' orders that are refused".into(), "under 2%", format!("{refused:.2}%"), refused < 2.0),
        ]
    }

    /// Orders, buildings, troop types and fields.
    fn never_chosen(&self) -> Vec<String> {
        let (rules, chosen): (_, BTreeSet<&String>) =
            (default_rules(), self.of_stewards().flat_map(|career| &career.chosen).collect());
        let orders =
            OrderKind::ALL.iter().filter(|kind| !kind.is_referees()).map(|kind| kind.word().to_owned());
        let rows = (rules.order_types.iter().map(|it| &it.name))
            .chain(rules.building_types.iter().map(|it| &it.name))
            .chain(rules.troop_types.iter().map(|it| &it.name))
            .chain(rules.fields());
        orders.chain(rows.map(Name::to_string)).filter(|name| !chosen.contains(name)).collect()
    }

    fn aims(&self) -> Vec<Aim> {
        let mut lacking = self.never_chosen();
        lacking.retain(|name| !include_str!("../../../docs/rules.md").contains(&format!("\n| **{name}** |")));
        let found = if lacking.is_empty() { "none".into() } else { lacking.join(", ") };
        let unused = (
            "Orders, buildings, troop types and fields that no steward chose and no case below shows to pay"
                .into(),
            "none",
            found,
            lacking.is_empty(),
        );
        [self.pace(), self.rivalry(), self.cheats(), self.conduct(), vec![unused]].concat()
    }

    fn tables(&self) -> String {
        let aims: String = self
            .aims()
            .iter()
            .map(|(measure, aim, found, _)| format!("| {measure} | {aim} | {found} |\n"))
            .collect();
        let row = |it: &Entrant| {
            let ([early, late], [hexes, homes, topics]) = (
                [36, MONTHS].map(|month| thousands(it.renown(month))),
                [0, 1, 2].map(|milestone| month(it.earliest(milestone))),
            );
            format!("| {} | {early} | {late} | {hexes} | {homes} | {topics} |\n", it.name)
        };
        format!(
            "| Measure | Aim | Found |\n|---|---|--:|\n{aims}\n| Alone on a map | Renown at 36 | At 120 | 16 hexes | 95% full | Every topic |\n|---|--:|--:|--:|--:|--:|\n{}",
            self.entrants.iter().map(row).collect::<String>()
        )
    }
}

#[test]
#[ignore = "it takes a minute"]
fn every_aim_is_met_over_200_seeds() {
    let tournament = Tournament::play(200);
    println!("{}", tournament.tables());
    assert!(tournament.aims().iter().all(|&(.., is_met)| is_met));
    assert!(
        include_str!("../../../docs/rules.md").contains(&tournament.tables()),
        "put these tables in docs/rules.md"
    );
}

/// Three games are too few to tell who wins most, or to meet the rarer choices.
#[test]
fn the_aims_of_pace_and_conduct_are_met_over_3_seeds() {
    let tournament = Tournament::play(3);
    let aims = [tournament.pace(), tournament.cheats(), tournament.conduct()].concat();
    assert!(aims.iter().all(|&(.., is_met)| is_met), "{}", tournament.tables());
}
