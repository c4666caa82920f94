//! Tests the reading of orders in plain words, mostly as Ada's in the campaign of `tests/lines`.

mod adding_up;
mod passages;
mod properties;
mod quotations;
mod samples;

use std::path::{Path, PathBuf};

use crate::formats::Output;
use crate::game::campaign::{CampaignData, Player};
use crate::game::lines::LineReader;
use crate::player::view::ReportView;
use crate::referee::campaign_file::{CampaignFile, WorkbookSource};
use crate::referee::returns::{MonthReturns, ReturnFiles};
use crate::tables::Strictness;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lines/campaign")
}

fn thornmere() -> CampaignData {
    CampaignFile::open(&folder(), Strictness::Strict).unwrap().campaign
}

/// Opens a campaign with these files in turn as its returns.
fn with_files(campaign: WorkbookSource, files: &[(&str, &[u8])]) -> (CampaignFile, MonthReturns) {
    let mut returns = ReturnFiles::default();
    for (name, bytes) in files {
        returns.add_from_memory(Output { path: name.into(), bytes: bytes.to_vec() });
    }
    MonthReturns::open(campaign, &returns).unwrap_or_else(|problems| panic!("{problems:#?}"))
}

/// Returns Ada's orders once she has sent these texts, each as its line, and then each slip as "slip:" and its text.
fn after(campaign: WorkbookSource, texts: &[&str]) -> Vec<String> {
    let files: Vec<_> = texts.iter().map(|text| ("ada.txt", text.as_bytes())).collect();
    let campaign = with_files(campaign, &files).0.campaign;
    let orders = campaign.submission.orders().iter().filter(|order| ada(&campaign).holds(order.form.giver));
    let marks = orders
        .map(|order| if order.form.is_skipped { " (skipped)" } else { "" })
        .chain(std::iter::repeat(""));
    let lines = ReportView::new(&campaign, &ada(&campaign)).standing.into_iter().zip(marks);
    let slips = campaign.submission.unreadable.iter().map(|it| format!("slip: {}", it.in_full.typed));
    lines.map(|(line, mark)| line + mark).chain(slips).collect()
}

fn in_thornmere(texts: &[&str]) -> Vec<String> {
    after(WorkbookSource::Stored(&folder()), texts)
}

fn ada(campaign: &CampaignData) -> Player {
    Player::all(&campaign.state).into_iter().find(|player| player.name.is("Ada")).unwrap()
}

fn adas_reader(campaign: &CampaignData) -> LineReader {
    LineReader::for_player(campaign, &ada(campaign))
}
