//! The Ruling order (C) applies consequences that the referee types. The player reads its Note, and never its Detail.

use super::common::Slot::{Maybe, Or};
use super::common::{
    Clause, Clerk, Detail, GivenBy, Lexicon, LineSpeller, OrderCells, OrderInfo, OrderResult, OrderRule,
};
use crate::base::{Fault, Hex, Name, RealmId, Text};
use crate::game::rules::{Consequences, Rules, Settings};
use crate::game::state::{NewsKind, Retelling, State};
use crate::game::turn::log::{At, LogContext, News, ToldTo, trailing_text};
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
    type Giver = RealmId;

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

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        if !clerk.note.is_empty() {
            clerk.tell(RulingNews::Note(clerk.note.clone()));
        }
        if !self.consequences.steps().is_empty() {
            clerk.tell(RulingNews::Detail(self.consequences.clone()));
        }
        let cause =
            Cause { unit: self.unit.clone(), ..Cause::named(&Name::new(Self::INFO.word), CauseKind::Once) };
        clerk.turn.follow(clerk.giver, clerk.at, &cause, &self.consequences);
        Ok(())
    }
}

impl Detail for Consequences {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        typed.parse().and_then(|consequences| lexicon.rules().check(&consequences).map(|()| consequences))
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
