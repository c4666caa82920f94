//! The lists behind the order form's Hex and Detail dropdowns, which hold only what the player knows.

use crate::base::{Hex, Stock, Text, Word};
use crate::rules::{Field, Stance};
use crate::state::{Sighting};
use crate::view::{PlayerView};

/// One row across all the lists.
#[derive(Clone, Debug, Default)]
pub struct Offers(pub [Text; Offers::COLUMNS.len()]);

impl Offers {
    /// After the first, each is the order whose Detail the list is for.
    pub const COLUMNS: [&str; 9] =
        ["Hex", "Explore", "Attack", "Claim", "Build", "Research", "Recruit", "Resolve", "Send"];
}

fn texts(items: impl Iterator<Item = impl ToString>) -> Vec<Text> {
    items.map(|item| item.to_string().into()).collect()
}

pub fn offers(view: &PlayerView) -> Vec<Offers> {
    let realms = || view.realms.iter();
    let own: Vec<Hex> = realms().flat_map(|realm| &realm.hexes).map(|land| land.hex).collect();
    let beyond = view.atlas.tiles.iter().map(|tile| tile.hex).filter(|hex| !own.contains(hex));
    let located = realms()
        .flat_map(|realm| &realm.knowledge)
        .filter(|known| matches!(known.status, Some(Sighting::Located | Sighting::InContact)));
    let recipients = view.realm_names.iter().skip(usize::from(realms().count() == 1));
    let shipments = recipients.flat_map(|realm| {
        [Stock::Gold, Stock::Subsistence, Stock::Resource]
            .map(|stock| format!("{} to {realm}", stock.word().to_lowercase()))
    });
    let lists = [
        texts(own.iter().copied().chain(beyond).map(|hex| view.grid.label(hex))),
        texts(Stance::ALL.iter()),
        texts(located.flat_map(|known| &known.feature)),
        texts(own.iter().map(|&hex| view.grid.label(hex))),
        texts(view.rules.building_types.iter().map(|kind| &kind.name)),
        texts(Field::ALL.iter()),
        texts(view.rules.troop_types.iter().map(|kind| &kind.name)),
        texts(realms().flat_map(|realm| &realm.events).map(|event| view.name_of(event))),
        texts(shipments),
    ];
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
    (0..longest)
        .map(|row| Offers(lists.each_ref().map(|list| list.get(row).cloned().unwrap_or_default())))
        .collect()
}
