//! Resolves one or more months in a folder: asks the gate, plays each month, archives it and writes its files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use rayon::ThreadPoolBuilder;

use super::destination::Destination;
use super::drafts::Drafts;
use super::findings::Findings;
use super::mail;
use super::observer::{CommandEvent, Observer};
use crate::base::{Code, Failure, Place, Problem, joined};
use crate::formats::{Batch, Output, WrittenFiles};
use crate::mail::MailAccount;
use crate::referee::campaign_file::{PlayedMonth, Recipients, WorkbookSource};
use crate::referee::correspondence::{CorrectionCheck, MailRecord, MonthSoFar, Schedule, last_fetch};
use crate::referee::folder::{
    Archive, ArchiveRecord, Folder, JournaledCommand, Months, ResolvedMonths, TurnInputs, Unattended,
};
use crate::referee::gate::{self, Asker};
use crate::referee::next_command::NextCommand;
use crate::referee::progress::Progress;
use crate::referee::returns::{MonthReturns, ReturnFiles};
use crate::tables::Strictness;

#[derive(Default)]
pub struct TurnOptions {
    /// How many more months to resolve after the first, with no word from the players.
    pub later_months: u16,
    /// Whether the game ends with the last of these months.
    pub is_last: bool,
    pub anyway: bool,
    pub is_dry: bool,
    pub destination: Destination,
    /// The time at which `run` found the month ready, if `run` is the caller. `run` has asked the gate already.
    pub unattended: Option<Timestamp>,
    pub progress: Progress,
}

/// Does what `hexreeve turn` does: finishes an interrupted turn, or else fetches the last mail and resolves.
pub fn turn(
    given: Option<&Path>,
    orders: &[PathBuf],
    strictness: Strictness,
    options: &TurnOptions,
    ask_password: fn(&MailAccount) -> Option<String>,
    observer: &mut impl Observer,
) -> Result<(), Failure> {
    let _locks = if options.is_dry {
        [Folder::lock_if_given(given)?, None]
    } else {
        options.destination.lock(given)?
    };
    if Folder::is_given(given) && !options.is_dry && finish_interrupted(&Folder::around(given), observer)? {
        observer.findings().next = NextCommand::in_folder(&Folder::around(given));
        return Ok(());
    }
    let campaign = Folder::find(given)?;
    let mut unfetched = Vec::new();
    if options.is_dry {
        observer.findings().problems.extend(last_fetch::unfetched(&campaign)?);
    } else if let Some(mut fetched) = last_fetch::fetch(&campaign, ask_password)? {
        unfetched = std::mem::take(&mut fetched.problems);
        if !fetched.saved.is_empty() {
            mail::report_fetched(fetched, observer);
        }
    }
    let files = campaign.return_files(orders, strictness);
    let resolve = || resolve(campaign, files, unfetched, options, observer);
    if options.later_months > 0 { on_two_threads(resolve) } else { resolve() }
}

/// Keeps the memory of a long run of months level. Each thread keeps the most memory that it has ever used, and over
/// many months each thread of a larger pool would be given the largest job.
pub fn on_two_threads<T: Send>(months: impl FnOnce() -> T + Send) -> T {
    match ThreadPoolBuilder::new().num_threads(2).build() {
        Ok(threads) => threads.install(months),
        Err(_) => months(),
    }
}

/// Finishes a turn that was stopped part way, and returns whether there was one.
pub fn finish_interrupted(folder: &Path, observer: &mut impl Observer) -> Result<bool, Failure> {
    if JournaledCommand::unfinished(folder) == Some(JournaledCommand::Turn) {
        JournaledCommand::Turn
            .finish(folder, &mut observer.findings().written, || Folder::clear_inbox(folder))?;
    } else if Folder::open(folder).and_then(|folder| folder.has_uncleared_returns()) == Ok(true) {
        Folder::clear_inbox(folder)?;
    } else {
        return Ok(false);
    }
    observer.tell(CommandEvent::FinishedInterruptedTurn);
    Ok(true)
}

