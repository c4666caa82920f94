//! Matches the players of a new campaign with the realms that the referee's own map already has.

use std::cmp::Reverse;

use super::mismatch::Mismatch;
use super::seating::SeatingError;
use super::starts::{Newcomer, Plot, Start};
use crate::base::{Hex, Name, file_slug, loose_matches, nearest};
use crate::game::state::State;

/// A realm as the referee's own map gives it.
#[derive(Clone, Debug, Default)]
pub struct Holding {
    pub name: Name,
    pub player: Option<Name>,
    /// The capital, which is one of the plots. With `None`, one is chosen.
    pub capital: Option<Hex>,
    pub plots: Vec<Plot>,
}

/// Returns a start for each holding, and then the newcomers who have none of them and need land of their own.
pub fn share_out(
    mut holdings: Vec<Holding>,
    newcomers: &[Newcomer],
    state: &State,
) -> Result<(Vec<Start>, Vec<Newcomer>), SeatingError> {
    let mut landless = Vec::new();
    for newcomer in newcomers {
        let Some(player) = &newcomer.player else {
            landless.push(newcomer.clone());
            continue;
        };
        let is_seated = claim(&mut holdings, player, newcomer)
            .map_err(|mismatch| SeatingError::Mismatched { player: player.clone(), mismatch })?;
        if !is_seated {
            landless.push(newcomer.clone());
        }
    }
    let start = |Holding { name, player, capital, mut plots }: Holding| {
        let seat =
            plots.iter().position(|plot| Some(plot.hex) == capital).or_else(|| chief(&plots, state))?;
        let named = newcomers.iter().find(|it| player.is_some() && it.player == player);
        let newcomer = Newcomer { player, realm: Some(name), ..named.cloned().unwrap_or_default() };
        Some(Start { newcomer, capital: plots.remove(seat), others: plots, is_made_up: false })
    };
    Ok((holdings.into_iter().filter_map(start).collect(), landless))
}

/// Gives a player the holding that is meant for them, and returns whether there is one.
fn claim(holdings: &mut [Holding], player: &Name, newcomer: &Newcomer) -> Result<bool, Mismatch> {
    // Two names that would share a file are one player, who is spelt as on the command line.
    let slug = file_slug(player.as_str());
    for listed in holdings.iter_mut().filter_map(|it| it.player.as_mut()) {
        if file_slug(listed.as_str()) == slug {
            listed.clone_from(player);
        }
    }
    let own = holdings.iter().position(|it| it.player.as_ref() == Some(player));
    let place = match &newcomer.realm {
        // A list may have the players' own names as its owners.
        None => own.or_else(|| holdings.iter().position(|it| it.name == *player && it.player.is_none())),
        Some(realm) => {
            let place = holdings.iter().position(|it| it.name == *realm);
            if place.is_none() {
                if let Some(meant) = much_like(realm, holdings) {
                    return Err(Mismatch::Misspelt { typed: realm.clone(), meant });
                } else if let Some(own) = own {
                    return Err(Mismatch::Seated(holdings[own].name.clone()));
                }
            }
            place
        }
    };
    let Some(holding) = place.map(|place| &mut holdings[place]) else { return Ok(false) };
    let holder = holding.player.get_or_insert_with(|| player.clone());
    if holder != player {
        return Err(Mismatch::Taken { realm: holding.name.clone(), holder: holder.clone() });
    }
    if let Some(hex) = newcomer.capital
        && (holding.plots.iter().all(|plot| plot.hex != hex) || *holding.capital.get_or_insert(hex) != hex)
    {
        return Err(Mismatch::Capital(holding.name.clone()));
    }
    Ok(true)
}

/// Returns the name of a holding that `typed` may have been meant for, as "Avalon" may be for "Kingdom of Avalon".
fn much_like(typed: &Name, holdings: &[Holding]) -> Option<Name> {
    let names = || holdings.iter().map(|it| &it.name);
    let has_within =
        |long: &Name, short: &Name| format!(" {} ", long.key()).contains(&format!(" {} ", short.key()));
    let loosely = loose_matches(typed.as_str(), names().map(|name| (name, name))).into_iter().next();
    let partly = || names().find(|name| has_within(name, typed) || has_within(typed, name));
    loosely
        .or_else(partly)
        .cloned()
        .or_else(|| nearest(typed.as_str(), names().map(Name::as_str)).map(Name::new))
}

/// Returns the index of the best plot for a capital: the one with most families, then a named one, then a central one.
fn chief(plots: &[Plot], state: &State) -> Option<usize> {
    let middle = |line: fn(&Plot) -> u16| {
        (plots.iter().map(|plot| usize::from(line(plot))).sum::<usize>() / plots.len().max(1)) as u16
    };
    let middle = Hex { column: middle(|plot| plot.hex.column), row: middle(|plot| plot.hex.row) };
    (0..plots.len()).min_by_key(|&place| {
        let Plot { hex, families } = plots[place];
        (Reverse(families), state.map[hex].name.is_empty(), state.grid.distance(hex, middle))
    })
}
