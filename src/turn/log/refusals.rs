//! Why an order is refused. A refusal holds nothing that its player doesn't know.

use crate::base::{BuildingTypeId, Hex, Morale, Name, RealmId, Stock, TroopTypeId, count, thousands};
use crate::rules::{Field};
use super::{Teller, amount_of, families, men};

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    Adventuring,
    NotOwn(Hex),
    InRebellion(Hex),
    CannotPay { stock: Stock, cost: i64, in_hand: i64 },
    NoHexes,
    TooManyLots { most: i64 },
    NotLoyal(Hex, Morale),
    AlreadyBuilt(Hex, BuildingTypeId),
    NoTopicLeft(Field),
    NoMen,
    CannotJoin { unit: Name, kind: TroopTypeId },
    NameTaken(Name),
    JustDisbanded(Hex),
    LevyTooLarge { hex: Hex, most: i64, standing: i64 },
    NoSuchUnit { typed: Name, near: Option<Name> },
    TooFewMen { unit: Name, at_home: i64, away: i64 },
    PartyTooSmall { men: i64, smallest: i64 },
    OutOfRange(Hex),
    AlreadySent(Hex),
    NoRebels(Hex),
    NotLocated { hex: Hex, typed: Name, near: Option<Name> },
    AlreadyCleared(Name),
    WhichEvent,
    NoSuchEvent { typed: Name, near: Option<Name> },
    SeveralEvents(Name),
    NotBordering(Hex),
    AlreadyOwned(Hex, RealmId),
    Water(Hex),
    NotSurveyed(Hex),
    Threatened(Hex, Name),
    TooManyHexes,
    NoCapital,
    TooFewToClaim { families: i64 },
    NoRoom { hex: Hex, families: i64 },
    TooFewFamilies { hex: Hex, living: i64 },
    SendToSelf,
    NotNeighbours(RealmId),
}

impl Refusal {
    /// A clause to follow "refused:".
    pub fn tell(&self, t: &Teller) -> String {
        let (settings, who) = (&t.rules.settings, t.who());
        let has = if t.foresees { "will have" } else { "has" };
        let perhaps = |near: &Option<Name>| {
            near.as_ref().map(|near| format!(" (did you mean \"{near}\"?)")).unwrap_or_default()
        };
        match self {
            Self::Adventuring => "an Adventure takes the whole month".into(),
            Self::NotOwn(hex) => format!("{} does not belong to {who}", t.hex(*hex)),
            Self::InRebellion(hex) => format!("{} is Rebellious", t.hex(*hex)),
            Self::CannotPay { stock, cost, in_hand } => {
                format!("it costs {}; {who} {has} {}", amount_of(*cost, *stock), thousands(*in_hand))
            }
            Self::NoHexes => format!("{who} controls no hex"),
            Self::TooManyLots { most } => {
                format!("a realm can buy at most {} lots in a month", thousands(*most))
            }
            Self::NotLoyal(hex, morale) => {
                format!("only a Loyal hex grants a boon, and {} is {morale}", t.hex(*hex))
            }
            Self::AlreadyBuilt(hex, kind) => {
                format!("{} already has its {}", t.hex(*hex), t.rules.building_types[*kind].name)
            }
            Self::NoTopicLeft(field) => format!("there is nothing that {who} can research in {field} now"),
            Self::NoMen => "it raises no men".into(),
            Self::CannotJoin { unit, kind } => {
                format!("{unit} is not a garrison unit of {}", t.rules.troop_types[*kind].name)
            }
            Self::NameTaken(unit) => format!("{who} already has a unit called {unit}"),
            Self::JustDisbanded(hex) => format!("a levy of {} was disbanded this month", t.hex(*hex)),
            Self::LevyTooLarge { hex, most, standing: 0 } => {
                format!("{} can raise at most {}", t.hex(*hex), men(*most))
            }
            Self::LevyTooLarge { hex, most, standing } => {
                format!(
                    "{} can raise at most {}, and {} already out",
                    t.hex(*hex),
                    men(*most),
                    count(*standing, "is", "are")
                )
            }
            Self::NoSuchUnit { typed, near } => {
                format!("{who} has no unit called \"{typed}\"{}", perhaps(near))
            }
            Self::TooFewMen { unit, at_home, away: 0 } => format!("{unit} {has} only {}", men(*at_home)),
            Self::TooFewMen { unit, at_home, away } => {
                format!("{unit} {has} {} at home and {} on an errand", men(*at_home), thousands(*away))
            }
            Self::PartyTooSmall { men: sent, smallest } => {
                format!("a party needs at least {}, not {}", men(*smallest), thousands(*sent))
            }
            Self::OutOfRange(hex) => {
                format!(
                    "{} is more than {} from any that {who} controls",
                    t.hex(*hex),
                    count(settings.expedition_range, "hex", "hexes")
                )
            }
            Self::AlreadySent(hex) => {
                format!("{who} has already given that order for {} this month", t.hex(*hex))
            }
            Self::NoRebels(hex) => {
                format!("it names no feature, and {} is not in rebellion against {who}", t.hex(*hex))
            }
            Self::NotLocated { hex, typed, near } => {
                format!("{who} has located nothing called \"{typed}\" in {}{}", t.hex(*hex), perhaps(near))
            }
            Self::AlreadyCleared(feature) => format!("{feature} is already cleared"),
            Self::WhichEvent => "gold and troops go to one event, and it names none".into(),
            Self::NoSuchEvent { typed, near } => {
                format!("{who} has no open event called \"{typed}\"{}", perhaps(near))
            }
            Self::SeveralEvents(title) => format!("{who} has several events called \"{title}\""),
            Self::NotBordering(hex) => format!("{} is not next to any that {who} controls", t.hex(*hex)),
            Self::AlreadyOwned(hex, owner) => {
                format!("{} already belongs to {}", t.hex(*hex), t.realm(*owner))
            }
            Self::Water(hex) => format!("{} is open water", t.hex(*hex)),
            Self::NotSurveyed(hex) => format!("{who} has not had {} surveyed", t.hex(*hex)),
            Self::Threatened(hex, feature) => {
                format!("{who} knows of a threat in {}, {feature}", t.hex(*hex))
            }
            Self::TooManyHexes => {
                format!("a realm holds at most {}", count(settings.hexes_per_realm, "hex", "hexes"))
            }
            Self::NoCapital => format!("{who} has no capital for the families to leave"),
            Self::TooFewToClaim { families: sent } => {
                format!(
                    "a claim takes at least {}, not {}",
                    families(settings.families_to_claim),
                    thousands(*sent)
                )
            }
            Self::NoRoom { hex, families: sent } => {
                format!("{} has no room for {}", t.hex(*hex), families(*sent))
            }
            Self::TooFewFamilies { hex, living } => {
                format!("{} {has} only {}", t.hex(*hex), families(*living))
            }
            Self::SendToSelf => format!("{who} can't send to itself"),
            Self::NotNeighbours(other) => {
                format!("goods go only between neighbours, and {who} does not border {}", t.realm(*other))
            }
        }
    }

