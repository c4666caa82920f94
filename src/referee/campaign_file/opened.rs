//! Opening a campaign, checking and resolving it, and making its next workbook.

use std::path::Path;

use super::conversions;
use super::past_months::PastMonths;
use crate::base::{
    Address, Awaits, Code, Failure, Format, List, Month, Place, Problem, RealmId, file_slug, tidy,
};
use crate::formats::passthrough::{TableExtent, join_workbooks};
use crate::formats::{self, Output};
use crate::game::campaign::CampaignData;
use crate::game::state::State;
use crate::game::turn::{Accounts, Rehearsal, Remark};
use crate::mail::MailAccount;
use crate::render;
use crate::tables::schema::setting;
use crate::tables::schema::tables::{CAMPAIGN, CampaignSettings};
use crate::tables::{self, Layout, OutputBook, Strictness, TableArea, Upgraded, told};

/// Returns the name that the files of a campaign's month share, as in "saltmarch-1247-03".
pub fn stem_of(campaign: &str, month: Month) -> String {
    format!("{}-{month}", file_slug(campaign))
}

/// A campaign's workbook, which is either on disk or still in memory.
#[derive(Clone, Copy)]
pub enum WorkbookSource<'a> {
    Stored(&'a Path),
    Made(&'a Output),
}

impl WorkbookSource<'_> {
    pub fn path(&self) -> &Path {
        match self {
            Self::Stored(path) => path,
            Self::Made(output) => &output.path,
        }
    }

    pub fn grid(self) -> Result<Upgraded, Failure> {
        let grid = match self {
            Self::Stored(path) if path.is_dir() => tables::open(path),
            Self::Stored(path) => formats::bytes_of(path).and_then(|bytes| conversions::read(path, &bytes)),
            Self::Made(Output { path, bytes }) => conversions::read(path, bytes),
        };
        grid.map(tables::upgrade).map_err(|problem| vec![problem])
    }

    pub fn open(self, strictness: Strictness) -> Result<CampaignFile, Failure> {
        CampaignFile::read(self.grid()?, strictness)
    }

    /// Returns the sheets as the program would write them, so that two copies differ only where their game does.
    pub fn book(self) -> Result<OutputBook, Failure> {
        self.open(Strictness::Lenient)?.book()
    }
}

/// A campaign that has been read from a workbook, with the layout that is needed to write it back.
#[derive(Clone, Debug, Default)]
pub struct CampaignFile {
    pub campaign: CampaignData,
    pub layout: Layout,
    /// The format that the workbook was in.
    pub format: Format,
    /// Whether the game has changed since the referee's formulas were last calculated.
    has_changed: bool,
    pub warnings: Vec<Problem>,
    /// The earlier months, for the books that go with the last reports. Only a folder knows of any.
    pub past: PastMonths,
}

impl CampaignFile {
    /// Returns the referee's mail servers, as the Campaign sheet gives them.
    pub fn mail_account(&self) -> Result<MailAccount, Problem> {
        MailAccount::new(&self.campaign.mailing, &self.layout, self.format)
    }

    pub fn new(campaign: CampaignData) -> Self {
        let short = tables::short_seed(&campaign.seed)
            .map(|fault| Problem::warning(fault.code, Place::default(), fault.cause, fault.cure));
        Self { campaign, warnings: short.into_iter().collect(), ..Self::default() }
    }

    pub fn open(path: &Path, strictness: Strictness) -> Result<Self, Failure> {
        WorkbookSource::Stored(path).open(strictness)
    }

    /// Reads only the campaign's name, month, calendar and mail settings, whatever is wrong with the other sheets.
    pub fn open_header(path: &Path) -> Result<Self, Failure> {
        let upgraded = WorkbookSource::Stored(path).grid()?;
        let format = upgraded.was;
        let (CampaignSettings { name, month, last_month, mailing, .. }, calendar, layout) =
            tables::read_header(upgraded)?;
        let state = State { month, calendar, ..State::default() };
        let campaign = CampaignData { name, last_month, mailing, state, ..CampaignData::default() };
        Ok(Self { campaign, layout, format, ..Self::default() })
    }

    /// Returns a copy with only what [`Self::open_header`] would read.
    pub fn header(&self) -> Self {
        let CampaignData { name, last_month, mailing, state, .. } = &self.campaign;
        let state = State { month: state.month, calendar: state.calendar.clone(), ..State::default() };
        let campaign = CampaignData {
            name: name.clone(),
            last_month: *last_month,
            mailing: mailing.clone(),
            state,
            ..CampaignData::default()
        };
        Self { campaign, layout: self.layout.clone(), format: self.format, ..Self::default() }
    }

