//! Holds the news of offers and deals.

use super::log_context::{At, Listener, LogContext};
use super::news::{News, ToldTo};
use super::phrases::{amount_of, months, wares_in_words};
use crate::base::{Hex, Name, Owner, RealmId, Stock, count, thousands};
use crate::game::state::{NewsKind, Parcel, Retelling, StandingOffer, Ware};

pub enum DealNews {
    /// Another realm has made this offer to the entry's realm.
    Offered(StandingOffer),
    /// This realm has withdrawn its offers to the entry's realm.
    Withdrawn(RealmId),
    /// An offer has run out. The realm that it was made to is told only if it had been shown the offer.
    Lapses { offer: StandingOffer, was_shown: bool },
    /// A deal was carried out on the terms of this offer.
    Done(StandingOffer),
    /// A deal failed. Each side gets its own entry, which gives a reason only if that side is at fault (D3).
    Fails { offer: StandingOffer, hitch: Option<Hitch> },
    /// This levy left the realm's service, because its home hex changed hands.
    LevyStays(Name),
    /// The realm paid this much gold for a hex that came to it by a deal or by conquest (O10). It pays none only if
    /// the hex makes up for a lost one (O11).
    LandPaid(i64),
}

/// The reason that one side of a deal can't go through with it.
#[derive(Clone, Debug, PartialEq)]
pub enum Hitch {
    Replaced,
    /// The realm has only this much of the ware left to give.
    Lacks(i64, Ware),
    OutOfReach(RealmId),
    NotItsHex(Hex),
    Capital(Hex),
    InRebellion(Hex),
    DoesNotTouch(Hex),
    TooManyHexes,
    /// The realm has only `left` gold for the price of the hex that it would get (O10).
    LandTooDear {
        hex: Hex,
        price: i64,
        left: i64,
    },
    NoRoom,
}

impl Hitch {
    pub fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        match self {
            Self::Replaced => "the offer is replaced or withdrawn this month".into(),
            Self::Lacks(left, ware) => {
                format!("{who} {} only {} to give", cx.has(), wares_in_words(*left, ware))
            }
            Self::OutOfReach(other) => out_of_reach(*other, cx),
            Self::NotItsHex(hex) => format!("{who} no longer has {} to give", cx.hex(*hex)),
            Self::Capital(hex) => format!("{} is the capital of {who}", cx.hex(*hex)),
            Self::InRebellion(hex) => format!("{} is Rebellious", cx.hex(*hex)),
            Self::DoesNotTouch(hex) => format!("{} would touch no other hex of {who}", cx.hex(*hex)),
            Self::TooManyHexes => {
                format!("a realm holds at most {}", count(cx.rules.settings.hexes_per_realm, "hex", "hexes"))
            }
            Self::LandTooDear { hex, price, left } => format!(
                "{} would cost {who} {} as a Claim would, and it {} only {} left",
                cx.hex(*hex),
                amount_of(*price, Stock::Gold),
                cx.has(),
                thousands(*left)
            ),
            Self::NoRoom => format!("{who} would pass the limit of 1,000,000,000,000"),
        }
    }

    pub fn cure(&self) -> &'static str {
        match self {
            Self::Replaced => "accept the new offer, if there is one, once it is in a report",
            Self::Lacks(..) => {
                "deals are made after all other orders, from what is then left: spend less, or agree other terms"
            }
            Self::OutOfReach(_) => "trade in gold, which goes any distance",
            Self::NotItsHex(_) | Self::Capital(_) | Self::InRebellion(_) | Self::DoesNotTouch(_) => {
                "agree on another hex"
            }
            Self::TooManyHexes => "give a hex in return, or agree other terms",
            Self::LandTooDear { .. } => "keep that much gold back, or give a hex in return",
            Self::NoRoom => "agree on less",
        }
    }
}

pub fn out_of_reach(other: RealmId, cx: &LogContext) -> String {
    let who = cx.who();
    let other = cx.realm(other);
    match cx.rules.settings.trade_range {
        1 => format!("goods go only between neighbours, and {who} does not border {other}"),
        range => format!(
            "goods go at most {}, and {who} is further than that from {other}",
            count(range, "hex", "hexes")
        ),
    }
}

pub fn parcel_in_words(parcel: &Parcel, cx: &LogContext) -> String {
    match parcel {
        Parcel::Nothing => "nothing".into(),
        Parcel::Wares(amount, ware) => wares_in_words(*amount, ware),
        Parcel::Hex(hex) => cx.hex(*hex),
    }
}

