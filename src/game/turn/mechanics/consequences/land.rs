//! Applies the consequences `gain hex` and `lose hex`.

use std::collections::{BTreeMap, BTreeSet};

use super::cause::Cause;
use super::step_context::StepContext;
use crate::base::{Hex, Morale, Name, RealmId, Text};
use crate::game::rules::{Consequence, Consequences, Step};
use crate::game::state::{NewsKind, Reason, State};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, ConsequenceNews, StepResult};
use crate::game::turn::mechanics::hex_names::name_if_unnamed;

/// The title that a realm is told when another gains its hex, since the real cause may be that realm's secret.
const BORDER_MOVES: &str = "The border moves";

/// The consequences of an order that moves land. They wait for the phase's end, so that no realm's order comes first.
pub(super) struct WaitingLand {
    pub realm: RealmId,
    pub cause: Cause,
    pub consequences: Consequences,
}

fn hex_meant(typed: Option<&Text>, at: At, state: &State) -> Option<Hex> {
    typed
        .map_or(at.hex, |number| state.grid.parse_printed(number))
        .filter(|&hex| state.map.get(hex).is_some())
}

/// Follows the orders that were waiting to move land. If two realms would gain one hex, neither order does anything.
pub(super) fn follow_waiting(turn: &mut Turn) {
    let waiting = turn.gathered.take::<WaitingLand>();
    let wanted = |(at, order): &(At, WaitingLand)| -> Vec<Hex> {
        let situation = turn.situation(order.realm);
        let gained = |step: &Step| match &step.does {
            Consequence::Land { gains: true, hex } if !step.is_theirs => {
                hex_meant(hex.as_ref(), *at, turn.state)
            }
            _ => None,
        };
        order
            .consequences
            .steps()
            .iter()
            .filter(|step| situation.meets(&step.only_if, at.hex))
            .filter_map(gained)
            .collect()
    };
    let wanted: Vec<Vec<Hex>> = waiting.iter().map(wanted).collect();
    let mut rivals: BTreeMap<Hex, BTreeSet<RealmId>> = BTreeMap::new();
    for ((_, order), hexes) in waiting.iter().zip(&wanted) {
        for &hex in hexes {
            rivals.entry(hex).or_default().insert(order.realm);
        }
    }
    for ((at, WaitingLand { realm, cause, consequences }), hexes) in waiting.into_iter().zip(wanted) {
        match hexes.into_iter().find(|hex| rivals[hex].len() > 1) {
            Some(hex) => {
                let news = ConsequenceNews {
                    title: cause.title,
                    news_kind: NewsKind::Claim,
                    what: StepResult::Contested,
                };
                turn.tell(at.in_hex(hex), news);
            }
            None => consequences.steps().iter().for_each(|step| turn.follow_step(realm, at, &cause, step)),
        }
    }
}

impl StepContext<'_, '_> {
    pub(super) fn shift_land(&mut self, gains: bool, typed: Option<&Text>) {
        let Some(hex) = hex_meant(typed, self.at, self.turn.state) else {
            return self.tell(StepResult::NoSuchHex(self.step.words.clone()));
        };
        let at = self.at.in_hex(hex);
        let land = &self.turn.state.map[hex];
        let owner = land.owner;
        let words = self.step.words.clone();
        if gains == (owner == Some(self.realm)) {
            return self
                .tell_at(at, if gains { StepResult::NoChange(words) } else { StepResult::NotOwn(words) });
        } else if gains && self.turn.rules.terrain[land.terrain].is_water {
            return self.tell_at(at, StepResult::Water(words));
        }
        let families = land.families.get();
        self.tell_at(at, StepResult::Land { gains, families });
        match owner {
            Some(owner) if gains => {
                let what = StepResult::Land { gains: false, families };
                let news =
                    ConsequenceNews { title: Name::new(BORDER_MOVES), news_kind: NewsKind::Claim, what };
                self.turn.tell(At::for_owner(owner).in_hex(hex), news);
                self.turn.dispossess(owner, hex, Some(self.realm));
            }
            Some(owner) => self.turn.dispossess(owner, hex, None),
            None => {
                self.turn.ledger.annex(self.turn.state, self.realm, hex, Morale::Stable);
                name_if_unnamed(hex, self.realm, self.turn.state, self.turn.rules);
            }
        }
        if gains && self.turn.state.realms[self.realm].capital.is_none() {
            self.turn.move_capital(self.realm, Some(hex));
        }
    }
}

impl Turn<'_> {
    /// Takes a hex from its owner, even the capital, and gives it to `to` or to nobody. Nobody pays for it.
    fn dispossess(&mut self, owner: RealmId, hex: Hex, to: Option<RealmId>) {
        let realm = &self.state.realms[owner];
        if realm.capital == Some(hex) {
            let capital = self.most_populous(realm.hexes.iter().copied().filter(|&kept| kept != hex));
            self.move_capital(owner, capital);
        }
        self.end_events_in(owner, hex);
        self.hand_over(hex, to, |_| Reason::ChangeOfHands, |_| false);
    }
}
