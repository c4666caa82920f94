//! `hexreeve turn`.

use std::path::Path;

use jiff::Timestamp;

use crate::base::{Awaits, Code, Place, Problem, joined};
use crate::cli::options::{CampaignArg, Destination, Leniency, ReturnPaths};
use crate::cli::outcome::Outcome;
use crate::cli::summary::summary;
use crate::cli::{ask, mails, packets, threads};
use crate::formats::{Batch, Output, WrittenFiles};
use crate::referee::campaign_file::{Failure, PlayedMonth, Recipients, WorkbookSource};
use crate::referee::correspondence::{MailRecord, MonthSoFar, Review, Schedule, last_fetch};
use crate::referee::folder::{Archive, Folder, Job, Months, Record, ResolvedMonths, TurnInputs, Unattended};
use crate::referee::gate::{self, Asker};
use crate::referee::next_command::NextCommand;
use crate::referee::returns::{MonthReturns, MonthWithReturns, ReturnFiles};

#[derive(clap::Args)]
pub struct TurnArgs {
    #[command(flatten)]
    which: CampaignArg,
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
    /// Resolve the month even if it is held, as when too few players have been heard from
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
    TurnArgs { which, returns, leniency, options }: &TurnArgs,
    outcome: &mut Outcome,
) -> Result<(), Failure> {
    let _locks = if options.dry_run { [which.lock()?, None] } else { options.destination.lock(which)? };
    if which.is_folder() && !options.dry_run && finish(&which.around(), outcome)? {
        outcome.next = NextCommand::in_folder(&which.around());
        return Ok(());
    }
    let campaign = which.find()?;
    let mut unfetched = Vec::new();
    if options.dry_run {
        outcome.problems.extend(last_fetch::unfetched(&campaign)?);
    } else if let Some(mut fetching) = last_fetch::fetch(&campaign, ask::password)? {
        unfetched = std::mem::take(&mut fetching.problems);
        if !fetching.saved.is_empty() {
            mails::tell_fetched(fetching, outcome);
        }
    }
    let files = campaign.return_files(&returns.orders, leniency.strictness());
    let resolve = || resolve(campaign, files, unfetched, options, outcome);
    if options.months > 1 { threads::on_two(resolve) } else { resolve() }
}

/// Whether there was a turn to finish.
pub fn finish(folder: &Path, outcome: &mut Outcome) -> Result<bool, Failure> {
    if Job::unfinished(folder) == Some(Job::Turn) {
        Job::Turn.finish(folder, &mut outcome.written, || Folder::clear_inbox(folder))?;
    } else if Folder::whole(folder).and_then(|folder| folder.has_uncleared_returns()) == Ok(true) {
        Folder::clear_inbox(folder)?;
    } else {
        return Ok(false);
    }
    outcome.say("The last turn had not been finished. Now it has, and its returns are in the archive.");
    Ok(true)
}

/// The month with its returns in it, if the gate lets it through. `holds` are those that fetching has found.
fn admitted(
    folder: Folder,
    files: &ReturnFiles,
    mut holds: Vec<Problem>,
    options: &Options,
    outcome: &mut Outcome,
) -> Result<MonthSoFar, Failure> {
    // `run` has asked already.
    let held = |month: &MonthSoFar| match options.unattended {
        Some(_) => Ok(Vec::new()),
        None => gate::reasons(month, &Asker::Referee)
            .map(|all| all.iter().filter_map(|it| it.problem().cloned()).collect()),
    };
    let mut problems = match MonthReturns::open(WorkbookSource::Stored(&folder.workbook), files) {
        Ok((opened, intake)) => {
            let problems = intake.problems(&opened);
            let month =
                MonthSoFar::from_survey(folder, files, MonthWithReturns { opened, intake, problems })?;
            holds.extend(held(&month)?);
            if holds.is_empty() || options.anyway {
                holds.retain(|hold| hold.code != Code::NoQuorum && !month.problems.contains(hold));
                outcome.problems.extend(holds);
                return Ok(month);
            }
            month.problems
        }
        Err(problems) if options.anyway => return Err(problems),
        Err(problems) => {
            holds.extend(
                MonthSoFar::with_returns(folder, files).and_then(|month| held(&month)).unwrap_or_default(),
            );
            problems
        }
    };
    problems.retain(|problem| !holds.contains(problem));
    Err(problems.into_iter().chain(holds.into_iter().map(as_error)).collect())
}

/// The error for something that a player sent also says how the referee can stand in for them.
fn as_error(mut hold: Problem) -> Problem {
    if hold.awaits != Some(Awaits::Referee) && hold.awaits.is_some() && !hold.help.contains("--anyway") {
        hold.help += "; or type any orders that it has yourself, and add --anyway";
    }
    hold.into_error()
}

