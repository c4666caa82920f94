//! Decides where each roll's result comes from: the Dice sheet, the seed, or a rehearsal's fixed dice.

use rustc_hash::FxHashMap;

use crate::base::{Month, Name, Owner, Word};
use crate::game::dice::{Dice, KeyDigest, MonthDice, Purpose, RollName, subject_key};
use crate::game::rules::{EventTable, Rules};
use crate::game::state::{EnteredRoll, State};
use crate::game::turn::log::{At, RollTarget, Rolled};

/// The source of a month's dice: a seed and a purpose, and in a rehearsal the way that hidden rolls fall.
#[derive(Clone, Copy)]
pub struct DiceSource<'a> {
    seed: &'a str,
    purpose: Purpose,
    rehearsal: Option<RehearsalDice>,
}

/// The dice of a rehearsal, which always fall at their best or at their worst, so that no real roll is given away.
#[derive(Clone, Copy)]
pub struct RehearsalDice {
    pub is_lucky: bool,
    /// Whether Growth and Decline are really rolled. This month's are no secret (N3), but a later month's are.
    pub rolls_growth: bool,
}

impl<'a> DiceSource<'a> {
    pub fn new(seed: &'a str, purpose: Purpose) -> Self {
        Self { seed, purpose, rehearsal: None }
    }

    pub fn rehearsed(seed: &'a str, fixed: RehearsalDice) -> Self {
        Self { seed, purpose: Purpose::Play, rehearsal: Some(fixed) }
    }
}

/// Returns the dice of a roll, or `None` if they depend on more than the rules.
/// For an event table this is the largest die, since season and terrain may rule out some rows (V5).
pub fn dice_of(name: RollName, rules: &Rules) -> Option<Dice> {
    use RollName::*;
    match name {
        Purchase | EventOutcome => Some(Dice::D20),
        FalseSubsistence | FalseResource | SubsistenceValue | ResourceValue => Some(Dice::D10),
        RaidLoot => Some(rules.settings.raid_dice),
        Investment => Some(rules.settings.investment_dice),
        Battle | EnemyBattle | Fortune => Some(rules.settings.battle_dice),
        RealmTable | UnstableTable | BanditryTable | AdventureTable => {
            let tables = EventTable::ALL.iter().filter(|table| table.roll() == name);
            let weights = tables.flat_map(|&table| rules.event_table(table)).map(|card| card.weight());
            Some(weights.sum()).filter(|&total| total > 0).map(Dice::one)
        }
        Growth | Decline | EventHex | AnotherEvent | Topic | Consequence => None,
        Rebellion | Charlatan | ExplorerLost | ExplorerClears | SurveyorEscape | Search | Noticed
        | Parley | Escape | SurveyorTrouble | Temperament | EventChance | Banditry | Discovery | Raid => {
            Some(Dice::D100)
        }
    }
}

/// What a roll is about, which tells it apart from other rolls of the same name.
#[derive(Clone)]
pub struct RollSubject {
    /// The text that keys the dice, and that the Log and the Dice sheet show, such as "0305 Old Mill".
    pub text: String,
    /// The feature or unit that the text names, if it names one.
    pub about: Option<Name>,
}

impl<T: Into<String>> From<T> for RollSubject {
    fn from(text: T) -> Self {
        Self { text: text.into(), about: None }
    }
}

/// A roll that is about to be made.
pub struct Throw {
    pub at: At,
    pub name: RollName,
    pub subject: RollSubject,
    pub dice: Dice,
    pub target: RollTarget,
    /// Whether a high result is the good one, which decides how the dice fall in a rehearsal.
    pub high_is_good: bool,
    /// The result typed in a purchase line's own Roll cell, which outranks the Dice sheet.
    pub entered: Option<i64>,
}

impl Throw {
    pub fn new(at: At, name: RollName, subject: impl Into<RollSubject>, dice: Dice) -> Self {
        let subject = subject.into();
        Self { at, name, subject, dice, target: RollTarget::None, high_is_good: false, entered: None }
    }

