//! Looks up what the words on a map mean, in `templates/Terrain words.csv`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::base::{Name, Way, capitalised, nearest, normalise, shortened, tidy};
use crate::game::rules::Rules;

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
pub enum WordKind {
    Terrain,
    /// One of Text Mapper's background colours, which gives the terrain if no other word does.
    Colour,
    /// A word that makes no difference to the rules, such as "Heavy" in "Heavy forest".
    Detail,
    Blank,
    /// A thing that stands on the land, and is never taken for a terrain.
    Symbol,
    /// A word by which Worldographer groups its symbols, such as "Military" in "Military Fort".
    Category,
    /// A decoration that has no meaning in play.
    Ornament,
    /// A word for a line on the map that is a river.
    River,
    /// A word for a line on the map that is a road.
    Road,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct WordRow {
    kind: WordKind,
    terrain: String,
    /// The default terrain that this terrain is like. It is blank if this terrain is itself a default.
    like: String,
    words: String,
}

/// The rows of the table of words. Of two terrains in one name, the earlier row wins: forested hills are Hills.
static ROWS: LazyLock<Vec<WordRow>> = LazyLock::new(|| {
    let template = include_str!("../../../templates/Terrain words.csv");
    let rows = csv::Reader::from_reader(template.as_bytes()).into_deserialize();
    rows.collect::<Result<_, _>>().expect("the templates are well-formed CSV")
});

/// The indexes in `ROWS` of the rows that each word is on.
static ROWS_BY_WORD: LazyLock<HashMap<&str, Vec<usize>>> = LazyLock::new(|| {
    let mut rows: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, row) in ROWS.iter().enumerate() {
        row.words.split(' ').for_each(|word| rows.entry(word).or_default().push(index));
    }
    rows
});

/// The length at which a label is cut. It is long enough for any label, and short enough to be part of a unit's name.
const MOST_CHARACTERS: usize = 200;

/// A hex's terrain, by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cover {
    pub name: Name,
    /// The default terrain that this one is like, if it needs a new row on the Terrain sheet.
    pub like: Option<Name>,
    /// Whether the table of words lacks this terrain, so that `like` is a guess.
    pub is_unknown: bool,
}

impl Cover {
    /// Returns the terrain that a hex gets when the map gives no hint of one.
    pub fn usual() -> Self {
        Self { name: Name::new("Plains"), like: None, is_unknown: false }
    }

    pub fn sea() -> Self {
        Self { name: Name::new("Sea"), ..Self::usual() }
    }

    pub fn is_water(&self, rules: &Rules) -> bool {
        let known = self.like.as_ref().unwrap_or(&self.name);
        rules.terrain.iter().any(|terrain| terrain.name == *known && terrain.is_water)
    }

    /// Returns the terrain, known or not, that a name stands for. Returns None for a name like "Blank".
    pub fn named(name: &str) -> Option<Self> {
        (!is(WordKind::Blank, name)).then(|| Self::known([name]).unwrap_or_else(|| Self::unknown(name, None)))
    }

    /// Returns the known terrain that the names give. If several are [terrains](is_terrain), the earliest row wins.
    pub fn known<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let words = names.into_iter().filter(|name| is_terrain(name)).flat_map(words_in);
        words.filter_map(|word| row_of(WordKind::Terrain, &word)).min().map(Self::on_row)
    }

    pub fn from_colour(word: &str) -> Option<Self> {
        row_of(WordKind::Colour, &normalise(word)).map(Self::on_row)
    }

    /// Makes a new terrain, which is like one within its name, or else its colour, or else one that it misspells.
    pub fn unknown(name: &str, colour: Option<Self>) -> Self {
        let terrains = || ROWS.iter().filter(|row| row.kind == WordKind::Terrain);
        let slip = || Self::known(nearest(name, terrains().map(|row| row.terrain.as_str())));
        let named = words_in(name).iter().filter_map(|word| row_of(WordKind::Terrain, word)).min();
        let kin = named.map(Self::on_row).or(colour).or_else(slip).unwrap_or_else(Self::usual);
        Self { name: title(name), like: Some(kin.like.unwrap_or(kin.name)), is_unknown: true }
    }

    fn on_row(index: usize) -> Self {
        let WordRow { terrain, like, .. } = &ROWS[index];
        let like = (!like.is_empty()).then(|| Name::new(like));
        Self { name: Name::new(terrain), like, is_unknown: false }
    }
}

fn row_of(kind: WordKind, word: &str) -> Option<usize> {
    ROWS_BY_WORD.get(word)?.iter().copied().find(|&index| ROWS[index].kind == kind)
}

/// Splits a name into normalised words. Digits are skipped, since they only number a tile's variants: "swamp2".
fn words_in(name: &str) -> Vec<String> {
    let name = normalise(name);
    let words = name.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Whether a name has at least one word, and all its words are of the given kind.
pub fn is(kind: WordKind, name: &str) -> bool {
    let words = words_in(name);
    !words.is_empty() && words.iter().all(|word| row_of(kind, word).is_some())
}

pub fn has(kind: WordKind, name: &str) -> bool {
    words_in(name).iter().any(|word| row_of(kind, word).is_some())
}

/// Whether a name gives a known terrain and has no unknown word, as "Crystal forest" has.
pub fn is_terrain(name: &str) -> bool {
    let is_known =
        |word: &String| row_of(WordKind::Terrain, word).or(row_of(WordKind::Detail, word)).is_some();
    has(WordKind::Terrain, name) && words_in(name).iter().all(is_known)
}

/// Returns the way that a line is, going by the name of its kind, such as "apoc-river".
pub fn way_called(name: &str) -> Option<Way> {
    let kinds = [(WordKind::Road, Way::Road), (WordKind::River, Way::River)];
    // The last such word decides, since a "river road" is a road.
    let way = |word: &String| kinds.into_iter().find(|&(kind, _)| row_of(kind, word).is_some());
    words_in(name).iter().rev().find_map(way).map(|(_, way)| way)
}

/// Whether the name of a layer or of a kind of line says that it is for the referee only.
pub fn is_for_referee(name: &str) -> bool {
    words_in(name)
        .iter()
        .any(|word| ["gm", "dm", "referee", "secret", "secrets", "hidden"].contains(&word.as_str()))
}

/// Returns what a label shows if it is a link to a note, as `Notes/Secret cult|Millbrook` shows only Millbrook.
pub fn shown_of_link(text: &str) -> &str {
    text.split('|').nth(1).map_or(text, |shown| shown.trim_end().trim_end_matches("]]"))
}

/// Returns a map's label, tidied and cut to length. Returns None if the label has nothing visible in it.
pub fn label(text: &str) -> Option<Name> {
    // A bar with spaces round it is only punctuation.
    let text = if text.contains(" | ") { text } else { shown_of_link(text) };
    Some(Name::new(&shortened(&tidy(text), MOST_CHARACTERS))).filter(|name| !name.key().is_empty())
}

/// Returns the name of a symbol or a terrain. It is never blank, since a workbook's row must have a name.
pub fn title(text: &str) -> Name {
    label(&capitalised(&tidy(text))).unwrap_or_else(|| Name::new("Unnamed"))
}
