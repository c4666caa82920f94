//! Places the capitals of a new campaign: where the referee has said, and otherwise on sites that are fair to all.

use std::collections::HashSet;

use super::country::{Country, Landform};
use super::sites::{NEAREST, NoRoom, Spacing, site};
use super::starts::{Newcomer, is_good_start};
use crate::base::{Hex, HexGrid, Name};
use crate::game::dice::DiceStream;
use crate::game::rules::Rules;
use crate::game::state::{Land, State};

/// The reason why the players can't all be given a realm.
#[derive(Debug, PartialEq, Eq)]
pub enum SeatingError {
    /// The capital that the referee named for a player has no room. `instead` is the nearest hex that has, if any.
    At { player: Name, capital: Hex, lack: NoRoom, instead: Option<Hex> },
    /// The map has room for only this many realms.
    Crowded(usize),
}

/// Returns the capitals that the referee has named, after checking that each has room for a realm.
fn named_capitals(
    players: &[Newcomer],
    grid: HexGrid,
    sites: &[Hex],
    lack_at: impl Fn(Hex) -> Option<NoRoom>,
) -> Result<Vec<Hex>, SeatingError> {
    let mut capitals: Vec<Hex> = Vec::new();
    for (player, capital) in players.iter().filter_map(|it| Some((it.player.as_ref()?, it.capital?))) {
        let rival = |hex: Hex| capitals.iter().copied().find(|&other| grid.distance(hex, other) < NEAREST);
        if let Some(lack) = lack_at(capital).or(rival(capital).map(NoRoom::TooNear)) {
            let free = sites.iter().copied().filter(|&hex| rival(hex).is_none());
            let instead = free.min_by_key(|&hex| grid.distance(hex, capital));
            return Err(SeatingError::At { player: player.clone(), capital, lack, instead });
        }
        capitals.push(capital);
    }
    Ok(capitals)
}

/// Returns a capital for each player in order: the one that the referee named, or else the next of `chosen`.
fn assign_capitals(players: &[Newcomer], chosen: Vec<Hex>) -> Vec<Hex> {
    let mut chosen = chosen.into_iter();
    players.iter().filter_map(|player| player.capital.or_else(|| chosen.next())).collect()
}

/// Places the capitals on a generated map, as far apart as good land allows. On a crowded map they are packed closely,
/// and any poor terrain in each realm is improved.
pub fn on_generated_map(
    country: &mut Country,
    players: &[Newcomer],
    dice: &mut DiceStream,
) -> Result<Vec<Hex>, SeatingError> {
    let sites: Vec<Hex> = country.size.hexes().filter(|&hex| country.around(hex).len() == 6).collect();
    let off_the_map = |hex| sites.binary_search(&hex).is_err().then_some(NoRoom::OffTheMap);
    let given = named_capitals(players, country.grid, &sites, off_the_map)?;
    let is_good = |&hex: &Hex| {
        is_good_start(country.at(hex), country.around(hex).into_iter().map(|next| country.at(next)))
    };
    let mut good: Vec<Hex> = sites.iter().copied().filter(is_good).collect();
    dice.shuffle(&mut good);
    let spacing = Spacing { grid: country.grid, given: &given, wanted: players.len() - given.len() };
    let spread = spacing.spread(&good, country.size.hexes().count(), NEAREST, 0);
    let chosen = spread.map_or_else(|| spacing.choose(&sites, NEAREST, 0), Ok);
    let capitals =
        assign_capitals(players, chosen.map_err(|most| SeatingError::Crowded(most + given.len()))?);

    for &capital in &capitals {
        for hex in country.around(capital).into_iter().chain([capital]) {
            match country.at(hex) {
                Landform::Mountain => country.set(hex, Landform::Hills),
                Landform::Sea => country.set(hex, Landform::Coast),
                Landform::Desert | Landform::Wasteland => country.set(hex, Landform::Plains),
                _ => {}
            }
        }
    }
    Ok(capitals)
}

/// How good a site is for a capital, from worst to best. Each grade also has the merits of the grades before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SiteGrade {
    Dry,
    /// No hex that is for the referee only can be seen from the realm.
    Open,
    /// The realm has dry land to grow into, so nobody is alone on an island.
    Roomy,
    Fertile,
}

impl SiteGrade {
    /// The number of the twelve hexes around a new realm that must be dry land for its site to be `Roomy`.
    const FEWEST_DRY: usize = 7;

    fn new(lands: &[&Land], state: &State, rules: &Rules, secret: &HashSet<Hex>) -> Self {
        let mut in_view: Vec<&Land> = lands.iter().flat_map(|land| state.around(land.hex)).collect();
        in_view.sort_by_key(|land| land.hex);
        in_view.dedup_by_key(|land| land.hex);
        let dry = in_view.iter().filter(|land| !rules.terrain[land.terrain].is_water).count() - lands.len();
        let ground = |land: &&Land| Landform::from_land(land, rules);
        if in_view.iter().any(|land| secret.contains(&land.hex)) {
            Self::Dry
        } else if dry < Self::FEWEST_DRY {
            Self::Open
        } else if is_good_start(ground(&lands[0]), lands[1..].iter().map(ground)) {
            Self::Fertile
        } else {
            Self::Roomy
        }
    }
}

/// Places the capitals on the referee's own map, without changing its terrain. Space counts for more than soil, since
/// every realm starts with the same figures whatever its terrain.
pub fn on_referees_map(
    state: &State,
    rules: &Rules,
    secret: &[Hex],
    players: &[Newcomer],
    dice: &mut DiceStream,
) -> Result<Vec<Hex>, SeatingError> {
    /// Capitals this far apart let each realm claim a ring of hexes before it meets another realm.
    const ELBOW_ROOM: i64 = 5;
    /// This many steps of backtracking try every arrangement on a small map, and take little time on a large one.
    const SEARCH_BUDGET: usize = 100_000;
    let secret: HashSet<Hex> = secret.iter().copied().collect();
    let rated = |land: &Land| {
        Some((land.hex, SiteGrade::new(&site(state, rules, land.hex).ok()?, state, rules, &secret)))
    };
    let mut rated: Vec<(Hex, SiteGrade)> = state.map.lands().iter().filter_map(rated).collect();
    let sites: Vec<Hex> = rated.iter().map(|&(hex, _)| hex).collect();
    let given = named_capitals(players, state.grid, &sites, |hex| site(state, rules, hex).err())?;
    let spacing = Spacing { grid: state.grid, given: &given, wanted: players.len() - given.len() };

    dice.shuffle(&mut rated);
    let spread = |(least, nearest): (SiteGrade, i64)| {
        let fit: Vec<Hex> = rated.iter().filter(|&&(_, grade)| grade >= least).map(|&(hex, _)| hex).collect();
        spacing.spread(&fit, state.map.lands().len(), nearest, SEARCH_BUDGET)
    };
    let standards = [
        (SiteGrade::Fertile, ELBOW_ROOM),
        (SiteGrade::Roomy, ELBOW_ROOM),
        (SiteGrade::Roomy, NEAREST),
        (SiteGrade::Open, NEAREST),
        (SiteGrade::Dry, NEAREST),
    ];
    let packed = || spacing.choose(&sites, NEAREST, 100 * SEARCH_BUDGET);
    let chosen = standards.into_iter().find_map(spread).map_or_else(packed, Ok);
    let mut chosen = chosen.map_err(|most| SeatingError::Crowded(most + given.len()))?;
    dice.shuffle(&mut chosen);
    Ok(assign_capitals(players, chosen))
}
