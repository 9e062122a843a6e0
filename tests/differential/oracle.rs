//! Rhai's own interpreter, set up as docs/rhai.md says that scripts behave.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult, OptimizationLevel};

#[derive(Debug, PartialEq)]
pub struct Trace {
    pub lines: Vec<String>,
    /// `None` if it failed.
    pub result: Option<String>,
}

pub struct Oracle {
    engine: Engine,
    lines: Rc<RefCell<Vec<String>>>,
}

impl Oracle {
    pub fn new() -> Self {
        let (mut engine, lines) = (Engine::new(), Rc::new(RefCell::new(Vec::new())));
        let printed = lines.clone();
        engine
            .set_optimization_level(OptimizationLevel::None)
            .set_strict_variables(true)
            .set_fail_on_invalid_map_property(true)
            .set_max_expr_depths(128, 128)
            .set_max_call_levels(128)
            .set_max_string_size(10_000)
            .set_max_array_size(1_000)
            .on_print(move |line| printed.borrow_mut().push(line.to_owned()));
        capture_by_value(&mut engine);
        Self { engine, lines }
    }

    /// The script's result is text that starts with "= ". `None` if it makes something huge: limits are tested elsewhere.
    pub fn run(&self, script: &str) -> Option<Trace> {
        let script = format!("fn say(what) {{ print(`${{what}}`); }}\n{script}");
        let tree = self.engine.compile(&script).unwrap_or_else(|error| panic!("{error}\n{script}"));
        let (result, lines) = (self.engine.eval_ast::<String>(&tree), self.lines.take());
        let is_huge =
            result.as_ref().is_err_and(|error| matches!(error.unwrap_inner(), EvalAltResult::ErrorDataTooLarge(..)));
        (!is_huge).then(|| Trace { lines, result: result.ok().map(|result| result[2..].to_owned()) })
    }
}

/// Rhai shares a variable with the closures that capture it. Here each use of it ends the sharing.
#[expect(deprecated, reason = "Rhai marks `on_var` as volatile, and its version is pinned")]
fn capture_by_value(engine: &mut Engine) {
    engine.on_var(|name, _, mut context| {
        let shared = context.scope().get(name).filter(|value| value.is_shared() && !value.is_locked());
        let Some(copy) = shared.map(Dynamic::flatten_clone) else { return Ok(None) };
        match context.scope_mut().get_mut(name) {
            Some(value) => *value = copy,
            None => return Ok(Some(copy)),
        }
        Ok(None)
    });
}