    pub fn read(upgraded: Upgraded, strictness: Strictness) -> Result<Self, Failure> {
        let grid = &upgraded.grid;
        let format = upgraded.was;
        if let Some(stamp) = crate::player::form::stamp_of(grid)
            && grid.sheet(CAMPAIGN.sheet).is_none()
        {
            let cause = format!("this is {}'s workbook, which has no Campaign sheet", stamp.player);
            let cure = "name the campaign's own workbook, and give this one after --orders";
            return Err(vec![Problem::error(Code::MissingSheet, Place::file(&grid.file), cause, cure)]);
        }
        let (campaign, layout, warnings) = tables::read(upgraded, strictness)?;
        Ok(Self { campaign, layout, format, warnings, ..Self::default() })
    }

    /// Returns every problem that has been found so far, in sheet order.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = self.warnings.clone();
        self.layout.sort(&mut problems);
        self.layout.point_out_hidden_tabs(&mut problems);
        problems
    }

    pub fn note(&mut self, remarks: &[Remark]) -> Result<(), Failure> {
        let found: Vec<Problem> = remarks.iter().map(|remark| self.layout.problem(remark)).collect();
        // A hold that was passed gives way to the news of what came of it.
        let is_told_again =
            |hold: &Problem| found.iter().any(|it| (it.code, &it.place) == (hold.code, &hold.place));
        self.warnings.retain(|it| it.awaits != Some(Awaits::Correction) || !is_told_again(it));
        self.warnings.extend(found);
        if self.warnings.iter().any(Problem::is_error) { Err(self.problems()) } else { Ok(()) }
    }

    /// Rehearses the month, and adds whatever may go wrong to the problems.
    pub fn check(&mut self) -> Result<Rehearsal, Failure> {
        let rehearsal = self.campaign.rehearse();
        self.note_losses(self.layout.losses());
        self.note(&rehearsal.remarks)?;
        Ok(rehearsal)
    }

    fn note_losses(&mut self, mut losses: Vec<Problem>) {
        losses.retain(|loss| !self.warnings.contains(loss));
        self.warnings.extend(losses);
    }

    /// Adds to the problems the holds that reading doesn't find: for whatever no new copy of the workbook could hold,
    /// and for each mistake that a rehearsal shows.
    pub fn foresee_holds(&mut self) {
        self.note_losses(Vec::from_iter(self.layout.hold_for_losses()));
        self.warnings
            .extend(self.campaign.corrections_needed().iter().map(|remark| self.layout.problem(remark)));
    }

    /// Lists the holds for what the new copy lacks. Some are known only once that copy has been made.
    pub fn losses_that_hold(&self) -> Vec<Problem> {
        self.warnings
            .iter()
            .filter(|it| it.code == Code::NotCarried && it.awaits.is_some())
            .cloned()
            .collect()
    }

    /// Returns the extension of the next copy's name: xlsm if this workbook is one, and otherwise xlsx.
    pub fn extension(&self) -> &'static str {
        if self.layout.is_macro_enabled() { "xlsm" } else { "xlsx" }
    }

    /// Returns the name of this month's workbook, as in "saltmarch-1247-03.xlsx".
    pub fn file_name(&self) -> String {
        format!("{}.{}", self.stem(), self.extension())
    }

    /// Makes the workbook that is to be saved at `path`. Excel opens one with macros only if its name ends in xlsm.
    pub fn workbook_at(&mut self, path: &Path) -> Result<Output, Failure> {
        self.layout.set_macro_enabled(formats::has_extension(path, &["xlsm"]));
        Ok(Output { path: path.into(), bytes: self.workbook()? })
    }

    /// Fails if the game is over, since no more months may then be resolved.
    pub fn refuse_if_over(&self) -> Result<(), Failure> {
        let Some(last) = self.campaign.last_month else { return Ok(()) };
        if !self.campaign.is_over() {
            return Ok(());
        }
        let cause =
            format!("the game is over: its last month was {}", self.campaign.state.calendar.in_words(last));
        let cure = "`hexreeve book` makes its keepsake; to play on, clear this cell";
        Err(Problem::error(Code::GameOver, self.layout.place_of_setting(setting::LAST_MONTH), cause, cure)
            .into())
    }

    /// Makes the open month the game's last, as `turn --last` does.
    pub fn end_with_this_month(&mut self) {
        self.campaign.last_month = Some(self.campaign.state.month);
    }

    pub fn resolve(&mut self) -> Result<List<RealmId, Accounts>, Failure> {
        self.refuse_if_over()?;
        if self.campaign.state.next_month().year > Month::LAST_YEAR {
            let cure = "set an earlier Year on the Campaign sheet";
            return Err(self.failure(Code::OutOfRange, "the calendar ends with this month", cure));
        }
        self.campaign.told = told::after_turn(&self.campaign);
        let (accounts, remarks) = self.campaign.resolve();
        self.has_changed = true;
        self.note(&remarks)?;
        Ok(accounts)
    }

    /// Lends the campaign for a change other than a turn, such as a newcomer, and marks formula results as stale.
    pub fn campaign_mut(&mut self) -> &mut CampaignData {
        self.has_changed = true;
        &mut self.campaign
    }

    /// Returns the name that this month's files share, as in "saltmarch-1247-03".
    pub fn stem(&self) -> String {
        self.stem_for(self.campaign.state.month)
    }

    pub fn stem_for(&self, month: Month) -> String {
        stem_of(&self.campaign.name, month)
    }

    /// Returns the bytes of the file that this campaign was read from. A folder of CSV files becomes a workbook.
    pub fn as_stored(&self, path: &Path) -> Result<Output, Failure> {
        let bytes = if path.is_dir() {
            let grid = tables::open(path)?;
            render::workbook_as_typed(&grid).map_err(|error| self.cannot_make(error))?
        } else {
            formats::bytes_of(path)?
        };
        Ok(Output { path: path.into(), bytes })
    }

    /// Writes the campaign as sheets, and adds a warning for anything of the referee's that is left out.
    pub fn book(&mut self) -> Result<OutputBook, Failure> {
        let (mut book, losses) = tables::write(&self.campaign, &self.layout)?;
        self.note_losses(losses);
        if self.has_changed {
            book.forget_results();
        }
        Ok(book)
    }

    /// Makes a CSV file in `folder` for each sheet. They hold only values.
    pub fn csv_files(&mut self, folder: &Path) -> Result<Vec<Output>, Failure> {
        self.layout.leave_all_but_values();
        let sheets = formats::csv_files(&self.book()?.grid).into_iter();
        Ok(sheets.map(|(name, bytes)| Output { path: folder.join(name), bytes }).collect())
    }

    pub fn workbook(&mut self) -> Result<Vec<u8>, Failure> {
        let book = self.book()?;
        self.styled(&book)
    }

    fn failure(&self, code: Code, cause: &str, cure: &str) -> Failure {
        Problem::error(code, Place::file(self.layout.file()), cause, cure).into()
    }

    fn cannot_make(&self, error: impl std::fmt::Display) -> Failure {
        let cause = format!("the new workbook can't be made: {error}");
        self.failure(Code::CannotWrite, &cause, "mend what this names, and run this again")
    }

    /// Renders the campaign's sheets as an xlsx file, with the referee's own additions carried over.
    pub fn styled(&self, book: &OutputBook) -> Result<Vec<u8>, Failure> {
        let fresh = render::referee_workbook(book, &self.campaign).map_err(|error| error.to_string());
        match fresh.and_then(|fresh| carried(&fresh, book, &self.layout)) {
            Ok(bytes) if formats::is_within_limits(&bytes) => Ok(bytes),
            Ok(_) => {
                let cause = "the new workbook would be past the limit of 100 MB, or of 1 GB unpacked";
                Err(self.failure(Code::TooLarge, cause, "take out sheets that the campaign doesn't need"))
            }
            Err(error) => Err(self.cannot_make(error)),
        }
    }
}

/// Whether a table came with the program's notes on its headers, which shows that the program laid its sheet out.
fn has_our_notes(area: &TableArea, book: &OutputBook) -> bool {
    let Some(sheet) = book.grid.sheet(&area.sheet) else { return false };
    let note_on = |place| sheet.notes.get(&Address::new(area.header, place));
    area.declared().any(|(place, column)| note_on(place).is_some_and(|note| tidy(note) == tidy(column.note)))
}

fn carried(fresh: &[u8], book: &OutputBook, layout: &Layout) -> Result<Vec<u8>, String> {
    let tables = book.areas.iter().map(|area| TableExtent {
        sheet: &area.sheet,
        header: area.header,
        last: area.last,
        was_last: layout.last_row_on(&area.sheet).unwrap_or(area.last),
        columns: &area.columns,
        notes: area.schema.columns.iter().map(|column| column.note).collect(),
        is_laid_out: has_our_notes(area, book),
    });
    join_workbooks(fresh, &book.grid, &tables.collect::<Vec<_>>()).map_err(|fault| fault.about("").message)
}
