//! The Almanac holds the rules as a player is told them, and what a steward makes of them. It knows no row by name, so
//! a steward can play by the referee's own buildings, troops and orders too.

use crate::base::{
    BuildingTypeId, Hundredths, List, Morale, Name, OrderTypeId, Stocks, TerrainId, TroopTypeId,
};
use crate::game::dice::Dice;
use crate::game::knowledge::{disclosure, known_rules};
use crate::game::rules::{
    Amount, Consequence, Consequences, Effect, OrderType, Rules, Scale, Shift, Thing, TroopType,
};
use crate::game::state::State;
use crate::game::turn::orders::{build, own, recruit};

/// What stewards make of the rules, worked out once for a campaign.
pub struct Almanac {
    pub rules: Rules,
    /// The stocks that each building costs, and that one man of each type costs, by the fees of Build and Recruit.
    pub building_prices: List<BuildingTypeId, Stocks>,
    pub troop_prices: List<TroopTypeId, Stocks<Hundredths>>,
    pub merits: List<BuildingTypeId, Merits>,
    /// What each month of the year does to a hex, from the Calendar's Each month.
    pub weather: Vec<Merits>,
    /// The mean Subsistence value and Resource value of each terrain.
    pub tendencies: List<TerrainId, [f64; 2]>,
    pub fields: Vec<Name>,
    /// The troop type that gives most Defence for its cost. `riders` is the type that gives most Attack for its cost.
    pub guards: TroopTypeId,
    pub riders: TroopTypeId,
    /// The order that buys food most cheaply. `market` sells food, and `festival` raises the morale rating.
    pub grain: Option<Service>,
    pub market: Option<Service>,
    pub festival: Option<Service>,
}

/// What some consequences do to a hex in a month, as far as a steward can reckon it.
#[derive(Clone, Copy, Default)]
pub struct Merits {
    /// The extra gold from each family. `food` is the extra from each farmer, and `resource` from each Resource worker.
    pub tax: f64,
    pub food: f64,
    pub resource: f64,
    /// The rise in income, where 1.0 is 100%. `harvest` and `spoilage` are on the same scale.
    pub income: f64,
    pub harvest: f64,
    pub spoilage: f64,
    pub morale: f64,
    pub gains: Stocks<f64>,
    pub brings_loyalty: bool,
}

impl Merits {
    fn new(consequences: &Consequences) -> Self {
        let mut merits = Self::default();
        let size = |amount: Amount, is_up: bool| {
            let size = match amount {
                Amount::Fixed(number) => number.to_f64(),
                Amount::Rolled(dice) => mean(dice),
            };
            if is_up { size } else { -size }
        };
        for step in consequences.steps().iter().filter(|step| step.is_plain()) {
            match step.does {
                Consequence::Change { effect, raises, by, .. } => merits.raise(effect, size(by, raises)),
                Consequence::Shift(Shift {
                    gains,
                    amount,
                    scale: Scale::Flat,
                    thing: Thing::Stock(stock),
                }) => merits.gains[stock] += size(amount, gains),
                Consequence::Become(Morale::Loyal) => merits.brings_loyalty = true,
                _ => {}
            }
        }
        merits
    }

    pub fn raise(&mut self, effect: Effect, by: f64) {
        match effect {
            Effect::Tax => self.tax += by,
            Effect::SubsistenceValue => self.food += by,
            Effect::ResourceValue => self.resource += by,
            Effect::Income => self.income += by / 100.0,
            Effect::Harvest => self.harvest += by / 100.0,
            Effect::Spoilage => self.spoilage += by / 100.0,
            Effect::MoraleRating => self.morale += by,
            _ => {}
        }
    }

    pub fn changes_yield(&self) -> bool {
        let Self { tax, food, resource, income, harvest, spoilage, .. } = *self;
        let mut yields =
            [tax, food, resource, income, harvest, spoilage].into_iter().chain(self.gains.values());
        self.brings_loyalty || yields.any(|it| it != 0.0)
    }

    /// Adds the merits of another building in the same hex, as far as they change what that hex yields.
    pub fn add(&mut self, other: &Self) {
        self.tax += other.tax;
        self.food += other.food;
        self.resource += other.resource;
        self.income += other.income;
        self.harvest += other.harvest;
    }
}

pub fn mean(dice: Dice) -> f64 {
    (dice.lowest() as f64).midpoint(dice.highest() as f64)
}

/// A row of Order types that is sure to work, takes no hex or unit, and costs no item.
#[derive(Clone, Copy)]
pub struct Service {
    pub kind: OrderTypeId,
    pub price: Stocks,
    pub merits: Merits,
    pub limit: i64,
}

impl Almanac {
    pub fn new(rules: &Rules) -> Self {
        let rules = known_rules(
            &disclosure(&State::default(), rules, &[]),
            &rules.choices.iter().map(|choice| &choice.title).collect(),
        );
        let is_plain = |(_, kind): &(_, &OrderType)| {
            kind.is_sure()
                && kind.reach.is_none()
                && !kind.takes_a_unit()
                && kind.price.items.is_empty()
                && kind.limit() > 0
        };
        let service = |(id, kind): (_, &OrderType)| Service {
            kind: id,
            price: own::fee(kind, 1).total(),
            merits: Merits::new(&kind.endings.if_good),
            limit: kind.limit(),
        };
        let services: Vec<Service> = rules.order_types.entries().filter(is_plain).map(service).collect();
        let food_for_gold = |it: &&Service| it.merits.gains.subsistence / it.price.gold.max(1) as f64;
        let sellers =
            services.iter().filter(|it| it.merits.gains.subsistence >= 1.0 && it.price.subsistence == 0);
        let sells_food =
            |it: &&Service| it.price.subsistence > 0 && it.merits.gains.gold > it.price.gold as f64;
        let troop_prices = rules.troop_types.map(|kind| recruit::fee(kind, 1).each());
        let cheapest = |power: fn(&TroopType) -> Hundredths| {
            let is_plain = |kind: &TroopType| {
                kind.needs.items.is_empty() && kind.only_if.is_empty() && !kind.is_referees_own()
            };
            let plain = rules.troop_types.entries().filter(|(_, kind)| is_plain(kind));
            best(plain, |&(id, kind)| {
                power(kind).to_f64() / (kind.upkeep.to_f64() + troop_prices[id].gold.to_f64() / 24.0 + 0.01)
            })
            .map_or(rules.infantry, |(id, _)| id)
        };
        Self {
            building_prices: rules.building_types.map(|plan| build::fee(plan).total()),
            merits: rules.building_types.map(|plan| {
                // Only loyalty counts from When built. A single gift is no monthly yield, and Effects has the rest.
                let brings_loyalty = Merits::new(&plan.when_built).brings_loyalty;
                Merits { brings_loyalty, ..Merits::new(&plan.each_month) }
            }),
            weather: rules.months.iter().map(|month| Merits::new(&month.each_month)).collect(),
            tendencies: rules.terrain.map(|terrain| {
                terrain.values.map(|faces| faces.into_iter().sum::<Hundredths>().to_f64() / 10.0)
            }),
            fields: rules.fields().into_iter().cloned().collect(),
            guards: cheapest(|kind| kind.defence),
            riders: cheapest(|kind| kind.attack),
            grain: best(sellers, food_for_gold).copied(),
            market: services.iter().find(sells_food).copied(),
            festival: services.iter().find(|it| it.merits.morale > 0.0).copied(),
            troop_prices,
            rules,
        }
    }
}

/// Returns the item with the highest score, or the first such item if several tie.
pub fn best<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, item)| item)
}
