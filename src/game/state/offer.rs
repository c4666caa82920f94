//! These types hold what realms trade, and the offers that are still open (rules D1 to D4).

use crate::base::{Hex, HexGrid, Name, RealmId, RowId, Stock, Word};

/// Something that realms can send or trade in an amount. Families are never a ware.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ware {
    Stock(Stock),
    /// An item that is kept in a realm's Stores.
    Item(Name),
}

impl Default for Ware {
    fn default() -> Self {
        Self::Stock(Stock::Gold)
    }
}

impl Ware {
    /// Returns the ware's name as it is written in an order.
    pub fn word(&self) -> String {
        match self {
            Self::Stock(stock) => stock.word().to_lowercase(),
            Self::Item(item) => item.to_string(),
        }
    }
}

/// What one side of a deal gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Parcel {
    #[default]
    Nothing,
    Wares(i64, Ware),
    Hex(Hex),
}

impl Parcel {
    /// Returns the parcel as it is typed in an order, such as "2000 gold", "hex 0503" or "nothing".
    pub fn spelt(&self, grid: HexGrid) -> String {
        match self {
            Self::Nothing => "nothing".into(),
            // The × keeps the amount apart from the item's name, which may itself begin with a digit.
            Self::Wares(amount, Ware::Item(item)) => format!("{amount} × {item}"),
            Self::Wares(amount, ware) => format!("{amount} {}", ware.word()),
            Self::Hex(hex) => format!("hex {}", grid.label(*hex)),
        }
    }

    pub fn hex(&self) -> Option<Hex> {
        if let Self::Hex(hex) = *self { Some(hex) } else { None }
    }
}

/// An offer that one realm has made to another, which is a row of the Offers sheet.
#[derive(Clone, Debug, Default)]
pub struct StandingOffer {
    pub row: RowId,
    pub from: RealmId,
    pub to: RealmId,
    /// The offer's number. Each pair of realms has its own count, so the number reveals nothing of others' trade.
    pub number: i64,
    pub gives: Parcel,
    pub asks: Parcel,
    /// The months for which the offer still stands. It is `None` until the offer has been shown in a report.
    pub months_left: Option<i64>,
    /// Whether the offer has been in a report, and so can be accepted (D2).
    pub is_shown: bool,
}

impl StandingOffer {
    /// Returns the key in whose order offers are kept and settled (D3).
    pub fn key(&self) -> (RealmId, RealmId, i64) {
        (self.from, self.to, self.number)
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        self.gives.hex().into_iter().chain(self.asks.hex())
    }
}
