//! These codecs handle cells that hold text, names and words from a list.

use std::marker::PhantomData;

use super::codec::{CellKind, Choices, Codec, CodecResult, Shape, out_of_range};
use crate::base::{
    Code, CorporationId, Fault, Name, Owner, RealmId, Text, Word, loose_matches, normalise, quoted, suggest,
    tidy,
};
use crate::formats::grid::Value;
use crate::game::state::{Listing, Registered};
use crate::game::turn::ALL_REALMS;
use crate::tables::schema::context::Context;
use crate::tables::schema::{column, loose};

/// The codec for free text. It keeps the text as typed, apart from trimming it and normalising its line endings.
pub struct Prose;

impl Codec for Prose {
    type Item = Text;

    fn read(&self, cell: &Value, _: &Context) -> CodecResult<Text> {
        Ok(match cell {
            Value::Text(text) if text.trim().len() == text.len() && !text.contains('\r') => text.clone(),
            _ => cell.shown().trim().replace("\r\n", "\n").replace('\r', "\n").into(),
        })
    }

    fn write(&self, text: &Text, _: &Context) -> Value {
        Value::text(text.clone())
    }

    fn kind(&self) -> CellKind {
        Shape::Prose.into()
    }
}

/// A [`Prose`] codec that also accepts text which a spreadsheet made a date or an error: no letter stops a month (L3).
pub struct AnyProse;

impl Codec for AnyProse {
    type Item = Text;
    const TAKES_ANYTHING: bool = true;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Text> {
        Prose.read(cell, context)
    }

    fn write(&self, text: &Text, context: &Context) -> Value {
        Prose.write(text, context)
    }

    fn kind(&self) -> CellKind {
        Prose.kind()
    }
}

/// The codec for a letter's sender or addressee. It accepts any cell at all, because no letter stops a month (L3).
pub struct AnyName;

impl Codec for AnyName {
    type Item = Name;
    const TAKES_ANYTHING: bool = true;

    fn read(&self, cell: &Value, _: &Context) -> CodecResult<Name> {
        Ok(Name::new(&cell.as_text()))
    }

    fn write(&self, name: &Name, _: &Context) -> Value {
        Value::text(name.text())
    }

    fn kind(&self) -> CellKind {
        OwnerName.kind()
    }
}

/// The codec for a few words of text, which it tidies onto one line.
pub struct OneLine;

impl Codec for OneLine {
    type Item = Text;

    fn read(&self, cell: &Value, _: &Context) -> CodecResult<Text> {
        Ok(tidy(&cell.as_text()).into())
    }

    fn write(&self, text: &Text, _: &Context) -> Value {
        Value::text(text.clone())
    }
}

/// The codec that passes a cell through unchanged, so that another codec can read it later.
pub struct Raw;

impl Codec for Raw {
    type Item = Value;
    const TAKES_ANYTHING: bool = true;

    fn read(&self, cell: &Value, _: &Context) -> CodecResult<Value> {
        Ok(cell.clone())
    }

    fn write(&self, value: &Value, _: &Context) -> Value {
        value.clone()
    }

    fn kind(&self) -> CellKind {
        Shape::Mixed.into()
    }
}

/// The codec for a name of the user's choosing. Its field is the dropdown that suggests names.
pub struct Label(pub Choices);

impl Label {
    pub const FREE: Self = Self(Choices::Any);
}

impl Codec for Label {
    type Item = Name;

    fn read(&self, cell: &Value, _: &Context) -> CodecResult<Name> {
        let name = Name::new(&cell.as_text());
        if name.as_str().chars().count() > Name::MOST_CHARACTERS {
            return out_of_range(
                cell,
                "is longer than the limit of 1,000 characters for a name",
                "shorten it",
            );
        }
        Ok(name)
    }

    fn write(&self, name: &Name, _: &Context) -> Value {
        Value::text(name.text())
    }

    fn kind(&self) -> CellKind {
        CellKind { shape: Shape::Text, choices: self.0.clone() }
    }
}

/// The codec for one of the words of the enum `W`.
pub struct OneOf<W> {
    /// The phrase that messages use for one of the words, such as "an order".
    what: &'static str,
    dropdown: Option<Choices>,
    word: PhantomData<W>,
}

impl<W> OneOf<W> {
    pub const fn called(what: &'static str) -> Self {
        Self { what, dropdown: None, word: PhantomData }
    }

    /// Makes the dropdown take its words from a sheet's column, since Excel limits an inline list to 255 characters.
    pub fn listed_on(self, sheet: &'static str, column: &'static str) -> Self {
        Self { dropdown: Some(Choices::Column(sheet, column)), ..self }
    }
}

impl<W: Word> Codec for OneOf<W> {
    type Item = W;

