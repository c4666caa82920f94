//! The campaign's own orders (K), which the referee defines. One type, [`Own`], stands for every row of Order types.

use super::common::Slot::{Maybe, Needed, Or};
use super::common::{
    Applies, Bill, Clause, Clerk, Fee, LineSpeller, Link, Measure, OrderCells, OrderInfo, OrderResult,
    OrderRule, Payer, Per, Quota, Tariff, optional,
};
use crate::base::{Hex, Name, OrderTypeId, RealmId, Stock, Text};
use crate::game::rules::{
    Amount, Consequence, EventStory, Named, OrderType, Reach, Rules, Scale, Settings, Shift, Thing,
};
use crate::game::state::{Event, NewsKind, Retelling};
use crate::game::turn::context::agenda::Attempt;
use crate::game::turn::log::{At, LogContext, News, Party, Refusal, ToldTo, times, trailing_text};
use crate::game::turn::mechanics::consequences::{Cause, CauseKind};

/// An order from Order types. It holds none of that row's secrets, since a player's outlook is given it too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Own {
    pub kind: OrderTypeId,
    /// The hex and where it must lie, if the order takes a Hex. Likewise `unit` is `Some` if the order takes a Unit.
    pub hex: Option<(Reach, Hex)>,
    pub unit: Option<Option<Name>>,
    pub times: i64,
}

impl Own {
    /// Returns an order of this type with none of its cells filled in.
    pub fn new(kind: OrderTypeId, rules: &Rules) -> Self {
        let row = &rules.order_types[kind];
        let hex = row.reach.map(|reach| (reach, Hex::default()));
        Self { kind, hex, unit: row.takes_a_unit().then_some(None), times: 1 }
    }

    pub fn called(name: &Name, rules: &Rules) -> Option<Self> {
        rules.order_types.find(|kind| kind.name == *name).map(|kind| Self::new(kind, rules))
    }

    /// Returns the order's row on the price list: its fee, less the fixed gains of its If good, which rows further down
    /// the form can spend. `kind` comes from a known world, where only an order that is sure to work has an If good.
    pub fn tariff(kind: &OrderType, rules: &Rules) -> Tariff {
        let mut tariff = Tariff::new(Applies::Always, &fee(kind, 1), rules);
        for step in kind.endings.if_good.steps().iter().filter(|step| step.is_plain()) {
            let Consequence::Shift(shift) = &step.does else { continue };
            let Shift { gains: true, amount: Amount::Fixed(amount), scale: Scale::Flat, thing } = shift
            else {
                continue;
            };
            let price = match thing {
                Thing::Stock(Stock::Families) | Thing::Men => continue,
                &Thing::Stock(stock) => &mut tariff.price[stock],
                Thing::Named(name) => match rules.named(name) {
                    Some(Named::Item(item)) => tariff.items.entry(item.clone()).or_default(),
                    _ => continue,
                },
            };
            *price = *price + -*amount;
        }
        Tariff { limit: Some(kind.limit()), ..tariff.only_if(&kind.only_if) }
    }

    /// Returns whether the hex is of the kind that the order needs. A realm is refused only for what it can see, or it
    /// could learn for nothing who owns every hex.
    fn need_hex(&self, clerk: &Clerk) -> OrderResult<bool> {
        match self.hex {
            None => Ok(true),
            Some((Reach::Own, hex)) => clerk.need_own(hex).map(|()| true),
            Some((Reach::InRange, hex)) => clerk.need_in_range(hex).map(|()| true),
            Some((Reach::Foreign, hex)) => {
                let state = &*clerk.turn.state;
                let own = Some(clerk.giver);
                let owner = state.map[hex].owner;
                if owner == own || owner.is_none() && state.around(hex).any(|land| land.owner == own) {
                    return Err(OwnRefusal::NotForeign(hex).into());
                }
                Ok(owner.is_some())
            }
        }
    }

    fn need_allowance(&self, kind: &OrderType, clerk: &Clerk) -> OrderResult {
        let given = clerk.turn.agendas[clerk.giver].times_given.get(&self.kind).copied().unwrap_or(0);
        let is_of_it = |event: &&Event| event.awaits_referee() && *event.heading() == kind.name;
        let waiting = clerk.realm().events.iter().filter(is_of_it).count() as i64;
        if self.times == 0 {
            Err(OwnRefusal::NoTimes.into())
        } else if given + self.times > kind.limit() {
            Err(OwnRefusal::OverLimit { limit: kind.limit(), given }.into())
        } else if kind.referee_decides && waiting + self.times > kind.limit().max(OrderType::USUAL_LIMIT) {
            Err(OwnRefusal::TooManyWaiting(waiting).into())
        } else {
            Ok(())
        }
    }

