//! The one place that says whether the month may be resolved, and why not.
//!
//! `turn`, `run`, `status`, `check` and the menu all ask the gate. Code that finds a reason to hold the month marks its
//! problem with [`Awaits`], and leaves the decision to the gate.

use std::fmt;

use jiff::SignedDuration;
use jiff::civil::Date;

use super::correspondence::{Doubt, MonthSoFar, Schedule};
use super::folder::{conflicted_copies, edited_twins, edits_to_earlier_months};
use super::returns::MonthReturns;
use crate::base::{
    Awaits, Code, Failure, Name, Place, Problem, Word, capitalised, count, joined, with_a_stop,
};
use crate::formats::name_of;

use crate::game::campaign::{Player, day_in_words};

/// How long `run` waits for a player to answer a receipt that has a doubt in it. Messages and the manual say "a day".
const TIME_TO_ANSWER: SignedDuration = SignedDuration::from_hours(24);
/// How long `run` leaves a player to read how their lines were understood. Messages say "twelve hours".
const TIME_TO_READ: SignedDuration = SignedDuration::from_hours(12);
/// How long `run` waits for a player to mend what can't be read, when no Deadline is in force.
const TIME_TO_MEND: SignedDuration = SignedDuration::from_hours(7 * 24);

pub enum Asker<'a> {
    /// The referee is there to read the reasons, and may go on with `--anyway`.
    Referee,
    /// Nobody is watching, so the month also waits for the players, until they are out of time.
    Run { schedule: &'a Schedule, doubts: &'a [Doubt] },
}

/// A reason not to resolve the month yet. [`Asker::Referee`] is given only `Held` and `NoQuorum`.
#[derive(Debug, PartialEq)]
pub enum HoldReason {
    Held(Problem),
    NoQuorum(Problem),
    Errors(usize),
    OnHold,
    /// No return counts yet. `is_hopeless` says that none is being waited for either.
    NoReturn {
        is_hopeless: bool,
    },
    /// These players are awaited. `needs_referee` says that a form went astray, or that a stray file may be a return.
    Returns {
        players: String,
        deadline: Option<Date>,
        needs_referee: bool,
    },
    /// The players who have been sent a receipt with a doubt in it, and may yet answer.
    Doubts(String),
    /// The players who have lately been sent a receipt for lines, and have not said that they have finished.
    Pause(String),
    /// The Deadline doesn't count, since the forms went out too late. The date is when the last one went, if any has.
    ShortNotice(Option<Date>),
    ResolvedToday,
}

/// Returns every reason why the month is held. The list is empty if the month may be resolved.
pub fn reasons(month: &MonthSoFar, asker: &Asker) -> Result<Vec<HoldReason>, Failure> {
    let MonthSoFar { folder, roll_call, .. } = month;
    if month.opened.campaign.is_over() {
        return Ok(Vec::new());
    }
    let mut holds = folder.open_elsewhere();
    holds.extend(edited_twins(folder));
    holds.extend(month.opened.layout.hold_for_live_formulas());
    if folder.is_campaign_folder() {
        holds.extend(edits_to_earlier_months(folder)?);
        holds.extend(conflicted_copies(folder));
    }
    let marked = month.problems.iter().filter(|problem| !problem.is_error());
    match asker {
        Asker::Referee => {
            holds.extend(ignored_inbox(month));
            let is_anyone_silent = roll_call.silent().next().is_some();
            holds.extend(marked.filter(|problem| holds_the_referee(problem, is_anyone_silent)).cloned());
            let mut reasons: Vec<HoldReason> = holds.into_iter().map(HoldReason::Held).collect();
            if folder.is_campaign_folder() && !roll_call.has_quorum() {
                reasons.push(no_quorum(month, "put their replies in inbox, or add --anyway to resolve the month on their standing orders"));
            }
            Ok(reasons)
        }
        Asker::Run { schedule, doubts } => {
            let waiting = WaitingMonth { month, schedule, doubts, deadline: Schedule::deadline(month) };
            holds.extend(marked.filter(|problem| waiting.is_held_by(problem)).cloned());
            Ok(waiting.reasons(holds))
        }
    }
}

/// Makes a hold into the error that stops a turn. If it is about something that a player sent, the cure gains a way
/// for the referee to stand in for them, unless it already says what `--anyway` does. If it asks for a correction, the
/// cure gains a way to do without one.
pub fn into_error(mut hold: Problem) -> Problem {
    if matches!(hold.awaits, Some(Awaits::Player(_) | Awaits::UnknownSender))
        && ![Code::DoubledReturn, Code::NotUnderstood, Code::Unconfirmed].contains(&hold.code)
    {
        hold.help += "; or type any orders that it has yourself, and add --anyway";
    } else if hold.awaits == Some(Awaits::Correction) {
        hold.help += "; or add --anyway to go on with it as it is";
    }
    hold.into_error()
}

/// Whether a warning stops a referee's turn. A stray file is taken for a return only while some player is silent.
pub fn holds_the_referee(problem: &Problem, is_anyone_silent: bool) -> bool {
    match &problem.awaits {
        None => false,
        Some(Awaits::Referee | Awaits::Correction | Awaits::Player(_)) => true,
        Some(Awaits::UnknownSender) => is_anyone_silent,
    }
}

