//! `hexreeve new`.

use std::collections::HashSet;
use std::path::Path;

use clap::error::ErrorKind;
use rand::distr::{Alphanumeric, SampleString};
use serde_json::json;

use super::options::Destination;
use super::outcome::Outcome;
use super::terminal::{TextTable, heading};
use crate::base::{Month, Name, count, file_slug, tidy};
use crate::campaign::{Campaign, MapSize, Plan, generate};
use crate::campaign_file::{CampaignFile, Failure};
use crate::files::Output;
use crate::sheets::default_rules;

#[derive(clap::Args)]
pub struct Arguments {
    /// The campaign's name
    #[arg(value_parser = name)]
    name: Name,
    /// A player, who gets a realm and a corporation; give it once for each [default: two players]
    #[arg(long = "player", value_name = "NAME", value_parser = name)]
    players: Vec<Name>,
    /// The map's columns and rows [default: 20x15, or more for many players]
    #[arg(long, value_name = "20x15")]
    map: Option<MapSize>,
    /// The secret text that every roll follows from [default: random]
    #[arg(long, value_name = "TEXT", value_parser = seed)]
    seed: Option<String>,
    /// The first month [default: this month]
    #[arg(long, value_name = "1247-03", value_parser = month)]
    start: Option<Month>,
    /// Write the sheets and rules only, with no map or realms
    #[arg(long, conflicts_with_all = ["players", "map"])]
    blank: bool,
    #[command(flatten)]
    destination: Destination,
}

fn name(text: &str) -> Result<Name, &'static str> {
    match text {
        _ if file_slug(text).is_empty() => Err("it needs a letter or a digit, to name files after"),
        _ if text.chars().count() > 200 => Err("it is longer than 200 characters"),
        _ => Ok(Name::new(text)),
    }
}

fn seed(text: &str) -> Result<String, &'static str> {
    Some(tidy(text))
        .filter(|seed| (1..=1_000).contains(&seed.len()))
        .ok_or("it must have from 1 to 1,000 characters")
}

fn month(text: &str) -> Result<Month, &'static str> {
    Month::parse(text).ok_or("write it as year and month, like 1247-03")
}

impl Arguments {
    pub fn campaign(&self) -> Result<Campaign, clap::Error> {
        let wrong = |cause: String| clap::Error::raw(ErrorKind::ValueValidation, cause + "\n");
        let players = if self.players.is_empty() {
            vec![Name::new("Player 1"), Name::new("Player 2")]
        } else {
            self.players.clone()
        };
        let mut slugs = HashSet::new();
        if let Some(twice) = players.iter().find(|player| !slugs.insert(file_slug(player.as_str()))) {
            return Err(wrong(format!(
                "two players would share the file name of \"{twice}\"; tell them apart"
            )));
        }
        let today = jiff::ZonedDateTime::now();
        let roomy = MapSize::for_players(players.len());
        let realms = count(players.len() as i64, "realm", "realms");
        let plan = Plan {
            name: self.name.text(),
            seed: self
                .seed
                .clone()
                .unwrap_or_else(|| Alphanumeric.sample_string(&mut rand::rng(), 32).to_lowercase())
                .into(),
            start: self
                .start
                .unwrap_or(Month { year: today.year().into(), number: today.month().unsigned_abs() }),
            map: (!self.blank).then_some(self.map.unwrap_or(roomy)),
            players,
        };
        let cure = format!("try --map {}x{}", roomy.columns, roomy.rows);
        generate(plan, default_rules())
            .ok_or_else(|| wrong(format!("the map is too small for {realms} of seven hexes; {cure}")))
    }
}

pub fn run(campaign: Campaign, arguments: &Arguments, outcome: &mut Outcome) -> Result<(), Failure> {
    let mut opened = CampaignFile::new(campaign);
    let folder = arguments.destination.out.as_deref().unwrap_or(Path::new(""));
    let output = Output { path: folder.join(format!("{}.xlsx", opened.stem())), bytes: opened.workbook()? };
    outcome.problems = opened.problems();
    outcome.written = arguments.destination.write(&[output], folder, &[])?;

    let Campaign { name, state, .. } = &opened.campaign;
    let (mut table, mut realms) =
        (TextTable::new(&["Player", "Realm", "Capital", "Corporation", "Voyage"]), Vec::new());
    for voyage in state.voyages.iter() {
        let Some(realm) = voyage.colony.map(|colony| &state.realms[colony]) else { continue };
        let player = realm.player.clone().unwrap_or_default().to_string();
        let capital = realm.capital.map(|hex| state.grid.label(hex)).unwrap_or_default();
        let [realm, corporation, voyage] =
            [&realm.name, &state.corporations[voyage.corporation].name, &voyage.name].map(Name::to_string);
        realms.push(json!({ "player": player, "realm": realm, "capital": capital, "corporation": corporation, "voyage": voyage }));
        table.row([player, realm, capital, corporation, voyage]);
    }
    outcome.say(heading(&format!("{name} begins in {}", state.month.in_words())));
    outcome.say(table.text());
    outcome.field("campaign", &**name);
    outcome.field("month", state.month.to_string());
    outcome.field("realms", realms);
    Ok(())
}
