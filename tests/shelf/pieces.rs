use serde_json::json;
use turnwright::Viewer;

use super::{error_of, game, names, passes, playing};
use crate::support::{Desk, assert_problems, choices, small_game, start};

const UNITS: &str = "
[board]
hexes = { style = 'flat', numbering = '0101', rows = 4, columns = 4 }
[pieces.unit]
face = '{attack}-{defence}-{move}'
fields = { attack = {}, defence = {}, move = {} }
values = { strength = { base = 'piece.attack' } }
[sheets.units]
file = 'units.csv'
holds = 'pieces'
";

fn with_units(sheet: &str) -> Desk {
    let desk = game(UNITS);
    desk.write("g/units.csv", sheet);
    desk
}

#[test]
fn a_sheet_of_units_reads_alike_however_it_is_headed() {
    for sheet in [
        "id,owner,start,face,flipped\nguards,Blue,0102,4-5-3,2-2-3\n",
        "Unit;Side;Hex;Face;Reduced\nGuards;blue;102;4 – 5 – 3;2–2–3\n",
        "name,owner,start,attack,defence,move,flipped.attack,flipped.defence\nGuards,seat1,0102,4,5,3,2,2\n",
    ] {
        let facts = r#"let unit = pieces("guards")[0]; let front = unit.defence; flip(unit);
            [unit, unit.kind, unit.name, unit.cell, front, unit.attack, unit.defence, unit.move, unit.strength]"#;
        let wanted = json!(["seat1.guards", "unit", "Guards", "0102", 5, 2, 2, 3, 2]);
        assert_eq!(with_units(sheet).result_of(facts), wanted, "{sheet}");
    }
}

