//! The Gain order (N3) says where Growth goes. The Log tells of it in the Growth phase, when the families move.

use super::common::Slot::{Needed, Or};
use super::common::{Clerk, Measure, OrderCells, OrderInfo, OrderResult, OrderRule, Quota};
use crate::base::{Hex, RealmId};
use crate::game::rules::Settings;
use crate::game::turn::context::agenda::Placement;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gain {
    pub hex: Hex,
    pub families: Quota,
}

impl OrderRule for Gain {
    const INFO: OrderInfo = OrderInfo { goes_with_adventure: true, ..OrderInfo::new("Gain") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "yours");
        c.quota(Or(&mut self.families, Quota::All), Measure::FAMILIES);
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
