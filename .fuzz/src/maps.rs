//! A referee's own map, from its bytes to the players' starts.

use std::io::Write;
use std::path::Path;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::base::{Month, Name};
use crate::game::generator::{CampaignPlan, Newcomer, generate_on_map};
use crate::game::rules::Rules;
use crate::tables::default_rules;
use crate::tables::own_map::{OwnMap, read};

static DEFAULTS: LazyLock<Rules> = LazyLock::new(default_rules);

/// It is refused with a cure, or gives hexes whose numbers read back and names that a workbook can hold.
fn import(file: &str, bytes: &[u8]) {
    let OwnMap { territory, rules, .. } = match read(Path::new(file), bytes, DEFAULTS.clone()) {
        Ok(imported) => imported,
        Err(problems) => {
            return assert!(!problems.is_empty() && problems.iter().all(|it| it.help().is_some()));
        }
    };
    let is_sound =
        |name: &Name| !name.key().is_empty() && name.as_str().chars().count() <= Name::MOST_CHARACTERS;
    let is_default = |name: &Name| DEFAULTS.terrain.iter().any(|it| it.name == *name);
    assert!(rules.terrain.iter().all(|it| is_sound(&it.name) && (it.like.is_some() || is_default(&it.name))));
    assert!(rules.terrain.iter().is_sorted_by(|a, b| a.name < b.name));
    assert!(territory.map.lands().is_sorted_by(|a, b| a.hex < b.hex));
    for land in territory.map.lands() {
        assert_eq!(territory.grid.parse(&territory.grid.label(land.hex)), Some(land.hex));
        assert!(
            land.features.is_sorted_by(|a, b| a.name < b.name)
                && land.features.iter().all(|it| is_sound(&it.name))
        );
    }
    let players =
        ["Ada", "Bo"].map(|name| Newcomer { player: Some(Name::new(name)), ..Newcomer::default() }).into();
    let start = Month { year: 1247, number: 3 };
    let plan = CampaignPlan {
        name: "It".into(),
        seed: "acorn".into(),
        start,
        map: None,
        players,
        referee_email: "".into(),
        ..Default::default()
    };
    let listed: usize = territory.holdings.iter().map(|realm| realm.plots.len()).sum();
    if let Ok(campaign) = generate_on_map(territory, plan, rules) {
        let owned = campaign.state.map.lands().iter().filter(|land| land.owner.is_some());
        let dry = owned.filter(|land| !campaign.rules.terrain[land.terrain].is_water).count();
        // Each player has a new realm of seven hexes, unless a list gives them one of its own.
        assert!(dry == listed + 14 || listed > 0 && [listed, listed + 7].contains(&dry));
    }
}

/// Text is packed as Worldographer packs it, in the encoding that its length picks. Other bytes go as they are.
pub fn worldographer(bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else { return import("it.wxx", bytes) };
    let units = || [0xFEFF].into_iter().chain(text.encode_utf16());
    let encoded: Vec<u8> = match text.len() % 3 {
        0 => units().flat_map(u16::to_be_bytes).collect(),
        1 => units().flat_map(u16::to_le_bytes).collect(),
        _ => bytes.into(),
    };
    let mut packer = GzEncoder::new(Vec::new(), Compression::none());
    packer.write_all(&encoded).unwrap();
    import("it.wxx", &packer.finish().unwrap());
}

pub fn text_mapper(bytes: &[u8]) {
    import("it.txt", bytes);
}

/// A CSV file, or the XML of a workbook's sheet.
pub fn map_sheet(bytes: &[u8]) {
    match str::from_utf8(bytes).ok().filter(|text| text.starts_with("s<")).and_then(crate::parts::workbook) {
        Some(workbook) => import("it.xlsx", &workbook),
        None => import("it.csv", bytes),
    }
}
