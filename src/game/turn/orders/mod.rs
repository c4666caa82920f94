//! The orders (O), one to a file. Each implements [`OrderRule`], and has a line in the `orders!` list below.

pub mod accept;
pub mod adventure;
pub mod assign;
pub mod assign_best;
pub mod attack;
pub mod boon;
pub mod build;
pub mod claim;
pub mod common;
pub mod declare;
pub mod disband;
pub mod equip;
pub mod explore;
pub mod export;
pub mod gain;
pub mod hire_explorer;
pub mod improve;
pub mod invest;
pub mod levy;
pub mod lose;
pub mod march;
pub mod message;
pub mod offer;
pub mod own;
pub mod recruit;
pub mod research;
pub mod resolve;
pub mod route;
pub mod ruling;
pub mod send;
pub mod survey;
pub mod transfer;

use super::context::Turn;
use super::log::At;
use crate::base::{Owner, Text, Word};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::{Rules, Settings};
use common::{
    CellHelp, CellPrompt, Clause, Clerk, Fee, GivenBy, Giver, LineSpeller, OrderCells, OrderInfo,
    OrderResult, OrderRule, Payer, Tariff,
};

macro_rules! orders {
    ($($file:ident::$order:ident,)*) => {
        $(pub use $file::$order;)*

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum OrderKind {
            $($order),*
        }

        /// An order of any kind, with its cells parsed into fields.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Action {
            $($order($order)),*
        }

        $(impl From<$order> for Action {
            fn from(order: $order) -> Self {
                Self::$order(order)
            }
        })*

        /// These methods pass each call on to the order's own [`OrderRule`], where they are described.
        impl OrderKind {
            /// Every kind of order, including [`Self::Own`], which `ALL` omits because it has no word of its own.
            pub const EVERY: &[Self] = &[$(Self::$order),*];

            /// Returns an order of this kind with none of its cells filled in.
            pub fn blank(self) -> Action {
                match self { $(Self::$order => $order::default().into()),* }
            }

            pub fn info(self) -> &'static OrderInfo {
                match self { $(Self::$order => &$order::INFO),* }
            }

            pub fn can_be_for(self, owner: Owner) -> bool {
                match self { $(Self::$order => <$order as OrderRule>::Giver::from_owner(owner).is_some()),* }
            }

            pub fn read_line(self, clause: &mut Clause) -> Action {
                match self { $(Self::$order => $order::read_line(clause).into()),* }
            }

            pub fn guide(self, settings: &Settings) -> String {
                match self { $(Self::$order => $order::guide(settings)),* }
            }

            pub fn other_costs(self, settings: &Settings) -> String {
                match self { $(Self::$order => $order::other_costs(settings)),* }
            }

            pub fn price_in_words(self, rules: &Rules) -> String {
                match self { $(Self::$order => $order::price_in_words(rules)),* }
            }

            pub fn guide_note(self, known: &KnownWorld) -> Option<String> {
                match self { $(Self::$order => $order::guide_note(known)),* }
            }

            pub fn tariffs(self, known: &KnownWorld) -> Vec<Tariff> {
                match self { $(Self::$order => $order::tariffs(known)),* }
            }

            pub fn is_open(self, known: &KnownWorld) -> bool {
                match self { $(Self::$order => $order::is_open(known)),* }
            }

            pub(super) fn settle(self, turn: &mut Turn) {
                match self { $(Self::$order => $order::settle(turn)),* }
            }
        }

        impl Action {
            pub fn kind(&self) -> OrderKind {
                match self { $(Self::$order(_) => OrderKind::$order),* }
            }

            pub fn cells(&mut self, c: &mut impl OrderCells) {
                match self { $(Self::$order(order) => order.cells(c)),* }
            }

            pub fn spell_line(&self, speller: &LineSpeller) -> String {
                match self { $(Self::$order(order) => order.spell_line(speller)),* }
            }

            pub fn keep_only_subject(&mut self) {
                match self { $(Self::$order(order) => order.keep_only_subject()),* }
            }

            pub fn fee(&self, payer: &impl Payer) -> Fee {
                match self { $(Self::$order(order) => order.fee(payer)),* }
            }

            pub(super) fn carry_out(&self, turn: &mut Turn, at: At, note: &Text) -> OrderResult {
                match self { $(Self::$order(order) => carry_out(order, turn, at, note)),* }
            }
        }
    };
}

// The dropdown and the Guide list the orders in this sequence, and the orders are settled in it too.
orders! {
    assign::Assign,
    assign_best::AssignBest,
    invest::Invest,
    gain::Gain,
    lose::Lose,
    boon::Boon,
    explore::Explore,
    survey::Survey,
    hire_explorer::HireExplorer,
    attack::Attack,
    claim::Claim,
    build::Build,
    research::Research,
    recruit::Recruit,
    levy::Levy,
    disband::Disband,
    equip::Equip,
    transfer::Transfer,
    march::March,
    declare::Declare,
    resolve::Resolve,
    offer::Offer,
    accept::Accept,
    send::Send,
    export::Export,
    route::Route,
    improve::Improve,
    message::Message,
    adventure::Adventure,
    ruling::Ruling,
    // `Own` stands for every row of Order types. It must come last, because `ALL` drops the last kind.
    own::Own,
}

fn carry_out<O: OrderRule>(order: &O, turn: &mut Turn, at: At, note: &Text) -> OrderResult {
    let giver =
        at.owner.and_then(O::Giver::from_owner).expect("an order is made only for one who can give it");
    order.carry_out(&mut Clerk { turn, giver, at, word: O::INFO.word.into(), note })
}

impl Default for OrderKind {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl Word for OrderKind {
    const ALL: &'static [Self] = Self::EVERY.split_at(Self::EVERY.len() - 1).0;

    fn word(self) -> &'static str {
        self.info().word
    }
}

impl OrderKind {
    pub fn given_by(self) -> GivenBy {
        self.info().given_by
    }

    pub fn goes_with_adventure(self) -> bool {
        self.info().goes_with_adventure
    }

    pub fn can_repeat(self) -> bool {
        self.info().can_repeat
    }

    pub fn precedes_sailing(self) -> bool {
        self.info().precedes_sailing
    }

    pub fn is_of_war(self) -> bool {
        self.info().is_of_war
    }

    pub fn is_referees(self) -> bool {
        self.given_by() == GivenBy::Referee
    }

    /// Returns whether `giver` can give an order of `kind`, or can give any order at all if `kind` is `None`.
    pub fn might_be_for(kind: Option<Self>, giver: Owner) -> bool {
        kind.as_ref().map_or(Self::ALL, std::slice::from_ref).iter().any(|kind| kind.can_be_for(giver))
    }
}

impl Action {
    /// Lists the cells that the order uses, in the sequence that its help gives them.
    pub fn cell_prompts(mut self, settings: &Settings) -> Vec<CellPrompt> {
        let mut asking = CellHelp { settings, asked: Vec::new() };
        self.cells(&mut asking);
        asking.asked
    }
}
