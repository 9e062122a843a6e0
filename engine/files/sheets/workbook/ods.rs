//! OpenDocument's .ods files. calamine reads the values, but gives neither merged cells nor a size before it lays a tab out.

use std::io::{BufReader, Cursor};

use calamine::{Ods, Reader};
use quick_xml::events::{BytesStart, Event};

use super::{Tab, WorkbookResult, check_span, check_whole_span, drafts, spend};
use crate::files::facts::{CellFault, CellPlace, Merge};

/// What the elements of one tab say of its shape.
#[derive(Default)]
struct TabShape {
    merges: Vec<Merge>,
    formulas_without_value: Vec<CellPlace>,
    /// Up to the last cell that is filled.
    rows: u32,
    columns: u32,
}

pub(super) fn tabs(bytes: &[u8], room: &mut u64) -> WorkbookResult<Vec<Tab>> {
    let layouts = layouts(bytes, *room)?;
    let mut book = Ods::new(Cursor::new(bytes))?;
    let mut tabs = Vec::new();
    for (mut draft, layout) in drafts(book.sheets_metadata()).into_iter().zip(layouts) {
        draft.facts.merges = layout.merges;
        draft.put_all(&book.worksheet_range(&draft.name)?, room)?;
        layout.formulas_without_value.iter().for_each(|place| draft.mark(*place, CellFault::FormulaWithoutValue));
        tabs.push(draft.finish(room)?);
    }
    Ok(tabs)
}

fn has(element: &BytesStart, attribute: &str) -> WorkbookResult<bool> {
    Ok(element.try_get_attribute(attribute)?.is_some())
}

/// 1 if it is not given.
fn count(element: &BytesStart, attribute: &str) -> WorkbookResult<u32> {
    let given = element.try_get_attribute(attribute)?;
    Ok(given.map_or(1, |count| count.value.trim().parse().unwrap_or(u32::MAX)).max(1))
}

/// `room` bounds the text, which a cell that is repeated multiplies.
fn layouts(bytes: &[u8], mut room: u64) -> WorkbookResult<Vec<TabShape>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml")?));
    xml.config_mut().expand_empty_elements = true;
    let (mut layouts, mut layout, mut buffer) = (Vec::new(), TabShape::default(), Vec::new());
    let (mut row, mut next_row, mut column, mut cell) = (0, 0u32, 0u32, (0, 0));
    let (mut copies, mut whole_span) = (0, 0);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer)? {
            Event::Start(element) => match element.name().0 {
                "table:table" => next_row = 0,
                "table:table-row" => {
                    (row, column) = (next_row, 0);
                    next_row = row.saturating_add(count(&element, "table:number-rows-repeated")?);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let next_column = column.saturating_add(count(&element, "table:number-columns-repeated")?);
                    cell = (row, column);
                    let is_filled = layout.add_cell(&element, cell, (next_row, next_column))?;
                    copies = if is_filled { u64::from(next_row - row) * u64::from(next_column - column) } else { 0 };
                    column = next_column;
                }
                // LibreOffice stores a formula's empty text as a bare paragraph.
                "text:p" => drop(layout.formulas_without_value.pop_if(|place| *place == cell)),
                _ => {}
            },
            Event::Text(text) => spend(&mut room, (text.len() as u64).saturating_mul(copies))?,
            Event::End(element) => match element.name().0 {
                "table:table-cell" | "table:covered-table-cell" => copies = 0,
                "table:table" => {
                    whole_span += u64::from(layout.rows) * u64::from(layout.columns);
                    check_whole_span(whole_span)?;
                    layouts.push(std::mem::take(&mut layout));
                }
                _ => {}
            },
            Event::Eof => return Ok(layouts),
            _ => {}
        }
    }
}

impl TabShape {
    /// The cell is repeated from `first` to just before `end`. Gives whether it is filled.
    fn add_cell(&mut self, cell: &BytesStart, first: CellPlace, end: CellPlace) -> WorkbookResult<bool> {
        let (down, across) = (count(cell, "table:number-rows-spanned")?, count(cell, "table:number-columns-spanned")?);
        if (down, across) != (1, 1) {
            let last = (first.0.saturating_add(down - 1), first.1.saturating_add(across - 1));
            self.merges.push(Merge { first, last });
        }
        let is_value = |name: &str| name.starts_with("office:") && name.contains("value");
        let has_value = cell.attributes().flatten().any(|attribute| is_value(attribute.key.0));
        let has_formula = has(cell, "table:formula")?;
        if has_formula && !has_value {
            self.formulas_without_value.push(first);
        }
        if has_value || has_formula {
            (self.rows, self.columns) = (end.0, end.1.max(self.columns));
            check_span(self.rows.into(), self.columns.into())?;
        }
        Ok(has_value)
    }
}
