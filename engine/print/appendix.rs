//! What players at a real table need, and the rule book may not say because the engine sees to it. All is Markdown.

use indexmap::{IndexMap, IndexSet};

use super::counted;
use super::inventory::{Inventory, Likeness, custom_faces, dice_count};
use crate::definition::{Definition, Design, ValueDef, sentences};
use crate::flow::Rules;
use crate::scene::Scene;
use crate::value::{Class, Seat};

/// A zone that starts with more different cards than this is given only their number.
const MOST_NAMED_CARDS: usize = 8;
/// With fewer values than this to keep, a scrap of paper will do.
const FEWEST_FOR_A_RECORD: usize = 5;

pub(super) fn appendix(rules: &Rules, scene: &Scene, inventory: &Inventory) -> [String; 4] {
    let game = &rules.game;
    [
        section("What you need", needs(game, inventory)),
        section("Where things start", [starting_cards(game), starting_pieces(game, scene)].concat()),
        section("Pieces", roster(game, inventory)),
        section("In this set", this_set(rules)),
    ]
}

fn section(title: &str, items: Vec<String>) -> String {
    let list: String = items.iter().map(|item| format!("- {}\n", item.replace('\n', " "))).collect();
    if items.is_empty() { list } else { format!("## {title}\n\n{list}") }
}

/// The labels of the values that play changes and players see.
fn kept_values<'g>(game: &'g Definition, inventory: &Inventory, is_wanted: fn(&Class) -> bool) -> IndexSet<&'g str> {
    let is_printed = |kind: usize| inventory.pieces.iter().any(|lot| lot.likeness.kind == kind);
    // A quiet piece that is not printed is only a rule's bookkeeping.
    let is_on_table = |class: &Class| match *class {
        Class::Piece(kind) => game.pieces[kind].die.is_none() && (!game.pieces[kind].quiet || is_printed(kind)),
        _ => true,
    };
    let classes = game.classes().filter(|class| is_wanted(class) && is_on_table(class));
    let is_kept = |value: &&ValueDef| !value.internal && !value.derived;
    classes.flat_map(|class| game.values(class).values()).filter(is_kept).map(|value| value.label.as_str()).collect()
}

/// A table with a row for each value that a seat or its pieces keep, and a column for each seat.
pub(super) fn record_sheet(game: &Definition, inventory: &Inventory) -> Option<String> {
    let labels = kept_values(game, inventory, |class| matches!(class, Class::Seat | Class::Piece(_)));
    let row = |cells: Vec<&str>| {
        format!("| {} |\n", cells.iter().map(|cell| cell.replace('|', "/")).collect::<Vec<_>>().join(" | "))
    };
    let head = row([""].into_iter().chain(game.seats().map(|seat| game.seat_name(seat))).collect());
    let rows: String = labels.iter().map(|label| row([vec![*label], vec![""; game.players()]].concat())).collect();
    (labels.len() >= FEWEST_FOR_A_RECORD).then(|| format!("## Record sheet\n\n{head}{rows}"))
}

fn needs(game: &Definition, inventory: &Inventory) -> Vec<String> {
    let counts = [(inventory.card_count(), "card"), (inventory.piece_count(), "piece")];
    let mut items: Vec<String> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(*count, noun)).collect();
    for (place, kind) in game.pieces.values().enumerate() {
        let Some(die) = &kind.die else { continue };
        let stickers = if custom_faces(game, place).is_some() { ", with the printed faces stuck on" } else { "" };
        items.push(format!("{} × {} of {} sides{stickers}", dice_count(game, place), kind.label, die.faces.len()));
    }
    let labels = Vec::from_iter(kept_values(game, inventory, |_| true));
    items.extend((!labels.is_empty()).then(|| format!("Tokens, or pencil and paper, for: {}", labels.join(", "))));
    items
}

