//! Fetches the mail just before a month is resolved by hand, so that no return is left waiting on the server.

use super::{Doubt, FetchResult, MailRecord, MonthSoFar, Schedule};
use crate::base::{Awaits, Code, Failure, Place, Problem};
use crate::formats::Output;
use crate::mail::{MailAccount, MailClient};
use crate::referee::campaign_file::CampaignFile;
use crate::referee::folder::Folder;
use crate::tables::Strictness;

/// Opens the campaign and its record of mail, if the program fetches the replies to this workbook's month.
fn fetched_campaign(folder: &Folder) -> Result<Option<(CampaignFile, MailRecord)>, Failure> {
    let is_past = || {
        Folder::latest_workbook(&folder.path).is_ok_and(|it| !Output::is_same_place(&it, &folder.workbook))
    };
    if !MailRecord::is_any_in(folder) || is_past() {
        return Ok(None);
    }
    // The turn itself reports whatever is wrong with the workbook.
    let Ok(opened) = CampaignFile::open(&folder.workbook, Strictness::Lenient) else { return Ok(None) };
    let record = MailRecord::open(folder, &opened.campaign.name)?;
    Ok(record.can_fetch(&opened).then_some((opened, record)))
}

/// Fetches the mail, and adds a problem that holds the month for a failed fetch and for each new doubt. Returns `None`
/// if the program doesn't fetch this campaign's replies.
pub fn fetch(
    folder: &Folder,
    ask_password: fn(&MailAccount) -> Option<String>,
) -> Result<Option<FetchResult>, Failure> {
    let Some((opened, mut record)) = fetched_campaign(folder)? else { return Ok(None) };
    let mut fetched = match opened.mail_account().and_then(|account| MailClient::new(account, ask_password)) {
        Ok(mut client) => super::fetch(folder, &opened.campaign, &mut record, &mut client),
        Err(problem) => FetchResult { problems: vec![problem], ..FetchResult::default() },
    };
    if let Some(failure) = fetched.problems.iter_mut().find(|problem| problem.is_error()) {
        let cause = format!("a return may be waiting in your mailbox, and {}", failure.message);
        let cure = format!("{}; or add --anyway to resolve the month without it", failure.help);
        *failure =
            Problem::warning(Code::Unfetched, (*failure.place).clone(), cause, cure).holding(Awaits::Referee);
    }
    if !fetched.saved.is_empty() {
        fetched.problems.extend(new_doubts(folder, &fetched)?);
    }
    Ok(Some(fetched))
}

/// Returns a hold for each doubt about a mail that has just been fetched, since the referee has not seen it yet.
fn new_doubts(folder: &Folder, fetched: &FetchResult) -> Result<Vec<Problem>, Failure> {
    let month = MonthSoFar::open(folder.clone())?;
    let mut problems = Vec::new();
    for Doubt { player, cause, files, .. } in month.doubts()? {
        let Some((path, _)) = fetched.saved.iter().find(|(path, _)| files.contains(path)) else { continue };
        let cause = format!("this has only just come, and there is a doubt about {player}'s orders: {cause}");
        let cure =
            "`hexreeve run` sends them a receipt that says so; to go on without their answer, run this again";
        let warning = Problem::warning(Code::Unfetched, Place::file(path.display()), cause, cure);
        problems.push(warning.holding(Awaits::Referee));
    }
    Ok(problems)
}

/// Warns that the real turn may find more returns than a dry run, which never fetches.
pub fn unfetched(folder: &Folder) -> Result<Option<Problem>, Failure> {
    let is_stale =
        fetched_campaign(folder)?.is_some_and(|(_, record)| !Schedule::now().has_just_fetched(&record));
    let cause = "a dry run fetches no mail, so it leaves out any return that is waiting in your mailbox";
    let cure = "`hexreeve fetch` brings it, and so does the real turn";
    Ok(is_stale.then(|| Problem::warning(Code::Unfetched, Place::default(), cause, cure)))
}
