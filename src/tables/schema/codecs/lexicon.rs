//! This file lets an order read the words of its Detail with the codecs, using the names that the order's giver knows.

use std::cell::Cell;

use super::codec::{Codec, CodecResult};
use super::game::HexOnMap;
use super::numbers::Whole;
use super::words::{Label, OneOf};
use crate::base::{Code, CorporationId, Fault, Hex, Name, RealmId, Word, joined, nearest, suggest, tidy};
use crate::formats::grid::Value;
use crate::game::knowledge::KnownNames;
use crate::game::rules::Rules;
use crate::game::state::{EVERYONE, Listing, Parcel, REFEREE, Registered, referees_types};
use crate::game::turn::orders::common::{Lexicon, wares};
use crate::tables::schema::context::Context;

/// The [`Lexicon`] with which an order's cells are read, which has the names that the order's giver knows.
pub struct OrderLexicon<'a> {
    pub context: &'a Context,
    rules: &'a Rules,
    /// Returns the names that the giver knows. It is called lazily, because few orders need more than `context` has.
    pub(super) known: &'a dyn Fn() -> &'a KnownNames,
    /// Whether a hex was found by its name or a realm by its player's. Such a name may mean another in a later month.
    pub used_an_alias: Cell<bool>,
    /// Whether the order repeats. If so, a type that has since lost its price is accepted here and refused in play.
    pub is_standing_order: bool,
}

impl<'a> OrderLexicon<'a> {
    pub fn new(context: &'a Context, rules: &'a Rules, known: &'a dyn Fn() -> &'a KnownNames) -> Self {
        Self { context, rules, known, used_an_alias: Cell::new(false), is_standing_order: false }
    }

    /// Returns the only match for `typed`, or `None` if there is none. Several matches are a fault, whose cure is
    /// `cure` followed by the `label` of each.
    fn only_match<T: Copy>(
        &self,
        typed: &str,
        all: &[T],
        cure: &str,
        label: impl Fn(T) -> String,
    ) -> Option<CodecResult<T>> {
        self.used_an_alias.set(self.used_an_alias.get() || all.len() == 1);
        match *all {
            [] => None,
            [only] => Some(Ok(only)),
            _ => {
                let cure = format!("{cure} {}", joined(all.iter().take(10).copied().map(label), "or"));
                Some(Err(Fault::about_value(Code::AmbiguousName, typed, "could mean more than one", cure)))
            }
        }
    }

    pub fn hex_named(&self, typed: &str) -> Option<CodecResult<Hex>> {
        let name = Name::new(typed);
        let grid = self.context.grid;
        // A report writes a hex as "Tin Howe (0504)", and people copy that form.
        let is_match = |(own, hex): &&(Name, Hex)| {
            let rest = name.key().strip_prefix(own.key());
            *own == name || rest.is_some_and(|rest| rest == format!(" ({})", grid.label(*hex)))
        };
        let hexes: Vec<Hex> = (self.known)().hexes.iter().filter(is_match).map(|&(_, hex)| hex).collect();
        self.only_match(typed, &hexes, "type the hex's number:", |hex| grid.label(hex))
    }

    /// Finds a letter's addressee. A typo gets suggestions only from names that the letter's writer knows.
    fn find_addressee(&self, typed: &str) -> CodecResult<Name> {
        let context = self.context;
        let name = self.name(typed)?;
        if name.is(REFEREE) || name.is("the referee") {
            return Ok(Name::new(REFEREE));
        }
        if let Ok(realm) = context.find::<RealmId>(typed) {
            return Ok(context.name(realm).clone());
        }
        if let Ok(corporation) = context.find::<CorporationId>(typed) {
            return Ok(context.name(corporation).clone());
        }
        let known = (self.known)();
        let everyone = Name::new(EVERYONE);
        let players = context
            .players
            .iter()
            .map(|(player, _)| player)
            .chain(known.realms.iter().filter_map(|(_, player)| player.as_ref()));
        if let Some(found) = players.chain(&known.correspondents).chain([&everyone]).find(|&it| *it == name) {
            return Ok(found.clone());
        }
        let realms = known.realms.iter().map(|&(realm, _)| context.name(realm));
        let mut names: Vec<&str> = realms.chain(&known.correspondents).map(Name::as_str).collect();
        names.sort();
        names.dedup();
        names.extend([EVERYONE, REFEREE]);
        let cure = suggest(typed, &names, "put whom it is to under Detail, and the letter under Note");
        let complaint = format!("is not a player, a corporation or {}", Listing::Realms.what());
        let may_be_a_stranger = nearest(typed, names).is_none();
        Err(Fault { may_be_a_stranger, ..Fault::about_value(Code::UnknownName, typed, &complaint, cure) })
    }
}

