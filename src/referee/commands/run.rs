//! Fetches and answers the mail, and resolves the month if it is ready. Each step goes only by the folder and the
//! record of mail, so the command can be stopped anywhere and run again.

use std::path::Path;

use jiff::SignedDuration;

use super::mail;
use super::observer::{CommandEvent, Observer};
use super::turn::{self, TurnOptions};
use crate::base::{Code, Failure, Problem};
use crate::mail::{MailAccount, MailClient};
use crate::referee::campaign_file::{CampaignFile, MailKind};
use crate::referee::correspondence::{MailRecord, MailState, MonthSoFar, Outgoing, Schedule};
use crate::referee::folder::{Archive, Folder, LastRun, Lock};
use crate::referee::gate::{self, Asker, HoldReason};
use crate::referee::next_command::NextCommand;
use crate::tables::Strictness;

/// How long a hold must last before the referee is mailed. A workbook that is open for the evening needs no mail.
const PATIENCE: SignedDuration = SignedDuration::from_hours(24);

pub fn run(
    path: &Path,
    ask_password: fn(&MailAccount) -> Option<String>,
    observer: &mut impl Observer,
) -> Result<(), Failure> {
    let _lock = Lock::on(path)?;
    let result = run_locked(path, ask_password, observer);
    if Folder::latest_workbook(path).is_ok() {
        let mut problems = result.as_ref().err().into_iter().flatten().chain(&observer.findings().problems);
        LastRun::record(&Archive::in_folder(path), problems.find(|problem| problem.is_error()));
    }
    result
}

fn run_locked(
    path: &Path,
    ask_password: fn(&MailAccount) -> Option<String>,
    observer: &mut impl Observer,
) -> Result<(), Failure> {
    turn::finish_interrupted(path, observer)?;
    let month = Folder::open(path).and_then(MonthSoFar::open);
    // If the month can't be read, the workbook that its forms were made from still says how to reach the referee.
    let last_sent = || CampaignFile::open_header(&Archive::in_folder(path).editions().last_workbook()?).ok();
    let header = match &month {
        Ok(month) => Ok(month.opened.header()),
        Err(_) => Folder::latest_workbook(path).and_then(|workbook| CampaignFile::open_header(&workbook)),
    };
    let header = match header {
        Ok(header) => header,
        Err(errors) => match last_sent().filter(|header| header.mail_account().is_ok()) {
            Some(header) => header,
            None if errors.iter().all(|error| error.sheet().is_none()) => return Err(errors),
            None => {
                report_waiting("The month", &[HoldReason::errors(&errors)], errors, observer);
                return Ok(());
            }
        },
    };
    if header.campaign.is_over() {
        return after_the_end(path, header, month, ask_password, observer);
    }
    let client = mail::client(&header, ask_password)?;
    observer.tell(CommandEvent::RunBegan(&header));
    let result = RunSteps { path, header, client, schedule: Schedule::now(), observer }.take_all(month);
    let found = observer.findings();
    let next = result.unwrap_or_else(|errors| {
        found.report(errors);
        None
    });
    if !found.has_failed {
        found.next = next.or_else(|| NextCommand::in_folder(path));
    }
    Ok(())
}

/// Does nothing in a game that is over, unless the `run` that ended it was cut off before all its reports had gone.
fn after_the_end(
    path: &Path,
    header: CampaignFile,
    month: Result<MonthSoFar, Failure>,
    ask_password: fn(&MailAccount) -> Option<String>,
    observer: &mut impl Observer,
) -> Result<(), Failure> {
    observer.tell(CommandEvent::RunBegan(&header));
    observer.tell(CommandEvent::GameIsOver);
    let Ok(account) = header.mail_account() else { return Ok(()) };
    let mut month = month?;
    let owed = month.owed(&account)?;
    if !owed.is_empty() {
        let client = mail::client(&header, ask_password)?;
        RunSteps { path, header, client, schedule: Schedule::now(), observer }.send(owed, &mut month)?;
    }
    Ok(())
}

struct RunSteps<'a, O> {
    path: &'a Path,
    /// The Campaign sheet of the month that was open when the command began.
    header: CampaignFile,
    client: MailClient,
    schedule: Schedule,
    observer: &'a mut O,
}

