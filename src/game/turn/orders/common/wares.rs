//! Parses the words for what is sent or traded, like "gold", "100 subsistence", "10 Spears" or "hex 0503".

use super::cells::Lexicon;
use crate::base::{Code, Cure, Fault, Hex, Stock, Word, in_thousands, nearest, normalise};
use crate::game::knowledge::KnownWorld;
use crate::game::state::{Parcel, Ware};

pub const STOCKS: [&str; 3] = ["gold", "subsistence", "resource"];
pub const OTHER_SPELLINGS: [(&str, Stock); 2] = [("gp", Stock::Gold), ("resources", Stock::Resource)];

fn stock(typed: &str) -> Option<Stock> {
    let typed = normalise(typed);
    let other = OTHER_SPELLINGS.into_iter().find(|&(word, _)| word == typed).map(|(_, stock)| stock);
    other.or_else(|| Stock::parse(&typed).filter(|&stock| stock != Stock::Families))
}

/// Parses a stock, or an item of the giver's own. A stock wins over an item of the same name.
pub fn own_ware(typed: &str, lexicon: &impl Lexicon) -> Result<Ware, Fault> {
    match stock(typed) {
        Some(stock) => Ok(Ware::Stock(stock)),
        None => lexicon
            .item(typed)
            .map(Ware::Item)
            .or_else(|fault| lexicon.everyday_stock(typed).map(Ware::Stock).ok_or(fault)),
    }
}

/// Parses a ware that is asked of another realm. Its Stores are secret, so any name will do that isn't a clear slip.
fn anothers_ware(typed: &str, lexicon: &impl Lexicon) -> Result<Ware, Fault> {
    own_ware(typed, lexicon).or_else(|fault| {
        let key = normalise(typed);
        let is_slip = !key.contains(' ') && nearest(&key, STOCKS).is_some();
        match key.as_str() {
            "food" => Err(Fault { cure: Cure::did_you_mean("subsistence"), ..fault }),
            "families" | "family" | "men" => Err(fault),
            _ if is_more_than_one(&key) => {
                let cure = "ask for one thing, given once; for two, make two Offers";
                Err(Fault::about_value(Code::UnknownWord, typed, "is more than one thing", cure))
            }
            _ if is_slip => Err(fault),
            _ => lexicon.name(typed).map(Ware::Item),
        }
    })
}

/// Returns true for words like "subsistence and 20 resource" or "gold a month", but not for "Bow and arrows".
fn is_more_than_one(key: &str) -> bool {
    let words: Vec<&str> = key.split(' ').collect();
    words.windows(2).any(|pair| {
        let is_link = ["and", "or", "plus", "&", "+"].contains(&pair[0]) || pair[0].ends_with([',', ';']);
        let is_thing = pair[1].starts_with(|c: char| c.is_ascii_digit()) || pair[1] == "hex";
        let is_rider = ["and", "or", "plus", "a", "per", "each", "every"].contains(&pair[1]);
        is_link && (is_thing || stock(pair[1]).is_some()) || stock(pair[0]).is_some() && is_rider
    })
}

/// Lists the stocks, and the items that the player has in Stores, for a dropdown.
pub fn wares_held(known: &KnownWorld) -> Vec<String> {
    let stores = known.realms.iter().flat_map(|&realm| &known.state.realms[realm].stores);
    let mut items: Vec<_> = stores.filter(|stored| stored.amount > 0).map(|stored| &stored.item).collect();
    items.retain(|item| !known.rules.is_a_count(item));
    items.sort();
    items.dedup();
    STOCKS.into_iter().chain(items.into_iter().map(|item| item.as_str())).map(String::from).collect()
}

/// Parses "hex 0503", "hex Tin Howe" or a hex's name alone. Returns `None` if the words don't try to name a hex.
pub fn hex_in(typed: &str, lexicon: &impl Lexicon) -> Option<Result<Hex, Fault>> {
    if let Some((_, rest)) = typed.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("hex")) {
        return Some(lexicon.hex(rest));
    }
    // A bare number is not taken for a hex, since it could equally be an amount.
    let named = typed.contains(char::is_alphabetic).then(|| lexicon.hex(typed))?;
    (named.as_ref().err().is_none_or(|fault| fault.code == Code::AmbiguousName)).then_some(named)
}

