//! What the words on a map mean, from `templates/Terrain words.csv`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::base::{Name, capitalised, nearest, normalise, shortened, tidy};

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
pub enum WordKind {
    Terrain,
    /// A background of Text Mapper's, which is the terrain if nothing else is.
    Colour,
    /// It says nothing that the rules ask about, as in "Heavy forest".
    Detail,
    Blank,
    /// It stands on the land, and is never taken for a terrain.
    Symbol,
    /// How Worldographer sorts its symbols, as in "Military Fort".
    Category,
    /// It is only there for the eye.
    Ornament,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct WordRow {
    kind: WordKind,
    terrain: String,
    /// Filled in for a terrain that is not among the defaults.
    like: String,
    words: String,
}

/// Of two terrains in one name, the one on the higher row wins: forested hills are Hills.
static ROWS: LazyLock<Vec<WordRow>> = LazyLock::new(|| {
    let template = include_str!("../../../templates/Terrain words.csv");
    let rows = csv::Reader::from_reader(template.as_bytes()).into_deserialize();
    rows.collect::<Result<_, _>>().expect("the templates are well-formed CSV")
});

/// The rows that each word is on.
static PLACES: LazyLock<HashMap<&str, Vec<usize>>> = LazyLock::new(|| {
    let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
    for (place, row) in ROWS.iter().enumerate() {
        row.words.split(' ').for_each(|word| places.entry(word).or_default().push(place));
    }
    places
});

/// What a hex is to be like when nothing tells.
const USUAL: &str = "Plains";

/// Long enough for any label, and short enough to be part of a unit's name.
const MOST_CHARACTERS: usize = 200;

/// A hex's terrain, by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cover {
    pub name: Name,
    /// For one that needs a new row on Terrain.
    pub like: Option<Name>,
    /// The table doesn't have it, so its Like is a guess.
    pub is_unknown: bool,
}

impl Cover {
    pub fn usual() -> Self {
        Self { name: Name::new(USUAL), like: None, is_unknown: false }
    }

    /// None for a name like "Blank".
    pub fn named(name: &str) -> Option<Self> {
        (!is(WordKind::Blank, name)).then(|| Self::known([name]).unwrap_or_else(|| Self::unknown(name, None)))
    }

    /// The one that wins among those of the names that are [terrain](is_terrain).
    pub fn known<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let words = names.into_iter().filter(|name| is_terrain(name)).flat_map(words_in);
        words.filter_map(|word| place(WordKind::Terrain, &word)).min().map(Self::on_row)
    }

    pub fn of_colour(word: &str) -> Option<Self> {
        place(WordKind::Colour, &normalise(word)).map(Self::on_row)
    }

    /// It is like what a word of it names, or else like its colour, or else like what it may be a slip for.
    pub fn unknown(name: &str, colour: Option<Self>) -> Self {
        let terrains = || ROWS.iter().filter(|row| row.kind == WordKind::Terrain);
        let slip = || Self::known(nearest(name, terrains().map(|row| row.terrain.as_str())));
        let named = words_in(name).iter().filter_map(|word| place(WordKind::Terrain, word)).min();
        let kin = named.map(Self::on_row).or(colour).or_else(slip).unwrap_or_else(Self::usual);
        Self { name: title(name), like: Some(kin.like.unwrap_or(kin.name)), is_unknown: true }
    }

    fn on_row(place: usize) -> Self {
        let WordRow { terrain, like, .. } = &ROWS[place];
        Self {
            name: Name::new(terrain),
            like: (!like.is_empty()).then(|| Name::new(like)),
            is_unknown: false,
        }
    }
}

fn place(kind: WordKind, word: &str) -> Option<usize> {
    PLACES.get(word)?.iter().copied().find(|&place| ROWS[place].kind == kind)
}

/// Figures are passed over, since they only number a tile's variants: "swamp2".
fn words_in(name: &str) -> Vec<String> {
    let name = normalise(name);
    name.split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// Whether it has words, and they are all of that kind.
pub fn is(kind: WordKind, name: &str) -> bool {
    let words = words_in(name);
    !words.is_empty() && words.iter().all(|word| place(kind, word).is_some())
}

pub fn has(kind: WordKind, name: &str) -> bool {
    words_in(name).iter().any(|word| place(kind, word).is_some())
}

/// Whether it names a terrain, and has no word of the referee's own as "Crystal forest" has.
pub fn is_terrain(name: &str) -> bool {
    let is_known = |word: &String| place(WordKind::Terrain, word).or(place(WordKind::Detail, word)).is_some();
    has(WordKind::Terrain, name) && words_in(name).iter().all(is_known)
}

/// As it is written on the map. None if there is nothing to see.
pub fn label(text: &str) -> Option<Name> {
    Some(Name::new(&shortened(&tidy(text), MOST_CHARACTERS))).filter(|name| !name.key().is_empty())
}

pub fn title(text: &str) -> Name {
    label(&capitalised(&tidy(text))).unwrap_or_default()
}
