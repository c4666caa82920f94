//! The Survey order (X5) pays a surveyor to report a hex's values.

use super::common::Slot::Needed;
use super::common::{
    Clause, Clerk, Fee, LineSpeller, Link, OrderCell, OrderCells, OrderInfo, OrderResult, OrderRule, Payer,
    within_range,
};
use crate::base::{Hex, RealmId, Stock};
use crate::game::rules::Settings;
use crate::game::turn::context::agenda::Errand;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survey {
    pub hex: Hex,
}

impl OrderRule for Survey {
    const INFO: OrderInfo = OrderInfo { subject: &[OrderCell::Hex], ..OrderInfo::new("Survey") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "");
    }

    fn read_line(clause: &mut Clause) -> Self {
        clause.terms(&["going"]);
        Self { hex: clause.named_hex(&[Link::Of, Link::At, Link::For, Link::To, Link::Bare]) }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        format!("Survey {}", speller.hex(self.hex))
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "A surveyor reports the Subsistence and Resource values of a hex {}, which you can then Claim. \
             If he meets a threat, the survey and the fee are lost.",
            within_range(settings)
        )
    }

    fn fee(&self, payer: &impl Payer) -> Fee {
        Fee::once(payer.rules().settings.surveyor_cost, Stock::Gold)
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        clerk.need_first_in_range(self.hex, |errand| matches!(errand, Errand::Survey))?;
        clerk.hire("a surveyor", self)?;
        clerk.set_off(self.hex, Errand::Survey);
        Ok(())
    }
}
