//! Reads the starting figures, names and features of a new campaign, which are compiled in from `templates/new/`.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// A row of `Start.csv`, which gives one part of what every realm starts with. Hexes go from the best farmland down.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct StartRow {
    pub part: Part,
    pub name: String,
    pub kind: String,
    pub number: Option<i64>,
    #[serde(rename = "Subsistence value")]
    pub subsistence_value: Option<f64>,
    #[serde(rename = "Resource value")]
    pub resource_value: Option<f64>,
    #[serde(rename = "Resource workers")]
    pub resource_workers: Option<i64>,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
pub enum Part {
    Hex,
    Gold,
    Subsistence,
    Resource,
    Unit,
    Building,
    Wealth,
    Modifier,
    Slots,
    #[serde(rename = "Months out")]
    MonthsOut,
    #[serde(rename = "Months back")]
    MonthsBack,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Names {
    pub realm: String,
    pub capital: String,
    pub company: String,
    pub ship: String,
    pub leader: String,
    /// The first word of a feature's name, which is followed by the kind of feature.
    pub place: String,
    /// The stems of the names of the realm's other hexes, separated by spaces.
    pub villages: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct FeatureKind {
    pub feature: String,
    /// The terrains in which this kind of feature is found, separated by spaces.
    pub terrain: String,
    pub visibility: String,
    pub attitude: String,
    pub strength: i64,
    pub description: String,
    pub reward: String,
    #[serde(rename = "Each month")]
    pub each_month: String,
}

fn rows<T: DeserializeOwned>(template: &str) -> Vec<T> {
    let rows = csv::Reader::from_reader(template.as_bytes()).into_deserialize();
    rows.collect::<Result<_, _>>().expect("the templates are well-formed CSV")
}

static START: LazyLock<Vec<StartRow>> =
    LazyLock::new(|| rows(include_str!("../../../templates/new/Start.csv")));
pub static NAMES: LazyLock<Vec<Names>> =
    LazyLock::new(|| rows(include_str!("../../../templates/new/Names.csv")));
pub static FEATURES: LazyLock<Vec<FeatureKind>> =
    LazyLock::new(|| rows(include_str!("../../../templates/new/Features.csv")));

pub fn start_rows(part: Part) -> impl Iterator<Item = &'static StartRow> {
    START.iter().filter(move |row| row.part == part)
}

pub fn start_total(part: Part) -> i64 {
    start_rows(part).filter_map(|row| row.number).sum()
}
