//! When hooks run, and when effects end.

use serde_json::json;

use crate::support::{Desk, assert_problems};

const TABLE: &str = "[values.seat]\ngold = 0\n[values.table]\nran = ''\n\
                     [values.card]\npower = { base = 2 }\nwounds = { start = 0, lasts = 'in play' }\nscars = 0\n\
                     [zones.grave]\nseen_by = 'all'\n[zones.hand]\nper = 'seat'\nseen_by = 'owner'\n\
                     [zones.field]\nper = 'seat'\nseen_by = 'all'\nin_play = true\n[cards.goat]\ncopies = 0\n";
const DIES: &str = "[events.dies]\nfields = ['who']\nrun = 'move(event.who, game.grave)'\n";
const ARMS: &str = "[cards.rage]\nbefore.hit = 'event.amount *= 2'\n[cards.helm]\nbefore.hit = 'event.amount -= 2'\n";

fn game(sections: &str) -> Desk {
    Desk::with_bare_game(&format!("{TABLE}{sections}"))
}

/// With a step before the end.
fn playing(sections: &str, step: &str) -> Desk {
    let desk = game(sections);
    desk.edit("g/game.toml", "steps = [", &format!("steps = [{step}, "));
    desk
}

fn trace(desk: &Desk, script: &str) -> Vec<String> {
    let log = desk.write("try.rhai", script).run("run try.rhai --game g --trace").ok().stderr;
    log.lines().filter_map(|line| Some(line.strip_prefix("trace: ")?.to_owned())).collect()
}

const HIT_EACH: &str = r#"seats.map(|seat| {
    create_card("helm", seat.field);
    create_card("rage", seat.rival.field);
    let amount = emit("hit", #{ amount: 3, target: seat }).amount;
    for each in seats { move(each.field, game.grave); }
    amount
})"#;

#[test]
fn priorities_and_the_active_seat_remove_the_bias_of_the_listed_order() {
    let amounts = |keys: &str, arms: &str| {
        game(&format!("[events.hit]\nfields = ['amount', 'target']\n{keys}\n{arms}")).result_of(HIT_EACH)
    };
    assert_eq!(amounts("", ARMS), json!([2, 4]));
    assert_eq!(
        amounts("", &ARMS.replace("'event.amount *= 2'", "{ run = 'event.amount *= 2', priority = 1 }")),
        json!([4, 4])
    );
    assert_eq!(amounts("order = 'active-first'\nactive = 'event.target'", ARMS), json!([2, 2]));
    assert_eq!(amounts("order = 'active-last'\nactive = 'event.target'", ARMS), json!([4, 4]));
}

#[test]
fn the_order_starts_from_whoever_has_the_turn() {
    let sections = "[events.dawn]\n[cards.bell]\nafter.dawn = 'game.ran += owner.index'\n\
                    [effects.sun]\nalways = true\nafter.dawn = 'game.ran += \" \"'";
    let steps = r#"{ run = 'for seat in seats { create_card("bell", seat.field); }' }, { kind = 'in-turn', run = 'emit("dawn")' }"#;
    for (order, ran) in [("listed", " 012 012 012"), ("active-first", " 012 120 201"), ("active-last", " 210 021 102")]
    {
        let desk = playing(sections, steps);
        desk.edit("g/game.toml", "players = 2", &format!("players = 3\nhook_order = '{order}'")).edit(
            "g/game.toml",
            "\"done\"",
            "game.ran",
        );
        assert_eq!(desk.run("play g --seats random,random,random --json").ok().json()["reason"], ran);
    }
}

#[test]
fn the_affected_player_orders_what_all_can_see() {
    let sections = format!(
        "[events.hit]\nfields = ['amount', 'target']\nchosen_by = 'event.target'\n{ARMS}\
         [cards.charm]\ncopies = 0\nwhile_in = 'hand'\nbefore.hit = 'event.amount += 0'\n\
         [cards.wall]\nbefore.hit = {{ when = 'event.amount > 99', run = 'cancel(event)' }}"
    );
    let tests = r#"[defaults]
        given = { "seat0.field" = ["rage", "wall"], "seat1.field" = ["helm", "helm"], "seat0.hand" = ["charm"] }
        call = 'seat1.gold = emit("hit", #{ amount: 9, target: seat1 }).amount'
        [[test]]
        name = "both helms first"
        steps = [{ seat = 1, choices = ["rage", "helm"], cannot_see = ["charm"] }, { seat1 = ["helm", "helm"] }]
        expect = { "seat1.gold" = 10 }
        [[test]]
        name = "rage first, and like cards need no order"
        steps = [{ seat1 = "rage" }]
        expect = { "seat1.gold" = 14 }"#;
    game(&sections).write("g/tests/t.toml", tests).assert_scenarios_pass("g");
}

