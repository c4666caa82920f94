//! The Council holds one steward's month while it is being decided: the orders so far, and what they leave to spend.

use super::almanac::Almanac;
use super::briefing::{Briefing, Estate};
use super::taste::Taste;
use crate::base::{MOST, Name, RealmId, Stocks};
use crate::game::rules::{EventChoice, Rules, Settings};
use crate::game::state::StandingOffer;
use crate::game::turn::Action;
use crate::game::turn::orders::common::{Payer, Quota};
use crate::game::turn::orders::{Attack, Disband, Equip, Explore, March, Recruit, Resolve};

/// One steward's working state while it chooses a month's orders.
#[derive(Clone)]
pub struct Council<'a> {
    pub known: &'a Briefing<'a>,
    pub almanac: &'a Almanac,
    pub settings: &'a Settings,
    pub taste: Taste,
    /// The orders that were on Orders before the steward began.
    given: Vec<&'a Action>,
    pub orders: Vec<Action>,
    /// The enemies whose players get a letter that asks for terms.
    pub asks_terms_of: Vec<RealmId>,
    pub purse: Stocks,
    /// The gold that is being saved, or will be needed for this month's upkeep.
    pub put_by: i64,
    /// The Resource that is kept for a muster.
    pub resource_put_by: i64,
    /// The tax that the realm expects in a month, in gold. `upkeep` is what its troops and buildings cost in a month.
    pub tax: f64,
    pub upkeep: f64,
    /// The number of families in the hexes that the realm controls.
    pub families: f64,
    /// For each of the briefing's companies, the number of fit men who have not been sent anywhere.
    pub idle: Vec<i64>,
    /// The Defence of the realm's finished buildings, and of those that are still being built.
    pub walls: [f64; 2],
    /// The Defence at home that this month's recruits add.
    pub new_defence: f64,
    /// The Defence of the men who are sent too far away to guard the realm this month.
    pub away_defence: f64,
    pub is_short_of_food: bool,
    /// Whether enemies are in view that the realm's troops can't yet beat, so that all it has goes to the war.
    pub is_hard_pressed: bool,
}

impl<'a> Council<'a> {
    pub fn new(known: &'a Briefing<'a>, almanac: &'a Almanac, taste: Taste, given: Vec<&'a Action>) -> Self {
        let rules = &almanac.rules;
        let estates = || known.estates.iter().filter(|estate| estate.is_controlled());
        let buildings = estates().flat_map(|estate| estate.buildings);
        let kept = buildings.map(|it| rules.building_types[it.kind].upkeep as f64);
        let is_spoken_for = |name: &Name| given.iter().any(|action| units_in(action).contains(&Some(name)));
        let idle =
            known.companies.iter().map(|it| if is_spoken_for(&it.unit.name) { 0 } else { it.unit.men });
        let mut council = Self {
            known,
            almanac,
            settings: &rules.settings,
            taste,
            given: Vec::new(),
            orders: Vec::new(),
            asks_terms_of: Vec::new(),
            purse: known.stocks,
            put_by: 0,
            resource_put_by: 0,
            tax: estates().map(|estate| estate.families as f64 * estate.tax).sum(),
            upkeep: kept.chain(known.companies.iter().map(|it| it.unit.wages(rules) as f64)).sum(),
            families: estates().map(|estate| estate.families as f64).sum(),
            idle: idle.collect(),
            walls: [0.0; 2],
            new_defence: 0.0,
            away_defence: 0.0,
            is_short_of_food: false,
            is_hard_pressed: false,
        };
        council.walls = council.count_walls();
        // Men who are on an errand of their player's are back next month, and so need no replacing.
        let is_on_an_errand = |name: &Name| {
            let mut errands = given
                .iter()
                .filter(|it| matches!(it, Action::Explore(_) | Action::Attack(_) | Action::Resolve(_)));
            errands.any(|action| units_in(action).contains(&Some(name)))
        };
        let on_errands = known.companies.iter().filter(|it| it.is_at_home && is_on_an_errand(&it.unit.name));
        council.away_defence = on_errands.map(|it| it.power(it.unit.men).defence).sum();
        for action in given {
            let cost = action.fee(&council).total();
            council.purse = Stocks::from_fn(|stock| (council.purse[stock] - cost[stock]).max(0));
            council.given.push(action);
        }
        council.put_by = council.wages_in_doubt();
        council
    }

