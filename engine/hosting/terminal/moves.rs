//! Questions whose answers are cells, or moves from one cell to another. A person types the cells' names.

use indexmap::IndexMap;

use crate::hosting::terminal::Style;
use crate::state::{Choice, Prompt};

/// With no more moves than this, each has a line and a number like any other choice.
const MOST_NUMBERED: usize = 12;
/// With more than this, a piece's moves are listed only when they are asked for.
const MOST_LISTED: usize = 40;
const INDENT: &str = "     ";
const ARROW: &str = " → ";

/// Its name on its own board.
fn short(cell: &Option<String>) -> &str {
    cell.as_deref().and_then(|cell| cell.rsplit('.').next()).unwrap_or_default()
}

/// Whether a choice is listed by [`list`], and not in the numbered menu.
pub(super) fn is_grouped(prompt: &Prompt) -> impl Fn(&Choice) -> bool + use<> {
    let is_plain_move = |choice: &Choice| {
        let says_more = !choice.about.is_empty() || !choice.risks.is_empty() || choice.warning.is_some();
        choice.from.is_some() && choice.cell.is_some() && choice.label.contains(ARROW) && !says_more
    };
    let are_many = prompt.choices.iter().filter(|choice| is_plain_move(choice)).count() > MOST_NUMBERED;
    move |choice| are_many && is_plain_move(choice)
}

/// Where a move ends, with its board if that is another.
fn destination(choice: &Choice) -> &str {
    fn board(cell: &Option<String>) -> Option<&str> {
        Some(cell.as_deref()?.rsplit_once('.')?.0)
    }
    if board(&choice.from) == board(&choice.cell) { short(&choice.cell) } else { choice.cell.as_deref().unwrap_or("") }
}

/// By the words for what moves, the cells that it can go to.
fn by_mover<'a>(moves: impl Iterator<Item = &'a Choice>) -> IndexMap<&'a str, Vec<&'a str>> {
    let mut by_mover = IndexMap::<_, Vec<_>>::new();
    for choice in moves {
        let mover = choice.label.rsplit_once(ARROW).map_or(choice.label.as_str(), |(mover, _)| mover);
        by_mover.entry(mover).or_default().push(destination(choice));
    }
    for cells in by_mover.values_mut() {
        cells.sort_by_key(|cell| (cell.len(), *cell));
        cells.dedup();
    }
    by_mover
}

fn lines(style: Style, by_mover: &IndexMap<&str, Vec<&str>>) -> Vec<String> {
    by_mover.iter().map(|(mover, cells)| style.hang(&format!("{INDENT}{mover}{ARROW}"), &cells.join(" "))).collect()
}

/// The moves that have no number, and how to make one.
pub(super) fn list(style: Style, prompt: &Prompt) -> Vec<String> {
    let is_grouped = is_grouped(prompt);
    let moves = || prompt.choices.iter().filter(|choice| is_grouped(choice));
    let Some(first) = moves().next() else { return Vec::new() };
    let (by_mover, how) = (
        by_mover(moves()),
        format!("To move, type both cells, as in `{} {}`.", short(&first.from), destination(first)),
    );
    if moves().count() <= MOST_LISTED {
        return [lines(style, &by_mover), vec![style.hang(INDENT, &how)]].concat();
    }
    let movers: Vec<&str> = by_mover.keys().copied().collect();
    vec![
        style.hang(INDENT, &movers.join(", ")),
        style.hang(INDENT, &format!("Type a piece's cell to see where it can go. {how}")),
    ]
}

/// What to say of a line that is no answer, if it was meant as a cell or a move.
pub(super) fn advice(style: Style, prompt: &Prompt, line: &str) -> Option<String> {
    let leaving =
        by_mover(prompt.choices.iter().filter(|choice| is_name(line, &choice.from) && choice.label.contains(ARROW)));
    match &matching(prompt, line)[..] {
        _ if !leaving.is_empty() => Some(lines(style, &leaving).join("\n")),
        several @ [_, _, ..] => {
            let named =
                several.iter().map(|choice| style.hang(INDENT, &format!("{}  ({})", choice.name, choice.label)));
            let lead = "That could mean several. Put the piece's name first, or type one of these:".to_owned();
            Some([lead].into_iter().chain(named).collect::<Vec<_>>().join("\n"))
        }
        _ if prompt.choices.iter().any(is_grouped(prompt)) => {
            Some("That is not one of the moves. Type the cell to leave and the cell to reach, or `help`.".into())
        }
        _ => None,
    }
}

fn is_name(typed: &str, cell: &Option<String>) -> bool {
    cell.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(typed) || short(cell).eq_ignore_ascii_case(typed))
}

/// The choice that a typed cell, or pair of cells, stands for. A cell that several boards have is on the mover's own.
pub(super) fn meant<'a>(prompt: &'a Prompt, line: &str) -> Option<&'a Choice> {
    let mut found = matching(prompt, line);
    let is_typed_as_listed = |choice: &&Choice| line.ends_with(&format!(" {}", destination(choice)));
    if found.iter().any(is_typed_as_listed) {
        found.retain(is_typed_as_listed);
    }
    if let [only] = found[..] { Some(only) } else { None }
}

/// The choices that a typed cell, or pair of cells, can stand for. Words of a label before them narrow it down.
fn matching<'a>(prompt: &'a Prompt, line: &str) -> Vec<&'a Choice> {
    let line = line.to_lowercase().replace('→', " ");
    let fitting = |words: Vec<&str>| -> Vec<&Choice> {
        // A cell that a piece can leave is taken to mean that piece.
        let is_a_start = |cell: &str| {
            prompt.choices.iter().any(|choice| is_name(cell, &choice.from) && choice.label.contains(ARROW))
        };
        let is_end_alone = matches!(words[..], [cell] if !is_a_start(cell));
        let fits = |choice: &&Choice| {
            let label = choice.label.to_lowercase();
            let names_it =
                |word: &&str| label.split_whitespace().take_while(|own| *own != "→").any(|own| own.starts_with(word));
            let is_its_start = |word: &&str| is_name(word, &choice.from) || choice.from.is_some() && names_it(word);
            match words.split_last() {
                Some((cell, [])) => is_end_alone && is_name(cell, &choice.cell),
                Some((cell, mover)) => is_name(cell, &choice.cell) && mover.iter().all(is_its_start),
                None => false,
            }
        };
        prompt.choices.iter().filter(fits).collect()
    };
    let words = |joints: &[char]| line.split(joints).filter(|word| !word.is_empty() && *word != "to").collect();
    // The cells of a track have a dash in their names.
    Some(fitting(words(&[' ', ','])))
        .filter(|found| !found.is_empty())
        .unwrap_or_else(|| fitting(words(&[' ', ',', '-', '>'])))
}
