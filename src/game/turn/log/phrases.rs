//! Holds the phrases that many of the Log's sentences share.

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

/// Words a number of times, as in "once", "twice" or "3 times".
pub fn times(number: i64) -> String {
    match number {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{} times", thousands(number)),
    }
}

/// Words an amount of a stock, as in "200 gold", "35 Subsistence" or "1 family".
pub fn amount_of(number: i64, stock: Stock) -> String {
    match stock {
        Stock::Gold => format!("{} gold", thousands(number)),
        Stock::Families => families(number),
        _ => format!("{} {stock}", thousands(number)),
    }
}

/// Prepares text that someone typed to follow one of the Log's sentences: adds a space, and a full stop if needed.
pub fn trailing_text(text: &str) -> String {
    match text.trim() {
        "" => String::new(),
        text if text.ends_with(char::is_alphanumeric) => format!(" {text}."),
        text => format!(" {text}"),
    }
}

/// Returns a suggestion such as ` (did you mean "Guard"?)`, or an empty string if no name is near.
pub fn did_you_mean(near: Option<&Name>) -> String {
    near.map(|near| format!(" (did you mean \"{near}\"?)")).unwrap_or_default()
}

/// Words an amount of a stock or an item, as in "200 gold" or "10 × Spear".
pub fn wares_in_words(amount: i64, ware: &Ware) -> String {
    match ware {
        Ware::Stock(stock) => amount_of(amount, *stock),
        Ware::Item(item) => format!("{} × {item}", thousands(amount)),
    }
}

/// Words a letter's From or To for use within a sentence. A blank name means the referee.
pub fn addressed(name: &Name) -> String {
    if name.key().is_empty() || name.is(REFEREE) {
        "the referee".into()
    } else {
        shortened(name.as_str(), 200)
    }
}
