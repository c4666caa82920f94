//! `hexreeve join`.

use std::path::PathBuf;

use super::new::tell_starts;
use super::options::{CampaignArg, Destination, email, name, steward};
use super::outcome::Outcome;
use super::terminal::heading;
use crate::base::{Code, Name, Place, Problem, RealmId, count, file_slug, quoted};
use crate::formats::{self, Batch, Output, Overwrite, WrittenFiles};
use crate::game::campaign::{CampaignData, Player};
use crate::game::generator::{Newcomer, NoRoom, join};
use crate::game::state::{Realm, State, Steward, Stewardship};
use crate::referee::campaign_file::{CampaignFile, Failure};
use crate::referee::next_command::NextCommand;
use crate::tables::{Strictness, told};

#[derive(clap::Args)]
pub struct JoinArgs {
    #[command(flatten)]
    which: CampaignArg,
    /// Who joins
    #[arg(long, value_name = "NAME", value_parser = name, required_unless_present = "steward")]
    player: Option<Name>,
    /// A Caretaker, Builder, Settler or Warlord, to play the realm when no player does
    #[arg(long, value_name = "KIND", value_parser = steward)]
    steward: Option<Steward>,
    /// Their address
    #[arg(long, value_name = "ADDRESS", value_parser = email, requires = "player")]
    email: Option<String>,
    /// A name for their new realm, or a realm with no player for them to take over
    #[arg(long, value_name = "NAME", value_parser = name)]
    realm: Option<Name>,
    /// The new realm's capital [default: good land, far from the others]
    #[arg(long, value_name = "HEX")]
    at: Option<String>,
    #[command(flatten)]
    destination: Destination,
}

/// Its cause and cure.
type JoinRefusal = (String, &'static str);

pub fn run(arguments: &JoinArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let (_locks, campaign) = (arguments.destination.lock(&arguments.which)?, arguments.which.find()?);
    outcome.problems = campaign.open_elsewhere();
    let input = &campaign.workbook;
    let mut opened = CampaignFile::open(input, Strictness::Strict)?;
    campaign.check_name(&opened)?;
    let features =
        |state: &State| state.map.lands().iter().map(|land| land.features.len() as i64).sum::<i64>();
    let had = features(&opened.campaign.state);
    let told = told::so_far(&opened.campaign);
    let realm = admit(arguments, opened.changing()).map_err(|(cause, cure)| {
        vec![Problem::error(Code::CannotJoin, Place::file(input.display()), cause, cure)]
    })?;
    told::admit_newcomers(opened.changing(), told);
    opened.check_players()?;

    let folder = arguments.destination.folder(&campaign);
    let (mut batch, mut retired) =
        (arguments.destination.batch(Vec::new(), &folder, std::slice::from_ref(input)), None);
    if arguments.destination.out.is_none() {
        batch = Batch { inputs: Vec::new(), overwrite: Overwrite::Keeping, ..batch };
    }
    if input.is_dir() && arguments.destination.out.is_none() {
        let sheets = formats::csv_files(&opened.plain_sheets()?).into_iter();
        batch.outputs.extend(sheets.map(|(name, bytes)| Output { path: input.join(name), bytes }));
        outcome.is_brief = true;
    } else {
        let name = if input.is_dir() { PathBuf::from(opened.stem()) } else { formats::name_of(input).into() };
        let path = folder.join(name).with_extension("xlsx");
        let is_xlsx = input.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("xlsx"));
        retired = (arguments.destination.out.is_none() && !is_xlsx).then_some(input);
        let path = if is_xlsx && arguments.destination.out.is_none() { input.clone() } else { path };
        batch.outputs.push(Output { path, bytes: opened.workbook()? });
    }
    outcome.problems.extend(opened.problems());
    retired.into_iter().try_for_each(|path| WrittenFiles::may_retire(path))?;
    outcome.written = batch.write()?;
    retired.into_iter().try_for_each(|path| outcome.written.retire(path, &folder))?;

    let CampaignData { name, state, .. } = &opened.campaign;
    let who = arguments.player.as_ref().unwrap_or(&state.realms[realm].name);
    outcome.say(heading(&format!("{who} joins {name} in {}", state.month_in_words())));
    tell_starts(state, [realm].into_iter(), outcome);
    if features(state) > had {
        let added = count(features(state) - had, "row", "rows");
        outcome.say(format!(
            "Features has {added} more, for the realm to find on its border. Delete any that you don't want."
        ));
    }
    outcome.tell_of_upgrade(opened.format);
    outcome.field("campaign", &**name);
    outcome.field("month", state.month.to_string());
    outcome.next = NextCommand::in_folder(&folder);
    Ok(())
}

