//! The Disband order sends some or all of a unit's men home.

use super::common::Slot::{Needed, Or};
use super::common::{
    Clause, Clerk, LineSpeller, Measure, OrderCell, OrderCells, OrderInfo, OrderResult, OrderRule, Quota,
};
use crate::base::{Name, RealmId, thousands};
use crate::game::rules::Settings;
use crate::game::turn::log::men;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Disband {
    pub unit: Name,
    pub men: Quota,
}

impl OrderRule for Disband {
    const INFO: OrderInfo = OrderInfo { subject: &[OrderCell::Unit], ..OrderInfo::new("Disband") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.unit(Needed(&mut self.unit), "");
        c.quota(Or(&mut self.men, Quota::All), Measure::MEN);
    }

    fn read_line(clause: &mut Clause) -> Self {
        Self { unit: clause.named_unit(), men: clause.quota(&["men"]).unwrap_or_default() }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        format!("Disband {}", speller.men_of(self.men, &self.unit))
    }

    fn guide(_: &Settings) -> String {
        "Sends men home.".into()
    }

    fn other_costs(_: &Settings) -> String {
        "The realm has less Defence against bandits.".into()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let mut party = clerk.men_at_home(&self.unit, self.men)?;
        let Some(unit) = clerk.realm_mut().unit_mut(&self.unit) else { return Ok(()) };
        unit.men -= party.men;
        if self.men == Quota::All {
            party.men += std::mem::take(&mut unit.wounded);
        }
        let left = unit.all_men();
        if party.men > 0
            && unit.duty.is_levy()
            && let Some(hex) = unit.home
        {
            clerk.turn.mark(hex).levy_disbanded = true;
        }
        if left == 0 {
            clerk.realm_mut().units.retain(|unit| unit.name != self.unit);
            clerk.agenda().marches.remove(&self.unit);
        }
        clerk.confirm(move |t| match left {
            0 => format!("{} disbands {} ({}).", t.who(), party.unit, men(party.men)),
            _ => format!("{} disbands {}, leaving {}.", t.who(), party.tell(), thousands(left)),
        });
        Ok(())
    }
}
