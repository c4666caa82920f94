//! `hexreeve new`.

use std::collections::HashSet;
use std::path::Path;

use rand::distr::{Alphanumeric, SampleString};
use serde_json::json;

use super::next::Next;
use super::options::{Destination, email, month, name, wrong_usage};
use super::outcome::Outcome;
use super::terminal::{TextTable, heading};
use crate::base::{Month, Name, RealmId, count, file_slug, tidy};
use crate::campaign::{Campaign, MapSize, Newcomer, Plan, generate};
use crate::campaign_file::{CampaignFile, Failure};
use crate::files::Output;
use crate::folder::{Folder, Months};
use crate::problem::Problem;
use crate::sheets::default_rules;
use crate::state::{State, Voyage};
use crate::view::told;

#[derive(clap::Args)]
pub struct Arguments {
    /// The campaign's name
    #[arg(value_parser = name)]
    name: Name,
    /// A player, who gets a realm and a corporation; give it once for each [default: two players]
    #[arg(long = "player", value_name = "NAME", value_parser = name)]
    players: Vec<Name>,
    /// A player's realm's name, in the order of the players; "" has one made up
    #[arg(long = "realm", value_name = "NAME", value_parser = realm, conflicts_with = "blank")]
    realms: Vec<Name>,
    /// A player's address, in the order of the players; "" is none
    #[arg(long = "email", value_name = "ADDRESS", value_parser = email, conflicts_with = "blank")]
    emails: Vec<String>,
    /// Your own address
    #[arg(long, value_name = "ADDRESS", value_parser = email)]
    referee: Option<String>,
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

fn realm(text: &str) -> Result<Name, &'static str> {
    if tidy(text).is_empty() { Ok(Name::default()) } else { name(text) }
}

fn seed(text: &str) -> Result<String, &'static str> {
    Some(tidy(text))
        .filter(|seed| (1..=1_000).contains(&seed.len()))
        .ok_or("it must have from 1 to 1,000 characters")
}

impl Arguments {
    fn newcomers(&self) -> Result<Vec<Newcomer>, clap::Error> {
        let players = if self.players.is_empty() {
            vec![Name::new("Player 1"), Name::new("Player 2")]
        } else {
            self.players.clone()
        };
        let (mut slugs, mut realms) = (HashSet::new(), HashSet::new());
        if let Some(twice) = players.iter().find(|player| !slugs.insert(file_slug(player.as_str()))) {
            return Err(wrong_usage(format!(
                "two players would share the file name of \"{twice}\"; tell them apart"
            )));
        } else if let Some(twice) =
            self.realms.iter().find(|&realm| !realm.key().is_empty() && !realms.insert(realm))
        {
            return Err(wrong_usage(format!("two realms would be called \"{twice}\"; tell them apart")));
        } else if self.realms.len().max(self.emails.len()) > players.len() {
            return Err(wrong_usage("each --realm and --email needs a --player, and there are too few"));
        }
        let newcomer = |(place, player): (usize, Name)| Newcomer {
            player,
            email: self.emails.get(place).map_or("", String::as_str).into(),
            realm: self.realms.get(place).filter(|realm| !realm.key().is_empty()).cloned(),
        };
        Ok(players.into_iter().enumerate().map(newcomer).collect())
    }

    pub fn campaign(&self) -> Result<Campaign, clap::Error> {
        let players = self.newcomers()?;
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
            referee_email: self.referee.clone().unwrap_or_default().into(),
        };
        let cure = format!("try --map {}x{}", roomy.columns, roomy.rows);
        generate(plan, default_rules())
            .ok_or_else(|| wrong_usage(format!("the map is too small for {realms} of seven hexes; {cure}")))
    }
}

pub fn run(mut campaign: Campaign, arguments: &Arguments, outcome: &mut Outcome) -> Result<(), Failure> {
    told::admit_newcomers(&mut campaign, Vec::new());
    let mut opened = CampaignFile::new(campaign);
    let folder = arguments.destination.out.as_deref().unwrap_or(Path::new(""));
    let output = Output { path: folder.join(format!("{}.xlsx", opened.stem())), bytes: opened.workbook()? };
    outcome.problems = opened.problems();
    outcome.written = arguments.destination.write(vec![output], folder, &[])?;
    Folder::make_inbox(folder);
    outcome.problems.extend(Months::in_folder(folder).err().into_iter().flatten().map(Problem::excused));
    outcome.next = Next::in_folder(folder);

    let Campaign { name, state, .. } = &opened.campaign;
    outcome.say(heading(&format!("{name} begins in {}", state.month_in_words())));
    tell_starts(state, state.voyages.iter().filter_map(|voyage| voyage.colony), outcome);
    outcome.field("campaign", &**name);
    outcome.field("month", state.month.to_string());
    Ok(())
}

/// Each realm, with its player's corporation and ship if it has one.
pub fn tell_starts(state: &State, realms: impl Iterator<Item = RealmId>, outcome: &mut Outcome) {
    let (mut table, mut list) =
        (TextTable::new(&["Player", "Realm", "Capital", "Corporation", "Voyage"]), Vec::new());
    for id in realms {
        let realm = &state.realms[id];
        let is_theirs = |voyage: &&Voyage| {
            voyage.colony == Some(id) && state.corporations[voyage.corporation].player == realm.player
        };
        let voyage = state.voyages.iter().find(is_theirs);
        let corporation = voyage.map(|voyage| &state.corporations[voyage.corporation].name);
        let capital = realm.capital.map(|hex| state.grid.label(hex)).unwrap_or_default();
        let [player, realm, corporation, voyage] =
            [realm.player.as_ref(), Some(&realm.name), corporation, voyage.map(|it| &it.name)]
                .map(|name| name.map(Name::to_string).unwrap_or_default());
        list.push(json!({ "player": player, "realm": realm, "capital": capital, "corporation": corporation, "voyage": voyage }));
        table.row([player, realm, capital, corporation, voyage]);
    }
    outcome.say(table.text());
    outcome.field("realms", list);
}
