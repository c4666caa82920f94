//! Holds what orders set aside until every realm's orders are in, so that the order of realms never matters.

use std::any::Any;

use crate::game::turn::log::At;

/// A list of items of any type, each with the order that it came from. Each kind of order stores a type of its own.
#[derive(Default)]
pub struct Gathered(Vec<(At, Box<dyn Any>)>);

impl Gathered {
    pub fn push<T: 'static>(&mut self, at: At, item: T) {
        self.0.push((at, Box::new(item)));
    }

    /// Returns the items of type `T` from the giver whose orders are being carried out, newest first.
    pub fn so_far<T: 'static>(&self, at: At) -> impl Iterator<Item = &T> {
        let own = self.0.iter().rev().take_while(move |(other, _)| other.owner == at.owner);
        own.filter_map(|(_, item)| item.downcast_ref())
    }

    /// Removes and returns all the items of type `T`, in the order in which they were added.
    pub fn take<T: 'static>(&mut self) -> Vec<(At, T)> {
        let taken = self.0.extract_if(.., |(_, item)| item.is::<T>());
        taken.filter_map(|(at, item)| Some((at, *item.downcast().ok()?))).collect()
    }
}
