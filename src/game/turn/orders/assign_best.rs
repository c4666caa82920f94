//! The Assign best order (E6) leaves it to the program to say who farms. The Production phase works that out.

use super::common::{Clause, Clerk, LineSpeller, OrderCells, OrderInfo, OrderResult, OrderRule};
use crate::base::RealmId;
use crate::game::rules::Settings;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AssignBest;

impl OrderRule for AssignBest {
    const INFO: OrderInfo = OrderInfo { subject: &[], ..OrderInfo::new("Assign best") };
    type Giver = RealmId;

    fn cells(&mut self, _: &mut impl OrderCells) {}

    fn read_line(clause: &mut Clause) -> Self {
        clause.terms(&["families"]);
        Self
    }

    fn spell_line(&self, _: &LineSpeller) -> String {
        Self::INFO.word.into()
    }

    fn guide(_: &Settings) -> String {
        "Sets enough families to farm to feed the realm and to pay for your investing again next month. The rest gather \
         Resource. It leaves alone any hex that an Assign names in the same month."
            .into()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        clerk.agenda().assigns_best = Some(clerk.at.source);
        Ok(())
    }
}
