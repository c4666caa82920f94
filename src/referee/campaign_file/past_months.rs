//! Reads a campaign's earlier months, for its book.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use crate::base::{Code, Failure, Month, Place, Problem};
use crate::formats::grid::Grid;
use crate::formats::{self, Output, SheetFilter};
use crate::game::campaign::CampaignData;
use crate::referee::progress::Progress;
use crate::tables::schema::tables::{AS_WRITTEN, CHRONICLE, LEDGER};
use crate::tables::{self, Strictness, drawn};

/// The workbooks that may be a campaign's earlier months. None is read until a book is made.
#[derive(Clone, Debug, Default)]
pub struct PastMonths {
    pub stored: Vec<PathBuf>,
    /// The months that the command has made and not yet written, which take the place of those that are stored.
    pub unwritten: Vec<Arc<Output>>,
}

/// Whether a book needs a sheet of an earlier month. The latest month has all of the Chronicle.
fn is_needed(sheet: &str) -> bool {
    ![drawn::OVERVIEW, drawn::MAP, drawn::ORDER_HELP, CHRONICLE.sheet, LEDGER.sheet, AS_WRITTEN.sheet]
        .contains(&sheet)
}

fn read_month(Output { path, bytes }: &Output) -> Result<CampaignData, Failure> {
    let mut grid: Grid =
        formats::workbook_as(SheetFilter::Sheets(is_needed), &path.display().to_string(), bytes)?;
    grid.sheets.retain(|sheet| is_needed(&sheet.name));
    let (campaign, ..) = tables::read(tables::upgrade(grid), Strictness::Lenient)?;
    // A row of History is kept, since a campaign that has none counts every player as new.
    let history = campaign.history.first().cloned().into_iter().collect();
    Ok(CampaignData { history, ..campaign })
}

impl PastMonths {
    /// Returns each month of this campaign before `now`, oldest first, and a warning for each that can't be read.
    pub fn read(&self, now: &CampaignData, progress: &Progress) -> (Vec<CampaignData>, Vec<Problem>) {
        let stored = self.stored.par_iter().map(|path| {
            let bytes = formats::bytes_of(path).map_err(|problem| vec![problem]);
            (path, bytes.and_then(|bytes| read_month(&Output { path: path.clone(), bytes })))
        });
        let unwritten = self.unwritten.par_iter().map(|workbook| (&workbook.path, read_month(workbook)));
        let count = |_: &_| progress.step_done(self.stored.len() + self.unwritten.len());
        let mut months: BTreeMap<Month, CampaignData> = BTreeMap::new();
        let mut warnings = Vec::new();
        for (path, read) in stored.chain(unwritten).inspect(count).collect::<Vec<_>>() {
            match read {
                Ok(month)
                    if month.state.month < now.state.month
                        && (month.seed == now.seed || month.name == now.name) =>
                {
                    months.insert(month.state.month, month);
                }
                Ok(_) => {}
                Err(_) => {
                    let cause = "this month can't be read, so the book has no map of it";
                    let cure = format!("`hexreeve check {}` says what to mend", path.display());
                    warnings.push(Problem::warning(
                        Code::CannotRead,
                        Place::file(path.display()),
                        cause,
                        cure,
                    ));
                }
            }
        }
        (months.into_values().collect(), warnings)
    }
}