    fn read(&self, cell: &Value, _: &Context) -> CodecResult<W> {
        let typed = cell.shown();
        // The American spelling "defense" is too common to be worth a message, so it is accepted.
        let word = W::parse(&typed).or_else(|| W::parse(&normalise(&typed).replace("fense", "fence")));
        word.ok_or_else(|| {
            let cure = suggest(&typed, &W::words(), "pick one from the cell's dropdown");
            Fault::about_value(Code::UnknownWord, cell, &format!("is not {}", self.what), cure)
        })
    }

    fn write(&self, word: &W, _: &Context) -> Value {
        Value::text(word.word())
    }

    fn kind(&self) -> CellKind {
        let choices = self.dropdown.clone().unwrap_or_else(|| Choices::Words(W::words()));
        CellKind { shape: Shape::Text, choices }
    }
}

/// The codec for a word of the enum `W`, which gets its standard spelling, or else any name that the referee chooses.
pub struct WordOr<W>(PhantomData<W>);

impl<W> WordOr<W> {
    pub const ANOTHER: Self = Self(PhantomData);
}

impl<W: Word> Codec for WordOr<W> {
    type Item = Name;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Name> {
        let word = OneOf::<W>::called("").read(cell, context);
        word.map(|word| Name::new(word.word())).or_else(|_| Label::FREE.read(cell, context))
    }

    fn write(&self, name: &Name, context: &Context) -> Value {
        Label::FREE.write(name, context)
    }

    fn kind(&self) -> CellKind {
        CellKind { shape: Shape::Text, choices: Choices::SuggestedWords(W::words()) }
    }
}

/// The codec for several names separated by ";". The names are checked later, once every rule sheet has been read.
pub struct Labels(pub Choices);

impl Codec for Labels {
    type Item = Vec<Name>;

    fn read(&self, cell: &Value, _: &Context) -> CodecResult<Vec<Name>> {
        Ok(cell.shown().split([';', '\n']).map(Name::new).filter(|name| !name.key().is_empty()).collect())
    }

    fn write(&self, names: &Vec<Name>, _: &Context) -> Value {
        Value::text(names.iter().map(Name::as_str).collect::<Vec<_>>().join("; "))
    }

    fn kind(&self) -> CellKind {
        CellKind { shape: Shape::Text, choices: self.0.clone() }
    }
}

pub struct Flag;

impl Flag {
    pub const YES: [&str; 7] = ["yes", "y", "x", "true", "1", "✓", "✔"];
}

impl Codec for Flag {
    type Item = bool;

    fn read(&self, cell: &Value, _: &Context) -> CodecResult<bool> {
        match normalise(&cell.shown()).as_str() {
            typed if Self::YES.contains(&typed) => Ok(true),
            "no" | "n" | "false" | "0" => Ok(false),
            typed => Err(Fault::about_value(
                Code::UnknownWord,
                cell,
                "is neither yes nor no",
                suggest(typed, &["yes", "no"], ""),
            )),
        }
    }

    fn write(&self, &is_set: &bool, _: &Context) -> Value {
        if is_set { Value::text("yes") } else { Value::Empty }
    }

    fn kind(&self) -> CellKind {
        CellKind { shape: Shape::Text, choices: Choices::Words(vec!["yes", "no"]) }
    }
}

/// A [`Flag`] codec that writes false as "no", for a cell in which a blank would mean the default.
pub struct YesOrNo;

impl Codec for YesOrNo {
    type Item = bool;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<bool> {
        Flag.read(cell, context)
    }

    fn write(&self, &is_set: &bool, _: &Context) -> Value {
        Value::text(if is_set { "yes" } else { "no" })
    }

    fn kind(&self) -> CellKind {
        Flag.kind()
    }
}

/// The codec for the name of a row on another sheet, such as a realm's name. It reads the name as that row's id.
pub struct Listed<I>(PhantomData<I>);

impl<I> Listed<I> {
    pub const NAME: Self = Self(PhantomData);
}

impl<I: Registered> Codec for Listed<I> {
    type Item = I;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<I> {
        context.find(&cell.as_text())
    }

    fn write(&self, &id: &I, context: &Context) -> Value {
        Value::text(context.name(id).text())
    }

    fn kind(&self) -> CellKind {
        CellKind { shape: Shape::Text, choices: Choices::Column(I::LISTING.sheet(), I::LISTING.column()) }
    }
}

/// A [`OneOf`] or [`Listed`] codec that also takes a loose spelling of the word or the name, such as "settler".
pub struct Loosely<C>(pub C);

impl<W: Word> Codec for Loosely<OneOf<W>> {
    type Item = W;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<W> {
        self.0.read(cell, context).or_else(|fault| loose::only_word(&cell.shown()).unwrap_or(Err(fault)))
    }

