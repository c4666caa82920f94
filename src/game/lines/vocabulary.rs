//! Everything that a word or a name can mean to one player. It is made only from what that player knows.

use std::collections::BTreeSet;

use super::word_tables::{COMMON_WORDS, OWN_WORDS, SenseTable, key_of, spellings_of};
use crate::base::{Hex, Id, Name, Owner, RealmId, Stock, Word, other_numbers, telling_words};
use crate::game::knowledge::{KnownNames, KnownWorld};
use crate::game::rules::{Quality, Size};
use crate::game::state::{EVERYONE, Listing, REFEREE, Unit, Ware};
use crate::game::turn::orders::common::{Closeness, Meaning, Sense, Verb, WordRole};

/// The longest key among the words that every campaign has.
const LONGEST_COMMON_KEY: usize = 40;

#[derive(Default)]
pub struct Vocabulary {
    names: SenseTable,
    longest_key: usize,
    /// The names that are understood but never offered in place of a misspelling, since the player isn't shown them.
    unshown: BTreeSet<Name>,
}

impl Vocabulary {
    /// Gathers the names. `players` has each player with the realms that their name stands for.
    pub fn new(
        known: &KnownWorld,
        names: &KnownNames,
        held: &[Owner],
        players: &[(Name, Vec<RealmId>)],
    ) -> Self {
        let mut vocabulary = Self::default();
        vocabulary.add_places(known, names);
        vocabulary.add_people(known, players);
        vocabulary.add_rules(known, names);
        vocabulary.add_calendar(known);
        for &realm in &known.realms {
            vocabulary.add_holdings(known, realm);
        }
        if held.iter().all(|owner| matches!(owner, Owner::Realm(_))) {
            vocabulary.unshown =
                names.equipment.iter().filter(|it| !names.stores.contains(it)).cloned().collect();
        }
        vocabulary
    }

    pub fn longest_key(&self) -> usize {
        self.longest_key.max(LONGEST_COMMON_KEY)
    }

    pub fn senses(&self, key: &str) -> impl Iterator<Item = &Sense> {
        self.names.get(key).into_iter().chain(COMMON_WORDS.get(key)).flatten()
    }

    /// Returns the senses of the name or order's word that `key` is most likely a misspelling of.
    pub fn nearest(&self, key: &str) -> Option<&[Sense]> {
        let allowed = match key.chars().count() {
            ..3 | 41.. => return None,
            3..7 => 1,
            _ => 2,
        };
        let is_shown =
            |sense: &Sense| !self.unshown.contains(&sense.name) && !matches!(sense.meaning, Meaning::Role(_));
        // People seldom mistype the first letter, and comparing it first spares nearly all the work.
        let is_alike = |other: &str| {
            other.len() > 3
                && other.bytes().next() == key.bytes().next()
                && other.len().abs_diff(key.len()) <= allowed
                // So many short words are one letter from a name that only the name's start is taken for it.
                && (key.len() > 3 || other.starts_with(key))
        };
        let names =
            self.names.iter().filter(|(other, senses)| is_alike(other) && senses.iter().all(is_shown));
        let alike = names.chain(OWN_WORDS.iter().filter(|(other, _)| is_alike(other)));
        let near = alike.map(|(other, senses)| (strsim::osa_distance(key, other), other, senses));
        let (slips, _, senses) = near.min_by_key(|&(slips, other, _)| (slips, other))?;
        (slips <= allowed).then_some(senses)
    }

    /// Lets `old` stand for whatever is now called `new`, unless something else has taken that name.
    pub fn add_former_name(&mut self, old: &Name, new: &Name) {
        let senses = self.names.get(&key_of(new.as_str())).cloned().unwrap_or_default();
        if !self.names.contains_key(&key_of(old.as_str())) {
            senses.into_iter().for_each(|sense| self.add_as(old, sense));
        }
    }

    fn insert(&mut self, key: String, sense: Sense) {
        self.longest_key = self.longest_key.max(key.len());
        self.names.entry(key).or_default().push(sense);
    }

    /// Adds a sense under the words `typed`, and under their singular, plural and possessive.
    fn add_as(&mut self, typed: &Name, sense: Sense) {
        let key = key_of(typed.as_str());
        let mut others = other_numbers(&key);
        others.extend(key.ends_with('s').then(|| format!("{key}s")));
        for other in others.into_iter().filter(|other| !is_small_word(other)) {
            self.insert(
                other,
                Sense { closeness: sense.closeness.max(Closeness::OtherNumber), ..sense.clone() },
            );
        }
        self.insert(key, sense);
    }

    fn add(&mut self, name: &Name, meaning: Meaning) {
        if !name.key().is_empty() {
            self.add_as(name, Sense::new(meaning, name.clone()));
        }
    }

