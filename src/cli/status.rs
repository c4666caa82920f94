//! `hexreeve status`.

use jiff::tz::TimeZone;
use serde_json::json;

use super::options::CampaignArg;
use super::outcome::Outcome;
use super::terminal::{TextTable, bullets, heading, printable};
use crate::base::{Failure, Problem, Word, capitalised, count, first_few, joined, shortened, tidy};
use crate::formats::name_of;
use crate::game::campaign::{CampaignData, Player, day_in_words};
use crate::referee::correspondence::{Envelope, MailState, MonthSoFar, Schedule, WrittenLine};
use crate::referee::folder::{Folder, Heard, JournaledCommand, LastRun};
use crate::referee::gate::{self, Asker, HoldReason};
use crate::referee::next_command::NextCommand;

pub fn run(campaign: &CampaignArg, outcome: &mut Outcome) -> Result<(), Failure> {
    if let Some(job) = JournaledCommand::unfinished(&Folder::around(campaign.given())) {
        outcome.found.next = Some(NextCommand::finish(&Folder::around(campaign.given()), job));
        return Ok(());
    }
    let month = MonthSoFar::open(Folder::find(campaign.given())?)?;
    let MonthSoFar { folder, opened, roll_call, .. } = &month;
    let unsent = month.unsent(&[])?;
    let campaign @ CampaignData { name, mailing, state, .. } = &opened.campaign;
    outcome.say(heading(&format!("{name}, {} ({})", state.month_in_words(), name_of(&folder.workbook))));
    let tense = if Schedule::now().is_past(mailing.deadline) { "was" } else { "is" };
    let deadline = mailing.deadline.map(|day| format!("The Deadline {tense} {}.", day_in_words(day)));
    let hold = mailing.is_on_hold.then(|| "The month is on Hold.".to_owned());
    let last = campaign.last_month.map(|last| {
        format!(
            "The game {} with {}.",
            if campaign.is_over() { "ended" } else { "ends" },
            state.calendar.in_words(last)
        )
    });
    let timing = if campaign.is_over() { [last, None, None] } else { [last, deadline, hold] };
    outcome.say(timing.into_iter().flatten().collect::<Vec<_>>().join(" "));
    last_run(folder, outcome);
    players(&month, &unsent, outcome);

    let reasons = gate::reasons(&month, &Asker::Referee)?;
    let holds: Vec<&HoldReason> =
        reasons.iter().filter(|reason| matches!(reason, HoldReason::Held(_))).collect();
    if !holds.is_empty() {
        outcome.say(format!("The month is held:{}", bullets(&holds)));
    }
    outcome.list_reasons("held", &reasons);

    let awaiting = awaiting(&month, &holds);
    if !awaiting.is_empty() {
        outcome.say(format!("For you to see to:{}", bullets(&awaiting)));
    }
    let awaiting: Vec<String> = holds.iter().map(ToString::to_string).chain(awaiting).collect();
    let mut next = NextCommand::for_month(&month, &unsent);
    if !holds.is_empty() {
        next.advise_of_holds();
    }
    outcome.found.next = Some(next);
    outcome.name_month(campaign);
    outcome.field("workbook", folder.workbook.to_string_lossy());
    outcome.field("deadline", mailing.deadline.map(|day| day.to_string()));
    outcome.field("hold", mailing.is_on_hold);
    outcome.field("last_month", campaign.last_month.map(|month| month.to_string()));
    outcome.field("over", campaign.is_over());
    outcome.field("quorum", roll_call.has_quorum());
    outcome.field("awaiting", awaiting);
    outcome.list("unsent", unsent.iter().map(super::mail::json));
    Ok(())
}

fn last_run(folder: &Folder, outcome: &mut Outcome) {
    let run = LastRun::read(&folder.archive());
    let time = run.as_ref().and_then(LastRun::time);
    let failure = run.and_then(|run| run.failure);
    if let Some(time) = time.map(|time| time.to_zoned_datetime(TimeZone::system())) {
        let ending = failure.as_ref().map(|failure| format!(", and failed: {failure}")).unwrap_or_default();
        let when = format!("{} at {}", day_in_words(time.date()), time.strftime("%H:%M"));
        outcome.say(printable(&format!("`hexreeve run` last ran on {when}{ending}.")));
    }
    outcome.field("last_run", time.map(|time| time.to_string()));
    outcome.field("last_run_failure", failure);
}

/// The most lines that are printed of what one player has written. The JSON has them all.
const MOST_LINES: usize = 15;

