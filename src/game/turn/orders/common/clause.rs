//! The part of a typed line that gives one order. The order takes the pieces that it needs from its [`Clause`].
//!
//! Reading never stops at a piece that is missing. It notes the gap and goes on with a likely value, so that the same
//! code that reads a sound line also makes the line that is offered in place of an unsound one.

use super::cells::Quota;
use super::pieces::{Closeness, Link, Meaning, Piece, Sense, Verb, WordRole};
use crate::base::{Hex, Name, Owner, RealmId, Word, joined, loose_key, nearest, quoted};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::Quality;
use crate::game::state::{Parcel, Realm, Unit, Ware};

/// Returns a closure that picks one variant of [`Meaning`], and gives a copy of its value.
macro_rules! pick {
    ($variant:ident) => {
        |meaning: &Meaning| if let Meaning::$variant(value) = meaning { Some(value.to_owned()) } else { None }
    };
}

/// The links by which any piece may be tied on, for a thing that can play only one part in its order.
pub const ANY_LINK: &[Link] =
    &[Link::Bare, Link::At, Link::To, Link::With, Link::For, Link::Of, Link::From, Link::Against];

pub struct Clause<'a> {
    pub known: &'a KnownWorld,
    pub giver: Owner,
    pub verb: &'a Verb,
    line: &'a str,
    pieces: &'a [Piece],
    pub is_taken: Vec<bool>,
    /// What the clause fails to say, each in words that follow "it", such as "doesn't say where".
    pub gaps: Vec<String>,
    /// Whether some gap had no likely value, so that no line can be offered.
    pub has_a_blank: bool,
}

impl<'a> Clause<'a> {
    pub fn new(
        known: &'a KnownWorld,
        giver: Owner,
        verb: &'a Verb,
        line: &'a str,
        pieces: &'a [Piece],
    ) -> Self {
        let is_taken = vec![false; pieces.len()];
        Self { known, giver, verb, line, pieces, is_taken, gaps: Vec::new(), has_a_blank: false }
    }

    pub fn realm_id(&self) -> Option<RealmId> {
        if let Owner::Realm(realm) = self.giver { Some(realm) } else { None }
    }