impl<O: Observer> RunSteps<'_, O> {
    /// Takes the steps in order. A server that fails ends them, since a month must not be resolved with mail unread.
    /// Returns the next command, if the steps have left it known.
    fn take_all(&mut self, month: Result<MonthSoFar, Failure>) -> Result<Option<NextCommand>, Failure> {
        let mut month = match month {
            Ok(month) => month,
            Err(errors) => {
                self.observer.tell(CommandEvent::WorkbookUnreadable);
                return self.wait(vec![HoldReason::errors(&errors)], errors).map(|()| None);
            }
        };
        if !mail::fetch(&mut month, &mut self.client, self.observer)? {
            let failures: Vec<_> =
                self.observer.findings().problems.iter().cloned().map(HoldReason::Held).collect();
            let text = format!("The players' mail can't be fetched.\n\n{}", self.observer.as_mail());
            return self.mail_referee_if_stuck(&failures, text).map(|()| None);
        }
        let mut due = month.owed(self.client.account())?;
        due.extend(month.receipts(|_, state| state.is_new())?);
        let doubts = month.doubts()?;
        // A doubt is noted only once its receipt has gone, so it holds the month in the pass that sends that receipt.
        let reasons = gate::reasons(&month, &Asker::Run { schedule: &self.schedule, doubts: &doubts })?;
        if !reasons.is_empty() && self.schedule.is_time_to_remind(&month) {
            due.extend(month.make(&month.reminders(|player| !month.has_been_reminded(player)))?);
        }
        if !self.send(due, &mut month)? {
            return Ok(None);
        } else if reasons.is_empty() {
            return self.resolve(&month);
        }
        month.note_doubts(&doubts, self.schedule.now)?;
        let unsent = month.unsent(&[])?;
        let in_doubt = unsent.iter().filter(|mail| mail.state == MailState::InDoubt);
        let is_a_reason = |problem: &Problem| reasons.iter().any(|reason| reason.problem() == Some(problem));
        let matters = month.matters().filter(|problem| !is_a_reason(problem)).cloned();
        let problems = matters.chain(in_doubt.map(|mail| mail.may_not_have_gone())).collect();
        self.wait(reasons, problems)?;
        Ok(Some(NextCommand::for_month(&month, &unsent)))
    }

    /// Sends the players' mails and then the referee's, and returns whether the server lasted to the end.
    fn send(&mut self, mut due: Vec<Outgoing>, month: &mut MonthSoFar) -> Result<bool, Failure> {
        self.observer.findings().written.extend(month.draft_to_send(&mut due, &self.schedule)?);
        let (referees, players): (Vec<_>, Vec<_>) =
            due.into_iter().partition(|it| it.envelope.key.kind == MailKind::Resolved);
        Ok(mail::send(&players, &mut self.client, &mut month.record, self.observer)
            && self.mail_referee(referees, &mut month.record))
    }

    /// Sends mails to the referee, with word of any that was refused, since a scheduler shows nobody what is printed.
    fn mail_referee(&mut self, mut mails: Vec<Outgoing>, record: &mut MailRecord) -> bool {
        let is_unsent = |it: &&Problem| {
            [Code::MailRefused, Code::MailPostponed, Code::NoEmail, Code::SharedAddress].contains(&it.code)
        };
        let unsent = self.observer.findings().problems.iter().filter(is_unsent);
        let unsent: String = unsent.map(|problem| format!("{problem}\n\n")).collect();
        if !unsent.is_empty() {
            for Outgoing { mail, .. } in &mut mails {
                mail.text = format!("Not every mail has gone.\n\n{unsent}{}", mail.text);
            }
        }
        mail::send(&mails, &mut self.client, record, self.observer)
    }

    fn resolve(&mut self, month: &MonthSoFar) -> Result<Option<NextCommand>, Failure> {
        // `redo` goes by what the turn was given, and should be no more lenient than there was need to be.
        let strictness =
            if month.errors().next().is_some() { Strictness::Lenient } else { Strictness::Strict };
        let mut files = month.folder.return_files(&[], strictness);
        // A player's last word counts, if the referee has left a second thought after `collect` until now.
        files.outrank_collected = true;
        let options = TurnOptions { unattended: Some(self.schedule.now), ..TurnOptions::default() };
        let mut part = O::default();
        if let Err(errors) = turn::resolve(month.folder.clone(), files, Vec::new(), &options, &mut part) {
            let found = self.observer.findings();
            found.written.extend(std::mem::take(&mut part.findings().written));
            found.has_failed |= errors.iter().any(|error| error.code == Code::CannotWrite);
            return self.wait(vec![HoldReason::errors(&errors)], errors).map(|()| None);
        }
        self.observer.absorb(part);
        self.observer.tell(CommandEvent::RunResolvedTheMonth);
        let mut month = MonthSoFar::open(Folder::open(self.path)?)?;
        let mut due = month.owed(self.client.account())?;
        // Any mail of an earlier month has been tried already.
        let resolved = self.header.campaign.state.month;
        due.retain(|mail| {
            let key = &mail.envelope.key;
            key.month > resolved || key.kind == MailKind::Resolved && key.month == resolved
        });
        self.send(due, &mut month)?;
        Ok(NextCommand::after(&month))
    }

    fn wait(&mut self, reasons: Vec<HoldReason>, problems: Vec<Problem>) -> Result<(), Failure> {
        let mut part = O::default();
        report_waiting(&self.header.campaign.state.month_in_words(), &reasons, problems, &mut part);
        let text = part.as_mail();
        self.observer.absorb(part);
        self.mail_referee_if_stuck(&reasons, text)
    }

    /// Records since when each reason that only the referee can remove has held the month. Mails the referee if one
    /// has lasted a day or passed the Deadline, and no such mail has gone since that reason began.
    fn mail_referee_if_stuck(&mut self, reasons: &[HoldReason], text: String) -> Result<(), Failure> {
        let campaign = &self.header.campaign;
        let mut record = MailRecord::open(&Folder::for_archive(self.path), &campaign.name)?;
        let codes: Vec<&str> = reasons.iter().filter(|it| it.needs_referee()).map(HoldReason::code).collect();
        let topic = match record.note_holds(campaign.state.month, &codes, self.schedule.now)? {
            Some(_) if self.schedule.is_past(campaign.mailing.deadline) => "stuck past the Deadline",
            Some(since) if self.schedule.now.duration_since(since) >= PATIENCE => "waiting for you",
            _ => return Ok(()),
        };
        let kind = (campaign.state.month, MailKind::Stuck);
        let mail = Outgoing::to_referee(&self.header, self.client.account(), kind, topic, text);
        self.mail_referee(vec![mail], &mut record);
        Ok(())
    }
}

/// Reports why the month waits. That is no failure of the command's, so any errors are given as warnings.
fn report_waiting(month: &str, reasons: &[HoldReason], problems: Vec<Problem>, observer: &mut impl Observer) {
    observer.tell(CommandEvent::Waiting(month, reasons));
    observer.findings().problems.extend(problems.into_iter().map(Problem::into_warning));
}
