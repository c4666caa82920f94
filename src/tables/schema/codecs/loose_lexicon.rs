//! This file reads the words of an order that has failed to read exactly, allowing the looser spellings of O3.

use std::cell::RefCell;

use super::codec::{Codec, CodecResult};
use super::game::HexOnMap;
use super::lexicon::OrderLexicon;
use crate::base::{Code, Fault, Hex, Name, RealmId, Stock, Word, loose_key, quoted, tidy};
use crate::formats::grid::Value;
use crate::game::knowledge::KnownNames;
use crate::game::rules::Rules;
use crate::game::state::{EVERYONE, Listing, REFEREE, Registered};
use crate::game::turn::orders::common::Lexicon;
use crate::tables::schema::loose::{only_meaning, only_meaning_labelled, only_name, only_word};

/// A [`Lexicon`] that matches a word loosely if it has no exact meaning, but only with names that the giver knows.
pub struct LooseLexicon<'a> {
    pub exact: OrderLexicon<'a>,
    /// The giver's capital, if the giver is a realm that has one.
    capital: Option<Hex>,
    /// The realms that have been found by their players' names though the giver has never met them, with those names.
    pub strangers: RefCell<Vec<(RealmId, Name)>>,
}

/// Returns the exact reading, unless that found nothing and there is a loose one.
fn or_loosely<T>(exact: CodecResult<T>, loose: impl FnOnce() -> Option<CodecResult<T>>) -> CodecResult<T> {
    match exact {
        Err(fault) if fault.code != Code::AmbiguousName && !fault.is_echo => loose().unwrap_or(Err(fault)),
        exact => exact,
    }
}

impl<'a> LooseLexicon<'a> {
    pub fn new(exact: OrderLexicon<'a>, capital: Option<Hex>) -> Self {
        Self { exact, capital, strangers: RefCell::default() }
    }

    fn known(&self) -> &'a KnownNames {
        (self.exact.known)()
    }

    fn hex_named(&self, typed: &str) -> Option<CodecResult<Hex>> {
        let label = |name: &Name, hex: &Hex| format!("{name} ({})", self.exact.context.grid.label(*hex));
        let named =
            only_meaning_labelled(typed, self.known().hexes.iter().map(|(name, hex)| (name, *hex)), label);
        let is_capital = ["capital", "mycapital", "ourcapital"].contains(&&*loose_key(typed));
        named.or(if is_capital { self.capital.map(Ok) } else { None })
    }

    /// Reads a hex's number with its name before or after it, like "0608 Fenstead". The two must agree.
    fn hex_numbered_and_named(&self, typed: &str) -> Option<CodecResult<Hex>> {
        let splits = [typed.split_once(' '), typed.rsplit_once(' ').map(|(name, number)| (number, name))];
        splits.into_iter().flatten().find_map(|(number, name)| {
            let number = Value::text(number.trim_matches(['(', ')', ',', ':']));
            let hex = HexOnMap.read(&number, self.exact.context).ok()?;
            let own = self.known().hexes.iter().filter(|(_, named)| *named == hex).map(|(name, _)| name);
            if only_name(name, own).is_some() {
                return Some(Ok(hex));
            }
            let other = self.hex_named(name)?.ok()?;
            if other == hex {
                return Some(Ok(hex));
            }
            let [hex, other] = [hex, other].map(|hex| self.exact.context.grid.label(hex));
            let complaint = format!("could mean {hex} or {other}");
            Some(Err(Fault::about_value(
                Code::AmbiguousName,
                typed,
                &complaint,
                "type only the hex's number",
            )))
        })
    }

    /// Lists the realms that the giver knows, by their names and their players', and the others by their players' alone.
    fn realms(&self) -> impl Iterator<Item = (&'a Name, RealmId)> {
        let KnownNames { realms, strangers, .. } = self.known();
        let context = self.exact.context;
        let named = realms.iter().map(|&(realm, _)| (context.name(realm), realm));
        let played = realms.iter().filter_map(|(realm, player)| Some((player.as_ref()?, *realm)));
        named.chain(played).chain(strangers.iter().map(|(realm, player)| (player, *realm)))
    }

    fn stranger(&self, realm: RealmId) -> Option<&'a (RealmId, Name)> {
        self.known().strangers.iter().find(|(stranger, _)| *stranger == realm)
    }
}

impl Lexicon for LooseLexicon<'_> {
    fn rules(&self) -> &Rules {
        self.exact.rules()
    }

    fn hex(&self, typed: &str) -> CodecResult<Hex> {
        or_loosely(self.exact.hex(typed), || {
            let typed = tidy(typed);
            let bare = typed.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("hex"));
            let mut spellings = [typed.as_str()].into_iter().chain(bare.map(|(_, rest)| rest));
            spellings.find_map(|typed| self.hex_named(typed).or_else(|| self.hex_numbered_and_named(typed)))
        })
    }

    fn name(&self, typed: &str) -> CodecResult<Name> {
        self.exact.name(typed)
    }

    fn word<W: Word>(&self, typed: &str, what: &'static str) -> CodecResult<W> {
        or_loosely(self.exact.word(typed, what), || only_word(typed))
    }

    fn listed<I: Registered>(&self, typed: &str) -> CodecResult<I> {
        or_loosely(self.exact.listed(typed), || {
            let known = self.known();
            let is_known = |&(name, _): &(&Name, I)| match I::LISTING {
                Listing::Realms => self.realms().any(|(known, _)| known == name),
                Listing::Corporations => known.corporations.contains(name),
                Listing::Voyages => known.voyages.contains(name),
                listing => !known.unseen_types.contains(&(listing, name.clone())),
            };
            only_meaning(typed, self.exact.context.loose_candidates(typed).into_iter().filter(is_known))
        })
    }

    fn realm(&self, typed: &str) -> CodecResult<RealmId> {
        or_loosely(self.exact.realm(typed), || {
            let label = |_: &Name, &realm: &RealmId| {
                quoted(self.stranger(realm).map_or(self.exact.context.name(realm), |(_, player)| player))
            };
            let found = only_meaning_labelled(typed, self.realms(), label)?;
            self.strangers
                .borrow_mut()
                .extend(found.iter().filter_map(|&realm| self.stranger(realm)).cloned());
            Some(found)
        })
    }

    fn addressee(&self, typed: &str) -> CodecResult<Name> {
        or_loosely(self.exact.addressee(typed), || {
            let KnownNames { corporations, correspondents, .. } = self.known();
            let players = self.exact.context.players.iter().map(|(player, _)| player);
            let words = [EVERYONE, REFEREE].map(Name::new);
            let names: Vec<&Name> = self
                .realms()
                .map(|(name, _)| name)
                .chain(players)
                .chain(corporations)
                .chain(correspondents)
                .collect();
            let to = typed.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("to"));
            let mut spellings = [typed].into_iter().chain(to.map(|(_, rest)| rest));
            spellings.find_map(|typed| only_name(typed, names.iter().copied().chain(&words)))
        })
    }

    fn item(&self, typed: &str) -> CodecResult<Name> {
        or_loosely(self.exact.item(typed), || only_name(typed, &self.known().stores))
    }

    fn count(&self, typed: &str) -> CodecResult<i64> {
        self.exact.count(typed)
    }

    fn everyday_stock(&self, typed: &str) -> Option<Stock> {
        match &*loose_key(typed) {
            _ if typed.contains('?') => None,
            "gold" | "goldpieces" | "gp" => Some(Stock::Gold),
            "subsistence" | "food" => Some(Stock::Subsistence),
            "resource" | "resources" => Some(Stock::Resource),
            _ => None,
        }
    }
}
