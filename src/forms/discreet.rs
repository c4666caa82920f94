//! Understands a Detail as the reader will, but offers as a cure only names that the player knows.

use crate::base::{Hex, Name, Word};
use crate::fault::{Fault, suggest};
use crate::grid::Value;
use crate::knowledge::KnownWorld;
use crate::schema::codecs::{Codec, HexNumber, Read};
use crate::schema::context::Context;
use crate::state::{Listing, Registered, names_in};
use crate::turn::ordering::Lexicon;

pub struct Discreet<'a> {
    pub context: &'a Context,
    pub known: &'a KnownWorld,
}

impl Lexicon for Discreet<'_> {
    /// Whether it is on the map is not asked, so that the words after it are read too.
    fn hex(&self, typed: &str) -> Read<Hex> {
        HexNumber.read(&Value::text(typed), self.context)
    }

    fn name(&self, typed: &str) -> Read<Name> {
        Lexicon::name(self.context, typed)
    }

    fn word<W: Word>(&self, typed: &str, what: &'static str) -> Read<W> {
        self.context.word(typed, what)
    }

    fn listed<I: Registered>(&self, typed: &str) -> Read<I> {
        let KnownWorld { state, rules, realm_names, .. } = self.known;
        self.context.find(typed).map_err(|fault| {
            let names = match I::LISTING {
                // One that they remember may be gone.
                Listing::Realms => {
                    realm_names.iter().filter(|&name| *name != Name::new(typed)).cloned().collect()
                }
                Listing::Voyages => state.voyages.iter().map(|voyage| voyage.name.clone()).collect(),
                other => names_in(rules)
                    .find(|&(listing, _)| listing == other)
                    .map(|(_, names)| names)
                    .unwrap_or_default(),
            };
            let names: Vec<&str> = names.iter().map(Name::as_str).collect();
            Fault { cure: suggest(typed, &names, "check how the name is spelt"), ..fault }
        })
    }
}
