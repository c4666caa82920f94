//! The Assign order (E1) sets how many of a hex's families work on Resource.

use super::common::Slot::Needed;
use super::common::{
    Clause, Clerk, LineSpeller, Link, Meaning, Measure, OrderCell, OrderCells, OrderInfo, OrderResult,
    OrderRule, Quota, pick,
};
use crate::base::{Hex, RealmId, thousands};
use crate::game::rules::Settings;
use crate::game::turn::log::families;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assign {
    pub hex: Hex,
    pub workers: Quota,
}

impl OrderRule for Assign {
    const INFO: OrderInfo = OrderInfo { subject: &[OrderCell::Hex], ..OrderInfo::new("Assign") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "yours");
        c.quota(Needed(&mut self.workers), Measure::FAMILIES);
    }

    fn read_line(clause: &mut Clause) -> Self {
        if !clause.terms(&["resource"]) && clause.verb.is_everyday {
            clause.gap("doesn't say that the families are to work on Resource");
        }
        let hex = clause.own_hex(&[Link::At, Link::To, Link::Of, Link::Bare]);
        let workers = clause
            .quota(&["families", "work"])
            .or_else(|| clause.take(&[Link::To], pick!(Number)).map(Quota::Number));
        Self { hex, workers: clause.need(workers, "how many families", None) }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        format!("Assign {} at {}", self.workers, speller.hex(self.hex))
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "Sets how many of a hex's families gather Resource. The rest farm. Each family eats {} \
             Subsistence a month and pays {} gold, whatever it works at. Beside Assign best, it lasts \
             only while it is a standing order.",
            settings.subsistence_per_family, settings.tax_per_family
        )
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        clerk.need_own(self.hex)?;
        let land = &mut clerk.turn.state.map[self.hex];
        let workers = self.workers.at_most(land.families.get());
        land.resource_workers = workers;
        let farmers = land.farmers();
        clerk.confirm_in_log(move |t| {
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
