//! Makes small games that call host functions on hidden things. No script of theirs lets a secret slip before the last step,
//! so whatever else tells twins apart is the engine's doing.

use crate::files::Content;
use crate::mechanics::HostCall;
use crate::state::Random;

/// Red is asked this just before a secret is told.
pub(super) const GUESS: &str = "Guess?";
/// Each call in the list of those that have worked is marked so.
pub(super) const WORKED: &str = "worked";

/// They end a step or the game, or need an open step, a hook, a loose script or a bot.
pub(super) const LEFT_OUT: [&str; 12] = [
    "end_game",
    "lose_game",
    "stop",
    "start_timer",
    "close_step",
    "cancel",
    "end_effect",
    "play_out",
    "play_until",
    "parameter",
    "cards_seen",
    "answers_seen",
];

const CARDS: &[&str] = &["blue.hand.cards[0]", "blue.vault.cards[0]", "blue.vault.cards[1]", "game.market.cards[0]"];
const ZONES: &[&str] = &["blue.hand", "blue.vault", "game.deck", "game.market", "blue.library", "game.trick"];
const PIECES: &[&str] = &["game.agents[0]", "game.agents[1]", "game.agents[2]", "pieces(\"pawn\")[0]"];
const SEATS: &[&str] = &["red", "blue"];
const HIDDEN_CARDS: &[&str] = &["blue.hand", "blue.vault", "blue.vault.cards"];
const CHOICES: &[&str] = &[
    "blue.vault",
    "blue.hand",
    "game.agents",
    "[[blue.vault.cards[0], blue.vault.cards[1]], [game.agents[0], game.market.cards[0]]]",
    "blue.vault.cards.map(|card| `Flip ${card}`)",
    "game.agents.map(|agent| #{ value: agent, label: `Attack ${agent}` })",
];
const TEXTS: &[&str] =
    &["\"plain words\"", "`about ${blue.vault.cards[0]}`", "`about ${game.agents[0]}`", "listed(blue.hand)"];
/// Every place where a secret is kept. The last is a variable of the step that is running.
const SECRETS: &[&str] = &[
    "blue.code",
    "game.memo",
    "game.hex",
    "value_of(blue.results[0], \"power\")",
    "if game.agents[0].kind == \"spy\" { 1 } else { 2 }",
    "if game.agents[0].cell == cell_named(\"a1\") { 1 } else { 2 }",
    "if game.agents[2].cell == blue.sea[0] { 1 } else { 2 }",
    "if blue.team == \"spies\" { 1 } else { 2 }",
    "blue.goods.wood - 2",
    "blue.cup[0].face",
    "total(blue.library, \"power\")",
    "unstored",
];
/// What scripts do without a call.
const WRITES: &[&str] = &[
    "game.notes.push(`about ${blue.vault.cards[0]}`)",
    "game.notes = [game.agents[0], blue.hand.cards]",
    "blue.code = secret_number()",
    "game.memo = secret_number()",
];

