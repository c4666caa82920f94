//! Makes rows for the Events sheet, and remembers the event titles that each realm has had (V6).

use rustc_hash::FxHashSet;

use crate::base::{Hex, Name, RealmId, shortened};
use crate::game::rules::EventStory;
use crate::game::state::{Event, PastEvent};
use crate::game::turn::context::Turn;

impl Turn<'_> {
    /// Makes an event, without adding it to the realm. Its id comes from the month, the hex and `source`, which is its
    /// table, title or order, so no other draw can change the id or the rolls that are keyed by it (G4).
    pub fn new_event(
        &self,
        realm: RealmId,
        source: &Name,
        hex: Option<Hex>,
        title: &Name,
        story: &EventStory,
    ) -> Event {
        let place = hex.map(|hex| format!("-{}", self.label(hex))).unwrap_or_default();
        let id = Name::new(&format!("{}-{}{place}", self.state.month, shortened(source.as_str(), 60)));
        let stakes =
            self.rules.settings.families_per_stake.map(|each| self.state.realms[realm].families.get() / each);
        let taken: FxHashSet<&Name> = self.state.realms[realm].events.iter().map(|event| &event.id).collect();
        Event {
            id: id.numbered(|id| taken.contains(id)),
            hex,
            title: Some(title.clone()),
            story: story.clone(),
            stakes: stakes.filter(|&stakes| stakes > 1),
            ..Event::default()
        }
    }

    fn find_past(&self, realm: RealmId, title: &Name) -> Result<usize, usize> {
        self.state.realms[realm].past_events.binary_search_by(|past| past.title.cmp(title))
    }

    pub fn has_had(&self, realm: RealmId, title: &Name) -> bool {
        let past = &self.state.realms[realm].past_events;
        let months = self.rules.settings.months_before_repeat;
        months > 0 && self.find_past(realm, title).is_ok_and(|index| past[index].months_ago <= months)
    }

    pub fn remember_event(&mut self, realm: RealmId, title: &Name) {
        if self.rules.settings.months_before_repeat == 0 {
            return;
        }
        let index = self.find_past(realm, title);
        let past = &mut self.state.realms[realm].past_events;
        match index {
            Ok(index) => past[index].months_ago = 0,
            Err(index) => past.insert(index, PastEvent { title: title.clone(), ..PastEvent::default() }),
        }
    }

    pub fn age_past_events(&mut self, realm: RealmId) {
        let past = &mut self.state.realms[realm].past_events;
        past.iter_mut().for_each(|past| past.months_ago += 1);
        past.retain(|past| past.months_ago <= self.rules.settings.months_before_repeat);
    }
}
