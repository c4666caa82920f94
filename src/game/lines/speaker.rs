//! A speaker is the player whose lines are being read, together with the world and the words that this player knows.

use super::instruction::Instruction;
use super::spelling::{spell_order, spell_purchase};
use super::tokens;
use super::vocabulary::Vocabulary;
use crate::base::{Name, Owner, RealmId, VoyageId};
use crate::game::knowledge::{KnownNames, KnownWorld, Mentions};
use crate::game::rules::Rules;
use crate::game::state::{State, Unit};
use crate::game::turn::orders::common::{Meaning, Piece};
use crate::game::turn::{Action, Order};

pub struct Speaker {
    pub known: KnownWorld,
    /// The realms and corporations that the player gives orders for.
    pub held: Vec<Owner>,
    /// The player's own voyages, each with its id in the campaign.
    pub voyages: Vec<(Name, VoyageId)>,
    pub vocabulary: Vocabulary,
}

impl Speaker {
    pub fn new(state: &State, rules: &Rules, held: &[Owner], in_orders: Mentions) -> Self {
        let mut known = KnownWorld::new(state, rules, held, in_orders);
        known.forget_strangers(held);
        for &id in &known.realms {
            // The report tells each open event's story, so a line may borrow its words.
            for event in &mut known.state.realms[id].events {
                let shown = state.realms[id].open_events().into_iter().find(|it| it.id == event.id);
                event.story.text = shown.map(|it| it.story.text.clone()).unwrap_or_default();
            }
        }
        let mut players: Vec<(Name, Vec<RealmId>)> = Vec::new();
        for player in state.owners().filter_map(|owner| state.player_of(owner)) {
            if players.iter().all(|(other, _)| other != player) {
                players.push((player.clone(), realms_called(player, state, &mut known)));
            }
        }
        let names =
            held.first().map(|&giver| KnownNames::new(state, rules, giver, false)).unwrap_or_default();
        let own = state.voyages.entries().filter(|(_, voyage)| held.contains(&voyage.corporation.into()));
        Self {
            vocabulary: Vocabulary::new(&known, &names, held, &players),
            voyages: own.map(|(id, voyage)| (voyage.name.clone(), id)).collect(),
            held: held.into(),
            known,
        }
    }

    pub fn cut(&self, line: &str) -> Vec<Piece> {
        tokens::cut(line, &self.vocabulary, &self.known)
    }

    /// Returns the player's own realms and corporations that a piece names.
    pub fn holdings_named(&self, piece: &Piece) -> impl Iterator<Item = Owner> {
        let named = piece.meanings().filter_map(|meaning| match *meaning {
            Meaning::Realm(realm) => Some(realm.into()),
            Meaning::Corporation(corporation) => Some(corporation.into()),
            _ => None,
        });
        named.filter(|owner| self.held.contains(owner))
    }

    pub fn spell(&self, instruction: &Instruction) -> String {
        match instruction {
            Instruction::Give(order) => spell_order(order, &self.known),
            Instruction::Buy(id, line) => {
                let name = self.voyages.iter().find(|(_, own)| own == id).map(|(name, _)| name);
                let voyage = self.known.state.voyages.iter().find(|voyage| Some(&voyage.name) == name);
                voyage.map(|voyage| spell_purchase(voyage, line, &self.known)).unwrap_or_default()
            }
            Instruction::Cancel(cancellation) => cancellation.to_string(),
            Instruction::StartAgain => "Start again".into(),
            Instruction::NoOrders => "No orders".into(),
            Instruction::Done => "ok".into(),
        }
    }

    /// Learns the name of any unit that an order makes, so that later lines can give that unit orders. Returns whether
    /// there was one.
    pub fn learn_from(&mut self, order: &Order) -> bool {
        let Owner::Realm(id) = order.form.giver else { return false };
        let realm = &self.known.state.realms[id];
        let rules = &self.known.rules;
        let raised =
            |name: &Name, kind, hex| Unit { name: name.clone(), kind, home: Some(hex), ..Unit::default() };
        let unit = match &order.action {
            Action::Recruit(it) => raised(&it.unit, it.troops.unwrap_or(rules.infantry), it.hex),
            Action::Levy(it) => raised(&it.unit, rules.peasants, it.hex),
            Action::Transfer(it) => {
                let Some(&Unit { kind, home, hex, .. }) = realm.unit(&it.from) else { return false };
                Unit { name: it.to.clone(), kind, home, hex, ..Unit::default() }
            }
            _ => return false,
        };
        let is_new = realm.unit(&unit.name).is_none();
        if is_new {
            self.vocabulary.add_unit(&self.known, id, &unit);
            self.known.state.realms[id].enlist(unit);
        }
        is_new
    }
}

/// Returns the realms that a player's name stands for. If none of them is known, the first goes by the player's name in
/// the reader's world, so that no line which is spelt there gives the realm's own name away.
fn realms_called(player: &Name, state: &State, known: &mut KnownWorld) -> Vec<RealmId> {
    let theirs = || state.realms.ids().filter(|&id| state.realms[id].player.as_ref() == Some(player));
    let met: Vec<RealmId> =
        theirs().filter(|&id| known.realm_names.contains(&state.realms[id].name)).collect();
    match theirs().next() {
        Some(first) if met.is_empty() => {
            known.state.realms[first].name = player.clone();
            vec![first]
        }
        _ => met,
    }
}
