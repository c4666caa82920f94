//! What several commands say of returns that came in and packets that go out.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::outcome::Outcome;
use super::terminal::{TextTable, printable};
use crate::base::{joined, shortened, thousands, tidy};
use crate::formats::{self, Output, WrittenFiles};
use crate::referee::campaign_file::packets::Packet;
use crate::referee::returns::MonthReturns;
use crate::tables::schema::column;

#[derive(Serialize)]
struct ReturnJson<'a> {
    player: &'a str,
    file: &'a str,
    orders: usize,
    purchases: usize,
}

/// The returns that counted, and the notes on them, which the referee might otherwise never see.
pub fn tell_returns(intake: &MonthReturns, outcome: &mut Outcome) {
    let mut table = TextTable::new(&["Return from", column::FILE, ">Orders", ">Purchases"]);
    let (mut list, mut notes) = (Vec::new(), Vec::new());
    for returned in intake.returns() {
        let (player, [orders, purchases]) = (returned.player.name.as_str(), returned.form.counts());
        table.row([
            player.into(),
            returned.file.clone(),
            thousands(orders as i64),
            thousands(purchases as i64),
        ]);
        list.push(ReturnJson { player, file: &returned.file, orders, purchases });
        let in_words =
            |[on, note]: [String; 2]| printable(&format!("{player}, on {on}: {}", shortened(&note, 500)));
        notes.extend(returned.form.notes().into_iter().map(in_words));
    }
    for said in intake.sorted.said.iter().filter(|said| !said.text.is_empty()) {
        notes.push(printable(&format!("{}, by mail: {}", said.from, shortened(&tidy(&said.text), 500))));
    }
    outcome.say(table.text());
    outcome.say(notes.join("\n"));
    outcome.field("returns", list);
}

#[derive(Serialize)]
pub struct PacketJson {
    player: String,
    email: Vec<String>,
    workbook: String,
    draft: String,
}

/// Moves the packets' files to `outputs`.
pub fn unpack(packets: Vec<Packet>, outputs: &mut Vec<Output>) -> Vec<PacketJson> {
    let unpack = |Packet { mail, workbook, draft }| {
        let [workbook_path, draft_path] = [&workbook, &draft].map(|output| output.path.display().to_string());
        outputs.extend([workbook, draft]);
        PacketJson {
            player: mail.addressee.to_string(),
            email: mail.to,
            workbook: workbook_path,
            draft: draft_path,
        }
    };
    packets.into_iter().map(unpack).collect()
}

/// The players' files that are not as the referee may have sent them.
struct Changes {
    files: HashSet<PathBuf>,
    /// Some that were there already may be an interrupted run's.
    are_in_doubt: bool,
}

impl Changes {
    fn new(written: &WrittenFiles, packets: &[PacketJson]) -> Self {
        let added: HashSet<&PathBuf> = written.added.iter().collect();
        let was_written_before = |folder: &&Path| {
            let drafts = formats::paths_in(folder, "eml").unwrap_or_default();
            !written.replaced.is_empty() || drafts.iter().any(|draft| !added.contains(draft))
        };
        // Where a month is written for the second time, a file that is new is a newcomer's or has a new name.
        let rewritten: HashSet<&Path> = folders(packets).into_iter().filter(was_written_before).collect();
        let is_news = |file: &&PathBuf| file.parent().is_some_and(|folder| rewritten.contains(folder));
        let replaced = written.replaced.iter().map(|(file, _)| file);
        let files = written.added.iter().filter(is_news).chain(replaced).cloned().collect();
        let known = Self { files, are_in_doubt: false };
        Self { are_in_doubt: written.may_be_resumed && !packets.iter().all(|it| known.touch(it)), ..known }
    }

    fn touch(&self, PacketJson { workbook, draft, .. }: &PacketJson) -> bool {
        self.are_in_doubt || [workbook, draft].iter().any(|file| self.files.contains(Path::new(file)))
    }
}

fn folders(packets: &[PacketJson]) -> BTreeSet<&Path> {
    packets.iter().filter_map(|packet| Path::new(&packet.draft).parent()).collect()
}

/// Call it once the files are written.
pub fn tell_packets(packets: &[PacketJson], outcome: &mut Outcome) {
    let names = |is_it: &dyn Fn(&PacketJson) -> bool| {
        let mut names: Vec<String> =
            packets.iter().filter(|packet| is_it(packet)).map(|packet| packet.player.clone()).collect();
        names.sort();
        names.dedup();
        names
    };
    let changes = Changes::new(&outcome.written, packets);
    let changed = names(&|packet| changes.touch(packet));
    let unaddressed = names(&|packet| packet.email.is_empty());
    if !unaddressed.is_empty() {
        let players = joined(&unaddressed, "and");
        outcome.say(printable(&format!(
            "There is no Email for {players}, so type the address as you send the draft."
        )));
    }
    let players = printable(&joined(&changed, "and"));
    if changed.is_empty() {
        if !outcome.written.replaced.is_empty() && !packets.is_empty() {
            outcome.say("No player's files have changed.");
        }
    } else if changes.are_in_doubt {
        outcome.say(format!(
            "An earlier run may have stopped part way, and changed the files for {players}, so send them again."
        ));
    } else {
        outcome.say(format!("The files for {players} have changed, so send them again."));
    }
    for folder in folders(packets) {
        let cause = "this draft was already in the folder, and is for none of the present players";
        outcome.warn_of_leftovers(folder, "eml", cause, "don't send it; delete it and its workbook");
    }
    outcome.field("players", packets);
    outcome.field("changed_players", changed);
}
