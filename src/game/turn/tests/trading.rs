//! Tests the properties that hold of any deal, on generated campaigns in which realms do nothing but trade.

use std::collections::BTreeMap;

use super::chaos::{Chaos, REALMS};
use super::game::{Game, cell};
use super::properties::{assert_one_order_can_be_dropped, assert_same_sheets, assert_the_books_balance};
use crate::base::capitalised;

/// The amount that each realm has of each thing, keyed by the realm and the thing.
type Holdings = BTreeMap<(String, String), i64>;

/// Returns each realm's items and hexes.
fn goods(game: &Game) -> Holdings {
    let mut held = Holdings::new();
    for row in game.rows("Stores", "Item=Spear") {
        *held.entry((row["Realm"].clone(), "Spear".into())).or_default() +=
            row["Amount"].parse::<i64>().unwrap();
    }
    let owned = game.rows("Hexes", "").filter(|row| !cell(row, "Realm").is_empty());
    held.extend(owned.map(|row| ((row["Realm"].clone(), format!("hex {}", row["Hex"])), 1)));
    held
}

/// Returns how much of each thing the month's deals moved to or from each realm.
fn moved(before: &Game, after: &Game) -> Holdings {
    let mut moved = goods(after);
    goods(before).into_iter().for_each(|(key, amount)| *moved.entry(key).or_default() -= amount);
    for row in after
        .rows("Ledger", "")
        .filter(|row| row["Reason"].starts_with("Deal with") && row["Stock"] != "Families")
    {
        *moved.entry((row["Realm"].clone(), row["Stock"].to_lowercase())).or_default() +=
            row["Change"].parse::<i64>().unwrap();
    }
    moved.retain(|_, amount| *amount != 0);
    moved
}

/// Parses one side of an offer, such as "200 gold", "3 × Spear" or "hex 0304", into an amount and a thing.
fn parcel(words: &str) -> Option<(i64, String)> {
    let (first, rest) = words.split_once(' ')?;
    Some(first.parse().map_or((1, words.into()), |amount| (amount, rest.trim_start_matches("× ").into())))
}

/// Asserts that each deal was done whole and that nothing else moved, and returns the number of deals. Every offer
/// is accepted and has two months to run, so an offer that is gone must have been carried out.
fn assert_whole_deals_and_no_more(before: &Game, after: &Game) -> usize {
    let mut expected = Holdings::new();
    let mut given = Holdings::new();
    let mut done = 0;
    for offer in before.rows("Offers", "") {
        let [from, to] = ["From", "To"].map(|side| &offer[side]);
        if after.rows("Offers", &format!("From={from}|To={to}|Offer={}", offer["Offer"])).count() > 0 {
            continue;
        }
        done += 1;
        for (giver, taker, words) in [(from, to, &offer["Gives"]), (to, from, &offer["Asks"])] {
            let Some((amount, thing)) = parcel(words) else { continue };
            *given.entry((giver.clone(), thing.clone())).or_default() += amount;
            *expected.entry((giver.clone(), thing.clone())).or_default() -= amount;
            *expected.entry((taker.clone(), thing)).or_default() += amount;
        }
    }
    expected.retain(|_, amount| *amount != 0);
    assert_eq!(moved(before, after), expected, "{}", after.log());

    let held = goods(before);
    for (key @ (realm, thing), amount) in &given {
        let stock =
            || before.get("Realms", &format!("Realm={realm}"), &capitalised(thing)).parse().unwrap_or(0);
        assert!(*amount <= held.get(key).copied().unwrap_or_else(stock), "{key:?} is sold twice");
    }
    let families =
        after.rows("Ledger", "Stock=Families").filter(|row| row["Reason"].starts_with("Deal with"));
    assert_eq!(families.map(|row| row["Change"].parse::<i64>().unwrap()).sum::<i64>(), 0);
    done
}

#[test]
fn d3_g4_g5_no_deal_makes_or_destroys_anything_or_is_half_done_and_nothing_is_sold_twice_at_length() {
    let mut done = 0;
    let mut failed = 0;
    let mut hexes = 0;
    for seed in 0..24 {
        let mut chaos = Chaos::new(seed, seed % 4 == 3);
        let mut game = chaos.campaign().rule("Offer months", "2").without("Voyages");
        // Without these two sheets, only deals can change what a realm holds before the harvest.
        game = game.without("Calendar").without("Building types");
        for (hex, realm) in
            [("0304", "Avalon"), ("0403", "Cawdor"), ("0404", "Brill"), ("0204", "Brill"), ("0203", "Avalon")]
        {
            game = game
                .land(hex, &format!("Realm={realm}|Families=40"))
                .give("Stores", &format!("Realm={realm}|Item=Spear|Amount=150"));
        }
        for _ in 0..3 {
            for _ in 0..14 {
                let [from, to] = [(); 2].map(|()| chaos.pick(&REALMS));
                let terms = chaos.offer(&game, &format!("Realm={from}"), &to);
                game = game.order("Offer", &format!("Realm={from}|{terms}"));
            }
            let mut before = game.without("Offers").play().without("Events");
            for offer in before.list("Offers", "", "To|From|Offer") {
                let [to, from, number] = offer.split('|').collect::<Vec<_>>()[..] else { unreachable!() };
                before = before.order("Accept", &format!("Realm={to}|Detail={from}|Amount={number}"));
            }
            game = before.play();
            done += assert_whole_deals_and_no_more(&before, &game);
            failed += game.rows("Offers", "").count();
            hexes += moved(&before, &game).keys().filter(|(_, thing)| thing.starts_with("hex")).count() / 2;
            assert_the_books_balance(&before, &game);
            assert_same_sheets(&game, &chaos.shuffled(before.clone()).play(), &[]);
            if let orders @ 1.. = before.rows("Orders", "").count() {
                assert_one_order_can_be_dropped(&before, &game, chaos.below(orders));
            }
        }
    }
    println!("{done} done, {failed} failed, {hexes} hexes");
    assert!(done > 100 && failed > 100 && hexes > 10, "{done} done, {failed} failed, {hexes} hexes");
}
