//! Asks the questions that `new` needs answers to, and begins the campaign in a folder of its own.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::questions::{ask_for, ask_for_path, choose};
use super::running::{carry_out, has_worked, parse};
use crate::base::{Failure, Name, Word, count, file_slug, with_a_stop};
use crate::cli::options::{email, month, name};
use crate::cli::outcome::Outcome;
use crate::cli::terminal::printable;
use crate::cli::{ask, new};
use crate::game::campaign::Game;
use crate::game::generator::Holding;
use crate::referee::commands::new::open_map;

/// The answers about one player, of which all but the name may be blank.
#[derive(Clone, Default)]
struct Seat {
    player: String,
    address: String,
    realm: String,
    capital: String,
}

/// The answers so far.
#[derive(Clone, Default)]
struct NewCampaignAnswers {
    campaign: String,
    players: Vec<Seat>,
    options: Vec<String>,
    map: Option<PathBuf>,
}

impl NewCampaignAnswers {
    fn command(&self, folder: &Path) -> Vec<OsString> {
        let seat = |Seat { player, address, realm, capital }: &Seat| {
            [("player", player), ("email", address), ("realm", realm), ("at", capital)]
                .map(|(option, value)| format!("--{option}={value}"))
        };
        let options = self.players.iter().flat_map(seat).chain(self.options.iter().cloned());
        let mut words: Vec<OsString> =
            ["new".into()].into_iter().chain(options).map(OsString::from).collect();
        // Each path begins with the current folder, so that no name is taken for a size or an option.
        let paths = self.map.iter().map(|map| ("--map", map.as_path())).chain([("--out", folder)]);
        words.extend(paths.flat_map(|(option, path)| [option.into(), Path::new(".").join(path).into()]));
        words.extend(["--".into(), self.campaign.as_str().into()]);
        words
    }

    fn has_player(&self, name: &str) -> bool {
        self.players.iter().any(|seat| file_slug(&seat.player) == file_slug(name))
    }

    fn add_player(&mut self, player: String, is_by_mail: bool) -> Option<()> {
        let address = if is_by_mail { ask_for_address(&player)? } else { String::new() };
        self.players.push(Seat { player, address, ..Seat::default() });
        Some(())
    }

    /// Makes the campaign in memory with one more answer, and says why if that can't be done.
    fn try_with(&self, change: impl FnOnce(&mut Self)) -> Result<(), String> {
        let mut answers = self.clone();
        change(&mut answers);
        let in_words = |usage: clap::Error| usage.to_string().trim_start_matches("error: ").to_owned();
        let arguments = parse(answers.command(Path::new(""))).map_err(in_words)?;
        let Some(arguments) = arguments.as_new() else { return Ok(()) };
        let made = new::make(arguments, &mut Outcome::default()).map_err(in_words)?;
        made.map(drop).map_err(first_in_words)
    }
}

/// Words the first of some problems with its cell, if it has one, and says how many there are.
fn first_in_words(problems: Failure) -> String {
    let Some(first) = problems.first() else { return String::new() };
    let cell = first.cell().map(|cell| format!("in {cell}, ")).unwrap_or_default();
    let all: usize = problems.iter().map(|problem| 1 + problem.facts.unlisted).sum();
    let among = if all > 1 {
        format!("it has {}, and this is the first: ", count(all as i64, "fault", "faults"))
    } else {
        String::new()
    };
    format!("{among}{cell}{}; {}", first.message, first.help)
}

/// Begins a campaign, and returns its folder. `map` was dropped on the program. It gives `None` if the referee gives up.
pub fn begin(beside: &Path, map: Option<&Path>) -> Option<PathBuf> {
    let campaign =
        ask_for("What is the campaign called? (Enter to go back)", name).filter(|name| !name.is_empty())?;
    let mut answers = NewCampaignAnswers { campaign, ..NewCampaignAnswers::default() };
    ask::tell("\nWhat will you play?");
    let games =
        [("Realms alone", Game::Realms), ("Ships alone: the purchase checks for voyages", Game::Ships)];
    let games = if map.is_some() { &games[..1] } else { &games };
    let game = choose(
        ("Both: each player rules a realm, and has a ship that supplies it", Game::Both),
        games,
        "Go back",
    )?;
    answers.options.push(format!("--game={}", game.word()));
    ask::tell("\nHow will the players give their orders?");
    let is_by_mail =
        choose(("At a table or in a chat, and you type them in", false), &[("By mail", true)], "Go back")?;
    let for_none = (game != Game::Ships).then_some(" (Enter if your own list of hexes names the players)");
    ask_for_players(&mut answers, is_by_mail, for_none)?;
    if is_by_mail {
        answers
            .options
            .push(format!("--referee={}", ask_for("Your own mail address (Enter for none):", email)?));
    }
    let start = ask_for("The first month of the game, like 1247-03 (Enter for this month):", month)?;
    answers.options.extend((!start.is_empty()).then(|| format!("--start={start}")));
    let is_a_length = |typed: &str| {
        typed.parse::<u16>().ok().filter(|&months| months > 0).ok_or("give a number of months, like 36")
    };
    let length = ask_for("How many months will it last? (Enter to decide later)", is_a_length)?;
    answers.options.extend((!length.is_empty()).then(|| format!("--length={length}")));
    if game != Game::Ships {
        let holdings = ask_for_map(&mut answers, map)?;
        add_listed_players(&mut answers, &holdings, is_by_mail)?;
        if answers.players.is_empty() {
            ask_for_players(&mut answers, is_by_mail, None)?;
        }
        ask_for_starts(&mut answers, &holdings)?;
    }
    loop {
        let folder = ask_for_folder(beside, &answers.campaign)?;
        ask::tell("");
        if has_worked(carry_out(answers.command(&folder))) {
            return Some(folder);
        }
    }
}

