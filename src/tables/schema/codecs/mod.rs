//! A codec reads and writes one kind of cell. Every unusual spelling that a cell may have is handled here.

mod codec;
mod course;
mod dates;
mod game;
mod lexicon;
mod loose_lexicon;
mod number_spelling;
mod numbers;
mod order_word;
mod retelling;
#[cfg(test)]
mod tests;
mod words;

pub use codec::{CellKind, Choices, Codec, CodecResult, Shape};
pub use course::CourseCodec;
pub use dates::{Day, MonthOfYear, Year, YearAndMonth};
pub use game::{
    AmountCodec, ConditionsCodec, ConsequencesCodec, DiceCodec, DiceThrown, HEXES_SHEET, HexList, HexNumber,
    HexOnMap, PriceCodec, QuantityCodec, TraitList, WeightCodec,
};
pub use lexicon::{OrderLexicon, ParcelCodec};
pub use loose_lexicon::LooseLexicon;
pub use numbers::{Decimal, Points, Share, TallyCodec, UpTo, Whole};
pub use order_word::{ORDER_NAMES_SHEET, OrderWord};
pub use retelling::RetellingCodec;
pub use words::{
    AnyName, AnyProse, Flag, GiverName, Label, Labels, Listed, Loosely, NameList, OneLine, OneOf, OwnerName,
    Prose, Raw, WordOr, YesOrNo,
};
