//! Checks that the rule sheets have every name that a condition uses.

use super::Rules;
use super::language::{Alternatives, Conditions, HexTest, Test, Thing};
use crate::base::{Code, Cure, Fault, Name, Way, Word, nearest};

impl Rules {
    /// Returns a fault for the first name in the conditions that the rule sheets lack.
    pub fn check_conditions(&self, conditions: &Conditions) -> Result<(), Fault> {
        conditions.iter().try_for_each(|condition| self.check_test(&condition.test))
    }

    fn check_test(&self, test: &Test) -> Result<(), Fault> {
        let ways = || Way::ALL.iter().map(|way| Name::new(way.word()));
        match test {
            Test::OfTheHex(test) | Test::OfAnyHex(test) => match test {
                HexTest::On(names) | HexTest::Beside(names) => {
                    let terrains = self.terrain.iter().map(|terrain| terrain.name.clone());
                    check(
                        names,
                        terrains.chain(ways()),
                        "a terrain",
                        "use one from the Terrain sheet, or River or Road",
                    )
                }
                HexTest::Has(names) => {
                    let plans = self.building_types.iter().map(|plan| plan.name.clone());
                    let cure =
                        "use one from Building types; for an item or a stock, write it like \"Iron over 0\"";
                    check(names, plans.chain(ways()), "a building", cure)
                }
                HexTest::Is(_) | HexTest::IsCapital | HexTest::Families(_) => Ok(()),
            },
            Test::Knows(names) => check(
                names,
                self.topics.iter().map(|topic| topic.name.clone()),
                "a topic",
                "use one from the Topics sheet",
            ),
            Test::In(names) => {
                let times =
                    self.months.iter().flat_map(|month| month.season.iter().chain([&month.name])).cloned();
                let cure = "use a Season or a month's Name from the Calendar; for a terrain, write it like \"on Forest\"";
                check(names, times, "a season or a month", cure)
            }
            Test::Count(Thing::Named(name), _) if !name.is(Self::HEXES) && self.named(name).is_none() => {
                let items = self.equipment.iter().map(|listed| listed.item.as_str());
                let troops = self.troop_types.iter().map(|kind| kind.name.as_str());
                let figures =
                    ["gold", "subsistence", "resource", "families", "men", Self::HEXES, "renown", "wealth"];
                let cure = "count gold, subsistence, resource, families, men, hexes, renown, wealth, a troop type or an \
                            item; for a count of your own, add a row to Equipment and mark it Not cargo";
                let names: Vec<&str> = figures.into_iter().chain(items).chain(troops).collect();
                Err(Fault::about_value(
                    Code::NotACondition,
                    name,
                    "is nothing that can be counted",
                    near_or(name, &names, cure),
                ))
            }
            Test::Count(..) | Test::AtWar => Ok(()),
        }
    }

    /// The word by which a condition counts a realm's hexes, unless an item or a troop type has that name.
    pub const HEXES: &str = "hexes";
}

fn check(
    names: &Alternatives,
    known: impl Iterator<Item = Name>,
    what: &str,
    cure: &str,
) -> Result<(), Fault> {
    let known: Vec<Name> = known.collect();
    match names.parts.iter().find(|name| !known.contains(name)) {
        Some(unknown) if !known.contains(&names.whole) => {
            let known: Vec<&str> = known.iter().map(Name::as_str).collect();
            Err(Fault::about_value(
                Code::NotACondition,
                unknown,
                &format!("is not {what}"),
                near_or(unknown, &known, cure),
            ))
        }
        _ => Ok(()),
    }
}

fn near_or(typed: &Name, known: &[&str], otherwise: &str) -> Cure {
    let words: Vec<&str> = typed.key().split(' ').collect();
    let is_a_condition = typed.as_str().parse::<Conditions>().is_ok();
    if is_a_condition || ["and", "over", "under"].iter().any(|link| words.contains(link)) {
        return HOW_TO_JOIN.into();
    }
    nearest(typed.as_str(), known.iter().copied()).map_or_else(|| otherwise.into(), Cure::did_you_mean)
}

const HOW_TO_JOIN: &str = "write each condition in full, with \";\" between them, and all must then hold; \"or\" can only \
                           stand between names, as in \"on Forest or Hills\"";
