//! Holds the news of occupation, sack and conquest.

use super::log_context::{At, Listener, LogContext};
use super::news::{ChronicleStatus, News, ToldTo};
use super::phrases::{amount_of, families, months};
use crate::base::{Hex, Name, Owner, RealmId, Stock, joined, thousands};
use crate::game::state::{NewsKind, Retelling};
use crate::game::turn::war::routing::Aim;

pub enum SpoilsNews {
    /// The hex's owner is told that these enemies occupy it (W13).
    Occupied(Vec<RealmId>),
    /// An occupier is told that it occupies a hex of this realm (W13).
    Occupies(RealmId),
    /// The hex was sacked, and its owner lost `gold` and `deaths` families (W14).
    Sacked { by: RealmId, owner: RealmId, tax: i64, gold: i64, deaths: i64 },
    /// The hex was conquered. There is `plunder` only if the hex was its owner's capital (W15).
    Conquered { by: RealmId, owner: RealmId, families: i64, plunder: Option<[(Stock, i64); 3]> },
    /// The realm's capital moved to this hex, or with `None` the realm has no land left.
    NewCapital(Option<Hex>),
    /// The event with this title ended, because its hex was conquered.
    EventEnds(Name),
    /// A force failed to sack or conquer the hex.
    AimFails(Aim, AimFailure),
}

/// The reason that a force fails to sack or conquer a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AimFailure {
    NotAnEnemys,
    DoesNotTouch,
    Contested,
    TooFewMen,
    LastHex,
    BeingConquered,
    LatelySacked,
    Outdone(RealmId),
    /// The realm has only `left` gold for the price of the conquest (O10).
    TooDear {
        price: i64,
        left: i64,
    },
}

impl AimFailure {
    pub fn tell(self, cx: &LogContext) -> String {
        let who = cx.who();
        match self {
            Self::NotAnEnemys => format!("it belongs to no enemy of {who}"),
            Self::DoesNotTouch => format!("it touched no hex of {who} as the month began"),
            Self::Contested => "others than its owner's enemies still have men there".into(),
            Self::TooFewMen => {
                format!("it takes fit men to the number of {} of its families", cx.rules.settings.men_to_hold)
            }
            Self::LastHex => "a realm keeps its capital rather than lose all its land".into(),
            Self::BeingConquered => "it is being conquered".into(),
            Self::LatelySacked => "it was sacked less than a year ago".into(),
            Self::TooDear { price, left } => format!(
                "ruling it would cost {}, and {who} {} only {} left",
                amount_of(price, Stock::Gold),
                cx.has(),
                thousands(left)
            ),
            Self::Outdone(other) => format!("{} has the stronger claim there", cx.realm(other)),
        }
    }
}

fn what_is_conquered(
    by: RealmId,
    living: i64,
    plunder: Option<[(Stock, i64); 3]>,
    cx: &LogContext,
) -> String {
    let settings = &cx.rules.settings;
    let plunder = plunder.map(|plunder| {
        let taken = joined(plunder.map(|(stock, amount)| amount_of(amount, stock)), "and");
        format!(" It was the capital, and with it go {taken}, {} of each stock.", settings.capital_plunder)
    });
    let unrest = (cx.listener == Listener::PlayerOf(by.into()))
        .then(|| format!(" It is Unstable for {}.", months(settings.months_after_rebellion)));
    let [plunder, unrest] = [plunder, unrest].map(Option::unwrap_or_default);
    format!("It has {}.{plunder}{unrest}", families(living))
}

impl News for SpoilsNews {
    fn audience(&self, _: At) -> ToldTo {
        match *self {
            Self::Sacked { by, owner, .. } | Self::Conquered { by, owner, .. } => {
                ToldTo::Each([by, owner].map(|realm| Listener::PlayerOf(realm.into())).into())
            }
            Self::Occupied(_)
            | Self::Occupies(_)
            | Self::NewCapital(_)
            | Self::EventEnds(_)
            | Self::AimFails(..) => ToldTo::Owner,
        }
    }

