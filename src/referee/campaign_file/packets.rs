//! Makes each player's workbook and mail draft, and their report as a web page and as text.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::opened::CampaignFile;
use crate::base::{Code, Failure, Name, Place, Problem, digest, file_slug, joined};
use crate::formats::{self, Output};
use crate::game::campaign::{Player, addresses};
use crate::mail::compose::message::Mail;
use crate::mail::compose::reports::{self, Correction};
use crate::player::view::ReportView;
use crate::player::view::annals::Annals;
use crate::referee::progress::Progress;
use crate::render;
use crate::tables::schema::column;
use crate::tables::schema::tables::LOG;
use crate::tables::told::RuleChanges;

/// The report mail for one player, with the files that are written for it.
#[derive(Clone)]
pub struct Packet {
    pub mail: Mail,
    pub workbook: Output,
    pub page: Output,
    pub text: Output,
    /// The player's own book, which comes with their last report.
    pub book: Option<Output>,
    pub draft: Output,
}

impl Packet {
    /// The endings of the files that every player has each month.
    pub const ENDINGS: [&str; 4] = ["xlsx", "html", "txt", "eml"];

    /// Makes the files of a mail, which go beside its workbook under the same name.
    fn new(mail: Mail, workbook: Output) -> Self {
        let beside = |extension, bytes| Output { path: workbook.path.with_extension(extension), bytes };
        Self {
            page: beside("html", mail.as_page().into()),
            text: beside("txt", mail.as_text().into()),
            book: mail
                .book
                .clone()
                .map(|(name, bytes)| Output { path: workbook.path.with_file_name(name), bytes }),
            draft: beside("eml", mail.draft()),
            workbook,
            mail,
        }
    }

    /// Changes the packet's mail and makes its files again. The workbook stays the same.
    pub fn with_mail(self, change: impl FnOnce(Mail) -> Mail) -> Self {
        Self::new(change(self.mail), self.workbook)
    }

    /// Puts a notice of what has changed in front of the report, if it corrects one that its player has had.
    pub fn corrected(self, correction: Option<&Correction>) -> Self {
        match correction {
            Some(correction) => self.with_mail(|mail| reports::corrected(mail, correction)),
            None => self,
        }
    }

    /// Returns the packet's files, with the draft last.
    pub fn into_files(self) -> Vec<Output> {
        [self.workbook, self.page, self.text].into_iter().chain(self.book).chain([self.draft]).collect()
    }
}

impl CampaignFile {
    /// Adds a problem for each address that would keep a packet from its player, or send it to someone else.
    pub fn check_players(&mut self) -> Result<(), Failure> {
        let state = &self.campaign.state;
        for player in Player::all(state) {
            let name = &player.name;
            let at = |row| self.layout.place(row, &[column::EMAIL]);
            let Some((row, email)) = player.email(state) else { continue };
            let to = addresses(email);
            if to.is_empty() {
                let cause =
                    format!("\"{email}\" is not a mail address, so {name}'s draft is addressed to nobody");
                let cure = "write it like ada@example.org";
                self.warnings.push(Problem::warning(Code::NoEmail, at(row), cause, cure));
            }
            if let Some(other) = self.campaign.sharing_an_address_with(&player) {
                let cause = format!("{name} has the same address as {other}, so neither is sent any mail");
                let cure = "mend it if it is wrong; if they do share it, set Shared addresses to yes on the Campaign sheet";
                self.warnings.push(Problem::warning(Code::SharedAddress, at(row), cause, cure));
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

    /// Warns if a stored Log lacks the columns that say who may see each row, since every row then counts as secret.
    pub fn check_log(&mut self) {
        if let Some((header, missing)) = self.layout.lacks(LOG.sheet, &[column::REALM, column::SECRET]) {
            let missing = joined(missing, "or");
            let cause = format!("Log has no {missing} column, so none of its rows can go to a player");
            let cure = "copy the whole Log from the workbook as `hexreeve turn` wrote it";
            self.warnings.push(Problem::warning(Code::MissingColumn, header, cause, cure));
        }
    }

    pub fn packets(&self, folder: &Path) -> Result<Vec<Packet>, Failure> {
        self.packets_for(&Player::all(&self.campaign.state), folder)
    }

    pub fn packets_for(&self, players: &[Player], folder: &Path) -> Result<Vec<Packet>, Failure> {
        if players.is_empty() {
            return Ok(Vec::new());
        }
        let changes = RuleChanges::find(&self.campaign);
        if !self.campaign.is_over() {
            return players.par_iter().map(|player| self.packet(player, &changes, folder)).collect();
        }
        let (past, _) = self.past.read(&self.campaign, &Progress::default());
        let with_book = |player: &Player| {
            let page = render::book::page(&Annals::known_to(player, &past, &self.campaign));
            let book = Some((self.book_name(Some(&player.name)), page.into()));
            Ok(self.packet(player, &changes, folder)?.with_mail(|mail| Mail { book, ..mail }))
        };
        players.par_iter().map(with_book).collect()
    }

    /// Returns the name of the file that has the book of the whole game, or a player's own.
    pub fn book_name(&self, player: Option<&Name>) -> String {
        let whose = player.map(|name| format!("-{}", abridged(file_slug(name.as_str())))).unwrap_or_default();
        format!("{}-book{whose}.html", file_slug(&self.campaign.name))
    }

    fn packet(&self, player: &Player, changes: &RuleChanges, folder: &Path) -> Result<Packet, Failure> {
        let view = ReportView::with_rule_changes(&self.campaign, player, changes);
        let path = self.players_workbook(&player.name, folder);
        let mail = reports::report(&view, formats::name_of(&path)).map_err(|error| {
            let cause = format!("{}'s workbook can't be made: {error}", player.name);
            let place = Place::file(path.display());
            vec![Problem::error(Code::CannotWrite, place, cause, "shorten or remove what this names")]
        })?;
        let mail = Mail { to: self.campaign.mail_to(player), ..mail };
        let bytes = mail.workbook.as_ref().map(|(_, bytes)| bytes.clone()).unwrap_or_default();
        Ok(Packet::new(mail, Output { path, bytes }))
    }

    /// Returns the path of a player's workbook, in the month's subfolder of `folder`. A very long name is shortened.
    pub fn players_workbook(&self, player: &Name, folder: &Path) -> PathBuf {
        let stem = self.stem();
        let player = file_slug(player.as_str());
        let name = if format!("{stem}/{stem}-{player}.xlsx").encode_utf16().count() <= MOST_IN_PATH {
            format!("{stem}-{player}")
        } else {
            let campaign = start_of(&file_slug(&self.campaign.name), 16);
            format!("{campaign}-{}-{}", self.campaign.state.month, abridged(player))
        };
        folder.join(&stem).join(name + ".xlsx")
    }
}

/// The longest path allowed below the campaign's folder. Excel opens no file whose full path is over 218 characters.
const MOST_IN_PATH: usize = 120;

fn start_of(slug: &str, letters: usize) -> String {
    slug.chars().take(letters).collect::<String>().trim_end_matches('-').into()
}

/// Shortens a long slug, and adds a digest after an underscore. No slug has an underscore, so none can clash.
fn abridged(slug: String) -> String {
    match slug.chars().count() {
        ..=24 => slug,
        _ => format!("{}_{}", start_of(&slug, 15), &digest(&[slug.as_bytes()])[..8]),
    }
}
