//! Adds what a folder's sheets hold to the tree, and accounts for each sheet.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::cards::{CardSheet, Ids, ReadCards};
use super::columns::{Header, KnownFields, check_fields};
use super::declared::{PlacedText, SheetKind, SheetSettings};
use super::dialect::Dialect;
use super::grid::Grid;
use super::paths::{is_aside, split_tab, stem};
use super::plan::{Planned, Planner, RESAVE, UNPLACED, UNUSED};
use super::summary::{SheetSummary, UnreadRow};
use super::{boards, charts, rows, slug, tables};
use crate::files::assemble::{Assembly, merge_new};
use crate::files::facts::{Facts, Unopened};
use crate::files::folder::Folder;
use crate::files::mods::USE_SET;
use crate::files::problem::Problem;
use crate::files::reader::DataReader;
use crate::files::tree::{Data, DataNode};
use crate::files::unread::{is_unused, warn_of_unread_files};

/// Of one sheet, which may have the same fault in a million cells.
const MOST_PROBLEMS: usize = 200;

/// `section` is the folder's `[sheets]`, and `unused` its manifest's list.
pub(crate) fn add_sheets(assembly: &mut Assembly, folder: &Folder, section: Option<DataNode>, unused: &[PlacedText]) {
    let reader = DataReader::new(&assembly.sources);
    let sections: Vec<_> = reader
        .entries(section.as_ref())
        .map(|(id, node)| SheetSettings::read(&reader, id, node, &assembly.root))
        .collect();
    // What a section says can have been meant only for the present reading.
    let is_literal = assembly.readings.takes_sheets_literally() && sections.is_empty();
    let planner = Planner { folder, sections: &sections, unused };
    let has_cards = folder.files.contains_key("game.toml") && assembly.root.get("cards").is_some();
    let (planned, passed) = planner.plan(has_cards, is_literal);
    for section in &sections {
        planner.check(&reader, section, &planned);
        if section.holds.is_list() {
            check_fields(&reader, section, &KnownFields::of(&assembly.root, section));
        }
    }
    if !is_literal {
        warn_of_unread_files(&reader, folder, unused);
    }
    assembly.problems.extend(reader.problems.take());

    let undeclared = SheetSettings::default();
    let mut reading =
        Reading { assembly, folder, is_literal, ids: Ids::new(), piece_ids: Ids::new(), names: HashSet::new() };
    let mut sheets: Vec<Sheet> = planned.into_iter().filter_map(|plan| reading.open(plan, &undeclared)).collect();
    sections.iter().for_each(|section| reading.check_headings(section, &sheets));
    reading.note_ids(&sheets);
    // Tabs that are surely cards go first, and then the fullest, so that the others can be told from lists of the same cards.
    sheets
        .sort_by_key(|sheet| sheet.is_doubtful().then(|| Reverse(sheet.header.as_ref().map_or(0, Header::width_read))));
    let with_ids: HashSet<&str> = sheets.iter().filter(|sheet| sheet.has_ids()).map(Sheet::file).collect();
    let with_headers: HashSet<&str> = sheets.iter().filter(|sheet| sheet.header.is_some()).map(Sheet::file).collect();
    for sheet in sheets {
        let (is_beside_ids, has_readable_tab) = (with_ids.contains(sheet.file()), with_headers.contains(sheet.file()));
        reading.add(sheet, is_beside_ids, has_readable_tab);
    }
    if !is_literal {
        passed.into_iter().for_each(|(path, reason)| reading.pass_over(path, reason));
        folder.unopened().for_each(|(path, cause)| reading.pass_over_workbook(path, cause, &sections, unused));
    }
}

struct Sheet<'a> {
    plan: Planned<'a>,
    declared: &'a SheetSettings,
    grid: Grid,
    header: Option<Header>,
}

impl<'a> Sheet<'a> {
    fn file(&self) -> &'a str {
        split_tab(self.plan.path).0
    }

    fn has_ids(&self) -> bool {
        self.plan.holds == SheetKind::Cards && self.header.as_ref().is_some_and(|header| header.place("id").is_some())
    }

    /// It is one tab of several, and might hold anything.
    fn is_doubtful(&self) -> bool {
        self.plan.holds == SheetKind::Cards && !self.plan.is_certain && !self.has_ids()
    }
}

struct Reading<'a> {
    assembly: &'a mut Assembly,
    folder: &'a Folder,
    is_literal: bool,
    ids: Ids,
    piece_ids: Ids,
    /// Of the cards read so far, in lower case.
    names: HashSet<String>,
}