    fn leave_to_referee(&self, kind: &OrderType, clerk: &mut Clerk) {
        let story =
            EventStory { text: kind.description.clone(), difficulty: None, endings: kind.endings.clone() };
        for _ in 0..self.times {
            let event = clerk.turn.new_event(clerk.giver, &kind.name, clerk.at.hex, &kind.name, &story);
            let event = Event { referee_decides: true, stakes: None, answer: clerk.note.clone(), ..event };
            clerk.realm_mut().events.push(event);
        }
    }
}

impl OrderRule for Own {
    const INFO: OrderInfo = OrderInfo::new("Order types");
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        if let Some((reach, hex)) = &mut self.hex {
            let help = match reach {
                Reach::Own => "yours",
                Reach::Foreign => "another realm's",
                Reach::InRange => "in range",
            };
            c.hex(Needed(hex), help);
        }
        c.number(Or(&mut self.times, 1), Measure::new("how many times", &["times", "time"]));
        if let Some(unit) = &mut self.unit {
            c.unit(Maybe(unit), "the one concerned, if any");
        }
    }

    fn read_line(clause: &mut Clause) -> Self {
        let Some(mut order) = Self::called(&clause.verb.order, &clause.known.rules) else {
            return clause.need(None, "which order", None);
        };
        if let Some((reach, hex)) = &mut order.hex {
            let links = [Link::At, Link::To, Link::Against, Link::For, Link::Bare];
            *hex = if *reach == Reach::Own { clause.own_hex(&links) } else { clause.named_hex(&links) };
        }
        if let Some(unit) = &mut order.unit {
            *unit = clause.unit(&[Link::With, Link::Bare]);
        }
        // An order such as Buy grain may have its amount in the middle, as in "Buy 3 lots of grain".
        let last_word = clause.verb.order.key().rsplit(' ').next().unwrap_or_default();
        if clause.verb.is_everyday && !(clause.has_term("times") && clause.terms(&[last_word])) {
            clause.need::<()>(None, "what, and how many lots of it", None);
        }
        order.times = clause.number(&["times"]).unwrap_or(1);
        // "Buy grain 100" must not be taken for a hundred purchases.
        if order.times > clause.known.rules.order_types[order.kind].limit().max(1)
            && !clause.has_term("times")
        {
            clause.gap("has a number that can't be how many times to do it");
        }
        order
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        let name = speller.name(&speller.known.rules.order_types[self.kind].name);
        let hex = optional(" at ", self.hex.map(|(_, hex)| speller.hex(hex)));
        let unit = optional(" with ", self.unit.iter().flatten().next().map(|unit| speller.unit(unit)));
        let times = if self.times == 1 { String::new() } else { format!(", {} times", self.times) };
        format!("{name}{hex}{unit}{times}")
    }

    /// The Guide gives these words only for an order that has no Description.
    fn guide(_: &Settings) -> String {
        "An order of this campaign's own.".into()
    }

    fn fee(&self, payer: &impl Payer) -> Fee {
        fee(&payer.rules().order_types[self.kind], self.times)
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let kind = &clerk.rules().order_types[self.kind];
        let times = self.times;
        let hex = self.hex.map(|(_, hex)| hex);
        clerk.at.hex = hex;
        clerk.word = kind.name.to_string().into();
        self.need_allowance(kind, clerk)?;
        if times > 1 && kind.is_sure() && !kind.only_if.is_empty() {
            // Each time may change what the conditions ask about, so the order is carried out one time after another.
            clerk.need_in_hand(self.fee(clerk).total())?;
            return (0..times).try_for_each(|_| Self { times: 1, ..self.clone() }.carry_out(clerk));
        }
        let has_its_hex = self.need_hex(clerk)?;
        let meets_conditions = clerk.need_conditions(&kind.name, &kind.only_if, hex)?;
        let party = match &self.unit {
            Some(Some(unit)) if kind.is_rolled() => Some(clerk.party(unit, Quota::All)?),
            Some(Some(unit)) => Some(clerk.men_at_home(unit, Quota::Number(0))?),
            _ => None,
        };
        let bill = clerk.charge(self)?;
        *clerk.agenda().times_given.entry(self.kind).or_default() += times;
        party.iter().for_each(|party| clerk.send_out(party, clerk.at.hex));

        let unit = party.as_ref().map(|party| party.unit.clone());
        let outcome = if !has_its_hex {
            OwnOutcome::InVain
        } else if !meets_conditions {
            OwnOutcome::Unsuited
        } else if kind.referee_decides {
            OwnOutcome::AwaitsReferee
        } else if kind.is_rolled() {
            OwnOutcome::IsRolled(party)
        } else {
            OwnOutcome::IsDone(kind.endings.good_text.clone())
        };
        clerk.tell(OwnOrderNews { order: kind.name.clone(), times, bill, outcome: outcome.clone() });
        match outcome {
            OwnOutcome::InVain | OwnOutcome::Unsuited => {}
            OwnOutcome::AwaitsReferee => self.leave_to_referee(kind, clerk),
            OwnOutcome::IsRolled(_) => {
                let attempt = Attempt { source: clerk.at.source, kind: self.kind, hex, unit, times };
                clerk.agenda().attempts.push(attempt);
            }
            OwnOutcome::IsDone(_) => {
                let id = hex.map_or(kind.name.clone(), |hex| {
                    Name::new(&format!("{} {}", kind.name, clerk.turn.label(hex)))
                });
                let cause = Cause { id, unit, times, ..Cause::named(&kind.name, CauseKind::Order) };
                clerk.turn.follow(clerk.giver, clerk.at, &cause, &kind.endings.if_good);
            }
        }
        Ok(())
    }
}

