//! Tests what a player is told of the form that they have sent back.

use super::reports::{game, packet, read};
use crate::base::Address;
use crate::formats;
use crate::formats::grid::Value;
use crate::game::campaign::Player;
use crate::game::turn::tests::game::Game;
use crate::game::turn::tests::loose_cells;
use crate::player::form::{Form, ReturnReview};

/// Returns the review of Ada's form after rows such as "Avalon|Invest||3" are typed on its Orders sheet.
pub fn understood(game: &Game, rows: &[&str]) -> ReturnReview {
    let opened = read(game.grid());
    let mut grid = formats::workbook("ada.xlsx", &packet(&opened, "Ada").workbook.bytes).unwrap();
    let place = grid.position("Orders").unwrap();
    for (row, typed) in (10..).zip(rows) {
        for (column, text) in (0..).zip(typed.split('|')) {
            grid.sheets[place].cell_mut(Address::new(row, column)).value = Value::text(text);
        }
    }
    let players = Player::all(&opened.campaign.state);
    let ada = players.iter().find(|player| player.name.is("Ada")).unwrap();
    let form = Form::read(&grid, [true, false]).unwrap().with_lines_read(&opened.campaign, ada);
    ReturnReview::new(&opened.campaign, ada, Some(&form), &[]).unwrap()
}

fn spelt(review: &ReturnReview) -> Vec<&str> {
    review.orders.iter().map(|order| order.line.as_str()).collect()
}

#[test]
fn any_number_of_orders_for_a_realm_never_met_are_unchecked_and_no_faults() {
    let sends =
        ["Avalon|Send||1||gold to Brill", "Avalon|Send||2||gold to Brill", "Avalon|Send||3||gold to Brill"];
    let others = ["Avalon|Declare||||alliance with Amber", "Avalon|Message||||Brill||Hail"];
    let understanding = understood(&game(), &[&sends[..], &others].concat());
    assert_eq!((understanding.unchecked.len(), understanding.faults), (5, Vec::new()));
}

#[test]
fn a_slip_for_a_realm_that_is_known_is_a_fault_in_each_row() {
    let met = game().give("Knowledge", "Hex=0305|Status=Explored");
    let understanding = understood(&met, &["Avalon|Send||1||gold to Bril"; 3]);
    let cells: Vec<String> = understanding.faults.iter().filter_map(|fault| fault.cell()).collect();
    assert_eq!((understanding.unchecked.len(), cells), (0, ["F11", "F12", "F13"].map(String::from).into()));
}

#[test]
fn a_receipt_shows_how_loose_cells_were_read_and_calls_a_stranger_by_their_players_name() {
    let rows = ["the avalon|Build|capital|||Watch tower", "Ada|Send||||200 gold to cy", "-|Invest||2|-|n/a"];
    let review = understood(&loose_cells::game(), &rows);
    assert_eq!(spelt(&review), ["Build Watchtower at Côte d'Or (0303)", "Send 200 gold to Cy", "Invest 2"]);
    assert_eq!((review.faults, review.unchecked), (Vec::new(), Vec::new()));
}

#[test]
fn a_standing_order_for_a_stranger_never_shows_the_realms_name() {
    let sending = loose_cells::game().order("Send", "Amount=5|Detail=gold to Cy|Repeat=yes");
    let april = sending.order("Send", "Amount=1|Detail=Ox to Cy|Repeat=yes").play();
    let workbook = packet(&read(april.grid()), "Ada").workbook.bytes;
    let grid = formats::workbook("ada.xlsx", &workbook).unwrap();
    let words: String =
        grid.sheets.iter().flat_map(|it| it.cells()).map(|(_, cell)| cell.value.shown()).collect();
    assert!(words.contains("gold to Cy") && !words.contains("Cawdor"));
}

#[test]
fn a_receipt_shows_a_lines_orders_and_quotes_a_slip_with_its_offer() {
    let review = understood(&loose_cells::game(), &["Send 5 gold to Cy", "|Send 9 gold to Zoe if she asks"]);
    assert_eq!(spelt(&review), ["Send 5 gold to Cy"]);
    let [fault] = &review.faults[..] else { panic!("{:?}", review.faults) };
    assert_eq!(fault.cell().as_deref(), Some("B12"));
    assert!(
        fault.message().starts_with("\"Send 9 gold to Zoe if she asks\" is not understood: it "),
        "{fault}"
    );
}

#[test]
fn an_order_that_will_be_refused_takes_nothing_from_those_below_it() {
    let game =
        game().avalon("Gold=1000|Resource=250").edit("Building types", "Type=Palisade", "Only if=on Coast");
    let game = game.edit("Building types", "Type=Mill", "Only if=is capital");
    let review = understood(&game, &["Avalon|Build|0303|||Palisade", "Avalon|Build|0303|||Mill"]);
    assert_eq!(
        review.orders.iter().map(|order| order.note.as_str()).collect::<Vec<_>>(),
        [
            "This will be refused, for the reason below.",
            "Costs 300 gold, 200 Resource, which leaves 700 gold and 50 Resource."
        ]
    );
}