    /// Adds a sense under its name, and under each word of that name.
    fn add_with_words(&mut self, name: &Name, sense: Sense) {
        for word in telling_words(name).filter(|word| word != name && !is_small_word(word.key())) {
            self.add_as(&word, Sense { closeness: Closeness::Partial, ..sense.clone() });
        }
        self.add_as(name, sense);
    }

    fn add_places(&mut self, known: &KnownWorld, names: &KnownNames) {
        for (name, hex) in &names.hexes {
            self.add_as(name, hex_sense(*hex, known));
        }
        for land in &known.lands {
            for feature in &land.features {
                let sense =
                    Sense::new(Meaning::Feature(land.hex, feature.name.clone()), feature.name.clone());
                self.add_with_words(&feature.name, sense);
            }
        }
    }

    fn add_people(&mut self, known: &KnownWorld, players: &[(Name, Vec<RealmId>)]) {
        let state = &known.state;
        for (id, realm) in state.realms.entries().filter(|(_, realm)| known.realm_names.contains(&realm.name))
        {
            self.add(&realm.name, Meaning::Realm(id));
            if !realm.ruler.key().is_empty() {
                for meaning in [Meaning::Realm(id), Meaning::Addressee(realm.name.clone())] {
                    self.add_as(&realm.ruler, Sense::new(meaning, realm.name.clone()));
                }
            }
        }
        for (id, corporation) in state.corporations.entries().filter(|(_, it)| !it.name.key().is_empty()) {
            self.add_with_words(
                &corporation.name,
                Sense::new(Meaning::Corporation(id), corporation.name.clone()),
            );
        }
        for (player, realms) in players {
            for &realm in realms {
                let sense = Sense::new(Meaning::Realm(realm), state.realms[realm].name.clone());
                self.add_with_words(player, sense);
            }
        }
        for voyage in state.voyages.iter() {
            self.add(&voyage.name, Meaning::Voyage(voyage.name.clone()));
        }
        let corporations = state.corporations.iter().map(|corporation| &corporation.name);
        let others = [REFEREE, EVERYONE].map(Name::new);
        let readers =
            known.realm_names.iter().chain(corporations).chain(&known.correspondents).chain(&others);
        for name in readers.chain(players.iter().map(|(player, _)| player)).collect::<BTreeSet<_>>() {
            self.add(name, Meaning::Addressee(name.clone()));
        }
        for (player, _) in players.iter().filter(|(player, _)| player.key().contains(' ')) {
            self.add_with_words(player, Sense::new(Meaning::Addressee(player.clone()), player.clone()));
        }
    }

    fn add_rules(&mut self, known: &KnownWorld, names: &KnownNames) {
        let rules = &known.rules;
        let is_seen = |listing: Listing, name: &Name| !names.unseen_types.contains(&(listing, name.clone()));
        for (id, plan) in
            rules.building_types.entries().filter(|it| is_seen(Listing::BuildingTypes, &it.1.name))
        {
            self.add(&plan.name, Meaning::Building(id));
            self.add_spellings_of(&plan.name, Sense::new(Meaning::Building(id), plan.name.clone()));
        }
        for (id, kind) in rules.troop_types.entries().filter(|it| is_seen(Listing::TroopTypes, &it.1.name)) {
            self.add(&kind.name, Meaning::Troops(id));
            self.add_spellings_of(&kind.name, Sense::new(Meaning::Troops(id), kind.name.clone()));
        }
        for kind in rules.order_types.iter().filter(|kind| kind.limit() > 0) {
            let verb = Verb { order: kind.name.clone(), ..Verb::default() };
            self.add(&kind.name, Meaning::Verb(verb.clone()));
            self.add_spellings_of(&kind.name, Sense::new(Meaning::Verb(verb.clone()), kind.name.clone()));
            if let [first, _] = kind.name.key().split(' ').collect::<Vec<_>>()[..]
                && !is_small_word(first)
            {
                self.insert(
                    key_of(first),
                    Sense::new(Meaning::Verb(Verb { is_everyday: true, ..verb }), Name::new(first)),
                );
            }
        }
        for field in rules.fields() {
            self.add(field, Meaning::Field(field.clone()));
            self.add_spellings_of(field, Sense::new(Meaning::Field(field.clone()), field.clone()));
        }
        for (place, band) in rules.modifiers.bands.iter().enumerate() {
            self.add(&band.quality, Meaning::Quality(Quality::at(place)));
            self.add(&band.size, Meaning::Size(Size::at(place)));
        }
        for item in names.stores.iter().chain(&names.equipment).collect::<BTreeSet<_>>() {
            self.add(item, Meaning::Ware(Ware::Item(item.clone())));
            self.add_spellings_of(item, Sense::new(Meaning::Ware(Ware::Item(item.clone())), item.clone()));
        }
        // A stock is the closer match, so that it wins over an item of the same name.
        for stock in [Stock::Gold, Stock::Subsistence, Stock::Resource] {
            let name = Name::new(stock.word());
            let sense = Sense {
                closeness: Closeness::Exact,
                ..Sense::new(Meaning::Ware(Ware::Stock(stock)), name.clone())
            };
            self.add_spellings_of(&name, sense.clone());
            self.insert(name.key().into(), sense);
        }
    }

