//! The Assign order (E1) sets how many of a hex's families work on Resource.

use super::common::Slot::Needed;
use super::common::{Clerk, Measure, OrderCells, OrderInfo, OrderResult, OrderRule, Quota};
use crate::base::{Hex, RealmId, thousands};
use crate::game::rules::Settings;
use crate::game::turn::log::families;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assign {
    pub hex: Hex,
    pub workers: Quota,
}

impl OrderRule for Assign {
    const INFO: OrderInfo = OrderInfo::new("Assign");
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "yours");
        c.quota(Needed(&mut self.workers), Measure::FAMILIES);
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "Sets how many of a hex's families gather Resource. The rest farm. Each family eats {} \
             Subsistence a month and pays {} gold, whatever it works at.",
            settings.subsistence_per_family, settings.tax_per_family
        )
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        clerk.need_own(self.hex)?;
        let land = &mut clerk.turn.state.map[self.hex];
        let workers = self.workers.at_most(land.families.get());
        land.resource_workers = workers;
        let farmers = land.farmers();
        clerk.confirm(move |t| {
            let workers = families(workers);
            let farmers = thousands(farmers);
            format!(
                "{} sets {workers} in {} to work on Resource, leaving {farmers} to farm.",
                t.who(),
                t.here()
            )
        });
        Ok(())
    }
}
