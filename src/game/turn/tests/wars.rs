//! Tests the properties that hold of any war, on generated wars between three to six realms.

use std::collections::{BTreeMap, BTreeSet};

use super::chaos::Chaos;
use super::game::{Game, cell};
use super::properties::{assert_one_order_can_be_dropped, assert_same_sheets, assert_the_books_balance};
use crate::base::{MOST, Stock, Word};
use crate::game::turn::Concern;
use crate::game::turn::log::{BattleNews, EconomyNews, Happening, MarchNews, UnitFate};

const REALMS: [(&str, &str); 6] = [
    ("Avalon", "0202 0203 0302 0303"),
    ("Brill", "0402 0403 0502 0503"),
    ("Cawdor", "0204 0205 0304 0305"),
    ("Dawn", "0404 0405 0504 0505"),
    ("Esk", "0602 0603 0604 0704"),
    ("Fell", "0306 0406 0506 0307"),
];
const TYPES: [&str; 6] = ["Peasants", "Infantry", "Archers", "Heavy infantry", "Cavalry", "Knights"];

pub struct War {
    pub chaos: Chaos,
    realms: Vec<&'static str>,
    is_wild: bool,
}

impl War {
    /// Generates a war and its first month. If `is_wild`, men and rules go as far as the workbook's limits.
    pub fn new(seed: usize, is_wild: bool) -> (Self, Game) {
        let realms = &REALMS[..3 + seed % 4];
        let mut war = Self {
            chaos: Chaos::new(seed, is_wild),
            realms: realms.iter().map(|it| it.0).collect(),
            is_wild,
        };
        let mut game = Game::new().without("Realms").land("0303", "Realm=|Families=|Morale=");
        game = game.edit("Campaign", "Setting=Seed", &format!("Value=the war numbered {seed}"));
        for hex in game.list("Hexes", "", "Hex") {
            let terrain = war.chaos.pick(&["Plains", "Plains", "Plains", "Forest", "Mountain", "Sea"]);
            game = game.land(&hex, &format!("Terrain={terrain}"));
        }
        for (realm, hexes) in realms {
            let stocks = "Gold=200000|Subsistence=900|Resource=9000";
            game = game
                .add("Realms", &format!("Realm={realm}|Capital={}|{stocks}", &hexes[..4]))
                .holding(realm, hexes);
            game = game.add(
                "Buildings",
                &format!("Hex={}|Type={}", &hexes[5..9], war.chaos.pick(&["Fort", "Palisade", "Mill"])),
            );
        }
        game = game
            .rule("Months of warning", &war.chaos.pick(&[0, 1, 2]))
            .rule("Last hex is safe", &war.chaos.pick(&["yes", "no"]));
        if is_wild {
            game = war.chaos.with_wild_rules(game).rule("Months of warning", "0");
        }
        (war, game)
    }

