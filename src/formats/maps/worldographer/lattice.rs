//! Works out where Worldographer draws its hexes.

use crate::formats::maps::chart::Spot;

/// Returns the centre of a hex in Worldographer's units, in which a hex is 300 wide and 300 high.
fn centre((column, row): Spot) -> (f64, f64) {
    (150.0 + 225.0 * f64::from(column), 150.0 + 300.0 * f64::from(row) + 150.0 * f64::from(column % 2))
}

/// Returns the hex, counted from 0, that is nearest to a point. Returns None if the point is half a hex off the map.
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
