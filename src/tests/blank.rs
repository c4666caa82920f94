//! Generates the blank workbook in `templates/`. No command can make that workbook, since it has no seed.

use super::repository::assert_current;
use crate::base::Month;
use crate::game::generator::{CampaignPlan, generate};
use crate::referee::campaign_file::CampaignFile;
use crate::tables::default_rules;

#[test]
fn the_blank_workbook_is_current() {
    let plan = CampaignPlan {
        name: "New campaign".into(),
        seed: "".into(),
        start: Month::default(),
        map: None,
        players: Vec::new(),
        referee_email: "".into(),
        ..Default::default()
    };
    let campaign = generate(plan, default_rules()).unwrap();
    assert_current("templates/blank.xlsx", CampaignFile::new(campaign).workbook().unwrap());
}
