//! Charts as they are printed.

use serde_json::{Value, json};

use crate::support::{Desk, assert_problems};

fn chart(keys: &str) -> Desk {
    Desk::with_bare_game(&format!("[charts.c]\n{keys}"))
}

#[track_caller]
fn odds(desk: &Desk, inputs: &str) -> Value {
    let inputs: String = inputs.split_whitespace().map(|input| format!(" --with {input}")).collect();
    desk.run(&format!("odds c --game g --json{inputs}")).ok().json()["outcomes"].clone()
}

#[test]
fn double_nought_is_a_hundred() {
    let desk = chart("roll = 'd100'\nrows = { '01-95' = 'rain', '96-00' = 'comet' }");
    assert_eq!(odds(&desk, ""), json!({ "rain": "19/20", "comet": "1/20" }));
    let desk =
        chart("roll = 'd%'\noff_chart = 'nearest'\nrows = { '01-50' = 'rain', '51-99' = 'sun', '00' = 'comet' }");
    assert_eq!(odds(&desk, ""), json!({ "rain": "1/2", "sun": "49/100", "comet": "1/100" }));
}

#[test]
fn a_penalty_does_not_turn_double_nought_into_the_worst_roll() {
    let desk = chart(
        "roll = 'd100 - 10'\noff_chart = 'nearest'\nrows = { '01-50' = 'rain', '51-99' = 'sun', '00' = 'comet' }",
    );
    assert_eq!(odds(&desk, ""), json!({ "rain": "3/5", "sun": "2/5" }));
    assert_problems(&desk.problems("g"), &[&["`00` can never come up"]]);
}

#[test]
fn nought_stays_nought_where_it_can_come_up() {
    let desk = chart("roll = 'd100 - 1'\nrows = { '00' = 'comet', '01-99' = 'sun' }");
    assert_eq!(desk.result_of(r#"look_up("c", 0)"#), "comet");
    let desk = chart("roll = 'd10 + luck'\noff_chart = 'nearest'\nrows = { '0' = 'bad', '1-9' = 'fair' }");
    assert_eq!(odds(&desk, "luck=-1"), json!({ "bad": "1/10", "fair": "9/10" }));
}

#[test]
fn d66_needs_no_rows_that_it_cannot_roll() {
    let rows = "rows = { '11-16' = 'a', '21-26' = 'b', '31-36' = 'c', '41-46' = 'c', '51-66' = 'c' }";
    for roll in ["d66", "1d6*10 + 1d6"] {
        let desk = chart(&format!("roll = '{roll}'\n{rows}"));
        assert_problems(&desk.problems("g"), &[]);
        assert_eq!(odds(&desk, ""), json!({ "a": "1/6", "b": "1/6", "c": "2/3" }));
    }
    let desk = chart("roll = 'd66'\nrows = { '11-15' = 'a', '21-66' = 'b' }");
    assert_problems(&desk.problems("g"), &[&["nothing covers 16"]]);
}

#[test]
fn a_heading_may_list_numbers_or_say_its_range_in_words() {
    let desk = chart("roll = '2d6'\nrows = { '2, 12' = 'storm', '3 or 4' = 'rain', '5-11' = 'sun' }");
    assert_eq!(odds(&desk, ""), json!({ "storm": "1/18", "rain": "5/36", "sun": "29/36" }));
    let desk = chart("columns = ['-3 or lower', '-2/-1', '0', '+1/+2']\nrows = { '1-6' = 'a b c d' }");
    assert_eq!(
        desk.result_of(r#"[-9, -3, -2, -1, 0, 1, 2].map(|lead| look_up("c", 1, lead))"#),
        json!(["a", "a", "b", "b", "c", "d", "d"])
    );
}

#[test]
fn a_row_that_cannot_come_up_is_warned_of() {
    let desk = chart("roll = 'd20'\nrows = { '01-40' = 'rain', '41-97' = 'sun', '98-100' = 'comet' }");
    assert_problems(&desk.problems("g"), &[&["warning", "`41-97` can never come up"], &["warning", "`98-100`"]]);
}

fn combat(columns: &str, keys: &str) -> Desk {
    chart(&format!(
        "roll = 'd6'\ncolumn = 'attack : defence'\ncolumns = '{columns}'\n{keys}\nrows = {{ '1-6' = 'a b c d' }}"
    ))
}

#[test]
fn odds_columns_are_found_from_two_strengths() {
    let script = r#"[[1, 9], [1, 2], [2, 3], [3, 2], [7, 3], [5, 2], [3, 1], [5, 1], [1, 0]]
        .map(|pair| roll_chart("c", #{ attack: pair[0], defence: pair[1] })).reduce(|all, one| all + one, "")"#;
    for columns in ["1:2 1:1 2:1 3:1", "1-2 1-1 2-1 3-1", "50% 100% 200% 300%"] {
        for (rounding, results) in [("down", "aaabccddd"), ("up", "aabcddddd"), ("nearest", "aaaccdddd")] {
            let desk = combat(columns, &format!("off_columns = 'nearest'\nrounding = '{rounding}'"));
            assert_eq!(desk.result_of(script), results, "{columns}, {rounding}");
        }
    }
    let output = combat("1:2 1:1 2:1 3:1", "").run("odds c --game g --with attack=5 --with defence=1");
    assert!(output.stderr.contains("5:1 is off the chart") && output.stderr.contains("nearest"), "{}", output.stderr);
}

#[test]
fn odds_may_be_given_as_one_input() {
    for columns in ["1:2 1:1 2:1 3:1", "1-2 1-1 2-1 3-1"] {
        let keys = format!(
            "roll = 'd6'\noff_chart = 'nearest'\ncolumn = 'odds'\ncolumns = '{columns}'\nrows = {{ '1-6' = 'a b c d' }}"
        );
        assert_eq!(odds(&chart(&keys), "odds=5:1"), json!({ "d": "1/1" }), "{columns}");
    }
}

#[test]
fn rounding_clamping_and_shifts_are_shown_in_the_log_and_by_odds() {
    let desk = combat("1:2 1:1 2:1 3:1", "off_columns = 'nearest'\nshift = 'support - cover'");
    for (inputs, result, words) in [
        ("attack=7 defence=3 support=1", "d", "7:3 rounds down to column 2:1, shifted 1 right to 3:1"),
        ("attack=9 defence=1 cover=2", "b", "9:1 is off the chart, so column 3:1, shifted 2 left to 1:1"),
        ("attack=2 defence=2 cover=3", "a", "2:2 is column 1:1, shifted 3 left but stopping at 1:2"),
    ] {
        assert_eq!(odds(&desk, inputs), json!({ result: "1/1" }));
        assert!(
            desk.run(&format!("odds c --game g --with {}", inputs.replace(' ', " --with ")))
                .ok()
                .stdout
                .contains(words),
            "{words}"
        );
        let script = format!("roll_chart(\"c\", #{{ {} }})", inputs.replace(' ', ", ").replace('=', ": "));
        assert!(desk.write("s.rhai", script).run("run s.rhai --game g").ok().stderr.contains(words), "{words}");
    }
    assert_eq!(desk.result_of(r#"chart_column("c", #{ attack: 3, defence: 2, support: 1 })"#), "2:1");
}