    fn news_kind(&self) -> NewsKind {
        match self {
            Self::Sacked { .. } | Self::Conquered { .. } => NewsKind::Conquest,
            Self::Occupied(_) | Self::NewCapital(_) => NewsKind::Hardship,
            Self::AimFails(..) => NewsKind::Refusal,
            Self::Occupies(_) => NewsKind::March,
            Self::EventEnds(_) => NewsKind::News,
        }
    }

    fn chronicle_status(&self) -> ChronicleStatus {
        if matches!(self, Self::Sacked { .. } | Self::Conquered { .. }) {
            ChronicleStatus::Kept
        } else {
            ChronicleStatus::Omitted
        }
    }

    fn retell(&self, cx: &LogContext) -> Retelling {
        let text = match *self {
            Self::Sacked { by, gold, .. } if cx.listener == Listener::PlayerOf(by.into()) => {
                format!("It carries off {}.", amount_of(gold, Stock::Gold))
            }
            Self::Sacked { owner, gold, deaths, .. } => format!(
                "{} loses {} and {}.",
                cx.realm(owner),
                amount_of(gold, Stock::Gold),
                families(deaths)
            ),
            Self::Conquered { by, families, plunder, .. } => what_is_conquered(by, families, plunder, cx),
            _ => return Retelling::AsLogged,
        };
        Retelling::story(self.for_history(cx).0, text)
    }

    fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        let settings = &cx.rules.settings;
        let place = cx.this_place();
        let is_told_to = |realm: RealmId| cx.listener == Listener::PlayerOf(Owner::Realm(realm));
        match *self {
            Self::Occupied(ref enemies) => {
                let enemies = joined(enemies.iter().map(|&realm| cx.realm(realm)), "and");
                format!("{who} gets nothing from {place} this month, as it is occupied by {enemies}.")
            }
            Self::Occupies(owner) => {
                format!("{who} occupies {place}, which yields {} nothing.", cx.realm(owner))
            }
            Self::Sacked { by, owner, tax, gold, deaths } => {
                let sacks = self.for_history(cx).0;
                let gold = amount_of(gold, Stock::Gold);
                if is_told_to(by) {
                    return format!("{sacks} It carries off {gold}.");
                }
                format!(
                    "{sacks} {} loses {gold} ({} months of its tax of {}, as far as the gold goes), and {} ({}).",
                    cx.realm(owner),
                    settings.sack_months,
                    thousands(tax),
                    families(deaths),
                    settings.sack_deaths
                )
            }
            Self::Conquered { by, families: living, plunder, .. } => {
                format!("{} {}", self.for_history(cx).0, what_is_conquered(by, living, plunder, cx))
            }
            Self::NewCapital(Some(hex)) => format!("The capital of {who} is now {}.", cx.place(hex)),
            Self::NewCapital(None) => format!("{who} has no land left."),
            Self::EventEnds(ref title) => format!("\"{title}\" ends for {who}, with the loss of {place}."),
            Self::AimFails(aim, why) => {
                format!("{who} does not {} {}: {}.", aim.to_string().to_lowercase(), cx.here(), why.tell(cx))
            }
        }
    }

    /// Tells of a sack or conquest without any figures, so that the referee can make the Chronicle's row public.
    fn for_history(&self, cx: &LogContext) -> (String, String) {
        let place = cx.this_place();
        let sentence = match *self {
            Self::Sacked { by, owner, .. } => {
                format!("{} sacks {place}, a hex of {}.", cx.realm(by), cx.realm(owner))
            }
            Self::Conquered { by, owner, .. } => {
                format!("{} takes {place} from {}.", cx.realm(by), cx.realm(owner))
            }
            _ => self.tell(cx),
        };
        (sentence, String::new())
    }
}
