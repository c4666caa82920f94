//! Tests how the upgrade to format 3 changes an older workbook's rows, so that it plays on as it would have.

use super::reports::{game, read};
use crate::base::Word;
use crate::game::turn::tests::game::{Game, NONE};

fn in_format_2(game: Game) -> Game {
    let newer = ["Guard range", "Stakes raise prices", "Months of truce"];
    let game = newer.iter().fold(game, |game, setting| game.remove("Rules", &format!("Setting={setting}")));
    game.edit("Campaign", "Setting=Format", "Value=2")
}

#[test]
fn the_ignored_cells_of_rows_that_stay_become_remarks() {
    let march = in_format_2(Game::new().company().gull("Status=Returning|Months left=3"))
        .troops("Guard", 50, "")
        .order("Invest", "Hex=0303|Repeat=yes|Note=As ever")
        .order("March", "Hex=0707|Amount=20|Unit=Guard|Repeat=yes")
        .order("Festival", "Detail=with fireworks|Repeat=yes")
        .order("Ruling", "Amount=3|Detail=gain 5 gold|Repeat=yes")
        .buy("Food", "400", "Specifications=salted")
        .give("Effects", "Effect=Morale rating|Amount=1|Hex=0303");
    assert_eq!(march.faults().iter().filter(|it| it.starts_with("warning ignored-cell")).count(), 6);
    let april = march.play();
    assert_eq!(
        april.list("Orders", "", "Order|Hex|Amount|Note"),
        [
            "Invest|||As ever\nHex: 0303",
            "March|0707||Amount: 20",
            "Festival|||Detail: with fireworks",
            "Ruling|||"
        ]
    );
    assert_eq!(april.get("Units", "", "Men"), "50");
    assert_eq!(april.get("Purchases", "", "Specifications|Note"), "|Specifications: salted");
    assert_eq!(april.get("Effects", "Effect=Morale rating|Months left=", "Hex|Source"), "|Hex: 0303");
    assert_eq!(april.faults(), NONE);
}

#[test]
fn a_standing_order_of_a_unit_that_is_gone_is_ended_before_it_can_pass_to_another() {
    let march = in_format_2(Game::new())
        .troops("Greenwood Archers", 50, "")
        .order("Explore", "Hex=0304|Unit=Archers|Repeat=yes")
        .order("Invest", "Repeat=yes");
    assert_eq!(march.faults(), ["warning order-refused Repeat"]);
    let april = march.play();
    assert_eq!(april.list("Orders", "", "Order"), ["Invest"]);
    assert!(april.rows("Log", "Phase=Expeditions").next().is_none(), "{}", april.log());
}

#[test]
fn an_ignored_cell_of_this_months_own_order_is_an_error_there_too() {
    let march = in_format_2(Game::new()).troops("Guard", 80, "").order("Disband", "Unit=Guard|Detail=10 men");
    assert_eq!(march.faults(), ["error ignored-cell Detail"]);
}

#[test]
fn the_troop_types_are_numbered_as_their_rows_stood_and_one_with_no_price_is_named() {
    let rows = ["Type=Cavalry|Gold=30", "Type=Peasants", "Type=Infantry|Resource=1"];
    let march = rows.into_iter().fold(in_format_2(Game::new()), |game, row| game.add("Troop types", row));
    assert_eq!(march.faults(), ["warning no-price Type"]);
    let rules = march.read().0.rules;
    let numbered: Vec<_> =
        rules.troop_types.iter().map(|kind| (kind.name.as_str(), kind.loss_order)).collect();
    assert_eq!(numbered, [("Cavalry", Some(1)), ("Infantry", Some(3)), ("Peasants", Some(2))]);
}

#[test]
fn last_months_ledger_keeps_the_accounts_that_its_reports_had() {
    let mut grid = in_format_2(game()).grid();
    let rows =
        ["Tax", "Upkeep of Guard", "Decline", "Bandits"].map(|reason| format!("Stock=Gold|Reason={reason}"));
    let mut ledger =
        rows.iter().fold(Game::default(), |game, row| game.add("Old", row)).grid().sheets.remove(0);
    ledger.name = "Ledger".into();
    grid.sheets.push(ledger);
    let accounts: Vec<_> = read(grid).campaign.ledger.iter().map(|row| row.account.map(Word::word)).collect();
    assert_eq!(accounts, [Some("Income"), Some("Upkeep"), Some("Growth"), None]);
}
