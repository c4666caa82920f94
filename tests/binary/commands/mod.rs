//! The commands, as a referee and players use them.
