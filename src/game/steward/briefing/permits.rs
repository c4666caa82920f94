//! Tells a steward whether an order's conditions hold, as its player could tell from the form (K3).

use crate::base::{BuildingTypeId, Hex, Name, Stocks};
use crate::game::rules::{Conditions, Rules};
use crate::game::state::{Realm, Situation};
use crate::game::turn::Action;

/// The judge of one realm's conditions. Its answers depend only on what that realm can see.
#[derive(Clone, Copy)]
pub struct Permits<'a> {
    situation: Situation<'a>,
    realm: &'a Realm,
    rules: &'a Rules,
}

impl<'a> Permits<'a> {
    pub(super) fn new(situation: Situation<'a>, realm: &'a Realm, rules: &'a Rules) -> Self {
        Self { situation, realm, rules }
    }

    /// Returns whether the order would get past its conditions, with `purse` left to spend.
    pub fn allow(&self, action: &Action, purse: Stocks) -> bool {
        let rules = self.rules;
        match action {
            Action::Build(build) => self.allow_building(build.building, build.hex, purse),
            Action::Recruit(recruit) => self.holds(
                &rules.troop_types[recruit.troops.unwrap_or(rules.infantry)].only_if,
                Some(recruit.hex),
                purse,
            ),
            Action::Own(own) => {
                self.holds(&rules.order_types[own.kind].only_if, own.hex.map(|(_, hex)| hex), purse)
            }
            _ => true,
        }
    }

    pub fn allow_building(&self, building: BuildingTypeId, hex: Hex, purse: Stocks) -> bool {
        self.holds(&self.rules.building_types[building].only_if, Some(hex), purse)
    }

    /// Returns whether the realm may make this choice for the event with the id `event`.
    pub fn allow_choice(&self, event: &Name, choice: &Name, purse: Stocks) -> bool {
        self.realm.events.iter().filter(|it| it.id == *event).all(|event| {
            let mut chosen = self.rules.choices_for(event.heading()).filter(|it| it.name == *choice);
            chosen.all(|choice| self.holds(&choice.only_if, event.hex.or(self.realm.capital), purse))
        })
    }

    fn holds(&self, conditions: &Conditions, hex: Option<Hex>, purse: Stocks) -> bool {
        conditions.is_empty() || self.situation.with_stocks(purse).seen_to_fail(conditions, hex).is_none()
    }
}
