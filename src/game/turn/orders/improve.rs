//! The Improve order (R2) chooses the modifier that a corporation's next level raises.

use super::common::Slot::Needed;
use super::common::{
    Clause, Clerk, Detail, Lexicon, LineSpeller, OrderCells, OrderInfo, OrderResult, OrderRule, to_strings,
};
use crate::base::{CorporationId, Fault, Word};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::{Rules, Settings};
use crate::game::state::{Speciality, State};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Improve {
    pub modifier: Speciality,
}

impl OrderRule for Improve {
    const INFO: OrderInfo = OrderInfo { is_of_treasure: true, subject: &[], ..OrderInfo::new("Improve") };
    type Giver = CorporationId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.detail(Needed(&mut self.modifier), "Food, Materials or Population", |_| {
            to_strings(Speciality::ALL)
        });
    }

    fn read_line(clause: &mut Clause) -> Self {
        clause.terms(&["modifier"]);
        let modifier = clause.word();
        Self { modifier: clause.need(modifier, "whether Food, Materials or Population", None) }
    }

    fn spell_line(&self, _: &LineSpeller) -> String {
        format!("Improve {}", self.modifier)
    }

    fn guide(_: &Settings) -> String {
        "For a corporation: says which modifier its next level raises. Without it, that is the lowest.".into()
    }

    fn is_open(known: &KnownWorld) -> bool {
        let mut voyages = known.state.voyages.iter();
        voyages.any(|voyage| voyage.treasure > 0 || voyage.is_due_for_treasure(&known.rules))
    }

    fn carry_out(&self, clerk: &mut Clerk<CorporationId>) -> OrderResult {
        let modifier = self.modifier;
        clerk.turn.state.corporations[clerk.giver].improves = Some(modifier);
        clerk.confirm(move |t| format!("{} will raise its {modifier} modifier at its next level.", t.who()));
        Ok(())
    }
}

impl Detail for Speciality {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        lexicon.word(typed, "a modifier")
    }

    fn spell(&self, _: &State, _: &Rules) -> String {
        self.to_string()
    }
}
