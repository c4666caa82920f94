//! Picks out the Log entries that the referee should be warned of, and decides how certain each warning is.

use std::collections::{HashMap, HashSet};

use super::remarks::{Concern, Remark, Tense, remark};
use crate::base::{Hex, Owner, RowId, nearest};
use crate::game::dice::{Dice, RollName, subject_key};
use crate::game::state::{EnteredRoll, Goods, State, Voyage};
use crate::game::turn::log::{Happening, LogContext, LogEntry, Refused};
use crate::game::turn::phases::sequence::Resolution;

/// Returns the warnings for a month that has been resolved, including those about rows of the Dice sheet.
pub fn for_resolved_month(month: &Resolution, log_context: &LogContext) -> Vec<Remark> {
    let mut seen = HashSet::new();
    let remarks = month.entries.iter().filter_map(|entry| {
        remark(entry, Tense::Past, log_context).filter(|remark| seen.insert(key(entry, remark)))
    });
    // A row with the wrong owner was reported when it was read.
    let unused = month.entered.iter().filter(|it| !it.was_matched && !it.typed.has_the_wrong_owner());
    remarks.chain(unused.map(|entered| unused_roll(&entered.typed, month))).chain(impossible(month)).collect()
}

/// Returns the warning for a row of the Dice sheet that no roll matched. This stops the month only if the Subject
/// looks mistyped, since a referee may enter a roll just in case it is needed.
fn unused_roll(typed: &EnteredRoll, month: &Resolution) -> Remark {
    let EnteredRoll { row, name, owner, result, .. } = *typed;
    let of_its_owner = month.entries.iter().filter(|entry| owner.is_none() || entry.at.owner == owner);
    let rolls = of_its_owner.filter_map(|entry| entry.roll.as_ref());
    let mut thrown = rolls.filter(|roll| roll.name == name && !roll.was_entered);
    let message = format!("no {name} roll matched this row, so its {result} was not used");
    let (concern, cure) = match thrown.find(|roll| is_typo_for(&typed.subject, &roll.subject)) {
        Some(meant) => (
            Concern::RollMissed,
            format!("did you mean the Subject \"{}\"? If not, delete this row", meant.subject),
        ),
        None => (
            Concern::RollUnused,
            "copy Roll, Realm and Subject from the Log, or leave Realm and Subject blank to match any".into(),
        ),
    };
    Remark { concern, owner: None, names_owner: false, row, message, cure, needs_correction: false }
}

/// Returns whether a typed Subject is part of a roll's subject, or a misspelling of it. A Subject with different
/// digits is not a misspelling, since it names another roll.
fn is_typo_for(typed: &str, subject: &str) -> bool {
    let [typed, subject] = [typed, subject].map(subject_key);
    let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
    let is_part = typed.split(' ').all(|word| subject.split(' ').any(|other| other == word));
    let is_misspelt = digits(&typed) == digits(&subject) && nearest(&typed, [subject.as_str()]).is_some();
    !typed.is_empty() && (is_part || is_misspelt)
}

/// Returns the warnings for the coming month, and for the month after it if only standing orders are given.
/// Each pair holds the lucky run and then the unlucky run.
pub fn for_rehearsal(
    this_month: [&Resolution; 2],
    next_month: [&Resolution; 2],
    log_context: &LogContext,
) -> Vec<Remark> {
    let mut seen = HashSet::new();
    let mut remarks = compare(this_month, &mut seen, log_context);
    for remark in compare(next_month, &mut seen, log_context) {
        if matches!(
            remark.concern,
            Concern::Hunger | Concern::UnpaidTroops | Concern::ThinDefence | Concern::OutOfSupply
        ) {
            let message = format!("next month, if nothing changes, {}", remark.message);
            remarks.push(Remark { message, ..remark });
        }
    }
    remarks.extend(impossible(this_month[1]));
    remarks
}

