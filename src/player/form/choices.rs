//! Builds the lists behind the order form's dropdowns, which hold only what the player knows.

use crate::base::{Hex, Text};
use crate::game::turn::OrderKind;
use crate::player::view::PlayerView;

/// A row of the hidden Choices sheet, which holds one entry from each dropdown's list.
#[derive(Clone, Debug, Default)]
pub struct ChoiceRow {
    pub hex: Text,
    /// One entry from each order's list of Details, indexed by `OrderKind`.
    pub details: Vec<Text>,
    pub order: Text,
    /// The name of one of the player's realms or corporations.
    pub giver: Text,
}

pub fn rows(view: &PlayerView) -> impl Iterator<Item = ChoiceRow> {
    let own: Vec<Hex> = view.realms.iter().flat_map(|realm| &realm.hexes).map(|land| land.hex).collect();
    let mut beyond: Vec<Hex> =
        view.atlas.tiles.iter().map(|tile| tile.hex).filter(|hex| !own.contains(hex)).collect();
    beyond.sort();
    let hexes: Vec<String> = own.into_iter().chain(beyond).map(|hex| view.grid.label(hex)).collect();
    let offered = view.open_orders.iter().filter(|order| order.is_offered);
    let orders: Vec<String> = offered.map(|order| order.word.to_string()).collect();
    let givers =
        view.realms.iter().map(|realm| &realm.name).chain(view.corporations.iter().map(|it| &it.name));
    let givers: Vec<String> = givers.map(ToString::to_string).collect();
    let mut lists: Vec<&[String]> = vec![&[]; OrderKind::EVERY.len()];
    view.open_orders.iter().for_each(|order| lists[order.kind as usize] = &order.details);
    let longest = lists.iter().map(|list| list.len()).chain([hexes.len(), orders.len(), givers.len()]).max();
    (0..longest.unwrap_or(0)).map(move |row| {
        let cell = |list: &[String]| list.get(row).map(|text| text.as_str().into()).unwrap_or_default();
        let details = lists.iter().map(|list| cell(list)).collect();
        ChoiceRow { hex: cell(&hexes), details, order: cell(&orders), giver: cell(&givers) }
    })
}