    pub fn against(self, target: RollTarget) -> Self {
        Self { target, ..self }
    }
}

/// A row of the Dice sheet, with the use that the month made of it.
pub struct EnteredUse {
    pub typed: EnteredRoll,
    pub was_matched: bool,
    /// The dice of a roll that matched the row, if those dice can't show the result that was typed.
    pub cannot_show: Option<Dice>,
}

type EnteredKey = (RollName, Option<Owner>, Option<String>);

/// Gives a month its rolls, from the Dice sheet, the seed or a rehearsal's stand-ins.
pub struct Roller<'a> {
    chance: DiceSource<'a>,
    this_month: MonthDice,
    pub entered: Vec<EnteredUse>,
    entered_by_key: FxHashMap<EnteredKey, usize>,
    /// The number of rolls made so far for each owner, name and subject, which is part of the next roll's key. They are
    /// counted under the key of the first such roll.
    made: FxHashMap<(Option<Owner>, KeyDigest), u32>,
}

impl<'a> Roller<'a> {
    pub fn new(chance: DiceSource<'a>, month: Month, rows: &[EnteredRoll]) -> Self {
        let entered_by_key = rows.iter().enumerate().map(|(index, row)| (row.key(), index)).collect();
        let unused =
            |row: &EnteredRoll| EnteredUse { typed: row.clone(), was_matched: false, cannot_show: None };
        Self {
            chance,
            this_month: MonthDice::new(chance.purpose, chance.seed, Some(month)),
            entered: rows.iter().map(unused).collect(),
            entered_by_key,
            made: FxHashMap::with_capacity_and_hasher(112, Default::default()),
        }
    }

    pub fn throw(&mut self, throw: Throw, state: &State) -> Rolled {
        let entered = throw.entered.or_else(|| self.entered_for(&throw));
        let Throw { at, name, subject, dice, target, high_is_good, .. } = throw;
        let RollSubject { text: subject, about } = subject;
        let is_land_value = matches!(name, RollName::SubsistenceValue | RollName::ResourceValue);
        let is_growth = matches!(name, RollName::Growth | RollName::Decline);
        let owner = if is_land_value { None } else { at.owner };

        let DiceSource { seed, purpose, rehearsal } = self.chance;
        let owners_name = owner.map_or("", |owner| state.name_of(owner).as_str());
        let occasion =
            if is_land_value { &mut MonthDice::new(purpose, seed, None) } else { &mut self.this_month };

        // An entered roll is counted too, so that entering one result does not change the next roll (G4).
        let first = occasion.digest(owners_name, name, &subject, 0);
        let made = self.made.entry((owner, first)).or_default();
        let earlier = std::mem::replace(made, *made + 1);

        let fixed = rehearsal.filter(|fixed| !(is_land_value || is_growth && fixed.rolls_growth));
        let result = entered.unwrap_or_else(|| match fixed {
            Some(fixed) if fixed.is_lucky == high_is_good => dice.highest(),
            Some(_) => dice.lowest(),
            None if earlier == 0 => first.stream().roll(dice),
            None => occasion.roll(owners_name, name, &subject, earlier, dice),
        });
        Rolled { name, subject, about, dice, result, target, was_entered: entered.is_some() }
    }

    /// Returns the result on the Dice sheet's most exact row for a roll, if the dice can show that result.
    /// A row that matches the Subject outranks one that matches the Realm.
    fn entered_for(&mut self, throw: &Throw) -> Option<i64> {
        if self.entered.is_empty() {
            return None;
        }
        let owner = throw.at.owner;
        let subject = Some(subject_key(&throw.subject.text));
        let keys = [(owner, subject.clone()), (None, subject), (owner, None), (None, None)];
        let index = keys
            .into_iter()
            .find_map(|(owner, subject)| self.entered_by_key.get(&(throw.name, owner, subject)))?;
        let row = &mut self.entered[*index];
        row.was_matched = true;
        if !throw.dice.can_show(row.typed.result) {
            row.cannot_show = Some(throw.dice);
            return None;
        }
        Some(row.typed.result)
    }
}
