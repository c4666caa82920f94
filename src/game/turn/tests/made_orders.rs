//! Tests orders that are made in code, and the cells that each order lists.

use super::chaos::Chaos;
use super::game::Game;
use crate::base::{Hex, Id, RealmId, Stock};
use crate::game::campaign::CampaignData;
use crate::game::knowledge::KnownNames;
use crate::game::state::Ware;
use crate::game::turn::orders::claim::Claim;
use crate::game::turn::orders::common::{FilledCells, OrderSpeller};
use crate::game::turn::orders::send::{Send, Shipment};
use crate::game::turn::{Order, OrderKind, OrderRow};
use crate::tables::schema::codecs::OrderLexicon;
use crate::tables::schema::context::Context;

#[test]
fn one_that_code_makes_is_played_and_written_as_a_typed_one_is() {
    let game =
        Game::new().brill("0606").own("0302", "Families=50").give("Knowledge", "Hex=0304|Status=Surveyed");
    let typed = game
        .clone()
        .order("Claim", "Hex=0304|Amount=30|Detail=0302")
        .order("Send", "Amount=5|Detail=gold to Brill");
    let [avalon, brill] = [0, 1].map(RealmId::at);
    let mut made = game.read().0;
    let mut typed = typed.read().0;
    let [hex, from] = [4, 2].map(|row| Hex { column: 3, row });
    let CampaignData { state, rules, submission, .. } = &mut made;
    submission.give([
        Order::new(avalon, Claim { hex, families: 30, from: Some(from) }, state, rules),
        Order::new(
            avalon,
            Send { amount: 5, shipment: Shipment { ware: Ware::Stock(Stock::Gold), to: brill } },
            state,
            rules,
        ),
    ]);
    let [made, typed] = [&mut made, &mut typed].map(|campaign| {
        let cells: Vec<FilledCells> =
            campaign.submission.orders().iter().map(|order| order.form.filled.clone()).collect();
        campaign.resolve();
        assert_eq!(campaign.state.map[hex].owner, Some(avalon));
        (cells, campaign.log.iter().map(|row| row.sentence.clone()).collect::<Vec<_>>())
    });
    assert_eq!(made, typed);
}

#[test]
fn every_order_reads_back_from_the_cells_that_are_spelt_for_it() {
    let mut chaos = Chaos::new(0, false);
    let mut tried = Vec::new();
    let game = chaos.campaign();
    for _ in 0..30 {
        let CampaignData { state, rules, submission, .. } = &chaos.stir(game.clone()).read().0;
        let mut context = Context::new(state, rules);
        let hexes = state.map.lands().iter().map(|land| land.hex).collect();
        context.register_hexes(hexes, Default::default());
        for Order { form, action } in submission.orders() {
            let mut spelling = OrderSpeller { state, rules, filled: FilledCells::default() };
            action.clone().cells(&mut spelling);
            let spelt = OrderRow { filled: spelling.filled, ..form.clone() };
            let known = &KnownNames::new(state, rules, form.giver, false);
            let known = || known;
            let lexicon = OrderLexicon::new(&context, rules, &known);
            let (read, reading) = spelt.read(&lexicon);
            assert_eq!((&read, reading.faults), (action, Vec::new()));
            tried.push(form.kind);
        }
    }
    assert!(OrderKind::EVERY.iter().all(|kind| tried.contains(kind)));
}
