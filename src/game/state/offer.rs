//! D. What realms trade, and the offers that stand.

use crate::base::{Hex, HexGrid, Name, RealmId, RowId, Stock, Word};

/// What can be counted out and carried. Families never are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ware {
    Stock(Stock),
    /// In Stores.
    Item(Name),
}

impl Default for Ware {
    fn default() -> Self {
        Self::Stock(Stock::Gold)
    }
}

impl Ware {
    /// As an order spells it.
    pub fn word(&self) -> String {
        match self {
            Self::Stock(stock) => stock.word().to_lowercase(),
            Self::Item(item) => item.to_string(),
        }
    }
}

/// One side of a deal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Parcel {
    #[default]
    Nothing,
    Wares(i64, Ware),
    Hex(Hex),
}

impl Parcel {
    /// As it is typed: "2000 gold", "hex 0503" or "nothing".
    pub fn spelt(&self, grid: HexGrid) -> String {
        match self {
            Self::Nothing => "nothing".into(),
            // The sign keeps an item's name apart from the number, whatever it begins with.
            Self::Wares(amount, Ware::Item(item)) => format!("{amount} × {item}"),
            Self::Wares(amount, ware) => format!("{amount} {}", ware.word()),
            Self::Hex(hex) => format!("hex {}", grid.label(*hex)),
        }
    }

    pub fn hex(&self) -> Option<Hex> {
        if let Self::Hex(hex) = *self { Some(hex) } else { None }
    }
}

/// A row of the Offers sheet.
#[derive(Clone, Debug, Default)]
pub struct StandingOffer {
    pub row: RowId,
    pub from: RealmId,
    pub to: RealmId,
    /// Counted between these two realms alone, so that it tells nothing of any other's trade.
    pub number: i64,
    pub gives: Parcel,
    pub asks: Parcel,
    /// None until it is shown.
    pub months_left: Option<i64>,
    /// Whether it has been in a report, and so can be accepted (D2).
    pub is_shown: bool,
}

impl StandingOffer {
    /// Offers are kept, and settled, in this order (D3).
    pub fn key(&self) -> (RealmId, RealmId, i64) {
        (self.from, self.to, self.number)
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        self.gives.hex().into_iter().chain(self.asks.hex())
    }
}