impl Reading<'_> {
    /// `None` for a sheet with nothing to read.
    fn open<'s>(&mut self, plan: Planned<'s>, undeclared: &'s SheetSettings) -> Option<Sheet<'s>> {
        let (name, text) =
            (self.folder.path(plan.path), self.folder.files[plan.path].replace("\r\n", "\n").replace('\r', "\n"));
        if self.assembly.left_out.contains(&name) {
            self.assembly.sheets.push(SheetSummary::passed_over(name, "it has faults".into()));
            return None;
        }
        let no_facts = Facts::default();
        let (dialect, facts) = match self.is_literal {
            true => (Dialect::with_id(&text)?, &no_facts),
            false => (
                Dialect::of(&text, split_tab(plan.path).1.is_some()),
                self.folder.facts.get(plan.path).unwrap_or(&no_facts),
            ),
        };
        let grid = Grid::read(&mut self.assembly.sources, name, &text, dialect, facts);
        let declared = plan.section.unwrap_or(undeclared);
        let header = match plan.holds {
            SheetKind::Cards | SheetKind::Pieces => {
                Header::of_cards(&grid, declared, &KnownFields::of(&self.assembly.root, declared), self.is_literal)
            }
            SheetKind::Map => (!grid.rows.is_empty()).then(|| Header { row: 0, columns: Vec::new() }),
            SheetKind::Table | SheetKind::Cells => tables::header(&grid, declared),
            SheetKind::Chart => charts::header(&grid, declared),
        };
        Some(Sheet { plan, declared, grid, header })
    }

    /// Each heading that a section names must be in one of its sheets.
    fn check_headings(&mut self, section: &SheetSettings, sheets: &[Sheet]) {
        let own = || sheets.iter().filter(|sheet| std::ptr::eq(sheet.declared, section));
        let headers = || own().filter_map(|sheet| sheet.header.as_ref());
        let names = section
            .columns
            .iter()
            .map(|(heading, _)| (heading, true))
            .chain(section.ignored.iter().map(|heading| (heading, false)));
        for (name, is_needed) in names
            .filter(|(name, _)| headers().next().is_some() && !headers().any(|header| header.has_column(&name.text)))
        {
            let headings: indexmap::IndexSet<_> = headers()
                .flat_map(|header| &header.columns)
                .map(|column| &column.heading)
                .filter(|heading| !heading.is_empty())
                .collect();
            let problem = self.assembly.sources.problem(name.span, format!("the sheet has no column `{}`", name.text));
            let problem = problem.hint(crate::files::suggest(&name.text, headings));
            self.assembly.problems.push(if is_needed { problem } else { problem.warning() });
        }
    }

    /// An id that a sheet gives is never also made from a name.
    fn note_ids(&mut self, sheets: &[Sheet]) {
        for sheet in sheets.iter().filter(|sheet| sheet.has_ids()) {
            let Some((header, place)) = sheet.header.as_ref().and_then(|header| Some((header, header.place("id")?)))
            else {
                continue;
            };
            self.ids.extend(header.body(&sheet.grid).iter().map(|row| (row.text(place).to_owned(), 1)));
        }
    }

    fn add(&mut self, sheet: Sheet, is_beside_ids: bool, has_readable_tab: bool) {
        let is_guess = sheet.plan.holds != SheetKind::Cards && sheet.plan.section.is_none()
            || sheet.is_doubtful() && is_beside_ids;
        let doubt = sheet
            .header
            .as_ref()
            .filter(|_| sheet.is_doubtful())
            .and_then(|header| self.doubt(&sheet, header, is_beside_ids));
        let (name, is_optional) =
            (self.folder.path(sheet.plan.path), is_guess || sheet.is_doubtful() && has_readable_tab);
        let Sheet { plan, declared, mut grid, header } = sheet;
        let header = match (header, doubt) {
            (_, Some(doubt)) => return self.pass_over(plan.path, &doubt),
            (Some(header), None) => header,
            (None, _) if is_optional && plan.holds == SheetKind::Cards => {
                return self.pass_over(plan.path, "it has no `id` or `name` column");
            }
            (None, _) if is_optional => return self.pass_over(plan.path, "it has no rows"),
            (None, _) => return self.refuse(&grid, plan.holds, declared),
        };
        if is_guess {
            self.assembly.guessed.push(name.clone());
        }
        let (file, tab) = split_tab(plan.path);
        let by_place = tab.filter(|_| plan.has_other_tabs).unwrap_or(stem(file));
        let id = |joint| plan.section.map_or_else(|| slug(by_place, joint), |section| section.id.clone());
        let readings = if self.is_literal { self.assembly.readings } else { Default::default() };
        let reader = DataReader { readings, most_problems: MOST_PROBLEMS, ..DataReader::new(&self.assembly.sources) };
        let root = &self.assembly.root;
        let (added, summary) = match plan.holds {
            SheetKind::Cards => {
                let mut sheet =
                    CardSheet { reader: &reader, grid: &grid, header, declared, fields: &KnownFields::of_cards(root) };
                let read = sheet.read(&mut self.ids);
                let summary = list_summary(name, "cards", &sheet, &read);
                let names = read.cards.iter().map(|(id, card)| card.get("name").and_then(DataNode::text).unwrap_or(id));
                self.names.extend(names.map(str::to_lowercase));
                (DataNode::holding("cards", DataNode::new(Data::Table(read.cards), grid.start())), summary)
            }
            SheetKind::Pieces => {
                let Some(kind) = declared.kind.as_deref().filter(|kind| !kind.is_empty()) else { return };
                let mut sheet = CardSheet {
                    reader: &reader,
                    grid: &grid,
                    header,
                    declared,
                    fields: &KnownFields::of(root, declared),
                };
                let read = sheet.read(&mut self.piece_ids);
                let summary = SheetSummary { id: Some(kind.to_owned()), ..list_summary(name, "pieces", &sheet, &read) };
                let list = DataNode::holding("list", DataNode::new(Data::Table(read.cards), grid.start()));
                (DataNode::holding("pieces", DataNode::holding(kind, list)), summary)
            }
            SheetKind::Map => {
                let map = boards::read_map(&reader, &grid, declared);
                let summary = SheetSummary { rows: map.items().len(), ..SheetSummary::of(name, "map", &grid, &header) };
                (boards::on_board(declared, "map", map), SheetSummary { unread_rows: Vec::new(), ..summary })
            }
            SheetKind::Cells => {
                let cells = boards::read_cells(&reader, &grid, &header, declared);
                let summary = SheetSummary {
                    rows: cells.entries().count(),
                    ..summary_of(name, "cells", &id('_'), &grid, &header)
                };
                (boards::on_board(declared, "cells", cells), summary)
            }
            SheetKind::Table => {
                let (id, table) = (id('_'), tables::read(&reader, &grid, &header, declared));
                let summary =
                    SheetSummary { rows: table.items().len(), ..summary_of(name, "table", &id, &grid, &header) };
                (
                    DataNode::holding(
                        "constants",
                        DataNode::holding(&id, DataNode { key: declared.key.unwrap_or(table.key), ..table }),
                    ),
                    summary,
                )
            }
            SheetKind::Chart => {
                let notes = charts::take_footnotes(&mut grid, &header);
                let id = id('-');
                let chart = charts::read(
                    &reader,
                    &grid,
                    &header,
                    declared,
                    root.get("charts").and_then(|charts| charts.get(&id)),
                );
                let rows = chart.get("rows").map_or(0, |rows| rows.entries().count());
                let mut summary = SheetSummary { rows, ..summary_of(name, "chart", &id, &grid, &header) };
                summary.unread_rows.extend(notes.iter().map(|row| UnreadRow { row: row.number, reason: "a note" }));
                (DataNode::holding("charts", DataNode::holding(&id, chart)), summary)
            }
        };
        if reader.is_full() {
            let problem = Problem::new(format!("only the first {MOST_PROBLEMS} problems of this sheet are listed"));
            reader.report(problem.in_file(&summary.sheet).warning());
        }
        self.assembly.problems.extend(reader.problems.take());
        let (clashes, is_mod) =
            (merge_new(&self.assembly.sources, &mut self.assembly.root, added), !self.assembly.mods.is_empty());
        self.assembly
            .problems
            .extend(clashes.into_iter().map(|clash| if is_mod { clash.hint(USE_SET) } else { clash }));
        self.assembly.sheets.push(summary);
    }

    /// Why a tab with names and no ids is probably no card list.
    fn doubt(&self, sheet: &Sheet, header: &Header, is_beside_ids: bool) -> Option<String> {
        let fields = KnownFields::of_cards(&self.assembly.root);
        let is_given = |field: &&str| {
            header.place(field).is_some()
                || sheet.declared.every.as_ref().is_some_and(|every| every.get(field).is_some())
        };
        if is_aside(sheet.plan.path) {
            return Some("it has no ids, and its name is not that of a card list".into());
        }
        if let Some(missing) = fields.required().find(|field| !is_given(field)) {
            return Some(format!("it has no `{missing}` column"));
        }
        let mut signs = fields.own().map(|(name, _)| name).chain(["copies"]).chain((!is_beside_ids).then_some("text"));
        if !signs.any(|field| header.place(field).is_some()) {
            return Some("it has names, but no ids, copies or card fields".into());
        }
        let sorted = rows::sort(&sheet.grid, header, sheet.declared, &fields);
        let names: Vec<String> = sorted
            .iter()
            .filter(|(_, verdict)| verdict.is_none())
            .map(|(row, _)| row.text(header.key().unwrap_or(0)).to_lowercase())
            .collect();
        let repeated = names.iter().filter(|name| self.names.contains(*name)).count();
        (2 * repeated > names.len()).then(|| "it lists cards that are read already".into())
    }

    fn refuse(&mut self, grid: &Grid, holds: SheetKind, declared: &SheetSettings) {
        let first = grid.rows.first().and_then(|row| row.filled().next()).map_or("Heading", |(_, cell)| &cell.text);
        let mapping = format!("`columns = {{ {} = \"name\" }}`", toml::Value::from(first));
        let (message, hint) = match holds {
            SheetKind::Cards | SheetKind::Pieces => (
                format!(
                    "this {} sheet has no header row with an `id` or a `name` column",
                    KnownFields::of(&self.assembly.root, declared).noun()
                ),
                format!("say which column has the names: under {}, add a line such as {mapping}", declared.section()),
            ),
            _ => ("this sheet has no header with rows below it".into(), "check its `tab` and `header_row`".into()),
        };
        self.assembly.problems.push(self.assembly.sources.problem(grid.start(), message).hint(hint));
    }

    fn pass_over(&mut self, path: &str, reason: &str) {
        let (name, (file, tab)) = (self.folder.path(path), split_tab(path));
        let is_blank = self
            .folder
            .files
            .get(path)
            .is_some_and(|text| text.trim().is_empty() || crate::files::unread::is_our_output(text));
        if reason != UNUSED && !is_blank {
            let place = tab.map_or_else(String::new, |tab| format!(" and `tab = {}`", toml::Value::from(tab)));
            let section = format!(
                "[sheets.{}] with `file = {}`{place}",
                slug(tab.unwrap_or(stem(file)), '_'),
                toml::Value::from(file)
            );
            let hint = format!(
                "to read it, add {section}, and `holds` if it has anything but cards; {}",
                self.folder.unused_hint(path)
            );
            let problem =
                Problem::new(format!("this {} is not read: {reason}", if tab.is_some() { "tab" } else { "sheet" }));
            self.assembly.problems.push(problem.in_file(&name).hint(hint).warning());
        }
        self.assembly.sheets.push(SheetSummary::passed_over(name, reason.to_owned()));
    }

    fn pass_over_workbook(&mut self, path: &str, cause: &Unopened, sections: &[SheetSettings], unused: &[PlacedText]) {
        let reason = match cause {
            _ if sections
                .iter()
                .flat_map(|section| &section.files)
                .any(|file| super::plain_path(&file.text) == path) =>
            {
                return;
            }
            _ if is_unused(unused, path) => return self.pass_over(path, UNUSED),
            Unopened::Unwanted => return self.pass_over(path, UNPLACED),
            Unopened::Unsupported => "Turnwright cannot open this kind of file",
            Unopened::Unreadable(cause) => cause,
        };
        let problem = Problem::new(format!("this sheet is not read: {reason}")).in_file(self.folder.path(path));
        self.assembly.problems.push(problem.hint(format!("{RESAVE}; {}", self.folder.unused_hint(path))).warning());
        self.assembly.sheets.push(SheetSummary::passed_over(self.folder.path(path), reason.to_owned()));
    }
}

fn list_summary(name: String, holds: &'static str, sheet: &CardSheet, read: &ReadCards) -> SheetSummary {
    let mut summary =
        SheetSummary { rows: read.cards.len(), ..SheetSummary::of(name, holds, sheet.grid, &sheet.header) };
    summary.unread_rows.extend(read.passed_over.iter().map(|(row, why)| UnreadRow { row: *row, reason: why.words() }));
    summary
}

/// For a table or a chart, whose only unread rows are comments.
fn summary_of(name: String, holds: &'static str, id: &str, grid: &Grid, header: &Header) -> SheetSummary {
    let mut summary = SheetSummary { id: Some(id.to_owned()), ..SheetSummary::of(name, holds, grid, header) };
    let comments = header.body(grid).iter().filter(|row| rows::is_comment(row));
    summary
        .unread_rows
        .extend(comments.map(|row| UnreadRow { row: row.number, reason: rows::NotACard::Comment.words() }));
    summary
}
