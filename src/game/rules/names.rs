//! Looks up the items, troop types, buildings, topics and events that consequences and prices name, and checks that they exist.

use super::Rules;
use super::events::EventCard;
use super::language::{Consequence, Consequences, Price, Shift, Thing, everyday};
use crate::base::{
    BuildingTypeId, Code, Cure, Fault, Id, Name, TopicId, TroopTypeId, around, loose_matches, nearest,
    normalise, quoted,
};

const STOCKS: [&str; 3] = ["gold", "subsistence", "resource"];

pub enum Named<'a> {
    /// An item, with its name as the Equipment sheet spells it.
    Item(&'a Name),
    Troops(TroopTypeId),
    Renown,
    /// The Wealth of the realm's corporation.
    Wealth,
}

/// Returns the spellings to try for a name: as typed, then without a plural ending, and then with one.
fn spellings(name: &Name) -> impl Iterator<Item = Name> {
    let stems = ["s", "es"].into_iter().filter_map(|plural| name.key().strip_suffix(plural)).map(Name::new);
    let plural = std::iter::once_with(move || Name::new(&format!("{name}s")));
    [name.clone()].into_iter().chain(stems).chain(plural)
}

impl Rules {
    /// Returns what a name means in an amount, singular or plural. An item wins over a troop type of the same name, and
    /// both win over Renown and Wealth.
    pub fn named(&self, name: &Name) -> Option<Named<'_>> {
        let troops =
            |name: &Name| self.troop_types.iter().as_slice().binary_search_by(|it| it.name.cmp(name)).ok();
        let listed = spellings(name).find_map(|name| {
            let item = self.listed(&name).map(|listed| Named::Item(&listed.item));
            item.or_else(|| troops(&name).map(|place| Named::Troops(Id::at(place))))
        });
        listed.or(match name.key() {
            "renown" => Some(Named::Renown),
            "wealth" => Some(Named::Wealth),
            _ => None,
        })
    }

    /// Returns the building type that a name means, with or without an article before it.
    pub fn building_called(&self, name: &Name) -> Option<BuildingTypeId> {
        let bare = ["a ", "an ", "the "].into_iter().filter_map(|article| name.key().strip_prefix(article));
        let mut names = [name.clone()].into_iter().chain(bare.map(Name::new));
        names.find_map(|name| self.building_types.find(|plan| plan.name == name))
    }

    pub fn topic_called(&self, name: &Name) -> Option<TopicId> {
        self.topics.find(|topic| topic.name == *name)
    }

    pub fn item(&self, name: &Name) -> Option<&Name> {
        spellings(name).find_map(|name| self.listed(&name)).map(|listed| &listed.item)
    }

    /// Returns the event that `start` means by a title. If several tables have the title, a table of sequels wins.
    pub fn sequel(&self, title: &Name) -> Option<&EventCard> {
        let from = &self.events[self.events.partition_point(|card| card.title < *title)..];
        let cards = from.iter().take_while(|card| card.title == *title);
        cards.min_by_key(|card| (card.is_left_out, !card.is_sequel()))
    }

    /// Checks that the rule sheets have every name in the consequences, and returns a fault for the first they lack.
    pub fn check(&self, consequences: &Consequences) -> Result<(), Fault> {
        consequences.steps().iter().try_for_each(|step| {
            self.check_conditions(&step.only_if)?;
            self.check_names(&step.does)
        })
    }

    fn check_names(&self, does: &Consequence) -> Result<(), Fault> {
        match does {
            Consequence::Shift(Shift { thing: Thing::Named(name), .. }) if self.named(name).is_none() => {
                let troops = around(name, self.troop_types.iter().as_slice(), |kind| &kind.name);
                let others = ["families", "men", "renown", "wealth"]
                    .into_iter()
                    .chain(troops.iter().map(|it| it.name.as_str()));
                let as_building = spellings(name).find_map(|name| self.building_called(&name)).map(|kind| {
                    format!(
                        "for a building, leave out the number, as in \"gain {}\"",
                        self.building_types[kind].name
                    )
                    .into()
                });
                let cure = as_building.or_else(|| self.cure_for_unknown(name, others.collect())).unwrap_or( "use gold, subsistence, resource, families, men, renown, wealth, an item on Equipment or a type on Troop \
                     types; to make it an item, add a row for it to Equipment"
                        .into(),
                );
                let complaint = "is not a stock, an item or a troop type";
                Err(Fault::about_value(Code::NotAConsequence, name, complaint, cure))
            }
            Consequence::Start { title, .. } if self.sequel(title).is_none() => {
                let titles =
                    around(title, &self.events, |card| &card.title).iter().map(|it| it.title.as_str());
                let cure = match nearest(title.as_str(), titles) {
                    Some(near) => Cure::did_you_mean(near),
                    None => "add a row with that Title to Event tables, under a Table such as Sequels".into(),
                };
                Err(Fault::about_value(Code::NotAConsequence, title, "is not an event on Event tables", cure))
            }
            Consequence::Building { kind, .. } if self.building_called(kind).is_none() => {
                let plans: Vec<&str> = self.building_types.iter().map(|plan| plan.name.as_str()).collect();
                let cure = match nearest(kind.as_str(), plans) {
                    Some(near) if self.named(kind).is_none() => Cure::did_you_mean(near),
                    _ => "name one from Building types, or begin with a number, like \"gain 5 Spear\"".into(),
                };
                Err(Fault::about_value(
                    Code::NotAConsequence,
                    kind,
                    "has no number before it, and is not a building",
                    cure,
                ))
            }
            Consequence::Discover(topic) if self.topic_called(topic).is_none() => {
                let cure = match nearest(topic.as_str(), self.topics.iter().map(|topic| topic.name.as_str()))
                {
                    Some(near) => Cure::did_you_mean(near),
                    None => "name one from the Topics sheet".into(),
                };
                Err(Fault::about_value(Code::NotAConsequence, topic, "is not a topic", cure))
            }
            _ => Ok(()),
        }
    }

    /// Rewords a Ruling that was typed loosely, like "+200 gold and 5 oxen". Whatever can't be understood is left for
    /// parsing to report, but a name that could mean two things is a fault here.
    pub fn reworded_ruling(&self, typed: &str) -> Result<String, Fault> {
        let is_valid = |words: &str| words.parse().is_ok_and(|read| self.check(&read).is_ok());
        let steps = everyday::reworded(typed, is_valid).into_iter().map(|words| self.with_exact_name(words));
        Ok(steps.collect::<Result<Vec<_>, _>>()?.join("; "))
    }

    /// Respells the item, troop type or "food" that one consequence names loosely.
    fn with_exact_name(&self, words: String) -> Result<String, Fault> {
        let read: Consequences = words.parse().unwrap_or_default();
        let typed = match read.steps().first().map(|step| &step.does) {
            Some(Consequence::Shift(Shift { thing: Thing::Named(name), .. }))
                if self.named(name).is_none() && self.building_called(name).is_none() =>
            {
                name
            }
            _ => return Ok(words),
        };
        let [food, subsistence] = ["food", "subsistence"].map(Name::new);
        let items = self.equipment.iter().map(|listed| &listed.item);
        let names = items.chain(self.troop_types.iter().map(|kind| &kind.name)).map(|name| (name, name));
        match (
            &loose_matches(typed.as_str(), names.chain([(&food, &subsistence)]))[..],
            normalise(&words).rsplit_once(typed.key()),
        ) {
            ([meant], Some((before, after))) => Ok(format!("{before}{meant}{after}")),
            (several @ [_, _, ..], _) => Err(Fault::ambiguous_name(typed, several.iter().map(quoted))),
            _ => Ok(words),
        }
    }

    pub fn check_price(&self, price: &Price) -> Result<(), Fault> {
        let Some((name, _)) = price.items.iter().find(|(name, _)| self.item(name).is_none()) else {
            return Ok(());
        };
        let cure = self.cure_for_unknown(name, Vec::new());
        let cure =
            cure.unwrap_or_else(|| format!("add a row for it to Equipment, or {}", Price::EXAMPLE).into());
        Err(Fault::about_value(Code::NotAPrice, name, "is neither a stock nor an item", cure))
    }

    /// Returns a cure for an unknown name if it is a common mistake, or is close to a stock, an item or `others`.
    fn cure_for_unknown(&self, typed: &Name, others: Vec<&str>) -> Option<Cure> {
        let items = around(typed, &self.equipment, |listed| &listed.item).iter().map(|it| it.item.as_str());
        let near =
            || nearest(typed.key(), STOCKS.into_iter().chain(others)).or_else(|| nearest(typed.key(), items));
        let runs_on = [",", " and "].iter().any(|link| typed.key().contains(link))
            || typed.key().split(' ').skip(1).any(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        match typed.key() {
            "food" | "grain" => Some(Cure::did_you_mean("subsistence")),
            "soldiers" | "troops" | "army" => Some(Cure::did_you_mean("men")),
            "morale" | "morale rating" => {
                Some("write it like \"lower morale rating by 1 for 3 months\"".into())
            }
            key if key.contains(" if ") => {
                Some("put the condition first, as in \"if at war: lose 100 gold\"".into())
            }
            key if key.ends_with(" month") || key.ends_with(" months") => {
                Some("a gain or a loss happens once; for one in every month, put it under Each month".into())
            }
            key if key.contains(" per ") => {
                Some("the only measure is families, as in \"per 100 families\"".into())
            }
            _ if runs_on => Some(
                "name one thing at a time, with \";\" between them, and repeat any \"if\" for each".into(),
            ),
            _ => near().map(Cure::did_you_mean),
        }
    }
}
