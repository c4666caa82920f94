//! `hexreeve run`. Each of its steps goes by the folder and the record alone, so it can be stopped anywhere.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::turn;
use crate::base::{Code, Problem};
use crate::cli::options::CampaignArg;
use crate::cli::outcome::Outcome;
use crate::cli::terminal::{heading, printable};
use crate::cli::{ask, mails};
use crate::mail::MailClient;
use crate::referee::campaign_file::{CampaignFile, Failure};
use crate::referee::correspondence::{
    Doubt, MailKind, MailRecord, MailState, MonthSoFar, Outgoing, Schedule,
};
use crate::referee::folder::{Archive, Folder, Lock};
use crate::referee::gate::{self, Asker, HoldReason};
use crate::referee::next_command::NextCommand;
use crate::referee::stuck;
use crate::tables::Strictness;

/// Only the menu has it ask for the password.
pub fn run(which: &CampaignArg, is_attended: bool, outcome: &mut Outcome) -> Result<(), Failure> {
    let path = which.around();
    let _lock = Lock::on(&path)?;
    turn::finish(&path, outcome)?;
    outcome.field("resolved", false);
    ["sent", "fetched", "waiting"].into_iter().for_each(|name| outcome.list(name, []));
    let latest = Folder::latest_workbook(&path).and_then(|workbook| CampaignFile::open_header(&workbook));
    // If the month can't be read, the workbook that its forms were made from still says how to reach the referee.
    let last_sent = || CampaignFile::open_header(&Archive::in_folder(&path).editions().last_workbook()?).ok();
    let header = match latest {
        Ok(header) => header,
        Err(errors) => match last_sent().filter(|header| header.mail_account().is_ok()) {
            Some(header) => header,
            None if errors.iter().all(|error| error.sheet().is_none()) => return Err(errors),
            None => {
                tell_waits("The month", &[HoldReason::errors(&errors)], errors, outcome);
                return Ok(());
            }
        },
    };
    let client = mails::client(&header, if is_attended { ask::password } else { |_| None })?;
    outcome.field("campaign", &*header.campaign.name);
    outcome.field("month", header.campaign.state.month.to_string());

    let mut run = RunSteps { path, header, client, schedule: Schedule::now(), outcome };
    if let Err(problems) = run.steps() {
        run.outcome.report(problems);
    }
    if !run.outcome.has_failed {
        run.outcome.next = NextCommand::in_folder(&run.path);
    }
    Ok(())
}

struct RunSteps<'a> {
    path: PathBuf,
    /// The Campaign sheet of the month that it began with.
    header: CampaignFile,
    client: MailClient,
    schedule: Schedule,
    outcome: &'a mut Outcome,
}

fn month_so_far(path: &Path) -> Result<MonthSoFar, Failure> {
    MonthSoFar::open(Folder::whole(path)?)
}

