//! Reads an order's Detail as the campaign's reader will, but suggests only names that the player knows.

use crate::base::{Code, Fault, Hex, Name, RealmId, Stock, Word, suggest};
use crate::formats::grid::Value;
use crate::game::knowledge::KnownWorld;
use crate::game::rules::Rules;
use crate::game::state::{Listing, Registered, names_in, referees_types};
use crate::game::turn::orders::common::Lexicon;
use crate::tables::schema::codecs::{Codec, CodecResult, HexNumber, LooseLexicon};

pub struct PlayerLexicon<'a> {
    pub reader: LooseLexicon<'a>,
    pub known: &'a KnownWorld,
}

impl PlayerLexicon<'_> {
    /// Replaces the cure for an unknown name with one that suggests only names that the player knows.
    fn resuggest(&self, fault: Fault, typed: &str, listing: Listing) -> Fault {
        if fault.code != Code::UnknownName {
            return fault;
        }
        let KnownWorld { state, rules, .. } = self.known;
        let names = match listing {
            // A realm that the player remembers may no longer exist, so the typed name is never suggested.
            Listing::Realms => {
                self.known.trading_partners().filter(|&name| *name != Name::new(typed)).cloned().collect()
            }
            Listing::Voyages => state.voyages.iter().map(|voyage| voyage.name.clone()).collect(),
            other => names_in(rules)
                .find(|&(listing, _)| listing == other)
                .map(|(_, names)| names)
                .unwrap_or_default(),
        };
        let is_public = |name: &&Name| !referees_types(rules).any(|secret| secret == (listing, *name));
        let names: Vec<&str> = names.iter().filter(is_public).map(Name::as_str).collect();
        Fault { cure: suggest(typed, &names, "check how the name is spelt"), ..fault }
    }
}

impl Lexicon for PlayerLexicon<'_> {
    fn rules(&self) -> &Rules {
        &self.known.rules
    }

    /// Reads a hex's number without checking that it is on the map, so that the words after it are read too.
    fn hex(&self, typed: &str) -> CodecResult<Hex> {
        HexNumber.read(&Value::text(typed), self.reader.exact.context).or_else(|_| self.reader.hex(typed))
    }

    fn name(&self, typed: &str) -> CodecResult<Name> {
        self.reader.name(typed)
    }

    fn word<W: Word>(&self, typed: &str, what: &'static str) -> CodecResult<W> {
        self.reader.word(typed, what)
    }

    fn listed<I: Registered>(&self, typed: &str) -> CodecResult<I> {
        self.reader.listed(typed).map_err(|fault| self.resuggest(fault, typed, I::LISTING))
    }

    fn realm(&self, typed: &str) -> CodecResult<RealmId> {
        self.reader.realm(typed).map_err(|fault| self.resuggest(fault, typed, Listing::Realms))
    }

    fn addressee(&self, typed: &str) -> CodecResult<Name> {
        self.reader.addressee(typed)
    }

    fn item(&self, typed: &str) -> CodecResult<Name> {
        self.reader.item(typed)
    }

    fn count(&self, typed: &str) -> CodecResult<i64> {
        self.reader.count(typed)
    }

    fn everyday_stock(&self, typed: &str) -> Option<Stock> {
        self.reader.everyday_stock(typed)
    }
}