fn admit(arguments: &JoinArgs, campaign: &mut CampaignData) -> Result<RealmId, JoinRefusal> {
    let (player, state) = (arguments.player.as_ref(), &mut campaign.state);
    let email = arguments.email.clone().unwrap_or_default().into();
    let players = Player::all(state);
    let namesake = players.iter().find(|other| {
        player.is_some_and(|player| file_slug(other.name.as_str()) == file_slug(player.as_str()))
    });
    if let Some((other, player)) = namesake.zip(player).filter(|(other, player)| other.name != **player) {
        return Err((
            format!("{player}'s files would have the same name as {}'s", other.name),
            "tell them apart",
        ));
    }
    if let Some(id) = state.realms.find(|realm| Some(&realm.name) == arguments.realm.as_ref()) {
        let realm = &mut state.realms[id];
        if let Some(holder) = &realm.player {
            return Err((
                format!("{} is {holder}'s", realm.name),
                "choose another name, or clear its Player on Realms first",
            ));
        } else if arguments.at.is_some() {
            return Err((
                format!("{} has its place on the map already", realm.name),
                "leave out --at to hand it over",
            ));
        }
        // Any address that is there is its last player's.
        (realm.player, realm.email) = (player.cloned(), email);
        realm.stewardship = Stewardship { steward: arguments.steward, silent_months: 0 };
        hand_over_its_corporations(id, state);
        return Ok(id);
    } else if let Some(Player { name: player, .. }) = namesake.filter(|other| !other.realms.is_empty()) {
        return Err((
            format!("{player} has a realm already"),
            "if this is someone else, give them another name",
        ));
    }

    let grid = state.grid;
    let not_a_hex = |typed| {
        (format!("{} is not a hex number", quoted(typed)), "give its column and then its row, like 0304")
    };
    let capital = arguments
        .at
        .as_ref()
        .map(|typed| grid.parse_printed(typed).ok_or_else(|| not_a_hex(typed)))
        .transpose()?;
    let newcomer = Newcomer {
        player: player.cloned(),
        steward: arguments.steward,
        email,
        realm: arguments.realm.clone(),
        capital,
    };
    join(campaign, newcomer).map_err(|lack| {
        let cure = match lack {
            NoRoom::Anywhere => {
                "add hexes to the Hexes sheet, or hand over a realm that has no player with --realm"
            }
            _ => "choose another hex, or leave out --at",
        };
        (lack.in_words(grid), cure)
    })
}

/// A rival's corporation goes with it: one that has a steward and no player, and supplies no other realm.
fn hand_over_its_corporations(realm: RealmId, state: &mut State) {
    for id in state.corporations.ids() {
        let mut fleet = state.voyages.iter().filter(|voyage| voyage.corporation == id).peekable();
        let is_its = fleet.peek().is_some() && fleet.all(|voyage| voyage.colony == Some(realm));
        let (corporation, Realm { player, stewardship, .. }) =
            (&mut state.corporations[id], &state.realms[realm]);
        if is_its && corporation.player.is_none() && corporation.stewardship.steward.is_some() {
            (corporation.player, corporation.stewardship) = (player.clone(), *stewardship);
        }
    }
}