#[test]
fn copies_follow_the_starting_cells() {
    let desk = with_units(
        "id,owner,copies,start,face\na,Red,,0101 0102,1-1-1\nb,each,2,0303,1-1-1\nc,,1,,1-1-1\nd,Red,0,,1-1-1\n",
    );
    let places = names(&desk, r#"pieces("unit").map(|unit| `${id_of(unit)}@${id_of(unit.cell ?? "-")}`)"#);
    assert_eq!(places, "seat0.a@0101 seat0.a#2@0102 seat0.b@0303 seat0.b#2@0303 seat1.b@0303 seat1.b#2@0303 c@-");
    assert_eq!(names(&desk, r#"off_board("unit") + [create("a", seat0), create("d", seat1)]"#), "c seat0.a#3 seat1.d");
}

#[track_caller]
fn assert_refused(row: &str, words: &[&str]) {
    assert_problems(&with_units(&format!("id,owner,start,face,attack\n{row}\n")).problems("g"), &[words]);
}

#[test]
fn a_face_of_the_wrong_form_is_named() {
    assert_refused("a,Red,0101,4-4,", &["units.csv", "`4-4` is not a face", "attack-defence-move"]);
}

#[test]
fn a_face_that_a_spreadsheet_took_for_a_date_is_named() {
    assert_refused("a,Red,0101,2003-04-04,", &["units.csv", "holds a date"]);
}

#[test]
fn a_field_that_is_not_the_one_on_the_face_is_refused() {
    assert_refused("a,Red,0101,4-4-3,5", &["this `attack` is not the one on its face"]);
}

#[test]
fn an_unknown_owner_is_named() {
    assert_refused("a,Rde,0101,4-4-3,", &["there is no seat `Rde`", "`Red`"]);
}

#[test]
fn an_unknown_starting_cell_is_named() {
    assert_refused("a,Red,0909,4-4-3,", &["there is no cell `0909`"]);
}

#[test]
fn a_mod_can_tune_a_unit_and_add_one() {
    let desk = with_units("id,owner,attack,defence,move\na,Red,1,1,1\n");
    let sheet = "[sheets.more]\nfile = 'more.csv'\nholds = 'pieces'";
    desk.write("m/mod.toml", format!("[mod]\nid = 'm'\ngame = 'g'\n[set]\n'pieces.unit.list.a.attack' = 7\n{sheet}"));
    desk.write("m/more.csv", "id,face\nb,2-2-2\n").write("try.rhai", r#"total(pieces("unit"), "attack")"#);
    assert_eq!(desk.run("run try.rhai --game g --mod m --json").ok().json()["result"], 9);
}

#[test]
fn a_setting_changes_a_number_that_a_face_gave() {
    let desk = with_units("id,owner,face\na,Red,4-4-3\n");
    let shown = desk.run("show g pieces --json --set pieces.unit.list.a.attack=7").ok().json();
    assert_eq!(shown[0]["face"], "7-4-3");
}

#[test]
fn a_pieces_effects_last_while_it_is_on_the_board() {
    let leader = "[effects.leader]\nparams = ['by']\n\
        modifiers = [{ value = 'strength', add = 'by', on = 'others', when = 'distance(owner.cell, target.cell) == 1' }]";
    let desk = game(&format!("{UNITS}{leader}"));
    desk.write("g/units.csv", "id,start,face,effect\nchief,0101,0-1-4,leader(2)\nnear,0102,3-3-3,\nfar,0104,3-3-3,\n");
    let script = r#"let units = pieces("unit"); let led = units.map(|unit| unit.strength); let why = explain(units[1], "strength");
        lift(units[0]); [led, why, units[1].strength]"#;
    assert_eq!(desk.result_of(script), json!([[0, 5, 3], "base 3, Chief +2", 3]));
}

#[test]
fn a_hook_does_not_run_once_an_earlier_one_has_removed_its_piece() {
    let desk = game(
        "[board]\ngrid = { rows = 1, columns = 2 }\n[values.table]\nshots = 0\n[events.dawn]\n[pieces.gun.list.gun-team]\nstart = 'a1 b1'\n\
         after.dawn = 'game.shots += 1; for other in without(pieces(\"gun\"), owner) { destroy(other); }'",
    );
    assert_eq!(desk.result_of(r#"emit("dawn"); game.shots"#), 1);
}

#[test]
fn a_piece_that_changes_owner_keeps_a_name_of_its_own() {
    let desk = game("[pieces.disc]");
    let script = r#"let taken = create("disc", seat0); create("disc", seat1); set_owner(taken, seat1);
        create("disc", seat0); create("disc", seat1); pieces("disc", seat1) + pieces("disc", seat0)"#;
    assert_eq!(names(&desk, script), "seat0.disc seat1.disc seat1.disc2 seat0.disc2");
}

const TILES: &str = "[boards.land]\ngrid = { grows = 2 }\n[pieces.tile.list]\n\
    bend = { edges = 'road road field field', start = 'centre' }\nlane = { edges = ['road', 'field', 'road', 'field'] }\n\
    end = { edges = 'Road, field, field, field' }";

#[test]
fn a_turned_tiles_edges_turn_with_it() {
    let script = r#"let tile = pieces("bend")[0]; rotate(tile, 2); rotate(tile, -1);
        [tile.edges, tile.turns, tile.facing, edge_of(tile, "south"), edge_of(tile, tile.cell.north), relative(tile, "left")]"#;
    assert_eq!(
        game(TILES).result_of(script),
        json!([["field", "road", "road", "field"], 1, "east", "road", "field", "north"])
    );
}

#[test]
fn a_tile_fits_where_its_edges_match() {
    let script = r#"let centre = pieces("bend")[0].cell; let end = pieces("end")[0];
        [fitting_turns(end, centre.east), fitting_turns(end, centre.south), fitting_turns(pieces("lane")[0], centre.east),
         fitting_turns(pieces("lane")[0], centre.east.east)]"#;
    assert_eq!(game(TILES).result_of(script), json!([[3], [1, 2, 3], [1], [0, 1]]));
}

#[test]
fn a_tile_needs_an_edge_for_each_side() {
    let desk = game("[board]\nhexes = { grows = 2 }\n[pieces.tile.list.bend]\nedges = 'road road field field'");
    assert_problems(&desk.problems("g"), &[&["this tile has 4 edges", "6 sides"]]);
    assert!(
        error_of(&game("[pieces.disc]"), r#"rotate(create("disc"), 1)"#)
            .contains("needs a board with a `grid` or `hexes`")
    );
}

const MOVING: &str = "[board]\ngrid = { rows = 2, columns = 3 }\n[pieces.pawn]\nstart = { Red = 'a1 a1 c1' }";
const MOVE: &str = r#"fn play_it() {
    let move = choose_move(seats[0], "Move.", pieces("pawn"), |pawn| [pawn.cell.north, pawn.cell.east], #{ pass: "Stay" });
    if move != () { place(move.piece, move.to); log(`from ${move.from}`); }
    confirm(seats[1], "Seen?");
}"#;

#[test]
fn a_move_is_one_question_that_names_both_its_cells() {
    let mut game = start(small_game(&format!("{MOVING}\n[phases.game]\nsteps = [{{ run = 'play_it' }}]"), MOVE), 0);
    let wanted = ["seat0.pawn2+b1", "seat0.pawn2+a2", "seat0.pawn3+c2", "pass"];
    assert_eq!(choices(&game, 0), wanted, "of the two like pawns in a1, only the top one is offered");
    let choice = json!(game.prompt(0).unwrap().choices[2]);
    assert_eq!(
        ["label", "from", "cell", "holder"].map(|key| &choice[key]),
        ["Red's pawn c1 → c2", "c1", "c2", "seat0.pawn3"]
    );
    game.answer(0, "seat0.pawn2+b1").unwrap();
    assert_eq!(game.log(Viewer::Spectator).last().unwrap().text, "from a1");
}

#[test]
fn a_stack_moves_whole_and_a_view_gives_its_order() {
    let script = r#"fn play_it() { place(cell_named("a1").pieces, cell_named("c1")); confirm(seats[0], "Seen?"); }"#;
    let game = start(small_game(&format!("{MOVING}\n[phases.game]\nsteps = [{{ run = 'play_it' }}]"), script), 0);
    let heights: Vec<usize> = game.view(Viewer::Spectator).unwrap().pieces.iter().map(|piece| piece.height).collect();
    assert_eq!(heights, [1, 2, 0]);
}

#[test]
fn a_test_can_pose_a_piece() {
    let desk = playing(2, TILES, r#"fn play_it() { confirm(seats[0], "Seen?"); }"#);
    passes(
        &desk,
        "setup = 'let end = pieces(\"end\")[0];'\n\
         given = { 'end.cell' = 'land.n1', 'end.turns' = 2, 'end.owner' = 'seat1', 'end.flipped' = true }\n\
         expect = { 'edge_of(end, \"south\")' = 'road', 'end.owner' = 'seat1', 'end.flipped' = true }",
    );
}

#[test]
fn queries_take_built_in_properties_and_a_die_has_a_face_of_its_own() {
    let desk = game(&format!("{UNITS}[dice.luck]\nfaces = [5]"));
    desk.write("g/units.csv", "id,owner,face,flipped,text\na,Red,4-4-3,2-2-3,Brave.\nb,Blue,1-1-1,,\n");
    let script = r#"let units = pieces("unit"); flip(units[0]);
        [having(units, "flipped", true), having(units, "owner", seat1), tally(units, "face"), count(units, "two_sided", true),
         units[0].text, game.luck[0].face]"#;
    assert_eq!(desk.result_of(script), json!([["seat0.a"], ["seat1.b"], { "1-1-1": 1, "2-2-3": 1 }, 1, "Brave.", 5]));
}

#[test]
fn a_choice_can_say_how_it_would_turn_a_tile() {
    let script = r#"fn play_it() {
        let tile = pieces("lane")[0];
        let cell = pieces("bend")[0].cell.east.east;
        let ways = fitting_turns(tile, cell).map(|turns| #{ value: turns, label: listed(edges_after(tile, turns)), from: tile, at: cell, turns: turns });
        end_game([], `turned ${choose(seats[0], "Which way?", ways)}`);
    }"#;
    let game = start(small_game(&format!("{TILES}\n[phases.game]\nsteps = [{{ run = 'play_it' }}]"), script), 0);
    let choice = json!(game.prompt(0).unwrap().choices[1]);
    assert_eq!(
        json!(["label", "holder", "cell", "turns"].map(|key| &choice[key])),
        json!(["field, road, field and road", "lane", "land.e2", 1])
    );
    assert_eq!(playing(2, TILES, script).typing("play g --json", "1\n").ok().json()["reason"], "turned 0");
}

#[test]
fn rows_of_one_name_share_an_id_and_a_seat_gets_its_own() {
    let desk = with_units("name,owner,start,face\nPawn,Red,0101,1-1-1\nPawn,Blue,0404,2-2-2\n");
    let script = r#"let made = create("pawn", seat1); [made.attack, pieces("pawn", seat1).map(|pawn| pawn.id)]"#;
    assert_eq!(desk.result_of(script), json!([2, ["pawn", "pawn"]]));
    assert!(error_of(&desk, r#"create("unit", seat0)"#).contains("would have no `attack`"));
}

#[test]
fn a_face_with_a_part_too_many_is_refused_as_a_face() {
    assert_problems(&with_units("name,face\nPawn,1-2-3-4\n").problems("g"), &[&["not a face", "attack-defence-move"]]);
}

#[test]
fn a_spotted_piece_can_be_hidden_again() {
    let sections = "[board]\ngrid = { rows = 1, columns = 2 }\n[pieces.unit]\nseen_by = 'owner'\n\
        list.scout = { owner = 'Blue', start = 'a1' }";
    let script = r#"fn play_it() {
        let scout = pieces("scout")[0];
        show(scout, seats[0]);
        confirm(seats[0], `Seen? ${sees(seats[0], scout)}`);
        conceal(scout);
        confirm(seats[0], `Seen? ${sees(seats[0], scout)}`);
    }"#;
    passes(
        &playing(2, sections, script),
        "steps = [{ prompt = 'Seen? true', seat0 = 'yes' }, { seat = 0, prompt = 'Seen? false', log_has = ['Scout comes into sight', 'out of sight'] }]",
    );
}
