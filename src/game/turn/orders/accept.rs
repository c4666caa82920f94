//! The Accept order (D2) takes up a standing offer. [`deals`](crate::game::turn::mechanics::deals) makes the deal.

use super::common::Slot::{Maybe, Needed};
use super::common::{
    Applies, Clause, Clerk, Fee, LineSpeller, Link, Measure, OrderCell, OrderCells, OrderInfo, OrderResult,
    OrderRule, Payer, Tariff, only, optional, to_strings,
};
use crate::base::{RealmId, joined};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::Settings;
use crate::game::state::{Parcel, StandingOffer, Ware};
use crate::game::turn::log::{LogContext, Refusal};
use crate::game::turn::mechanics::deals::Acceptance;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Accept {
    pub from: RealmId,
    /// The offer's number, which may be left out if that realm has made only one offer.
    pub number: Option<i64>,
}

impl OrderRule for Accept {
    const INFO: OrderInfo = OrderInfo {
        price_note: Some("What the offer asks"),
        can_repeat: false,
        subject: &[OrderCell::Detail, OrderCell::Amount],
        ..OrderInfo::new("Accept")
    };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.detail(Needed(&mut self.from), "the realm that made the offer", |known| {
            let mut realms =
                to_strings(known.offers_to_them().map(|offer| &known.state.realms[offer.from].name));
            realms.dedup();
            realms
        });
        c.number(Maybe(&mut self.number), Measure::new("the offer's number", &[]));
    }

    fn read_line(clause: &mut Clause) -> Self {
        let is_named_a_deal = clause.terms(&["deal"]);
        let offers = || clause.known.offers_to_them().filter(|offer| clause.giver == offer.to.into());
        let offers: Vec<&StandingOffer> = offers().collect();
        let likely = only(offers.iter()).map(|offer| offer.from);
        let named = clause.other_realm(&[Link::Bare, Link::From, Link::With, Link::To, Link::Of]);
        let from = clause.need(if is_named_a_deal { named.or(likely) } else { named }, "whose offer", likely);
        let terms = [clause.parcel(&[Link::Of, Link::Bare]), clause.parcel(&[Link::For])];
        let has_terms = |offer: &&StandingOffer| {
            let sides = terms.iter().zip([&offer.gives, &offer.asks]);
            offer.from == from
                && sides.into_iter().all(|(typed, side)| typed.as_ref().is_none_or(|typed| typed == side))
        };
        if terms != [None, None] && !offers.iter().any(has_terms) {
            clause.gap("gives terms that no offer to you has");
        } else if clause.verb.is_everyday && !is_named_a_deal {
            clause.gap("doesn't say that it is an offer that you take");
        }
        Self { from, number: clause.number(&[]) }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        format!("Accept offer{} from {}", optional(" ", self.number), speller.realm(self.from))
    }

    fn guide(_: &Settings) -> String {
        "Takes an offer from your Report. The deal is made after all other orders are paid for, and only if both \
         sides can then give their part."
            .into()
    }

    /// The fee is paid when the deal is made, after all other orders.
    fn fee(&self, payer: &impl Payer) -> Fee {
        let mut offers = payer.offers_from(self.from);
        offers
            .find(|offer| self.number.is_none_or(|number| number == offer.number))
            .map(fee)
            .unwrap_or_default()
    }

    fn tariffs(known: &KnownWorld) -> Vec<Tariff> {
        let rows = |offer| {
            let &StandingOffer { from, to, number, .. } = offer;
            let is_alone = known.state.offers_shown(from, to).count() == 1;
            let [to, from] = [to, from].map(|realm| &known.state.realms[realm].name);
            [Some(number)].into_iter().chain(is_alone.then_some(None)).map(move |number| {
                Tariff::new(Applies::ToRow(to.clone(), from.clone(), number), &fee(offer), &known.rules)
            })
        };
        known.offers_to_them().flat_map(rows).collect()
    }

    fn is_open(known: &KnownWorld) -> bool {
        known.offers_to_them().next().is_some()
    }

    fn other_costs(_: &Settings) -> String {
        "Whoever gains a hex also pays what a Claim would cost them.".into()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let from = self.from;
        let standing: Vec<i64> = clerk.offers_from(from).map(|offer| offer.number).collect();
        let number = match (self.number, &standing[..]) {
            (_, []) => return Err(AcceptRefusal::NoOffer(from).into()),
            (None, &[only]) => only,
            (Some(number), _) if standing.contains(&number) => number,
            _ => return Err(AcceptRefusal::WhichOffer(from, standing).into()),
        };
        let acceptance = Acceptance((from, clerk.giver, number));
        if clerk.turn.gathered.so_far::<Acceptance>(clerk.at).any(|earlier| *earlier == acceptance) {
            return Err(AcceptRefusal::AlreadyAccepted.into());
        }
        clerk.gather(acceptance);
        Ok(())
    }
}

/// Returns the stock that an offer asks for. A hex or an item is no part of a fee.
fn fee(offer: &StandingOffer) -> Fee {
    match offer.asks {
        Parcel::Wares(amount, Ware::Stock(stock)) => Fee::once(amount, stock),
        _ => Fee::default(),
    }
}

#[derive(Debug)]
enum AcceptRefusal {
    NoOffer(RealmId),
    WhichOffer(RealmId, Vec<i64>),
    AlreadyAccepted,
}

impl Refusal for AcceptRefusal {
    fn tell(&self, cx: &LogContext) -> String {
        match self {
            Self::NoOffer(from) => {
                format!("{} has been shown no offer from {} that still stands", cx.who(), cx.realm(*from))
            }
            Self::WhichOffer(from, numbers) => {
                let numbers = joined(numbers, "or");
                format!("its Amount must be the number of an offer from {}: {numbers}", cx.realm(*from))
            }
            Self::AlreadyAccepted => "an earlier order accepts that offer".into(),
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::NoOffer(_) => "wait until it is in a report, or make an Offer that mirrors it",
            Self::WhichOffer(..) => "give the offer's number too",
            Self::AlreadyAccepted => "remove the order",
        }
    }
}