/// The concern, owner, row and hex of a remark. Only the first remark with each key is given.
type RemarkKey = (Concern, Option<Owner>, RowId, Option<Hex>);

fn key(entry: &LogEntry, remark: &Remark) -> RemarkKey {
    (remark.concern, remark.owner, remark.row, entry.at.hex)
}

/// Returns the remarks of two runs that are not yet `seen`, worded with "will" if certain and otherwise with "may".
fn compare(runs: [&Resolution; 2], seen: &mut HashSet<RemarkKey>, log_context: &LogContext) -> Vec<Remark> {
    let found = runs.map(|run| {
        let keyed = |entry| Some((key(entry, &remark(entry, Tense::Will, log_context)?), entry));
        run.entries.iter().filter_map(keyed).collect::<Vec<_>>()
    });
    let keys = found.each_ref().map(|found| found.iter().map(|&(key, _)| key).collect::<HashSet<_>>());
    let is_in_both = |key: &RemarkKey| keys.iter().all(|keys| keys.contains(key));
    // If luck decides whether one of a realm's orders is refused, average luck could let a later order through.
    let mut in_doubt_from: HashMap<Option<Owner>, RowId> = HashMap::new();
    for &((_, owner, row, _), _) in
        found.iter().flatten().filter(|(key, _)| key.0 == Concern::OrderRefused && !is_in_both(key))
    {
        in_doubt_from.entry(owner).and_modify(|first| *first = row.min(*first)).or_insert(row);
    }
    let is_in_doubt = |key: &RemarkKey, entry: &LogEntry| {
        let is_shortage = matches!(&entry.what, Happening::Refused(Refused { why, .. }) if why.is_shortage());
        let is_a_guess = matches!(&entry.what, Happening::Refused(Refused { why, .. }) if why.is_a_guess());
        !is_in_both(key)
            || is_a_guess
            || key.0 == Concern::OrderRefused
                && key.1.is_some_and(|owner| may_be_supplied(owner, is_shortage, log_context.state))
            || is_shortage && in_doubt_from.get(&key.1).is_some_and(|&first| first < key.2)
    };
    let fresh = found.iter().rev().flatten().filter(|(key, _)| seen.insert(*key));
    fresh
        .filter_map(|(key, entry)| {
            remark(entry, if is_in_doubt(key, entry) { Tense::May } else { Tense::Will }, log_context)
        })
        .collect()
}

/// Returns whether cargo that neither run shows may land this month, and found a landless realm or mend a shortage.
/// The best luck may fill the hold before a later line is reached, and the worst buys nothing.
fn may_be_supplied(owner: Owner, is_shortage: bool, state: &State) -> bool {
    let Owner::Realm(realm) = owner else { return false };
    let lands_at_once =
        |voyage: &&Voyage| voyage.colony == Some(realm) && voyage.will_sail() && voyage.months_out == 0;
    let mut later_lines =
        state.voyages.iter().filter(lands_at_once).flat_map(|voyage| voyage.purchases.iter().skip(1));
    let is_landless = state.realms[realm].hexes.is_empty();
    later_lines.any(|line| is_shortage || is_landless && line.goods == Goods::Settlers)
}

/// Returns the message and the cure for an entered result that the roll's dice can't show.
pub fn cannot_show(name: RollName, dice: Dice, result: i64) -> (String, String) {
    (
        format!("{name} is rolled on {dice}, which can't show {result}"),
        format!("enter a result from {} to {}", dice.lowest(), dice.highest()),
    )
}

fn impossible(month: &Resolution) -> impl Iterator<Item = Remark> {
    month.entered.iter().filter_map(|entered| {
        let EnteredRoll { row, name, result, .. } = entered.typed;
        let (message, cure) = cannot_show(name, entered.cannot_show?, result);
        Some(Remark {
            concern: Concern::RollImpossible,
            owner: None,
            names_owner: false,
            row,
            message,
            cure,
            needs_correction: false,
        })
    })
}
