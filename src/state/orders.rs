//! What the referee and players ask of a month: orders and entered dice.

use crate::base::{BuildingTypeId, Hex, Name, Owner, RealmId, RowId, Stock, Text, TroopTypeId, words};
use crate::dice::{RollName, subject_key};
use crate::rules::{Consequences, Field, Stance};

words! {
    OrderKind {
        Assign = "Assign",
        Invest = "Invest",
        Gain = "Gain",
        Lose = "Lose",
        Boon = "Boon",
        Explore = "Explore",
        Survey = "Survey",
        HireExplorer = "Hire explorer",
        Attack = "Attack",
        Claim = "Claim",
        Build = "Build",
        Research = "Research",
        Recruit = "Recruit",
        Levy = "Levy",
        Disband = "Disband",
        Resolve = "Resolve",
        Send = "Send",
        Adventure = "Adventure",
        Ruling = "Ruling",
    }
}

/// An Amount that may be `all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quota {
    All,
    Number(i64),
}

impl Quota {
    /// The amount asked for, where "all" means `all`.
    pub fn or_all(self, all: i64) -> i64 {
        match self {
            Self::All => all,
            Self::Number(number) => number,
        }
    }

    pub fn at_most(self, most: i64) -> i64 {
        self.or_all(most).min(most)
    }
}

/// An order's cells as typed, kept so that a Repeat order is written back unchanged.
#[derive(Clone, Debug, Default)]
pub struct OrderForm {
    pub row: RowId,
    pub kind: OrderKind,
    pub hex: Option<Hex>,
    pub amount: Option<Quota>,
    pub unit: Option<Name>,
    pub detail: Text,
    pub repeats: bool,
    pub note: Text,
}

#[derive(Clone, Debug)]
pub struct Order {
    pub form: OrderForm,
    pub action: Action,
}

/// Units, features and events stay names, since an earlier order may make the unit and a
/// wrong guess at a feature is the game's business, not an error.
#[derive(Clone, Debug)]
pub enum Action {
    Assign { hex: Hex, workers: Quota },
    Invest { lots: Quota },
    Gain { hex: Hex, families: Quota },
    Lose { hex: Hex, families: Quota },
    Boon { hex: Hex },
    Explore { hex: Hex, unit: Name, men: Quota, stance: Stance },
    Survey { hex: Hex },
    HireExplorer { hex: Hex },
    Attack { hex: Hex, unit: Name, men: Quota, feature: Option<Name> },
    Claim { hex: Hex, families: i64, from: Option<Hex> },
    Build { hex: Hex, building: BuildingTypeId },
    Research { field: Field, gold: i64 },
    Recruit { hex: Hex, unit: Name, men: i64, troops: TroopTypeId },
    Levy { hex: Hex, unit: Name, men: i64 },
    Disband { unit: Name, men: Quota },
    Resolve { event: Option<Name>, gold: i64, unit: Option<Name> },
    Send { stock: Stock, amount: i64, to: RealmId },
    Adventure,
    Ruling { consequences: Consequences },
}

/// A row of the Dice sheet.
#[derive(Clone, Debug, Default)]
pub struct EnteredRoll {
    pub row: RowId,
    pub name: RollName,
    pub owner: Option<Owner>,
    pub subject: Text,
    pub result: i64,
}

impl EnteredRoll {
    /// Which rolls the row fixes; a blank part matches any.
    pub fn key(&self) -> (RollName, Option<Owner>, Option<String>) {
        (self.name, self.owner, (!self.subject.is_empty()).then(|| subject_key(&self.subject)))
    }
}

/// An order or purchase row that could not be understood, and is refused in a lenient run.
#[derive(Clone, Debug)]
pub struct Unreadable {
    pub row: RowId,
    pub owner: Option<Owner>,
    pub is_purchase: bool,
    /// It may be a Ruling, or hold something else that the player mustn't read.
    pub is_secret: bool,
    /// The row's cells, so that the Log keeps what was typed.
    pub typed: Text,
    pub why: Text,
}
