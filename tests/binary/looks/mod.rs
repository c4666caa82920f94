//! The Overview, the Map, live formulas and styling.
