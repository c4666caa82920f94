//! Each player's workbook and mail draft.

use std::path::Path;

use rayon::prelude::*;

use super::opened::{CampaignFile, Failure};
use crate::base::{Name, file_slug, joined};
use crate::campaign::{Player, addresses};
use crate::fault::Code;
use crate::files::Output;
use crate::problem::{Place, Problem};
use crate::schema::tables::LOG;
use crate::view::PlayerView;
use crate::workbooks;

/// What goes to one player.
pub struct Packet {
    pub player: Name,
    pub email: Vec<String>,
    pub workbook: Output,
    pub draft: Output,
}

impl CampaignFile {
    /// Adds to the problems whatever would keep a packet from its player.
    pub fn check_players(&mut self) -> Result<(), Failure> {
        let state = &self.campaign.state;
        for player in Player::all(state) {
            let (name, at) = (&player.name, |row| self.layout.place(row, &["Email"]));
            let Some((row, email)) = player.email(state) else { continue };
            let to = addresses(email);
            if to.is_empty() {
                let cause =
                    format!("\"{email}\" is not a mail address, so {name}'s draft is addressed to nobody");
                self.warnings.push(Problem::warning(
                    Code::NoEmail,
                    at(row),
                    cause,
                    "write it like ada@example.org",
                ));
            }
            // Two addresses under one name may be two people, who must not get each other's secrets.
            let is_other = |other: &str| {
                !other.is_empty() && !addresses(other).join(" ").eq_ignore_ascii_case(&to.join(" "))
            };
            if let Some((row, other)) = player.rows(state).find(|(_, other)| is_other(other)) {
                let cause = format!("{name} has two addresses, \"{email}\" and \"{other}\"");
                let cure =
                    "make the two cells alike, or give the players different names if they are two people";
                self.warnings.push(Problem::error(Code::Contradiction, at(row), cause, cure));
            }
        }
        self.note(&[])
    }

    /// For packets made from a stored Log, whose rows all count as secret unless it says whose they are.
    pub fn check_log(&mut self) {
        if let Some((header, missing)) = self.layout.lacks(LOG.sheet, &["Realm", "Secret"]) {
            let cause = format!(
                "Log has no {} column, so none of its rows can go to a player",
                joined(missing, "or")
            );
            let cure = "copy the whole Log from the workbook as `hexreeve turn` wrote it";
            self.warnings.push(Problem::warning(Code::MissingColumn, header, cause, cure));
        }
    }

    /// In a folder named after the month, within `folder`.
    pub fn packets(&self, folder: &Path) -> Result<Vec<Packet>, Failure> {
        let stem = self.stem();
        let packet = |player: &Player| {
            let view = PlayerView::of(&self.campaign, player);
            let name = format!("{stem}-{}", file_slug(player.name.as_str()));
            let [workbook_name, draft_name] = ["xlsx", "eml"].map(|kind| format!("{name}.{kind}"));
            let path = |name| folder.join(&stem).join(name);
            let bytes = workbooks::player::workbook(&view).map_err(|error| {
                let cause = format!("{}'s workbook can't be made: {error}", player.name);
                let place = Place::file(path(&workbook_name).display());
                vec![Problem::error(Code::CannotWrite, place, cause, "shorten or remove what this names")]
            })?;
            Ok(Packet {
                draft: Output {
                    path: path(&draft_name),
                    bytes: workbooks::player::draft(&view, &workbook_name, &bytes),
                },
                workbook: Output { path: path(&workbook_name), bytes },
                player: view.player,
                email: view.email,
            })
        };
        Player::all(&self.campaign.state).par_iter().map(packet).collect()
    }
}
