//! The Offer order (D1) proposes a deal, or withdraws the standing ones. [`deals`] settles it with the Accept orders.

use super::common::Slot::Needed;
use super::common::wares::{first_ok, hex_in, is_nothing, own_ware, parcel, splits_around};
use super::common::{
    Applies, Clause, Clerk, Detail, Fee, Lexicon, LineSpeller, Link, Measure, OrderCells, OrderInfo,
    OrderResult, OrderRule, Payer, Tariff,
};
use crate::base::{Code, Fault, Hex, RealmId};
use crate::game::knowledge::{KnownWorld, Mentions};
use crate::game::rules::{Rules, Settings};
use crate::game::state::{Parcel, State, Ware};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{LogContext, Refusal, months, parcel_in_words};
use crate::game::turn::mechanics::deals::{self, PendingOffer};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offer {
    /// How much is given. It is used only when a ware is offered, and not for a hex or for nothing.
    pub amount: i64,
    pub terms: Terms,
}

impl OrderRule for Offer {
    const INFO: OrderInfo =
        OrderInfo { price_note: Some("Free"), can_repeat: false, ..OrderInfo::new("Offer") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.detail(Needed(&mut self.terms), "like \"gold to REALM for 100 subsistence\"", examples);
        if let Offered::Ware(_) = self.terms.gives {
            c.number(Needed(&mut self.amount), Measure::new("how much you give", &[]));
        }
    }

    fn read_line(clause: &mut Clause) -> Self {
        clause.terms(&["deal", "offers"]);
        let is_buying = clause.terms(&["buying"]);
        let to = clause.partner(if is_buying { &[Link::From] } else { &[Link::To, Link::With, Link::Bare] });
        let mut sides = [clause.parcel(&[Link::Bare, Link::Of]), clause.parcel(&[Link::For, Link::Against])];
        if is_buying {
            sides.reverse();
        } else if clause.terms(&["withdrawing"]) && sides == [None, None]
            || sides == [Some(Parcel::Nothing), None]
        {
            sides = [Some(Parcel::Nothing), Some(Parcel::Nothing)];
        } else if clause.terms(&["withdrawing"]) {
            clause.gap("names terms, but an offer is withdrawn whole");
        }
        let [gives, asks] = sides;
        let (amount, gives) = match clause.need(gives, "how much of what you give", None) {
            Parcel::Wares(amount, ware) => (amount, Offered::Ware(ware)),
            Parcel::Hex(hex) => (0, Offered::Hex(hex)),
            Parcel::Nothing => (0, Offered::Nothing),
        };
        let asks = clause.need(
            asks,
            "how much of what you ask in return, as in \"for 100 gold\" or \"for nothing\"",
            None,
        );
        Self { amount, terms: Terms { gives, to, asks } }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        let gives = match &self.terms.gives {
            Offered::Ware(ware) => Parcel::Wares(self.amount, ware.clone()),
            Offered::Hex(hex) => Parcel::Hex(*hex),
            Offered::Nothing => Parcel::Nothing,
        };
        let [gives, asks] = [&gives, &self.terms.asks].map(|side| speller.parcel(side));
        format!("Offer {gives} to {} for {asks}", speller.realm(self.terms.to))
    }

    fn keep_only_subject(&mut self) {
        if let Parcel::Wares(amount, _) = &mut self.terms.asks {
            *amount = 0;
        }
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "Proposes a trade of gold, subsistence, resource, an item or a hex: \"hex 0503 to REALM for 2000 \
             gold\", or \"for nothing\". They can Accept it in the next {}. A later month's Offer replaces it, \
             and \"nothing to REALM\" withdraws it.",
            months(settings.offer_months)
        )
    }

    /// The fee is paid only if the offer is taken up, but a steward keeps that much in hand.
    fn fee(&self, _: &impl Payer) -> Fee {
        match self.terms.gives {
            Offered::Ware(Ware::Stock(stock)) => Fee::spending(self.amount, stock),
            _ => Fee::default(),
        }
    }

    /// The form counts an offer as free, since it takes nothing from the orders below it.
    fn tariffs(known: &KnownWorld) -> Vec<Tariff> {
        vec![Tariff::new(Applies::Always, &Fee::default(), &known.rules)]
    }

    fn is_open(known: &KnownWorld) -> bool {
        known.has_met_a_realm()
    }

    fn other_costs(_: &Settings) -> String {
        "Whoever gains a hex also pays what a Claim would cost them.".into()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let Terms { gives, to, asks } = self.terms.clone();
        if to == clerk.giver {
            return Err(OfferRefusal::ToItself.into());
        }
        let gives = match gives {
            Offered::Nothing => Parcel::Nothing,
            Offered::Ware(ware) => Parcel::Wares(self.amount, ware),
            Offered::Hex(hex) if clerk.realm().capital == Some(hex) => {
                return Err(OfferRefusal::Capital(hex).into());
            }
            Offered::Hex(hex) => clerk.need_own(hex).map(|()| Parcel::Hex(hex))?,
        };
        for parcel in [&gives, &asks] {
            if let Parcel::Wares(_, ware) = parcel {
                clerk.need_cargo(ware)?;
            }
        }
        let proposal = PendingOffer { from: clerk.giver, to, gives, asks };
        clerk.gather(proposal.clone());
        clerk.confirm(move |cx| {
            let to = cx.realm(to);
            if proposal.is_withdrawal() {
                return format!("{} withdraws any offers to {to}.", cx.who());
            }
            let [gives, asks] = [&proposal.gives, &proposal.asks].map(|parcel| parcel_in_words(parcel, cx));
            format!("{} offers {to} {gives} for {asks}.", cx.who())
        });
        Ok(())
    }

    fn settle(turn: &mut Turn) {
        deals::settle(turn);
    }
}

