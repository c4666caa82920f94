//! Chooses the few orders to suggest for a realm. A steward's steps propose them, with what matters most first.

use super::suggestion::{Proposal, Suggestion};
use crate::base::{RealmId, Stocks};
use crate::game::steward::council::Council;
use crate::game::turn::orders::Recruit;
use crate::game::turn::orders::resolve;
use crate::game::turn::{Accounts, Action, Order};

/// The number of suggestions below which even the smallest matters are worth a line.
const FEWEST: usize = 3;

pub struct Adviser<'a> {
    realm: RealmId,
    /// The council, which has been charged for the player's own orders and for the suggestions so far.
    pub council: Council<'a>,
    pub given: &'a [Order],
    /// The month's accounts as they will be if the player adds nothing.
    pub ahead: &'a Accounts,
    room: usize,
    suggestions: Vec<Suggestion>,
}

/// Suggests at most `room` orders to add to those that are `given`.
pub fn advise<'a>(
    realm: RealmId,
    mut council: Council<'a>,
    given: &'a [Order],
    ahead: &'a Accounts,
    room: usize,
) -> Vec<Suggestion> {
    if council.estates().next().is_none() || council.has(|action| matches!(action, Action::Adventure(_))) {
        return Vec::new();
    }
    // The outlook knows the Defence better than the council does, since it has played the player's own orders.
    council.away_defence = 0.0;
    council.new_defence = ahead.defence.to_f64() - council.defence_at_home();
    let mut adviser = Adviser { realm, council, given, ahead, room, suggestions: Vec::new() };
    adviser.set_aside_for_events();
    adviser.avert_hunger();
    if adviser.council.settings.war {
        adviser.consider(2, Council::defend);
    }
    adviser.consider_an_attack(Council::put_down_rebels);
    if !adviser.council.is_invaded() {
        adviser.consider_an_attack(|council| {
            council.clear_a_threat();
        });
    }
    adviser.assign_best();
    adviser.invest();
    adviser.consider(1, Council::guard);
    adviser.consider(1, Council::call_in_boons);
    adviser.council.keep_a_reserve();
    adviser.consider(1, |council| council.build_within(council.taste.quick_payback));
    let before_saving = adviser.council.put_by;
    adviser.consider(1, Council::expand);

    // Cheap research goes on while gold is being saved for a claim, as it does under a steward.
    let saved = std::mem::replace(&mut adviser.council.put_by, before_saving);
    adviser.consider(1, Council::study_what_is_cheap);
    adviser.council.put_by = saved;
    adviser.consider_exploring();
    adviser.consider(1, Council::export);
    adviser.consider(room, Council::spend_the_rest);
    adviser.consider(room, Council::build_what_pays_quickly);
    adviser.consider(1, Council::equip);
    adviser.sell_food();
    adviser.consider(FEWEST.saturating_sub(adviser.suggestions.len()), Council::steer_growth);
    adviser.suggestions
}

impl<'a> Adviser<'a> {
    /// Keeps back the price of each event's dearest choice, so that the player can still pay for any of them.
    fn set_aside_for_events(&mut self) {
        let Council { known, almanac, purse, .. } = &mut self.council;
        for event in &known.events {
            let price = |choice| resolve::fee(Some((choice, event.price_factor)), 0).total();
            let prices = || almanac.rules.choices_for(event.title).map(price);
            *purse = Stocks::from_fn(|stock| {
                (purse[stock] - prices().map(|price| price[stock]).max().unwrap_or(0)).max(0)
            });
        }
    }

    /// Returns the council as `step` would leave it, and the orders that the step would give.
    fn try_out(&self, step: impl FnOnce(&mut Council<'a>)) -> (Council<'a>, Vec<Action>) {
        let mut trial = self.council.clone();
        step(&mut trial);
        let orders = trial.orders.split_off(self.council.orders.len());
        (trial, orders)
    }

    /// Suggests up to `most` of the orders that a steward would give at this step.
    pub fn consider(&mut self, most: usize, step: impl FnOnce(&mut Council<'a>)) {
        if !self.is_full() {
            let (trial, orders) = self.try_out(step);
            self.adopt(trial, orders.into_iter().take(most).collect());
        }
    }

    /// Suggests the orders, and keeps back the men and the gold that the `trial` which gave them keeps back.
    fn adopt(&mut self, trial: Council, orders: Vec<Action>) {
        let before = self.suggestions.len();
        for action in orders {
            let gain = self.council.gain_from(&action);
            self.suggest(action, gain);
        }
        if self.suggestions.len() > before {
            self.council.idle = trial.idle;
        }
        self.council.put_by = trial.put_by;
    }

    /// Suggests an attack only if one line makes the whole of it, since a part of the force would be beaten. If the
    /// attack needs recruits, it suggests raising them.
    fn consider_an_attack(&mut self, step: impl FnOnce(&mut Council<'a>)) {
        let (trial, orders) = self.try_out(step);
        match &orders[..] {
            [Action::Attack(_)] => self.adopt(trial, orders),
            [Action::Recruit(recruit), .., Action::Attack(attack)] => {
                let gain = format!("Gives you the men to attack {} next month.", self.council.foe_of(attack));
                // A steward sends more men as the realm grows, so a few are added for next month's attack.
                let sent =
                    self.council.companies_fit_to_send().first().map_or(0, |&it| self.council.idle[it]);
                let ample = Recruit { men: recruit.men + (recruit.men + sent) / 8 + 3, ..recruit.clone() };
                if self.suggest(ample.into(), gain.clone()) || self.suggest(recruit.clone().into(), gain) {
                    self.council.idle = trial.idle;
                }
            }
            _ => {}
        }
    }

    /// Suggests sending out a party, unless the Defence at home needs its men.
    fn consider_exploring(&mut self) {
        let (trial, orders) = self.try_out(|council| {
            council.taste.parties = 1;
            council.explore();
        });
        let is_guarded = trial.defence_at_home() >= self.ahead.defence_needed as f64;
        if is_guarded && !trial.is_invaded() {
            self.adopt(trial, orders);
        }
    }
    pub fn is_full(&self) -> bool {
        self.suggestions.len() >= self.room
    }

    /// Suggests an order for this month alone, if it can be paid for. Returns whether it was suggested.
    pub fn suggest(&mut self, action: Action, gain: String) -> bool {
        let bill = action.fee(&self.council).bill(&self.council.almanac.rules);
        let is_suggested = !self.is_full() && self.council.order(action.clone());
        if is_suggested {
            self.list(action, false, (!bill.is_free()).then(|| bill.in_words()), gain);
        }
        is_suggested
    }

    /// Adds a suggestion that the council has already been charged for.
    pub fn list(&mut self, action: Action, repeats: bool, price: Option<String>, gain: String) {
        let proposal = Proposal::Order { realm: self.realm, action, repeats };
        self.suggestions.push(Suggestion { proposal, price, gain });
    }
}
