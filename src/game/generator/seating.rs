//! Places the capitals of a new campaign: where the referee has said, and otherwise on sites that are fair to all.

use std::collections::HashSet;

use super::country::{Country, Landform};
use super::mismatch::Mismatch;
use super::sites::{NEAREST, NoRoom, Site, Spacing, lack_at};
use super::starts::{Newcomer, is_good_start};
use crate::base::{Hex, HexGrid, Name};
use crate::game::dice::DiceStream;
use crate::game::rules::Rules;
use crate::game::state::State;

/// The reason why the players can't all be given a realm.
#[derive(Debug, PartialEq, Eq)]
pub enum SeatingError {
    /// The capital that the referee named for a player has no room. `instead` is the nearest hex that has, if any.
    At { player: Name, capital: Hex, lack: NoRoom, instead: Option<Hex> },
    /// The map has room for only `most` of the `wanted` new realms.
    Crowded { most: usize, wanted: usize },
    /// What is asked for a player doesn't agree with the realms that the referee's map has.
    Mismatched { player: Name, mismatch: Mismatch },
}

/// Returns the sites of the capitals that the referee has named. `site_at` finds a site, given a test of which hexes
/// are kept for other realms. `hexes` are those that may be suggested in place of a capital that has no room.
fn named_sites(
    players: &[Newcomer],
    grid: HexGrid,
    hexes: impl Iterator<Item = Hex>,
    site_at: impl Fn(Hex, &dyn Fn(Hex) -> Option<NoRoom>) -> Result<Site, NoRoom>,
) -> Result<Vec<Site>, SeatingError> {
    let named: Vec<(&Name, Hex)> =
        players.iter().filter_map(|it| Some((it.player.as_ref()?, it.capital?))).collect();
    let mut sites: Vec<Site> = Vec::new();
    for (place, &(player, capital)) in named.iter().enumerate() {
        // A later capital keeps the hexes beside it, unless it is so near that it will be refused in its turn.
        let later = named[place + 1..].iter().map(|&(_, hex)| hex);
        let later: Vec<Hex> = later.filter(|&hex| grid.distance(hex, capital) >= NEAREST).collect();
        let kept = |hex: Hex| {
            let earlier = sites.iter().find(|site| site.0.contains(&hex)).map(Site::capital);
            earlier
                .or(later.iter().copied().find(|&other| grid.distance(hex, other) <= 1))
                .map(NoRoom::TooNear)
        };
        let site = |hex: Hex| match sites.iter().find(|it| grid.distance(hex, it.capital()) < NEAREST) {
            Some(rival) => Err(NoRoom::TooNear(rival.capital())),
            None => site_at(hex, &kept),
        };
        match site(capital) {
            Ok(site) => sites.push(site),
            Err(lack) => {
                let instead =
                    hexes.filter(|&hex| site(hex).is_ok()).min_by_key(|&hex| grid.distance(hex, capital));
                return Err(SeatingError::At { player: player.clone(), capital, lack, instead });
            }
        }
    }
    Ok(sites)
}

/// Returns a site for each player in order: the next of `given` if the referee named it, or else the next of `chosen`.
fn assign_sites(players: &[Newcomer], given: Vec<Site>, chosen: Vec<Site>) -> Vec<Site> {
    let [mut given, mut chosen] = [given, chosen].map(Vec::into_iter);
    players.iter().filter_map(|it| if it.capital.is_some() { given.next() } else { chosen.next() }).collect()
}

/// Places the realms on a generated map, as far apart as good land allows. On a crowded map they are packed closely,
/// and any poor terrain in each realm is improved.
pub fn on_generated_map(
    country: &mut Country,
    players: &[Newcomer],
    dice: &mut DiceStream,
) -> Result<Vec<Site>, SeatingError> {
    let grid = country.grid;
    let off_the_map = |hex| (!country.contains(hex)).then_some(NoRoom::OffTheMap);
    let water = |hex| (country.at(hex) == Landform::Sea).then_some(NoRoom::Water(hex));
    // The referee can't have seen the map, so land is raised for a capital that is named where there is too little.
    let given = named_sites(players, grid, country.size.hexes(), |capital, kept| {
        Site::around(capital, grid, |hex| off_the_map(hex).or_else(|| water(hex)).or_else(|| kept(hex)))
            .or_else(|_| Site::around(capital, grid, |hex| off_the_map(hex).or_else(|| kept(hex))))
    })?;
    // The program must go on choosing among whole rings of hexes, or a seed would no longer give the map that it gave.
    let ringed = country.size.hexes().filter(|&hex| country.around(hex).len() == 6);
    let sites: Vec<Site> = ringed.filter_map(|hex| Site::around(hex, grid, off_the_map).ok()).collect();
    let is_good = |site: &Site| is_good_start(site.0.map(|hex| country.at(hex)));
    let mut good: Vec<Site> = sites.iter().copied().filter(is_good).collect();
    dice.shuffle(&mut good);
    let spacing = Spacing { grid, given: &given, neighbours: &[], wanted: players.len() - given.len() };
    let spread = spacing.spread(&good, country.size.hexes().count(), NEAREST, 0);
    let chosen = spread.map_or_else(|| spacing.choose(&sites, NEAREST, 0), Ok);
    let chosen =
        chosen.map_err(|most| SeatingError::Crowded { most: most + given.len(), wanted: players.len() })?;
    let sites = assign_sites(players, given, chosen);

    for hex in sites.iter().flat_map(|site| site.0) {
        match country.at(hex) {
            Landform::Mountain => country.set(hex, Landform::Hills),
            Landform::Sea => country.set(hex, Landform::Coast),
            Landform::Desert | Landform::Wasteland => country.set(hex, Landform::Plains),
            _ => {}
        }
    }
    Ok(sites)
}