fn players(month: &MonthSoFar, unsent: &[Envelope], outcome: &mut Outcome) {
    let mut table = TextTable::new(&["Player", "Orders", "Unsent"]);
    let mut writings = Vec::new();
    outcome.list("players", []);
    for (player, heard) in &month.roll_call.players {
        let theirs =
            unsent.iter().filter(|mail| mail.key.player == player.name).map(|mail| match mail.state {
                MailState::InDoubt => format!("{} (in doubt)", mail.key.kind),
                _ if mail.to.is_empty() => format!("{} (no Email)", mail.kind_in_words()),
                _ => mail.kind_in_words(),
            });
        let has_slipped = month.has_slipped(player) || month.has_an_open_slip(player);
        table
            .row([player.name.to_string(), in_words(month, player, *heard), joined(theirs, "and")])
            .flag(1, has_slipped);
        let file = month.returns.sorted.file_of(&player.name);
        let name = player.name.as_str();
        let written: Vec<String> = month.written_by(player, *heard).into_iter().map(line_in_words).collect();
        if !written.is_empty() {
            let listed: Vec<String> =
                first_few(written.iter().map(|line| shortened(&tidy(line), 150)), MOST_LINES).collect();
            writings.push(printable(&format!("{name} has written:")) + &bullets(&listed));
        }
        let is_heard = *heard != Heard::Silent;
        outcome.list("players", [json!({ "player": name, "heard": is_heard, "how": heard.word(), "file": file, "slipped": has_slipped, "written": written })]);
    }
    if !month.opened.campaign.is_over() || !unsent.is_empty() {
        outcome.say(table.without_empty_columns().text());
    }
    outcome.paragraphs.extend(writings);
}

fn line_in_words(line: WrittenLine) -> String {
    match line {
        WrittenLine::Order(order) => order,
        WrittenLine::Mistake(line) => format!("(a mistake) {line}"),
        WrittenLine::Words(words) => format!("(to you, and no order) {words}"),
    }
}

fn in_words(month: &MonthSoFar, player: &Player, heard: Heard) -> String {
    let slip =
        if month.has_slipped(player) || month.has_an_open_slip(player) { ", with a mistake" } else { "" };
    match (heard, month.returns.sorted.file_of(&player.name)) {
        (Heard::Silent, _) if month.has_slipped(player) => "no: what came doesn't count".into(),
        (Heard::Silent, _) if month.roll_call.has_written(player) => "has written, but with no orders".into(),
        (Heard::Silent, _) if month.roll_call.is_away(player) => {
            "no, and not waited for: a steward plays".into()
        }
        (Heard::Silent, _) => "not yet".into(),
        (Heard::Returned, Some(file)) => format!("yes, in {}{slip}", name_of(file)),
        (Heard::Returned | Heard::Collected, _) => "yes, and collected".into(),
        (Heard::Typed, _) => "yes: you typed their orders".into(),
        (Heard::NothingToDecide, _) => "has nothing to decide".into(),
    }
}

/// Lists the matters that only the referee can do something about, other than the holds.
fn awaiting(month: &MonthSoFar, holds: &[&HoldReason]) -> Vec<String> {
    const MOST_LISTED: usize = 8;
    let is_listed = |problem: &Problem| holds.iter().any(|hold| hold.problem() == Some(problem));
    let mut problems = month.matters().filter(|it| !is_listed(it));
    let listed = problems.by_ref().take(MOST_LISTED);
    let mut matters: Vec<String> = listed.map(|it| format!("{}: {}.", it.place, it.message)).collect();
    if let more @ 1.. = problems.count() as i64 {
        let more = count(more, "more problem", "more problems");
        matters.push(format!("{more}, which `hexreeve check` lists."));
    }
    matters.extend(month.folder.stranded_returns().map(|advice| capitalised(&advice) + "."));
    for returned in month.returns.returns() {
        if let notes @ 1.. = returned.form.notes().len() as i64 {
            let notes = count(notes, "note", "notes");
            matters.push(format!(
                "{} has left you {notes}, which `hexreeve check` shows.",
                returned.player.name
            ));
        }
    }
    let all = || month.opened.campaign.state.realms.iter().flat_map(|realm| &realm.events);
    if let yours @ 1.. = all().filter(|event| event.awaits_referee()).count() as i64 {
        let yours = capitalised(&count(yours, "matter awaits", "matters await"));
        matters.push(format!("{yours} your Outcome on Events."));
    }
    matters
}
