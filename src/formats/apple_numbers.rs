//! Knows the names that Apple Numbers gives to sheets when it exports a workbook to Excel.
//!
//! Numbers adds a summary sheet. It also makes a sheet of each table, named like "Orders - Table 1", and another of each
//! sheet's pictures, named like "Map - Drawings". The words are those of the player's own language.

const SUMMARIES: [&str; 8] = [
    "Export Summary",
    "Exportzusammenfassung",
    "Exportübersicht",
    "Résumé de l’exportation",
    "Resumen de exportación",
    "Riepilogo esportazione",
    "Exportoverzicht",
    "Resumo da Exportação",
];
const FIRST_TABLES: [&str; 7] =
    ["Table 1", "Tabelle 1", "Tableau 1", "Tabla 1", "Tabella 1", "Tabel 1", "Tabela 1"];
const DRAWINGS: [&str; 7] =
    ["Drawings", "Zeichnungen", "Dessins", "Dibujos", "Disegni", "Tekeningen", "Desenhos"];

/// Returns the name that a sheet had before Numbers added its first table's name to it.
pub fn former_name(sheet: &str) -> &str {
    sheet.rsplit_once(" - ").filter(|(_, table)| FIRST_TABLES.contains(table)).map_or(sheet, |(name, _)| name)
}

/// Whether Numbers has added the sheet, so that the player typed nothing on it.
pub fn is_added(sheet: &str) -> bool {
    SUMMARIES.contains(&sheet) || sheet.rsplit_once(" - ").is_some_and(|(_, kind)| DRAWINGS.contains(&kind))
}

/// Whether a text is the title that Numbers may put in a row above a sheet's own.
pub fn is_table_title(text: &str) -> bool {
    FIRST_TABLES.contains(&text)
}
