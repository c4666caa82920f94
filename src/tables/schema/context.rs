//! A `Context` holds the names, hexes and calendar that a cell may refer to.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::loose;
use crate::base::{
    Calendar, Code, Cure, Fault, Hex, HexGrid, Name, Owner, around, loose_key, nearest, normalise,
    other_numbers, sort_if_long, suggest,
};
use crate::game::rules::Rules;
use crate::game::state::{Listing, Registered, State, names_in};

/// The names or hex numbers in a list that couldn't be read. A cell that may refer to one gets no error of its own.
#[derive(Clone, Default)]
pub struct BrokenEntries {
    typed: Vec<String>,
    could_be_anything: bool,
}

impl BrokenEntries {
    pub fn anything() -> Self {
        Self { could_be_anything: true, ..Self::default() }
    }

    /// Records an unreadable entry by its text. Every unknown name is compared with every entry, so an entry with no
    /// text, a long one, or one past the first hundred makes the list match any name instead.
    pub fn add(&mut self, typed: Option<String>) {
        match typed.filter(|typed| typed.len() < 100 && self.typed.len() < 100) {
            Some(typed) => self.typed.push(typed),
            None => self.could_be_anything = true,
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.could_be_anything && self.typed.is_empty()
    }

    fn may_be(&self, typed: &str) -> bool {
        self.could_be_anything || self.typed.iter().any(|entry| strsim::levenshtein(entry, typed) <= 2)
    }
}

#[derive(Clone, Default)]
struct NameIndex {
    names: Vec<Name>,
    places: HashMap<String, usize>,
    /// The names that may be suggested for a typo: all that aren't blank, sorted as `around` needs.
    choices: Vec<Name>,
    broken: BrokenEntries,
    /// The places of the names that have each loose key. It is made only once a name fails to match exactly.
    loose_places: OnceLock<HashMap<String, Vec<usize>>>,
}

/// What a codec must know of the campaign in order to read or write a cell.
#[derive(Clone, Default)]
pub struct Context {
    pub grid: HexGrid,
    /// Whether the Hex digits setting has an error. If so, hex numbers that can't be read are not reported too.
    pub hex_digits_unknown: bool,
    pub calendar: Calendar,
    /// Whether the Calendar sheet has an error. If so, month names that can't be read are not reported too.
    pub calendar_unknown: bool,
    pub hides_percent_cells: bool,
    /// Whether any hex counts as being on the map. It is set for a player, who can't know where the map ends.
    pub has_every_hex: bool,
    /// Whether the sheet that is being read may write decimals with a comma, like 0,5.
    pub may_have_decimal_commas: bool,
    /// Each realm and corporation that has a player, after that player's name.
    pub players: Vec<(Name, Owner)>,
    registers: HashMap<Listing, NameIndex>,
    /// Every hex on the map, in sorted order.
    hexes: Vec<Hex>,
    broken_hexes: BrokenEntries,
    /// The name of each named hex with its number, sorted by name.
    hex_names: Vec<(Name, Hex)>,
}

impl Context {
    /// Makes a context that has all of a campaign's names and its calendar, but not its hexes.
    pub fn new(state: &State, rules: &Rules) -> Self {
        let of_state = [
            (Listing::Realms, state.realms.iter().map(|realm| realm.name.clone()).collect()),
            (
                Listing::Corporations,
                state.corporations.iter().map(|corporation| corporation.name.clone()).collect(),
            ),
            (Listing::Voyages, state.voyages.iter().map(|voyage| voyage.name.clone()).collect()),
        ];
        let mut context = Self::from_listings(state.grid, of_state.into_iter().chain(names_in(rules)));
        context.calendar = state.calendar.clone();
        context.register_players(state);
        context
    }

    pub fn register_players(&mut self, state: &State) {
        let held = state.owners().filter_map(|owner| Some((state.player_of(owner)?.clone(), owner)));
        self.players = held.collect();
    }

    pub fn from_listings(grid: HexGrid, listings: impl IntoIterator<Item = (Listing, Vec<Name>)>) -> Self {
        let mut context = Self { grid, ..Self::default() };
        listings
            .into_iter()
            .for_each(|(listing, names)| context.register(listing, names, BrokenEntries::default()));
        context
    }

    /// Records a listing's names, which must be in the order of their ids. A blank name can't be looked up, and only
    /// holds the place of an entry that a player doesn't know of.
    pub fn register(&mut self, listing: Listing, names: Vec<Name>, broken: BrokenEntries) {
        let named = names.iter().enumerate().filter(|(_, name)| !name.key().is_empty());
        let places = named.map(|(place, name)| (name.key().to_owned(), place)).collect();
        let mut choices: Vec<Name> = names.iter().filter(|name| !name.key().is_empty()).cloned().collect();
        sort_if_long(&mut choices);
        self.registers
            .insert(listing, NameIndex { names, places, choices, broken, loose_places: OnceLock::new() });
    }

    pub fn register_hexes(&mut self, sorted: Vec<Hex>, broken: BrokenEntries) {
        self.hexes = sorted;
        self.broken_hexes = broken;
    }

