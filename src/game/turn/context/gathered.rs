//! What orders set aside until every realm's are in. Each order gathers a type of its own.

use std::any::Any;

use crate::game::turn::log::At;

#[derive(Default)]
pub struct Gathered(Vec<(At, Box<dyn Any>)>);

impl Gathered {
    pub fn push<T: 'static>(&mut self, at: At, item: T) {
        self.0.push((at, Box::new(item)));
    }

    /// Those of the realm or corporation whose orders are being carried out, which are the last.
    pub fn so_far<T: 'static>(&self, at: At) -> impl Iterator<Item = &T> {
        let own = self.0.iter().rev().take_while(move |(other, _)| other.owner == at.owner);
        own.filter_map(|(_, item)| item.downcast_ref())
    }

    /// By giver, and then from top to bottom.
    pub fn take<T: 'static>(&mut self) -> Vec<(At, T)> {
        let taken = self.0.extract_if(.., |(_, item)| item.is::<T>());
        taken.filter_map(|(at, item)| Some((at, *item.downcast().ok()?))).collect()
    }
}
