//! A player, Ada, who sends lines as a report offers them.

use crate::game::campaign::{CampaignData, Player};
use crate::game::lines::{Instruction, LineReader, LineReading, OrderSubject};
use crate::game::state::Purchase;
use crate::game::turn::Order;
use crate::player::view::ReportView;

pub fn ada(campaign: &CampaignData) -> Player {
    Player::all(&campaign.state).remove(0)
}

pub fn report(campaign: &CampaignData) -> ReportView {
    ReportView::new(campaign, &ada(campaign))
}

/// Reads a line as Ada's, and returns the one instruction that it must give.
#[track_caller]
pub fn instruction(campaign: &CampaignData, line: &str) -> Instruction {
    match LineReader::for_player(campaign, &ada(campaign)).read(line) {
        LineReading::Understood(mut read) if read.len() == 1 => read.remove(0),
        other => panic!("{line}: {other:?}"),
    }
}

/// Adds a line to the month's orders, in the place of any order for the same thing.
pub fn send(campaign: &mut CampaignData, line: &str) {
    let read = instruction(campaign, line);
    let CampaignData { state, rules, submission, .. } = campaign;
    match read {
        Instruction::Buy(voyage, line) => {
            let lines = &mut state.voyages[voyage].purchases;
            lines.push(Purchase { place: lines.len() + 1, ..line });
        }
        Instruction::Give(new) => {
            let subject = |order: &Order| OrderSubject::of_order(order, state, rules);
            let mut orders = submission.orders().to_vec();
            match orders.iter().position(|old| subject(old) == subject(&new)) {
                Some(place) => orders[place] = new,
                None => orders.push(new),
            }
            submission.withdraw_orders();
            submission.give(orders);
        }
        other => panic!("{line}: {other:?}"),
    }
}