    /// Returns the realm that gives the order. Only a realm's orders may ask for it.
    pub fn realm(&self) -> &'a Realm {
        &self.known.state.realms[self.realm_id().unwrap_or_default()]
    }

    pub fn gap(&mut self, gap: impl Into<String>) {
        self.gaps.push(gap.into());
    }

    /// Returns `found`, or else notes that the clause doesn't say `what`, and returns the `likely` value.
    pub fn need<T: Default>(&mut self, found: Option<T>, what: &str, likely: Option<T>) -> T {
        if found.is_none() {
            self.gap(format!("doesn't say {what}"));
            self.has_a_blank |= likely.is_none();
        }
        found.or(likely).unwrap_or_default()
    }

    /// Lists the places of the pieces that are not yet taken and have one of the links, in the order of the links.
    fn free(&self, links: &[Link]) -> Vec<usize> {
        let with = |&link: &Link| (0..self.pieces.len()).filter(move |&at| self.pieces[at].link == link);
        links.iter().flat_map(with).filter(|&at| !self.is_taken[at]).collect()
    }

    /// Returns the closest things of one kind that the piece at `place` can mean to the order's giver.
    fn senses<T: PartialEq>(
        &self,
        place: usize,
        pick: &impl Fn(&Meaning) -> Option<T>,
    ) -> Vec<(T, &'a Sense)> {
        let senses = self.pieces.get(place).into_iter().flat_map(|piece| &piece.senses);
        let theirs = senses.filter(|sense| sense.owner.is_none_or(|owner| self.giver == owner.into()));
        let mut found: Vec<(T, &Sense)> = theirs.filter_map(|it| Some((pick(&it.meaning)?, it))).collect();
        let closest = found.iter().map(|(_, sense)| sense.closeness).min().unwrap_or(Closeness::Exact);
        found.retain(|(_, sense)| sense.closeness == closest);
        found.dedup_by(|one, other| one.0 == other.0);
        found
    }

    /// Takes the piece at `place`. The next piece goes with it if it names the same thing, as in "Fenstead (0608)".
    fn take_at<T: PartialEq>(&mut self, place: usize, pick: &impl Fn(&Meaning) -> Option<T>) -> Option<T> {
        let mut found = self.senses(place, pick);
        let next = (place + 1..self.pieces.len()).find(|&next| !self.pieces[next].is_idle());
        if let Some(next) = next.filter(|&next| [Link::Bare, Link::At].contains(&self.pieces[next].link)) {
            let again = self.senses(next, pick);
            let is_again = |(value, _): &(T, &Sense)| again.iter().any(|(other, _)| other == value);
            if found.iter().any(is_again) && self.pieces[next].key != self.pieces[place].key {
                found.retain(is_again);
                self.is_taken[next] = true;
            }
        }
        // A piece that only describes the thing may come first, as in "Sir Ector's Home Guard".
        if place > 0
            && self.senses(place - 1, pick).iter().any(|(value, _)| found.iter().any(|it| it.0 == *value))
            && self.pieces[place].link == Link::Bare
            && self.pieces[place - 1].link == Link::With
        {
            self.is_taken[place - 1] = true;
        }
        if found.len() > 1 {
            let names = joined(found.iter().take(6).map(|(_, sense)| &sense.name), "or");
            self.gap(format!("has {}, which could be {names}", quoted(self.text(place))));
        }
        self.is_taken[place] |= !found.is_empty();
        found.into_iter().next().map(|(value, _)| value)
    }

    /// Takes the first piece that has one of the links and a meaning that `pick` wants.
    pub fn take<T: PartialEq>(&mut self, links: &[Link], pick: impl Fn(&Meaning) -> Option<T>) -> Option<T> {
        let place = self.free(links).into_iter().find(|&place| !self.senses(place, &pick).is_empty())?;
        self.take_at(place, &pick)
    }

    fn text(&self, place: usize) -> &'a str {
        &self.line[self.pieces[place].span.clone()]
    }

    /// Takes every piece that is one of the terms, and returns whether there was any.
    pub fn terms(&mut self, terms: &[&str]) -> bool {
        let mut places = self.free(Link::ALL);
        places.retain(|&place| terms.iter().any(|term| self.pieces[place].is_term(term)));
        places.iter().for_each(|&place| self.is_taken[place] = true);
        !places.is_empty() || terms.contains(&self.verb.adds)
    }

    /// Takes every piece that is one of the terms, and returns those terms in the order in which they were typed.
    pub fn in_order<'t>(&mut self, terms: &[&'t str]) -> Vec<&'t str> {
        let typed = self.pieces.iter().zip(&self.is_taken).filter(|(_, is_taken)| !**is_taken);
        let found =
            typed.filter_map(|(piece, _)| terms.iter().copied().find(|term| piece.is_term(term))).collect();
        self.terms(terms);
        found
    }

    pub fn has_an_article(&self) -> bool {
        self.pieces.iter().any(|piece| piece.has_article)
    }

    pub fn has_term(&self, term: &str) -> bool {
        self.pieces.iter().any(|piece| piece.is_term(term))
    }

    /// Makes a name for a new unit that its player has not named, such as "Eastwatch Archers".
    pub fn name_after(&self, hex: Hex, kind: &str) -> Name {
        let state = &self.known.state;
        match state.map.get(hex).filter(|land| !land.name.is_empty()) {
            Some(land) => Name::new(&format!("{} {kind}", land.name)),
            None => Name::new(&format!("{kind} of {}", state.grid.label(hex))),
        }
    }

    /// Takes one of a fixed list of words, or returns the one that the order's own word implies.
    pub fn word<W: Word>(&mut self) -> Option<W> {
        let implied = W::parse(self.verb.adds);
        let is_typed = |word: &W| self.terms(&[&loose_key(word.word())]);
        implied.or_else(|| W::ALL.iter().copied().find(is_typed))
    }

    /// Takes a hex. A number such as 1204 may be an amount too, so it is the hex only if nothing else can be.
    pub fn hex(&mut self, links: &[Link]) -> Option<Hex> {
        let mut places = self.free(links);
        places.retain(|&place| !self.senses(place, &pick!(Hex)).is_empty());
        let is_sure =
            |&place: &usize| self.pieces[place].link != Link::Bare || self.pieces[place].number().is_none();
        let sure = places.iter().copied().find(is_sure);
        if sure.is_none() && places.len() > 1 {
            self.gap("has two numbers, and either could be the hex");
        }
        self.take_at(sure.or(places.first().copied())?, &pick!(Hex))
    }

    /// Takes a list of hexes, such as "via 0405, 0506 and 0507".
    pub fn hexes(&mut self, link: Link) -> Vec<Hex> {
        let Some(first) = self.free(&[link]).first().copied() else { return Vec::new() };
        let mut hexes = Vec::new();
        for place in first..self.pieces.len() {
            let piece = &self.pieces[place];
            if self.is_taken[place] || piece.is_idle() {
                continue;
            }
            let is_in_list = [link, Link::Bare].contains(&piece.link);
            let Some(hex) = is_in_list.then(|| self.take_at(place, &pick!(Hex))).flatten() else { break };
            hexes.push(hex);
        }
        hexes
    }

    /// Takes the hex where something is done. It may go unsaid in a realm that has only one.
    pub fn own_hex(&mut self, links: &[Link]) -> Hex {
        let found = self.hex(links).or(only(self.realm().hexes.iter().copied()));
        self.need(found, "in which of your hexes", self.realm().capital)
    }

    /// Takes a hex that must be named.
    pub fn named_hex(&mut self, links: &[Link]) -> Hex {
        let found = self.hex(links);
        self.need(found, "which hex, by its number or a name that you know", None)
    }

    /// Takes an amount, with any word for what it counts. The `measures` are terms, such as "men".
    pub fn number(&mut self, measures: &[&str]) -> Option<i64> {
        self.terms(measures);
        self.take(&[Link::Bare, Link::With, Link::Of], pick!(Number))
    }

    pub fn quota(&mut self, measures: &[&str]) -> Option<Quota> {
        self.number(measures).map(Quota::Number).or_else(|| self.terms(&["all"]).then_some(Quota::All))
    }

    /// Takes one of the giver's units. A name in quotation marks is taken as it is, as a cell would take it.
    pub fn unit(&mut self, links: &[Link]) -> Option<Name> {
        self.take(links, pick!(Unit)).or_else(|| self.quoted_name(links))
    }

    /// Takes a unit that must be named, and that is the subject of the order or goes with it.
    pub fn named_unit(&mut self) -> Name {
        let found = self.unit(&[Link::Bare, Link::With, Link::Of, Link::From]);
        // A line may name both the unit and its leader, as in "Dame Lynet leads the Riders to 0505".
        if let Some(unit) = found.as_ref().and_then(|name| self.realm().unit(name))
            && self.has_term(&loose_key(&unit.leader))
        {
            self.take(&[Link::Bare, Link::With], |it| pick!(Unit)(it).filter(|name| *name == unit.name));
        }
        let largest = self.realm().units.iter().max_by_key(|unit| unit.men);
        self.need(found, "which of your units", largest.map(|unit| unit.name.clone()))
    }

    /// Takes the unit that goes on an errand. It may go unsaid in a realm that has only one.
    pub fn party(&mut self) -> Name {
        self.terms(&["going"]);
        match only(self.realm().units.iter()) {
            Some(Unit { name, .. }) => {
                self.unit(&[Link::Bare, Link::With, Link::Of, Link::From]).unwrap_or(name.clone())
            }
            None => self.named_unit(),
        }
    }

    /// Takes a name in quotation marks that means nothing else.
    pub fn quoted_name(&mut self, links: &[Link]) -> Option<Name> {
        let is_unknown =
            |&place: &usize| self.pieces[place].is_quoted && self.pieces[place].senses.is_empty();
        let place = self.free(links).into_iter().find(is_unknown)?;
        self.is_taken[place] = true;
        Some(Name::new(self.text(place)))
    }

    /// Takes the text in quotation marks that follows a term, as in `labelled "A"`.
    pub fn quoted_after(&mut self, term: &str) -> Option<Name> {
        let is_it = |pair: &[Piece]| pair[0].is_term(term) && pair[1].is_quoted;
        let place = self.pieces.windows(2).position(is_it)?;
        self.is_taken[place..place + 2].fill(true);
        Some(Name::new(self.text(place + 1)))
    }

    /// Takes the number that follows a term, as in "rolled 12".
    pub fn number_after(&mut self, term: &str) -> Option<i64> {
        let place =
            self.pieces.windows(2).position(|pair| pair[0].is_term(term) && pair[1].number().is_some())?;
        self.is_taken[place..place + 2].fill(true);
        self.pieces[place + 1].number()
    }

    /// Takes the name that is given to something new, as in "called the Silver Lances".
    pub fn new_name(&mut self) -> Option<Name> {
        let first =
            self.free(&[Link::Called]).into_iter().find(|&at| !self.pieces[at].is(WordRole::Standing))?;
        self.take_name_from(first)
    }

    /// Takes a new unit's name that follows "into" or a comma. Unless it is in quotes, it must have two capitalised words
    /// or more, and not be near the name of a unit or a hex, since it may then be a misspelling.
    pub fn unheard_of_name(&mut self) -> Option<Name> {
        if let Some(quoted) = self.free(&[Link::To]).into_iter().find(|&at| self.pieces[at].is_quoted) {
            return self.take_name_from(quoted);
        }
        let is_a_name = |&first: &usize| {
            let last = self.name_end(first);
            let is_set_off =
                self.pieces[first].link == Link::To || first > 0 && self.pieces[first - 1].key == ",";
            let typed = &self.line[self.pieces[first].span.start..self.pieces[last].span.end];
            let lands = self.known.state.map.lands().iter().map(|land| &*land.name);
            let units = self.realm().units.iter().map(|unit| unit.name.as_str());
            is_set_off
                && last > first
                && typed.starts_with(char::is_uppercase)
                && self.pieces[first..=last].iter().any(|piece| piece.senses.is_empty())
                && !self.pieces[first].meanings().any(|it| matches!(it, Meaning::Role(_) | Meaning::Verb(_)))
                && nearest(typed, units.chain(lands)).is_none()
        };
        let first = self.free(&[Link::To, Link::Bare]).into_iter().find(is_a_name)?;
        self.take_name_from(first)
    }

    fn take_name_from(&mut self, first: usize) -> Option<Name> {
        let piece = &self.pieces[first];
        if piece.is_any(&[WordRole::Condition, WordRole::Hedge, WordRole::Copula])
            && !self.text(first).starts_with(char::is_uppercase)
        {
            return None;
        }
        let last = self.name_end(first);
        self.is_taken[first..=last].fill(true);
        let before = &self.line[..piece.span.start];
        let start =
            if piece.is_quoted { before } else { before.strip_suffix("The ").unwrap_or(before) }.len();
        Some(Name::new(&self.line[start..self.pieces[last].span.end]))
    }

    /// Returns the last piece of a new name. A capitalised name ends with its last capitalised word, and any name ends
    /// before a small word, so that a condition can't be taken for part of it.
    fn name_end(&self, first: usize) -> usize {
        const MOST_PIECES: usize = 4;
        let is_lower = |at: usize| self.text(at).starts_with(char::is_lowercase);
        let goes_on = |&at: &usize| {
            let piece = &self.pieces[at];
            let is_small = piece.is_idle()
                || piece.is_any(&[
                    WordRole::Condition,
                    WordRole::Hedge,
                    WordRole::Copula,
                    WordRole::Standing,
                    WordRole::Dont,
                ]);
            let is_loose = piece.link == Link::Bare && piece.number().is_none() || piece.link == Link::Of;
            !self.pieces[first].is_quoted && is_loose && !is_small && (is_lower(first) || !is_lower(at))
        };
        (first + 1..self.pieces.len()).take(MOST_PIECES - 1).take_while(goes_on).last().unwrap_or(first)
    }

    /// Takes a realm other than the one that gives the order.
    pub fn other_realm(&mut self, links: &[Link]) -> Option<RealmId> {
        let giver = self.giver;
        self.take(links, |meaning| pick!(Realm)(meaning).filter(|&realm| giver != realm.into()))
    }

    /// Takes the other realm of a deal, which must be named.
    pub fn partner(&mut self, links: &[Link]) -> RealmId {
        let found = self.other_realm(links);
        self.need(found, "to whom, by a player's name or a realm that you know", None)
    }

    pub fn ware(&mut self, links: &[Link]) -> Option<Ware> {
        self.take(links, pick!(Ware)).or_else(|| self.quoted_name(links).map(Ware::Item))
    }

    pub fn voyage(&mut self) -> Option<Name> {
        self.take(Link::ALL, pick!(Voyage)).inspect(|_| _ = self.terms(&["ship"]))
    }

    /// Takes the quality of a purchase. A word such as "good" has other uses, so it is in doubt where it begins a
    /// sentence, follows "for" or "on", or stands before a number, unless the line has the word "quality".
    pub fn quality(&mut self) -> Option<Quality> {
        let place =
            self.free(ANY_LINK).into_iter().find(|&at| !self.senses(at, &pick!(Quality)).is_empty())?;
        let piece = &self.pieces[place];
        let is_in_doubt = ![Link::Bare, Link::Of].contains(&piece.link)
            || place > 0 && self.pieces[place - 1].is(WordRole::Stop)
            || piece.has_article && self.pieces.get(place + 1).is_some_and(|next| next.number().is_some());
        if is_in_doubt && !self.has_term("quality") {
            self.gap(format!("has {}, which may not be meant as the quality", quoted(self.text(place))));
        }
        self.take_at(place, &pick!(Quality))
    }

    /// Takes one side of a deal: an amount with the ware that follows it, a hex, or the word "nothing".
    pub fn parcel(&mut self, links: &[Link]) -> Option<Parcel> {
        for place in self.free(links) {
            let piece = &self.pieces[place];
            let is_mark = |&next: &usize| self.pieces[next].is_term("times");
            let next = (place + 1..self.pieces.len()).find(|next| !is_mark(next));
            let follows = next.filter(|&next| [Link::Bare, Link::Of].contains(&self.pieces[next].link));
            if let Some((amount, next)) = piece.number().zip(follows) {
                let as_typed = self.pieces[next].is_quoted.then(|| Ware::Item(Name::new(self.text(next))));
                let Some(ware) = self.take_at(next, &pick!(Ware)).or(as_typed) else { continue };
                self.is_taken[place..=next].fill(true);
                return Some(Parcel::Wares(amount, ware));
            } else if piece.is_term("nothing") {
                self.is_taken[place] = true;
                return Some(Parcel::Nothing);
            } else if piece.number().is_none()
                && let Some(hex) = self.take_at(place, &pick!(Hex))
            {
                return Some(Parcel::Hex(hex));
            }
        }
        None
    }

    /// Takes each word that means nothing in the game, follows "the", and is a word of one of the texts.
    pub fn words_from(&mut self, texts: &[&str]) {
        for place in self.free(ANY_LINK) {
            let piece = &self.pieces[place];
            let is_in = |text: &&str| text.split(' ').any(|word| loose_key(word) == piece.key);
            let follows_the = self.line[..piece.span.start].to_lowercase().ends_with("the ");
            self.is_taken[place] = piece.senses.is_empty() && follows_the && texts.iter().any(is_in);
        }
    }
}

/// Returns the item if there is exactly one.
pub fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.next().is_none().then_some(first)
}

pub(crate) use pick;
