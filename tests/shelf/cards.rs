use serde_json::json;
use turnwright::{Bot, Study, Viewer};

use super::{passes, playing};
use crate::support::{Desk, load, small_game, start};

const STEP: &str = "[phases.game]\nsteps = [{ run = 'play_it' }]";

#[test]
fn a_supply_stacks_its_cards_and_knows_what_has_run_out() {
    let toml = format!(
        "card_zone = 'supply'\n[zones]\nsupply = {{ seen_by = 'all', stacks = true }}\nbin = {{ seen_by = 'all' }}\n\
         [cards]\ncorn = {{ copies = 3 }}\nsalt = {{ copies = 1 }}\nwool = {{ copies = 2 }}\nsilk = {{ copies = 0 }}\n{STEP}"
    );
    let script = r#"fn play_it() {
        move(pile(game.supply, "salt") + [game.supply.cards[0]], game.bin);
        move(pile(game.bin, "corn"), game.supply);
        choose(seats[0], `${listed(game.supply.piles)}; not ${listed(game.supply.empty_piles)}`, game.supply);
    }"#;
    let game = start(small_game(&toml, script), 0);
    let (prompt, supply) = (game.prompt(0).unwrap(), json!(game.view(Viewer::Spectator).unwrap().table.zones[0]));
    assert_eq!((prompt.text.as_str(), prompt.choices.len()), ("Corn and Wool; not salt", 2));
    assert_eq!(
        supply["cards"].as_array().unwrap().iter().map(|card| &card["id"]).collect::<Vec<_>>(),
        ["corn", "corn", "corn", "wool", "wool"]
    );
    assert_eq!(supply["empty_piles"], json!([{ "id": "salt", "name": "Salt", "count": 0 }]));
}

/// Each seat's deck takes two cards unseen from a box of six.
fn decks(known_to: &str) -> String {
    format!(
        "card_zone = 'box'\n[zones]\nbox = {{ seen_by = 'nobody', shuffled = true }}\ndeck = {{ per = 'seat', seen_by = 'nobody', {known_to} }}\n\
         [card_fields]\ncoins = {{}}\n[cards]\ngold = {{ copies = 3, coins = 3 }}\nlead = {{ copies = 3, coins = 0 }}\n"
    )
}

const COUNTING: &str = r#"fn deal() { for seat in seats { draw(game.box, seat.deck, 2); shuffle(seat.deck); } }
fn play_it() {
    deal();
    let guess = choose(seats[0], "How much gold?", 0..=2);
    end_game(if guess == count(seats[0].deck, "id", "gold") { seats[0] } else { seats[1] }, "counted");
}"#;

#[test]
fn an_owner_is_shown_what_is_in_its_deck_and_not_the_order() {
    let game = start(small_game(&(decks("known_to = 'owner'") + STEP), COUNTING), 3);
    let deck = |viewer, seat: usize| game.view(viewer).unwrap().seats[seat].zones[0].clone();
    assert_eq!(deck(Viewer::Seat(0), 0).contents.iter().map(|card| card.count).sum::<usize>(), 2);
    assert!(deck(Viewer::Seat(0), 0).cards.iter().all(|card| card.id.is_none()));
    assert_eq!((deck(Viewer::Seat(0), 1).contents, deck(Viewer::Spectator, 0).contents), (vec![], vec![]));
}

fn with_bot(reckoning: &str) -> Desk {
    let desk = playing(2, &decks("known_to = 'owner'"), COUNTING);
    desk.write("g/bots/scripted.rhai", format!("fn bot_scripted(me, question) {{ {reckoning} }}"));
    desk
}

#[test]
fn a_bot_may_count_its_own_deck_and_no_more() {
    for reckoning in [
        r#"count(me.deck, "id", "gold")"#,
        r#"total(me.deck, "coins") / 3"#,
        r#"tally(me.deck, "id").get("gold") ?? 0"#,
    ] {
        let report = with_bot(reckoning).run("sim g --games 20 --bots scripted --json").ok().json();
        assert_eq!(report["seats"][0]["wins"], 20, "{reckoning}");
    }
    for peek in [
        r#"count(me.rival.deck, "id", "gold")"#,
        "me.deck.cards.len()",
        r#"having(me.deck, "id", "gold").len()"#,
        "me.deck.piles.len()",
    ] {
        let report = with_bot(peek).run("sim g --games 1 --bots scripted --json").json();
        assert!(
            report["failures"][0]["message"].as_str().unwrap().contains("may not read what its seat cannot see"),
            "{peek}"
        );
    }
}

#[test]
fn the_search_keeps_to_what_its_deck_is_known_to_hold() {
    let rate = |known_to| {
        let rules = load(small_game(&(decks(known_to) + STEP), COUNTING));
        Study::new(&rules, 40).bots(vec![Bot::named(&rules, "search:24").unwrap()]).run().unwrap().seats[0].win_rate
    };
    assert_eq!(rate("known_to = 'owner'"), 1.0);
    assert!(rate("") < 0.85);
}

const TRICK: &str = "card_zone = 'hand'\n[zones]\nhand = { per = 'seat', seen_by = 'owner' }\n\
    trick = { seen_by = 'all', trick = true }\ntaken = { seen_by = 'all' }\n[cards]\nace = {}\ntwo = {}\n";

#[test]
fn a_trick_remembers_who_played_each_card_until_it_is_taken() {
    let script = r#"fn play_it() {
        for seat in [seats[1], seats[0]] { move(seat.hand.cards[0], game.trick); }
        let card = choose(seats[0], "Which wins?", game.trick);
        let winner = card.played_by;
        move(game.trick, game.taken);
        end_game(winner, `then ${card.played_by == ()}`);
    }"#;
    let mut game = start(small_game(&format!("{TRICK}{STEP}"), script), 0);
    let players: Vec<_> =
        game.view(Viewer::Spectator).unwrap().table.zones[0].cards.iter().map(|card| card.played_by).collect();
    assert_eq!(players, [Some(1), Some(0)]);
    game.answer(0, "ace#2").unwrap();
    assert_eq!(json!(game.outcome()), json!({ "winners": [0], "reason": "then true", "capped": false }));
}

#[test]
fn a_test_can_say_who_played_a_card() {
    let desk = playing(2, TRICK, r#"fn play_it() { end_game(game.trick.top.played_by, "top"); }"#);
    passes(&desk, "given = { 'game.trick' = ['ace by seat1', 'two by seat0'] }\nwinners = [1]");
}

#[test]
fn only_a_pile_that_has_been_in_the_supply_can_run_out() {
    let desk = super::game(
        "[zones.supply]\nseen_by = 'all'\nstacks = true\n[cards]\ncorn = { copies = 2 }\nsalt = { copies = 2 }",
    );
    let script = r#"move(pile(game.deck, "salt"), game.supply); let before = game.supply.empty_piles;
        move(game.supply, game.deck); [before, game.supply.empty_piles, tally(game.deck, "name")]"#;
    assert_eq!(desk.result_of(script), json!([[], ["salt"], { "Corn": 2, "Salt": 2 }]));
}
