//! Gives the hexes of an imported map their campaign numbers, which are the map's own wherever that is possible.

use super::chart::{Chart, Spot};
use crate::base::{Code, Fault, Hex, HexGrid, joined};

pub struct Numbering {
    pub grid: HexGrid,
    /// The amounts added to every column and to every row, so that none is below 0.
    shift: [i64; 2],
}

impl Numbering {
    const HIGHEST: i64 = 9_999;

    pub fn new(chart: &Chart) -> Result<Self, Fault> {
        let mut highest = 0;
        let shift = [|spot: &Spot| spot.0, |spot: &Spot| spot.1].map(|side| {
            let lines = || chart.tiles.keys().map(side).map(i64::from);
            // A multiple of ten is easy to add in the head, and doesn't change which columns are the lower ones.
            let shift = (9 - lines().fold(0, i64::min)) / 10 * 10;
            highest = lines().fold(highest, |highest, line| highest.max(line + shift));
            shift
        });
        if highest > Self::HIGHEST {
            let cause = format!("a hex is in column or row {highest}, and they go no further than 9999");
            let cure = "delete whatever lies so far out, or number the map from 0";
            return Err(Fault::new(Code::TooLarge, cause, cure));
        }
        let digits = 2 * highest.to_string().len().max(2);
        Ok(Self { grid: HexGrid { digits, layout: chart.layout, low_columns: chart.low_columns }, shift })
    }

    /// Returns the campaign's hex for a spot. The spot must be on the chart, which `new` has checked to fit.
    pub fn hex(&self, (column, row): Spot) -> Hex {
        let [across, down] = self.shift;
        Hex { column: (i64::from(column) + across) as u16, row: (i64::from(row) + down) as u16 }
    }

    /// Returns a warning for each way in which the campaign's hex numbers differ from those on the referee's map.
    pub fn warnings(&self, chart: &Chart) -> Vec<Fault> {
        let mut warnings = Vec::new();
        let Some(&spot) = chart.tiles.keys().next_back() else { return warnings };
        let example = format!("column {}, row {} is hex {}", spot.0, spot.1, self.grid.label(self.hex(spot)));
        if self.shift != [0, 0] {
            let sides = self.shift.iter().zip(["column", "row"]).filter(|(shift, _)| **shift > 0);
            let added = joined(sides.map(|(shift, side)| format!("{shift} to each {side}")), "and");
            let cause = format!("a hex's number can't be below 0, so the campaign adds {added}: {example}");
            let cure = "number your own map the same way, so that the two agree";
            warnings.push(Fault::new(Code::Renumbered, cause, cure));
        }
        if chart.is_row_first {
            let cause =
                format!("the map's numbers give the row first, and the campaign's the column: {example}");
            let cure = "have your map put the column first, so that the two agree";
            warnings.push(Fault::new(Code::Renumbered, cause, cure));
        }
        warnings
    }
}
