//! Reading what people save, keeping what they add, and writing safely.
