//! Tests the properties that hold of any campaign, on generated campaigns with random orders.

use std::collections::{BTreeMap, BTreeSet};

use super::chaos::Chaos;
use super::game::{Game, Row, cell};
use crate::base::{Stock, Word};
use crate::game::turn::Concern;
use crate::referee::campaign_file::CampaignFile;
use crate::tables::Strictness;

fn number(row: &Row, column: &str) -> i64 {
    Some(cell(row, column)).filter(|text| !text.is_empty()).map_or(0, |text| text.parse().expect(text))
}

fn total(game: &Game, sheet: &str, filter: &str, column: &str) -> i64 {
    game.rows(sheet, filter).map(|row| number(row, column)).sum()
}

pub fn assert_the_books_balance(before: &Game, after: &Game) {
    for (realm, stock) in after
        .list("Realms", "", "Realm")
        .iter()
        .flat_map(|realm| Stock::ALL.iter().map(move |stock| (realm, stock)))
    {
        let sheet = if *stock == Stock::Families { "Hexes" } else { "Realms" };
        let realm = format!("Realm={realm}");
        let mut balance = total(before, sheet, &realm, stock.word());
        for row in after.rows("Ledger", &format!("{realm}|Stock={stock}")) {
            balance += number(row, "Change");
            assert!(balance >= 0 && balance == number(row, "Balance"), "{row:?}");
        }
        assert_eq!(balance, total(after, sheet, &realm, stock.word()), "{realm}, {stock}");
    }
    for (sheet, column) in
        [("Hexes", "Families"), ("Hexes", "Resource workers"), ("Units", "Men"), ("Stores", "Amount")]
    {
        assert!(after.rows(sheet, "").all(|row| number(row, column) >= 0), "{column}");
    }
}

/// Asserts that two games have the same sheets. Row order counts only in the Log and Ledger, and Source is ignored.
#[track_caller]
pub fn assert_same_sheets(one: &Game, other: &Game, except: &[&str]) {
    for sheet in one.sheets.keys().filter(|sheet| !except.contains(&sheet.as_str())) {
        let [mut one, mut other] = [one, other].map(|game| game.rows(sheet, "").cloned().collect::<Vec<_>>());
        if sheet == "Log" {
            one.iter_mut().chain(&mut other).for_each(|row| drop(row.remove("Source")));
        } else if sheet != "Ledger" {
            one.sort();
            other.sort();
        }
        assert_eq!(one.iter().zip(&other).find(|(one, other)| one != other), None, "{sheet}");
        assert_eq!(one.len(), other.len(), "{sheet}");
    }
}

/// Returns each roll's dice and result, keyed by its realm, name and subject.
fn rolls(game: &Game) -> BTreeMap<String, Vec<(&str, &str)>> {
    let mut rolls: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for row in game.rows("Log", "").filter(|row| row.contains_key("Roll")) {
        let key = ["Realm", "Roll", "Subject"].map(|column| cell(row, column)).join("|");
        rolls.entry(key).or_default().push((cell(row, "Dice"), cell(row, "Result")));
    }
    rolls
}

/// Asserts that dropping one order changes no other roll (G4), and changes nothing if that order was refused.
pub fn assert_one_order_can_be_dropped(before: &Game, after: &Game, place: usize) {
    let mut without = before.clone();
    without.sheets.get_mut("Orders").unwrap().remove(place);
    let without = without.play();
    let usual = rolls(after);
    for (key, made) in rolls(&without) {
        let alike =
            made.iter().zip(usual.get(&key).into_iter().flatten()).filter(|(one, other)| one.0 == other.0);
        alike.for_each(|(one, other)| assert_eq!(one, other, "{key}"));
    }
    let is_its_row = |row: &Row| {
        cell(row, "Source").trim_start_matches(|c: char| !c.is_ascii_digit()) == (place + 2).to_string()
    };
    if after
        .rows("Log", "Phase=Orders")
        .any(|row| is_its_row(row) && cell(row, "What happened").contains(" is refused: "))
    {
        assert_same_sheets(after, &without, &["Log", "Orders"]);
    }
}

