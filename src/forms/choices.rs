//! The lists behind the order form's Hex and Detail dropdowns, which hold only what the player knows.

use crate::base::{Hex, Text, Word};
use crate::turn::OrderKind;
use crate::view::PlayerView;

/// One row across all the lists.
#[derive(Clone, Debug, Default)]
pub struct ChoiceRow {
    pub hex: Text,
    /// For each order, by its place among them all.
    pub details: Vec<Text>,
}

pub fn rows(view: &PlayerView) -> impl Iterator<Item = ChoiceRow> {
    let own: Vec<Hex> = view.realms.iter().flat_map(|realm| &realm.hexes).map(|land| land.hex).collect();
    let beyond = view.atlas.tiles.iter().map(|tile| tile.hex).filter(|hex| !own.contains(hex));
    let hexes: Vec<String> = own.iter().copied().chain(beyond).map(|hex| view.grid.label(hex)).collect();
    let mut lists: Vec<&[String]> = vec![&[]; OrderKind::ALL.len()];
    for (order, offers) in &view.open_orders {
        lists[*order as usize] = offers.as_deref().unwrap_or_default();
    }
    let longest = lists.iter().map(|list| list.len()).fold(hexes.len(), usize::max);
    (0..longest).map(move |row| {
        let cell = |list: &[String]| list.get(row).map(|text| text.as_str().into()).unwrap_or_default();
        ChoiceRow { hex: cell(&hexes), details: lists.iter().map(|list| cell(list)).collect() }
    })
}