/// How good a site is for a capital, from worst to best. Each grade also has the merits of the grades before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SiteGrade {
    Dry,
    /// No hex that is for the referee only can be seen from the realm.
    Open,
    /// The realm is well shaped and has free land to grow into, so nobody is alone on an island.
    Roomy,
    Fertile,
}

impl SiteGrade {
    /// The number of the hexes around a new realm that must be free, dry land for its site to be `Roomy`.
    const FEWEST_FREE: usize = 7;

    fn new(site: &Site, state: &State, rules: &Rules, secret: &HashSet<Hex>) -> Self {
        let mut in_view: Vec<Hex> = site.0.iter().flat_map(|&hex| state.grid.neighbours(hex)).collect();
        in_view.sort();
        in_view.dedup();
        let free = in_view.iter().filter(|&&hex| lack_at(state, rules, hex).is_none()).count() - site.0.len();
        if in_view.iter().any(|hex| secret.contains(hex)) {
            Self::Dry
        } else if free < Self::FEWEST_FREE || !site.is_well_shaped(state) {
            Self::Open
        } else if is_good_start(site.0.map(|hex| Landform::from_land(&state.map[hex], rules))) {
            Self::Fertile
        } else {
            Self::Roomy
        }
    }
}

/// Places new realms on the referee's own map, without changing its terrain. `neighbours` are the capitals of the
/// realms that it has already. Space counts for more than soil, since every realm starts with the same figures
/// whatever its terrain.
pub fn on_referees_map(
    state: &State,
    rules: &Rules,
    secret: &[Hex],
    neighbours: &[Hex],
    players: &[Newcomer],
    dice: &mut DiceStream,
) -> Result<Vec<Site>, SeatingError> {
    /// Capitals this far apart let each realm claim a ring of hexes before it meets another realm.
    const ELBOW_ROOM: i64 = 5;
    /// This many steps of backtracking try every arrangement on a small map, and take little time on a large one.
    const SEARCH_BUDGET: usize = 100_000;
    let grid = state.grid;
    let hexes = || state.map.lands().iter().map(|land| land.hex);
    let given = named_sites(players, grid, hexes(), |capital, kept| {
        Site::around(capital, grid, |hex| lack_at(state, rules, hex).or_else(|| kept(hex)))
    })?;
    let wanted = players.len() - given.len();
    if wanted == 0 {
        return Ok(given);
    }

    let taken: HashSet<Hex> = given.iter().flat_map(|site| site.0).collect();
    let lack = |hex| lack_at(state, rules, hex).or_else(|| taken.get(&hex).copied().map(NoRoom::Settled));
    let sites: Vec<Site> = hexes().filter_map(|hex| Site::around(hex, grid, lack).ok()).collect();
    let secret: HashSet<Hex> = secret.iter().copied().collect();
    let mut rated: Vec<(Site, SiteGrade)> =
        sites.iter().map(|site| (*site, SiteGrade::new(site, state, rules, &secret))).collect();
    dice.shuffle(&mut rated);
    let spacing = Spacing { grid, given: &given, neighbours, wanted };
    let spread = |(least, nearest): (SiteGrade, i64)| {
        let fit: Vec<Site> =
            rated.iter().filter(|&&(_, grade)| grade >= least).map(|&(site, _)| site).collect();
        spacing.spread(&fit, state.map.lands().len(), nearest, SEARCH_BUDGET)
    };
    let standards = [
        (SiteGrade::Fertile, ELBOW_ROOM),
        (SiteGrade::Roomy, ELBOW_ROOM),
        (SiteGrade::Roomy, NEAREST),
        (SiteGrade::Open, NEAREST),
        (SiteGrade::Dry, NEAREST),
    ];
    let packed = || Spacing { neighbours: &[], ..spacing }.choose(&sites, NEAREST, 100 * SEARCH_BUDGET);
    let chosen = standards.into_iter().find_map(spread).map_or_else(packed, Ok);
    let mut chosen =
        chosen.map_err(|most| SeatingError::Crowded { most: most + given.len(), wanted: players.len() })?;
    dice.shuffle(&mut chosen);
    Ok(assign_sites(players, given, chosen))
}
