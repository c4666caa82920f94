//! Reads the `option` lines of Obsidian's Text Mapper, which say how the hexes lie and how they are numbered.

use crate::base::{Code, Fault, HexLayout, LowColumns};
use crate::formats::maps::chart::{Chart, Spot};
use crate::formats::maps::map_fault::MapFault;

#[derive(Default)]
pub struct Options {
    layout: HexLayout,
    /// The number of the line that has `swap-even-odd`, if any has.
    swapped_on: Option<usize>,
    is_row_first: bool,
}

impl Options {
    /// Takes in what follows the word `option` on a line.
    pub fn set(&mut self, text: &str, line: usize) -> Result<(), Fault> {
        match text.split_once(char::is_whitespace).unwrap_or((text, "")) {
            ("horizontal", _) => self.layout = HexLayout::PointsUp,
            ("swap-even-odd", _) => self.swapped_on = Some(line),
            ("coordinates-format", format) => {
                self.is_row_first = format.find("{Y}").zip(format.find("{X}")).is_some_and(|(y, x)| y < x)
            }
            ("global", _) => {}
            (other, _) => {
                let complaint = "is not an option that is known, and it may change which hexes touch";
                let cure = "use horizontal, swap-even-odd, coordinates-format or global; or, if it changes only \
                            how the map looks, begin the line with #";
                return Err(Fault::about_value(Code::BadMap, other, complaint, cure));
            }
        }
        Ok(())
    }

    pub fn apply(self, chart: &mut Chart) -> Result<(), MapFault> {
        chart.layout = self.layout;
        chart.is_row_first = self.is_row_first;
        let Some(line) = self.swapped_on else { return Ok(()) };
        chart.low_columns = LowColumns::Odd;
        let staggered = |&(column, row): &Spot| if self.layout == HexLayout::FlatTop { column } else { row };
        if chart.tiles.keys().map(staggered).any(|number| number % 2 == -1) {
            let cause = "with this option, Text Mapper draws odd lines of hexes that are below 0 two hexes out of place";
            let cure = "number the map from 0, so that its hexes touch as their numbers say";
            return Err(MapFault::OnLine(line, Fault::new(Code::BadMap, cause, cure)));
        }
        Ok(())
    }
}