/// Opens the month with its returns in it, if the gate lets it through. `holds` are the holds that fetching found.
fn pass_the_gate(
    folder: Folder,
    files: &ReturnFiles,
    mut holds: Vec<Problem>,
    options: &TurnOptions,
    found: &mut Findings,
) -> Result<MonthSoFar, Failure> {
    let held = |month: &MonthSoFar| match options.unattended {
        Some(_) => Ok(Vec::new()),
        None => gate::reasons(month, &Asker::Referee)
            .map(|all| all.iter().filter_map(|it| it.problem().cloned()).collect()),
    };
    let mut problems = match MonthReturns::open(WorkbookSource::Stored(&folder.workbook), files) {
        Ok((mut opened, returns)) => {
            opened.refuse_if_over()?;
            opened.foresee_holds();
            let problems = returns.problems(&opened);
            let month = MonthSoFar::new(folder, files, (opened, returns, problems))?;
            holds.extend(held(&month)?);
            if holds.is_empty() || options.anyway {
                let known: HashSet<&Problem> = month.problems.iter().collect();
                holds.retain(|hold| hold.code != Code::NoQuorum && !known.contains(hold));
                found.problems.extend(holds);
                return Ok(month);
            }
            month.problems
        }
        Err(problems) if options.anyway => return Err(problems),
        Err(problems) => {
            let month = MonthSoFar::with_returns(folder, files);
            month.iter().try_for_each(|month| month.opened.refuse_if_over())?;
            holds.extend(month.and_then(|month| held(&month)).unwrap_or_default());
            problems
        }
    };
    let among_holds: HashSet<&Problem> = holds.iter().collect();
    problems.retain(|problem| !among_holds.contains(problem));
    Err(problems.into_iter().chain(holds.into_iter().map(gate::into_error)).collect())
}

/// Plays the months, and then writes all their files together. The caller must hold the folder's lock.
pub fn resolve(
    campaign: Folder,
    mut files: ReturnFiles,
    unfetched: Vec<Problem>,
    options: &TurnOptions,
    observer: &mut impl Observer,
) -> Result<(), Failure> {
    let MonthSoFar { folder: campaign, mut opened, mut returns, roll_call, record: mail_record, .. } =
        pass_the_gate(campaign, &files, unfetched, options, observer.findings())?;
    let mut unheard = roll_call.warnings(&campaign, &opened.campaign, &returns);
    observer.tell(CommandEvent::ReturnsAccepted(&returns));

    let folder = options.destination.folder(&campaign);
    let archive = Archive::in_folder(&folder);
    let mut batch = options.destination.batch(&folder, &returns.inputs);
    let is_in_place = Output::is_same_place(&folder, &campaign.path);
    let mail_record = if is_in_place { mail_record } else { MailRecord::default() };
    let mut resolved = ResolvedMonths::open(&archive)?;
    let unaccounted = if is_in_place { resolved.unaccounted(&campaign) } else { &[] };
    for path in unaccounted.iter().chain((!campaign.is_campaign_folder()).then_some(&campaign.workbook)) {
        resolved.add_stored(path, &mut batch.records);
    }
    archive.editions().keep_conversion(&campaign.workbook, &mut batch.records);
    let mut retired: Vec<PathBuf> =
        if is_in_place { campaign.months.passed_over().cloned().collect() } else { Vec::new() };
    let name = opened.campaign.name.clone();
    let format = opened.format;
    let mut input = campaign.workbook.clone();
    let mut drafts = Drafts::default();
    let mut spent = Vec::new();
    let mut later_months = 0..options.later_months;
    let next = loop {
        let mut record = ArchiveRecord::new(opened.campaign.state.month, &input, &files);
        let inputs = TurnInputs { opened: &opened, files: &files, returns: &returns };
        // The inbox is cleared by the last month's record, so each record lists all that has been used.
        spent.extend(archive.take_in(&mut record, &inputs, &mut batch.records)?);
        record.spent.clone_from(&spent);
        record.input_snapshot = resolved.get(&input).cloned();
        // A turn that is repeated gives the Deadline that it gave before.
        let earlier = archive.record_of_turn(&opened).or_else(|| campaign.archive().record_of_turn(&opened));
        let day = earlier.map_or(Some(Schedule::now().today()), |earlier| earlier.resolved_on());
        record.set_resolved_on(opened.campaign.mailing.deadline.and(day));
        record.was_made_last = options.is_last && later_months.is_empty();
        record.set_up(&mut opened);

        // The gate has seen only the first month, and no spreadsheet can work out a later one's formulas.
        if !options.anyway
            && let Some(hold) = opened.layout.hold_for_live_formulas()
        {
            let cure = "resolve one month at a time, and open and save each workbook; or add --anyway to keep its old result";
            return Err(hold.with_cure(cure).into_error().into());
        }
        let played = PlayedMonth::play(opened, &returns, &folder, Recipients::PlayersToo)?;
        let losses = played.after.losses_that_hold();
        if !options.anyway && !losses.is_empty() {
            return Err(losses.into_iter().map(Problem::into_error).collect());
        }
        observer.tell(CommandEvent::MonthPlayed(&played));
        observer.findings().problems.extend(played.problems.iter().cloned().chain(unheard.drain(..)));
        record.unattended = options.unattended.map(|now| Unattended {
            at: now.as_second(),
            players: played.packets.iter().map(|packet| packet.mail.addressee.to_string()).collect(),
            summary: observer.as_mail(),
        });
        let loss = overwrites_work(&played, &returns, &archive, &folder);

        let PlayedMonth { workbook, after, packets, .. } = played;
        let editions = archive.editions();
        editions.keep_as_written(&workbook, &mut batch.records);
        batch.records.push(archive.entry(&workbook.path, &record));
        let packets = CorrectionCheck::new(&after.campaign, workbook.digest(), editions, &mail_record)
            .mark_all(packets);
        editions.add(&after.campaign, &workbook, packets.iter().map(|it| &it.mail), &mut batch.records)?;
        match loss {
            Some(loss) if options.destination.force && !options.anyway => {
                return Err(loss.into_error().into());
            }
            loss => observer.findings().problems.extend(loss),
        }
        retired.extend(twins_in_the_way(&workbook, options)?);
        drafts.add(packets, &after.campaign, &mut batch.outputs);
        input.clone_from(&workbook.path);
        // The campaign's workbook goes last, so that it is never there without its players' files.
        batch.outputs.push(workbook.clone());
        options.progress.step_done(usize::from(options.later_months) + 1);
        if later_months.next().is_none() || after.campaign.is_over() {
            break NextCommand::after_turn(&folder, &after);
        }
        resolved.add(&workbook, &mut batch.records);
        if options.is_dry {
            batch.discard();
        }
        // Nothing of this month is left in memory when the next is read, unless the players' books will need it.
        let mut past = after.past.clone();
        let months_left = after
            .campaign
            .last_month
            .map(|last| after.campaign.state.calendar.months_since(after.campaign.state.month, last));
        if options.is_last || months_left.is_some_and(|left| left < later_months.len() as i64 + 1) {
            past.unwritten.push(Arc::new(workbook.clone()));
        }
        drop(after);
        batch.spool()?;
        // The next month is read from the new workbook, so that it starts just as it would from the file (G8).
        opened = WorkbookSource::Made(&workbook).open(Strictness::Strict)?;
        opened.past = past;
        returns = MonthReturns::default();
        files = ReturnFiles::default();
    };
    let found = observer.findings();
    let is_dry = options.is_dry;
    if is_dry {
        drafts = Drafts::default();
    } else {
        resolved.save(&mut batch.records);
        retired.iter().try_for_each(|path| WrittenFiles::may_retire(path))?;
        write(&batch, &campaign, &mut found.written)?;
        retired.iter().try_for_each(|path| found.written.retire(path, &folder))?;
        let is_latest = |months: Months| months.latest().is_some_and(|latest| latest.path == input);
        found.next = Months::in_folder(&folder).is_ok_and(is_latest).then_some(next);
    }
    drafts.review(found);
    observer.tell(CommandEvent::TurnEnded { campaign: &name, format, is_dry, drafts: &drafts });
    Ok(())
}

