//! The Send order gives wares to another realm. They leave at once, and arrive after every realm's orders and deals.

use super::common::Slot::Needed;
use super::common::wares::{OTHER_SPELLINGS, STOCKS, first_ok, hex_in, own_ware, splits_around, wares_held};
use super::common::{
    Applies, Clause, Clerk, Detail, Fee, Lexicon, LineSpeller, Link, Measure, OrderCells, OrderInfo,
    OrderResult, OrderRule, Payer, Tariff,
};
use crate::base::{Code, Fault, Name, RealmId, Stock, Word};
use crate::game::knowledge::{KnownWorld, Mentions, has_met};
use crate::game::rules::{Rules, Settings};
use crate::game::state::{NewsKind, Reason, State, Ware};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, LogContext, News, Refusal, ToldTo, out_of_reach, wares_in_words};
use crate::game::turn::mechanics::stores::Load;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Send {
    pub amount: i64,
    pub shipment: Shipment,
}

impl OrderRule for Send {
    const INFO: OrderInfo = OrderInfo { price_note: Some("What you send"), ..OrderInfo::new("Send") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.number(Needed(&mut self.amount), Measure::new("how much", &[]));
        c.detail(Needed(&mut self.shipment), "what and to whom, like \"gold to REALM\"", shipments);
    }

    fn read_line(clause: &mut Clause) -> Self {
        let ware = clause.ware(&[Link::Bare, Link::Of]);
        let amount = clause.number(&["times", "units"]);
        let amount = clause.need(amount, "how much", None);
        let ware = clause.need(ware, "whether gold, subsistence, resource or an item", Some(Ware::default()));
        Self { amount, shipment: Shipment { ware, to: clause.partner(&[Link::To, Link::Bare]) } }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        format!(
            "Send {} {} to {}",
            self.amount,
            speller.ware(&self.shipment.ware),
            speller.realm(self.shipment.to)
        )
    }

    fn guide(settings: &Settings) -> String {
        let reach = match settings.trade_range {
            1 => "a neighbour".into(),
            range => format!("one that you have met, within {range} hexes"),
        };
        format!(
            "Gives gold to any player or any realm that you know, or Subsistence, Resource or an item in Stores to \
             {reach}. It arrives after all orders."
        )
    }

    fn fee(&self, _: &impl Payer) -> Fee {
        fee(self.amount, &self.shipment.ware)
    }

    fn tariffs(known: &KnownWorld) -> Vec<Tariff> {
        let spellings = STOCKS.into_iter().zip(Stock::ALL.iter().copied()).chain(OTHER_SPELLINGS);
        let stocks = spellings.map(|(word, stock)| (Name::new(word), Ware::Stock(stock)));
        let items = wares_held(known).into_iter().skip(STOCKS.len()).map(|item| Name::new(&item));
        let mut wares: Vec<_> = stocks.chain(items.map(|item| (item.clone(), Ware::Item(item)))).collect();
        let food = Name::new("food");
        if known.rules.item(&food).is_none() {
            wares.push((food, Ware::Stock(Stock::Subsistence)));
        }
        let tariff = |(name, ware)| Tariff::new(Applies::ToWare(name), &fee(1, &ware), &known.rules);
        wares.into_iter().map(tariff).collect()
    }

    fn is_open(known: &KnownWorld) -> bool {
        known.has_met_a_realm()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let Self { amount, shipment: Shipment { ware, to } } = self.clone();
        let from = clerk.giver;
        clerk.need_cargo(&ware)?;
        if to == from {
            return Err(SendRefusal::ToItself.into());
        } else if ware != Ware::Stock(Stock::Gold) {
            need_in_reach(to, clerk)?;
        }
        clerk.need_in_hand(self.fee(clerk).total())?;
        let held = clerk.realm().holds(&ware);
        if held < amount {
            return Err(SendRefusal::NotInStores(ware, held).into());
        }
        let load = clerk.turn.take(from, &ware, amount, Reason::SentTo(to));
        clerk.gather(InTransit { from, to, load, ware: ware.clone(), amount });
        clerk.tell(SendNews::Sent { ware, amount, to });
        Ok(())
    }

    fn settle(turn: &mut Turn) {
        for (_, InTransit { from, to, load, ware, amount }) in turn.gathered.take() {
            turn.deliver(to, load, Reason::SentBy(from));
            turn.tell_of_order(At::for_owner(to), SendNews::Received { ware, amount, from });
        }
    }
}

/// Returns the fee for parting with wares. Only stocks count, so an item is free on the form and to a steward.
fn fee(amount: i64, ware: &Ware) -> Fee {
    match *ware {
        Ware::Stock(stock) => Fee::spending(amount, stock),
        Ware::Item(_) => Fee::default(),
    }
}