fn no_quorum(month: &MonthSoFar, cure: &str) -> HoldReason {
    let place = Place::file(month.folder.workbook.display());
    let cause = month.roll_call.shortfall();
    let cure = month.folder.stranded_returns().unwrap_or(cure.into());
    HoldReason::NoQuorum(Problem::warning(Code::NoQuorum, place, cause, cure).holding(Awaits::Referee))
}

/// Returns a hold if the inbox has returns that would be ignored, because a workbook was named with no `--orders`.
fn ignored_inbox(MonthSoFar { folder, is_given_returns, .. }: &MonthSoFar) -> Option<Problem> {
    let inbox = (!is_given_returns).then(|| folder.inbox())?;
    let path = inbox.paths.first()?;
    crate::formats::files_in(path).ok()?.first()?;
    let (_, returns, _) = MonthReturns::inspect(&folder.workbook, &inbox).ok()?;
    let players = joined(returns.sorted.with_returns_for_this_month(), "and");
    let cause = format!(
        "this has orders from {players} for the month, and {} was named without them",
        name_of(&folder.workbook)
    );
    let cure = format!("add --orders {}; or add --anyway to resolve the month without them", path.display());
    let warning = Problem::warning(Code::InboxIgnored, Place::file(path.display()), cause, cure);
    (!players.is_empty()).then(|| warning.holding(Awaits::Referee))
}

/// The month as `run` finds it, with the times and doubts that decide whether it must wait.
struct WaitingMonth<'a> {
    month: &'a MonthSoFar,
    schedule: &'a Schedule,
    doubts: &'a [Doubt],
    /// The Deadline, if the players were given enough notice for it to count.
    deadline: Option<Date>,
}

impl WaitingMonth<'_> {
    fn doubt_of(&self, player: &Name) -> Option<&Doubt> {
        self.doubts.iter().find(|doubt| doubt.player == *player && !doubt.is_only_a_pause)
    }

    fn has_had(&self, time: SignedDuration, doubt: &Doubt) -> bool {
        self.month.told_of(doubt).is_some_and(|(since, _)| self.schedule.now.duration_since(since) >= time)
    }

    /// Whether the player's time to answer is over. From then on, no mishap of theirs holds the month.
    fn is_out_of_time(&self, player: &Name) -> bool {
        match self.deadline {
            Some(_) => self.schedule.is_past(self.deadline),
            None => self.doubt_of(player).is_some_and(|doubt| self.has_had(TIME_TO_MEND, doubt)),
        }
    }

    /// Whether a warning stops `run`. A second return after `collect` holds the month for the referee while there is
    /// time, and then counts. Any other mishap of a player's either leaves them awaited, or is a doubt.
    fn is_held_by(&self, problem: &Problem) -> bool {
        match &problem.awaits {
            Some(Awaits::Referee | Awaits::Correction) => true,
            Some(Awaits::Player(name)) => problem.code == Code::DoubledReturn && !self.is_out_of_time(name),
            Some(Awaits::UnknownSender) | None => false,
        }
    }

    /// Whether the player may still answer the doubt.
    fn is_open(&self, doubt: &Doubt) -> bool {
        if doubt.is_only_a_pause {
            return !self.has_had(TIME_TO_READ, doubt) && !self.schedule.is_past(self.deadline);
        }
        let mails = self.month.returns.sorted.mails_from.get(&doubt.player).copied().unwrap_or(0);
        let is_answered = self.month.told_of(doubt).is_some_and(|(_, mails_then)| mails > mails_then);
        !is_answered && !self.has_had(TIME_TO_ANSWER, doubt) && !self.is_out_of_time(&doubt.player)
    }

    fn reasons(&self, mut holds: Vec<Problem>) -> Vec<HoldReason> {
        let Self { month, schedule, deadline, .. } = *self;
        let MonthSoFar { roll_call, opened, returns, .. } = month;
        let (late, awaited): (Vec<&Player>, Vec<&Player>) =
            month.awaited().partition(|it| self.is_out_of_time(&it.name));
        // A player whose orders came in time and can't be read is refused, and is not also missed.
        let is_refused = |it: &&Player| returns.sorted.has_mishap(&it.name) && self.is_out_of_time(&it.name);
        let refused: Vec<&Player> = roll_call.silent().filter(is_refused).collect();
        let has = |codes: &[Code]| month.problems.iter().any(|problem| codes.contains(&problem.code));
        if !awaited.is_empty() || !late.is_empty() {
            holds.extend(month.problems.iter().filter(|it| it.code == Code::SharedAddress).cloned());
        }

        let mut reasons = Vec::new();
        let errors = month.referees_errors().count();
        if errors > 0 {
            reasons.push(HoldReason::Errors(errors));
        }
        reasons.extend(holds.into_iter().map(HoldReason::Held));
        if opened.campaign.mailing.is_on_hold {
            reasons.push(HoldReason::OnHold);
        }
        if !roll_call.has_a_return() && refused.is_empty() {
            reasons.push(HoldReason::NoReturn { is_hopeless: awaited.is_empty() });
        }
        if !awaited.is_empty() {
            let needs_referee = Schedule::forms_out(month).is_none()
                || has(&[Code::Bounce, Code::NoEmail])
                || month.problems.iter().any(|problem| problem.awaits == Some(Awaits::UnknownSender));
            let players = joined(awaited.iter().map(|player| &player.name), "and");
            reasons.push(HoldReason::Returns { players, deadline, needs_referee });
            if opened.campaign.mailing.deadline != deadline {
                reasons.push(HoldReason::ShortNotice(Schedule::forms_out(month)));
            }
        } else if !roll_call.has_quorum_with(&refused) {
            reasons.push(no_quorum(month, "to go on without them, use `hexreeve turn --anyway`"));
        }
        let is_awaited = |doubt: &Doubt| awaited.iter().any(|player| player.name == doubt.player);
        let open = self.doubts.iter().filter(|doubt| self.is_open(doubt) && !is_awaited(doubt));
        let (mut pauses, doubts): (Vec<&Doubt>, Vec<&Doubt>) = open.partition(|doubt| doubt.is_only_a_pause);
        pauses.retain(|pause| doubts.iter().all(|doubt| doubt.player != pause.player));
        let players = |doubts: Vec<&Doubt>| joined(doubts.iter().map(|doubt| &doubt.player), "and");
        if !doubts.is_empty() {
            reasons.push(HoldReason::Doubts(players(doubts)));
        }
        if !pauses.is_empty() {
            reasons.push(HoldReason::Pause(players(pauses)));
        }
        if schedule.has_resolved_today(month) {
            reasons.push(HoldReason::ResolvedToday);
        }
        reasons
    }
}

