//! The Explore order (X1 to X3) sends a party to search a hex.

use super::common::Slot::{Needed, Or};
use super::common::{
    Clause, Clerk, Detail, Lexicon, LineSpeller, Link, OrderCell, OrderCells, OrderInfo, OrderResult,
    OrderRule, PARTY, Quota, cost_of_an_errand, optional, to_strings, within_range,
};
use crate::base::{Fault, Hex, Name, RealmId, Word};
use crate::game::rules::{Rules, Settings, Stance};
use crate::game::state::State;
use crate::game::turn::context::agenda::Errand;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explore {
    pub hex: Hex,
    pub unit: Name,
    pub men: Quota,
    pub stance: Stance,
}

impl OrderRule for Explore {
    const INFO: OrderInfo = OrderInfo { subject: &[OrderCell::Hex], ..OrderInfo::new("Explore") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "");
        c.unit(Needed(&mut self.unit), "");
        c.quota(Or(&mut self.men, Quota::All), PARTY);
        let help = "Passive (or blank), Diplomatic or Aggressive";
        c.detail(Or(&mut self.stance, Stance::Passive), help, |_| to_strings(Stance::ALL));
    }

    fn read_line(clause: &mut Clause) -> Self {
        let hex = clause.named_hex(&[Link::At, Link::To, Link::Bare]);
        let unit = clause.party();
        clause.terms(&["stance"]);
        Self {
            hex,
            unit,
            men: clause.quota(&["men"]).unwrap_or_default(),
            stance: clause.word().unwrap_or(Stance::Passive),
        }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        let stance = optional(", ", Some(self.stance).filter(|&stance| stance != Stance::Passive));
        format!("Explore {} with {}{stance}", speller.hex(self.hex), speller.men_of(self.men, &self.unit))
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "Men search a hex {} for features. Passive avoids the locals, \
             Diplomatic talks to them and Aggressive attacks hostile ones. A leader may have other ideas.",
            within_range(settings)
        )
    }

    fn other_costs(settings: &Settings) -> String {
        cost_of_an_errand(settings)
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        clerk.need_first_in_range(self.hex, |errand| matches!(errand, Errand::Explore { .. }))?;
        let party = clerk.party(&self.unit, self.men)?;
        clerk.send_out(&party, Some(self.hex));
        let stance = self.stance;
        clerk.set_off(self.hex, Errand::Explore { party: party.clone(), stance });
        clerk.confirm_routine(move |t| {
            let party = party.tell();
            let stance = stance.word().to_lowercase();
            format!("{} sends {party} to explore {}, with orders to be {stance}.", t.who(), t.here())
        });
        Ok(())
    }
}

impl Detail for Stance {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        lexicon.word(typed, "a stance")
    }

    fn spell(&self, _: &State, _: &Rules) -> String {
        self.to_string()
    }
}
