//! Parses a price, such as "200 gold; 5 Iron".

use std::str::FromStr;

use super::amount::Amount;
use super::thing::Thing;
use crate::base::{Code, Fault, Hundredths, Name, Stock, Stocks, Text, normalise, tidy};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Price {
    /// The price as it was typed, with its parts tidied and joined by "; ".
    pub words: Text,
    pub stocks: Stocks<Hundredths>,
    /// The items to be paid, with the amount of each. An amount may have decimals, as when one ingot arms four men.
    pub items: Vec<(Name, Hundredths)>,
}

impl Price {
    pub const EXAMPLE: &str =
        "write it like \"200 gold; 5 Spear\", in gold, subsistence, resource or items on Equipment";

    pub fn is_free(&self) -> bool {
        let mut amounts = self.stocks.values().chain(self.items.iter().map(|&(_, amount)| amount));
        amounts.all(|amount| amount == Hundredths::ZERO)
    }

    fn add(&mut self, part: &str) -> Result<(), Fault> {
        let wrong = |complaint| Err(Fault::about_value(Code::NotAPrice, part, complaint, Self::EXAMPLE));
        let key = normalise(part);
        let (amount, thing) = match key.trim_end_matches('.') {
            "free" | "nothing" | "0" => return Ok(()),
            key => {
                let in_gp = key.strip_suffix("gp").map(|amount| (amount, "gp"));
                key.split_once(' ').or(in_gp).unwrap_or((key, ""))
            }
        };
        match (Amount::read(amount), Thing::called(thing)) {
            (Ok(Amount::Rolled(_)), _) => return wrong("has dice, but a price is known before it is paid"),
            (Err(_), _) => {
                return wrong("doesn't begin with a number from 0 to 1,000,000,000,000 and then a space");
            }
            (_, Thing::Named(name)) if name.key().is_empty() => return wrong("doesn't say what is paid"),
            (_, Thing::Men | Thing::Stock(Stock::Families)) => {
                return wrong("is people, who can't be paid with");
            }
            (Ok(Amount::Fixed(number)), Thing::Named(name)) => self.items.push((name, number)),
            (Ok(Amount::Fixed(number)), Thing::Stock(stock)) => match number.as_whole() {
                Some(_) => self.stocks[stock] = self.stocks[stock] + number,
                None => return wrong("is not a whole number"),
            },
        }
        Ok(())
    }
}

impl FromStr for Price {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let lines: Vec<String> = text.split('\n').map(tidy).collect();
        let parts: Vec<String> =
            lines.iter().flat_map(|line| line.split(';')).map(tidy).filter(|part| !part.is_empty()).collect();
        let mut price = Self { words: parts.join("; ").into(), ..Self::default() };
        parts.iter().try_for_each(|part| price.add(part)).map(|()| price)
    }
}
