//! The Message order (L1) sends its Note as a letter, which [`letters`](crate::game::turn::mechanics::letters) carries.

use super::common::Slot::Or;
use super::common::{
    Clause, Clerk, Detail, Lexicon, LineSpeller, Link, Meaning, OrderCells, OrderInfo, OrderResult,
    OrderRule, pick, to_strings,
};
use crate::base::{Fault, Name, Owner};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::{Rules, Settings};
use crate::game::state::{EVERYONE, REFEREE, State};
use crate::game::turn::log::{LogContext, Refusal, addressed};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    pub to: Addressee,
}

impl OrderRule for Message {
    const INFO: OrderInfo = OrderInfo { goes_with_adventure: true, ..OrderInfo::new("Message") };
    type Giver = Owner;

    fn cells(&mut self, c: &mut impl OrderCells) {
        let help = "whom it is to (blank is the referee), with the letter under Note";
        c.detail(Or(&mut self.to, Addressee(Name::new(REFEREE))), help, addressees);
    }

    fn read_line(clause: &mut Clause) -> Self {
        let named = clause.take(&[Link::To, Link::For, Link::Bare], pick!(Addressee));
        let to = named.or_else(|| clause.terms(&["everyone"]).then(|| Name::new(EVERYONE)));
        let to = to.or_else(|| clause.terms(&["referee"]).then(|| Name::new(REFEREE)));
        Self { to: Addressee(clause.need(to, "to whom, by a player's name or a realm that you know", None)) }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        format!("Tell {}", speller.name(&self.to.0))
    }

    fn guide(_: &Settings) -> String {
        "Sends its Note to another player, to the referee, or to everyone in the Gazette. \
         They read it in their next report."
            .into()
    }

    fn carry_out(&self, clerk: &mut Clerk<Owner>) -> OrderResult {
        if clerk.note.is_empty() {
            return Err(NoText.into());
        }
        let to = self.to.0.clone();
        clerk.confirm_in_log(move |cx| format!("{} writes to {}.", cx.who(), addressed(&to)));
        Ok(())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Addressee(pub Name);

impl Detail for Addressee {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        lexicon.addressee(typed).map(Self)
    }

    fn spell(&self, _: &State, _: &Rules) -> String {
        self.0.to_string()
    }
}

fn addressees(known: &KnownWorld) -> Vec<String> {
    let realms = &known.realm_names[known.realms.len()..];
    let writers =
        known.correspondents.iter().filter(|name| !known.realm_names.contains(name) && !name.is(REFEREE));
    to_strings([REFEREE, EVERYONE].into_iter().chain(realms.iter().chain(writers).map(Name::as_str)))
}

#[derive(Debug)]
struct NoText;

impl Refusal for NoText {
    fn tell(&self, _: &LogContext) -> String {
        "its Note is blank, so there is nothing to send".into()
    }

    fn cure(&self) -> &'static str {
        "write the letter after the reader's name and a colon, or under Note on a sheet"
    }
}
