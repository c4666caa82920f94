//! Tells the referee and the month's Log of each line that is not carried out (O5).

use crate::base::{Awaits, Code, Name, Owner, Place, Problem, RowId, count, shortened, tidy};
use crate::formats::name_of;
use crate::game::campaign::CampaignData;
use crate::game::state::{Transcript, Unreadable};
use crate::player::form::SentLine;
use crate::referee::returns::lines_mail::{LinesMail, SlipState, Standing};
use crate::referee::returns::return_files::ReturnFiles;
use crate::tables::Strictness;

/// Returns the problems with a mail. `slips` are its slips as the merge found them.
pub fn problems(
    mail: &LinesMail,
    slips: &[SentLine],
    campaign: &CampaignData,
    files: &ReturnFiles,
) -> Vec<Problem> {
    let name = Name::new(&mail.player);
    let whole_mail = |code, cause: String, cure: String| {
        Problem::warning(code, Place::file(&mail.file), cause, cure).holding(Awaits::Player(name.clone()))
    };
    let lines = count(mail.requests().count() as i64, "line", "lines");
    let mut problems = Vec::new();
    if mail.awaits_ok() {
        let why = match mail.standing {
            Standing::TooLate => "it seems to have been written for an earlier month",
            _ => "nothing shows that they sent it for this month",
        };
        let cause = format!("this has {lines} of orders for {name}, but {why}");
        let cure = format!(
            "wait for {name} to answer their receipt with \"ok\"; or take the lines by `hexreeve collect`; or add \
             --anyway to go on without them"
        );
        problems.push(whole_mail(Code::Unconfirmed, cause, cure));
    } else if mail.is_to_be_added()
        && campaign.has_return_from(&name)
        && !files.is_collecting
        && !files.is_replay
    {
        let cause =
            format!("{name} has sent {lines} in {} since you collected their orders", name_of(&mail.file));
        let cure =
            "run `hexreeve collect` again to read them first; with --anyway, they count as they are".into();
        problems.push(whole_mail(Code::DoubledReturn, cause, cure));
    }
    // `collect` gives each open slip a row of Orders, which has its own problem.
    if mail.slips == SlipState::Mended || mail.for_merge(files.is_collecting).keeps_slips {
        return problems;
    }
    let holds = mail.slips == SlipState::Open && files.strictness == Strictness::Strict;
    let advice = if holds {
        format!(
            "wait for {name} to mend it, or mend it after `hexreeve collect`; --lenient or --anyway goes on without it"
        )
    } else {
        format!("it is not carried out, and {name}'s report will say so")
    };
    for (slip, fault) in slips.iter().filter_map(|slip| Some((slip, slip.fault(&advice)?))) {
        let problem = Problem::at(Place::line(&mail.file, slip.number), fault).into_warning();
        problems.push(if holds { problem.holding(Awaits::Player(name.clone())) } else { problem });
    }
    problems
}

/// Returns what the Log and the player's report are to say of a mail's lines that are not carried out.
pub fn not_carried_out(mail: &LinesMail, slips: &[SentLine], owner: Owner) -> Vec<Unreadable> {
    const MOST_TOLD: usize = 50;
    let unreadable = |line: &SentLine, cause: &str| {
        let told = Transcript { typed: shortened(&tidy(&line.text), 200), causes: vec![cause.into()] };
        let for_owner = Some(told.clone());
        Unreadable {
            row: RowId::NEW,
            owner: Some(owner),
            is_purchase: false,
            is_a_line: true,
            in_full: told,
            for_owner,
            letter: None,
        }
    };
    if mail.awaits_ok() {
        mail.requests().take(MOST_TOLD).map(|line| unreadable(line, "it was never confirmed")).collect()
    } else if mail.slips == SlipState::Mended {
        Vec::new()
    } else {
        let told = slips.iter().filter_map(|line| Some(unreadable(line, &line.slip.as_ref()?.cause)));
        told.take(MOST_TOLD).collect()
    }
}
