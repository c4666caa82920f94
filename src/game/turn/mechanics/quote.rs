//! Works out what a purchase line amounts to, and the target of its check (P2 to P10).

use crate::base::{Exact, Hundredths, Word};
use crate::game::rules::{Equipment, Quality, Rarity, Rules, Size, Weight};
use crate::game::state::{Corporation, Goods, Purchase, Quantity, Trait, Traits};

/// A purchase line with its size, quality, rarity and cargo space worked out.
#[derive(Clone, Debug)]
pub struct Quote {
    /// The number of people, units of goods or items in the lot.
    pub amount: i64,
    pub size: Size,
    pub quality: Quality,
    pub rarity: Rarity,
    pub slots: i64,
    pub traits: Option<Traits>,
    pub wealth: i64,
    /// The name and value of the corporation's modifier for these goods. Equipment has none (P3).
    pub resource: Option<(&'static str, i64)>,
    per_person: Exact,
    slots_each: Exact,
}

/// The missing figure that keeps a line of equipment from being checked (P6).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissingFigure {
    Price,
    Weight,
    /// The item is a count of the referee's own, which no figure could make cargo (K4).
    NotCargo,
}

pub fn quote(line: &Purchase, buyer: &Corporation, rules: &Rules) -> Result<Quote, MissingFigure> {
    let Rules { settings, modifiers, .. } = rules;
    let listed = line.item.as_ref().and_then(|item| rules.listed(item));
    if line.goods == Goods::Equipment && listed.is_some_and(|listed| listed.is_a_count) {
        return Err(MissingFigure::NotCargo);
    }
    let quality = quality(line, listed, rules)?;
    let per_person = match line.goods {
        Goods::Food | Goods::Materials => settings.units_per_person,
        Goods::Settlers | Goods::Mercenaries => Hundredths::whole(1),
        Goods::Equipment => listed.and_then(|listed| listed.per_person).unwrap_or(Hundredths::whole(1)),
    };
    let (amount, size) = match line.quantity {
        Quantity::Number(amount) => (amount, modifiers.size_of((Exact::from(amount) / per_person).ceil())),
        Quantity::Size(size) => {
            let people = modifiers.band(size).people_up_to.unwrap_or(settings.brigade_size);
            ((Exact::from(people) * per_person).floor().max(1), size)
        }
    };
    let is_mercenaries = line.goods == Goods::Mercenaries;
    let specifications = if is_mercenaries { line.specification_count() } else { 0 };
    let stated_rarity = line.rarity.or(listed.and_then(|listed| listed.rarity));
    let slots_each = slots_each(line, listed, rules)?;
    Ok(Quote {
        amount,
        size,
        quality,
        rarity: stated_rarity.unwrap_or(modifiers.rarer_by(specifications)),
        slots: (slots_each * amount).ceil(),
        traits: is_mercenaries.then(|| traits(&line.traits, modifiers.steps(quality), rules)),
        wealth: buyer.wealth,
        resource: match line.goods {
            Goods::Food => Some(("food", buyer.food)),
            Goods::Materials => Some(("materials", buyer.materials)),
            Goods::Settlers | Goods::Mercenaries => Some(("population", buyer.population)),
            Goods::Equipment => None,
        },
        per_person: per_person.into(),
        slots_each,
    })
}

impl Quote {
    /// Returns the highest d20 result that buys the lot (P2).
    pub fn target(&self, rules: &Rules) -> i64 {
        let table = &rules.modifiers;
        let bands = [table.band(self.size), table.band(self.quality), table.band(self.rarity)];
        let resource = self.resource.map_or(0, |(_, modifier)| modifier);
        (Exact::from(self.wealth) + resource + bands.iter().map(|band| band.modifier).sum::<i64>()).floor()
    }

    /// Returns the percentage chance of buying the lot. It may be 0 or 100, since 1 and 20 are not special.
    pub fn chance(&self, rules: &Rules) -> i64 {
        self.target(rules).clamp(0, 20) * 5
    }

    /// Returns the part of the lot that fits in `slots`, at its new size, or `None` if nothing fits (P11).
    pub fn cut_to(&self, slots: i64, rules: &Rules) -> Option<Self> {
        let amount = (Exact::from(slots) / self.slots_each).floor();
        (amount > 0).then(|| Self {
            amount,
            size: rules.modifiers.size_of((Exact::from(amount) / self.per_person).ceil()),
            slots: (self.slots_each * amount).ceil(),
            ..self.clone()
        })
    }
}

/// Returns a line's quality. A stated quality outranks a price, and the line outranks the Equipment sheet (P6).
fn quality(line: &Purchase, listed: Option<&Equipment>, rules: &Rules) -> Result<Quality, MissingFigure> {
    let table = &rules.modifiers;
    let of_price = |price: Option<Hundredths>| price.map(|price| table.quality_at(price));
    let priced = of_price(line.price).or(listed.and_then(|listed| listed.quality.or(of_price(listed.price))));
    match line.goods {
        Goods::Equipment => line.quality.or(priced).ok_or(MissingFigure::Price),
        Goods::Mercenaries => Ok(line.quality.or(priced).unwrap_or(table.usual())),
        _ => Ok(line.quality.unwrap_or(table.usual())),
    }
}

/// Returns the slots that one person, unit or item of a line takes up in the hold (P10).
fn slots_each(line: &Purchase, listed: Option<&Equipment>, rules: &Rules) -> Result<Exact, MissingFigure> {
    let settings = &rules.settings;
    Ok(match line.goods {
        Goods::Food | Goods::Materials => settings.slots_per_unit.into(),
        Goods::Mercenaries if line.is_mounted() => {
            (settings.slots_per_person + settings.slots_per_animal).into()
        }
        Goods::Settlers | Goods::Mercenaries => settings.slots_per_person.into(),
        Goods::Equipment if listed.is_some_and(|listed| listed.is_animal) => settings.slots_per_animal.into(),
        Goods::Equipment => {
            let weight =
                line.weight.or(listed.and_then(|listed| listed.weight)).ok_or(MissingFigure::Weight)?;
            let pounds = match weight {
                Weight::Pounds(pounds) => Exact::from(pounds),
                Weight::Kilograms(kilograms) => Exact::from(kilograms) * 20 / settings.kilograms_in_20_pounds,
            };
            pounds / settings.pounds_per_slot
        }
    })
}

/// Returns the traits of mercenaries whose quality is `steps` above Average. Each step up adds a level and a point,
/// and each step down costs a point (P8).
fn traits(named: &[Trait], steps: i64, rules: &Rules) -> Traits {
    let level = (Exact::from(rules.settings.mercenary_level) + steps.max(0)).floor();
    let mut traits = Traits { level, ..Traits::default() };
    for &which in named.iter().chain(Trait::ALL.iter().cycle()).take(steps.unsigned_abs() as usize) {
        traits.change(which, steps.signum());
    }
    traits
}
