//! Finds the hex at a point of a Worldographer map. In its units every hex is 300 wide and 300 high.

use crate::base::HexLayout;
use crate::formats::maps::chart::Spot;

pub type Position = (f64, f64);

/// Returns the hex, counted from 0, that has a point. Returns None if the point is half a hex off the map.
pub fn hex_at((x, y): Position, (columns, rows): Spot, layout: HexLayout) -> Option<Spot> {
    if layout == HexLayout::PointsUp {
        return hex_at((y, x), (rows, columns), HexLayout::FlatTop).map(|(row, column)| (column, row));
    }
    // The units stretch a hex downwards, which these weights undo. The result is four times the squared distance.
    let distance = |&(column, row): &Spot| {
        let across = 150.0 + 225.0 * f64::from(column) - x;
        let down = 150.0 + 300.0 * f64::from(row) + 150.0 * f64::from(column % 2) - y;
        4.0 * across * across + 3.0 * down * down
    };
    let about = |guess: f64, lines: i32| {
        let line = (guess as i32).min(lines - 1).max(0);
        (line - 1).max(0)..(line + 2).min(lines)
    };
    let near =
        about(x / 225.0, columns).flat_map(|column| about(y / 300.0, rows).map(move |row| (column, row)));
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .filter(|spot| distance(spot) <= 3.0 * 300.0 * 300.0)
}
