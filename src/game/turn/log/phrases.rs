//! Turns of phrase that many sentences share.

use crate::base::{Name, Stock, count, shortened, thousands};
use crate::game::state::{REFEREE, Ware};

pub fn families(number: i64) -> String {
    count(number, "family", "families")
}

pub fn men(number: i64) -> String {
    count(number, "man", "men")
}

pub fn months(number: i64) -> String {
    count(number, "month", "months")
}

/// "once", "twice", "3 times".
pub fn times(number: i64) -> String {
    match number {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{} times", thousands(number)),
    }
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
pub fn then(text: &str) -> String {
    match text.trim() {
        "" => String::new(),
        text if text.ends_with(char::is_alphanumeric) => format!(" {text}."),
        text => format!(" {text}"),
    }
}

/// " (did you mean "Guard"?)", if any name is near.
pub fn perhaps(near: Option<&Name>) -> String {
    near.map(|near| format!(" (did you mean \"{near}\"?)")).unwrap_or_default()
}

/// "200 gold", "10 × Spear".
pub fn wares_in_words(amount: i64, ware: &Ware) -> String {
    match ware {
        Ware::Stock(stock) => amount_of(amount, *stock),
        Ware::Item(item) => format!("{} × {item}", thousands(amount)),
    }
}

/// A letter's From or To, within a sentence.
pub fn addressed(name: &Name) -> String {
    if name.key().is_empty() || name.is(REFEREE) {
        "the referee".into()
    } else {
        shortened(name.as_str(), 200)
    }
}
