//! The numbers that a chart's hexes get: their own, wherever a campaign can hold those.

use super::chart::{Chart, Spot};
use crate::base::{Code, Fault, Hex, HexGrid, joined};

pub struct Numbering {
    pub grid: HexGrid,
    /// What is added to the column and to the row, to bring them up to 0.
    shift: [i64; 2],
}

impl Numbering {
    const HIGHEST: i64 = 9_999;

    pub fn new(chart: &Chart) -> Result<Self, Fault> {
        let mut highest = 0;
        let shift = [|spot: &Spot| spot.0, |spot: &Spot| spot.1].map(|side| {
            let lines = || chart.tiles.keys().map(side).map(i64::from);
            // Tens are easy to add in the head, and keep the same columns low.
            let shift = (9 - lines().fold(0, i64::min)) / 10 * 10;
            highest = lines().fold(highest, |highest, line| highest.max(line + shift));
            shift
        });
        if highest > Self::HIGHEST {
            let cause = format!("a hex is in column or row {highest}, and they go no further than 9999");
            return Err(Fault::new(
                Code::TooLarge,
                cause,
                "delete whatever lies so far out, or number the map from 0",
            ));
        }
        let digits = 2 * highest.to_string().len().max(2);
        Ok(Self { grid: HexGrid { digits, low_columns: chart.low_columns }, shift })
    }

    /// For a spot of the chart, all of which have been found to fit.
    pub fn hex(&self, (column, row): Spot) -> Hex {
        let [column, row] =
            [i64::from(column) + self.shift[0], i64::from(row) + self.shift[1]].map(|line| line as u16);
        Hex { column, row }
    }

    /// Wherever a hex's number doesn't read as it does on the referee's map.
    pub fn warnings(&self, chart: &Chart) -> Vec<Fault> {
        let mut warnings = Vec::new();
        let Some(&spot) = chart.tiles.keys().next_back() else { return warnings };
        let example = format!("column {}, row {} is hex {}", spot.0, spot.1, self.grid.label(self.hex(spot)));
        if self.shift != [0, 0] {
            let sides = self.shift.iter().zip(["column", "row"]).filter(|(shift, _)| **shift > 0);
            let added = joined(sides.map(|(shift, side)| format!("{shift} to each {side}")), "and");
            let cause = format!("a hex's number can't be below 0, so the campaign adds {added}: {example}");
            warnings.push(Fault::new(
                Code::Renumbered,
                cause,
                "number your own map the same way, so that the two agree",
            ));
        }
        if chart.is_row_first {
            let cause =
                format!("the map's numbers give the row first, and the campaign's the column: {example}");
            let cure = "have Worldographer put the column first, so that the two agree";
            warnings.push(Fault::new(Code::Renumbered, cause, cure));
        }
        warnings
    }
}
