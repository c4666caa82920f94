//! The Gain order (N3) says where Growth goes. The Log tells of it in the Growth phase, when the families move.

use super::common::Slot::{Needed, Or};
use super::common::{
    Clause, Clerk, LineSpeller, Link, Measure, OrderCell, OrderCells, OrderInfo, OrderResult, OrderRule,
    Quota,
};
use crate::base::{Hex, RealmId};
use crate::game::rules::Settings;
use crate::game::turn::context::agenda::Placement;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gain {
    pub hex: Hex,
    pub families: Quota,
}

impl OrderRule for Gain {
    const INFO: OrderInfo =
        OrderInfo { goes_with_adventure: true, subject: &[OrderCell::Hex], ..OrderInfo::new("Gain") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "yours");
        c.quota(Or(&mut self.families, Quota::All), Measure::FAMILIES);
    }

    fn read_line(clause: &mut Clause) -> Self {
        let is_of_growth = clause.terms(&["growth"]);
        let hex = clause.named_hex(&[Link::At, Link::To, Link::Bare]);
        let families = clause.quota(&["families", "most"]).or(is_of_growth.then_some(Quota::All));
        if clause.verb.is_everyday && !is_of_growth {
            clause.gap("doesn't say that it is about this month's Growth");
        }
        Self { hex, families: clause.need(families, "how many families", Some(Quota::All)) }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        format!("Gain {} at {}", self.families, speller.hex(self.hex))
    }

    fn guide(_: &Settings) -> String {
        "Says where this month's Growth goes. What you don't place is set against the Decline, and the rest \
         is shared out."
            .into()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        clerk.need_own(self.hex)?;
        let placement = Placement { source: clerk.at.source, hex: self.hex, families: self.families };
        clerk.agenda().gains.push(placement);
        Ok(())
    }
}