    /// Whether it hangs on what earlier orders have left.
    pub fn is_for_want(&self) -> bool {
        matches!(
            self,
            Self::CannotPay { .. }
                | Self::TooFewMen { .. }
                | Self::TooFewFamilies { .. }
                | Self::NoSuchUnit { .. }
        )
    }

    /// What would let the order through.
    pub fn cure(&self) -> &'static str {
        match self {
            Self::Adventuring => "remove this order or the Adventure",
            Self::CannotPay { .. } => {
                "orders are paid from the top down, before the month's income: move it up, ask for less or wait a month"
            }
            Self::NotOwn(_)
            | Self::NotLoyal(..)
            | Self::OutOfRange(_)
            | Self::NotBordering(_)
            | Self::AlreadyOwned(..)
            | Self::Water(_) => "choose another Hex",
            Self::InRebellion(_) => "retake the hex with an Attack order first",
            Self::TooManyLots { .. }
            | Self::LevyTooLarge { .. }
            | Self::TooFewMen { .. }
            | Self::NoRoom { .. }
            | Self::TooFewFamilies { .. } => "lower the Amount",
            Self::NoMen | Self::PartyTooSmall { .. } | Self::TooFewToClaim { .. } => {
                "raise the Amount, or send a larger unit"
            }
            Self::CannotJoin { .. } => "put the unit's own type in Detail, or a new name in Unit",
            Self::NameTaken(_) => "put a new name in Unit",
            Self::NoSuchUnit { .. } => "put one of the realm's units in Unit",
            Self::NoRebels(_) | Self::NotLocated { .. } => {
                "put a feature that the realm has located in Detail, or explore the hex first"
            }
            Self::WhichEvent | Self::NoSuchEvent { .. } | Self::SeveralEvents(_) => {
                "put the id of one of the realm's open events in Detail"
            }
            Self::NoTopicLeft(_) => "choose another field",
            Self::JustDisbanded(_) => "levy another hex, or wait a month",
            Self::NotSurveyed(_) => "order a Survey or Hire explorer this month, and claim next month",
            Self::Threatened(..) => "clear it with an Attack order first",
            Self::NoCapital => "put the hex they leave in Detail",
            Self::SendToSelf | Self::NotNeighbours(_) => "change the Detail",
            Self::NoHexes | Self::AlreadyBuilt(..) | Self::AlreadySent(_) | Self::TooManyHexes => {
                "remove the order"
            }
            Self::AlreadyCleared(_) => "remove the order, or Explore the hex to see if it has come back",
        }
    }
}
