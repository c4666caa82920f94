//! In a build without the `mail` feature, there is no client to be had.

use super::account::Account;
use super::error::Trouble;
use super::search::{Bookmarks, Found, Search};
use crate::base::Problem;

pub enum Client {}

impl Client {
    pub fn new(account: Account, _: fn(&Account) -> Option<String>) -> Result<Self, Problem> {
        Err(Trouble::NotBuilt.of_sending(&account))
    }

    pub fn account(&self) -> &Account {
        match *self {}
    }

    pub fn sign_in_afresh(&mut self) -> Result<(), Problem> {
        match *self {}
    }

    pub fn store_password(&mut self) -> Option<Problem> {
        match *self {}
    }

    pub fn send(&mut self, _: &[String], _: &[u8], _: &mut dyn FnMut() -> bool) -> Result<(), Trouble> {
        match *self {}
    }

    pub fn fetch(&mut self, _: &Search, _: &mut dyn FnMut(Found) -> bool) -> Result<Bookmarks, Problem> {
        match *self {}
    }
}
