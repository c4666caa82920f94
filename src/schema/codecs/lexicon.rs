//! Lends the codecs to the orders, for the words in a Detail.

use super::codec::{Codec, Read};
use super::game::HexOnMap;
use super::words::{Label, OneOf};
use crate::base::{Hex, Name, Word};
use crate::grid::Value;
use crate::schema::context::Context;
use crate::state::Registered;
use crate::turn::ordering::Lexicon;

impl Lexicon for Context {
    fn hex(&self, typed: &str) -> Read<Hex> {
        HexOnMap.read(&Value::text(typed), self)
    }

    fn name(&self, typed: &str) -> Read<Name> {
        Label::FREE.read(&Value::text(typed), self)
    }

    fn word<W: Word>(&self, typed: &str, what: &'static str) -> Read<W> {
        OneOf::called(what).read(&Value::text(typed), self)
    }

    fn listed<I: Registered>(&self, typed: &str) -> Read<I> {
        self.find(typed)
    }
}