impl RunSteps<'_> {
    /// A server that fails ends it, since a month must not be resolved with mail unread.
    fn steps(&mut self) -> Result<(), Failure> {
        let mut month = match month_so_far(&self.path) {
            Ok(month) => month,
            Err(errors) => {
                self.outcome.say("No mail is fetched or sent while the workbook can't be read.");
                return self.wait(vec![HoldReason::errors(&errors)], errors);
            }
        };
        if !mails::fetch(&mut month, &mut self.client, self.outcome) {
            let failures: Vec<HoldReason> =
                self.outcome.problems.iter().cloned().map(HoldReason::Held).collect();
            let text = format!("The players' mail can't be fetched.\n\n{}", self.outcome.as_mail());
            return self.tell_if_stuck(&failures, text);
        }
        let mut month = month_so_far(&self.path)?;
        let (mut due, receipts) = (month.owed(self.client.account())?, month.receipts()?);
        let doubts: Vec<Doubt> = receipts.iter().filter_map(|receipt| receipt.doubt.clone()).collect();
        due.extend(receipts.into_iter().filter(Outgoing::is_new));
        // A doubt is noted only once its receipt has gone, so it holds the month in the pass that sends that.
        let reasons = gate::reasons(&month, &Asker::Run { schedule: &self.schedule, doubts: &doubts })?;
        if !reasons.is_empty() && self.schedule.is_time_to_remind(&month) {
            due.extend(
                month.reminders()?.into_iter().filter(|reminder| reminder.standing == MailState::Unsent),
            );
        }
        if !self.send(due, &mut month)? {
            return Ok(());
        } else if reasons.is_empty() {
            return self.resolve(&month);
        }
        month.note_doubts(&doubts, self.schedule.now)?;
        let in_doubt = month.unsent(&[])?.into_iter().filter(|mail| mail.standing == MailState::InDoubt);
        let is_a_reason = |problem: &Problem| reasons.iter().any(|reason| reason.problem() == Some(problem));
        let matters = month.matters().filter(|problem| !is_a_reason(problem)).cloned();
        let problems = matters.chain(in_doubt.map(|mail| mail.may_not_have_gone())).collect();
        self.wait(reasons, problems)
    }

    /// The referee's mail goes last, so that it can tell of any that was refused.
    fn send(&mut self, mut due: Vec<Outgoing>, month: &mut MonthSoFar) -> Result<bool, Failure> {
        self.schedule.mark_overdue(&mut due, &month.opened.campaign);
        self.outcome.written.extend(month.draft(&due)?);
        let (words, due): (Vec<_>, Vec<_>) =
            due.into_iter().partition(|it| it.key.kind == MailKind::Resolved);
        Ok(mails::send(&due, &mut self.client, &mut month.record, self.outcome)
            && self.tell_referee(words, &mut month.record))
    }

    /// A scheduler shows nobody what is printed.
    fn tell_referee(&mut self, mut words: Vec<Outgoing>, record: &mut MailRecord) -> bool {
        let unsent = self
            .outcome
            .problems
            .iter()
            .filter(|it| [Code::MailRefused, Code::NoEmail, Code::SharedAddress].contains(&it.code));
        let unsent: String = unsent.map(|problem| format!("{problem}\n\n")).collect();
        for word in words.iter_mut().filter(|_| !unsent.is_empty()) {
            word.mail.text = format!("Not every mail has gone.\n\n{unsent}{}", word.mail.text);
        }
        mails::send(&words, &mut self.client, record, self.outcome)
    }

    fn resolve(&mut self, month: &MonthSoFar) -> Result<(), Failure> {
        // `redo` goes by what the turn was given, and should be no more lenient than there was need.
        let strictness =
            if month.errors().next().is_some() { Strictness::Lenient } else { Strictness::Strict };
        let (mut files, mut of_turn) = (month.folder.return_files(&[], strictness), Outcome::default());
        // A player's last word counts, if the referee has left a second thought after `collect` until now.
        files.outrank_collected = true;
        let options = turn::Options::unattended(self.schedule.now);
        if let Err(errors) = turn::resolve(month.folder.clone(), files, Vec::new(), &options, &mut of_turn) {
            self.outcome.written.extend(of_turn.written);
            self.outcome.has_failed |= errors.iter().any(|error| error.code == Code::CannotWrite);
            return self.wait(vec![HoldReason::errors(&errors)], errors);
        }
        self.outcome.absorb(of_turn);
        self.outcome.field("resolved", true);
        let mut month = month_so_far(&self.path)?;
        let mut due = month.owed(self.client.account())?;
        // Any of an earlier month has been tried already.
        let resolved = self.header.campaign.state.month;
        due.retain(|mail| {
            mail.key.month > resolved || mail.key.kind == MailKind::Resolved && mail.key.month == resolved
        });
        self.send(due, &mut month).map(drop)
    }

    fn wait(&mut self, reasons: Vec<HoldReason>, problems: Vec<Problem>) -> Result<(), Failure> {
        let mut told = Outcome::default();
        tell_waits(&self.header.campaign.state.month_in_words(), &reasons, problems, &mut told);
        let text = told.as_mail();
        self.outcome.absorb(told);
        self.tell_if_stuck(&reasons, text)
    }

    fn tell_if_stuck(&mut self, reasons: &[HoldReason], text: String) -> Result<(), Failure> {
        let campaign = &self.header.campaign;
        let mut record = MailRecord::open(&Folder::as_named(&self.path), &campaign.name)?;
        if let Some(topic) = stuck::topic_of_mail(reasons, campaign, &mut record, &self.schedule)? {
            let kind = (campaign.state.month, MailKind::Stuck);
            let word = Outgoing::to_referee(&self.header, self.client.account(), kind, topic, text);
            self.tell_referee(vec![word], &mut record);
        }
        Ok(())
    }
}

/// A month that isn't ready is no failure of the command's, so its errors are given as warnings.
fn tell_waits(month: &str, waits: &[HoldReason], problems: Vec<Problem>, outcome: &mut Outcome) {
    let reasons: String = waits.iter().map(|wait| format!("\n- {}", printable(&wait.to_string()))).collect();
    outcome.say(heading(&format!("{month} is not ready")) + &reasons);
    outcome.list(
        "waiting",
        waits.iter().map(|wait| json!({ "code": wait.code(), "message": wait.to_string() })),
    );
    outcome.problems.extend(problems.into_iter().map(Problem::excused));
}