impl Lexicon for OrderLexicon<'_> {
    fn rules(&self) -> &Rules {
        self.rules
    }

    fn hex(&self, typed: &str) -> CodecResult<Hex> {
        // A name is tried before a number that has a word in it, since a hex may be called "Hex 12".
        let numbered = HexOnMap.read(&Value::text(typed), self.context);
        if numbered.is_ok() && !typed.contains(char::is_alphabetic) {
            return numbered;
        }
        self.hex_named(typed).unwrap_or(numbered)
    }

    fn name(&self, typed: &str) -> CodecResult<Name> {
        Label::FREE.read(&Value::text(typed), self.context)
    }

    fn word<W: Word>(&self, typed: &str, what: &'static str) -> CodecResult<W> {
        OneOf::called(what).read(&Value::text(typed), self.context)
    }

    fn listed<I: Registered>(&self, typed: &str) -> CodecResult<I> {
        let found = self.context.find(typed)?;
        let named = (I::LISTING, self.context.name(found));
        let is_unseen = referees_types(self.rules).any(|secret| secret == named)
            && (self.known)().unseen_types.iter().any(|(listing, name)| (*listing, name) == named);
        if is_unseen && !self.is_standing_order {
            // A player may see the cause, so it is worded as for a name that doesn't exist.
            let cure = format!(
                "it has no price on {}, which keeps it from players: give it one, or delete this row",
                I::LISTING.sheet()
            );
            return Err(Fault::about_value(
                Code::UnknownName,
                typed,
                &format!("is not {}", I::LISTING.what()),
                cure,
            ));
        }
        Ok(found)
    }

    fn realm(&self, typed: &str) -> CodecResult<RealmId> {
        self.context.find(typed).or_else(|fault| {
            let player = Some(Name::new(typed));
            let theirs = (self.known)().realms.iter().filter(|(_, held_by)| *held_by == player);
            let realms: Vec<RealmId> = theirs.map(|&(realm, _)| realm).collect();
            self.only_match(typed, &realms, "name the realm:", |realm| self.context.name(realm).to_string())
                .unwrap_or(Err(fault))
        })
    }

    fn addressee(&self, typed: &str) -> CodecResult<Name> {
        self.find_addressee(typed).or_else(|fault| {
            let name = Name::new(typed);
            let meant = match name.key().strip_prefix("to ").unwrap_or(name.key()) {
                "gm" | "dm" | "ref" => REFEREE,
                "all" | "everybody" | "all players" => EVERYONE,
                other => other,
            };
            self.find_addressee(meant).map_err(|_| fault)
        })
    }

    fn item(&self, typed: &str) -> CodecResult<Name> {
        let KnownNames { stores, equipment, .. } = (self.known)();
        let name = self.name(typed)?;
        let find = |key: &str| stores.iter().chain(equipment).find(|item| item.key() == key).cloned();
        let spellings = ["", "s", "es"].into_iter().filter_map(|plural| name.key().strip_suffix(plural));
        spellings.filter_map(find).next().ok_or_else(|| {
            let wares: Vec<&str> = wares::STOCKS.into_iter().chain(stores.iter().map(Name::as_str)).collect();
            let cure = if typed.starts_with(|c: char| c.is_ascii_digit()) {
                "put the number under Amount; a hex is written like \"hex 0503\"".into()
            } else {
                suggest(typed, &wares, "use gold, subsistence, resource or an item in Stores")
            };
            Fault::about_value(Code::UnknownWord, typed, "is neither a stock nor an item in Stores", cure)
        })
    }

    fn count(&self, typed: &str) -> CodecResult<i64> {
        Whole::COUNT.read(&Value::text(typed), self.context)
    }
}

/// The codec for one side of an offer, like "200 gold", "10 Spear", "hex 0503" or "nothing".
pub struct ParcelCodec;

impl Codec for ParcelCodec {
    type Item = Parcel;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Parcel> {
        // A stored offer is parsed from its text alone, with no rules and no known names.
        let known = KnownNames::default();
        wares::parcel_as_stored(
            &tidy(&cell.shown()),
            &OrderLexicon::new(context, &Rules::default(), &|| &known),
        )
    }

    fn write(&self, parcel: &Parcel, context: &Context) -> Value {
        Value::text(parcel.spelt(context.grid))
    }
}
