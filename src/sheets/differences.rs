//! The cells in which two campaigns differ.
