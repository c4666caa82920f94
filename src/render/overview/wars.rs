//! The Overview's table of wars and alliances: each realm's enemies, allies and men, and its deeds of last month.

use std::collections::BTreeMap;

use rust_xlsxwriter::FormatAlign::Left;
use rust_xlsxwriter::XlsxError;

use super::page::{FIRST, LAST, Overview, coloured_text_format, row_height, text_format};
use crate::base::{Exact, Name, RealmId, capitalised, count, first_few, joined, thousands};
use crate::game::campaign::CampaignData;
use crate::game::state::{Deed, Diplomacy, Manoeuvre, State, Unit, Wish};
use crate::render::style::BAD;

const COLUMNS: [(&str, (u16, u16)); 5] = [
    ("Realm", (FIRST, FIRST)),
    ("At war with", (FIRST + 1, FIRST + 3)),
    ("Allied with", (FIRST + 4, FIRST + 6)),
    ("Men", (FIRST + 7, LAST - 2)),
    ("Last month", (LAST - 1, LAST)),
];
/// The most names or hexes that one cell lists.
const MOST_NAMED: usize = 6;
const MOST_ROWS: usize = 40;

/// Writes the table, unless war is off or no realm has a war, a declaration, an alliance or a deed to show.
pub fn write(overview: &mut Overview, campaign: &CampaignData) -> Result<(), XlsxError> {
    let state = &campaign.state;
    let settings = &campaign.rules.settings;
    let diplomacy = Diplomacy::new(state, settings);
    let mut deeds: BTreeMap<&Name, Vec<&Manoeuvre>> = BTreeMap::new();
    for it in state.manoeuvres.iter().filter(|it| !it.deed.is_a_move()) {
        it.victim().into_iter().chain([&it.realm]).for_each(|realm| deeds.entry(realm).or_default().push(it));
    }
    let mut coming: BTreeMap<RealmId, Vec<String>> = BTreeMap::new();
    let wishing_war = state.relations.iter().filter(|it| it.next_wish == Some(Wish::War));
    for it in wishing_war.filter(|it| !diplomacy.are_enemies(it.realm, it.towards)) {
        let from = state.next_wish_from(it, settings);
        let declared = format!("{} (from {})", state.realms[it.towards].name, state.calendar.in_words(from));
        coming.entry(it.realm).or_default().push(declared);
    }
    let is_concerned = |&id: &RealmId| {
        diplomacy.enemies_of(id).chain(diplomacy.allies_of(id)).next().is_some()
            || coming.contains_key(&id)
            || deeds.contains_key(&state.realms[id].name)
    };
    let realms: Vec<RealmId> = state.realms.ids().filter(is_concerned).collect();
    if !settings.war || realms.is_empty() {
        return Ok(());
    }
    let remark = match realms.len() {
        all if all > MOST_ROWS => {
            format!("The first {MOST_ROWS} of {} realms. Relations has them all.", thousands(all as i64))
        }
        _ => "The Map shows last month's marches and battles, and the Log has their sums.".into(),
    };
    overview.heading("Wars and alliances", &remark)?;
    overview.headers(&COLUMNS.map(|(header, columns)| (header, columns, Left)))?;
    for &id in realms.iter().take(MOST_ROWS) {
        let name = &state.realms[id].name;
        let named = |other: RealmId| state.realms[other].name.to_string();
        let cells = [
            name.to_string(),
            some_of(diplomacy.enemies_of(id).map(named).chain(coming.remove(&id).unwrap_or_default())),
            some_of(diplomacy.allies_of(id).map(named)),
            men(id, campaign),
            last_month(name, deeds.get(name).map_or(&[], Vec::as_slice), state),
        ];
        let mut points = 0;
        for (place, (text, (_, columns))) in cells.iter().zip(COLUMNS).enumerate() {
            let format = if place == 0 {
                text_format().set_bold()
            } else {
                coloured_text_format((place == 1 && !text.is_empty()).then_some(BAD))
            };
            overview.sheet.merged_text(overview.row, columns, text, &format)?;
            points = points.max(row_height(text, columns));
        }
        overview.end_row(points)?;
    }
    Ok(())
}

fn some_of(names: impl Iterator<Item = String>) -> String {
    joined(first_few(names.collect::<Vec<_>>().into_iter(), MOST_NAMED), "and")
}

fn men(id: RealmId, CampaignData { state, rules, .. }: &CampaignData) -> String {
    let sum = |men: &dyn Fn(&Unit) -> i64| {
        state.realms[id].units.iter().map(|unit| Exact::from(men(unit))).sum::<Exact>().floor()
    };
    let abroad = sum(&|unit| if state.is_in_own_land(id, unit, &rules.settings) { 0 } else { unit.men });
    let abroad = if abroad > 0 { format!(" ({} abroad)", thousands(abroad)) } else { String::new() };
    let wounded = sum(&|unit| unit.wounded);
    let wounded = if wounded > 0 { format!(", {} wounded", thousands(wounded)) } else { String::new() };
    format!("{} fit{abroad}{wounded}", thousands(sum(&|unit| unit.men)))
}

/// Sums up a realm's battles and spoils of last month, as in "Won 2 battles; took 0505".
fn last_month(realm: &Name, deeds: &[&Manoeuvre], state: &State) -> String {
    let matching = |deed: Deed, is_own: bool| {
        deeds.iter().filter(move |it| it.deed == deed && (it.realm == *realm) == is_own)
    };
    let battles =
        [(Deed::Victory, "won"), (Deed::Stand, "held in"), (Deed::Defeat, "lost")].map(|(deed, verb)| {
            let battles = matching(deed, true).count() as i64;
            (battles > 0).then(|| format!("{verb} {}", count(battles, "battle", "battles")))
        });
    let spoils = [
        (Deed::Conquest, true, "took"),
        (Deed::Conquest, false, "lost"),
        (Deed::Sack, true, "sacked"),
        (Deed::Sack, false, "was sacked in"),
    ];
    let spoils = spoils.map(|(deed, is_own, verb)| {
        let hexes =
            some_of(matching(deed, is_own).flat_map(|it| &it.hexes).map(|&hex| state.grid.label(hex)));
        (!hexes.is_empty()).then(|| format!("{verb} {hexes}"))
    });
    capitalised(&battles.into_iter().chain(spoils).flatten().collect::<Vec<_>>().join("; "))
}
