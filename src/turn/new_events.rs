//! V3, T4. Next month's events are drawn.

use super::log::{At, EventNews, Target};
use super::power;
use super::roller::{Throw, dice_of};
use super::under_way::Turn;
use crate::base::{Exact, Hex, Morale, Name, Percent, RealmId, RowId, Word};
use crate::dice::RollName;
use crate::rules::{EventCard, EventTable};
use crate::state::Event;

pub fn run(turn: &mut Turn) {
    for realm in turn.state.realms.ids() {
        show_waiting(turn, realm);
        for hex in turn.state.controlled_hexes(realm) {
            if turn.state.map[hex].morale == Some(Morale::Unstable) {
                befall(turn, realm, EventTable::Unstable, Some(hex));
            }
        }
        if turn.state.controlled(realm).any(|land| land.families.get() > 0) {
            let at = At::of(realm);
            if turn.happens(at, RollName::EventChance, "", turn.rules.settings.event_chance) {
                befall(turn, realm, EventTable::Realm, None);
            }
            let banditry = weigh_defence(turn, realm);
            if turn.happens(at, RollName::Banditry, "", Target::Chance(banditry)) {
                befall(turn, realm, EventTable::Banditry, None);
            }
        }
    }
}

/// Events that the referee marked Wait are now open (V1).
fn show_waiting(turn: &mut Turn, realm: RealmId) {
    let events = &mut turn.state.realms[realm].events;
    events.sort_by(|a, b| (a.hex, &a.id).cmp(&(b.hex, &b.id)));
    events.iter_mut().for_each(|event| event.ruled = None);
    for event in events.clone() {
        turn.tell(At { hex: event.hex, ..At::of(realm) }, EventNews::Arises(Box::new(event)));
    }
}

/// The part of the phase that hangs on no hidden roll.
pub fn weigh_only(turn: &mut Turn) {
    for realm in turn.state.realms.ids() {
        weigh_defence(turn, realm);
    }
}

/// T4: returns the chance of banditry.
fn weigh_defence(turn: &mut Turn, realm: RealmId) -> Percent {
    let families: i64 = turn.state.controlled(realm).map(|land| land.families.get()).sum();
    let needed = (Exact::of(families) * turn.rules.settings.defence_needed).ceil();
    let (troops, buildings) = power::home_defence(turn, realm);
    let lacking = (Exact::of(needed) - troops - buildings).at_least_zero();
    let banditry = Percent::whole((lacking * 100 / needed).floor());
    let accounts = &mut turn.accounts[realm];
    accounts.defence = (troops + buildings).hundredths();
    accounts.defence_needed = needed;
    let (troops, buildings) = (troops.hundredths(), buildings.hundredths());
    turn.tell(At::of(realm), EventNews::Defence { troops, buildings, families, needed, banditry });
    banditry
}

fn befall(turn: &mut Turn, realm: RealmId, table: EventTable, hex: Option<Hex>) {
    let at = At { hex, ..At::of(realm) };
    let Some(card) = turn.draw_card(at, table) else { return };
    let hex = hex.or_else(|| {
        let inhabited = turn.state.controlled(realm).filter(|land| land.families.get() > 0);
        let hexes: Vec<Hex> = inhabited.map(|land| land.hex).collect();
        turn.draw(at, RollName::EventHex, table.word(), &hexes, |hex| EventNews::HexDrawn {
            title: card.title.clone(),
            hex,
        })
    });
    let event = turn.event_from(realm, card, hex);
    turn.state.realms[realm].events.push(event.clone());
    turn.tell(At { hex, ..at }, EventNews::Arises(Box::new(event)));
}

impl<'a> Turn<'a> {
    /// A draw by weight, in order of title; none if it is quiet or the table is empty.
    pub(super) fn draw_card(&mut self, at: At, table: EventTable) -> Option<&'a EventCard> {
        let dice = dice_of(table.roll(), self.rules)?;
        let subject = at.hex.map(|hex| self.label(hex)).unwrap_or_default();
        let roll = self.throw(Throw::new(at, table.roll(), subject, dice));
        let mut face = roll.result;
        let card = self.rules.event_table(table).find(|card| {
            face -= card.weight();
            face <= 0
        })?;
        self.tell_roll(at, roll, EventNews::Drawn { table, title: card.title.clone() });
        (!card.is_quiet).then_some(card)
    }

    /// The id comes from the month, table and hex, so no other draw can change it (G4).
    pub(super) fn event_from(&self, realm: RealmId, card: &EventCard, hex: Option<Hex>) -> Event {
        let place = hex.map(|hex| format!("-{}", self.label(hex))).unwrap_or_default();
        let id = Name::new(&format!("{}-{}{place}", self.state.month, card.table));
        Event {
            row: RowId::NEW,
            id: id.numbered(|id| self.state.realms[realm].events.iter().any(|event| event.id == *id)),
            hex,
            title: Some(card.title.clone()),
            story: card.story.clone(),
            ..Event::default()
        }
    }
}
