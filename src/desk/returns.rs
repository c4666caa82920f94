//! The orders that come back from the players.
