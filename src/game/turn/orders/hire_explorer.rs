//! The Hire explorer order (X6) pays an explorer to report a hex's values and features.

use super::common::Slot::Needed;
use super::common::{
    Clause, Clerk, Fee, LineSpeller, Link, OrderCell, OrderCells, OrderInfo, OrderResult, OrderRule, Payer,
    within_range,
};
use crate::base::{Hex, RealmId, Stock};
use crate::game::rules::Settings;
use crate::game::turn::context::agenda::Errand;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HireExplorer {
    pub hex: Hex,
}

impl OrderRule for HireExplorer {
    const INFO: OrderInfo = OrderInfo { subject: &[OrderCell::Hex], ..OrderInfo::new("Hire explorer") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "");
    }

    fn read_line(clause: &mut Clause) -> Self {
        clause.terms(&["explore", "one"]);
        Self { hex: clause.named_hex(&[Link::For, Link::At, Link::To, Link::Bare]) }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        format!("Hire explorer for {}", speller.hex(self.hex))
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "An explorer surveys a hex {} and finds every feature. He may clear a threat, never come back, \
             or make his report up.",
            within_range(settings)
        )
    }

    fn fee(&self, payer: &impl Payer) -> Fee {
        Fee::once(payer.rules().settings.explorer_cost, Stock::Gold)
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        clerk.need_first_in_range(self.hex, |errand| matches!(errand, Errand::HireExplorer))?;
        clerk.hire("an explorer", self)?;
        clerk.set_off(self.hex, Errand::HireExplorer);
        Ok(())
    }
}
