//! Lists the workbooks and mail drafts that a command writes for the players, and finds which must be sent again.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::findings::Findings;
use crate::formats::{self, Output, WrittenFiles};
use crate::game::campaign::CampaignData;
use crate::referee::campaign_file::Packet;

/// One player's address and files, as the JSON output gives them.
#[derive(Serialize)]
pub struct DraftedPacket {
    pub player: String,
    pub email: Vec<String>,
    workbook: String,
    draft: String,
    page: String,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    book: Option<String>,
}

#[derive(Default)]
pub struct Drafts {
    pub packets: Vec<DraftedPacket>,
    /// The players whose files are no longer as the referee may have sent them.
    pub changed_players: BTreeSet<String>,
    /// Whether an interrupted run may have changed some files, so that every player counts as changed.
    pub are_changes_in_doubt: bool,
    pub is_by_mail: bool,
}

impl Drafts {
    /// Lists the packets, and moves their files to `outputs`.
    pub fn add(&mut self, packets: Vec<Packet>, campaign: &CampaignData, outputs: &mut Vec<Output>) {
        self.is_by_mail = campaign.is_by_mail();
        for packet in packets {
            self.packets.push(DraftedPacket {
                player: packet.mail.addressee.to_string(),
                email: packet.mail.to.clone(),
                workbook: packet.workbook.path.display().to_string(),
                draft: packet.draft.path.display().to_string(),
                page: packet.page.path.display().to_string(),
                text: packet.text.path.display().to_string(),
                book: packet.book.as_ref().map(|book| book.path.display().to_string()),
            });
            outputs.extend(packet.into_files());
        }
    }

    /// Works out whose files have changed, and warns of drafts for nobody. Call it once the files are written.
    pub fn review(&mut self, found: &mut Findings) {
        let folders: BTreeSet<&Path> =
            self.packets.iter().filter_map(|it| Path::new(&it.draft).parent()).collect();
        let files = changed_files(&found.written, &folders);
        let is_changed =
            |it: &DraftedPacket| [&it.workbook, &it.draft].iter().any(|file| files.contains(Path::new(file)));
        self.are_changes_in_doubt = found.written.may_be_resumed && !self.packets.iter().all(is_changed);
        let changed = self.packets.iter().filter(|packet| self.are_changes_in_doubt || is_changed(packet));
        self.changed_players = changed.map(|packet| packet.player.clone()).collect();
        if !self.is_by_mail {
            return;
        }
        for folder in folders {
            let cause = "this draft was already in the folder, and is for none of the present players";
            found.warn_of_leftovers(
                folder,
                "eml",
                cause,
                "don't send it; delete it and the other files of its name",
            );
        }
    }
}

fn changed_files(written: &WrittenFiles, folders: &BTreeSet<&Path>) -> HashSet<PathBuf> {
    let added: HashSet<&PathBuf> = written.added.iter().collect();
    let was_written_before = |folder: &&Path| {
        let drafts = formats::paths_in(folder, "eml").unwrap_or_default();
        !written.replaced.is_empty() || drafts.iter().any(|draft| !added.contains(draft))
    };
    // Where a month is written for the second time, a file that is new is a newcomer's or has a new name.
    let rewritten: HashSet<&Path> = folders.iter().copied().filter(was_written_before).collect();
    let is_news = |file: &&PathBuf| file.parent().is_some_and(|folder| rewritten.contains(folder));
    let replaced = written.replaced.iter().map(|(file, _)| file);
    written.added.iter().filter(is_news).chain(replaced).cloned().collect()
}
