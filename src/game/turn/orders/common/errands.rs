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

impl Clerk<'_, '_> {
    pub fn need_in_range(&self, hex: Hex) -> OrderResult {
        let state = &*self.turn.state;
        let range = self.settings().expedition_range;
        let is_near = state.controlled(self.giver).any(|land| state.grid.distance(land.hex, hex) <= range);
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

    pub fn send_out(&mut self, party: &Party) {
        if let Some(unit) = self.realm_mut().unit_mut(&party.unit) {
            unit.away += party.men;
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
