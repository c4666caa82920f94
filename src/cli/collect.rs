//! `hexreeve collect`.

use super::options::{CampaignArg, Destination, ReturnPaths, wrong_usage};
use super::outcome::Outcome;
use super::packets;
use super::terminal::heading;
use crate::base::{Problem, count};
use crate::formats::{Batch, Output};
use crate::referee::campaign_file::{Failure, WorkbookSource};
use crate::referee::folder::{Archive, Months, Record, RollCall, TurnInputs};
use crate::referee::next_command::NextCommand;
use crate::referee::returns::{MonthReturns, digest_of};
use crate::tables::Strictness;

#[derive(clap::Args)]
pub struct CollectArgs {
    #[command(flatten)]
    which: CampaignArg,
    #[command(flatten)]
    returns: ReturnPaths,
    #[command(flatten)]
    destination: Destination,
    /// Let a return take the place of a row of yours that it contradicts
    #[arg(long)]
    anyway: bool,
}

impl CollectArgs {
    pub fn check(&self) -> Result<(), clap::Error> {
        let has_returns = self.which.is_folder() || !self.returns.orders.is_empty();
        if has_returns { Ok(()) } else { Err(wrong_usage("say where the returns are, with --orders <PATH>")) }
    }
}

pub fn run(arguments: &CollectArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let (_lock, campaign) = (arguments.which.lock()?, arguments.which.find()?);
    let (input, files) =
        (&campaign.workbook, campaign.return_files(&arguments.returns.orders, Strictness::Strict));
    let collected = MonthReturns::collect(WorkbookSource::Stored(input), &files)?;
    let (opened, intake) = (&collected.opened, &collected.intake);
    campaign.check_name(opened)?;
    if !collected.holds.is_empty() && !arguments.anyway {
        return Err(collected.holds.into_iter().map(Problem::into_error).collect());
    }
    outcome.problems = [collected.problems, campaign.open_elsewhere()].concat();
    if campaign.is_whole() {
        outcome.problems.extend(RollCall::new(&campaign, &opened.campaign, intake).warnings(
            &campaign,
            &opened.campaign,
            intake,
        ));
    }
    let (folder, month) = (arguments.destination.folder(&campaign), opened.campaign.state.month);
    let name = Months::collected_name(&opened.stem(), month, input);
    let output = Output { path: folder.join(name), bytes: collected.workbook };
    let (archive, mut records, mut record) =
        (Archive::in_folder(&folder), Vec::new(), Record::new(month, input, &files));
    record.spent =
        archive.take_in(&mut record, &TurnInputs { opened, files: &files, intake }, &mut records)?;
    record.input_digest = digest_of(input);
    archive.editions().keep_as_written(&output, &mut records);
    records.push(archive.entry(&output.path, &record));
    outcome.written =
        Batch { records, ..arguments.destination.batch(vec![output], &folder, &intake.inputs) }.write()?;
    outcome.next = NextCommand::in_folder(&folder);

    let name = &opened.campaign.name;
    let returns = count(intake.returns().len() as i64, "return", "returns");
    outcome.say(heading(&format!("{name}, {}: {returns} collected", opened.campaign.state.month_in_words())));
    packets::tell_returns(intake, outcome);
    outcome.tell_of_upgrade(opened.format);
    outcome.field("campaign", &**name);
    outcome.field("month", month.to_string());
    Ok(())
}