/// Returns an offer from the reader's side: their realm, the other realm, what they give and what they get.
pub fn sides<'a>(offer: &StandingOffer, cx: &'a LogContext) -> (&'a Name, &'a Name, String, String) {
    let reader = if let Listener::PlayerOf(owner) = cx.listener { Some(owner) } else { cx.at.owner };
    let [from, to] = [offer.from, offer.to].map(|realm| cx.realm(realm));
    let [gives, asks] = [&offer.gives, &offer.asks].map(|parcel| parcel_in_words(parcel, cx));
    if reader == Some(Owner::Realm(offer.from)) { (from, to, gives, asks) } else { (to, from, asks, gives) }
}

impl News for DealNews {
    fn audience(&self, _: At) -> ToldTo {
        match self {
            Self::Done(offer) | Self::Lapses { offer, was_shown: true } => {
                ToldTo::Each([offer.from, offer.to].map(|realm| Listener::PlayerOf(realm.into())).into())
            }
            Self::Offered(_)
            | Self::Withdrawn(_)
            | Self::Lapses { .. }
            | Self::Fails { .. }
            | Self::LevyStays(_)
            | Self::LandPaid(_) => ToldTo::Owner,
        }
    }

    fn news_kind(&self) -> NewsKind {
        match self {
            Self::Done(_) => NewsKind::Deal,
            Self::Fails { .. } => NewsKind::Refusal,
            Self::Withdrawn(_) | Self::Lapses { .. } | Self::LevyStays(_) | Self::LandPaid(_) => {
                NewsKind::News
            }
            // A report lists a new offer among the things that await an answer, so it is not also shown as news.
            Self::Offered(_) => NewsKind::Routine,
        }
    }

    fn retell(&self, cx: &LogContext) -> Retelling {
        match self {
            Self::Done(offer) => {
                let (who, other, gives, gets) = sides(offer, cx);
                Retelling::story(
                    format!("{who} strikes a deal with {other}."),
                    format!("It gives {gives} and gets {gets}."),
                )
            }
            Self::Fails { offer, hitch } => {
                let (_, other, gives, gets) = sides(offer, cx);
                let why = hitch.as_ref().map(|hitch| format!(", but {}", hitch.tell(cx))).unwrap_or_default();
                Retelling::story(
                    format!("The deal with {other} fails."),
                    format!("It was to give {gives} for {gets}{why}. Nothing changes hands."),
                )
            }
            Self::Offered(_)
            | Self::Withdrawn(_)
            | Self::Lapses { .. }
            | Self::LevyStays(_)
            | Self::LandPaid(_) => Retelling::AsLogged,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        match self {
            Self::Offered(offer) => {
                let (who, other, gives, gets) = sides(offer, cx);
                let time = months(offer.months_left.unwrap_or(0));
                format!("{other} offers {who} {gets} for {gives}. It stands for {time}.")
            }
            Self::Withdrawn(from) => format!("{} withdraws its offers to {}.", cx.realm(*from), cx.who()),
            Self::Lapses { offer, .. } => {
                let [from, to] = [offer.from, offer.to].map(|realm| cx.realm(realm));
                let [gives, asks] = [&offer.gives, &offer.asks].map(|parcel| parcel_in_words(parcel, cx));
                format!("The offer from {from} to {to}, of {gives} for {asks}, runs out.")
            }
            Self::Done(offer) => {
                let (who, other, gives, gets) = sides(offer, cx);
                format!("{who} strikes a deal with {other}: it gives {gives} and gets {gets}.")
            }
            Self::Fails { offer, hitch } => {
                let (_, other, gives, gets) = sides(offer, cx);
                let why = hitch.as_ref().map(|hitch| format!(": {}", hitch.tell(cx))).unwrap_or_default();
                format!(
                    "The deal with {other}, to give {gives} for {gets}, fails{why}. Nothing changes hands."
                )
            }
            Self::LandPaid(0) => format!(
                "{} pays nothing for {}, which makes up for a hex that it lost in war.",
                cx.who(),
                cx.here()
            ),
            Self::LandPaid(price) => format!(
                "{} pays {} to bring {} under its rule.",
                cx.who(),
                amount_of(*price, Stock::Gold),
                cx.here()
            ),
            Self::LevyStays(unit) => {
                format!("{unit} goes home to {}, and leaves the service of {}.", cx.here(), cx.who())
            }
        }
    }
}