pub fn fee(kind: &OrderType, times: i64) -> Fee {
    Fee::new(Per::Time, times).plus_price(&kind.price)
}

struct OwnOrderNews {
    order: Name,
    times: i64,
    bill: Bill,
    outcome: OwnOutcome,
}

#[derive(Clone)]
enum OwnOutcome {
    /// The order takes effect at once, and is told of with this Good text.
    IsDone(Text),
    IsRolled(Option<Party>),
    AwaitsReferee,
    /// The order needs another realm's hex, and its hex turns out to be nobody's.
    InVain,
    /// A condition fails on something in the hex that the realm can't see. The player isn't told which.
    Unsuited,
}

impl News for OwnOrderNews {
    fn audience(&self, _: At) -> ToldTo {
        ToldTo::Owner
    }

    fn news_kind(&self) -> NewsKind {
        if matches!(self.outcome, OwnOutcome::InVain | OwnOutcome::Unsuited) {
            NewsKind::Report
        } else {
            NewsKind::Order
        }
    }

    /// An order that has no text of its own is told by its consequences or by its roll.
    fn retell(&self, _: &LogContext) -> Retelling {
        match &self.outcome {
            OwnOutcome::IsDone(text) if text.is_empty() => Retelling::LeftOut,
            OwnOutcome::IsRolled(_) => Retelling::LeftOut,
            OwnOutcome::IsDone(_) | OwnOutcome::AwaitsReferee | OwnOutcome::InVain | OwnOutcome::Unsuited => {
                Retelling::AsLogged
            }
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        let times = if self.times == 1 { String::new() } else { format!(" {}", times(self.times)) };
        let place = cx.at.hex.map(|hex| format!(" in {}", cx.hex(hex))).unwrap_or_default();
        let rest = match &self.outcome {
            OwnOutcome::IsDone(text) => trailing_text(text),
            OwnOutcome::IsRolled(Some(party)) => format!(" With it go {}.", party.tell()),
            OwnOutcome::IsRolled(None) => String::new(),
            OwnOutcome::AwaitsReferee => " The referee will say what comes of it.".into(),
            OwnOutcome::InVain => " It comes to nothing, since no realm holds that hex.".into(),
            OwnOutcome::Unsuited => " It comes to nothing, since that hex is not as the order needs.".into(),
        };
        let price =
            if self.bill.is_free() { String::new() } else { format!(", for {}", self.bill.in_words()) };
        format!("{} orders {}{times}{place}{price}.{rest}", cx.who(), self.order)
    }
}

#[derive(Debug)]
enum OwnRefusal {
    NoTimes,
    OverLimit { limit: i64, given: i64 },
    TooManyWaiting(i64),
    NotForeign(Hex),
}

impl Refusal for OwnRefusal {
    fn tell(&self, cx: &LogContext) -> String {
        match *self {
            Self::NoTimes => "its Amount is 0".into(),
            Self::OverLimit { limit: 0, .. } => "it is not open in this campaign".into(),
            Self::OverLimit { limit, given: 0 } => format!("it can be given only {} a month", times(limit)),
            Self::OverLimit { limit, given } => {
                format!("it can be given only {} a month, and has been given {}", times(limit), times(given))
            }
            Self::TooManyWaiting(waiting) => format!("{waiting} of them already await the referee"),
            Self::NotForeign(hex) => format!("{} is not another realm's", cx.hex(hex)),
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::NoTimes => "order it at least once",
            Self::OverLimit { .. } => "order it fewer times, or remove the order",
            Self::TooManyWaiting(_) => "wait until the referee has typed their Outcomes",
            Self::NotForeign(_) => "choose another hex",
        }
    }

    /// Being over the limit depends on earlier rows, since a row that is refused uses none of the limit.
    fn is_shortage(&self) -> bool {
        matches!(self, Self::OverLimit { given: 1.., .. })
    }
}
