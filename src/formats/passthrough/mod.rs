//! Joins the program's fresh sheets and the referee's own XML into one workbook.
//!
//! Nothing of the referee's is modelled in order to be kept. Their sheets and every part that those refer to are
//! copied, with only the numbers changed that point into lists which both sides share. Those lists are built
//! anew from what is used, so nothing piles up.

mod cells;
mod links;
mod notes;
mod outline;
mod packer;
mod refreshing;
mod rules;
mod sheets;
mod source;
mod styles;
mod table;
mod texts;
mod workbook;

pub use table::TableExtent;

use super::file_fault::FileFault;
use super::grid::Grid;
use packer::Packer;
use refreshing::Refresher;
use sheets::Joiner;
use source::PartSource;
use styles::Styles;
use texts::Texts;

/// `fresh` has a sheet for each of the grid's, with the looks of the program's tables but not their cells.
pub fn carry(fresh: &[u8], grid: &Grid, tables: &[TableExtent]) -> Result<Vec<u8>, FileFault> {
    let mut ours = PartSource::open(fresh)?;
    let mut theirs = PartSource::open(grid.original.as_ref().map_or(fresh, |original| &original.bytes))?;
    let mut joiner = Joiner {
        styles: Styles::new(&mut ours, &mut theirs)?,
        texts: Texts::new(&mut ours)?,
        packer: Packer::new(),
        month: Refresher::new(grid, tables),
        ours,
        theirs,
    };
    workbook::write(&mut joiner)?;
    joiner.packer.finish()
}