/// What an offer gives, to whom and for what, typed like "gold to Avalon for 100 subsistence".
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terms {
    pub gives: Offered,
    pub to: RealmId,
    pub asks: Parcel,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Offered {
    Ware(Ware),
    Hex(Hex),
    Nothing,
}

impl Default for Offered {
    fn default() -> Self {
        Self::Ware(Ware::default())
    }
}

impl Offered {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        if is_nothing(typed) {
            return Ok(Self::Nothing);
        }
        own_ware(typed, lexicon)
            .map(Self::Ware)
            .or_else(|fault| Ok(Self::Hex(hex_in(typed, lexicon).ok_or(fault)??)))
    }
}

impl Terms {
    fn in_the_usual_words(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        let unclear = |complaint, cure| Err(Fault::about_value(Code::UnknownWord, typed, complaint, cure));
        let terms = |(given, rest)| {
            let gives = Offered::read(given, lexicon)?;
            let with = |to, asks| Self { gives: gives.clone(), to, asks };
            let priced = splits_around(rest, "for")
                .map(|(to, asked)| Ok(with(lexicon.realm(to)?, parcel(asked, lexicon)?)));
            match (first_ok(priced), lexicon.realm(rest)) {
                (Some(Ok(terms)), _) => Ok(terms),
                (_, Ok(to)) if gives == Offered::Nothing => Ok(with(to, Parcel::Nothing)),
                (Some(Err(fault)), Err(_)) => Err(fault),
                (None, Err(fault)) if gives == Offered::Nothing => Err(fault),
                _ => unclear(
                    "doesn't say what is asked in return",
                    "end it like \"for 100 subsistence\", \"for hex 0503\" or \"for nothing\"",
                ),
            }
        };
        first_ok(splits_around(typed, "to").map(terms)).unwrap_or_else(|| {
            let cure =
                "write it like \"gold to REALM for 100 subsistence\", and put how much you give under Amount";
            unclear("doesn't say what goes where", cure)
        })
    }
}

impl Detail for Terms {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        let typed = lexicon.name(typed)?;
        let typed = typed.as_str();
        let plain = typed
            .trim_end_matches(['.', '!'])
            .replace(" in exchange for ", " for ")
            .replace(" in return for ", " for ");
        // The parts may also come in another sequence, like "subsistence for 1000 gold to Bo".
        let turned = splits_around(&plain, "for").flat_map(|(given, rest)| {
            splits_around(rest, "to").map(move |(asked, to)| format!("{given} to {to} for {asked}"))
        });
        let mut others = [typed.to_owned()].into_iter().chain(turned);
        Self::in_the_usual_words(&plain, lexicon).or_else(|fault| {
            others.find_map(|words| Self::in_the_usual_words(&words, lexicon).ok()).ok_or(fault)
        })
    }

    fn spell(&self, state: &State, _: &Rules) -> String {
        let to = &state.realms[self.to].name;
        let gives = match &self.gives {
            Offered::Ware(ware) => ware.word(),
            Offered::Hex(hex) => Parcel::Hex(*hex).spelt(state.grid),
            Offered::Nothing if self.asks == Parcel::Nothing => return format!("nothing to {to}"),
            Offered::Nothing => Parcel::Nothing.spelt(state.grid),
        };
        format!("{gives} to {to} for {}", self.asks.spelt(state.grid))
    }

    fn mention(&self, mentions: &mut Mentions) {
        mentions.realms.push(self.to);
        mentions.hexes.extend(self.asks.hex());
        if let Offered::Hex(hex) = self.gives {
            mentions.hexes.push(hex);
        }
    }
}

/// Lists the Detail's dropdown: the withdrawal of each standing offer, and sample terms to pick and then edit.
fn examples(known: &KnownWorld) -> Vec<String> {
    let standing = known.state.offers.iter().filter(|offer| known.realms.contains(&offer.from));
    let mut list: Vec<String> =
        standing.map(|offer| format!("nothing to {}", known.state.realms[offer.to].name)).collect();
    list.dedup();
    let patterns =
        [("gold", "subsistence"), ("gold", "resource"), ("subsistence", "gold"), ("resource", "gold")];
    for realm in known.trading_partners() {
        list.extend(patterns.map(|(given, asked)| format!("{given} to {realm} for 100 {asked}")));
    }
    list
}

#[derive(Debug)]
enum OfferRefusal {
    ToItself,
    Capital(Hex),
}

impl Refusal for OfferRefusal {
    fn tell(&self, cx: &LogContext) -> String {
        match self {
            Self::ToItself => format!("{} can't deal with itself", cx.who()),
            Self::Capital(hex) => format!("{} is the capital, which is never traded", cx.hex(*hex)),
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::ToItself => "name another realm",
            Self::Capital(_) => "offer another hex",
        }
    }
}
