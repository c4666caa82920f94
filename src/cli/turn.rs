//! `hexreeve turn`.

use std::path::Path;

use jiff::Timestamp;

use super::next::Next;
use super::options::{Destination, Leniency, ReturnPaths, Which};
use super::outcome::Outcome;
use super::summary::summary;
use super::{packets, threads};
use crate::base::joined;
use crate::campaign_file::returns::{Intake, ReturnFiles};
use crate::campaign_file::{Failure, PlayedMonth, Recipients, Source};
use crate::correspondence::{MailRecord, Schedule};
use crate::fault::Code;
use crate::files::{Batch, Output, Written};
use crate::folder::{Archive, Folder, Job, Making, Months, RollCall, Unattended};
use crate::problem::{Place, Problem};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    which: Which,
    #[command(flatten)]
    returns: ReturnPaths,
    #[command(flatten)]
    leniency: Leniency,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    /// Resolve this many months, the later ones with no word from the players, and write each
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1200))]
    months: u16,
    /// Resolve the month even if too few players have been heard from
    #[arg(long)]
    anyway: bool,
    /// Resolve and report, but write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    destination: Destination,
    /// When `run` found the month ready.
    #[arg(skip)]
    unattended: Option<Timestamp>,
}

impl Options {
    pub fn unattended(now: Timestamp) -> Self {
        Self {
            months: 1,
            anyway: false,
            dry_run: false,
            destination: Destination::default(),
            unattended: Some(now),
        }
    }
}

pub fn run(
    Arguments { which, returns, leniency, options }: &Arguments,
    outcome: &mut Outcome,
) -> Result<(), Failure> {
    let _locks = if options.dry_run { [which.lock()?, None] } else { options.destination.lock(which)? };
    if which.is_folder() && !options.dry_run && finish(&which.around(), outcome)? {
        outcome.next = Next::in_folder(&which.around());
        return Ok(());
    }
    let campaign = which.find()?;
    let files = campaign.return_files(&returns.orders, leniency.strictness());
    let resolve = || resolve(&campaign, files, options, outcome);
    if options.months > 1 { threads::on_two(resolve) } else { resolve() }
}

/// Whether there was a turn to finish.
pub fn finish(folder: &Path, outcome: &mut Outcome) -> Result<bool, Failure> {
    if Job::unfinished(folder) == Some(Job::Turn) {
        outcome.written = Job::Turn.finish(folder, || Folder::clear_inbox(folder))?;
    } else if Folder::whole(folder).and_then(|folder| folder.has_uncleared_returns()) == Ok(true) {
        Folder::clear_inbox(folder)?;
    } else {
        return Ok(false);
    }
    outcome.say("The last turn had not been finished. Now it has, and its returns are in the archive.");
    Ok(true)
}