    fn write(&self, word: &W, context: &Context) -> Value {
        self.0.write(word, context)
    }

    fn kind(&self) -> CellKind {
        self.0.kind()
    }
}

impl<I: Registered> Codec for Loosely<Listed<I>> {
    type Item = I;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<I> {
        self.0.read(cell, context).or_else(|fault| context.find_loosely(&cell.shown()).unwrap_or(Err(fault)))
    }

    fn write(&self, id: &I, context: &Context) -> Value {
        self.0.write(id, context)
    }

    fn kind(&self) -> CellKind {
        self.0.kind()
    }
}

/// The codec for the names of several rows on another sheet, separated by semicolons or commas.
pub struct NameList<I>(PhantomData<I>);

impl<I> NameList<I> {
    pub const NAMES: Self = Self(PhantomData);
}

impl<I: Registered> Codec for NameList<I> {
    type Item = Vec<I>;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Vec<I>> {
        let typed = cell.shown();
        // A name may itself contain a comma, so a part is split at its commas only if it is not a name as a whole.
        let names = |part: &str| match context.find(part) {
            Ok(id) => vec![Ok(id)],
            Err(_) => part
                .split(',')
                .filter(|name| !name.trim().is_empty())
                .map(|name| context.find(name))
                .collect(),
        };
        typed.split([';', '\n']).flat_map(names).collect()
    }

    fn write(&self, ids: &Vec<I>, context: &Context) -> Value {
        Value::text(ids.iter().map(|&id| context.name(id).as_str()).collect::<Vec<_>>().join("; "))
    }
}

/// The codec for the name of a realm or a corporation.
pub struct OwnerName;

impl Codec for OwnerName {
    type Item = Owner;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Owner> {
        let typed = cell.shown();
        let as_realm = match context.find(&typed) {
            Ok(realm) => return Ok(Owner::Realm(realm)),
            Err(fault) => fault,
        };
        context.find(&typed).map(Owner::Corporation).map_err(|as_corporation| {
            let is_echo = as_realm.is_echo || as_corporation.is_echo;
            let cure =
                if context.is_near::<CorporationId>(&typed) { as_corporation.cure } else { as_realm.cure };
            let complaint = "is neither a realm nor a corporation";
            Fault { is_echo, ..Fault::about_value(Code::UnknownName, cell, complaint, cure) }
        })
    }

    fn write(&self, &owner: &Owner, context: &Context) -> Value {
        Value::text(match owner {
            Owner::Realm(realm) => context.name(realm).text(),
            Owner::Corporation(corporation) => context.name(corporation).text(),
        })
    }

    fn kind(&self) -> CellKind {
        CellKind {
            shape: Shape::Text,
            choices: Choices::SuggestedColumn(Listing::Realms.sheet(), column::REALM),
        }
    }
}

/// The codec for the realm or corporation that gives an order. An unknown name is reported as a misspelt realm, because
/// most orders come from realms.
pub struct GiverName;

impl GiverName {
    /// Finds a giver by a loose spelling of its name or its player's. A player stands for their realm if they have one.
    fn loosely(typed: &str, context: &Context) -> Option<CodecResult<Owner>> {
        if Name::new(typed).is(ALL_REALMS) {
            return None;
        }
        let realms = context.loose_candidates(typed).into_iter().map(|(name, id)| (name, Owner::Realm(id)));
        let corporations = context.loose_candidates(typed).into_iter();
        let corporations = corporations.map(|(name, id)| (name, Owner::Corporation(id)));
        let mut held = loose_matches(typed, context.players.iter().map(|(name, held)| (name, (name, *held))));
        let rulers: Vec<&Name> =
            held.iter().filter(|it| matches!(it.1, Owner::Realm(_))).map(|it| it.0).collect();
        held.retain(|(player, held)| matches!(held, Owner::Realm(_)) || !rulers.contains(player));
        let label = |_: &Name, giver: &Owner| quoted(OwnerName.write(giver, context));
        loose::only_meaning_labelled(typed, realms.chain(corporations).chain(held), label)
    }
}

impl Codec for GiverName {
    type Item = Owner;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Owner> {
        let typed = cell.as_text();
        let as_corporation = |fault| context.find(&typed).map(Owner::Corporation).map_err(|_| fault);
        let exact = context.find(&typed).map(Owner::Realm).or_else(as_corporation);
        exact.or_else(|fault| Self::loosely(&typed, context).unwrap_or(Err(fault)))
    }

    fn write(&self, owner: &Owner, context: &Context) -> Value {
        OwnerName.write(owner, context)
    }

    fn kind(&self) -> CellKind {
        Listed::<RealmId>::NAME.kind()
    }
}