    /// Narrows the registered hexes to those that are on the map as it has been read, and adds their names.
    pub fn settle_hexes(&mut self, sorted: Vec<Hex>, names: HashMap<String, Hex>) {
        self.hexes = sorted;
        self.hex_names = names.into_iter().map(|(name, hex)| (Name::new(&name), hex)).collect();
        self.hex_names.sort();
    }

    pub fn name<I: Registered>(&self, id: I) -> &Name {
        &self.registers[&I::LISTING].names[id.index()]
    }

    pub fn find<I: Registered>(&self, typed: &str) -> Result<I, Fault> {
        let listing = I::LISTING;
        let key = normalise(typed);
        let register = self.registers.get(&listing);
        if let Some(&place) = register.and_then(|register| register.places.get(&key)) {
            return Ok(I::at(place));
        }
        let names = self.names_like::<I>(typed);
        let what = listing.what();
        let sheet = listing.sheet();
        let fault = if names.is_empty() {
            let cause = format!("{what} is named, but the campaign has none");
            Fault::new(Code::UnknownName, cause, format!("list them on a {sheet} sheet"))
        } else {
            let mut cure = suggest(typed, &names, &format!("use a name from the {sheet} sheet"));
            // Only the referee can add a row, so a player is not given this advice.
            if cure.suggestion.is_none() && !self.has_every_hex {
                cure.advice += &format!(", or add a row for it to {sheet}");
            }
            Fault::about_value(Code::UnknownName, typed, &format!("is not {what}"), cure)
        };
        let is_echo = register.is_some_and(|register| register.broken.may_be(&key));
        let may_be_a_stranger = listing == Listing::Realms && !self.is_near::<I>(typed);
        Err(Fault { is_echo, may_be_a_stranger, ..fault })
    }

    /// Returns the entries of a listing that `typed` may match loosely, which is quicker than trying them all.
    pub fn loose_candidates<I: Registered>(&self, typed: &str) -> Vec<(&Name, I)> {
        let Some(register) = self.registers.get(&I::LISTING) else { return Vec::new() };
        let places = register.loose_places.get_or_init(|| {
            let mut places: HashMap<String, Vec<usize>> = HashMap::new();
            for (place, name) in register.names.iter().enumerate() {
                places.entry(loose_key(name.as_str())).or_default().push(place);
            }
            places
        });
        let keys = loose::with_and_without_article(typed).map(loose_key);
        let keys = keys.flat_map(|key| other_numbers(&key).into_iter().chain([key]));
        let found = keys.filter_map(|key| places.get(&key)).flatten();
        found.map(|&place| (&register.names[place], I::at(place))).collect()
    }

    /// Finds the one entry that a loosely typed name can mean, among all of a listing's, or `None` if it matches none.
    pub fn find_loosely<I: Registered>(&self, typed: &str) -> Option<Result<I, Fault>> {
        loose::only_meaning(typed, self.loose_candidates(typed))
    }

    /// Returns whether `typed` may be a typo for one of the names in the listing of `I`.
    pub fn is_near<I: Registered>(&self, typed: &str) -> bool {
        nearest(typed, self.names_like::<I>(typed)).is_some()
    }

    pub fn names_like<I: Registered>(&self, typed: &str) -> Vec<&str> {
        let choices = self.registers.get(&I::LISTING).map_or(&[][..], |register| &register.choices);
        around(&Name::new(typed), choices, |name| name).iter().map(Name::as_str).collect()
    }

    pub fn on_map(&self, hex: Hex) -> Result<Hex, Fault> {
        if self.has_every_hex || self.hexes.binary_search(&hex).is_ok() {
            return Ok(hex);
        }
        let label = self.grid.label(hex);
        let fault = if self.hexes.is_empty() {
            let cause = "a hex is named, but the map has none";
            Fault::new(Code::UnknownHex, cause, "list the hexes on a Hexes sheet")
        } else {
            let swapped = Hex { column: hex.row, row: hex.column };
            let mut typos = [swapped].into_iter().chain(self.grid.neighbours(hex));
            let cure = match typos.find(|near| self.hexes.binary_search(near).is_ok()) {
                Some(near) => Cure::did_you_mean(self.grid.label(near))
                    .then(format!("If not, add {label} to the Hexes sheet")),
                None => "use a hex from the Hexes sheet, or add it there".into(),
            };
            Fault::new(Code::UnknownHex, format!("hex {label} is not on the map"), cure)
        };
        Err(Fault { is_echo: self.broken_hexes.may_be(&label), ..fault })
    }

    /// Returns the hex whose Name is nearest to `typed`, for someone who typed a name in place of a hex number.
    pub fn hex_named(&self, typed: &str) -> Option<Hex> {
        let named = around(&Name::new(typed), &self.hex_names, |(name, _)| name);
        let near = nearest(typed, named.iter().map(|(name, _)| name.as_str()))?;
        named.iter().find(|(name, _)| name.as_str() == near).map(|&(_, hex)| hex)
    }
}
