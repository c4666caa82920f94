//! Applies the consequence `start`.

use super::following::Following;
use crate::base::Name;
use crate::game::rules::Amount;
use crate::game::state::Event;
use crate::game::turn::log::Befalls;

impl Following<'_, '_> {
    /// Puts a sequel on the Events sheet, unless it is already pending in that hex. A sequel always waits at least
    /// a month, so no chain of events can loop.
    pub(super) fn start(&mut self, title: &Name, months: Amount) {
        let Some(card) = self.turn.rules.sequel(title).filter(|card| !card.is_left_out) else { return };
        let realm = &self.turn.state.realms[self.realm];
        let is_here = |event: &Event| event.hex.or(realm.capital) == self.at.hex.or(realm.capital);
        if realm.events.iter().any(|event| *event.heading() == card.title && is_here(event)) {
            return self.tell(Befalls::Sequel { title: card.title.clone(), months: None });
        }
        let months_to_wait = self.roll_whole(months, true).max(1);
        let event = self.turn.new_event(self.realm, &card.title, self.at.hex, &card.title, &card.story);
        self.turn.state.realms[self.realm].events.push(Event { months_to_wait, ..event });
        self.tell(Befalls::Sequel { title: card.title.clone(), months: Some(months_to_wait) });
    }
}
