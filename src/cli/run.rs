//! `hexreeve run`. Each of its steps goes by the folder and the record alone, so it can be stopped anywhere.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::next::Next;
use super::options::Which;
use super::outcome::Outcome;
use super::terminal::{heading, printable};
use super::{ask, mails, turn};
use crate::campaign_file::{CampaignFile, Failure};
use crate::correspondence::{Kind, MailRecord, MonthSoFar, Outgoing, Schedule, Standing, Wait};
use crate::fault::Code;
use crate::folder::{Archive, Folder, Lock};
use crate::mail::Client;
use crate::problem::Problem;
use crate::sheets::Strictness;

/// Only the menu has it ask for the password.
pub fn run(which: &Which, is_attended: bool, outcome: &mut Outcome) -> Result<(), Failure> {
    let path = which.around();
    let _lock = Lock::on(&path)?;
    turn::finish(&path, outcome)?;
    outcome.field("resolved", false);
    ["sent", "fetched", "waiting"].into_iter().for_each(|name| outcome.list(name, []));
    let header = match CampaignFile::open_header(&Folder::latest_workbook(&path)?) {
        Ok(header) => header,
        Err(errors) => {
            tell_waits("The month", &[Wait::errors(&errors)], errors, outcome);
            return Ok(());
        }
    };
    let client = mails::client(&header, if is_attended { ask::password } else { |_| None })?;
    outcome.field("campaign", &*header.campaign.name);
    outcome.field("month", header.campaign.state.month.to_string());

    let mut run = Run { path, header, client, schedule: Schedule::now(), outcome };
    if let Err(problems) = run.steps() {
        run.outcome.report(problems);
    }
    if !run.outcome.has_failed {
        run.outcome.next = Next::in_folder(&run.path);
    }
    Ok(())
}

struct Run<'a> {
    path: PathBuf,
    /// The Campaign sheet of the month that it began with.
    header: CampaignFile,
    client: Client,
    schedule: Schedule,
    outcome: &'a mut Outcome,
}

fn month_so_far(path: &Path) -> Result<MonthSoFar, Failure> {
    MonthSoFar::of(Folder::whole(path)?)
}

impl Run<'_> {
    /// A server that fails ends it, since a month must not be resolved with mail unread.
    fn steps(&mut self) -> Result<(), Failure> {
        let mut month = match month_so_far(&self.path) {
            Ok(month) => month,
            Err(errors) => {
                self.outcome.say("No mail is fetched or sent while the workbook can't be read.");
                return self.wait(vec![Wait::errors(&errors)], errors);
            }
        };
        if !mails::fetch(&mut month, &mut self.client, self.outcome) {
            return Ok(());
        }
        let mut month = month_so_far(&self.path)?;
        let (mut due, receipts) = (month.owed(self.client.account())?, month.receipts()?);
        due.extend(receipts.into_iter().filter(Outgoing::is_new));
        let waits = self.schedule.waits(&month);
        if !waits.is_empty() && self.schedule.is_time_to_remind(&month) {
            due.extend(
                month.reminders()?.into_iter().filter(|reminder| reminder.standing == Standing::Unsent),
            );
        }
        if !self.send(due, &mut month)? {
            return Ok(());
        } else if waits.is_empty() {
            return self.resolve(&month);
        }
        let in_doubt = month.unsent(&[])?.into_iter().filter(|mail| mail.standing == Standing::InDoubt);
        self.wait(waits, month.matters().cloned().chain(in_doubt.map(|mail| mail.doubt())).collect())
    }

    /// The referee's mail goes last, so that it can tell of any that was refused.
    fn send(&mut self, mut due: Vec<Outgoing>, month: &mut MonthSoFar) -> Result<bool, Failure> {
        mails::draft(&due, &month.folder, self.outcome)?;
        self.schedule.mark_overdue(&mut due, &month.opened.campaign);
        let (words, due): (Vec<_>, Vec<_>) = due.into_iter().partition(|it| it.key.kind == Kind::Resolved);
        Ok(mails::send(&due, &mut self.client, &mut month.record, self.outcome)
            && self.tell_referee(words, &mut month.record))
    }

    /// A scheduler shows nobody what is printed.
    fn tell_referee(&mut self, mut words: Vec<Outgoing>, record: &mut MailRecord) -> bool {
        let unsent =
            self.outcome.problems.iter().filter(|it| [Code::MailRefused, Code::NoEmail].contains(&it.code));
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
        let (files, mut of_turn) = (month.folder.return_files(&[], strictness), Outcome::default());
        if let Err(errors) =
            turn::resolve(&month.folder, files, &turn::Options::unattended(self.schedule.now), &mut of_turn)
        {
            self.outcome.has_failed |= errors.iter().any(|error| error.code == Code::CannotWrite);
            return self.wait(vec![Wait::errors(&errors)], errors);
        }
        self.outcome.absorb(of_turn);
        self.outcome.field("resolved", true);
        let mut month = month_so_far(&self.path)?;
        let mut due = month.owed(self.client.account())?;
        // Any of an earlier month has been tried already.
        let resolved = self.header.campaign.state.month;
        due.retain(|mail| {
            mail.key.month > resolved || mail.key.kind == Kind::Resolved && mail.key.month == resolved
        });
        self.send(due, &mut month).map(drop)
    }

    fn wait(&mut self, waits: Vec<Wait>, problems: Vec<Problem>) -> Result<(), Failure> {
        let campaign = &self.header.campaign;
        let mut reasons = Outcome::default();
        tell_waits(&campaign.state.month_in_words(), &waits, problems, &mut reasons);
        let text = reasons.as_mail();
        self.outcome.absorb(reasons);

        let word = Outgoing::to_referee(
            &self.header,
            self.client.account(),
            (campaign.state.month, Kind::Stuck),
            "stuck past the Deadline",
            text,
        );
        let is_stuck = self.schedule.is_past(campaign.mailing.deadline) && waits != [Wait::ResolvedToday];
        let mut record = MailRecord::open(&Archive::of(&self.path), &campaign.name)?;
        if is_stuck && !record.has(&word.key) {
            self.tell_referee(vec![word], &mut record);
        }
        Ok(())
    }
}

/// A month that isn't ready is no failure of the command's, so its errors are given as warnings.
fn tell_waits(month: &str, waits: &[Wait], problems: Vec<Problem>, outcome: &mut Outcome) {
    let reasons: String = waits.iter().map(|wait| format!("\n- {}", printable(&wait.to_string()))).collect();
    outcome.say(heading(&format!("{month} is not ready")) + &reasons);
    outcome.list(
        "waiting",
        waits.iter().map(|wait| json!({ "code": wait.code(), "message": wait.to_string() })),
    );
    outcome.problems.extend(problems.into_iter().map(Problem::excused));
}
