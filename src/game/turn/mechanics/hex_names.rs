//! Names a hex that is claimed or settled without a name (O2).

use std::sync::LazyLock;

use crate::base::{Hex, Name, RealmId};
use crate::game::dice::{DiceStream, Purpose};
use crate::game::rules::{Rules, Terrain};
use crate::game::state::State;

/// The rows of the hex names template, each a terrain with the words that can end its names. The first row has the
/// words that can begin any name, and the last row is for terrains that have no row of their own.
static WORDS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let csv = include_str!("../../../../templates/Hex names.csv");
    let rows = csv::Reader::from_reader(csv.as_bytes()).into_deserialize();
    rows.collect::<Result<_, _>>().expect("the templates are well-formed CSV")
});

pub fn name_if_unnamed(hex: Hex, realm: RealmId, state: &mut State, rules: &Rules) {
    if rules.settings.name_claimed_hexes && state.map[hex].name.is_empty() {
        state.map[hex].name = name_for(hex, realm, state, rules).text();
    }
}

/// Picks a name that none of the realm's hexes has. The dice come from the realm's name and the hex, and not from the
/// seed, so the name gives no secret away.
fn name_for(hex: Hex, realm: RealmId, state: &State, rules: &Rules) -> Name {
    const TRIES: usize = 20;
    let listed = |terrain: &Terrain| WORDS.iter().find(|(name, _)| terrain.name.is(name));
    let endings = rules.terrain.lineage(state.map[hex].terrain).find_map(listed).or(WORDS.last());
    let lists: Vec<Vec<&str>> =
        WORDS.first().into_iter().chain(endings).map(|(_, words)| words.split(' ').collect()).collect();
    let mut dice =
        DiceStream::new(Purpose::Map, &[state.realms[realm].name.as_str(), &state.grid.label(hex)]);
    let mut draw = || {
        let words: Vec<&str> =
            lists.iter().map(|list| list[dice.face(list.len() as i64) as usize - 1]).collect();
        Name::new(&words.join(" "))
    };
    let is_taken = |name: &Name| state.owned(realm).any(|land| name.is_spelt(&land.name));
    let free = (0..TRIES).map(|_| draw()).find(|name| !is_taken(name));
    free.unwrap_or_else(|| draw().numbered(is_taken))
}
