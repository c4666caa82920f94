//! `hexreeve new`.

mod map_summary;
mod seats;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use rand::distr::{Alphanumeric, SampleString};
use serde_json::json;

use super::options::{DestinationArgs, email, month, name, word, wrong_usage};
use super::outcome::Outcome;
use super::packets;
use super::terminal::{TextTable, heading};
use crate::base::{Calendar, Failure, HexGrid, Month, Name, Owner, Word, count, file_slug, quoted, tidy};

use crate::game::campaign::{CampaignData, Game};
use crate::game::generator::{
    CampaignPlan, MapSize, Newcomer, SeatingError, capital_called, generate, generate_on_map,
};

use crate::game::state::{Map, Steward, Voyage};
use crate::referee::commands::new::{open_map, unseated, write_first_month};
use crate::tables::default_rules;
use crate::tables::own_map::{OwnColumns, OwnMap};
use map_summary::MapSummary;
use seats::{PlayerOptions, Seats};

#[derive(clap::Args)]
pub struct NewArgs {
    /// The campaign's name
    #[arg(value_parser = name)]
    name: Name,
    #[command(flatten)]
    seats: Seats,
    /// What is played: realms, ships (the purchase checks alone), or both
    #[arg(long, value_name = "both|realms|ships", default_value = "both", value_parser = word::<Game>)]
    game: Game,
    /// How many months the game lasts [default: no end]
    #[arg(long, value_name = "MONTHS", value_parser = clap::value_parser!(u16).range(1..))]
    length: Option<u16>,
    /// How many realms to add that have a steward and no player: a Builder, a Warlord, a Settler, and so on round
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "blank", value_parser = clap::value_parser!(u16).range(..=1_000))]
    rivals: u16,
    /// Your own address
    #[arg(long, value_name = "ADDRESS", value_parser = email)]
    referee: Option<String>,
    /// The columns and rows of a map to roll, or your own map: Worldographer's .wxx, Text Mapper's text, a sheet
    /// of terrains, or a list with a row for each hex and any owners [default: 20x15, or more for many players]
    #[arg(long, value_name = "20x15|FILE", value_parser = PathBufValueParser::new().try_map(MapChoice::parse))]
    map: Option<MapChoice>,
    /// Add no lairs, ruins or villages to your own map, even if it has next to none
    #[arg(long, requires = "map")]
    bare: bool,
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
    destination: DestinationArgs,
}

#[derive(Clone)]
enum MapChoice {
    Rolled(MapSize),
    Drawn(PathBuf),
}

impl MapChoice {
    fn parse(typed: PathBuf) -> Result<Self, String> {
        match typed.to_str().filter(|text| MapSize::looks_like_one(text)) {
            Some(size) => size.parse().map(Self::Rolled),
            None => Ok(Self::Drawn(typed)),
        }
    }
}

fn seed(text: &str) -> Result<String, &'static str> {
    Some(tidy(text))
        .filter(|seed| (1..=1_000).contains(&seed.len()))
        .ok_or("it must have from 1 to 1,000 characters")
}

impl NewArgs {
    /// Returns the players and the rivals. With no `--player` there are two, unless the map `has_realms` of its own.
    fn newcomers(&self, has_realms: bool) -> Result<Vec<Newcomer>, clap::Error> {
        let PlayerOptions { players, realms: names, emails, capitals } = self.seats.in_order()?;
        let defaults = || vec![Name::new("Player 1"), Name::new("Player 2")];
        let players = if players.is_empty() && !has_realms { defaults() } else { players.clone() };
        let mut slugs = HashSet::new();
        let mut realms = HashSet::new();
        if let Some(twice) = players.iter().find(|player| !slugs.insert(file_slug(player.as_str()))) {
            let cause = format!("two players would share the file name of \"{twice}\"; tell them apart");
            return Err(wrong_usage(cause));
        } else if let Some(twice) = names.iter().find(|&it| !it.key().is_empty() && !realms.insert(it)) {
            return Err(wrong_usage(format!("two realms would be called \"{twice}\"; tell them apart")));
        } else if self.game == Game::Ships
            && (self.map.is_some()
                || names.iter().any(|it| !it.key().is_empty())
                || capitals.iter().any(|it| !it.is_empty()))
        {
            return Err(wrong_usage(
                "a game of ships has no map and no realms; leave out --map, --realm and --at",
            ));
        } else if names.len().max(emails.len()).max(capitals.len()) > players.len() {
            let cause = "each --realm, --email and --at needs a --player, and there are too few";
            return Err(wrong_usage(cause));
        }
        let newcomer = |(place, player): (usize, Name)| Newcomer {
            player: Some(player),
            steward: None,
            email: emails.get(place).map_or("", String::as_str).into(),
            realm: names.get(place).filter(|realm| !realm.key().is_empty()).cloned(),
            capital: None,
        };
        let stewards = [Steward::Builder, Steward::Warlord, Steward::Settler];
        let stewards = stewards.into_iter().cycle().take(self.rivals.into());
        let rivals = stewards.map(|steward| Newcomer { steward: Some(steward), ..Newcomer::default() });
        Ok(players.into_iter().enumerate().map(newcomer).chain(rivals).collect())
    }

