//! Ways to play that once broke the game, or that press one side of it as hard as they can.

use crate::base::{Hundredths, Id, Name, RealmId};
use crate::game::rules::{Quality, Rules};
use crate::game::state::{Goods, Purchase, Quantity, State, Steward};
use crate::game::steward::{self, Almanac, Taste};
use crate::game::turn::orders::common::Quota;
use crate::game::turn::orders::disband::Disband;
use crate::game::turn::orders::export::Export;
use crate::game::turn::orders::invest::Invest;
use crate::game::turn::orders::levy::Levy;
use crate::game::turn::orders::research::{FieldName, Research};
use crate::game::turn::orders::resolve::Resolve;
use crate::game::turn::{Action, Order, Submission};

#[derive(Clone, Copy, PartialEq)]
pub enum Script {
    /// A Builder in all else, so that only the trick is on trial.
    NoArmyAndBribes,
    LeviesForAnArmy,
    /// Invest all, fund each field, answer everything and ship settlers, for ever.
    OneLetter,
    /// The same, with a line of settlers at each quality and all its Resource exported for larger holds.
    SettlersAtEveryQuality,
    /// Not even the standing orders.
    Nothing,
    /// A Settler that puts all it has into one thing.
    LandRush,
    Crowds,
    Scholar,
}

impl Script {
    pub fn steward(self) -> Option<Steward> {
        match self {
            Self::NoArmyAndBribes | Self::LeviesForAnArmy => Some(Steward::Builder),
            Self::LandRush | Self::Crowds | Self::Scholar => Some(Steward::Settler),
            Self::OneLetter | Self::SettlersAtEveryQuality | Self::Nothing => None,
        }
    }

    fn taste(self, usual: Taste, month: usize) -> Taste {
        match self {
            Self::LandRush => Taste { land_hunger: 100.0, patience: 36.0, study: 0.0, ..usual },
            Self::Crowds => Taste { land_hunger: 100.0, patience: 36.0, study: 0.1, hoard: 0.0, ..usual },
            Self::Scholar => Taste { patience: 36.0, study: if month > 36 { 100.0 } else { 0.3 }, ..usual },
            _ => usual,
        }
    }

    pub fn give_orders(
        self,
        month: usize,
        state: &mut State,
        submission: &mut Submission,
        rules: &Rules,
        almanac: &Almanac,
    ) {
        steward::stand_in_with(state, submission, rules, almanac, |_, steward| {
            self.taste(Taste::for_steward(steward), month)
        });
        let realm = RealmId::at(0);
        let mut actions: Vec<Action> = Vec::new();
        match self {
            Self::Nothing => *submission = Submission::default(),
            Self::OneLetter | Self::SettlersAtEveryQuality => {
                if month == 1 {
                    self.write_the_letter(state, submission, rules);
                }
                let ships = state
                    .voyages
                    .iter()
                    .filter(|voyage| voyage.will_call_at(realm) && self != Self::OneLetter);
                let resource = state.realms[realm].resource.get();
                actions
                    .extend(ships.take(1).map(|ship| Export { resource, voyage: ship.name.clone() }.into()));
                self.stock_the_ships(state, rules);
            }
            Self::NoArmyAndBribes | Self::LeviesForAnArmy => {
                actions = self.without_an_army(month, state, submission, rules)
            }
            Self::LandRush | Self::Crowds | Self::Scholar => {}
        }
        submission
            .give(actions.into_iter().map(|action| Order::from_action(realm.into(), action, state, rules)));
    }

    fn write_the_letter(self, state: &State, submission: &mut Submission, rules: &Rules) {
        let realm = RealmId::at(0);
        let study = |field: &Name| {
            Order::new(realm, Research { gold: 75, field: FieldName(field.clone()) }, state, rules)
        };
        let invest = Order::new(realm, Invest { lots: Quota::All }, state, rules);
        submission.give(rules.fields().into_iter().map(study).chain([invest]).map(Order::standing));
    }

    fn stock_the_ships(self, state: &mut State, rules: &Rules) {
        let usual = rules.modifiers.usual;
        let qualities =
            if self == Self::OneLetter { usual..usual + 1 } else { 0..rules.modifiers.bands.len() };
        for voyage in state.voyages.iter_mut().filter(|voyage| voyage.purchases.is_empty()) {
            let quantity = Quantity::Number(voyage.slots / 10);
            let line = |(place, quality)| Purchase {
                place,
                goods: Goods::Settlers,
                quantity,
                quality: Some(Quality::at(quality)),
                repeats: true,
                ..Purchase::default()
            };
            voyage.purchases = (1..).zip(qualities.clone().rev()).map(line).collect();
        }
    }

    /// The Builder's orders, less all that guards the realm.
    fn without_an_army(
        self,
        month: usize,
        state: &State,
        submission: &mut Submission,
        rules: &Rules,
    ) -> Vec<Action> {
        let realm = &state.realms[RealmId::at(0)];
        let is_kept = |action: &Action| match action {
            Action::Recruit(_)
            | Action::Disband(_)
            | Action::Explore(_)
            | Action::Attack(_)
            | Action::Resolve(_)
            | Action::Adventure(_) => false,
            Action::Build(build) => rules.building_types[build.building].defence < Hundredths::whole(10),
            _ => true,
        };
        let orders = std::mem::take(submission).orders().to_vec();
        let (of_realm, others): (Vec<_>, Vec<_>) =
            orders.into_iter().partition(|order| order.form.giver == RealmId::at(0).into());
        submission.give(others);
        let mut actions: Vec<Action> = realm
            .units
            .iter()
            .map(|unit| Disband { unit: unit.name.clone(), men: Quota::All }.into())
            .collect();
        // Each month's levy is from another hex, so that none serves long enough to mind.
        let hex = realm.hexes[month % realm.hexes.len()];
        let (unit, men) = (Name::new(&format!("Levy {month}")), state.map[hex].families.get());
        let has_a_levy = self == Self::LeviesForAnArmy;
        actions.extend(has_a_levy.then(|| Levy { hex, men, unit: unit.clone() }.into()));
        let mut escort = has_a_levy.then_some(unit);
        for event in realm.open_events() {
            let answer = Resolve {
                event: Some(event.id.clone()),
                gold: (!has_a_levy).then_some(250),
                unit: escort.take(),
            };
            actions.push(answer.into());
        }
        actions.push(Resolve::default().into());
        actions.extend(of_realm.into_iter().map(|order| order.action).filter(is_kept));
        actions
    }
}
