//! Tests the reading of orders in plain words, mostly as Ada's in the campaign of `tests/lines`.

mod samples;

use std::path::Path;

use crate::game::campaign::{CampaignData, Player};
use crate::game::lines::LineReader;
use crate::referee::campaign_file::CampaignFile;
use crate::tables::Strictness;

fn thornmere() -> CampaignData {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lines/campaign");
    CampaignFile::open(&path, Strictness::Strict).unwrap().campaign
}

fn ada(campaign: &CampaignData) -> Player {
    Player::all(&campaign.state).into_iter().find(|player| player.name.is("Ada")).unwrap()
}

fn adas_reader(campaign: &CampaignData) -> LineReader {
    LineReader::for_player(campaign, &ada(campaign))
}
