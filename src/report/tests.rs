//! The blank workbook in `templates/`, which no command can make, since it has no seed.

use std::fs;
use std::path::Path;

use crate::base::Month;
use crate::campaign::{Plan, generate};
use crate::sheets::{self, Layout, default_rules};

#[test]
fn the_blank_workbook_is_current() {
    let plan = Plan {
        name: "New campaign".into(),
        seed: "".into(),
        start: Month::default(),
        map: None,
        players: Vec::new(),
    };
    let campaign = generate(plan, default_rules()).unwrap();
    let (book, _) = sheets::write(&campaign, &Layout::default()).unwrap();
    let bytes = super::workbook(&book, &campaign).unwrap();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("templates/blank.xlsx");
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, &bytes).unwrap();
    }
    assert!(fs::read(path).unwrap() == bytes, "templates/blank.xlsx is stale: run this test with UPDATE=1");
}
