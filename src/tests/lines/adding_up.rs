//! Tests how lines are added to standing orders and to each other (O8).

use super::{after, in_thornmere};
use crate::formats::Output;
use crate::game::turn::tests::game::Game;
use crate::referee::campaign_file::WorkbookSource;
use crate::tests::reports::{game, read};

fn on_top_of(game: &Game, texts: &[&str]) -> Vec<String> {
    let workbook = Output { path: "test.xlsx".into(), bytes: read(game.grid()).workbook().unwrap() };
    after(WorkbookSource::Made(&workbook), texts)
}

fn standing() -> Game {
    game().order("Invest", "Amount=1|Repeat=yes").order("Send", "Amount=5|Detail=gold to Bo|Repeat=yes")
}

#[test]
fn o8_a_line_for_the_same_thing_takes_its_row_and_any_other_goes_last() {
    assert_eq!(
        on_top_of(&standing(), &["Survey 0302\nInvest 3 every month"]),
        ["Invest 3 every month", "Send 5 gold to Bo every month", "Survey 0302"]
    );
    assert_eq!(
        in_thornmere(&[
            "Send 10 gold to Bo\nSend 5 resource to Bo\nInvest 1",
            "Invest 1\nSend 20 gold to Bo"
        ]),
        ["Send 20 gold to Brackwater", "Send 5 resource to Brackwater", "Invest 1"]
    );
}

#[test]
fn o8_a_standing_order_gives_way_for_one_month() {
    assert_eq!(
        on_top_of(&standing(), &["Invest 3", "Invest 2"]),
        ["Invest 2", "Invest 1 every month (skipped)", "Send 5 gold to Bo every month"]
    );
}

#[test]
fn o8_the_same_line_twice_counts_once_and_two_letters_are_two() {
    let mail = "Recruit 20 archers at Millbrook into the Mill Bows\nTell Bo: hail";
    assert_eq!(in_thornmere(&[mail, mail]), in_thornmere(&[mail]));
    assert_eq!(in_thornmere(&["Tell Bo: hail", "Tell Bo: farewell"]).len(), 2);
}

#[test]
fn o8_a_later_mail_can_name_a_unit_that_an_earlier_one_makes() {
    let orders =
        in_thornmere(&["Recruit 20 archers at Millbrook into the Mill Bows", "March the Mill Bows to 0404"]);
    assert!(orders.len() == 2 && orders[1].starts_with("March \"Mill Bows\" to"), "{orders:?}");
}

#[test]
fn o8_a_cancel_ends_the_one_order_that_it_fits_and_is_otherwise_a_slip() {
    assert_eq!(
        on_top_of(&standing(), &["Invest 3", "Stop investing", "Stop investing"]),
        ["Send 5 gold to Bo every month"]
    );
    let two = "Build a mill in Eastwatch\nBuild a mill in Millbrook";
    assert_eq!(in_thornmere(&[two, "Cancel the mill in Eastwatch"]), ["Build Mill at Millbrook (0304)"]);
    assert_eq!(in_thornmere(&[two, "Cancel the mill"])[2..], ["slip: Cancel the mill"]);
    let cargo = "Buy 40 food\nBuy 100 settlers\nBuy 5 oxen";
    assert_eq!(in_thornmere(&[cargo, "Cancel the food\nCancel the settlers"]), ["Buy 5 Ox for Kittiwake"]);
    assert_eq!(in_thornmere(&["Cancel the mill"]), ["slip: Cancel the mill"]);
}

#[test]
fn o8_start_again_drops_the_months_mails_and_leaves_the_standing_orders() {
    assert_eq!(
        on_top_of(&standing(), &["Stop investing\nBuild a mil", "Survey 0402\nStart again\nSurvey 0302"]),
        ["Invest 1 every month", "Send 5 gold to Bo every month", "Survey 0302"]
    );
}

#[test]
fn o8_a_purchase_keeps_the_referees_cells_and_a_fallback_keeps_its_line() {
    let ship = game().edit("Corporations", "", "Player=Ada").gull("");
    let ship = ship.buy("Materials", "10", "").buy("Food", "40", "Rarity=Rare|Repeat=yes").buy(
        "Food",
        "20",
        "If failed=2",
    );
    assert_eq!(
        on_top_of(&ship, &["Cancel the materials\nBuy 50 food"]),
        [
            "Buy 50 Food for Gull, labelled \"2\" every month",
            "Buy 20 Food for Gull, labelled \"3\", fallback \"2\""
        ]
    );
}

#[test]
fn o8_a_cancel_takes_away_no_more_than_it_names() {
    let invested = |texts: &[&str]| on_top_of(&standing(), texts).remove(0);
    assert_eq!(invested(&["Invest 3", "Cancel invest 3"]), "Invest 1 every month");
    for line in ["Stop investing this month", "Skip investing"] {
        assert_eq!(invested(&[line]), "Invest 1 every month (skipped)", "{line}");
    }
}

#[test]
fn o8_parts_of_a_unit_may_march_to_different_hexes_but_a_whole_unit_to_only_one() {
    assert_eq!(in_thornmere(&["March 30 of the Guard to 0505\nMarch 20 of the Guard to 0403"]).len(), 2);
    assert_eq!(in_thornmere(&["March the Guard to 0505\nMarch the Guard to 0403"]).len(), 1);
}
