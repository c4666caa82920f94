//! A listing is a column of names, such as the realms or the terrains, to which cells on other sheets refer.

use crate::base::{
    BuildingTypeId, CorporationId, Id, Name, OrderTypeId, RealmId, TemperamentId, TerrainId, TopicId,
    TroopTypeId, VoyageId,
};
use crate::game::rules::{Band, Quality, Rarity, Rules, Size};

/// An id whose names are kept in a [`Listing`].
pub trait Registered: Id + PartialEq {
    const LISTING: Listing;
}

macro_rules! listings {
    ($($id:ident: $listing:ident, $what:literal, $sheet:literal, $column:literal;)*) => {
        /// A column of names to which cells on other sheets refer.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Listing { $($listing),* }

        impl Listing {
            pub fn what(self) -> &'static str {
                match self { $(Self::$listing => $what),* }
            }

            pub fn sheet(self) -> &'static str {
                match self { $(Self::$listing => $sheet),* }
            }

            pub fn column(self) -> &'static str {
                match self { $(Self::$listing => $column),* }
            }
        }

        $(impl Registered for $id {
            const LISTING: Listing = Listing::$listing;
        })*
    };
}

listings! {
    RealmId: Realms, "a realm", "Realms", "Realm";
    CorporationId: Corporations, "a corporation", "Corporations", "Corporation";
    VoyageId: Voyages, "a voyage", "Voyages", "Voyage";
    TerrainId: Terrain, "a terrain", "Terrain", "Terrain";
    TroopTypeId: TroopTypes, "a troop type", "Troop types", "Type";
    BuildingTypeId: BuildingTypes, "a building type", "Building types", "Type";
    TopicId: Topics, "a topic", "Topics", "Topic";
    TemperamentId: Temperaments, "a temperament", "Temperaments", "Temperament";
    OrderTypeId: OrderTypes, "an order", "Order types", "Order";
    Size: Sizes, "a size", "Modifiers", "Size";
    Quality: Qualities, "a quality", "Modifiers", "Quality";
    Rarity: Rarities, "a rarity", "Modifiers", "Rarity";
}

/// Returns each listing that is on a rule sheet, with its names in the order of their ids.
pub fn names_in(rules: &Rules) -> impl Iterator<Item = (Listing, Vec<Name>)> {
    let bands = |name: fn(&Band) -> &Name| rules.modifiers.bands.iter().map(name).cloned().collect();
    [
        (Listing::Terrain, rules.terrain.iter().map(|terrain| terrain.name.clone()).collect()),
        (Listing::TroopTypes, rules.troop_types.iter().map(|kind| kind.name.clone()).collect()),
        (Listing::BuildingTypes, rules.building_types.iter().map(|kind| kind.name.clone()).collect()),
        (Listing::Topics, rules.topics.iter().map(|topic| topic.name.clone()).collect()),
        (Listing::Temperaments, rules.temperaments.iter().map(|kind| kind.name.clone()).collect()),
        (Listing::OrderTypes, rules.order_types.iter().map(|kind| kind.name.clone()).collect()),
        (Listing::Sizes, bands(|band| &band.size)),
        (Listing::Qualities, bands(|band| &band.quality)),
        (Listing::Rarities, bands(|band| &band.rarity)),
    ]
    .into_iter()
}

/// Returns the troop types and building types that have no price, and so are the referee's own (T1).
pub fn referees_types(rules: &Rules) -> impl Iterator<Item = (Listing, &Name)> {
    let troops = rules.troop_types.iter().filter(|kind| kind.is_referees_own());
    let buildings = rules.building_types.iter().filter(|plan| plan.is_referees_own());
    let troops = troops.map(|kind| (Listing::TroopTypes, &kind.name));
    troops.chain(buildings.map(|plan| (Listing::BuildingTypes, &plan.name)))
}
