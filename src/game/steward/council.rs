//! One steward's month in the making: the orders so far, and what they leave to spend.

use super::almanac::Almanac;
use super::briefing::{Briefing, Estate};
use super::taste::Taste;
use crate::base::{Exact, Hundredths, MOST, Name, Stock, Stocks, Word};
use crate::game::rules::{Price, Settings};
use crate::game::state::{Parcel, StandingOffer, Ware};
use crate::game::turn::Action;
use crate::game::turn::orders::attack::Attack;
use crate::game::turn::orders::disband::Disband;
use crate::game::turn::orders::equip::Equip;
use crate::game::turn::orders::explore::Explore;
use crate::game::turn::orders::march::March;
use crate::game::turn::orders::offer::Offered;
use crate::game::turn::orders::recruit::Recruit;
use crate::game::turn::orders::resolve::Resolve;

pub struct Council<'a> {
    pub known: &'a Briefing<'a>,
    pub almanac: &'a Almanac,
    pub settings: &'a Settings,
    pub taste: Taste,
    /// The rows that were on Orders already.
    given: Vec<&'a Action>,
    orders: Vec<Action>,
    pub purse: Stocks,
    /// Gold that is being saved, or will be needed for this month's upkeep.
    pub put_by: i64,
    /// In a month.
    pub tax: f64,
    pub upkeep: f64,
    /// In its controlled hexes.
    pub families: f64,
    /// For each of its companies, the fit men who have not been sent anywhere.
    pub idle: Vec<i64>,
    /// The Defence at home that this month's recruits add.
    pub new_defence: f64,
    pub is_short_of_food: bool,
}

impl<'a> Council<'a> {
    pub fn new(known: &'a Briefing<'a>, almanac: &'a Almanac, taste: Taste, given: Vec<&'a Action>) -> Self {
        let (rules, estates) =
            (&almanac.rules, || known.estates.iter().filter(|estate| estate.is_controlled()));
        let kept = estates()
            .flat_map(|estate| estate.buildings)
            .map(|it| rules.building_types[it.kind].upkeep as f64);
        let is_spoken_for = |name: &Name| given.iter().any(|action| units_in(action).contains(&Some(name)));
        let idle = known
            .companies
            .iter()
            .map(|it| if is_spoken_for(&it.unit.name) { 0 } else { it.unit.men })
            .collect();
        let mut council = Self {
            known,
            almanac,
            settings: &rules.settings,
            taste,
            given: Vec::new(),
            orders: Vec::new(),
            purse: known.stocks,
            put_by: 0,
            tax: estates().map(|estate| estate.families as f64 * estate.tax).sum(),
            upkeep: kept.chain(known.companies.iter().map(|it| it.unit.wages(rules) as f64)).sum(),
            families: estates().map(|estate| estate.families as f64).sum(),
            idle,
            new_defence: 0.0,
            is_short_of_food: false,
        };
        for action in given {
            let cost = council.cost_of(action);
            council.purse = Stocks::from_fn(|stock| (council.purse[stock] - cost[stock]).max(0));
            council.given.push(action);
        }
        council.put_by = council.wages_in_doubt();
        council
    }

    /// What the month's tax may not cover, since a tenth of it may be lost to an event or a raid.
    pub fn wages_in_doubt(&self) -> i64 {
        (self.upkeep - 0.9 * self.tax).clamp(0.0, MOST as f64) as i64
    }

    pub fn into_orders(self) -> Vec<Action> {
        self.orders
    }

