//! Runs the phase that draws next month's events, including banditry (V3, V5, V6, T4).

use crate::base::{Exact, Hex, Morale, Name, Percent, RealmId, Word};
use crate::game::dice::{Dice, RollName};
use crate::game::rules::{EventCard, EventTable};
use crate::game::state::{Land, Ruled};
use crate::game::turn::context::Turn;
use crate::game::turn::context::roller::Throw;
use crate::game::turn::log::{At, EventNews, RollTarget};
use crate::game::turn::mechanics::banditry::HomeDefence;

pub fn run(turn: &mut Turn) {
    for realm in turn.state.realms.ids() {
        show_waiting(turn, realm);
        for hex in turn.state.controlled_hexes(realm) {
            if turn.state.map[hex].morale == Some(Morale::Unstable) {
                draw_event(turn, realm, EventTable::Unstable, Some(hex));
            }
        }
        if turn.inhabited(realm).next().is_some() {
            let at = At::for_owner(realm);
            if turn.happens(at, RollName::EventChance, "", turn.rules.settings.event_chance) {
                draw_event(turn, realm, EventTable::Realm, None);
            }
            let banditry = check_defence(turn, realm);
            if turn.happens(at, RollName::Banditry, "", RollTarget::Chance(banditry)) {
                draw_event(turn, realm, EventTable::Banditry, None);
            }
        }
    }
}

/// Counts down the events that are waiting, and announces those marked Wait and those whose time has come (V1).
fn show_waiting(turn: &mut Turn, realm: RealmId) {
    let events = &mut turn.state.realms[realm].events;
    events.sort_by(|a, b| (a.hex, &a.id).cmp(&(b.hex, &b.id)));
    let mut shown = Vec::new();
    for event in events.iter_mut().filter(|event| !event.is_shown()) {
        event.months_to_wait = (event.months_to_wait - 1).max(0);
        event.ruled = event.ruled.filter(|&ruled| ruled != Ruled::Wait);
        if event.is_open() {
            shown.push(event.clone());
        }
    }
    for event in shown {
        turn.remember_event(realm, event.heading());
        turn.tell(At { hex: event.hex, ..At::for_owner(realm) }, EventNews::Arises(Box::new(event)));
    }
}

/// Works out each realm's Defence and draws no events. A rehearsal uses this, since it needs no hidden roll.
pub fn defence_only(turn: &mut Turn) {
    for realm in turn.state.realms.ids() {
        check_defence(turn, realm);
    }
}

/// Records and logs a realm's Defence against its need, and returns the chance of banditry (T4).
fn check_defence(turn: &mut Turn, realm: RealmId) -> Percent {
    let HomeDefence { troops, buildings, families, needed, missing: banditry } =
        HomeDefence::new(turn, realm);
    let accounts = &mut turn.accounts[realm];
    accounts.defence = (troops + buildings).hundredths();
    accounts.defence_needed = needed;
    accounts.families_guarded = families;
    let [troops, buildings] = [troops, buildings].map(Exact::hundredths);
    turn.tell(At::for_owner(realm), EventNews::Defence { troops, buildings, families, needed, banditry });
    banditry
}

fn draw_event(turn: &mut Turn, realm: RealmId, table: EventTable, hex: Option<Hex>) {
    let at = At { hex, ..At::for_owner(realm) };
    let Some(card) = turn.draw_card(realm, at, table) else { return };
    let hex = hex.or_else(|| {
        let hexes: Vec<Hex> = turn.hexes_for(realm, card).collect();
        let news = |hex| EventNews::HexDrawn { title: card.title.clone(), hex };
        turn.draw(at, RollName::EventHex, table.word(), &hexes, news)
    });
    let event = turn.new_event(realm, &card.table, hex, &card.title, &card.story);
    turn.state.realms[realm].events.push(event.clone());
    turn.tell(At { hex, ..at }, EventNews::Arises(Box::new(event)));
}

impl<'a> Turn<'a> {
    fn inhabited(&self, realm: RealmId) -> impl Iterator<Item = &Land> {
        self.state.controlled(realm).filter(|land| land.families.get() > 0)
    }

    /// Returns the realm's hexes that an event can strike: those that are controlled, inhabited and suit it (V3, V5).
    fn hexes_for<'t>(&'t self, realm: RealmId, card: &'t EventCard) -> impl Iterator<Item = Hex> + 't {
        self.inhabited(realm).map(|land| land.hex).filter(move |&hex| self.suits_hex(realm, card, hex))
    }

    fn suits_hex(&self, realm: RealmId, card: &EventCard, hex: Hex) -> bool {
        card.suits_terrain(&self.rules.terrain[self.state.map[hex].terrain].name)
            && (card.only_if.is_empty() || self.situation(realm).meets(&card.only_if, Some(hex)))
    }

    /// Draws from the rows of a table that suit the season, the land and their Only if. Returns `None` for a quiet row or no rows.
    pub fn draw_card(&mut self, realm: RealmId, at: At, table: EventTable) -> Option<&'a EventCard> {
        let season = self.rules.month(self.state.month).and_then(|month| month.season.as_ref());
        let mut terrains: Vec<_> = self.inhabited(realm).map(|land| land.terrain).collect();
        terrains.sort_unstable();
        terrains.dedup();
        let suits_land = |card: &EventCard| match at.hex {
            Some(hex) => self.suits_hex(realm, card, hex),
            None if table == EventTable::Adventure && card.terrains.is_empty() => {
                self.situation(realm).meets(&card.only_if, None)
            }
            None if card.only_if.is_empty() => {
                card.terrains.is_empty()
                    || terrains.iter().any(|&it| card.suits_terrain(&self.rules.terrain[it].name))
            }
            None => self.hexes_for(realm, card).next().is_some(),
        };
        let suits = |card: &&EventCard| card.suits_season(season) && suits_land(card);
        let mut cards = Vec::with_capacity(self.rules.events.len());
        cards.extend(self.rules.event_table(table).filter(suits));
        let place = at.hex.map(|hex| self.label(hex)).unwrap_or_default();
        let drawn = |title| EventNews::Drawn { table, title };
        let mut card = self
            .draw_by_weight(at, table.roll(), place.clone(), &cards, drawn)
            .filter(|card| !card.is_quiet)?;
        // A repeat is drawn again, and not left out of the first draw, so that quiet months stay as likely (V6).
        if self.has_had(realm, &card.title) {
            cards.retain(|other| !other.is_quiet && !self.has_had(realm, &other.title));
            let subject = format!("{table} {place}").trim_end().into();
            let redrawn = |title| EventNews::Redrawn { had: card.title.clone(), title };
            card = self.draw_by_weight(at, RollName::AnotherEvent, subject, &cards, redrawn).unwrap_or(card);
        }
        self.remember_event(realm, &card.title);
        Some(card)
    }

    /// Draws one of `cards` by Weight and logs the draw. The cards must be in order of title (G5).
    fn draw_by_weight(
        &mut self,
        at: At,
        name: RollName,
        subject: String,
        cards: &[&'a EventCard],
        news: impl FnOnce(Name) -> EventNews,
    ) -> Option<&'a EventCard> {
        let faces = Some(cards.iter().map(|card| card.weight()).sum()).filter(|&faces| faces > 0)?;
        let roll = self.throw(Throw::new(at, name, subject, Dice::one(faces)));
        let mut face = roll.result;
        let card = cards.iter().find(|card| {
            face -= card.weight();
            face <= 0
        })?;
        self.tell_roll(at, roll, news(card.title.clone()));
        Some(card)
    }
}
