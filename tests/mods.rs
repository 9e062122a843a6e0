//! Mods that meet.

use serde_json::json;

use crate::support::{Desk, assert_problems};

const GAME: &str = "[options.laps]\ndefault = 3\n[effects.glow]\n[effects.hum]\n[cards.lamp]\neffect = 'glow'\ntext = 'Lit.'\n\
                    [cards.rope]\n[charts.luck]\nroll = 'd6'\nrows = { '1-5' = 0, '6' = 1 }";
const BOTH: &str = "g --mod one --mod two";

fn with_mods(one: &str, two: &str) -> Desk {
    let desk = Desk::with_bare_game(GAME);
    desk.write("g/scripts/a.rhai", "fn reward() { 1 }");
    for (id, rest) in [("one", one), ("two", two)] {
        desk.write(&format!("{id}/mod.toml"), format!("[mod]\nid = '{id}'\n{rest}"));
    }
    desk
}

#[test]
fn a_change_that_undoes_another_names_both_mods() {
    for (one, two) in [
        ("[set]\n'charts.luck.rows.6' = 9", "[set]\n'charts.luck.rows' = { '1-6' = 0 }"),
        ("[set]\n'charts.luck.rows' = { '1-5' = 0, '6' = 2 }", "[set]\n'charts.luck.rows.6' = 9"),
        ("[set]\n'cards.lamp.copies' = 2", "[set]\n'cards.lamp' = { copies = 3 }"),
        ("[set]\ncards.lamp.copies = 2", "[set]\n'cards.\"lamp\".copies' = 3"),
        ("[set]\n'cards.lamp.copies' = 2", "remove = ['cards.lamp']"),
        ("[append]\n'cards.lamp.effect' = 'hum'", "[set]\n'cards.lamp.effect' = 'glow'"),
        ("[insert_before]\n'phases.game.steps.1' = { run = '()' }", "[set]\n'phases.game.steps' = []"),
        ("[set]\n'phases.game.steps.1.when' = 'true'", "remove = ['phases.game.steps.end']"),
        ("[cards.lamp]\ncopies = 2", "remove = ['cards.lamp']"),
        ("[cards.bell]\ntext = 'Ding.'", "[cards.bell]\ncopies = 3"),
        ("[cards.bell]", "remove = ['cards.bell']"),
        ("remove = ['cards.lamp.text']", "[set]\n'cards.lamp' = { text = 'Back.' }"),
        ("remove = ['cards.lamp']", "[cards.lamp]"),
        ("[set]\nlaps = 4", "[set]\n'options.laps' = 5"),
        ("[set]\n'options.laps.default' = 4", "[set]\nlaps = 5"),
        ("[set]\nlaps = 4", "remove = ['options.laps']"),
    ] {
        assert_problems(
            &with_mods(one, two).problems(BOTH),
            &[&["warning", "the mod `two`", "the mod `one`", "one/mod.toml:"]],
        );
    }
}

#[test]
fn changes_that_both_stand_are_no_clash() {
    for (one, two) in [
        ("[set]\n'cards.lamp.copies' = 2", "[set]\n'cards.lamp.text' = 'Dim.'"),
        ("[append]\n'cards.lamp.effect' = 'hum'", "[append]\n'cards.lamp.effect' = 'glow'"),
        ("[cards.bell]\ncopies = 1", "requires = ['one']\n[set]\n'cards.bell.copies' = 2"),
        ("remove = ['cards.lamp']\n[cards.lamp]", "[cards.bell]"),
    ] {
        assert_problems(&with_mods(one, two).problems(&format!("{BOTH} --set cards.lamp.copies=5")), &[]);
    }
}

#[test]
fn an_override_that_drops_another_is_warned_of() {
    let desk = with_mods("overrides = ['reward']", "overrides = ['reward']");
    desk.write("one/scripts/a.rhai", "fn reward() { 2 }");
    assert_problems(&desk.problems(BOTH), &[&["warning", "no script here defines it"]]);
    desk.write("two/scripts/a.rhai", "fn reward() { 3 }");
    assert_problems(
        &desk.problems(BOTH),
        &[&["warning", "the mod `two` overrides `reward`", "the mod `one`", "base::reward"]],
    );
    for keeping in [
        "fn reward() { base::reward(); 3 }",
        "fn reward() { old() + 1 } fn old() { [1].map(|n| n + base::reward())[0] }",
    ] {
        assert_problems(&desk.write("two/scripts/a.rhai", keeping).problems(BOTH), &[]);
    }
}

