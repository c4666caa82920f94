//! Where Worldographer has its hexes, in units of which each is 300 wide and high.

use crate::formats::maps::chart::Spot;

fn centre((column, row): Spot) -> (f64, f64) {
    (150.0 + 225.0 * f64::from(column), 150.0 + 300.0 * f64::from(row) + 150.0 * f64::from(column % 2))
}

/// Counted from 0, on a map of so many columns and rows. None if the point is more than half a hex outside it.
pub fn nearest((x, y): (f64, f64), (columns, rows): Spot) -> Option<Spot> {
    let distance = |spot: &Spot| (centre(*spot).0 - x).hypot(centre(*spot).1 - y);
    let about = |guess: f64, lines: i32| {
        let line = (guess as i32).min(lines - 1).max(0);
        (line - 1).max(0)..(line + 2).min(lines)
    };
    let near =
        about(x / 225.0, columns).flat_map(|column| about(y / 300.0, rows).map(move |row| (column, row)));
    near.min_by(|a, b| distance(a).total_cmp(&distance(b))).filter(|spot| distance(spot) <= 300.0)
}
