//! Gives a newcomer a new realm, or one that has no player, and writes the month again.

use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::findings::Findings;
use crate::base::{Code, Failure, Fault, Place, Problem, RealmId, file_slug, quoted};
use crate::formats::has_extension;
use crate::formats::{Batch, Output, Overwrite, WrittenFiles, name_of};
use crate::game::campaign::{CampaignData, Player};
use crate::game::generator::{self, Newcomer, NoRoom};
use crate::game::state::{State, Stewardship};
use crate::referee::campaign_file::CampaignFile;
use crate::referee::next_command::NextCommand;
use crate::tables::told;

pub struct Joined {
    pub opened: CampaignFile,
    pub realm: RealmId,
    /// How many rows were added to Features, for the new realm to find on its border.
    pub new_features: i64,
    pub rewrote_csv_files: bool,
}

/// Adds the newcomer. `capital` is a hex number as it was typed, whose meaning depends on the campaign's map.
pub fn join(
    given: Option<&Path>,
    newcomer: Newcomer,
    capital: Option<&str>,
    destination: &Destination,
    found: &mut Findings,
) -> Result<Joined, Failure> {
    let _locks = destination.lock(given)?;
    let (campaign, mut opened) = found.open(given)?;
    campaign.check_name(&opened)?;
    let input = &campaign.workbook;
    let features =
        |state: &State| state.map.lands().iter().map(|land| land.features.len() as i64).sum::<i64>();
    let had = features(&opened.campaign.state);
    let told = told::current_rows(&opened.campaign);
    let realm = admit(newcomer, capital, opened.campaign_mut())
        .map_err(|fault| Problem::at(Place::file(input.display()), fault))?;
    told::admit_newcomers(opened.campaign_mut(), told);
    opened.check_players()?;

    let folder = destination.folder(&campaign);
    let is_in_place = destination.out.is_none();
    let mut batch = destination.batch(&folder, [input]);
    if is_in_place {
        batch = Batch { inputs: Vec::new(), overwrite: Overwrite::Keeping, ..batch };
    }
    let rewrote_csv_files = is_in_place && input.is_dir();
    let is_xlsx = has_extension(input, &["xlsx"]);
    if rewrote_csv_files {
        batch.outputs = opened.csv_files(input)?;
    } else {
        let name = if input.is_dir() { PathBuf::from(opened.stem()) } else { name_of(input).into() };
        let path =
            if is_in_place && is_xlsx { input.clone() } else { folder.join(name).with_extension("xlsx") };
        batch.outputs.push(Output { path, bytes: opened.workbook()? });
    }
    found.problems.extend(opened.problems());
    // An xlsx takes the place of a workbook that was in another format.
    let retired = (is_in_place && !is_xlsx && !rewrote_csv_files).then_some(input);
    retired.into_iter().try_for_each(|path| WrittenFiles::may_retire(path))?;
    found.written = batch.write()?;
    retired.into_iter().try_for_each(|path| found.written.retire(path, &folder))?;
    found.next = NextCommand::in_folder(&folder);
    Ok(Joined { new_features: features(&opened.campaign.state) - had, opened, realm, rewrote_csv_files })
}

fn admit(
    mut newcomer: Newcomer,
    capital: Option<&str>,
    campaign: &mut CampaignData,
) -> Result<RealmId, Fault> {
    let refuse = |cause: String, cure| Fault::new(Code::CannotJoin, cause, cure);
    let state = &mut campaign.state;
    let slug = newcomer.player.as_ref().map(|player| file_slug(player.as_str()));
    let namesake = Player::all(state).into_iter().find(|other| Some(file_slug(other.name.as_str())) == slug);
    if let (Some(other), Some(player)) = (&namesake, &newcomer.player)
        && other.name != *player
    {
        let cause = format!("{player}'s files would have the same name as {}'s", other.name);
        return Err(refuse(cause, "tell them apart"));
    }
    if let Some(id) = state.realms.find(|realm| Some(&realm.name) == newcomer.realm.as_ref()) {
        let realm = &mut state.realms[id];
        if let Some(holder) = &realm.player {
            let cure = "choose another name, or clear its Player on Realms first";
            return Err(refuse(format!("{} is {holder}'s", realm.name), cure));
        } else if capital.is_some() {
            let cause = format!("{} has its place on the map already", realm.name);
            return Err(refuse(cause, "leave out --at to hand it over"));
        }
        realm.player = newcomer.player;
        // Any address that the realm has is its last player's, so it goes even if the newcomer gave none.
        realm.email = newcomer.email;
        realm.stewardship = Stewardship { steward: newcomer.steward, silent_months: 0 };
        hand_over_its_corporations(id, state);
        return Ok(id);
    } else if let Some(other) = namesake.filter(|other| !other.realms.is_empty()) {
        let cure = "if this is someone else, give them another name";
        return Err(refuse(format!("{} has a realm already", other.name), cure));
    }

    let grid = state.grid;
    if let Some(typed) = capital {
        let cause = format!("{} is not a hex number", quoted(typed));
        let not_a_hex = refuse(cause, "give its column and then its row, like 0304");
        newcomer.capital = Some(grid.parse_printed(typed).ok_or(not_a_hex)?);
    }
    generator::join(campaign, newcomer).map_err(|lack| {
        let cure = match lack {
            NoRoom::Anywhere => {
                "add hexes to the Hexes sheet, or hand over a realm that has no player with --realm"
            }
            _ => "choose another hex, or leave out --at",
        };
        refuse(lack.in_words(grid), cure)
    })
}

/// Gives the realm's new player each corporation that has a steward and no player, and that supplies only this realm.
fn hand_over_its_corporations(realm: RealmId, state: &mut State) {
    for id in state.corporations.ids() {
        let mut fleet = state.voyages.iter().filter(|voyage| voyage.corporation == id).peekable();
        let is_its = fleet.peek().is_some() && fleet.all(|voyage| voyage.colony == Some(realm));
        let corporation = &mut state.corporations[id];
        if is_its && corporation.player.is_none() && corporation.stewardship.steward.is_some() {
            corporation.player.clone_from(&state.realms[realm].player);
            corporation.stewardship = state.realms[realm].stewardship;
        }
    }
}
