//! What happened, as data. Each file here holds one subject's news and the sentences for it.

mod economy;
mod events;
mod expeditions;
mod growth;
mod morale;
mod orders;
mod refusals;
mod rolls;
mod voyages;

pub use economy::{EconomyNews, HexYield};
pub use events::{EventNews, effect_in_words};
pub use expeditions::{ExpeditionNews, Fight, Hireling, Meeting};
pub use growth::GrowthNews;
pub use morale::{Grievance, MoraleNews};
pub use orders::OrderNews;
pub use refusals::Refusal;
pub use rolls::{EventOdds, Rolled, Target};
pub use voyages::{Lot, Skip, VoyageNews, why_checked};

use crate::base::{Hex, Name, Owner, RealmId, RowId, Stock, count, thousands};
use crate::rules::{Rules};
use crate::state::{Phase, State};

/// Whom and where an entry concerns, and the order or purchase behind it.
#[derive(Clone, Copy, Debug, Default)]
pub struct At {
    pub owner: Option<Owner>,
    pub hex: Option<Hex>,
    pub source: RowId,
}

impl At {
    pub fn of(owner: impl Into<Owner>) -> Self {
        Self { owner: Some(owner.into()), ..Self::default() }
    }

    pub fn in_hex(self, hex: Hex) -> Self {
        Self { hex: Some(hex), ..self }
    }

    pub fn from(self, source: RowId) -> Self {
        Self { source, ..self }
    }
}

pub struct Entry {
    pub phase: Phase,
    pub at: At,
    pub news: News,
    pub roll: Option<Box<Rolled>>,
    /// It befell a party of whom nobody came home.
    pub is_untold: bool,
}

macro_rules! news {
    ($($subject:ident($news:ident)),*) => {
        pub enum News {
            /// Only the roll; a later entry says what came of it.
            Roll,
            $($subject($news)),*
        }

        $(impl From<$news> for News {
            fn from(news: $news) -> Self {
                Self::$subject(news)
            }
        })*

        impl Entry {
            pub fn tell(&self, teller: &Teller) -> String {
                let teller = &Teller { at: self.at, ..*teller };
                let roll = self.roll.as_deref();
                match &self.news {
                    News::Roll => roll.map(|roll| roll.tell(teller)).unwrap_or_default(),
                    $(News::$subject(news) => news.tell(&Teller { roll, ..*teller })),*
                }
            }
        }
    };
}

news!(
    Voyage(VoyageNews),
    Order(OrderNews),
    Event(EventNews),
    Expedition(ExpeditionNews),
    Economy(EconomyNews),
    Growth(GrowthNews),
    Morale(MoraleNews)
);

impl Entry {
    /// Whether only the referee may read it.
    pub fn is_secret(&self) -> bool {
        self.is_untold
            || self.at.owner.is_none()
            || self.roll.as_ref().is_some_and(|roll| roll.name.is_secret())
            || matches!(&self.news, News::Order(news) if news.is_secret())
            || matches!(&self.news, News::Event(news) if news.is_secret())
    }
}

/// Puts names to the ids in an entry.
#[derive(Clone, Copy)]
pub struct Teller<'a> {
    pub state: &'a State,
    pub rules: &'a Rules,
    pub at: At,
    roll: Option<&'a Rolled>,
    /// The month is only being rehearsed.
    pub foresees: bool,
}

impl<'a> Teller<'a> {
    pub fn new(state: &'a State, rules: &'a Rules) -> Self {
        Self { state, rules, at: At::default(), roll: None, foresees: false }
    }

    pub fn foreseeing(state: &'a State, rules: &'a Rules) -> Self {
        Self { foresees: true, ..Self::new(state, rules) }
    }

    pub fn about(self, at: At) -> Self {
        Self { at, ..self }
    }

    pub fn who(&self) -> &str {
        self.at.owner.map_or("", |owner| self.state.name_of(owner).as_str())
    }

    fn realm(&self, realm: RealmId) -> &Name {
        &self.state.realms[realm].name
    }

    /// "Saltmouth (0304)" for the realm's own hex. Of any other it may not know the name.
    pub fn hex(&self, hex: Hex) -> String {
        let (land, label) = (&self.state.map[hex], self.state.grid.label(hex));
        let is_own = land.owner.is_some() && land.owner.map(Owner::Realm) == self.at.owner;
        if is_own && !land.name.is_empty() {
            format!("{} ({label})", land.name)
        } else {
            format!("hex {label}")
        }
    }

    /// The entry's hex, or else its realm.
    pub fn here(&self) -> String {
        self.at.hex.map_or_else(|| self.who().to_owned(), |hex| self.hex(hex))
    }

    /// The same, to begin a sentence.
    fn here_first(&self) -> String {
        let here = self.here();
        here.strip_prefix("hex ").map_or_else(|| here.clone(), |label| format!("Hex {label}"))
    }

    /// "14 on d20", for the entry's own roll.
    fn rolled(&self) -> String {
        self.roll.map(Rolled::shown).unwrap_or_default()
    }

    /// That roll's target, with its sum.
    fn target(&self) -> String {
        self.roll.map(|roll| roll.target.tell(self.rules)).unwrap_or_default()
    }
}

pub fn families(number: i64) -> String {
    count(number, "family", "families")
}

fn men(number: i64) -> String {
    count(number, "man", "men")
}

fn months(number: i64) -> String {
    count(number, "month", "months")
}

/// "200 gold", "35 Subsistence", "1 family".
pub fn amount_of(number: i64, stock: Stock) -> String {
    match stock {
        Stock::Gold => format!("{} gold", thousands(number)),
        Stock::Families => families(number),
        _ => format!("{} {stock}", thousands(number)),
    }
}

/// Someone's own words after a sentence of ours, with a full stop if they lack one.
fn then(text: &str) -> String {
    match text.trim() {
        "" => String::new(),
        text if text.ends_with(char::is_alphanumeric) => format!(" {text}."),
        text => format!(" {text}"),
    }
}
