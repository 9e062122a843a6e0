use serde_json::json;
use turnwright::Viewer;

use super::{error_of, game, names, passes, playing};
use crate::support::{Desk, assert_problems, choices, small_game, start};

fn stock(keys: &str) -> String {
    format!(
        "resources = ['wood', 'stone', 'iron_ore', 'gold']\n[values.seat]\ngoods = {{ type = 'resources', {keys} }}\n"
    )
}

fn with_cost(cost: &str) -> Desk {
    let desk = game(&format!("{}[card_fields]\ncost = {{ type = 'cost' }}", stock("start = ''")));
    desk.write("g/cards.csv", format!("name,cost\nHut,\"{cost}\"\n"));
    desk
}

#[test]
fn a_cost_reads_alike_however_it_is_written() {
    for (wanted, ways) in [
        (
            "2 wood, 1 stone",
            &[
                "2 wood + stone",
                "wood x2; Stone 1",
                "2 woods and a stone",
                "2x Wood 1x Stone",
                "stone, wood, wood.",
                "wood: 2\nstone: 1",
                "2wood,1stone",
            ][..],
        ),
        ("3 iron ore", &["3 Iron Ore", "3 iron_ore"]),
        ("1 gold, 2 wood/stone", &["2 wood or stone, gold", "2 stone/wood & 1 gold"]),
        ("2 any", &["2 of any", "any 2"]),
        ("nothing", &["", "-", "Free", "0"]),
    ] {
        for written in ways {
            assert_eq!(with_cost(written).result_of("amounts(game.deck.top.cost)"), wanted, "{written}");
        }
    }
}

#[test]
fn a_cost_that_cannot_be_read_is_named_with_its_cell() {
    for (written, words) in [
        ("2 wod", "did you mean `wood`"),
        ("2", "each number needs a resource"),
        ("-1 wood", "`-` has no place"),
        ("1.5 wood", "`.` has no place"),
        ("2 wood or 3 stone", "one number for all"),
        ("99999999999999999999 wood", "at most 1000000000"),
    ] {
        assert_problems(&with_cost(written).problems("g"), &[&["cards.csv", "row 2, column B", words]]);
    }
}