    /// Makes the plan of the campaign, with no map or capitals yet.
    fn plan(&self, has_realms: bool) -> Result<CampaignPlan, clap::Error> {
        let today = jiff::ZonedDateTime::now();
        let this_month = Month { year: today.year().into(), number: today.month().unsigned_abs() };
        let random_seed = || Alphanumeric.sample_string(&mut rand::rng(), 32).to_lowercase();
        let start = self.start.unwrap_or(this_month);
        Ok(CampaignPlan {
            game: self.game,
            last_month: self
                .length
                .map(|months| Calendar::default().later(start, i64::from(months) - 1))
                .filter(|last| last.year <= Month::LAST_YEAR),
            name: self.name.text(),
            seed: self.seed.clone().unwrap_or_else(random_seed).into(),
            start,
            map: None,
            players: self.newcomers(has_realms)?,
            is_bare: self.bare,
            referee_email: self.referee.clone().unwrap_or_default().into(),
        })
    }

    /// Adds the `--at` capitals to the plan. What a hex's number or name means depends on the map.
    fn with_capitals(
        &self,
        mut plan: CampaignPlan,
        grid: HexGrid,
        map: &Map,
    ) -> Result<CampaignPlan, clap::Error> {
        let capitals = &self.seats.in_order()?.capitals;
        for (player, typed) in plan.players.iter_mut().zip(capitals).filter(|(_, typed)| !typed.is_empty()) {
            let not_a_hex = |cure| wrong_usage(format!("the capital {} is not a hex; {cure}", quoted(typed)));
            player.capital = Some(capital_called(typed, grid, map).map_err(not_a_hex)?);
        }
        Ok(plan)
    }
}

/// Runs the command. The outer error is wrong usage, and the inner one is any other failure.
pub fn run(arguments: &NewArgs, outcome: &mut Outcome) -> Result<Result<(), Failure>, clap::Error> {
    Ok(make(arguments, outcome)?
        .and_then(|(campaign, own_columns)| write(campaign, &own_columns, arguments, outcome)))
}

/// Makes the campaign in memory, which is all that can go wrong but for writing it. It comes with any columns of the
/// referee's own that its map has.
pub fn make(
    arguments: &NewArgs,
    outcome: &mut Outcome,
) -> Result<Result<(CampaignData, OwnColumns), Failure>, clap::Error> {
    // Wrong usage is told before any file is read.
    let plan = arguments.plan(false)?;
    let size = match &arguments.map {
        Some(MapChoice::Drawn(file)) => return make_on_map(file, arguments, outcome),
        Some(MapChoice::Rolled(_)) if arguments.bare => {
            return Err(wrong_usage("--bare is for a map of your own; leave it out, or give --map a file"));
        }
        Some(MapChoice::Rolled(size)) => *size,
        None => MapSize::for_players(plan.players.len()),
    };
    let plan = arguments.with_capitals(plan, size.grid(), &Map::default())?;
    match generate(CampaignPlan { map: (!arguments.blank).then_some(size), ..plan }, default_rules()) {
        Ok(campaign) => Ok(Ok((campaign, OwnColumns::default()))),
        Err(SeatingError::Crowded { wanted, .. }) => {
            let MapSize { columns, rows } = MapSize::for_players(wanted);
            let realms = count(wanted as i64, "realm", "realms");
            Err(wrong_usage(format!(
                "the map is too small for {realms} of seven hexes; try --map {columns}x{rows}"
            )))
        }
        Err(error) => Ok(Err(unseated(error, size.grid(), None).into())),
    }
}

