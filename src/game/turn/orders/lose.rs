//! The Lose order (N3) says where Decline falls. The Log tells of it in the Growth phase, when the families move.

use super::common::Slot::{Needed, Or};
use super::common::{
    Clause, Clerk, LineSpeller, Link, Measure, OrderCell, OrderCells, OrderInfo, OrderResult, OrderRule,
    Quota,
};
use crate::base::{Hex, RealmId};
use crate::game::rules::Settings;
use crate::game::turn::context::agenda::Placement;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lose {
    pub hex: Hex,
    pub families: Quota,
}

impl OrderRule for Lose {
    const INFO: OrderInfo =
        OrderInfo { goes_with_adventure: true, subject: &[OrderCell::Hex], ..OrderInfo::new("Lose") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "yours");
        c.quota(Or(&mut self.families, Quota::All), Measure::FAMILIES);
    }

    fn read_line(clause: &mut Clause) -> Self {
        let hex = clause.named_hex(&[Link::At, Link::From, Link::Bare]);
        let families =
            clause.quota(&["families", "most"]).or(clause.terms(&["decline"]).then_some(Quota::All));
        Self { hex, families: clause.need(families, "how many families", Some(Quota::All)) }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        format!("Lose {} at {}", self.families, speller.hex(self.hex))
    }

    fn guide(_: &Settings) -> String {
        "Says where this month's Decline falls.".into()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        clerk.need_own(self.hex)?;
        let placement = Placement { source: clerk.at.source, hex: self.hex, families: self.families };
        clerk.agenda().losses.push(placement);
        Ok(())
    }
}
