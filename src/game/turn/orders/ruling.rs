//! The Ruling order (C) applies consequences that the referee types. The player reads its Note, and never its Detail.

use super::common::Slot::{Maybe, Or};
use super::common::{
    Clause, Clerk, Detail, GivenBy, Lexicon, LineSpeller, OrderCells, OrderInfo, OrderResult, OrderRule,
};
use crate::base::{Code, Fault, Hex, Name, Owner, Text};
use crate::game::rules::{Amount, Consequence, Consequences, Rules, Scale, Settings, Shift, Step, Thing};
use crate::game::state::{NewsKind, Retelling, State};
use crate::game::turn::log::{At, ConsequenceNews, LogContext, News, ToldTo, trailing_text};
use crate::game::turn::mechanics::consequences::{Cause, CauseKind};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ruling {
    pub hex: Option<Hex>,
    pub unit: Option<Name>,
    pub consequences: Consequences,
}

impl OrderRule for Ruling {
    const INFO: OrderInfo =
        OrderInfo { given_by: GivenBy::Referee, goes_with_adventure: true, ..OrderInfo::new("Ruling") };
    type Giver = Owner;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Maybe(&mut self.hex), "");
        c.unit(Maybe(&mut self.unit), "the one concerned (blank is the largest)");
        let help = "consequences, like \"gain 50 gold\"";
        c.detail(Or(&mut self.consequences, Consequences::default()), help, |_| Vec::new());
    }

    fn read_line(clause: &mut Clause) -> Self {
        clause.need(None, "an order that a player can give", None)
    }

    fn spell_line(&self, _: &LineSpeller) -> String {
        format!("Ruling: {}", self.consequences.words())
    }

    fn guide(_: &Settings) -> String {
        "Gives or takes whatever its consequences say.".into()
    }

    fn carry_out(&self, clerk: &mut Clerk<Owner>) -> OrderResult {
        let title = Name::new(Self::INFO.word);
        if !clerk.note.is_empty() {
            clerk.tell(RulingNews::Note(clerk.note.clone()));
        }
        if !self.consequences.steps().is_empty() {
            clerk.tell(RulingNews::Detail(self.consequences.clone()));
        }
        match clerk.giver {
            Owner::Realm(realm) => {
                let cause = Cause { unit: self.unit.clone(), ..Cause::named(&title, CauseKind::Once) };
                clerk.turn.follow(realm, clerk.at, &cause, &self.consequences);
            }
            Owner::Corporation(corporation) => {
                for change in self.consequences.steps().iter().filter_map(plain_wealth) {
                    let what = clerk.turn.change_wealth(corporation, change);
                    let news =
                        ConsequenceNews { title: title.clone(), news_kind: NewsKind::Consequence, what };
                    clerk.turn.tell(clerk.at, news);
                }
            }
        }
        Ok(())
    }
}

/// Returns the change that a step like "gain 1 wealth" makes, which is all that a Ruling can do to a corporation.
fn plain_wealth(step: &Step) -> Option<i64> {
    match &step.does {
        Consequence::Shift(Shift {
            gains,
            amount: Amount::Fixed(amount),
            scale: Scale::Flat,
            thing: Thing::Named(name),
        }) if step.is_plain() && name.is("wealth") => {
            amount.as_whole().map(|amount| if *gains { amount } else { -amount })
        }
        _ => None,
    }
}

impl Ruling {
    /// Checks that the Ruling asks for nothing that only a realm can have.
    pub fn check_for_a_corporation(&self) -> Result<(), Fault> {
        let Some(step) = self.consequences.steps().iter().find(|step| plain_wealth(step).is_none()) else {
            return Ok(());
        };
        let cure = "for a corporation, write it like \"gain 1 wealth\" or \"lose 2 wealth\"; or put a realm under Realm";
        Err(Fault::about_value(Code::NotAConsequence, &step.words, "can't befall a corporation", cure))
    }
}

impl Detail for Consequences {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        let consequences: Self = typed.parse()?;
        lexicon.rules().check(&consequences)?;
        consequences.hex_numbers().try_for_each(|number| lexicon.hex(number).map(drop))?;
        Ok(consequences)
    }

    fn spell(&self, _: &State, _: &Rules) -> String {
        self.words()
    }
}

enum RulingNews {
    Note(Text),
    Detail(Consequences),
}

impl News for RulingNews {
    fn audience(&self, _: At) -> ToldTo {
        match self {
            Self::Note(_) => ToldTo::Owner,
            Self::Detail(_) => ToldTo::Referee,
        }
    }

    fn news_kind(&self) -> NewsKind {
        NewsKind::Ruling
    }

    fn for_history(&self, cx: &LogContext) -> (String, String) {
        match self {
            Self::Note(_) => (self.tell(cx), String::new()),
            Self::Detail(consequences) => {
                (format!("The referee makes a ruling for {}.", cx.who()), consequences.words())
            }
        }
    }

    fn retell(&self, _: &LogContext) -> Retelling {
        match self {
            Self::Note(note) => Retelling::story("The referee makes a ruling.", trailing_text(note)),
            Self::Detail(_) => Retelling::AsLogged,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        match self {
            Self::Note(note) => format!("The referee rules:{}", trailing_text(note)),
            Self::Detail(consequences) => {
                format!("A ruling for {} says \"{}\".", cx.who(), consequences.words())
            }
        }
    }
}