fn make_on_map(
    file: &Path,
    arguments: &NewArgs,
    outcome: &mut Outcome,
) -> Result<Result<(CampaignData, OwnColumns), Failure>, clap::Error> {
    let OwnMap { territory, rules, own_columns, warnings } = match open_map(file) {
        Ok(map) => map,
        Err(problems) => return Ok(Err(problems)),
    };
    let grid = territory.grid;
    let plan = arguments.plan(!territory.holdings.is_empty())?;
    let plan = arguments.with_capitals(plan, grid, &territory.map)?;
    outcome.found.problems = warnings;
    let summary = MapSummary::new(file, &territory, &own_columns);
    Ok(match generate_on_map(territory, plan, rules) {
        Ok(campaign) => {
            summary.tell(&campaign.state, outcome);
            Ok((campaign, own_columns))
        }
        Err(error) => Err(unseated(error, grid, Some(file)).into()),
    })
}

fn write(
    campaign: CampaignData,
    own_columns: &OwnColumns,
    arguments: &NewArgs,
    outcome: &mut Outcome,
) -> Result<(), Failure> {
    let map = if let Some(MapChoice::Drawn(file)) = &arguments.map { Some(file.as_path()) } else { None };
    let (opened, drafts) =
        write_first_month(campaign, map, own_columns, &arguments.destination.get(), &mut outcome.found)?;
    let CampaignData { name, state, .. } = &opened.campaign;
    outcome.say(heading(&format!("{name} begins in {}", state.month_in_words())));
    let by_ship =
        state.voyages.iter().map(|voyage| voyage.colony.map_or(voyage.corporation.into(), Owner::Realm));
    let starts: Vec<Owner> =
        if arguments.game == Game::Realms { state.owners().collect() } else { by_ship.collect() };
    tell_starts(&opened.campaign, starts.into_iter(), outcome);
    if state.realms.iter().any(|realm| realm.player.is_none() && realm.stewardship.steward.is_none()) {
        outcome.say("A realm with no player is yours to play. To hand one over: `hexreeve join --player NAME --realm REALM`.");
    }
    if map.is_some() {
        packets::tell_drafts(&drafts, outcome);
    } else if !arguments.blank {
        tell_of_first_report(&opened.campaign, outcome);
    }
    outcome.name_month(&opened.campaign);
    Ok(())
}

/// Lists each realm's player and capital, with the player's corporation and ship if there is one. A corporation that is
/// given has a row with no realm.
pub fn tell_starts(campaign: &CampaignData, owners: impl Iterator<Item = Owner>, outcome: &mut Outcome) {
    let state = &campaign.state;

    let mut table = TextTable::new(&["Player", "Realm", "Capital", "Corporation", "Voyage"]);
    let mut list = Vec::new();
    for owner in owners {
        let player = state.player_of(owner);

        let realm = if let Owner::Realm(id) = owner { Some(&state.realms[id]) } else { None };
        let is_theirs = |voyage: &&Voyage| match owner {
            Owner::Realm(id) => {
                voyage.colony == Some(id) && state.corporations[voyage.corporation].player.as_ref() == player
            }
            Owner::Corporation(id) => voyage.corporation == id,
        };
        let voyage = state.voyages.iter().find(is_theirs);
        let corporation = voyage.map(|voyage| &state.corporations[voyage.corporation].name);
        let steward = state.stewardship(owner).steward.map(Word::word);
        let capital =
            realm.and_then(|realm| realm.capital).map(|hex| state.grid.label(hex)).unwrap_or_default();
        let [player, realm, corporation, voyage] =
            [player, realm.map(|it| &it.name), corporation, voyage.map(|it| &it.name)]
                .map(|name| name.map(Name::to_string).unwrap_or_default());
        list.push(json!({ "player": player, "realm": realm, "capital": capital, "corporation": corporation, "voyage": voyage, "steward": steward }));
        let player = match steward {
            Some(steward) if player.is_empty() => format!("({steward})"),
            _ => player,
        };
        table.row([player, realm, capital, corporation, voyage]);
    }
    outcome.say(table.without_empty_columns().text());
    outcome.field("realms", list);
}

/// Says how a new player gets a first report at a table, where the next command is the turn, which would pass it over.
pub fn tell_of_first_report(campaign: &CampaignData, outcome: &mut Outcome) {
    if !campaign.is_by_mail() {
        outcome.say("For a new player's first report, open the reports at the menu, or type `hexreeve players --force`.");
    }
}
