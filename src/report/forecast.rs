//! The forecast's workbook.