/// Asks for each player. There must be one at least, unless `for_none` tells when there need not be.
fn ask_for_players(answers: &mut NewCampaignAnswers, is_by_mail: bool, for_none: Option<&str>) -> Option<()> {
    loop {
        let is_new = |typed: &str| {
            let is_taken = answers.has_player(typed);
            match typed {
                _ if is_taken => Err("there is a player of that name"),
                _ if typed.contains(',') => Err("give one player's name at a time"),
                _ => name(typed),
            }
        };
        let more =
            if answers.players.is_empty() { for_none.unwrap_or("") } else { " (Enter if there are no more)" };
        let player = ask_for(&format!("Player {}'s name{more}:", answers.players.len() + 1), is_new)?;
        if !player.is_empty() {
            answers.add_player(player, is_by_mail)?;
        } else if !answers.players.is_empty() || for_none.is_some() {
            return Some(());
        }
    }
}

pub fn ask_for_address(player: &str) -> Option<String> {
    ask_for(&format!("{player}'s mail address (Enter for none):"), email)
}

/// Asks for a map of the referee's own, unless one that will do was `dropped`. Returns the realms that it has.
fn ask_for_map(answers: &mut NewCampaignAnswers, dropped: Option<&Path>) -> Option<Vec<Holding>> {
    let holdings_on = |map: &Path| open_map(map).map(|it| it.territory.holdings).map_err(first_in_words);
    // Whether a map with realms has room for the players is not known until they have chosen among those.
    let will_do = |map: &Path| {
        if holdings_on(map)?.is_empty() {
            answers.try_with(|answers| answers.map = Some(map.into()))
        } else {
            Ok(())
        }
    };
    let map = match dropped.map(|map| will_do(map).map(|()| map)) {
        Some(Ok(map)) => map.into(),
        unusable => {
            if let Some(Err(why)) = unusable {
                ask::tell(&printable(&format!("Your map won't do: {}", with_a_stop(why))));
            }
            let question = "If you have a map of your own, drag its file here (Enter to roll one):";
            PathBuf::from(ask_for_path(question, |typed| will_do(Path::new(typed)))?)
        }
    };
    if map.as_os_str().is_empty() {
        return Some(Vec::new());
    }
    let holdings = holdings_on(&map).unwrap_or_default();
    answers.map = Some(map);
    Some(holdings)
}

fn add_listed_players(
    answers: &mut NewCampaignAnswers,
    holdings: &[Holding],
    is_by_mail: bool,
) -> Option<()> {
    for player in holdings.iter().filter_map(|holding| holding.player.as_ref()) {
        if !answers.has_player(player.as_str()) {
            answers.add_player(player.to_string(), is_by_mail)?;
        }
    }
    Some(())
}

/// Asks which of the map's realms each player has, and then for the capital of each who is to have a new one.
fn ask_for_starts(answers: &mut NewCampaignAnswers, holdings: &[Holding]) -> Option<()> {
    if answers.map.is_none() {
        return Some(());
    }
    let is_listed = |seat: &Seat| {
        holdings
            .iter()
            .any(|it| file_slug(it.player.as_ref().unwrap_or(&it.name).as_str()) == file_slug(&seat.player))
    };
    let unlisted: Vec<usize> =
        (0..answers.players.len()).filter(|&it| !is_listed(&answers.players[it])).collect();
    loop {
        let free = holdings.iter().filter(|it| it.player.is_none() && !answers.has_player(it.name.as_str()));
        let mut free: Vec<(&str, &str)> = free.map(|it| (it.name.as_str(), it.name.as_str())).collect();
        let has_a_choice = !free.is_empty() && !unlisted.is_empty();
        for &place in &unlisted {
            let seat = &mut answers.players[place];
            seat.realm.clear();
            if !free.is_empty() {
                ask::tell(&printable(&format!("Which realm is {}'s?", seat.player)));
                seat.realm = choose(("A new one, on free land", ""), &free, "Go back")?.into();
                free.retain(|&(realm, _)| realm != seat.realm);
            }
        }
        let Err(why) = answers.try_with(|_| {}) else { break };
        ask::tell(&printable(&format!("That won't do: {}", with_a_stop(why))));
        if !has_a_choice {
            return None;
        }
    }
    for place in unlisted {
        let Seat { player, realm, .. } = &answers.players[place];
        if realm.is_empty() {
            let question =
                format!("{player}'s capital, by its name or its number (Enter to have one chosen):");
            answers.players[place].capital =
                ask_for(&question, |typed| answers.try_with(|it| it.players[place].capital = typed.into()))?;
        }
    }
    Some(())
}

/// Asks where the campaign's folder is to be made, and returns a folder there that has nothing in it.
fn ask_for_folder(beside: &Path, campaign: &str) -> Option<PathBuf> {
    let is_taken = |folder: &Path| {
        folder.is_file() || fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some())
    };
    let own_in = |parent: &Path| {
        let folder = |name: &Name| parent.join(file_slug(name.as_str()));
        folder(&Name::new(campaign).numbered(|name| is_taken(&folder(name))))
    };
    let usual = own_in(beside);
    let shown = std::path::absolute(&usual).unwrap_or(usual.clone());
    let is_a_folder = |typed: &str| {
        if Path::new(typed).is_file() { Err("that is a file, and not a folder") } else { Ok(()) }
    };
    let typed =
        ask_for_path(&format!("The folder to keep it in (Enter for {}):", shown.display()), is_a_folder)?;
    let typed = Path::new(&typed);
    Some(if typed.as_os_str().is_empty() {
        usual
    } else if is_taken(typed) {
        own_in(typed)
    } else {
        typed.into()
    })
}
