use std::collections::BTreeMap;

use num_rational::BigRational;
use proptest::prelude::*;
use turnwright::dice::{Dice, DiceError, fraction};

use crate::support::{Desk, run};

fn odds(notation: &str) -> Result<BTreeMap<i64, BigRational>, DiceError> {
    Ok(notation.parse::<Dice>()?.odds(&|_| None)?.outcomes().collect())
}

#[test]
fn exact_odds_match_icepool() {
    let oracle: serde_json::Value = serde_json::from_str(include_str!("fixtures/dice-odds.json")).unwrap();
    for (notation, outcomes) in oracle["outcomes"].as_object().unwrap() {
        // A tab is a space to the notation, and does not part the arguments.
        let line = format!("odds {} --json", notation.replace(' ', "\t"));
        assert_eq!(&run(&line).ok().json()["outcomes"], outcomes, "{notation}");
    }
}

#[test]
fn means_are_exact() {
    for (notation, mean) in [
        ("100d6", "350/1"),
        ("3d6", "21/2"),
        ("d6!1", "49/12"),
        ("round(d4/2)", "3/2"),
        ("round(-1/2)", "0/1"),
        ("2*d6/2", "7/2"),
        ("abs(dF)", "2/3"),
    ] {
        assert_eq!(fraction(&notation.parse::<Dice>().unwrap().odds(&|_| None).unwrap().mean()), mean, "{notation}");
    }
}

#[test]
fn endless_and_absurd_rolls_are_refused_with_a_position() {
    for (notation, span, words) in [
        ("2+d1!", 2..5, "never end"),
        ("d6rr<7", 0..6, "never end"),
        ("999999999d6", 0..9, "cannot roll"),
        ("1d0", 2..3, "sides"),
        ("1d6/2", 3..4, "floor"),
        ("floor(6/(d2-1))", 6..13, "zero"),
        ("1000d1000", 0..9, "too many outcomes"),
        ("3d6+", 4..4, "expected dice"),
        ("3d6+cdm", 4..7, "`cdm`"),
    ] {
        let error = odds(notation).unwrap_err();
        assert!(error.message.contains(words) && error.span == span, "{notation}: {error:?}");
    }
    assert_eq!(run("roll 1d6/2").code, 2, "a fraction is refused whatever the die shows");
}

#[test]
fn a_chart_has_exact_odds() {
    let desk = Desk::with_starter();
    desk.write("g/charts/hit.toml", "[charts.hit]\nroll = 'd6 - skill'\ncolumn = 'range'\ncolumns = '1 2+'\n[charts.hit.rows]\n'<=2' = 'hit hit'\n'3-4' = 'hit miss'\n'5+' = 'miss miss'");
    let outcomes = |range| {
        desk.run(&format!("odds --game g hit --with skill=1 --with range={range} --json")).ok().json()["outcomes"]
            .clone()
    };
    assert_eq!(outcomes(1), serde_json::json!({ "hit": "5/6", "miss": "1/6" }));
    assert_eq!(outcomes(9), serde_json::json!({ "hit": "1/2", "miss": "1/2" }));
}

#[test]
fn a_form_that_other_rollers_read_otherwise_keeps_its_meaning_with_a_note() {
    for (notation, mean, advice) in [
        ("1d6!4", "10885/2592", "`e4` to explode on a 4"),
        ("3d6!>4", "53/54", "`e>4` to explode on those faces"),
        ("5d6!cs>=5", "5/3", "`e` for extra dice"),
        ("13d10>=5", "1/1", "`cs>=5` to count the dice"),
        ("d10x10", "55/1", "`e10` to explode"),
    ] {
        let report = run(&format!("odds {notation} --json")).ok().json();
        assert_eq!(report["mean"], mean, "{notation}");
        assert!(report["notes"].to_string().contains(advice), "{notation}: {report}");
        let desk = Desk::with_starter();
        desk.edit("g/scripts/round.rhai", "seat.points += 1;", &format!("seat.points += roll(\"{notation}\");"));
        assert!(desk.run("check g").ok().stderr.contains(advice), "{notation}");
    }
    for notation in ["1d6!limit4", "(3d6!)>4", "5d6!!cs>=5", "(13d10)>=5", "2d6>=8", "d10*10"] {
        assert_eq!(run(&format!("odds {notation}")).ok().stderr, "", "{notation}");
    }
}