#[test]
fn each_player_can_order_their_own_and_a_save_keeps_the_answers() {
    let sections = "[events.dawn]\norder = 'active-first'\nactive = 'seats[1]'\nchosen_by = { after = 'owner' }\n\
                    [cards.a]\nafter.dawn = 'game.ran += \"a\"'\n[cards.b]\nafter.dawn = 'game.ran += \"b\"'";
    let step =
        r#"{ run = 'for seat in seats { for id in ["a", "b"] { create_card(id, seat.field); } } emit("dawn")' }"#;
    let desk = playing(sections, step);
    desk.edit("g/game.toml", "\"done\"", "game.ran");
    let answers = "{\"seat\": 1, \"choice\": \"b\"}\n{\"seat\": 0, \"choice\": \"a\"}\n";
    desk.typing("play g --seats human,human --jsonl --save s.json", answers).ok();
    assert_eq!(desk.run("replay s.json --json").ok().json()["reason"], "baab");
    desk.run("fuzz g --games 10").ok();
}

#[test]
fn cards_that_die_together_each_see_every_death() {
    let desk = game(&format!("{DIES}[cards.sexton]\nafter.dies = 'owner.gold += 1'"));
    let script = r#"
        let dying = [["sexton", 0], ["goat", 0], ["sexton", 1]].map(|pair| create_card(pair[0], seats[pair[1]].field));
        let ended = emit_together("dies", dying.map(|card| #{ who: card }));
        [seat0.gold, seat1.gold, game.grave.count, ended.len()]"#;
    assert_eq!(desk.result_of(script), json!([3, 3, 3, 3]));
}

#[test]
fn events_together_are_all_prevented_or_not_before_any_happens() {
    let sections = format!(
        "{DIES}[events.gain]\nfields = ['seat']\nrun = 'event.seat.gold += 1'\n\
         [cards.angel]\nbefore.dies = {{ when = 'event.who != card', run = 'cancel(event)' }}\nafter.gain = 'game.ran += game.grave.count'"
    );
    let script = r#"
        let angel = create_card("angel", seat0.field);
        let goat = create_card("goat", seat0.field);
        let ended = emit_together([["gain", #{ seat: seat1 }], ["dies", #{ who: angel }], ["dies", #{ who: goat }]]);
        [ended.map(|event| event.cancelled), game.ran, seat1.gold]"#;
    assert_eq!(game(&sections).result_of(script), json!([[false, false, true], "1", 1]));
}

#[test]
fn a_hook_that_looks_back_sees_its_card_leave_as_it_was() {
    let hook = "when = 'event.who == card', run = 'owner.gold += card.power + card.wounds'";
    let script = r#"
        let egg = create_card("egg", seat1.field);
        modify(egg, "power", #{ add: 30, lasts: "in play", label: "Feast" });
        egg.wounds = 400;
        emit("dies", #{ who: egg });
        emit("dies", #{ who: egg });
        [seat1.gold, egg.power, egg.wounds]"#;
    let own = game(&format!("{DIES}[cards.egg]\nafter.dies = {{ looks_back = true, {hook} }}"));
    assert_eq!(own.result_of(script), json!([432, 2, 0]));
    assert_eq!(
        game(&format!("{DIES}looks_back = true\n[cards.egg]\nafter.dies = {{ {hook} }}")).result_of(script),
        json!([432, 2, 0])
    );
    assert_eq!(game(&format!("{DIES}[cards.egg]\nafter.dies = {{ {hook} }}")).result_of(script), json!([0, 2, 0]));
    let silenced = script
        .replace("egg.wounds = 400", r#"modify(egg, "cancelled", #{ set: true, lasts: "in play", label: "Hush" })"#);
    assert_eq!(own.result_of(&silenced), json!([0, 2, 0]));
}

#[test]
fn an_attached_hook_sees_its_holder_leave_and_a_card_comes_back_new() {
    let sections = format!(
        "{DIES}looks_back = true\n[effects.rebirth]\nafter.dies = 'move(owner, seats[0].field); owner.wounds += 1'"
    );
    let script = r#"
        let goat = create_card("goat", seat0.field);
        attach(goat, "rebirth", "in play");
        goat.wounds = 5;
        [1, 2].map(|death| { emit("dies", #{ who: goat }); [seat0.field.count, goat.wounds] })"#;
    assert_eq!(game(&sections).result_of(script), json!([[1, 1], [0, 0]]));
}

#[test]
fn what_lasts_in_play_ends_when_the_card_leaves_and_not_when_it_changes_sides() {
    let script = r#"
        let goat = create_card("goat", seat0.field);
        let lord = create_card("goat", seat0.field);
        modify(goat, "power", #{ add: 10, lasts: "in play", label: "Feast" });
        modify(goat, "power", #{ add: 100, until_leaves: lord, label: "Banner" });
        modify(goat, "power", #{ add: 1000, lasts: "game", label: "Legend" });
        goat.wounds = 1;
        goat.scars = 1;
        [[goat, seat1.field], [lord, seat0.hand], [goat, game.deck]].map(|trip| {
            move(trip[0], trip[1]);
            [goat.power, goat.wounds, goat.scars]
        })"#;
    assert_eq!(game("").result_of(script), json!([[1112, 1, 1], [1012, 1, 1], [1002, 0, 1]]));
}

#[test]
fn two_shields_stop_two_hits() {
    let hits = r#"[5, 0, 5, 5].map(|amount| emit("hit", #{ amount: amount }).amount)"#;
    for (run, lasts) in [("event.amount = 0; end_effect()", "\"game\""), ("event.amount = 0", "#{ uses: 1 }")] {
        let desk = game(&format!(
            "[events.hit]\nfields = ['amount']\n[effects.ward]\nbefore.hit = {{ when = 'event.amount > 0', run = '{run}' }}"
        ));
        let attach = format!("attach(seat0, \"ward\", {lasts});");
        assert_eq!(desk.result_of(&format!("{attach} {attach} {hits}")), json!([0, 0, 0, 5]), "{run}");
    }
}

#[test]
fn a_use_is_spent_before_its_hook_can_set_it_off_again_and_the_rest_are_shown() {
    let sections = "[events.dawn]\n[effects.echo]\nafter.dawn = 'owner.gold += 1; emit(\"dawn\")'";
    assert_eq!(game(sections).result_of(r#"attach(seat0, "echo", #{ uses: 3 }); emit("dawn"); seat0.gold"#), 3);
    let desk = playing(sections, r#"{ run = 'attach(seats[0], "echo", #{ uses: 3 }); confirm(seats[0], "Go?")' }"#);
    assert!(desk.typing("play g", "1\n").ok().stdout.contains("Echo (3 left)"));
}

#[test]
fn an_effect_goes_by_its_id_too_and_once_ended_does_not_fire() {
    let desk = game(
        "[events.dawn]\n[effects.purge]\nafter.dawn = 'end_lasting(owner, \"Stipend\")'\n[effects.stipend]\nafter.dawn = 'owner.gold += 1'",
    );
    let by_id = r#"attach(seat0, "stipend", "game"); let had = has_lasting(seat0, "stipend"); end_lasting(seat0, "stipend"); emit("dawn"); [had, seat0.gold]"#;
    assert_eq!(desk.result_of(by_id), json!([true, 0]));
    let purged = r#"attach(seat0, "purge", "game"); attach(seat0, "stipend", "game"); emit("dawn"); seat0.gold"#;
    assert_eq!(desk.result_of(purged), 0);
    assert_eq!(trace(&desk, purged), ["Purge runs after `dawn`", "Stipend does not run after `dawn`: it has ended"]);
}

#[test]
fn the_trace_explains_each_hook_that_does_not_run() {
    let desk = game(&format!(
        "{DIES}[cards.sexton]\ncopies = 0\nafter.dies = '()'\n[cards.shy]\ncopies = 0\nafter.dies = {{ when = '1 > 2', run = '()' }}\n\
         [cards.angel]\ncopies = 0\nbefore.dies = 'cancel(event)'\n[cards.broom]\ncopies = 0\nafter.dies = 'move(owner.rival.field, game.grave)'\n\
         [effects.later]\nafter.dies = '()'"
    ));
    let dies = r#"emit("dies", #{ who: create_card("goat", seat0.field) })"#;
    for (script, wanted) in [
        (
            r#"emit("dies", #{ who: create_card("sexton", seat0.field) })"#.to_owned(),
            "it is in the grave by now; `looks_back`",
        ),
        (format!(r#"create_card("sexton", game.grave); {dies}"#), "it is in the grave, out of play"),
        (
            format!(r#"create_card("shy", seat0.field); {dies}"#),
            "Shy does not run after `dies`: `1 > 2` is false (g/game.toml:",
        ),
        (
            format!(r#"create_card("angel", seat0.field); create_card("angel", seat1.field); {dies}"#),
            "Angel does not run before `dies`: the event is cancelled",
        ),
        (
            format!(r#"create_card("angel", seat0.field); create_card("sexton", seat1.field); {dies}"#),
            "Sexton does not run after `dies`: the event is cancelled",
        ),
        (
            format!(r#"create_card("broom", seat0.field); create_card("sexton", seat1.field); {dies}"#),
            "an earlier hook has moved it",
        ),
        (format!(r#"attach(seat0, "later", "next turn"); {dies}"#), "it has not begun"),
    ] {
        let lines = trace(&desk, &script);
        assert!(lines.last().is_some_and(|line| line.contains(wanted)), "{wanted}: {lines:#?}");
    }
}

#[test]
fn mistakes_in_timing_are_named() {
    let check = |sections: &str| game(&format!("{DIES}{sections}")).problems("g");
    assert_problems(&check("[cards.a]\nafter.dies = { run = '()', priorty = 1 }"), &[&["did you mean `priority`?"]]);
    assert_problems(&check("[cards.a]\nbefore.dies = { run = '()', looks_back = true }"), &[&["only an `after` hook"]]);
    assert_problems(&check("active = 'seats[0]'"), &[&["give the event an `order`"]]);
    let desk = game(&format!("{DIES}[effects.idle]"));
    for (script, words) in [
        (r#"attach(seat0, "idle", "in play")"#, "name the card with `until_leaves`"),
        (r#"attach(seat0, "idle", #{ uses: 1 })"#, "`idle` has none"),
        (r#"attach(seat0, "idle", #{ usess: 1 })"#, "did you mean `uses`?"),
        ("end_effect()", "only a hook of an attached effect"),
        (r#"emit_together("dies", [1])"#, "needs a map"),
        (r#"emit_together([["dise", #{}]])"#, "did you mean `dies`?"),
    ] {
        let errors = desk.write("try.rhai", script).run("run try.rhai --game g").stderr;
        assert!(errors.contains(words), "{script}: {errors}");
    }
}

#[test]
fn a_sheet_can_give_a_hook_its_priority() {
    let desk = game("[events.hit]\nfields = ['amount', 'target']");
    desk.write("g/cards.csv", "id,before.hit,before.hit.priority\nrage,event.amount *= 2,1\nhelm,event.amount -= 2,\n");
    assert_eq!(desk.result_of(HIT_EACH), json!([4, 4]));
}

#[test]
fn a_card_that_dies_with_its_lord_is_read_as_it_last_stood() {
    let desk = game(&format!(
        "{DIES}[effects.buff]\nmodifiers = [{{ value = 'power', add = 10 }}]\n\
         [cards.lord]\nmodifiers = [{{ value = 'power', add = 100, on = 'all' }}]\n\
         [cards.bomb]\nafter.dies = {{ when = 'event.who == card', run = 'owner.gold = card.power' }}"
    ));
    let script = r#"
        let bomb = create_card("bomb", seat0.field);
        attach(bomb, "buff", "in play");
        emit_together("dies", [#{ who: create_card("lord", seat0.field) }, #{ who: bomb }]);
        [seat0.gold, bomb.power]"#;
    assert_eq!(desk.result_of(script), json!([112, 2]));
}

#[test]
fn the_hooks_of_events_together_share_one_order() {
    let sections = format!(
        "{DIES}order = 'active-first'\nchosen_by = {{ after = 'owner' }}\n\
         [cards.bomb]\nafter.dies = {{ when = 'event.who == card', run = 'game.ran += owner.index' }}"
    );
    let script =
        r#"emit_together("dies", [seat1, seat0].map(|seat| #{ who: create_card("bomb", seat.field) })); game.ran"#;
    assert_eq!(game(&sections).result_of(script), "01");
}