pub fn resolve(
    campaign: Folder,
    mut files: ReturnFiles,
    unfetched: Vec<Problem>,
    options: &Options,
    outcome: &mut Outcome,
) -> Result<(), Failure> {
    let MonthSoFar { folder: campaign, mut opened, mut intake, roll_call, record: mail_record, .. } =
        admitted(campaign, &files, unfetched, options, outcome)?;
    let mut unheard = roll_call.warnings(&campaign, &opened.campaign, &intake);
    packets::tell_returns(&intake, outcome);

    let folder = options.destination.folder(&campaign);
    let (archive, mut batch) =
        (Archive::in_folder(&folder), options.destination.batch(Vec::new(), &folder, &intake.inputs));
    let is_in_place = Output::is_same_place(&folder, &campaign.path);
    let mail_record = if is_in_place { mail_record } else { MailRecord::default() };
    let mut resolved = ResolvedMonths::open(&archive)?;
    let unaccounted = if is_in_place { resolved.unaccounted(&campaign) } else { &[] };
    for path in unaccounted.iter().chain((!campaign.is_whole()).then_some(&campaign.workbook)) {
        resolved.add_stored(path, &mut batch.records);
    }
    let (name, format) = (opened.campaign.name.clone(), opened.format);
    let (mut input, mut months, mut told, mut spent) =
        (campaign.workbook.clone(), Vec::new(), Vec::new(), Vec::new());
    let next = loop {
        let mut record = Record::new(opened.campaign.state.month, &input, &files);
        let making = TurnInputs { opened: &opened, files: &files, intake: &intake };
        // The inbox is cleared by the last month's record.
        spent.extend(archive.take_in(&mut record, &making, &mut batch.records)?);
        record.spent.clone_from(&spent);
        record.input_snapshot = resolved.get(&input).cloned();
        // A turn that is repeated gives the Deadline that it gave before.
        let earlier = archive.record_of_turn(&opened).or_else(|| campaign.archive().record_of_turn(&opened));
        let day = earlier.map_or(Some(Schedule::now().today()), |earlier| earlier.resolved_on());
        record.set_resolved_on(opened.campaign.mailing.deadline.and(day));
        opened.campaign.mailing.count_deadline_from(day);
        let mut played = PlayedMonth::play(opened, &intake, &folder, Recipients::PlayersToo)?;
        months.push(summary(&played, outcome));
        outcome.problems.extend(played.problems.iter().cloned().chain(unheard.drain(..)));
        record.unattended = options.unattended.map(|now| unattended(&played, now, outcome));
        let (editions, after) = (archive.editions(), &played.after.campaign);
        editions.keep_as_written(&played.workbook, &mut batch.records);
        batch.records.push(archive.entry(&played.workbook.path, &record));
        played.packets =
            Review::new(after, played.workbook.digest(), editions, &mail_record).all(played.packets);
        editions.add(
            after,
            &played.workbook,
            played.packets.iter().map(|it| &it.mail),
            &mut batch.records,
        )?;
        match overwrites_work(&played, &intake, &archive, &folder) {
            Some(loss) if options.destination.force && !options.anyway => {
                return Err(vec![loss.into_error()]);
            }
            loss => outcome.problems.extend(loss),
        }

        let (workbook, after) = (played.workbook, played.after);
        told.extend(packets::unpack(played.packets, &mut batch.outputs));
        input.clone_from(&workbook.path);
        // Last, so that a campaign workbook is never there without its players' files.
        batch.outputs.push(workbook.clone());
        if months.len() == usize::from(options.months) {
            break NextCommand::after_turn(&folder, &after);
        }
        resolved.add(&workbook, &mut batch.records);
        if options.dry_run {
            batch.discard();
        }
        // Nothing of this month is left in memory when the next is read.
        drop(after);
        batch.shelve()?;
        (opened, intake, files) =
            (PlayedMonth::next(&workbook)?, MonthReturns::default(), ReturnFiles::default());
    };
    if options.dry_run {
        outcome.say("This was a dry run, so nothing was written.");
        told.clear();
    } else {
        resolved.save(&mut batch.records);
        write(&batch, &campaign, &mut outcome.written)?;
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
fn write(batch: &Batch, campaign: &Folder, written: &mut WrittenFiles) -> Result<(), Failure> {
    if campaign.is_whole() && Output::is_same_place(&batch.folder, &campaign.path) {
        Folder::make_inbox(&campaign.path);
        Job::Turn.write(batch, written, || Folder::clear_inbox(&campaign.path))
    } else {
        batch.stage()?.commit(written)
    }
}

fn unattended(played: &PlayedMonth, now: Timestamp, outcome: &Outcome) -> Unattended {
    let players = played.packets.iter().map(|packet| packet.mail.addressee.to_string()).collect();
    Unattended { at: now.as_second(), players, summary: outcome.as_mail() }
}

/// It comes with the refusal to replace the workbook too, where it is in time to be of use.
fn overwrites_work(
    played: &PlayedMonth,
    intake: &MonthReturns,
    archive: &Archive,
    folder: &Path,
) -> Option<Problem> {
    let PlayedMonth { workbook, before, .. } = played;
    if !workbook.path.exists() || workbook.is_on_disk() {
        return None;
    }
    let had_returns =
        archive.record_of(&workbook.path).ok()?.is_some_and(|record| !record.returns.is_empty());
    // An interrupted turn may have replaced the archive's copy, and not yet the workbook.
    let is_edited =
        archive.is_edited(&workbook.path) == Some(true) && !WrittenFiles::has_kept(&workbook.path, folder);
    let losses = [
        (is_edited, "what you have typed in it"),
        (had_returns && intake.returns().is_empty(), "the returns that it was resolved with"),
        (Months::go_past(&workbook.path), "the later months that were made from it"),
    ];
    let losses = joined(losses.into_iter().filter_map(|(is_lost, loss)| is_lost.then_some(loss)), "and");
    let cause = format!("a turn that replaces this workbook takes no account of {losses}");
    let cure = format!(
        "to mend a month and keep all that, use `hexreeve redo --from {}` in place of --force; to give it up, \
         add --anyway",
        before.month
    );
    (!losses.is_empty())
        .then(|| Problem::warning(Code::UseRedo, Place::file(workbook.path.display()), cause, cure))
}
