//! A player's sheets, out and back.