pub fn resolve(
    campaign: &Folder,
    mut files: ReturnFiles,
    options: &Options,
    outcome: &mut Outcome,
) -> Result<(), Failure> {
    outcome.problems.extend(campaign.open_elsewhere());
    let (mut opened, mut intake) = Intake::open(Source::Stored(&campaign.workbook), &files)?;
    campaign.check_name(&opened)?;
    let roll_call = RollCall::of(campaign, &opened.campaign, &intake);
    if campaign.is_whole() && !options.anyway {
        outcome.problems.extend(intake.problems(&opened).into_iter().filter(|_| !roll_call.has_quorum()));
        roll_call.require_quorum(campaign)?;
    }
    let mut unheard = roll_call.warnings(campaign, &opened.campaign, &intake);
    if campaign.is_whole() && options.unattended.is_none() {
        let record = MailRecord::open(&campaign.archive(), &opened.campaign.name)?;
        unheard.extend(Schedule::now().unfetched(&record, &opened));
    }
    packets::tell_returns(&intake, outcome);

    let folder = options.destination.folder(campaign);
    let (archive, mut batch) =
        (Archive::of(&folder), options.destination.batch(Vec::new(), &folder, &intake.inputs));
    let (name, format) = (opened.campaign.name.clone(), opened.format);
    let (mut input, mut months, mut told, mut spent) =
        (campaign.workbook.clone(), Vec::new(), Vec::new(), Vec::new());
    let next = loop {
        let (month, stem) = (opened.campaign.state.month, opened.stem());
        let mut record = archive.take_in(
            &Making { month, stem: &stem, input: &input, files: &files, intake: &intake },
            &mut batch.records,
        )?;
        // The inbox is cleared by the last month's record.
        spent.append(&mut record.spent);
        record.spent.clone_from(&spent);
        let played = PlayedMonth::of(opened, &intake, &folder, Recipients::PlayersToo)?;
        months.push(summary(&played, outcome));
        outcome.problems.extend(played.problems.iter().cloned().chain(unheard.drain(..)));
        record.unattended = options.unattended.map(|now| unattended(&played, now, outcome));
        batch.records.extend([archive.copy(&played.workbook), archive.entry(&played.workbook.path, &record)]);
        outcome.problems.extend(overwrites_work(&played, &intake, &archive));

        let (workbook, after) = (played.workbook, played.after);
        told.extend(packets::unpack(played.packets, &mut batch.outputs));
        input.clone_from(&workbook.path);
        // Last, so that a campaign workbook is never there without its players' files.
        batch.outputs.push(workbook.clone());
        if months.len() == usize::from(options.months) {
            break Next::after_turn(&folder, &after);
        } else if options.dry_run {
            batch.discard();
        }
        // Nothing of this month is left in memory when the next is read.
        drop(after);
        batch.shelve()?;
        (opened, intake, files) = (PlayedMonth::next(&workbook)?, Intake::default(), ReturnFiles::default());
    };
    if options.dry_run {
        outcome.say("This was a dry run, so nothing was written.");
        told.clear();
    } else {
        outcome.written.extend(write(&batch, campaign)?);
        outcome.tell_of_upgrade(format);
        let is_latest = |months: Months| months.latest().is_some_and(|latest| latest.path == input);
        outcome.next = Months::in_folder(&folder).is_ok_and(is_latest).then_some(next);
    }
    packets::tell_packets(&told, outcome);
    outcome.field("campaign", &*name);
    outcome.field("months", months);
    Ok(())
}

/// A turn that is written somewhere else leaves the campaign's folder at the same month, inbox and all.
fn write(batch: &Batch, campaign: &Folder) -> Result<Written, Failure> {
    match campaign.is_whole() && Output::is_same_place(&batch.folder, &campaign.path) {
        true => {
            Folder::make_inbox(&campaign.path);
            Job::Turn.write(batch, || Folder::clear_inbox(&campaign.path))
        }
        false => batch.write(),
    }
}

fn unattended(played: &PlayedMonth, now: Timestamp, outcome: &Outcome) -> Unattended {
    let players = played.packets.iter().map(|packet| packet.mail.addressee.to_string()).collect();
    Unattended { at: now.as_second(), players, summary: outcome.as_mail() }
}

/// It comes with the refusal to replace the workbook too, where it is in time to be of use.
fn overwrites_work(played: &PlayedMonth, intake: &Intake, archive: &Archive) -> Option<Problem> {
    let PlayedMonth { workbook, before, .. } = played;
    if !workbook.path.exists() || workbook.is_on_disk() {
        return None;
    }
    let had_returns =
        archive.record_of(&workbook.path).ok()?.is_some_and(|record| !record.returns.is_empty());
    let losses = [
        (archive.is_edited(&workbook.path) == Some(true), "what you have typed in it"),
        (had_returns && intake.returns().is_empty(), "the returns that it was resolved with"),
        (Months::go_past(&workbook.path), "the later months that were made from it"),
    ];
    let losses = joined(losses.into_iter().filter_map(|(is_lost, loss)| is_lost.then_some(loss)), "and");
    let cause = format!("a turn that replaces this workbook takes no account of {losses}");
    let cure = format!(
        "to mend a month and keep all that, use `hexreeve redo --from {}` in place of --force",
        before.month
    );
    (!losses.is_empty())
        .then(|| Problem::warning(Code::UseRedo, Place::file(workbook.path.display()), cause, cure))
}