    /// The rows that were there, and its own so far.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.given.iter().copied().chain(&self.orders)
    }

    pub fn has(&self, is_it: impl Fn(&Action) -> bool) -> bool {
        self.actions().any(is_it)
    }

    pub fn was_given(&self, is_it: impl Fn(&Action) -> bool) -> bool {
        self.given.iter().copied().any(is_it)
    }

    pub fn estates(&self) -> impl Iterator<Item = &'a Estate<'a>> + Clone + use<'a> {
        self.known.estates.iter().filter(|estate| estate.is_controlled())
    }

    pub fn spare_gold(&self) -> i64 {
        (self.purse.gold - self.put_by).max(0)
    }

    /// Gives the order if it can be paid for from what isn't put by, and returns whether it could.
    pub fn order(&mut self, order: impl Into<Action>) -> bool {
        let action = order.into();
        let cost = self.cost_of(&action);
        let is_paid = cost.gold <= self.spare_gold()
            && Stock::ALL.iter().all(|&stock| cost[stock] <= self.purse[stock]);
        if is_paid {
            self.purse = Stocks::from_fn(|stock| self.purse[stock] - cost[stock]);
            self.orders.push(action);
        }
        is_paid
    }

    /// With those that it has claimed this month.
    pub fn hexes_held(&self) -> usize {
        self.known.estates.len() + self.actions().filter(|action| matches!(action, Action::Claim(_))).count()
    }

    /// The lots that its land can still take this month (N1).
    pub fn lots_left(&self) -> i64 {
        let room = self
            .estates()
            .map(|estate| Exact::from((self.settings.families_per_hex - estate.families).max(0)));
        let most = self.settings.most_lots(self.estates().count() as i64, room.sum::<Exact>().floor());
        let invested = self
            .actions()
            .map(|action| if let Action::Invest(it) = action { it.lots.or_all(MOST) } else { 0 });
        (most.unwrap_or(MOST).min(MOST_LOTS) - invested.fold(0, |sum, lots| (sum + lots).min(MOST))).max(0)
    }

    /// The most that it may take from the stocks.
    fn cost_of(&self, action: &Action) -> Stocks {
        let (rules, settings) = (&self.almanac.rules, self.settings);
        let of = |stock: Stock, cost: i64| Stocks::from_fn(|each| if each == stock { cost } else { 0 });
        let priced = |price: &Price, times: i64, [gold, resource]: [Hundredths; 2]| {
            let each = Stocks {
                gold: price.stocks.gold + gold,
                resource: price.stocks.resource + resource,
                ..price.stocks
            };
            each.map(|each| (Exact::from(times) * each).floor())
        };
        match action {
            Action::Invest(invest) => {
                let lots = invest
                    .lots
                    .at_most(self.lots_left().min(self.purse.subsistence / settings.investment_cost));
                of(Stock::Subsistence, lots * settings.investment_cost)
            }
            Action::Survey(_) => of(Stock::Gold, settings.surveyor_cost),
            Action::HireExplorer(_) => of(Stock::Gold, settings.explorer_cost),
            Action::Claim(_) => of(Stock::Gold, settings.claim_price(self.hexes_held())),
            Action::Research(research) => of(Stock::Gold, research.gold),
            Action::Export(export) => of(Stock::Resource, export.resource),
            Action::Build(build) => {
                let plan = &rules.building_types[build.building];
                priced(&plan.needs, 1, [plan.gold, plan.resource].map(Hundredths::whole))
            }
            Action::Recruit(recruit) => {
                let kind = &rules.troop_types[recruit.troops.unwrap_or(rules.infantry)];
                priced(&kind.needs, recruit.men, [kind.gold, kind.resource])
            }
            Action::Own(own) => priced(&rules.order_types[own.kind].price, own.times, Default::default()),
            Action::Resolve(resolve) => {
                let chosen = resolve
                    .event
                    .as_ref()
                    .and_then(|detail| detail.key().rsplit_once(':'))
                    .map(|(_, choice)| choice.trim());
                let offered = self.known.events.iter().flat_map(|&(_, title, _)| rules.choices_for(title));
                let price = offered
                    .filter(|choice| Some(choice.name.key()) == chosen)
                    .map(|choice| &choice.price)
                    .next();
                let gold = Hundredths::whole(resolve.gold.unwrap_or(0));
                priced(price.unwrap_or(&Price::default()), 1, [gold, Hundredths::ZERO])
            }
            Action::Send(send) => match send.shipment.ware {
                Ware::Stock(stock) => of(stock, send.amount),
                Ware::Item(_) => Stocks::default(),
            },
            Action::Offer(offer) => match offer.terms.gives {
                Offered::Ware(Ware::Stock(stock)) => of(stock, offer.amount),
                _ => Stocks::default(),
            },
            Action::Accept(accept) => {
                let is_it = |offer: &&&StandingOffer| {
                    offer.from == accept.from && accept.number.is_none_or(|it| it == offer.number)
                };
                match self.known.offers.iter().find(is_it).map(|offer| &offer.asks) {
                    Some(&Parcel::Wares(amount, Ware::Stock(stock))) => of(stock, amount),
                    _ => Stocks::default(),
                }
            }
            _ => Stocks::default(),
        }
    }
}

/// So many keep a Log readable where the rules set no limit.
const MOST_LOTS: i64 = 100;

/// The units that an order has a use for, which a steward then leaves alone.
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