#[test]
fn scripts_divide_rounding_either_way() {
    let script = "[7, -7, 6, 5].map(|n| [divide_up(n, 2), divide_down(n, 2), divide_nearest(n, 3)])";
    let result = Desk::new().write("s.rhai", script).run("run s.rhai --json").ok().json()["result"].clone();
    assert_eq!(result, serde_json::json!([[4, 3, 2], [-3, -4, -2], [3, 3, 2], [3, 2, 2]]));
    assert!(Desk::new().write("s.rhai", "ceil(7 / 2)").run("run s.rhai").stderr.contains("divide_up"));
    assert!(Desk::new().write("s.rhai", "divide_up(1, 0)").run("run s.rhai").stderr.contains("divided by zero"));
}

/// Runs the roller on every sequence of faces.
fn enumerate(dice: &Dice, faces: &mut Vec<i64>, weight: BigRational, totals: &mut BTreeMap<i64, BigRational>) {
    struct NeedsFace(i64, i64);
    impl From<DiceError> for NeedsFace {
        fn from(error: DiceError) -> Self {
            panic!("{error}")
        }
    }
    let mut given = faces.clone().into_iter();
    match dice.roll(&|_| None, &mut |lowest, highest| given.next().ok_or(NeedsFace(lowest, highest))) {
        Ok(roll) => *totals.entry(roll.total).or_default() += weight,
        Err(NeedsFace(lowest, highest)) => {
            for face in lowest..=highest {
                faces.push(face);
                enumerate(dice, faces, &weight / BigRational::from_integer((highest - lowest + 1).into()), totals);
                faces.pop();
            }
        }
    }
}

const POOL: &str = "([0-3]|\\(d2\\))d([23F]|\\{0,1,1,3\\})(ro1|ro>=2|ro1ro2|![12]|(e|!!)(>=2)?limit1)?(min2)?\
                    ([kd][hl]([0-3]|\\(d2\\))){0,2}(cs>=2)?";

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_roller_has_exactly_the_stated_odds(pool in POOL, form in 0..6usize) {
        let notation = ["_", "_ - d2", "floor(_ / 2)", "max(_, d3)", "_ >= d4", "round(-_ * 3 / 2)"][form].replace('_', &pool);
        let mut totals = BTreeMap::new();
        enumerate(&notation.parse().unwrap(), &mut Vec::new(), BigRational::from_integer(1.into()), &mut totals);
        prop_assert_eq!(totals, odds(&notation).unwrap(), "{}", notation);
    }

    #[test]
    fn any_text_is_read_or_refused_within_its_bounds(text in "[0-9dDF%khlrocsminexL{}.()+*/<>=!, −-]{0,10}") {
        match text.parse::<Dice>() {
            Ok(dice) => prop_assert_eq!(dice.to_string(), text),
            Err(error) => prop_assert!(text.get(error.span).is_some()),
        }
    }
}

#[test]
fn seeded_rolls_follow_the_odds() {
    let desk = Desk::new();
    desk.write(
        "rolls.rhai",
        r#"let counts = []; counts.pad(13, 0); for i in 0..5000 { counts[roll("2d6rr1")] += 1; } counts"#,
    );
    let counts = desk.run("run rolls.rhai --seed 1 --json").ok().json()["result"].clone();
    let deviation = |(total, chance): (i64, BigRational)| {
        let expected = num_traits::ToPrimitive::to_f64(&chance).unwrap() * 5000.0;
        (counts[total as usize].as_f64().unwrap() - expected).powi(2) / expected
    };
    // Chi-squared with 8 degrees of freedom passes 26.12 one time in a thousand.
    assert!(odds("2d6rr1").unwrap().into_iter().map(deviation).sum::<f64>() < 26.12, "{counts}");
}