impl HoldReason {
    pub fn errors(problems: &[Problem]) -> Self {
        Self::Errors(problems.iter().filter(|problem| problem.is_error()).count())
    }

    pub fn problem(&self) -> Option<&Problem> {
        if let Self::Held(problem) | Self::NoQuorum(problem) = self { Some(problem) } else { None }
    }

    /// Returns the code that stands for the reason in the JSON output and in the record of mail.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Held(problem) if problem.code == Code::OpenElsewhere => "open",
            Self::Held(problem) | Self::NoQuorum(problem) => problem.code.word(),
            Self::Errors(_) => "errors",
            Self::OnHold => "hold",
            Self::NoReturn { .. } => "no-return",
            Self::Returns { .. } => "returns",
            Self::Doubts(_) => "doubt",
            Self::Pause(_) => "pause",
            Self::ShortNotice(_) => "short-notice",
            Self::ResolvedToday => "resolved-today",
        }
    }

    /// Whether only the referee can remove the reason, since neither time nor any player will.
    pub fn needs_referee(&self) -> bool {
        match *self {
            Self::Held(_) | Self::NoQuorum(_) | Self::Errors(_) | Self::OnHold | Self::ShortNotice(_) => true,
            Self::NoReturn { is_hopeless } => is_hopeless,
            Self::Returns { needs_referee, .. } => needs_referee,
            Self::Doubts(_) | Self::Pause(_) | Self::ResolvedToday => false,
        }
    }
}

impl fmt::Display for HoldReason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Held(Problem { place, message, help, .. }) if place.file.is_some() => {
                write!(f, "{place}: {} {}", with_a_stop(message), with_a_stop(capitalised(help)))
            }
            Self::Held(problem) | Self::NoQuorum(problem) => {
                let [cause, cure] = [&problem.message, &problem.help].map(|it| with_a_stop(capitalised(it)));
                write!(f, "{cause} {cure}")
            }
            Self::Errors(1) => write!(f, "There is 1 error for you to mend."),
            Self::Errors(errors) => {
                write!(f, "There are {} for you to mend.", count(*errors as i64, "error", "errors"))
            }
            Self::OnHold => write!(f, "Hold is yes on the Campaign sheet. Make it no when you are ready."),
            Self::NoReturn { .. } => write!(f, "No orders that count have come yet."),
            Self::Returns { players, deadline: Some(day), .. } => {
                write!(f, "Orders with no mistake are awaited from {players}, until {}.", day_in_words(*day))
            }
            Self::Returns { players, deadline: None, .. } => write!(
                f,
                "Orders with no mistake are awaited from {players}. With no Deadline in force, the month waits for them."
            ),
            Self::Doubts(players) => write!(
                f,
                "The receipt for {players} has a doubt in it, so the month waits up to a day for an answer."
            ),
            Self::Pause(players) => write!(
                f,
                "The receipt for {players} shows how their lines were read, so the month waits up to twelve hours for \
                 an \"ok\"."
            ),
            Self::ShortNotice(Some(day)) => write!(
                f,
                "The Deadline is less than two days after the forms went out, on {}. Set a later one.",
                day_in_words(*day)
            ),
            Self::ShortNotice(None) => {
                write!(f, "The Deadline doesn't count until the forms have gone out, by `hexreeve send`.")
            }
            Self::ResolvedToday => {
                write!(f, "A month has been resolved today already. To resolve another, use `hexreeve turn`.")
            }
        }
    }
}