fn assert_refusals_were_foreseen(before: &Game, after: &Game) {
    let rows = |remarks: &[crate::game::turn::Remark], concern| -> BTreeSet<_> {
        remarks.iter().filter(|remark| remark.concern == concern).map(|remark| remark.row).collect()
    };
    let foreseen = before.foreseen();
    let [will, may] =
        [Concern::OrderRefused, Concern::OrderMayBeRefused].map(|concern| rows(&foreseen, concern));
    let were = rows(&after.remarks, Concern::OrderRefused);
    // Below an order that is in doubt, middling luck can refuse one that both the best and the worst let through.
    let is_below_a_doubt = |refusal: &crate::game::turn::Remark| {
        foreseen.iter().any(|it| may.contains(&it.row) && it.owner == refusal.owner && it.row < refusal.row)
    };
    let foreseeable: Vec<_> = after.remarks.iter().filter(|it| !is_below_a_doubt(it)).cloned().collect();
    let must = rows(&foreseeable, Concern::OrderRefused);
    assert!(will.is_subset(&were) && must.is_subset(&(&will | &may)), "{foreseen:#?}\n{}", after.log());
}

/// Plays random months, and returns the names of the rolls that were made. Each month is read back from its
/// sheets, and that reading refuses any number that is negative or past the limits.
fn play_at_random(seed: usize, is_wild: bool, months: usize, closely_every: usize) -> BTreeSet<String> {
    let mut chaos = Chaos::new(seed, is_wild);
    let mut game = chaos.campaign();
    let mut rolled = BTreeSet::new();
    for month in 0..months {
        println!("seed {seed}, month {month}");
        let before = chaos.stir(game);
        game = before.play();
        assert_the_books_balance(&before, &game);
        rolled.extend(game.list("Log", "", "Roll"));
        if month % closely_every == 0 {
            assert_refusals_were_foreseen(&before, &game);
            assert_one_order_can_be_dropped(&before, &game, chaos.below(before.rows("Orders", "").count()));
            // Shuffling the rows changes nothing (G5), and nor does saving and reopening a month (G8).
            assert_same_sheets(&game, &chaos.shuffled(before.clone()).play(), &[]);
            assert_same_sheets(&game.play(), &before.play_in_memory(2), &["History", "Chronicle"]);
        }
    }
    let workbook = || {
        CampaignFile::read(crate::tables::upgrade(game.grid()), Strictness::Strict)
            .unwrap()
            .workbook()
            .unwrap()
    };
    assert!(months < 120 || workbook() == workbook());
    rolled
}

#[test]
fn g4_g5_g8_and_the_books_hold_for_120_months_in_which_every_roll_is_made_at_length() {
    let mut rolled = &play_at_random(1, false, 120, 10) | &play_at_random(2, false, 120, 10);
    // Threats are soon found or cleared, so young campaigns make most of the rolls about them.
    rolled.extend((20..32).flat_map(|seed| play_at_random(seed, false, 12, 12)));
    let missed: Vec<_> =
        crate::game::dice::RollName::words().into_iter().filter(|&name| !rolled.contains(name)).collect();
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn g2_they_hold_for_120_months_at_the_limits_at_length() {
    play_at_random(3, true, 120, 10);
}

#[test]
fn g2_they_hold_under_many_wild_rules_at_length() {
    (4..20).for_each(|seed| drop(play_at_random(seed, true, 4, 3)));
}

#[test]
#[ignore = "takes minutes; run it after changing the engine"]
fn they_hold_for_many_more_seeds() {
    let failed =
        |&seed: &usize| std::panic::catch_unwind(|| play_at_random(seed, seed % 3 != 0, 12, 1)).is_err();
    assert_eq!((100..250).filter(failed).collect::<Vec<_>>(), [0; 0]);
}
