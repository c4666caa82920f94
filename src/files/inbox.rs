//! Saved mail, and the returns in a folder.
