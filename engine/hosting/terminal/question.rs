//! Puts a question to a person or a referee into words.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::{ChoiceKeys, Style, columns, moves, pieces};
use crate::files::Problems;
use crate::flow::{Game, PieceView};
use crate::state::{ChanceRequest, Prompt, Viewer};

/// A longer menu of short labels is laid out in rows.
const MOST_IN_A_COLUMN: usize = 8;
const SHORT_LABEL: usize = 28;

/// All that follows the question's own words: its choices, and what is not allowed.
pub(crate) fn question_lines(
    style: Style,
    game: &Game,
    prompt: &Prompt,
    keys: &ChoiceKeys,
) -> Result<Vec<String>, Problems> {
    let mut lines = Vec::from_iter(pieces::tile_in_hand(style, &game.rules.game, &pieces_asked_about(game, prompt)?));
    lines.extend(moves::list(style, prompt));
    lines.extend(numbered_choices(style, prompt, keys));
    let mut barred: IndexMap<&str, Vec<&str>> = IndexMap::new();
    prompt.forbidden.iter().for_each(|forbidden| barred.entry(&forbidden.reason).or_default().push(&forbidden.label));
    for (reason, labels) in barred {
        lines.push(style.dim(&style.hang("  x) ", &format!("{} - not allowed: {reason}", labels.join(", ")))));
    }
    Ok(lines)
}

/// Those that the choices move, lay or stand for.
fn pieces_asked_about(game: &Game, prompt: &Prompt) -> Result<Vec<PieceView>, Problems> {
    let named: HashSet<&String> = prompt.choices.iter().flat_map(|choice| &choice.holder).collect();
    let mut pieces = if named.is_empty() { Vec::new() } else { game.view(Viewer::Seat(prompt.seat))?.pieces };
    pieces.retain(|piece| named.contains(&piece.panel.id));
    Ok(pieces)
}

fn numbered_choices(style: Style, prompt: &Prompt, keys: &ChoiceKeys) -> Vec<String> {
    let (mut entries, is_grouped) = (Vec::new(), moves::is_grouped(prompt));
    for (choice, number) in prompt.choices.iter().zip(keys.of(prompt)).filter(|(choice, _)| !is_grouped(choice)) {
        let risks = choice.risks.iter().map(|risk| format!(" [{} {}]", risk.percent, risk.what));
        let notes: String =
            risks.chain(choice.warning.iter().map(|warning| format!(" [warning: {warning}]"))).collect();
        let about = if choice.about.is_empty() { String::new() } else { style.dim(&format!(" - {}", choice.about)) };
        entries.push((format!("{number:>3}) "), format!("{}{notes}{about}", choice.label)));
    }
    if entries.len() <= MOST_IN_A_COLUMN || entries.iter().any(|(_, text)| text.chars().count() > SHORT_LABEL) {
        return entries.iter().map(|(key, text)| style.hang(key, text)).collect();
    }
    let cells: Vec<String> = entries.iter().map(|(key, text)| format!("{key}{text}")).collect();
    let across = style.width / (cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0) + 2);
    vec![columns(&cells.chunks(across).map(<[_]>::to_vec).collect::<Vec<_>>())]
}

/// Asks a referee at a real table to roll or draw.
pub(crate) fn chance_question(game: &Game, request: &ChanceRequest) -> Result<String, Problems> {
    let names: Vec<&str> = request.outcomes.iter().map(|(name, _)| name.as_str()).collect();
    let view = game.view(Viewer::Referee)?;
    let label = |name: &str| {
        let panel =
            view.seats.iter().chain(view.pieces.iter().map(|piece| &piece.panel)).find(|panel| panel.id == name);
        let card = game.rules.game.cards.kinds.get(name).map(|card| &card.name);
        panel.map(|panel| &panel.label).or(card).map_or(name, String::as_str).to_owned()
    };
    Ok(match names[..] {
        _ if request.is_die && request.label.ends_with('}') => {
            format!("Roll a {}: one of {}. Several dice can go on one line.", request.label, names.join(", "))
        }
        [first, .., last] if request.is_die => {
            format!("Roll a {}: {first} to {last}. Several dice can go on one line.", request.label)
        }
        _ => {
            let numbered: Vec<_> =
                names.iter().zip(1..).map(|(name, number)| format!("{number}) {}", label(name))).collect();
            format!("Draw for {}: {}", request.label, numbered.join("  "))
        }
    })
}