#[test]
fn what_is_missing_is_traced_to_the_mod_that_removed_it() {
    let check = |one, two| with_mods(one, two).problems(BOTH);
    let removal = "remove = ['cards.lamp']";
    assert_problems(
        &check(removal, "[set]\n'cards.lamp.copies' = 3"),
        &[&["error", "the mod `one` removes it", "one/mod.toml:3"]],
    );
    assert_problems(&check(removal, removal), &[&["warning", "the mod `one` removes it"]]);
    assert_problems(&check("remove = ['options.laps']", "[set]\nlaps = 1"), &[&["error", "the mod `one` removes it"]]);
    assert_problems(
        &check("remove = ['effects.hum']", "[cards.bell]\neffect = 'hum'"),
        &[&["no effect `hum`", "the mod `one` removes `effects.hum`"]],
    );
    let rows = "[set]\n'charts.luck.rows' = { '1-6' = 0 }";
    assert_problems(
        &check(rows, "[set]\n'charts.luck.rows.6' = 1"),
        &[&["error", "the mod `one` replaces `charts.luck.rows`"]],
    );
    let desk = with_mods(removal, "");
    desk.write("two/scripts/a.rhai", "fn light() { create_card(\"lamp\", game.deck) }");
    assert_problems(&desk.problems(BOTH), &[&["lamp", "the mod `one` removes `cards.lamp`"]]);
}

#[test]
fn a_mod_may_ask_to_follow_another_that_it_does_not_need() {
    let desk = with_mods("", "after = ['one']");
    assert_problems(&desk.problems("g --mod two"), &[]);
    assert_problems(&desk.problems(BOTH), &[]);
    assert_problems(&desk.problems("g --mod two --mod one"), &[&["error", "must come after `one`"]]);
}

#[test]
fn show_names_every_mod_that_touched_a_value() {
    let one = "[set]\nlaps = 4\n'charts.luck.rows.6' = 9\n[append]\n'cards.lamp.effect' = 'hum'";
    let two = "remove = ['cards.rope']\n[set]\nlaps = 5\n'effects.glow.label' = 'Shine'\n'phases.game.label' = 'Go'";
    let desk = with_mods(one, two);
    let show = |topic: &str| desk.run(&format!("show g {topic} --mod one --mod two --set laps=6")).ok();
    let authors = |topic: &str| {
        let changes = show(&format!("{topic} --json")).json()[0]["changes"].clone();
        changes.as_array().unwrap().iter().map(|change| change["mod"].clone()).collect::<serde_json::Value>()
    };
    assert_eq!(
        [authors("cards"), authors("options"), authors("charts")],
        [json!(["one", "two"]), json!(["one", "two", null]), json!(["one"])]
    );
    assert!(show("cards").stdout.contains("one appends to cards.lamp.effect  [one/mod.toml:7]"));
    assert!(show("flow").stdout.contains("two sets phases.game.label"));
    assert!(show("mods").stdout.contains("two removes cards.rope  [two/mod.toml:3]"));
}

#[test]
fn a_mod_starts_from_a_card_as_it_stands() {
    for game in ["athletes", "arena-maximus", "chimera", "whist"] {
        let desk = Desk::new();
        let cards = |mods: &str| {
            let mut cards = desk.run(&format!("show {game} cards --json{mods}")).ok().json();
            for card in cards.as_array_mut().unwrap() {
                card.as_object_mut().unwrap().retain(|key, _| key != "origins" && key != "changes");
            }
            cards
        };
        let (before, test) = (cards(""), format!("test {game} --mod m --only card.toml"));
        let last = before.as_array().unwrap().last().unwrap();
        desk.run(&format!("new m --mod-of {game} --card {}", last["id"].as_str().unwrap())).ok();
        assert_eq!(cards(" --mod m"), before, "{game}");
        assert!(desk.run(&test).ok().stdout.contains("1 passed"), "{game}");
        desk.edit("m/mod.toml", ".name\" = \"", ".name\" = \"New ");
        assert_eq!(desk.run(&test).code, 1, "{game}: the test notices a change");
    }
    let output = Desk::with_starter().run("new m --mod-of g --card gaint");
    assert!(output.code == 2 && output.stderr.contains("did you mean `giant`?"), "{}", output.stderr);
}

#[test]
fn a_change_that_comes_to_nothing_is_warned_of() {
    let desk = with_mods("[set]\nlaps = 4", "overrides = ['reward']\n[set]\n'options.laps.default' = 7");
    desk.write("two/scripts/a.rhai", "fn reward(seat) { 3 }");
    assert_problems(
        &desk.problems(BOTH),
        &[&["the value from the mod `one` stands"], &["overrides nothing", "takes 0"]],
    );
}

#[test]
fn a_folder_that_a_game_s_own_mod_hides_is_told_of() {
    let desk = Desk::with_starter();
    desk.run("new g/mods/m --mod-of g").ok();
    assert!(desk.run("new m --mod-of g").ok().stdout.contains("--mod ./m"));
    assert!(desk.run("check g --mod m").ok().stderr.contains("--mod ./m"));
    assert_eq!(desk.run("check g --mod ./m --set options.points_to_win.default=7").ok().stderr, "");
}