    /// Adds a sense under the other words that the table of small words has for a name, such as "bowmen" for Archers.
    fn add_spellings_of(&mut self, name: &Name, sense: Sense) {
        for key in spellings_of(&key_of(name.as_str())) {
            self.insert(
                key,
                Sense { closeness: sense.closeness.max(Closeness::OtherNumber), ..sense.clone() },
            );
        }
    }

    /// Makes the name of the month that is being played an idle word, and the name of any other month a hedge.
    fn add_calendar(&mut self, known: &KnownWorld) {
        let state = &known.state;
        for (name, number) in state.calendar.names.iter().zip(1..) {
            let role = if number == state.month.number { WordRole::Filler } else { WordRole::Hedge };
            for lead in ["for", "in"] {
                for words in [format!("{lead} {name}"), format!("{lead} {name} {}", state.month.year)] {
                    self.insert(key_of(&words), Sense::new(Meaning::Role(role), Name::new(&words)));
                }
            }
            let key = key_of(name.as_str());
            if role == WordRole::Filler && !COMMON_WORDS.contains_key(&key) {
                self.insert(key, Sense::new(Meaning::Role(WordRole::Heading), name.clone()));
            } else if !COMMON_WORDS.contains_key(&key) {
                self.insert(key, Sense::new(Meaning::Role(role), name.clone()));
            }
        }
    }

    fn add_holdings(&mut self, known: &KnownWorld, id: RealmId) {
        let realm = &known.state.realms[id];
        let own = |sense: Sense| Sense { owner: Some(id), ..sense };
        if let Some(capital) = realm.capital {
            self.insert(
                "capital".into(),
                own(Sense { closeness: Closeness::Partial, ..hex_sense(capital, known) }),
            );
        }
        for unit in &realm.units {
            self.add_unit(known, id, unit);
        }
        for event in realm.open_events() {
            let called = known.name_of(event);
            let sense = own(Sense::new(Meaning::Event(called.clone()), called.clone()));
            self.add_as(&event.id, sense.clone());
            self.add_with_words(event.heading(), sense);
            for choice in known.rules.choices_for(event.heading()) {
                let sense = own(Sense::new(Meaning::Choice(choice.name.clone()), choice.name.clone()));
                for words in wordings_of(&choice.name, event.heading()).filter(|words| *words != choice.name)
                {
                    self.insert(
                        key_of(words.as_str()),
                        Sense { closeness: Closeness::Partial, ..sense.clone() },
                    );
                }
                self.add_as(&choice.name, sense);
            }
        }
    }

    /// Adds a unit under its name, each word of that name, its troop type and its leader.
    pub fn add_unit(&mut self, known: &KnownWorld, realm: RealmId, unit: &Unit) {
        let sense =
            Sense { owner: Some(realm), ..Sense::new(Meaning::Unit(unit.name.clone()), unit.name.clone()) };
        for words in [known.rules.troop_types[unit.kind].name.clone(), Name::new(&unit.leader)] {
            if !words.key().is_empty() {
                let sense = Sense { closeness: Closeness::Partial, ..sense.clone() };
                self.add_spellings_of(&words, sense.clone());
                self.add_as(&words, sense);
            }
        }
        self.add_with_words(&unit.name, sense);
    }
}

/// Returns a choice such as "drive them off" with other objects for its verb: "drive off", "drive the wolves off".
fn wordings_of(choice: &Name, title: &Name) -> impl Iterator<Item = Name> {
    let (verb, rest) = choice.key().split_once(' ').unwrap_or((choice.key(), ""));
    let rest: Vec<&str> = rest.split(' ').filter(|word| !["it", "them"].contains(word)).collect();
    let objects =
        ["", "it", "them"].map(Name::new).into_iter().chain(telling_words(title)).chain([title.clone()]);
    let wordings = objects.map(move |object| Name::new(&format!("{verb} {object} {}", rest.join(" "))));
    wordings.filter(|words| words.key().contains(' '))
}

pub fn hex_sense(hex: Hex, known: &KnownWorld) -> Sense {
    Sense::new(Meaning::Hex(hex), Name::new(&known.state.grid.label(hex)))
}

/// Returns whether a key is a link or has a role, so that it can't also stand for part of a name.
fn is_small_word(key: &str) -> bool {
    let is_small = |sense: &Sense| match sense.meaning {
        Meaning::Role(role) => ![WordRole::Heading, WordRole::Helper].contains(&role),
        Meaning::Link(_) => true,
        _ => false,
    };
    COMMON_WORDS.get(key).is_some_and(|senses| senses.iter().any(is_small))
}
