//! The players of a new campaign, and which of them each `--realm`, `--email` and `--at` belongs to.

use clap::{ArgMatches, Args, Command, FromArgMatches};

use crate::base::{Name, tidy};
use crate::cli::options::{email, name, wrong_usage};

#[derive(Args)]
pub struct PlayerOptions {
    /// A player, who gets a realm and a corporation; give it once for each [default: two players, or those of your list]
    #[arg(long = "player", value_name = "NAME", value_parser = name)]
    pub players: Vec<Name>,
    /// The realm of the --player before it: one of the owners on your list, or the name of a new one; "" has one made up
    #[arg(long = "realm", value_name = "NAME", value_parser = realm, conflicts_with = "blank")]
    pub realms: Vec<Name>,
    /// The address of the --player before it; "" is none
    #[arg(long = "email", value_name = "ADDRESS", value_parser = email, conflicts_with = "blank")]
    pub emails: Vec<String>,
    /// The capital of the --player before it, which takes the six nearest dry hexes; "" has one chosen
    #[arg(long = "at", value_name = "HEX", conflicts_with = "blank")]
    pub capitals: Vec<String>,
}

fn realm(text: &str) -> Result<Name, &'static str> {
    if tidy(text).is_empty() { Ok(Name::default()) } else { name(text) }
}

/// The players' options, checked against their places on the command line, which clap's derived parser forgets.
pub struct Seats {
    options: PlayerOptions,
    /// The first option whose values could belong to either of two players.
    unclear: Option<&'static str>,
}

impl Seats {
    /// Returns the options, whose nth values belong to the nth player. It fails if that reading is in doubt.
    pub fn in_order(&self) -> Result<&PlayerOptions, clap::Error> {
        let Some(option) = self.unclear else { return Ok(&self.options) };
        Err(wrong_usage(format!(
            "it is not clear which player each {option} is for; put one after every --player, with {option} \"\" for \
             a player who has none"
        )))
    }
}

/// Whether an option's values can only be meant in the players' order. Both slices hold command-line positions.
fn is_clear(players: &[usize], values: &[usize]) -> bool {
    let players_before = |value: &usize| players.partition_point(|player| player < value);
    let each_follows_its_own = values.iter().map(players_before).eq(1..=values.len());
    let stand_apart =
        [0, players.len()].iter().any(|&side| values.iter().all(|it| players_before(it) == side));
    players.len() <= 1 || each_follows_its_own || stand_apart && values.len() >= players.len()
}

impl FromArgMatches for Seats {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let places = |id| matches.indices_of(id).into_iter().flatten().collect::<Vec<usize>>();
        let mut options = [("realms", "--realm"), ("emails", "--email"), ("capitals", "--at")].into_iter();
        let unclear =
            options.find(|(id, _)| !is_clear(&places("players"), &places(id))).map(|(_, option)| option);
        Ok(Self { options: PlayerOptions::from_arg_matches(matches)?, unclear })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Args for Seats {
    fn augment_args(command: Command) -> Command {
        PlayerOptions::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        PlayerOptions::augment_args_for_update(command)
    }
}