    /// Returns the upkeep that the month's tax may not cover, since an event or a raid may take a tenth of the tax.
    pub fn wages_in_doubt(&self) -> i64 {
        (self.upkeep - 0.9 * self.tax).clamp(0.0, MOST as f64) as i64
    }

    /// Lists the orders that were on Orders already, and then those that the steward has given so far.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.given.iter().copied().chain(&self.orders)
    }

    pub fn has(&self, is_it: impl Fn(&Action) -> bool) -> bool {
        self.actions().any(is_it)
    }

    pub fn was_given(&self, is_it: impl Fn(&Action) -> bool) -> bool {
        self.given.iter().copied().any(is_it)
    }

    /// Returns whether the steward may recruit, which it may not if that would undo a Disband that was on Orders.
    pub fn may_recruit(&self) -> bool {
        !self.was_given(|action| matches!(action, Action::Disband(_)))
    }

    pub fn estates(&self) -> impl Iterator<Item = &'a Estate<'a>> + Clone + use<'a> {
        self.known.estates.iter().filter(|estate| estate.is_controlled())
    }

    pub fn spare_gold(&self) -> i64 {
        (self.purse.gold - self.put_by).max(0)
    }

    /// Returns whether `cost` can be paid without touching what is put by.
    pub fn can_pay(&self, cost: Stocks) -> bool {
        cost.gold <= self.spare_gold()
            && cost.resource <= self.spare_resource()
            && cost.subsistence <= self.purse.subsistence
    }

    pub fn spare_resource(&self) -> i64 {
        (self.purse.resource - self.resource_put_by).max(0)
    }

    /// Gives the order if its fee can be paid and its conditions hold, and returns whether it was given.
    pub fn order(&mut self, order: impl Into<Action>) -> bool {
        let action = order.into();
        let cost = action.fee(self).total();
        let is_given = self.can_pay(cost) && self.known.permits.allow(&action, self.purse);
        if is_given {
            self.purse = Stocks::from_fn(|stock| self.purse[stock] - cost[stock]);
            self.orders.push(action);
        }
        is_given
    }

    /// Counts the hexes that the realm has claimed this month.
    pub fn claims(&self) -> usize {
        self.actions().filter(|action| matches!(action, Action::Claim(_))).count()
    }

    /// Counts the lots that the steward itself may still buy. It buys at most 100 a month, to keep the Log readable.
    pub fn lots_to_buy(&self) -> i64 {
        self.lots_within(100)
    }

    /// Counts the lots that the land can still take this month (N1), if no more than `most` are bought in all.
    fn lots_within(&self, most: i64) -> i64 {
        let most_families = self.settings.families_per_hex;
        let room = self.estates().map(|estate| (most_families - estate.families).max(0));
        let limit = self.settings.most_lots(self.estates().count() as i64, room.fold(0, i64::saturating_add));
        let invested = self.investments().fold(0, |sum, lots| (sum + lots.or_all(MOST)).min(MOST));
        (limit.unwrap_or(MOST).min(most) - invested).max(0)
    }

    /// Lists the lots that each of this month's Invest orders asks for.
    pub fn investments(&self) -> impl Iterator<Item = Quota> {
        self.actions().filter_map(|action| if let Action::Invest(it) = action { Some(it.lots) } else { None })
    }
}

