//! The names and hexes that a cell may refer to.

use std::collections::HashMap;

use crate::base::{
    Calendar, Code, Cure, Fault, Hex, HexGrid, Name, around, nearest, normalise, sort_if_long, suggest,
};
use crate::game::rules::Rules;
use crate::game::state::{Listing, Registered, State, names_in};

/// Entries that couldn't be read. A cell that may mean one of them earns no second message.
#[derive(Clone, Default)]
pub struct Gaps {
    typed: Vec<String>,
    could_be_anything: bool,
}

impl Gaps {
    pub fn anything() -> Self {
        Self { could_be_anything: true, ..Self::default() }
    }

    /// Each is compared with every unknown name, so past a hundred they count as "anything".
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
        self.could_be_anything || self.typed.iter().any(|gap| strsim::levenshtein(gap, typed) <= 2)
    }
}

#[derive(Clone, Default)]
struct Register {
    names: Vec<Name>,
    places: HashMap<String, usize>,
    /// Without the blank ones, and ready for `around`.
    choices: Vec<Name>,
    gaps: Gaps,
}

#[derive(Clone, Default)]
pub struct Context {
    pub grid: HexGrid,
    /// The Hex digits setting has a fault of its own.
    pub hex_digits_unknown: bool,
    pub calendar: Calendar,
    /// The Calendar sheet has a fault of its own.
    pub calendar_unknown: bool,
    pub hides_percent_cells: bool,
    /// For a player, who can't know where the map ends.
    pub has_every_hex: bool,
    /// Of the sheet being read.
    pub may_have_decimal_commas: bool,
    /// Those who can be written to by their own names.
    pub players: Vec<Name>,
    registers: HashMap<Listing, Register>,
    /// Sorted.
    hexes: Vec<Hex>,
    hex_gaps: Gaps,
    /// Sorted.
    hex_names: Vec<(Name, Hex)>,
}

impl Context {
    /// For writing.
    pub fn new(state: &State, rules: &Rules) -> Self {
        let of_state = [
            (Listing::Realms, state.realms.iter().map(|realm| realm.name.clone()).collect()),
            (
                Listing::Corporations,
                state.corporations.iter().map(|corporation| corporation.name.clone()).collect(),
            ),
            (Listing::Voyages, state.voyages.iter().map(|voyage| voyage.name.clone()).collect()),
        ];
        Self {
            calendar: state.calendar.clone(),
            ..Self::listing(state.grid, of_state.into_iter().chain(names_in(rules)))
        }
    }

    pub fn listing(grid: HexGrid, listings: impl IntoIterator<Item = (Listing, Vec<Name>)>) -> Self {
        let mut context = Self { grid, ..Self::default() };
        listings.into_iter().for_each(|(listing, names)| context.register(listing, names, Gaps::default()));
        context
    }

    /// `names` are in the order of their ids. A blank one only holds the place of what the reader doesn't know of.
    pub fn register(&mut self, listing: Listing, names: Vec<Name>, gaps: Gaps) {
        let named = names.iter().enumerate().filter(|(_, name)| !name.key().is_empty());
        let places = named.map(|(place, name)| (name.key().to_owned(), place)).collect();
        let mut choices: Vec<Name> = names.iter().filter(|name| !name.key().is_empty()).cloned().collect();
        sort_if_long(&mut choices);
        self.registers.insert(listing, Register { names, places, choices, gaps });
    }

    pub fn register_hexes(&mut self, sorted: Vec<Hex>, gaps: Gaps, names: HashMap<String, Hex>) {
        (self.hexes, self.hex_gaps) = (sorted, gaps);
        self.hex_names = names.into_iter().map(|(name, hex)| (Name::new(&name), hex)).collect();
        self.hex_names.sort();
    }

    pub fn name<I: Registered>(&self, id: I) -> &Name {
        &self.registers[&I::LISTING].names[id.index()]
    }

    pub fn find<I: Registered>(&self, typed: &str) -> Result<I, Fault> {
        let (listing, key) = (I::LISTING, normalise(typed));
        let register = self.registers.get(&listing);
        if let Some(&place) = register.and_then(|register| register.places.get(&key)) {
            return Ok(I::at(place));
        }
        let names = self.names_like::<I>(typed);
        let (what, sheet) = (listing.what(), listing.sheet());
        let fault = if names.is_empty() {
            let cause = format!("{what} is named, but the campaign has none");
            Fault::new(Code::UnknownName, cause, format!("list them on a {sheet} sheet"))
        } else {
            let mut cure = suggest(typed, &names, &format!("use a name from the {sheet} sheet"));
            // Only the referee can add one.
            if cure.suggestion.is_none() && !self.has_every_hex {
                cure.advice += &format!(", or add a row for it to {sheet}");
            }
            Fault::about_value(Code::UnknownName, typed, &format!("is not {what}"), cure)
        };
        let is_echo = register.is_some_and(|register| register.gaps.may_be(&key));
        let may_be_a_stranger = listing == Listing::Realms && !self.is_near::<I>(typed);
        Err(Fault { is_echo, may_be_a_stranger, ..fault })
    }

    /// Whether `typed` may be a slip for one of the listing's names.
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
        if self.hexes.is_empty() {
            let fault = Fault::new(
                Code::UnknownHex,
                "a hex is named, but the map has none",
                "list the hexes on a Hexes sheet",
            );
            return Err(Fault { is_echo: self.hex_gaps.may_be(&label), ..fault });
        }
        let swapped = Hex { column: hex.row, row: hex.column };
        let slips = [swapped].into_iter().chain(self.grid.neighbours(hex));
        let near = slips
            .filter(|near| self.hexes.binary_search(near).is_ok())
            .map(|near| self.grid.label(near))
            .next();
        let cure = match near {
            Some(near) => Cure::did_you_mean(near).then(format!("If not, add {label} to the Hexes sheet")),
            None => "use a hex from the Hexes sheet, or add it there".into(),
        };
        let fault = Fault::new(Code::UnknownHex, format!("hex {label} is not on the map"), cure);
        Err(Fault { is_echo: self.hex_gaps.may_be(&label), ..fault })
    }

    /// The hex whose Name someone has typed in place of its number.
    pub fn hex_named(&self, typed: &str) -> Option<Hex> {
        let named = around(&Name::new(typed), &self.hex_names, |(name, _)| name);
        let near = nearest(typed, named.iter().map(|(name, _)| name.as_str()))?;
        named.iter().find(|(name, _)| name.as_str() == near).map(|&(_, hex)| hex)
    }
}
