//! The refusals that several orders have in common.

use crate::base::{Hex, Name, Stock, count, thousands};
use crate::game::rules::{Condition, Test};
use crate::game::turn::log::{LogContext, Refusal, amount_of, did_you_mean, men};

#[derive(Debug)]
pub enum CommonRefusal {
    Adventuring,
    NotOwn(Hex),
    InRebellion(Hex),
    CannotPay {
        stock: Stock,
        cost: i64,
        in_hand: i64,
    },
    NotInStores {
        item: Name,
        cost: i64,
        in_stores: i64,
    },
    NoMen,
    NoSuchUnit {
        typed: Name,
        near: Option<Name>,
    },
    TooFewMen {
        unit: Name,
        at_home: i64,
        away: i64,
    },
    PartyTooSmall {
        men: i64,
        smallest: i64,
    },
    OutOfRange(Hex),
    AlreadySent(Hex),
    NoWar,
    RefereesOwn,
    Abroad(Name),
    Marching(Name),
    /// The building, troop type, order or choice of this name has a condition that fails. The condition is held as the
    /// player is told it, with no secret name.
    OnlyIf(Name, Condition),
    NotCargo(Name),
}

impl Refusal for CommonRefusal {
    fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        let has = cx.has();
        match self {
            Self::Adventuring => "an Adventure takes the whole month".into(),
            Self::NotOwn(hex) => format!("{} does not belong to {who}", cx.hex(*hex)),
            Self::InRebellion(hex) => format!("{} is Rebellious", cx.hex(*hex)),
            Self::CannotPay { stock, cost, in_hand } => {
                format!("it costs {}; {who} {has} {}", amount_of(*cost, *stock), thousands(*in_hand))
            }
            Self::NotInStores { item, cost, in_stores } => {
                let cost = thousands(*cost);
                format!("it needs {cost} × {item}; {who} {has} {} in Stores", thousands(*in_stores))
            }
            Self::NoMen => "it raises no men".into(),
            Self::NoSuchUnit { typed, near } => {
                format!("{who} has no unit called \"{typed}\"{}", did_you_mean(near.as_ref()))
            }
            Self::TooFewMen { unit, at_home, away: 0 } => format!("{unit} {has} only {}", men(*at_home)),
            Self::TooFewMen { unit, at_home, away } => {
                format!("{unit} {has} {} at home and {} on an errand", men(*at_home), thousands(*away))
            }
            Self::PartyTooSmall { men: sent, smallest } => {
                format!("a party needs at least {}, not {}", men(*smallest), thousands(*sent))
            }
            Self::OutOfRange(hex) => {
                let range = count(cx.rules.settings.expedition_range, "hex", "hexes");
                format!("{} is more than {range} from any that {who} controls", cx.hex(*hex))
            }
            Self::OnlyIf(name, condition) => format!("{name} needs {}", condition.need()),
            Self::NotCargo(item) => format!("{item} is not cargo, and can't change hands"),
            Self::NoWar => "this campaign is played without war".into(),
            Self::RefereesOwn => "that type is not one that players can order".into(),
            Self::Abroad(unit) => format!("{unit} is outside the land of {who}"),
            Self::Marching(unit) => format!("{unit} has an order to march this month"),
            Self::AlreadySent(hex) => {
                format!("{who} has already given that order for {} this month", cx.hex(*hex))
            }
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::Adventuring => "remove this order or the Adventure",
            Self::NotOwn(_) | Self::OutOfRange(_) => "choose another hex",
            Self::InRebellion(_) => "retake the hex with an Attack order first",
            Self::CannotPay { .. } => {
                "orders are paid in the order given, before the month's income: give it sooner, ask for less or wait a month"
            }
            Self::NotInStores { .. } => {
                "first get more by trade, by voyage or from a building, or give an order that takes fewer"
            }
            Self::NoMen | Self::PartyTooSmall { .. } => "send more men, or a larger unit",
            Self::NoSuchUnit { .. } => "name one of the realm's units",
            Self::TooFewMen { .. } => "ask for a smaller number",
            Self::NoWar => "remove the order; only the referee can change War to yes, on the Rules sheet",
            Self::RefereesOwn => "choose another type; only the referee can give this one a price",
            Self::Abroad(_) => "name another unit, or March this one home first",
            Self::Marching(_) => "remove one of the two orders, or first Transfer some men to a new unit",
            Self::AlreadySent(_) | Self::NotCargo(_) => "remove the order",
            Self::OnlyIf(_, Condition { test: Test::OfTheHex(_), .. }) => {
                "choose a hex where that is so, or wait until it is"
            }
            Self::OnlyIf(..) => "wait until that is so, or remove the order",
        }
    }

    fn is_shortage(&self) -> bool {
        matches!(
            self,
            Self::CannotPay { .. }
                | Self::NotInStores { .. }
                | Self::TooFewMen { .. }
                | Self::NoSuchUnit { .. }
                | Self::OnlyIf(_, Condition { test: Test::Count(..), .. })
        )
    }
}