fn starting_cards(game: &Definition) -> Vec<String> {
    let mut by_zone: IndexMap<usize, Vec<(&str, usize)>> = IndexMap::new();
    for (card, zone) in
        game.cards.kinds.values().filter_map(|card| Some((card, card.zone.filter(|_| card.copies > 0)?)))
    {
        by_zone.entry(zone).or_default().push((&card.name, card.copies));
    }
    let item = |(zone, cards): (&usize, &Vec<(&str, usize)>)| {
        let zone = &game.zones.kinds[*zone];
        let contents = match cards.len() {
            ..=MOST_NAMED_CARDS => {
                cards.iter().map(|(name, count)| format!("{count} × {name}")).collect::<Vec<_>>().join(", ")
            }
            _ => counted(cards.iter().map(|(_, count)| count).sum(), "card"),
        };
        let whose = if zone.per == Class::Seat { " (each player's)" } else { "" };
        (!zone.internal).then(|| format!("**{}**{whose}: {contents}", zone.label))
    };
    by_zone.iter().filter(|_| by_zone.len() > 1).filter_map(item).collect()
}

fn starting_pieces(game: &Definition, scene: &Scene) -> Vec<String> {
    let mut by_owner: IndexMap<Option<Seat>, IndexMap<String, Vec<&str>>> = IndexMap::new();
    for (piece, cell) in game.starting_pieces.iter().filter_map(|piece| Some((piece, piece.cell?))) {
        let name = Likeness { kind: piece.kind, owner: None, design: piece.design }.name(game);
        by_owner.entry(piece.owner).or_default().entry(name).or_default().push(scene.board.written_name(cell));
    }
    let item = |(owner, pieces): (Option<Seat>, IndexMap<String, Vec<&str>>)| {
        let places: Vec<String> = pieces.iter().map(|(name, cells)| format!("{name} {}", tallied(cells))).collect();
        format!("**{}**: {}", owner.map_or("On the board", |seat| game.seat_name(seat)), places.join("; "))
    };
    by_owner.into_iter().map(item).collect()
}

/// `a1, b2 × 3`.
fn tallied(cells: &[&str]) -> String {
    let run =
        |same: &[&str]| if same.len() > 1 { format!("{} × {}", same[0], same.len()) } else { same[0].to_owned() };
    cells.chunk_by(PartialEq::eq).map(run).collect::<Vec<_>>().join(", ")
}

/// A counter has no room for its text.
fn roster(game: &Definition, inventory: &Inventory) -> Vec<String> {
    let counters = inventory.pieces.iter().map(|lot| lot.likeness).filter(|like| !game.is_tile(like.kind, like.design));
    let designs = counters.filter_map(|like| Some(&game.designs[like.design?]));
    let item = |design: &Design| {
        let about = sentences([&design.sides[0].summary, &design.text]);
        (!about.is_empty()).then(|| format!("**{}**: {about}", design.name))
    };
    designs.filter_map(item).collect::<IndexSet<_>>().into_iter().collect()
}

/// The rule book tells of the game as it usually is.
fn this_set(rules: &Rules) -> Vec<String> {
    let game = &rules.game;
    let changed = game.options.iter().filter(|(_, option)| option.value != option.default);
    let options = changed.map(|(name, option)| format!("`{name}` is {}. {}", option.value.plain(), option.about));
    let is_path = |setting: &&String| setting.split('=').next().is_some_and(|path| path.contains('.'));
    let settings = rules.content.settings.iter().filter(is_path).map(|setting| format!("`{setting}`"));
    let mods = (!game.mods.is_empty()).then(|| format!("Mods: {}.", game.mods.join(", ")));
    let stand_ins = Some(game.stand_ins().join(", ")).filter(|parts| !parts.is_empty());
    let stand_ins = stand_ins.map(|parts| format!("Invented in place of published ones: {parts}."));
    mods.into_iter().chain(options).chain(settings).chain(stand_ins).collect()
}
