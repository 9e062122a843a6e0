//! `show GAME sheets`: what was read from where, and what was not.

use indexmap::IndexMap;

use crate::files::SheetSummary;
use crate::hosting::terminal::Style;

pub(super) fn describe(style: Style, sheet: &SheetSummary) -> String {
    let (name, rows, id) = (&sheet.sheet, sheet.rows, sheet.id.as_deref().unwrap_or_default());
    let mut lines = vec![match sheet.holds {
        None => format!("{name}: not read: {}", sheet.reason.as_deref().unwrap_or_default()),
        Some("cards") => format!("{name}: {rows} card(s)"),
        Some("pieces") => format!("{name}: {rows} piece(s)"),
        Some("map") => format!("{name}: a map of {rows} row(s)"),
        Some("cells") => format!("{name}: {rows} cell(s)"),
        Some("table") => format!("{name}: {rows} row(s), as constants.{id}"),
        Some(_) => format!("{name}: {rows} row(s), as the chart {id}"),
    }];
    let columns = sheet.columns.iter().map(|column| match &column.fields[..] {
        [field] if *field == column.heading.to_lowercase() || sheet.holds == Some("chart") => column.heading.clone(),
        fields => format!("{} as {}", column.heading, fields.join(" and ")),
    });
    let mut rows_by_reason: IndexMap<&str, Vec<usize>> = IndexMap::new();
    sheet.unread_rows.iter().for_each(|unread| rows_by_reason.entry(unread.reason).or_default().push(unread.row));
    let unread_rows = rows_by_reason.iter().map(|(reason, rows)| format!("{} ({reason})", runs(rows)));
    let lists = [
        ("columns read", columns.collect()),
        ("columns not read", sheet.unread_columns.clone()),
        ("rows not read", unread_rows.collect()),
    ];
    for (what, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
        lines.push(style.hang("    ", &format!("{what}: {}", items.join(", "))));
    }
    lines.join("\n")
}

/// `2, 5-9`.
fn runs(numbers: &[usize]) -> String {
    let run = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|one, next| one + 1 == *next).map(run).collect::<Vec<_>>().join(", ")
}