/// What may be given for a parameter. A new host function with a new sort of parameter must be added here.
fn arguments(function: &str, parameter: &str, noun: &str) -> &'static [&'static str] {
    match (function, parameter, noun) {
        ("value_of" | "set_value", "holder", _) => &["game"],
        ("value_of" | "set_value", "name", _) => &["\"notes\""],
        ("set_value", "value", _) => &["blue.vault.cards", "[`about ${game.agents[1]}`]"],
        ("chart_column", "chart", _) => &["\"combat\""],
        ("chart_column", "inputs", _) => &["#{ attack: 3, defence: 2 }"],
        ("cell_named", ..) => &["\"a1\""],
        ("record", "name", _) => &["\"measure\""],
        ("narrate", ..) => &["|| log(`about ${blue.vault.cards[0]}`)"],
        ("openly", ..) => &["|| blue.code.max(3)"],
        ("sealed", "actors", _) => &["seats"],
        ("sealed", ..) => &["|seat| choose(seat, \"Which?\", blue.vault)"],
        ("attach", "arguments", _) => &["[]"],
        ("show", "things", _) => &["blue.vault", "game.agents[0]", "blue.hand.cards[0]", "blue.cup"],
        ("conceal", ..) => &["blue.vault", "game.agents[0]", "blue.hand.cards[0]", "blue.hand", "blue.cup"],
        ("sees" | "id_of", "thing", _) => &["blue.vault.cards[0]", "game.agents[0]"],
        ("cells_between" | "in_sight", _, "cell") => &["cell_named(\"a1\")", "cell_named(\"c2\")"],
        ("cell_on", "board", _) => &["blue.sea"],
        ("cell_on", "name", _) => &["\"a1\""],
        ("relative", "way", _) => &["\"left\""],
        ("choose_kept" | "choose_payment", "who" | "holder", _) => &["blue"],
        ("choose_move", "cells", _) => &["|agent| [cell_named(\"c2\")]"],
        ("gain" | "pay" | "can_pay" | "payments", "holder", _) => &["blue"],
        ("occupied" | "frontier" | "touches" | "neighbours" | "groups", "cells", _) => &["blue.sea", "game.cells"],
        (_, "blocks", _) => &["|cell| !cell.is_empty"],
        (_, "joins", _) => &["|from, to| to.is_empty"],
        (_, "going", _) => &["#{ avoid: |cell| !cell.is_empty }", "#{ crossing: #{ river: 1 } }"],
        (_, "movers" | "stack", _) => &["game.agents", "pieces(\"pawn\")"],
        (_, "dice", _) => &["blue.cup"],
        (_, "amounts", _) => &["\"1 wood\""],
        (_, "cost" | "less", _) => &["\"1 wood\"", "\"2 any\""],
        (_, "stock", _) => &["\"goods\""],
        (_, "region", _) => &["\"left\""],
        (_, "feature" | "wall", _) => &["\"river\""],
        (_, "team", _) => &["\"spies\""],
        (_, "card", _) | (_, _, "card") => CARDS,
        (_, _, "zone") => ZONES,
        (_, _, "piece") => PIECES,
        (_, _, "cell") => &["cell_named(\"a1\")", "cell_named(\"b2\")", "blue.sea[1]"],
        (_, _, "game") => &["game"],
        (_, _, "chance") => &["chance(\"1d6 < 3\", #{})"],
        (_, _, "function") => &["|card| card.power", "|card| card.power > 1"],
        (_, "seat" | "seats" | "who" | "owner" | "holder" | "actor", _) => SEATS,
        (_, "cards" | "things", _) => HIDDEN_CARDS,
        (_, "choices", _) => CHOICES,
        (_, "text" | "why" | "label" | "footnote" | "one" | "many", _) => TEXTS,
        (_, "unwanted" | "target", _) => CARDS,
        (
            _,
            "how_many" | "seconds" | "count" | "steps" | "number" | "by" | "wanted" | "row" | "column" | "points",
            _,
        ) => &["1", "2"],
        (_, "settings", _) => &["#{ topic: `on ${blue.vault.cards[0]}` }", "#{ pass: \"Pass\" }"],
        (_, "name", _) => &["\"power\""],
        (_, "field", _) => &["\"row\""],
        (_, "value", _) => &["\"speed\""],
        (_, "id", _) => &["\"ace\""],
        (_, "kind", _) => &["\"spy\"", "\"pawn\""],
        (_, "link", _) => &["\"east\""],
        (_, "notation", _) => &["\"2d6\""],
        (_, "numbers" | "inputs", _) => &["#{}"],
        (_, "chart", _) => &["\"weather\""],
        (_, "results", _) => &["\"rain\""],
        (_, "event", _) => &["\"auction\""],
        (_, "batch", _) => &["[#{ pot: 0 }, #{ pot: 1 }]"],
        (_, "pairs", _) => &["[[\"auction\", #{ pot: 0 }]]"],
        (_, "terms", _) => &["#{ label: `from ${blue.vault.cards[0]}` }", "#{ until_leaves: blue.hand.cards[0] }"],
        (_, "fields", _) => &["#{ pot: 0 }"],
        (_, "change", _) => &["#{ add: 1, lasts: \"game\", label: `from ${blue.vault.cards[0]}` }"],
        (_, "effect", _) => &["\"charm\""],
        (_, "lasts", _) => &["\"game\""],
        (_, "phase", _) => &["\"game\""],
        (_, "verb", _) => &["\"attack\""],
        _ => panic!("no argument is known for `{parameter}` of `{function}`"),
    }
}

fn any(options: &[&'static str], luck: &mut Random) -> &'static str {
    luck.pick(options).expect("there is an option")
}

fn written(call: &HostCall, luck: &mut Random) -> String {
    let given = call.parameters.iter().map(|(name, noun)| any(arguments(call.name, name, noun), luck));
    let given = given.collect::<Vec<_>>().join(", ");
    if call.is_property { format!("{given}.{}", call.name) } else { format!("{}({given})", call.name) }
}

/// A game with a step for each call. Red answers at the start of each, so that it may then try to undo.
pub(super) fn generate(calls: &[&HostCall], luck: &mut Random) -> Content {
    let secret = any(SECRETS, luck);
    // While an effect has a secret argument, little can be undone.
    let curse = if secret == "game.hex" || luck.one_in(4) { "cast_curse();" } else { "" };
    let mut steps = vec![format!("hide_things(); {curse} keep(blue.vault.cards[2]);")];
    steps.push("confirm(red, \"Go on?\"); game.guess = blue.hand.count;".into());
    for call in calls {
        let (written, name) = (written(call, luck), call.name);
        let tried = format!("try {{ keep({written}); blue.{WORKED}.push(\"{name}\"); }} catch {{}}");
        steps.push(format!("confirm(red, \"Go on?\"); {tried}"));
    }
    steps.push(format!("try {{ {}; }} catch {{}} confirm(red, \"Go on?\");", any(WRITES, luck)));
    let opening = if secret == "unstored" { "let unstored = secret_number();" } else { "" };
    steps.push(format!(
        "{opening}
         game.guess = choose(red, \"{GUESS}\", 1..=3);
         let secret = {secret};
         log(`It is ${{secret}}`);
         confirm(red, \"Done?\");
         end_game(if secret == game.guess {{ red }} else {{ blue }}, \"guessed\");"
    ));
    let functions: String = steps
        .iter()
        .zip(0..)
        .map(|(step, number)| format!("fn step{number}() {{ let red = seats[0]; let blue = seats[1]; {step} }}\n"))
        .collect();
    let listed: Vec<String> = (0..steps.len()).map(|number| format!("{{ run = \"step{number}\" }}")).collect();
    let phases = format!("[phases.game]\nsteps = [{}]", listed.join(", "));
    let files = [
        ("game.toml", include_str!("game.toml")),
        ("phases.toml", &phases),
        ("scripts/rules.rhai", include_str!("rules.rhai")),
        ("scripts/steps.rhai", &functions),
    ];
    Content::from_files("generated", files)
}
