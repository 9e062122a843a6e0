//! Decides which of a folder's sheets are read, and under which section.

use super::declared::{PlacedText, SheetKind, SheetSettings, plain_path, same_words};
use super::paths::{by_convention, is_newly_read, is_text_sheet, split_tab};
use crate::files::facts::Unopened;
use crate::files::folder::Folder;
use crate::files::problem::suggest;
use crate::files::reader::DataReader;
use crate::files::unread::is_unused;

pub(super) struct Planned<'a> {
    pub path: &'a str,
    pub holds: SheetKind,
    pub section: Option<&'a SheetSettings>,
    /// The user pointed at this very sheet, and not at a workbook with other tabs.
    pub is_certain: bool,
    pub has_other_tabs: bool,
}

pub(super) struct Planner<'a> {
    pub folder: &'a Folder,
    pub sections: &'a [SheetSettings],
    pub unused: &'a [PlacedText],
}

impl<'a> Planner<'a> {
    fn sheets(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.folder.own_paths().filter(|path| is_text_sheet(path))
    }

    fn is_in_files(section: &SheetSettings, path: &str) -> bool {
        match &section.files[..] {
            [] => by_convention(path) == Some(SheetKind::Cards),
            files => files.iter().any(|file| plain_path(&file.text) == split_tab(path).0),
        }
    }

    fn is_tab(name: &PlacedText, path: &str) -> bool {
        split_tab(path).1.is_some_and(|tab| same_words(tab, &name.text.replace(['/', '\\'], "-")))
    }

    /// The sections that name its tab; or else those that name its file; or else those that name none.
    fn sections_for(&self, path: &str) -> Vec<&'a SheetSettings> {
        let closeness = |section: &SheetSettings| match &section.tabs[..] {
            _ if !Self::is_in_files(section, path) => None,
            [] => Some(usize::from(!section.files.is_empty())),
            tabs => tabs.iter().any(|tab| Self::is_tab(tab, path)).then_some(2),
        };
        let closest = self.sections.iter().filter_map(closeness).max();
        self.sections.iter().filter(|section| closest.is_some() && closeness(section) == closest).collect()
    }

    /// Gives the sheets to read, and those to pass over with the reason.
    pub fn plan(&self, has_cards: bool, is_literal: bool) -> (Vec<Planned<'a>>, Vec<(&'a str, &'static str)>) {
        let is_old_card_sheet =
            |path: &str| by_convention(path) == Some(SheetKind::Cards) && !is_newly_read(split_tab(path).0);
        let has_cards = has_cards || self.sheets().any(|path| is_old_card_sheet(path) && !is_unused(self.unused, path));
        let is_hidden = |path: &str| !is_literal && self.folder.facts.get(path).is_some_and(|facts| facts.is_hidden);
        let mut tab_counts = std::collections::HashMap::new();
        self.sheets()
            .filter(|path| !is_hidden(path))
            .for_each(|path| *tab_counts.entry(split_tab(path).0).or_insert(0) += 1);
        let (mut planned, mut passed) = (Vec::new(), Vec::new());
        for path in self.sheets() {
            let (file, sections) = (split_tab(path).0, self.sections_for(path));
            let is_named = sections.first().is_some_and(|section| !section.tabs.is_empty());
            let has_other_tabs = tab_counts.get(file).is_some_and(|count| *count > 1);
            let plan = |holds, section| Planned {
                path,
                holds,
                section,
                is_certain: is_named || !has_other_tabs,
                has_other_tabs,
            };
            match by_convention(path) {
                _ if is_unused(self.unused, path) && !is_named => passed.push((path, UNUSED)),
                _ if is_hidden(path) && !is_named => passed.push((path, "it is hidden")),
                _ if !sections.is_empty() => {
                    planned.extend(sections.iter().map(|section| plan(section.holds, Some(*section))))
                }
                _ if is_literal && !is_old_card_sheet(path) => {}
                Some(SheetKind::Cards) if has_cards && is_newly_read(file) => {
                    passed.push((path, "the cards are read from elsewhere"))
                }
                Some(holds) => planned.push(plan(holds, None)),
                None => passed.push((path, UNPLACED)),
            }
        }
        (planned, passed)
    }

    /// Each file and tab that a section names must be there.
    pub fn check(&self, reader: &DataReader, section: &SheetSettings, planned: &[Planned]) {
        let errors_before = reader.error_count();
        let files: indexmap::IndexSet<&str> =
            self.sheets().map(|path| split_tab(path).0).chain(self.folder.unopened().map(|(path, _)| path)).collect();
        for file in &section.files {
            let path = plain_path(&file.text);
            match self.folder.facts.get(&path).and_then(|facts| facts.unopened.as_ref()) {
                Some(Unopened::Unreadable(cause)) => {
                    reader.complain(file.span, format!("cannot read `{path}`: {cause}"), RESAVE)
                }
                Some(_) => reader.complain(file.span, format!("Turnwright cannot read `{path}`"), RESAVE),
                None if files.contains(path.as_str()) => {}
                None if path.starts_with("..") || std::path::Path::new(&path).is_absolute() => reader.complain(
                    file.span,
                    format!("`{path}` is outside this folder"),
                    "keep the sheet within the folder",
                ),
                None => reader.complain(file.span, format!("there is no sheet `{path}`"), suggest(&path, &files)),
            }
        }
        let paths: Vec<&str> = self.sheets().filter(|path| Self::is_in_files(section, path)).collect();
        let tabs = || paths.iter().filter_map(|path| split_tab(path).1);
        if reader.error_count() > errors_before {
            return;
        }
        for tab in section.tabs.iter().filter(|tab| !paths.iter().any(|path| Self::is_tab(tab, path))) {
            reader.complain(tab.span, format!("there is no tab `{}`", tab.text), suggest(&tab.text, tabs()));
        }
        let count = planned.iter().filter(|sheet| sheet.section.is_some_and(|own| std::ptr::eq(own, section))).count();
        let key = section.key.unwrap_or_default();
        if paths.is_empty() && section.tabs.is_empty() {
            reader.complain(key, "this needs `file`", format!("name the sheet: {}", suggest("", &files)));
        } else if count > 1 && !section.holds.is_list() {
            reader.complain(
                key,
                "this names several sheets, and needs one",
                format!("give its `file` and `tab`: {}", suggest("", tabs())),
            );
        }
    }
}

pub(super) const UNUSED: &str = "it is listed as unused";
pub(super) const UNPLACED: &str = "nothing says what it holds";
pub(super) const RESAVE: &str = "save it as .xlsx, .ods or .csv";