    /// Reinforces each realm by the referee's hand, and gives a month's orders of war.
    pub fn stir(&mut self, mut game: Game) -> Game {
        let orders = game.sheets.entry("Orders".into()).or_default();
        orders.drain(..orders.len().saturating_sub(8));
        for realm in self.realms.clone() {
            let dice = &mut self.chaos;
            let its = format!("Realm={realm}");
            let own = game.list("Hexes", &its, "Hex");
            let units = game.list("Units", &its, "Unit");
            let name = format!("Host {}", dice.below(9));
            if !own.is_empty() && !units.contains(&name) && units.len() < 5 {
                let men =
                    if self.is_wild && dice.below(4) == 0 { MOST / 9 } else { 1 + dice.below(120) as i64 };
                let leader = format!(
                    "Thew={}|Shrewd={}|Ministry={}",
                    dice.pick(&[0, 0, 3, -2]),
                    dice.pick(&[0, 0, 2]),
                    dice.below(5)
                );
                let duty = dice.pick(&["", "", "", "Mercenary", "Levy"]);
                let rest =
                    format!("{its}|Type={}|Home={}|Duty={duty}|{leader}", dice.pick(&TYPES), dice.pick(&own));
                game = game.troops(&name, men, &rest);
            }
            let owned: Vec<String> =
                self.realms.iter().flat_map(|it| game.list("Hexes", &format!("Realm={it}"), "Hex")).collect();
            for unit in &units {
                let repeat = dice.pick(&["", "", "yes"]);
                let order = match dice.below(8) {
                    0..4 => {
                        let via = dice.pick(&[
                            "",
                            "",
                            "",
                            &format!("via 0{}0{}", 1 + owned.len() % 7, 1 + units.len() % 7),
                        ]);
                        let aim = dice.pick(&["", "Sack", "Conquer", "Conquer"]);
                        format!("March|Hex={}|Detail={aim} {via}|Repeat={repeat}", dice.pick(&owned))
                    }
                    4 => format!("Transfer|Amount={}|Detail=Host {}", dice.below(30), dice.below(9)),
                    5 if dice.below(4) == 0 => format!("Explore|Hex={}|Amount=10", dice.pick(&owned)),
                    _ => continue,
                };
                game = game.add("Orders", &format!("{its}|Unit={unit}|Order={order}"));
            }
            if dice.below(2) == 0 {
                let wish = dice.pick(&["war", "war", "peace", "alliance", "alliance"]);
                game =
                    game.order("Declare", &format!("{its}|Detail={wish} with {}", dice.pick(&self.realms)));
            }
        }
        game
    }
}

/// Asserts that every man is still there, fit or wounded, or is reported dead, taken, deserted or gone home.
fn assert_men_are_accounted_for(before: &Game, after: &Game) {
    let all = |game: &Game, filter: &str| -> i64 {
        let figures =
            game.rows("Units", filter).flat_map(|row| ["Men", "Wounded"].map(|column| cell(row, column)));
        figures.map(|figure| figure.parse::<i64>().unwrap_or(0)).sum()
    };
    let is_levy = |realm: &str, unit: &str| {
        before.rows("Units", &format!("Realm={realm}|Unit={unit}|Duty=Levy")).count() > 0
    };
    let campaign = before.read().0;
    let mut lost = BTreeMap::<(String, bool), i64>::new();
    for entry in after.entries() {
        let losses = match entry.what {
            Happening::Battle(BattleNews::Account(account)) => {
                let taken = account.fates.into_iter().map(|(unit, fate)| match fate {
                    UnitFate::FallsBack(_) => (unit, 0),
                    UnitFate::Cornered(men) | UnitFate::Broken(men) => (unit, men),
                });
                account.losses.into_iter().map(|loss| (loss.unit, loss.dead)).chain(taken).collect()
            }
            Happening::March(MarchNews::CutOff { unit, deserters, .. })
            | Happening::Economy(EconomyNews::UnitUnpaid { unit, deserters, .. }) => vec![(unit, deserters)],
            _ => continue,
        };
        let realm = campaign.state.name_of(entry.at.owner.unwrap()).as_str();
        for (unit, men) in losses {
            *lost.entry((realm.into(), is_levy(realm, unit.as_str()))).or_default() += men;
        }
    }
    for realm in before.list("Realms", "", "Realm") {
        let its = format!("Realm={realm}");
        let levies = format!("Realm={realm}|Duty=Levy");
        let [lost, levies_lost] =
            [false, true].map(|is_levy| lost.get(&(realm.clone(), is_levy)).copied().unwrap_or(0));
        assert_eq!(
            all(before, &its) - all(before, &levies) - lost,
            all(after, &its) - all(after, &levies),
            "{realm}"
        );
        let went_home =
            after.list("Log", &its, "What happened").iter().any(|told| told.contains("goes home"));
        let missing = all(before, &levies) - levies_lost - all(after, &levies);
        assert!(missing == 0 || missing > 0 && went_home, "{realm}'s levies");
    }
}