/// Lists the old copies of a new month that are in other formats. Left beside it, one would be taken for the month.
fn twins_in_the_way(workbook: &Output, options: &TurnOptions) -> Result<Vec<PathBuf>, Failure> {
    let twins = if workbook.is_on_disk() { Vec::new() } else { Months::twins_of(&workbook.path) };
    match twins.first() {
        Some(twin) if !options.destination.force && !options.is_dry => {
            let cause = "this is an earlier copy of the month that would be written";
            let cure = "add --force to replace it (the old one is kept in replaced/), or write somewhere else with --out";
            Err(Problem::error(Code::OutputExists, Place::file(twin.display()), cause, cure).into())
        }
        _ => Ok(twins),
    }
}

/// Writes the turn's files. A turn that is written elsewhere leaves the campaign's folder and its inbox as they are.
fn write(batch: &Batch, campaign: &Folder, written: &mut WrittenFiles) -> Result<(), Failure> {
    if campaign.is_campaign_folder() && Output::is_same_place(&batch.folder, &campaign.path) {
        Folder::make_inbox(&campaign.path);
        JournaledCommand::Turn.write(batch, written, || Folder::clear_inbox(&campaign.path))
    } else {
        batch.stage()?.commit(written)
    }
}

/// Warns if replacing the new month's workbook would lose edits, returns or later months. The warning is given
/// without `--force` too, so that the referee reads it before adding that.
fn overwrites_work(
    played: &PlayedMonth,
    returns: &MonthReturns,
    archive: &Archive,
    folder: &Path,
) -> Option<Problem> {
    let PlayedMonth { workbook, before, .. } = played;
    let twins = Months::twins_of(&workbook.path);
    if !workbook.path.exists() && twins.is_empty() || workbook.is_on_disk() {
        return None;
    }
    let had_returns = archive.record_of(&workbook.path).ok()?.is_some_and(|record| record.has_returns());
    // An interrupted turn may have replaced the archive's copy, and not yet the workbook.
    let is_edited = archive.is_edited(&workbook.path) == Some(true)
        && !WrittenFiles::has_kept(&workbook.path, folder)
        || twins.iter().any(|twin| archive.is_edited(twin) == Some(true));
    let losses = [
        (is_edited, "what you have typed in it"),
        (had_returns && returns.sorted.heard_from().is_empty(), "the returns that it was resolved with"),
        (Months::has_later_month(&workbook.path), "the later months that were made from it"),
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
