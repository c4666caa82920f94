//! Rewrites conditions and consequences as a player is told them, with every secret name left out (K3).

use super::Rules;
use super::language::{
    Alternatives, Amount, Condition, Conditions, Consequence, Consequences, HexTest, Scale, Shift, Step,
    Test, Thing, split_if,
};
use super::names::Named;
use crate::base::Name;

/// What one reader may be told of the rules' names.
pub struct Disclosure<'a> {
    pub rules: &'a Rules,
    /// The topics that the reader has discovered. Every other topic's name is secret.
    pub discoveries: Vec<&'a Name>,
    /// The referee's own troop and building types that the reader has never had (T1).
    pub unseen_types: Vec<Name>,
}

impl Disclosure<'_> {
    /// Returns the consequences without any `start`, so that sequels stay a surprise, and with no secret name.
    pub fn consequences(&self, consequences: &Consequences) -> Consequences {
        let told = consequences.steps().iter().filter(|step| !matches!(step.does, Consequence::Start { .. }));
        told.map(|step| self.step(step)).collect()
    }

    fn step(&self, step: &Step) -> Step {
        let only_if = self.conditions(&step.only_if);
        let they = if step.is_theirs { "they " } else { "" };
        let is_unseen = |kind| {
            self.rules
                .building_called(kind)
                .is_none_or(|id| self.is_unseen(&self.rules.building_types[id].name))
        };
        // The blank name stands for a secret one, and does nothing when a player's outlook is worked out.
        let (does, words) = match &step.does {
            Consequence::Discover(_) => {
                (Consequence::Discover(Name::default()), format!("{they}make a discovery"))
            }
            Consequence::Building { gains, kind } if is_unseen(kind) => (
                Consequence::Building { gains: *gains, kind: Name::default() },
                format!("{they}{} a certain building", if *gains { "gain" } else { "lose" }),
            ),
            Consequence::Shift(shift @ Shift { thing: Thing::Named(name), .. })
                if self.is_of_unseen_troops(name) =>
            {
                (
                    Consequence::Shift(Shift { thing: Thing::Named(Name::default()), ..shift.clone() }),
                    format!("{they}{}", of_unnamed_troops(shift)),
                )
            }
            _ if only_if == step.only_if => return step.clone(),
            does => (does.clone(), split_if(&step.words).map_or(&*step.words, |(_, does)| does).into()),
        };
        let words =
            if only_if.is_empty() { words } else { format!("if {}: {words}", only_if.joined_by(" and ")) };
        Step { words: words.into(), does, only_if, is_theirs: step.is_theirs }
    }

    /// Returns the conditions without the names that are secret. The reader has none of those things, so whether each
    /// condition holds for the reader's own realm is unchanged.
    pub fn conditions(&self, conditions: &Conditions) -> Conditions {
        conditions.iter().filter_map(|condition| self.condition(condition)).collect()
    }

    /// Returns `None` for a condition that a topic is still undiscovered, since it holds and there is nothing to tell.
    pub fn condition(&self, condition: &Condition) -> Option<Condition> {
        let not = if condition.is_negated { "not " } else { "" };
        let seen = |names| only(names, |name| !self.is_unseen(name));
        let has = |names: &Alternatives| {
            if names.parts.is_empty() {
                "has a certain building".into()
            } else {
                format!("has {}", names.whole)
            }
        };
        let (words, test) = match &condition.test {
            Test::Knows(names) => match only(names, |name| self.discoveries.contains(&name)) {
                known if known.parts.is_empty() && condition.is_negated => return None,
                known if known.parts.is_empty() => ("a discovery".into(), Test::Knows(known)),
                known => (format!("knows {}", known.whole), Test::Knows(known)),
            },
            Test::OfTheHex(HexTest::Has(names)) if self.has_unseen(names) => {
                (has(&seen(names)), Test::OfTheHex(HexTest::Has(seen(names))))
            }
            Test::OfAnyHex(HexTest::Has(names)) if self.has_unseen(names) => {
                (format!("realm {}", has(&seen(names))), Test::OfAnyHex(HexTest::Has(seen(names))))
            }
            Test::Count(Thing::Named(name), bound) if self.is_of_unseen_troops(name) => {
                let test = Test::Count(Thing::Named(Name::default()), *bound);
                (Condition { is_negated: false, test: test.clone(), words: Default::default() }.need(), test)
            }
            _ => return Some(condition.clone()),
        };
        Some(Condition { words: format!("{not}{words}").into(), test, is_negated: condition.is_negated })
    }

    fn is_unseen(&self, name: &Name) -> bool {
        self.unseen_types.contains(name)
    }

    fn has_unseen(&self, names: &Alternatives) -> bool {
        self.unseen_types.iter().any(|name| names.includes(name))
    }

    fn is_of_unseen_troops(&self, name: &Name) -> bool {
        matches!(self.rules.named(name), Some(Named::Troops(kind)) if self.is_unseen(&self.rules.troop_types[kind].name))
    }
}

/// Words a gain or a loss of troops without the name of their type.
fn of_unnamed_troops(shift: &Shift) -> String {
    let verb = if shift.gains { "gain" } else { "lose" };
    let amount = match shift.amount {
        Amount::Fixed(number) => number.to_string(),
        Amount::Rolled(dice) => dice.to_string(),
    };
    match shift.scale {
        Scale::Flat => format!("{verb} {amount} men of a certain kind"),
        Scale::Share => format!("{verb} {amount}% of the men of a certain kind"),
        Scale::Per(families) => format!("{verb} {amount} men of a certain kind per {families} families"),
    }
}

/// Returns those of the names that may be told.
fn only(names: &Alternatives, may_be_told: impl Fn(&Name) -> bool) -> Alternatives {
    let parts: Vec<Name> = names.parts.iter().filter(|name| may_be_told(name)).cloned().collect();
    Alternatives { whole: Name::new(&parts.iter().map(Name::as_str).collect::<Vec<_>>().join(" or ")), parts }
}