impl Payer for Council<'_> {
    fn rules(&self) -> &Rules {
        &self.almanac.rules
    }

    fn in_hand(&self) -> Stocks {
        self.purse
    }

    fn land_price(&self) -> i64 {
        self.settings.land_price(self.known.estates.len(), self.known.hexes_lost, self.claims())
    }

    fn lots_left(&self) -> i64 {
        self.lots_within(MOST)
    }

    fn choice(&self, detail: &Name) -> Option<(&EventChoice, i64)> {
        self.known.events.iter().find_map(|event| {
            let after = |name: &Name| detail.key().strip_prefix(name.key())?.trim_start().strip_prefix(':');
            let chosen = after(event.id).or(after(event.title))?.trim_start();
            let choice = self.rules().choices_for(event.title).find(|choice| choice.name.key() == chosen)?;
            Some((choice, event.price_factor))
        })
    }

    fn offers_from(&self, from: RealmId) -> impl Iterator<Item = &StandingOffer> {
        self.known.offers.iter().copied().filter(move |offer| offer.from == from)
    }
}

/// Returns the units that an order uses, which a steward then leaves alone.
fn units_in(action: &Action) -> [Option<&Name>; 2] {
    match action {
        Action::Explore(Explore { unit, .. })
        | Action::Attack(Attack { unit, .. })
        | Action::March(March { unit, .. })
        | Action::Disband(Disband { unit, .. })
        | Action::Recruit(Recruit { unit, .. }) => [Some(unit), None],
        Action::Resolve(Resolve { unit, .. }) | Action::Equip(Equip { unit, .. }) => [unit.as_ref(), None],
        Action::Own(own) => [own.unit.as_ref().and_then(Option::as_ref), None],
        Action::Transfer(transfer) => [Some(&transfer.from), Some(&transfer.to)],
        _ => [None, None],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Id;
    use crate::base::{Stock, Word};
    use crate::game::campaign::CampaignData;
    use crate::game::state::{Diplomacy, Steward};
    use crate::game::turn::tests::game::{Game, NONE};

    #[test]
    fn a_steward_budgets_for_each_order_what_it_is_charged() {
        let game = Game::new().avalon("Subsistence=9000").rule("Claim cost rise", "50%");
        let game = game.own("0302", "Families=50").give("Knowledge", "Hex=0304|Status=Surveyed");
        let game = game.company().gull("Months back=1").buy("Food", "1", "");
        let game = [("Fire", 20), ("Flood", 30)].into_iter().fold(game, |game, (title, price)| {
            game.give("Events", &format!("Event=The {title}|Title={title}"))
                .add("Event choices", &format!("Title={title}|Choice=flee|Price={price} resource"))
        });
        for (order, cells) in [
            ("Invest", "Amount=120"),
            ("Survey", "Hex=0403"),
            ("Hire explorer", "Hex=0403"),
            ("Claim", "Hex=0304|Amount=30"),
            ("Build", "Hex=0303|Detail=Mill"),
            ("Research", "Amount=70|Detail=Society"),
            ("Recruit", "Hex=0303|Amount=7|Unit=Horse|Detail=Cavalry"),
            ("Resolve", "Amount=50|Detail=Flood: flee"),
            ("Export", "Amount=257|Detail=Gull"),
            ("Festival", "Amount=1"),
        ] {
            let game = game.clone().order(order, cells);
            let CampaignData { state, rules, submission, .. } = &game.read().0;
            let almanac = Almanac::new(rules);
            let taste = Taste::for_steward(Steward::Builder);
            let diplomacy = Diplomacy::new(state, &rules.settings);
            let known = Briefing::new(RealmId::at(0), (state, rules), &diplomacy, &almanac, taste);
            let given = submission.orders().iter().map(|order| &order.action).collect();
            let purse = Council::new(&known, &almanac, taste, given).purse;
            let april = game.play();
            assert_eq!(april.refusals(), NONE, "{order}");
            assert_ne!(purse, known.stocks, "{order}");
            for stock in [Stock::Gold, Stock::Subsistence, Stock::Resource] {
                let charged = april.change(stock.word(), &format!("Reason={order} order"));
                assert_eq!(purse[stock] - known.stocks[stock], charged, "{order}: {stock}");
            }
        }
    }
}