pub fn is_nothing(typed: &str) -> bool {
    typed.eq_ignore_ascii_case("nothing")
}

/// Parses what an Offer asks in return, like "100 gold". The words of `typed` must be separated by single spaces.
pub fn parcel(typed: &str, lexicon: &impl Lexicon) -> Result<Parcel, Fault> {
    parcel_of(typed, lexicon, |ware| anothers_ware(ware, lexicon))
}

/// Parses a parcel on the Offers sheet. Any name will do for an item, since the program stores whatever was offered.
pub fn parcel_as_stored(typed: &str, lexicon: &impl Lexicon) -> Result<Parcel, Fault> {
    parcel_of(typed, lexicon, |ware| {
        stock(ware).map_or_else(|| lexicon.name(ware).map(Ware::Item), |stock| Ok(Ware::Stock(stock)))
    })
}

fn parcel_of(
    typed: &str,
    lexicon: &impl Lexicon,
    ware_of: impl Fn(&str) -> Result<Ware, Fault>,
) -> Result<Parcel, Fault> {
    if is_nothing(typed) {
        return Ok(Parcel::Nothing);
    }
    if let Some(hex) = hex_in(typed, lexicon) {
        return hex.map(Parcel::Hex);
    }
    let (number, ware) = number_and_noun(typed);
    if number.is_empty() || ware.is_empty() {
        let cure = "write it like \"100 subsistence\", \"hex 0503\" or \"nothing\"";
        return Err(Fault::about_value(Code::UnknownWord, typed, "doesn't say how much of what", cure));
    }
    Ok(Parcel::Wares(lexicon.count(number)?, ware_of(ware)?))
}

/// Splits words like "2 000 gold", "2k gold", "200g" or "5 × Spear" into the number and what it counts. Either part may
/// be empty. The words of `typed` must be separated by single spaces.
pub fn number_and_noun(typed: &str) -> (&str, &str) {
    let word = typed.split(' ').next().unwrap_or_default();
    let digits = typed.find(|c: char| !c.is_ascii_digit() && !",.'".contains(c)).unwrap_or(typed.len());
    let first = if in_thousands(word).is_some() { word.len() } else { digits };
    // A number ends at its first space, unless three digits follow: "2 000 gold", but "5 10-foot poles".
    let is_group = |word: &&str| word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_digit());
    let groups =
        typed[first..].strip_prefix(' ').map_or(0, |rest| rest.split(' ').take_while(is_group).count());
    let (number, noun) = typed.split_at(first + 4 * groups);
    if first > 0 && noun.eq_ignore_ascii_case("g") {
        return (number, "gold");
    }
    let noun = noun.trim_start();
    (number, noun.strip_prefix("× ").or(noun.strip_prefix("x ")).unwrap_or(noun))
}

/// Lists the ways to split `typed` around `word`, from the left. There may be several, since a name can hold the word.
pub fn splits_around<'a>(typed: &'a str, word: &'static str) -> impl Iterator<Item = (&'a str, &'a str)> {
    // No name holds the word more often than this, so more splits would only cost time.
    const MOST: usize = 4;
    let parted = typed.match_indices(' ').filter_map(move |(space, _)| {
        let (link, rest) = typed[space + 1..].split_once(' ')?;
        link.eq_ignore_ascii_case(word).then_some((&typed[..space], rest))
    });
    parted.take(MOST)
}

/// Returns the first reading that succeeded, or else the first reading's fault.
pub fn first_ok<T>(readings: impl Iterator<Item = Result<T, Fault>>) -> Option<Result<T, Fault>> {
    readings.reduce(|first, next| if first.is_err() && next.is_ok() { next } else { first })
}
