//! The Equip order (R4) puts an item from Stores to use, for a unit's men or a hex's families.

use super::common::Slot::{Maybe, Needed};
use super::common::{
    Clause, Clerk, CommonRefusal, Detail, Lexicon, LineSpeller, Link, OrderCells, OrderInfo, OrderResult,
    OrderRule, optional, to_strings,
};
use crate::base::{Fault, Hex, Hundredths, Name, RealmId, joined};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::{Amount, Consequence, Equipment, Rules, Settings};
use crate::game::state::{Realm, Reason, State, Unit, Ware};
use crate::game::turn::log::{LogContext, Refusal, months, wares_in_words};
use crate::game::turn::mechanics::consequences::{Cause, CauseKind};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Equip {
    pub item: EquipItem,
    pub unit: Option<Name>,
    pub hex: Option<Hex>,
}

/// The name of an item, as Stores or Equipment spells it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EquipItem(pub Name);

impl OrderRule for Equip {
    const INFO: OrderInfo = OrderInfo { price_note: Some("The items"), ..OrderInfo::new("Equip") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.detail(Needed(&mut self.item), "an item in Stores", |known| {
            to_strings(in_stores(known).map(|listed| &listed.item))
        });
        c.unit(Maybe(&mut self.unit), "for arms and mounts");
        c.hex(Maybe(&mut self.hex), "yours, for tools and beasts");
    }

    fn read_line(clause: &mut Clause) -> Self {
        let item = match clause.ware(&[Link::With, Link::Bare, Link::At]) {
            Some(Ware::Item(item)) => Some(EquipItem(item)),
            _ => None,
        };
        let item = clause.need(item, "with which item", None);
        let unit = clause.unit(&[Link::Bare, Link::To, Link::For, Link::At]);
        let hex = clause.hex(&[Link::At, Link::To, Link::For, Link::Of, Link::Bare]);
        clause.terms(&["men", "families", "work"]);
        if unit.is_none() && hex.is_none() {
            clause.need::<()>(None, "which unit or hex is to have it", None);
        }
        Self { item, unit, hex }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        let unit = optional(" ", self.unit.as_ref().map(|unit| speller.unit(unit)));
        let hex =
            optional(if self.unit.is_some() { " at " } else { " " }, self.hex.map(|hex| speller.hex(hex)));
        format!("Equip{unit}{hex} with {}", speller.ware(&Ware::Item(self.item.0.clone())))
    }

    fn guide(_: &Settings) -> String {
        "Takes enough of an item from Stores for all a unit's men or all a hex's families. Any who come later share it, \
         and it can't be given again until it has worn out. Of a unit's items that raise the same thing, only the best counts.".into()
    }

    fn guide_note(known: &KnownWorld) -> Option<String> {
        const MOST_TOLD: usize = 8;
        let told = |listed: &Equipment| {
            let each = listed.per_person.unwrap_or(Hundredths::whole(1));
            format!("{} ({each} each): {}.", listed.item, listed.when_used.words())
        };
        in_stores(known).take(MOST_TOLD).map(told).reduce(|all, next| format!("{all} {next}"))
    }