#[test]
fn a_count_can_be_read_and_changed_but_not_below_nothing() {
    let desk = game(&stock("start = { wood = 2 }"));
    let script =
        r#"seat0.goods.stone += 3; gain(seat0, "gold"); pay(seat0, #{ wood: 1 }); [seat0.goods, seat1.goods.stone]"#;
    assert_eq!(desk.result_of(script), json!([{ "gold": 1, "iron_ore": 0, "stone": 3, "wood": 1 }, 0]));
    assert!(error_of(&desk, "seat0.goods.wood -= 3").contains("an amount cannot be -1"));
    assert!(error_of(&desk, "seat0.goods = #{ wod: 1 }").contains("did you mean `wood`"));
    assert!(error_of(&desk, r#"pay(seat0, "3 wood")"#).contains("not enough to pay 3 wood"));
    assert!(error_of(&desk, r#"gain(seat0, "1 any")"#).contains("cannot leave a choice"));
}

#[test]
fn the_ways_to_pay_are_those_that_trying_every_unit_finds() {
    let desk = game(&stock("wild = 'gold'"));
    let script = r#"
        fn spend(goods, needs, paid) {
            if needs.is_empty() { return [amounts(paid)]; }
            let found = [];
            for name in needs.pop() + ["gold"] {
                if goods[name] > paid[name] { let more = paid; more[name] += 1; found += spend(goods, needs, more); }
            }
            found
        }
        let wrong = [];
        let needs = [["wood"], ["wood", "stone"], ["stone", "iron_ore"], ["stone", "iron_ore"]];
        for held in 0..81 {
            seat0.goods = #{ wood: held % 3, stone: held / 3 % 3, iron_ore: held / 9 % 3, gold: held / 27 };
            let cost = "wood, wood/stone, 2 stone/iron ore";
            let wanted = spend(seat0.goods, needs, seat1.goods);
            wanted.sort();
            wanted.dedup();
            let found = payments(seat0, cost).map(|paid| amounts(paid));
            found.sort();
            if found != wanted || can_pay(seat0, cost) == wanted.is_empty() { wrong.push([seat0.goods, found, wanted]); }
        }
        wrong"#;
    assert_eq!(desk.result_of(script), json!([]));
}

#[test]
fn pay_spares_what_is_wild_and_will_not_choose() {
    let desk = game(&stock("start = '1 wood, 1 stone, 2 gold', wild = ['gold']"));
    let left = |cost: &str| desk.result_of(&format!("pay(seat0, \"{cost}\"); amounts(seat0.goods)"));
    assert_eq!(left("wood"), "1 stone, 2 gold");
    assert_eq!(left("2 wood"), "1 stone, 1 gold");
    assert_eq!(left("stone, 1 any"), "2 gold");
    assert!(error_of(&desk, r#"pay(seat0, "1 any")"#).contains("use `choose_payment`"));
}

#[test]
fn a_cost_with_too_many_ways_is_refused_but_can_be_tested() {
    let desk = game(&stock("start = '900 wood, 900 stone, 900 iron ore, 900 gold'"));
    assert_eq!(desk.result_of(r#"can_pay(seat0, "3000 any")"#), true);
    assert!(error_of(&desk, r#"payments(seat0, "900 any")"#).contains("more than 10000 ways"));
}

#[test]
fn a_second_stock_goes_by_its_resources_or_its_name() {
    let more = "mana = { type = 'resources', one_of = ['fire'] }\nreserve = { type = 'resources' }";
    let script = r#"gain(seat0, "2 fire"); gain(seat0, "reserve", "wood"); [seat0.mana, seat0.goods, seat0.reserve].map(|held| amounts(held))"#;
    assert_eq!(names(&game(&(stock("start = ''") + more)), script), "2 fire nothing 1 wood");
}

const PAYING: &str =
    r#"fn play_it() { choose_payment(seats[0], "Pay.", "2 wood/stone"); confirm(seats[1], "Seen?"); }"#;

#[test]
fn a_payment_is_asked_for_unless_everybody_can_see_that_there_is_one_way() {
    let begin = |keys| start(small_game(&(stock(keys) + "[phases.game]\nsteps = [{ run = 'play_it' }]"), PAYING), 0);
    let mut game = begin("start = '2 wood, 1 stone'");
    assert_eq!(choices(&game, 0), ["2 wood", "1 wood, 1 stone"]);
    game.answer(0, "1 wood, 1 stone").unwrap();
    assert_eq!(game.log(Viewer::Seat(1)).last().unwrap().text, "Red: Goods -1 wood, -1 stone");
    assert_eq!(choices(&begin("start = '2 wood'"), 1), ["yes", "no"]);
    assert_eq!(choices(&begin("start = '2 wood', seen_by = 'owner'"), 0), ["2 wood"]);
}

#[test]
fn a_test_gives_and_expects_amounts_as_text() {
    let desk = playing(2, &stock("start = ''"), PAYING);
    passes(&desk, "given = { 'seat0.goods' = '3 stone, 1 gold' }\nexpect = { 'seat0.goods' = 'gold, stone' }");
    desk.edit("g/tests/one.toml", "gold, stone", "gold");
    assert!(desk.run("test g").stdout.contains("actual: \"1 stone, 1 gold\""));
}

#[test]
fn check_reads_the_amounts_in_a_script() {
    let desk = game(&stock("start = ''"));
    desk.write("g/scripts/a.rhai", r#"fn f(seat) { pay(seat, "2 stoen"); seat.goods.wood + seat.goods.wod }"#);
    assert_problems(&desk.problems("g"), &[&["no resource `stoen`", "`stone`"], &["a property `wod`", "`wood`"]]);
}

#[test]
fn a_value_may_be_a_map_and_the_log_tells_what_changed() {
    let toml = "[values.table]\nprices = { start = { corn = 1, salt = 2 } }\nowed = { type = 'map' }\n[phases.game]\nsteps = [{ run = 'f' }]";
    let script = r#"fn f() { game.prices.corn += 4; game.owed["Ann"] = seats[1]; game.prices.remove("salt"); confirm(seats[0], "Seen?"); }"#;
    let game = start(small_game(toml, script), 0);
    let log: Vec<String> = game.log(Viewer::Spectator).into_iter().map(|line| line.text).collect();
    assert_eq!(log, ["Prices: corn → 5", "Owed: Ann → Blue", "Prices: salt is gone"]);
    assert_eq!(game.view(Viewer::Spectator).unwrap().table.values[0].value, json!({ "corn": 5 }));
}

#[test]
fn amounts_add_and_subtract_resource_by_resource() {
    let desk = with_cost("2 wood, 1 any");
    for (script, wanted) in [
        (r#"gain(seat0, "2 wood, 1 gold"); seat0.goods += #{ wood: 1 }; seat0.goods"#, "3 wood, 1 gold"),
        (r#"gain(seat0, "2 wood"); gain(seat1, "1 wood"); seat0.goods -= seat1.goods; seat0.goods"#, "1 wood"),
        (r#"gain(seat0, "2 wood"); #{ stone: 1 } + seat0.goods + seat0.goods"#, "4 wood, 1 stone"),
        ("let cost = discounted(\"2 wood, 1 any\", \"\"); cost + cost", "4 wood, 2 any"),
        (r#"discounted("2 wood, 1 stone, 2 any", "3 wood")"#, "1 stone, 1 any"),
        (r#"discounted("2 wood/stone, 1 any", "1 wood, 5 gold")"#, "1 wood/stone"),
    ] {
        assert_eq!(desk.result_of(&format!("amounts({{ {script} }})")), wanted, "{script}");
    }
    assert_eq!(desk.result_of("#{ wood: 2 } + #{ wood: 1 }"), json!({ "wood": 1 }), "other maps are merged");
}

#[test]
fn a_mistake_with_amounts_is_an_error_that_names_it() {
    let desk = with_cost("2 wood");
    for (script, words) in [
        ("seat0.goods.wod += 1", "no `wod`"),
        ("seat0.goods -= #{ wood: 1 }", "cannot be -1"),
        (r#"seat0.goods += "2 wood""#, "use `gain`"),
        (r#"discounted("2 wood", "1 any")"#, "cannot leave a choice"),
        ("seat0.goods > 2", "`can_pay`"),
        (r#"choose_payment(seat0, "Pay", "9 wood")"#, "not enough to pay 9 wood"),
    ] {
        let error = error_of(&desk, script);
        assert!(error.contains(words), "{script}: {error}");
    }
    assert!(desk.run("check g --set cards.hut.cost.wood=1").stderr.contains("set it whole"));
}

#[test]
fn a_plural_may_end_in_ies() {
    let desk = game("resources = ['ruby']\n[values.seat]\ngems = { type = 'resources', start = '2 Rubies' }");
    assert_eq!(desk.result_of("seat0.gems.ruby"), 2);
}

#[test]
fn robbing_a_secret_stock_is_no_leak() {
    let script = r#"fn play_it() {
        for seat in seats { gain(seat, choose(seat, "Take?", ["wood", "2 wood", "wood, stone"])); }
    }
    fn rob() {
        let loot = pick(game.resources.filter(|good| seats[1].goods[good] > 0), "loot");
        pay(seats[1], loot);
        gain(seats[0], loot);
        confirm(seats[0], "Happy?");
        end_game([], "robbed");
    }"#;
    let desk = playing(2, &stock("seen_by = 'owner'"), script);
    desk.edit("g/game.toml", "{ run = 'play_it' }", "{ run = 'play_it' }, { run = 'rob' }");
    assert_eq!(desk.run("fuzz g --games 60 --json").json()["failures"], json!([]));
}
