//! An id is a typed position in a list. The lists are sorted by name, so the order of rows never matters (G5).

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub trait Id: Copy + 'static {
    fn at(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Declares a new id type for each name given. The [`Id`] trait must be in scope where this macro is used.
macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl Id for $name {
            // The cast is safe, since a sheet has far fewer rows than a `u32` can count.
            fn at(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
pub(crate) use ids;

ids!(RealmId, CorporationId, VoyageId);
ids!(TerrainId, TroopTypeId, BuildingTypeId, TopicId, TemperamentId, OrderTypeId);

/// A realm or a corporation, as the one to whom an order, a roll or a row of the Log belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    Realm(RealmId),
    Corporation(CorporationId),
}

impl Default for Owner {
    fn default() -> Self {
        Self::Realm(RealmId::default())
    }
}

impl From<RealmId> for Owner {
    fn from(realm: RealmId) -> Self {
        Self::Realm(realm)
    }
}

impl From<CorporationId> for Owner {
    fn from(corporation: CorporationId) -> Self {
        Self::Corporation(corporation)
    }
}

/// An opaque reference to the row that something was read from. The default means a row that is not yet on any sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RowId(Option<u32>);

impl RowId {
    pub const NEW: Self = Self(None);

    pub fn at(index: usize) -> Self {
        Self(Some(index as u32))
    }

    pub fn index(self) -> Option<usize> {
        self.0.map(|index| index as usize)
    }
}

/// A list that can be indexed only by its own type of id.
#[derive(Clone, Debug)]
pub struct List<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> List<I, T> {
    /// Returns every id. The iterator borrows nothing, so a loop over the ids may change the list's items.
    pub fn ids(&self) -> impl Iterator<Item = I> + use<I, T> {
        (0..self.0.len()).map(I::at)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }

    pub fn push(&mut self, item: T) -> I {
        self.0.push(item);
        I::at(self.0.len() - 1)
    }

    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.0.iter_mut()
    }

    pub fn entries(&self) -> impl Iterator<Item = (I, &T)> {
        self.ids().zip(&self.0)
    }

    /// Flattens a list that each item holds: returns a copy of each of the `parts` of each item, with that item's id.
    pub fn each<'a, P: Clone + 'a>(&'a self, parts: fn(&T) -> &[P]) -> impl Iterator<Item = (I, P)> {
        self.entries().flat_map(move |(id, item)| parts(item).iter().map(move |part| (id, part.clone())))
    }

    pub fn find(&self, is_it: impl FnMut(&T) -> bool) -> Option<I> {
        self.0.iter().position(is_it).map(I::at)
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> List<I, U> {
        self.0.iter().map(convert).collect()
    }
}

impl<I, T> Default for List<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for List<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Self(items.into_iter().collect(), PhantomData)
    }
}

impl<I: Id, T> Index<I> for List<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for List<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}
