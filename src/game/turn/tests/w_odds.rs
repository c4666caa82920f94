//! Works out how troop types match up, and an invader's odds, over every result of the two Fortune rolls.

use std::cmp::Ordering;

use crate::base::{Exact, Percent};
use crate::game::rules::{Rules, TroopType};
use crate::game::turn::mechanics::estimates::{Power, chance_in_battle, share};
use crate::game::turn::war::reckoning::{Might, Reckoning};
use crate::tables::default_rules;

/// A side's Attack and Defence, and the percentage that the ground adds to them.
type Side = ([Exact; 2], Percent);

/// Counts how many of the 1,296 results of two 2d6 rolls the first side wins, and how many it loses.
fn falls(sides: [Side; 2], rules: &Rules) -> [i64; 2] {
    let settings = &rules.settings;
    let mut falls = [0; 2];
    for rolls in (2..=12).flat_map(|one| (2..=12).map(move |other: i64| [one, other])) {
        let mights = [0, 1].map(|side| {
            let (power, ground) = sides[side];
            Might::new(power, [ground + settings.fortune_per_point.times(rolls[side] - 7), ground])
        });
        let ways: i64 = rolls.iter().map(|roll| 6 - (roll - 7).abs()).product();
        match Reckoning::new(&mights, &[vec![1], vec![0]], settings.automatic_casualties).loss_ratios[0] {
            Ordering::Less => falls[0] += ways,
            Ordering::Greater => falls[1] += ways,
            Ordering::Equal => {}
        }
    }
    falls
}

fn percent(falls: i64) -> String {
    format!("{}%", (Exact::from(falls) * 100 / 1_296 + Exact::from(1) / 2).floor())
}

/// Returns a side of as many men as 1,000 gold a month pays for, counting fractions of a man.
fn for_equal_upkeep(kind: &TroopType) -> Side {
    ([kind.attack, kind.defence].map(|power| Exact::from(1_000) / kind.upkeep * power), Percent::NONE)
}

fn in_row_order(rules: &Rules) -> Vec<&TroopType> {
    let mut kinds: Vec<&TroopType> = rules.troop_types.iter().collect();
    kinds.sort_by_key(|kind| kind.row);
    kinds
}

/// Makes the manual's table of how often each row's type beats each column's, when both march into the hex.
pub fn duels() -> Vec<Vec<String>> {
    let rules = default_rules();
    let kinds = in_row_order(&rules);
    let row = |&kind: &&TroopType| {
        let against = |other: &&TroopType| {
            if other.name == kind.name {
                return String::new();
            }
            percent(falls([kind, other].map(for_equal_upkeep), &rules)[0])
        };
        [kind.name.to_string()].into_iter().chain(kinds.iter().map(against)).collect()
    };
    let header =
        ["This type beats".to_owned()].into_iter().chain(kinds.iter().map(|kind| kind.name.to_string()));
    [header.collect()].into_iter().chain(kinds.iter().map(row)).collect()
}

/// Makes the manual's table of how often various numbers of Infantry beat various defences.
pub fn invaders_odds() -> Vec<Vec<String>> {
    const MEN: [i64; 9] = [50, 60, 100, 110, 120, 130, 150, 190, 220];
    let rules = default_rules();
    let defences = [
        ("100 Infantry from next door", [100, 100], false),
        ("100 Infantry, dug in", [100, 100], true),
        ("An empty Fort", [30, 65], false),
        ("100 Infantry in a Fort", [130, 165], true),
        ("A new realm's capital", [132, 172], true),
    ];
    let row = |(name, power, is_dug_in): (&str, [i64; 2], bool)| {
        let ground = |way: i64| rules.settings.advantage.times(way * i64::from(is_dug_in));
        let odds = |men| {
            falls([([Exact::from(men); 2], ground(-1)), (power.map(Exact::from), ground(1))], &rules)[0]
        };
        [name.to_owned()].into_iter().chain(MEN.map(odds).map(percent)).collect()
    };
    let header = ["Invading Infantry".to_owned()].into_iter().chain(MEN.map(|men| men.to_string()));
    [header.collect()].into_iter().chain(defences.map(row)).collect()
}

#[test]
fn no_troop_type_beats_all_others_at_equal_upkeep() {
    let rules = default_rules();
    for kind in rules.troop_types.iter() {
        let beats = |other: &&TroopType| {
            let [won, lost] = falls([kind, other].map(for_equal_upkeep), &rules);
            won > lost
        };
        let others = || rules.troop_types.iter().filter(|other| other.name != kind.name);
        assert!(others().filter(beats).count() < others().count(), "{}", kind.name);
    }
}

#[test]
fn equals_win_as_often_as_one_roll_of_2d6_tops_another() {
    // The two rolls tie in 146 ways, and the other 1,150 are shared equally.
    assert_eq!(falls([([Exact::from(100); 2], Percent::NONE); 2], &default_rules()), [575, 575]);
}

#[test]
fn the_estimate_behind_the_hints_agrees_with_the_exact_odds() {
    let rules = default_rules();
    let estimated = |([attack, defence], ground): Side| {
        let [attack, defence] = [attack, defence].map(|power| power.hundredths().to_f64());
        (Power { attack, defence }, [share(ground); 2])
    };
    let powers =
        [[100, 100], [130, 130], [400, 100], [50, 400], [450, 500], [30, 65]].map(|it| it.map(Exact::from));
    for (own, foe) in powers.iter().flat_map(|&own| powers.map(|foe| (own, foe))) {
        for ground in [0, 10].map(Percent::whole) {
            let sides = [(own, ground.times(-1)), (foe, ground)];
            let estimate = chance_in_battle(sides.map(estimated), &rules.settings).unwrap();
            assert_eq!((estimate * 12.96).round() as i64, falls(sides, &rules)[0], "{own:?} against {foe:?}");
        }
    }
}
