//! The checks and steps shared by the orders that send someone out to a hex.

use super::cells::{Measure, Quota};
use super::clerk::{Clerk, OrderResult};
use super::refusals::CommonRefusal;
use super::rule::OrderRule;
use crate::base::{Hex, Name, Stock, count};
use crate::game::rules::Settings;
use crate::game::turn::context::agenda::{Errand, Expedition};
use crate::game::turn::log::{Party, amount_of};

/// The measure of the Amount of an order that sends out a party of men.
pub const PARTY: Measure = Measure::MEN.at_least(|settings| settings.smallest_party);

/// Describes the range of an expedition for the Guide, like "within 3 hexes of your land".
pub fn within_range(settings: &Settings) -> String {
    format!("within {} of your land", count(settings.expedition_range, "hex", "hexes"))
}

/// Says for the Guide what it costs a realm to have men away on an errand (T4, W7).
pub fn cost_of_an_errand(settings: &Settings) -> String {
    match settings.guard_range {
        Some(range) => {
            format!("Men over {} from your land don't count against bandits.", count(range, "hex", "hexes"))
        }
        None => "The men don't count against bandits this month.".into(),
    }
}

impl Clerk<'_, '_> {
    pub fn need_in_range(&self, hex: Hex) -> OrderResult {
        let is_near = self.turn.state.is_near(self.giver, hex, self.settings().expedition_range);
        if is_near { Ok(()) } else { Err(CommonRefusal::OutOfRange(hex).into()) }
    }

    /// Refuses the order if the hex is out of range, or the realm has already sent an errand of this kind there.
    pub fn need_first_in_range(&self, hex: Hex, is_of_its_kind: fn(&Errand) -> bool) -> OrderResult {
        self.need_in_range(hex)?;
        let mut sent = self.turn.agendas[self.giver].expeditions.iter();
        if sent.any(|expedition| expedition.hex == hex && is_of_its_kind(&expedition.errand)) {
            return Err(CommonRefusal::AlreadySent(hex).into());
        }
        Ok(())
    }

    pub fn party(&self, unit: &Name, men: Quota) -> OrderResult<Party> {
        let party = self.men_at_home(unit, men)?;
        self.need_in_own_land(unit)?;
        if self.turn.agendas[self.giver].marches.contains_key(unit) {
            return Err(CommonRefusal::Marching(party.unit).into());
        }
        let smallest = self.settings().smallest_party.max(1);
        if party.men < smallest {
            return Err(CommonRefusal::PartyTooSmall { men: party.men, smallest }.into());
        }
        Ok(party)
    }

    /// Marks a party as away at `hex`, or on an errand within the realm if there is no hex.
    pub fn send_out(&mut self, party: &Party, hex: Option<Hex>) {
        let is_near = |range| hex.is_none_or(|hex| self.turn.state.is_near(self.giver, hex, range));
        let nearby = if self.settings().guard_range.is_some_and(is_near) { party.men } else { 0 };
        if let Some(unit) = self.realm_mut().unit_mut(&party.unit) {
            unit.away += party.men;
            unit.nearby += nearby;
        }
    }

    pub fn set_off(&mut self, hex: Hex, errand: Errand) {
        let source = self.at.source;
        self.agenda().expeditions.push(Expedition { source, hex, errand });
    }

    /// Charges for an order that hires someone, and tells of it. `hireling` is for the Log, like "a surveyor".
    pub fn hire(&mut self, hireling: &'static str, order: &impl OrderRule) -> OrderResult {
        let gold = self.charge(order)?.stocks.gold;
        self.confirm_routine(move |t| {
            format!("{} pays {hireling} {} to go to {}.", t.who(), amount_of(gold, Stock::Gold), t.here())
        });
        Ok(())
    }
}
