//! A player's workbook and mail draft.
