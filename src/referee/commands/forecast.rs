//! Opens a campaign for a forecast, and writes the forecast's workbook.

use std::path::Path;

use super::destination::Destination;
use super::findings::Findings;
use crate::base::{Code, Failure, Place, Problem, thousands};
use crate::formats::Output;
use crate::game::forecast::{ForecastSpan, Study, Trial};
use crate::game::rules::Rules;
use crate::game::state::Steward;
use crate::referee::campaign_file::{CampaignFile, WorkbookSource};
use crate::referee::folder::Folder;
use crate::referee::next_command::NextCommand;
use crate::referee::returns::MonthReturns;
use crate::render;
use crate::tables::{Strictness, change_setting};

pub struct ForecastJob {
    folder: Folder,
    /// The campaign, with the returns that are in its inbox.
    pub opened: CampaignFile,
    /// The campaign's rules with the settings that are being tried.
    pub changed_rules: Rules,
}

impl ForecastJob {
    /// Opens the campaign, and gives `steward` every realm and corporation that has no steward of its own.
    pub fn open(
        given: Option<&Path>,
        span: ForecastSpan,
        changes: &[Trial],
        steward: Option<Steward>,
        found: &mut Findings,
    ) -> Result<Self, Failure> {
        let folder = Folder::find(given)?;
        found.problems = folder.open_elsewhere();
        let files = folder.return_files(&[], Strictness::Strict);
        let (mut opened, returns) = if files.paths.is_empty() {
            (CampaignFile::open(&folder.workbook, Strictness::Strict)?, MonthReturns::default())
        } else {
            MonthReturns::open(WorkbookSource::Stored(&folder.workbook), &files)?
        };
        found.problems.extend(returns.problems(&opened));
        let state = &mut opened.campaign.state;
        for owner in state.owners() {
            let own = &mut state.stewardship_mut(owner).steward;
            *own = own.or(steward);
        }
        let place = Place::file(folder.workbook.display());
        if state.realms.iter().len() == 0 {
            let cure = "add one to the Realms sheet; `hexreeve check` gives the chance of each purchase";
            return Err(Problem::error(Code::MissingRow, place, "there is no realm to forecast", cure).into());
        } else if span.realm_months(state) > ForecastSpan::MOST_REALM_MONTHS {
            let limit = thousands(ForecastSpan::MOST_REALM_MONTHS as i64);
            let cause =
                format!("futures (100 at least) × months × realms come to more than the limit of {limit}");
            return Err(Problem::error(Code::TooLarge, place, cause, "lower --runs or --months").into());
        }
        let mut changed_rules = opened.campaign.rules.clone();
        for (number, Trial { setting, value }) in changes.iter().enumerate() {
            if changes[..number].iter().any(|earlier| earlier.setting == *setting) {
                let cause = format!("--set changes {setting} twice");
                let cure = "all the changes are tried together, so make one forecast for each value";
                return Err(Problem::error(Code::Duplicate, Place::default(), cause, cure).into());
            }
            change_setting(&mut changed_rules.settings, setting, value)
                .map_err(|fault| Problem::at(Place::default(), fault))?;
        }
        Ok(Self { folder, opened, changed_rules })
    }

    pub fn write(
        &self,
        study: &Study,
        destination: &Destination,
        found: &mut Findings,
    ) -> Result<(), Failure> {
        let input = &self.folder.workbook;
        let bytes = render::forecast::workbook(study).map_err(|error| {
            let cause = format!("the forecast's workbook can't be made: {error}");
            let cure = "remove or rename what this names, and run this again";
            Problem::error(Code::CannotWrite, Place::file(input.display()), cause, cure)
        })?;
        let folder = destination.folder(&self.folder);
        let output = Output { path: folder.join(format!("{}-forecast.xlsx", self.opened.stem())), bytes };
        found.written = destination.write(vec![output], &folder, input)?;
        found.next = NextCommand::if_campaign_folder(&self.folder);
        Ok(())
    }
}
