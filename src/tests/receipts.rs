//! Tests what a player is told of the form that they have sent back.

use super::reports::{game, packet, read};
use crate::base::Address;
use crate::formats;
use crate::formats::grid::Value;
use crate::game::campaign::Player;
use crate::game::turn::tests::game::Game;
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
    ReturnReview::new(&opened.campaign, ada, &Form::read(&grid, [true, false]).unwrap()).unwrap()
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
