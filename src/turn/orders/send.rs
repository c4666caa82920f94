//! Gives a stock to another realm. It leaves at once, and arrives after every realm's orders.

use crate::base::{RealmId, Stock, Word, normalise};
use crate::fault::{Code, Fault, suggest};
use crate::knowledge::{KnownWorld, Mentions};
use crate::rules::{Rules, Settings};
use crate::state::{Reason, State};
use crate::turn::log::{At, News, Refusal, Teller, ToldTo, amount_of};
use crate::turn::ordering::Slot::Needed;
use crate::turn::ordering::{Clerk, Detail, Done, Lexicon, Measure, OrderCells, OrderRule, Price};
use crate::turn::under_way::Turn;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Send {
    pub amount: i64,
    pub shipment: Shipment,
}

impl OrderRule for Send {
    const WORD: &'static str = "Send";
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.number(Needed(&mut self.amount), Measure::of("how much", &[]));
        c.detail(Needed(&mut self.shipment), "what and to whom, like \"gold to REALM\"", shipments);
    }

    fn guide(_: &Settings) -> String {
        "Gives gold to any realm, or Subsistence or Resource to a neighbour. It arrives after all orders."
            .into()
    }

    fn price(_: &Settings) -> Price {
        Price::Varies("What you send")
    }

    fn carry_out(&self, clerk: &mut Clerk) -> Done {
        let (amount, Shipment { stock, to }, from) = (self.amount, self.shipment, clerk.giver);
        let state = &*clerk.turn.state;
        // Whether the other realm's border hex is in rebellion is not the sender's to learn.
        if to == from {
            return Err(SendRefusal::ToItself.into());
        } else if stock != Stock::Gold && !state.owned(to).any(|land| state.borders(from, land.hex)) {
            return Err(SendRefusal::NotNeighbours(to).into());
        }
        clerk.need_in_hand(&[(stock, amount)])?;
        clerk.turn.post(from, None, stock, -amount, Reason::SentTo(to));
        clerk.gather(OnTheRoad { from, to, stock, amount });
        clerk.tell(SendNews::Sent { stock, amount, to });
        Ok(())
    }

    fn settle(turn: &mut Turn) {
        for (_, OnTheRoad { from, to, stock, amount }) in turn.gathered.take() {
            turn.post(to, None, stock, amount, Reason::SentBy(from));
            turn.tell_of_order(At::of(to), SendNews::Received { stock, amount, from });
        }
    }
}

struct OnTheRoad {
    from: RealmId,
    to: RealmId,
    stock: Stock,
    amount: i64,
}

/// "gold to Avalon".
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shipment {
    pub stock: Stock,
    pub to: RealmId,
}

const GOODS: [&str; 3] = ["gold", "subsistence", "resource"];

impl Detail for Shipment {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        let typed = lexicon.name(typed)?;
        let mut words = typed.as_str().splitn(3, ' ');
        let (Some(goods), Some("to"), Some(realm)) =
            (words.next(), words.next().map(normalise).as_deref(), words.next())
        else {
            let cure = "write it like \"gold to Avalon\", and put how much under Amount";
            return Err(Fault::of(Code::UnknownWord, &typed, "doesn't say what goes where", cure));
        };
        match Stock::parse(goods).filter(|&stock| stock != Stock::Families) {
            Some(stock) => Ok(Self { stock, to: lexicon.listed(realm)? }),
            None => Err(Fault::of(Code::UnknownWord, goods, "can't be sent", suggest(goods, &GOODS, ""))),
        }
    }

    fn spell(&self, state: &State, _: &Rules) -> String {
        format!("{} to {}", self.stock.word().to_lowercase(), state.realms[self.to].name)
    }

    fn mention(&self, mentions: &mut Mentions) {
        mentions.realms.push(self.to);
    }
}

fn shipments(known: &KnownWorld) -> Vec<String> {
    let others = known.realm_names.iter().skip(usize::from(known.realms.len() == 1));
    others.flat_map(|realm| GOODS.map(|goods| format!("{goods} to {realm}"))).collect()
}

enum SendNews {
    Sent { stock: Stock, amount: i64, to: RealmId },
    Received { stock: Stock, amount: i64, from: RealmId },
}

impl News for SendNews {
    fn audience(&self, _: At) -> ToldTo {
        match self {
            Self::Sent { .. } | Self::Received { .. } => ToldTo::Owner,
        }
    }

    fn tell(&self, t: &Teller) -> String {
        match *self {
            Self::Sent { stock, amount, to } => {
                format!("{} sends {} to {}.", t.who(), amount_of(amount, stock), t.realm(to))
            }
            Self::Received { stock, amount, from } => {
                format!("{} receives {} from {}.", t.who(), amount_of(amount, stock), t.realm(from))
            }
        }
    }
}

#[derive(Debug)]
enum SendRefusal {
    ToItself,
    NotNeighbours(RealmId),
}

impl Refusal for SendRefusal {
    fn tell(&self, t: &Teller) -> String {
        let who = t.who();
        match self {
            Self::ToItself => format!("{who} can't send to itself"),
            Self::NotNeighbours(other) => {
                format!("goods go only between neighbours, and {who} does not border {}", t.realm(*other))
            }
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::ToItself => "name another realm in Detail",
            Self::NotNeighbours(_) => {
                "send gold, which goes any distance, or claim a hex beside that realm first"
            }
        }
    }
}