/// Asserts that what one realm loses to war another gains, except for the families who die in a sack.
fn assert_spoils_are_accounted_for(after: &Game) {
    for stock in Stock::ALL {
        for reason in ["Conquest", "Plunder", "Sack"]
            .into_iter()
            .filter(|&it| (*stock, it) != (Stock::Families, "Sack"))
        {
            let booked = after
                .list("Realms", "", "Realm")
                .into_iter()
                .map(|realm| after.booked(&realm, stock.word(), reason));
            assert_eq!(booked.sum::<i64>(), 0, "{reason}, {stock}");
        }
    }
}

/// Asserts that, with Fortune fixed, a month ends the same if the realms swap names and so are taken in reverse.
fn assert_the_order_of_realms_is_nothing(before: &Game, realms: &[&str]) {
    let swapped = |game: &Game| {
        let mut game = game.clone();
        for text in game.sheets.values_mut().flatten().flat_map(|row| row.values_mut()) {
            let other = |word| {
                realms
                    .iter()
                    .position(|&realm| realm == word)
                    .map_or(word, |place| realms[realms.len() - 1 - place])
            };
            *text = text.split(' ').map(other).collect::<Vec<_>>().join(" ");
        }
        game
    };
    let before = before.clone().roll("Fortune", 7).roll("Rebellion", 100);
    let one = before.play();
    let other = swapped(&swapped(&before).play());
    // Equal conquerors are the one tie that goes by name (G5).
    if one.setbacks().iter().all(|setback| !setback.starts_with("Outdone")) {
        assert_same_sheets(&one, &other, &["Log", "Ledger", "Chronicle", "Manoeuvres", "Told"]);
    }
}

/// Plays a generated war, and returns the kinds of deed that were done in it.
fn wage(seed: usize, is_wild: bool, months: usize, closely_every: usize) -> BTreeSet<String> {
    let (mut war, mut game) = War::new(seed, is_wild);
    let mut deeds = BTreeSet::new();
    for month in 0..months {
        println!("war {seed}, month {month}");
        let before = war.stir(game);
        game = before.play();
        assert_the_books_balance(&before, &game);
        assert!(
            game.faults().iter().all(|fault| !fault.starts_with("error") && !fault.ends_with("Hex")),
            "{:?}",
            game.faults()
        );
        deeds.extend(game.list("Manoeuvres", "", "Deed"));
        if !is_wild {
            assert_men_are_accounted_for(&before, &game);
            assert_spoils_are_accounted_for(&game);
        }
        if month % closely_every == closely_every - 1 && before.rows("Orders", "").count() > 0 {
            let refused = |remarks: &[crate::game::turn::Remark]| -> BTreeSet<_> {
                remarks.iter().filter(|it| it.concern == Concern::OrderRefused).map(|it| it.row).collect()
            };
            assert_eq!(refused(&before.foreseen()), refused(&game.remarks));
            assert_one_order_can_be_dropped(
                &before,
                &game,
                war.chaos.below(before.rows("Orders", "").count()),
            );
            assert_same_sheets(&game, &war.chaos.shuffled(before.clone()).play(), &[]);
            assert_same_sheets(&game.play(), &before.play_in_memory(2), &["History", "Chronicle"]);
            if !is_wild {
                assert_the_order_of_realms_is_nothing(&before, &war.realms);
            }
        }
    }
    deeds
}

#[test]
fn men_stocks_g4_g5_and_g8_hold_for_60_months_of_war_between_three_to_six_realms_at_length() {
    let deeds: BTreeSet<String> = (0..4).flat_map(|seed| wage(seed, false, 60, 6)).collect();
    assert!(
        ["March", "Retreat", "Victory", "Defeat", "Sack", "Conquest"]
            .iter()
            .all(|&deed| deeds.contains(deed)),
        "{deeds:?}"
    );
}

#[test]
fn g2_wars_can_be_read_back_at_the_limits() {
    (4..10).for_each(|seed| drop(wage(seed, true, 8, 8)));
}

#[test]
#[ignore = "takes minutes; run it after changing the engine"]
fn they_hold_for_many_more_wars() {
    let failed = |&seed: &usize| std::panic::catch_unwind(|| wage(seed, seed % 3 == 0, 16, 1)).is_err();
    assert_eq!((100..160).filter(failed).collect::<Vec<_>>(), [0; 0]);
}
