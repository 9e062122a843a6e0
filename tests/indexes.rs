//! What the engine finds through an index must be what looking at everything would find.

use crate::support::Desk;

const HEAD: &str = "[game]\nid = 'g'\nplayers = 2\n[phases.game]\nsteps = []\n";

fn result(game: &str, script: &str) -> String {
    Desk::new()
        .write("g/game.toml", format!("{HEAD}{game}"))
        .write("s.rhai", script)
        .run("run s.rhai --game g")
        .ok()
        .stdout
}

#[test]
fn distances_and_free_runs_are_those_of_walking_cell_by_cell() {
    let script = r#"
        let compared = 0;
        for added in 0..5 {
            for link in LINKS { for from in game.cells {
                let path = ray(from, link, 1000);
                let blocked = path.index_of(|cell| !cell.is_empty);
                if free_run(from, link) != if blocked < 0 { path.len() } else { blocked } { throw `free_run ${from} ${link}`; }
                for to in game.cells {
                    if (distance(from, to, link) ?? -1) != ([from] + path).index_of(to) { throw `distance ${from} ${to} ${link}`; }
                    compared += 1;
                }
            } }
            place(create("car"), game.cells[added * 7 % game.cells.len()]);
        }
        compared == 5 * LINKS.len() * game.cells.len() ** 2"#;
    let track =
        "[board.track]\nlanes = 2\nsections = [{ name = 'a', cells = 5 }, { name = 'b', turn = 360, cells = [4, 7] }]";
    for (board, links) in [
        (track, r#"["ahead", "behind", "inward_ahead", "outward_behind"]"#),
        ("[board]\ngrid = { rows = 2, columns = 12 }", r#"["east", "west", "north_east"]"#),
        ("[board.cells]\na.links.on = 'a'\nb.links.on = 'c'\nc = {}", r#"["on"]"#),
    ] {
        assert_eq!(result(&format!("[pieces.car]\n{board}"), &script.replace("LINKS", links)), "true\n", "{board}");
    }
}

#[test]
fn many_effects_reach_the_same_holders_as_few_as_they_come_and_go() {
    let game = r#"
        [zones]
        field = { per = "seat", seen_by = "all", in_play = true }
        away = { seen_by = "all" }
        [values]
        card.power = { base = "0" }
        seat.might = { base = "0" }
        [effects.up]
        modifiers = [{ value = "power", add = 100 }]
        [cards.one]
        zone = "away"
        copies = 0
        modifiers = [{ value = "power", add = 1 }, { value = "might", add = 1 }]
        [cards.banner]
        zone = "away"
        modifiers = [{ value = "power", add = 1000, on = "owner" }]"#;
    let script = r#"
        let seen = [];
        for n in 0..80 {
            let card = create_card("one", seats[n % 2].field);
            seen.push(card.power);
            modify(card, "power", #{ add: 10, lasts: "game", label: "Ten" });
            seen.push(card.power);
            attach(card, "up", "game");
            seen.push(card.power);
        }
        let first = seat0.field.cards[0];
        move(game.away, seat0.field);
        end_lasting(first, "Ten");
        modify(seat1.field.top, "cancelled", #{ set: true, lasts: "game", label: "No" });
        [seen.filter(|power, n| power != [1, 11, 111][n % 3]).len(), first.power, total(seat1.field, "power"), seat0.might, seat1.might]"#;
    assert_eq!(result(game, script), "0, 1101, 4439, 40, 39\n");
}
