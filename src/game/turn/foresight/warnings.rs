//! Picks out of a month's entries what the referee should be told directly, and how surely.

use std::collections::{HashMap, HashSet};

use super::remarks::{Concern, Remark, Tense, remark};
use crate::base::{Hex, Owner, RowId, nearest};
use crate::game::dice::{Dice, RollName, subject_key};
use crate::game::state::{EnteredRoll, Goods, State, Voyage};
use crate::game::turn::log::{Happening, LogContext, LogEntry, Refused};
use crate::game::turn::phases::sequence::Resolution;

/// Of a month that has been resolved.
pub fn after(month: &Resolution, log_context: &LogContext) -> Vec<Remark> {
    let mut seen = HashSet::new();
    let remarks = month.entries.iter().filter_map(|entry| {
        remark(entry, Tense::Past, log_context).filter(|remark| seen.insert(key(entry, remark)))
    });
    let unused = month.entered.iter().filter(|entered| !entered.was_matched);
    remarks.chain(unused.map(|entered| unused_roll(&entered.typed, month))).chain(impossible(month)).collect()
}

/// A roll may be entered in case it is needed, so it is no fault that the month never called for it.
fn unused_roll(typed: &EnteredRoll, month: &Resolution) -> Remark {
    let EnteredRoll { row, name, owner, result, .. } = *typed;
    let of_its_owner = month.entries.iter().filter(|entry| owner.is_none() || entry.at.owner == owner);
    let rolls = of_its_owner.filter_map(|entry| entry.roll.as_ref());
    let mut thrown = rolls.filter(|roll| roll.name == name && !roll.was_entered);
    let message = format!("no {name} roll matched this row, so its {result} was not used");
    match thrown.find(|roll| is_slip_for(&typed.subject, &roll.subject)) {
        Some(meant) => Remark {
            concern: Concern::RollMissed,
            owner: None,
            row,
            message,
            cure: format!("did you mean the Subject \"{}\"? If not, delete this row", meant.subject),
        },
        None => Remark {
            concern: Concern::RollUnused,
            owner: None,
            row,
            message,
            cure: "copy Roll, Realm and Subject from the Log, or leave Realm and Subject blank to match any"
                .into(),
        },
    }
}

/// Whether a typed Subject is part of a roll's, or misspells it. One that differs in a number is another roll's.
fn is_slip_for(typed: &str, subject: &str) -> bool {
    let (typed, subject) = (subject_key(typed), subject_key(subject));
    let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
    let is_part = typed.split(' ').all(|word| subject.split(' ').any(|other| other == word));
    let is_misspelt = digits(&typed) == digits(&subject) && nearest(&typed, [subject.as_str()]).is_some();
    !typed.is_empty() && (is_part || is_misspelt)
}

/// Of a month rehearsed with good and bad luck, and of the month after on standing orders.
pub fn ahead(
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
            remarks.push(Remark {
                message: format!("next month, if nothing changes, {}", remark.message),
                ..remark
            });
        }
    }
    remarks.extend(impossible(this_month[1]));
    remarks
}

/// One remark is enough for each of these.
type RemarkKey = (Concern, Option<Owner>, RowId, Option<Hex>);

fn key(entry: &LogEntry, remark: &Remark) -> RemarkKey {
    (remark.concern, remark.owner, remark.row, entry.at.hex)
}

fn compare(runs: [&Resolution; 2], seen: &mut HashSet<RemarkKey>, log_context: &LogContext) -> Vec<Remark> {
    let found = runs.map(|run| {
        let remarked = run
            .entries
            .iter()
            .filter_map(|entry| Some((key(entry, &remark(entry, Tense::Will, log_context)?), entry)));
        remarked.collect::<Vec<_>>()
    });
    let keys = found.each_ref().map(|found| found.iter().map(|&(key, _)| key).collect::<HashSet<_>>());
    let is_in_both = |key: &RemarkKey| keys.iter().all(|keys| keys.contains(key));
    // Once luck has changed one of a realm's orders, middling luck could let a later one through.
    let mut in_doubt_from: HashMap<Option<Owner>, RowId> = HashMap::new();
    for &((_, owner, row, _), _) in
        found.iter().flatten().filter(|(key, _)| key.0 == Concern::OrderRefused && !is_in_both(key))
    {
        in_doubt_from.entry(owner).and_modify(|first| *first = row.min(*first)).or_insert(row);
    }
    let is_in_doubt = |key: &RemarkKey, entry: &LogEntry| {
        let is_for_want = matches!(&entry.what, Happening::Refused(Refused { why, .. }) if why.is_for_want());
        let is_a_guess = matches!(&entry.what, Happening::Refused(Refused { why, .. }) if why.is_a_guess());
        !is_in_both(key)
            || is_a_guess
            || key.0 == Concern::OrderRefused
                && key.1.is_some_and(|owner| may_be_founded(owner, log_context.state))
            || is_for_want && in_doubt_from.get(&key.1).is_some_and(|&first| first < key.2)
    };
    let fresh = found.iter().rev().flatten().filter(|(key, _)| seen.insert(*key));
    fresh
        .filter_map(|(key, entry)| {
            remark(entry, if is_in_doubt(key, entry) { Tense::May } else { Tense::Will }, log_context)
        })
        .collect()
}

/// Middling luck may land its settlers, where the best would fill the hold before their line and the worst buy none.
fn may_be_founded(owner: Owner, state: &State) -> bool {
    let Owner::Realm(realm) = owner else { return false };
    let lands_at_once =
        |voyage: &&Voyage| voyage.colony == Some(realm) && voyage.will_sail() && voyage.months_out == 0;
    let mut later_lines =
        state.voyages.iter().filter(lands_at_once).flat_map(|voyage| voyage.purchases.iter().skip(1));
    state.realms[realm].hexes.is_empty() && later_lines.any(|line| line.goods == Goods::Settlers)
}

/// The cause and cure for an entered result that its dice can't show.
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
        Some(Remark { concern: Concern::RollImpossible, owner: None, row, message, cure })
    })
}