    fn is_open(known: &KnownWorld) -> bool {
        in_stores(known).next().is_some()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let item = self.item.0.clone();
        let Some(listed) = clerk.rules().listed(&item).filter(|listed| !listed.when_used.is_empty()) else {
            return Err(EquipRefusal::NoUse(item).into());
        };
        let is_for_a_unit = listed.is_for_a_unit();
        let is_for_a_hex = listed.is_for_a_hex();
        if is_for_a_unit && self.unit.is_none() {
            return Err(EquipRefusal::NeedsUnit(item).into());
        } else if self.hex.is_none() && (is_for_a_hex || self.unit.is_none()) {
            return Err(EquipRefusal::NeedsHex(item).into());
        }
        let unit = if is_for_a_hex && !is_for_a_unit { None } else { self.unit.as_ref() };
        let hex = if is_for_a_unit && !is_for_a_hex { None } else { self.hex };
        let mut people = 0;
        if let Some(unit) = unit {
            clerk.need_in_own_land(unit)?;
            people = clerk.unit(unit)?.all_men();
        }
        if let Some(hex) = hex {
            clerk.need_own(hex)?;
            people = people.max(clerk.turn.state.map[hex].families.get());
        }
        let cost = listed.enough_for(people);
        let ware = Ware::Item(listed.item.clone());
        let in_stores = clerk.realm().holds(&ware);
        if let Some(active) = clerk.realm().use_of(&listed.item, unit, hex) {
            return Err(EquipRefusal::InUse(item, active.months_left).into());
        } else if unit
            .and_then(|name| clerk.realm().unit(name))
            .is_some_and(|unit| is_outdone(listed, unit, clerk.realm()))
        {
            return Err(EquipRefusal::Outdone(item).into());
        } else if people == 0 {
            return Err(EquipRefusal::Nobody.into());
        } else if cost > in_stores {
            return Err(CommonRefusal::NotInStores { item, cost, in_stores }.into());
        }
        clerk.turn.take(clerk.giver, &ware, cost, Reason::Order(Self::INFO.word.into()));
        clerk.at.hex = hex;
        let unit = unit.and_then(|name| clerk.realm().unit(name)).map(|unit| unit.name.clone());
        let cause = Cause {
            unit: unit.clone(),
            ..Cause::named(&listed.item, CauseKind::Equipment { serves: people })
        };
        clerk.confirm_in_log(move |cx| {
            let whom = unit.iter().map(Name::to_string).chain(cx.at.hex.map(|hex| cx.hex(hex)));
            format!("{} equips {} with {}.", cx.who(), joined(whom, "and"), wares_in_words(cost, &ware))
        });
        clerk.turn.follow(clerk.giver, clerk.at, &cause, &listed.when_used);
        Ok(())
    }
}

/// Returns whether the unit's arms already give all that the item would, so that it would be wasted.
pub fn is_outdone(listed: &Equipment, unit: &Unit, realm: &Realm) -> bool {
    listed.when_used.steps().iter().all(|step| match step.does {
        Consequence::Change { effect, raises: true, by: Amount::Fixed(by), .. } => {
            by <= realm.best_arm(unit, effect)
        }
        _ => false,
    })
}

/// Lists the items that the player has in Stores and that have a When used.
fn in_stores(known: &KnownWorld) -> impl Iterator<Item = &Equipment> {
    let is_held = |item: &Name| {
        known.realms.iter().any(|&realm| known.state.realms[realm].holds(&Ware::Item(item.clone())) > 0)
    };
    known.rules.equipment.iter().filter(move |listed| !listed.when_used.is_empty() && is_held(&listed.item))
}

impl Detail for EquipItem {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        // Any other cure would name the stocks, which nobody can be equipped with.
        lexicon.item(typed).map(Self).map_err(|fault| {
            let cure = if fault.cure.suggestion.is_some() {
                fault.cure
            } else {
                "name an item that is in Stores".into()
            };
            Fault::about_value(fault.code, typed, "is not an item", cure)
        })
    }

    fn spell(&self, _: &State, _: &Rules) -> String {
        self.0.to_string()
    }
}

#[derive(Debug)]
enum EquipRefusal {
    NoUse(Name),
    NeedsUnit(Name),
    NeedsHex(Name),
    Nobody,
    Outdone(Name),
    /// The item is already in use there for so many months more, or for good if that is `None`.
    InUse(Name, Option<i64>),
}

impl Refusal for EquipRefusal {
    fn tell(&self, _: &LogContext) -> String {
        match self {
            Self::NoUse(item) => format!("{item} has no use in this campaign"),
            Self::NeedsUnit(item) => format!("{item} is for troops, and it names none"),
            Self::NeedsHex(item) => format!("{item} is for a hex, and it names none"),
            Self::Nobody => "there is nobody to equip".into(),
            Self::Outdone(item) => {
                format!("the unit has arms as good as {item}, and only the best of each kind count")
            }
            Self::InUse(item, None) => format!("{item} is in use there already"),
            Self::InUse(item, Some(left)) => {
                format!("{item} is in use there for {}, counting this one", months(*left))
            }
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::NoUse(_) => "remove the order; only the referee can give it a When used, on Equipment",
            Self::NeedsUnit(_) => "name one of the realm's units",
            Self::NeedsHex(_) => "name one of the realm's hexes",
            Self::Nobody | Self::Outdone(_) | Self::InUse(..) => "choose another unit or hex",
        }
    }

    fn is_too_soon(&self) -> bool {
        matches!(self, Self::Outdone(_) | Self::InUse(_, Some(_)))
    }
}
