//! Gathers the owned hexes of a list into realms, and finds where its rows contradict each other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::base::{Address, Code, Fault, Name, count, file_slug, loose_key, quoted};
use crate::formats::grid::Value;
use crate::formats::maps::{Numbering, Spot, label};
use crate::game::generator::{Holding, Plot};
use crate::tables::schema::loose::stands_for_blank;

const MOST_REALMS: usize = 1_000;

/// The words that people type for no owner or no player.
const NOBODY: [&str; 12] = [
    "none",
    "no",
    "0",
    "nobody",
    "no one",
    "no-one",
    "unowned",
    "unclaimed",
    "neutral",
    "wild",
    "wilds",
    "wilderness",
];
/// The words that people type as the player of a realm that is the referee's own.
const REFEREE: [&str; 4] = ["npc", "gm", "dm", "referee"];

/// Reads an Owner cell, which gives `None` if it says that the hex has no owner.
pub fn owner_in(cell: &Value) -> Result<Option<Name>, Fault> {
    let Some(name) = label(&cell.as_text()) else { return Ok(None) };
    if stands_for_blank(name.key()) || NOBODY.contains(&name.key().trim_matches(['(', ')'])) {
        Ok(None)
    } else if file_slug(name.as_str()).is_empty() {
        Err(Fault::about_value(
            Code::BadMap,
            cell,
            "is not a name",
            "type a name, or leave it blank for none",
        ))
    } else {
        Ok(Some(name))
    }
}

/// Reads a Player cell, which gives `None` if it says that the realm has no player.
pub fn player_in(cell: &Value) -> Result<Option<Name>, Fault> {
    Ok(owner_in(cell)?.filter(|name| !REFEREE.contains(&name.key().trim_matches(['(', ')']))))
}

/// The ways in which one name has been typed, each with how often, and with the order in which they came.
#[derive(Default)]
struct Spellings(HashMap<String, (usize, Reverse<usize>)>);

impl Spellings {
    fn add(&mut self, name: &Name) {
        let order = Reverse(self.0.len());
        self.0.entry(name.as_str().into()).or_insert((0, order)).0 += 1;
    }

    /// Returns the commonest spelling that has both capitals and small letters, or else the commonest of all.
    fn best(&self) -> Name {
        let is_mixed = |text: &str| text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
        let best = self.0.iter().max_by_key(|&(text, rank)| (is_mixed(text), rank));
        best.map(|(text, _)| Name::new(text)).unwrap_or_default()
    }
}

struct ListedRealm {
    /// The first cell that names the realm.
    first: Address,
    spellings: Spellings,
    /// The slug of the player's name, with the first cell that gives it.
    player: Option<(String, Address)>,
    capital: Option<(Spot, Address)>,
    /// Each hex, with its families if the list gives them.
    plots: Vec<(Spot, Option<i64>)>,
}

#[derive(Default)]
pub struct Owners {
    realms: BTreeMap<Name, ListedRealm>,
    /// The spellings of each player's name, by its slug. Names that would share a file are one player's.
    players: HashMap<String, Spellings>,
}

impl Owners {
    pub fn add_hex(
        &mut self,
        owner: &Name,
        at: Address,
        spot: Spot,
        families: Option<i64>,
    ) -> Result<(), Fault> {
        let new = || ListedRealm {
            first: at,
            spellings: Spellings::default(),
            player: None,
            capital: None,
            plots: Vec::new(),
        };
        let is_new = !self.realms.contains_key(owner);
        let realm = self.realms.entry(owner.clone()).or_insert_with(new);
        realm.spellings.add(owner);
        realm.plots.push((spot, families));
        if is_new && self.realms.len() == MOST_REALMS + 1 {
            let cause = "the list has more than the limit of 1,000 owners";
            return Err(Fault::new(
                Code::TooLarge,
                cause,
                "if this column doesn't hold realms, give it another header",
            ));
        }
        Ok(())
    }

    pub fn set_player(&mut self, owner: &Name, player: &Name, at: Address) -> Result<(), Fault> {
        let Some(realm) = self.realms.get_mut(owner) else { return Ok(()) };
        let slug = file_slug(player.as_str());
        self.players.entry(slug.clone()).or_default().add(player);
        let (first, cell) = realm.player.get_or_insert((slug.clone(), at));
        if *first == slug {
            return Ok(());
        }
        let cause =
            format!("{owner} has two players: {player} here, and {} in {cell}", self.players[first].best());
        let cure = "type the same player in each of its rows, or in only one of them";
        Err(Fault::new(Code::Contradiction, cause, cure))
    }

    pub fn set_capital(&mut self, owner: &Name, spot: Spot, at: Address) -> Result<(), Fault> {
        let Some(realm) = self.realms.get_mut(owner) else { return Ok(()) };
        let (_, first) = *realm.capital.get_or_insert((spot, at));
        if first == at {
            return Ok(());
        }
        let cause = format!("{owner} has two capitals: this hex, and the one that {first} marks");
        Err(Fault::new(Code::Contradiction, cause, "leave one of the two cells blank"))
    }

    /// Returns a warning for each realm whose name may be a slip for that of a larger one.
    pub fn alike(&self) -> Vec<(Address, Fault)> {
        // A remark in brackets, as in "Avalon (disputed)", is left out of the comparison.
        let key = |name: &Name| loose_key(name.as_str().split(" (").next().unwrap_or_default());
        let realms: Vec<(String, &ListedRealm)> =
            self.realms.iter().map(|(name, realm)| (key(name), realm)).collect();
        let are_alike = |one: &str, other: &str| {
            let is_a_word = |key: &str| (5..40).contains(&key.len()) && !key.contains(char::is_numeric);
            one == other || is_a_word(one) && is_a_word(other) && strsim::osa_distance(one, other) == 1
        };
        let rank = |realm: &ListedRealm| (realm.plots.len(), Reverse(realm.first));
        let warning = |(key, realm): &(String, &ListedRealm)| {
            let (_, larger) =
                realms.iter().find(|(other, it)| rank(it) > rank(realm) && are_alike(key, other))?;
            let [name, meant] = [realm, larger].map(|it| it.spellings.best());
            let hexes = count(realm.plots.len() as i64, "hex", "hexes");
            let cause = format!(
                "{} is made a realm of its own, with {hexes}, though {meant} is very like it",
                quoted(name)
            );
            let cure = "if they are one realm, spell them alike and begin again";
            Some((realm.first, Fault::new(Code::AlikeOwners, cause, cure)))
        };
        realms.iter().filter_map(warning).collect()
    }

    pub fn into_holdings(self, numbering: &Numbering) -> Vec<Holding> {
        let holding = |realm: ListedRealm| {
            let plot = |(spot, families)| Plot { hex: numbering.hex(spot), families };
            let mut plots: Vec<Plot> = realm.plots.into_iter().map(plot).collect();
            plots.sort_by_key(|plot| plot.hex);
            Holding {
                name: realm.spellings.best(),
                player: realm.player.map(|(slug, _)| self.players[&slug].best()),
                capital: realm.capital.map(|(spot, _)| numbering.hex(spot)),
                plots,
            }
        };
        self.realms.into_values().map(holding).collect()
    }
}