/// Refuses a realm that is out of reach (D4). One never met is refused first, so that its distance stays secret.
fn need_in_reach(to: RealmId, clerk: &Clerk) -> OrderResult {
    let state = &*clerk.turn.state;
    let range = clerk.settings().trade_range;
    let is_hearsay = state.realms[to].is_foreign;
    let is_stranger =
        clerk.realm().player.as_ref().is_some_and(|player| !has_met(to, player, state, clerk.rules()));
    let why = if is_stranger && !is_hearsay && range > 1 {
        SendRefusal::NeverMet(to)
    } else if state.is_within(range, clerk.giver, to) {
        return Ok(());
    } else if is_hearsay && range > 1 {
        // In a player's own world, another realm may be nearer than it is known to be, so this refusal is a guess.
        SendRefusal::NotKnownInReach(to)
    } else {
        SendRefusal::OutOfReach(to)
    };
    Err(why.into())
}

struct InTransit {
    from: RealmId,
    to: RealmId,
    load: Load,
    ware: Ware,
    amount: i64,
}

/// The ware that is sent and the realm that gets it, typed like "gold to Avalon".
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shipment {
    pub ware: Ware,
    pub to: RealmId,
}

impl Detail for Shipment {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        let typed = lexicon.name(typed)?;
        let shipment = |(goods, realm)| {
            let ware = own_ware(goods, lexicon).map_err(|fault| match hex_in(goods, lexicon) {
                Some(_) => {
                    let cure = "make it an Offer, and end its Detail with \"for nothing\"";
                    Fault::about_value(Code::UnknownWord, goods, "is a hex, which can't be sent", cure)
                }
                None => fault,
            });
            Ok(Self { ware: ware?, to: lexicon.realm(realm)? })
        };
        first_ok(splits_around(typed.as_str(), "to").map(shipment)).unwrap_or_else(|| {
            let cure = "write it like \"gold to REALM\", and put how much under Amount";
            Err(Fault::about_value(Code::UnknownWord, &typed, "doesn't say what goes where", cure))
        })
    }

    fn spell(&self, state: &State, _: &Rules) -> String {
        format!("{} to {}", self.ware.word(), state.realms[self.to].name)
    }

    fn mention(&self, mentions: &mut Mentions) {
        mentions.realms.push(self.to);
    }
}

fn shipments(known: &KnownWorld) -> Vec<String> {
    let wares = wares_held(known);
    let realms = known.trading_partners();
    realms.flat_map(|realm| wares.iter().map(move |ware| format!("{ware} to {realm}"))).collect()
}

enum SendNews {
    Sent { ware: Ware, amount: i64, to: RealmId },
    Received { ware: Ware, amount: i64, from: RealmId },
}

impl News for SendNews {
    fn audience(&self, _: At) -> ToldTo {
        match self {
            Self::Sent { .. } | Self::Received { .. } => ToldTo::Owner,
        }
    }

    fn news_kind(&self) -> NewsKind {
        match self {
            Self::Sent { .. } => NewsKind::Order,
            Self::Received { .. } => NewsKind::Arrival,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        match self {
            Self::Sent { ware, amount, to } => {
                format!("{} sends {} to {}.", cx.who(), wares_in_words(*amount, ware), cx.realm(*to))
            }
            Self::Received { ware, amount, from } => {
                format!("{} receives {} from {}.", cx.who(), wares_in_words(*amount, ware), cx.realm(*from))
            }
        }
    }
}

#[derive(Debug)]
enum SendRefusal {
    ToItself,
    NeverMet(RealmId),
    OutOfReach(RealmId),
    NotKnownInReach(RealmId),
    NotInStores(Ware, i64),
}

impl Refusal for SendRefusal {
    fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        match self {
            Self::ToItself => format!("{who} can't send to itself"),
            Self::NeverMet(other) => {
                format!("{who} has never met {}, and so knows no way there", cx.realm(*other))
            }
            Self::OutOfReach(other) => out_of_reach(*other, cx),
            Self::NotKnownInReach(other) => format!("{}, as far as it knows", out_of_reach(*other, cx)),
            Self::NotInStores(ware, held) => {
                format!("{who} {} {} in Stores", cx.has(), wares_in_words(*held, ware))
            }
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::ToItself => "name another realm",
            Self::NeverMet(_) => "send gold, which finds any realm, or first explore as far as its land",
            Self::OutOfReach(_) | Self::NotKnownInReach(_) => {
                "send gold, which goes any distance, or claim a hex nearer to that realm first"
            }
            Self::NotInStores(..) => "ask for a smaller number",
        }
    }

    fn is_shortage(&self) -> bool {
        matches!(self, Self::NotInStores(..))
    }

    fn is_a_guess(&self) -> bool {
        matches!(self, Self::NotKnownInReach(_))
    }
}
