//! Writes random programs from forms. In a form, `@` and a letter stand for something to be filled in:
//!
//! - `i`, `b`, `s`, `l`, `m`, `f` and `a`: an integer, a flag, text, a list, a map, a fraction, or any of those;
//! - `I`, `S`, `L` and `M`: a variable of such a type that the form changes;
//! - `c` and `p`: the body of a closure of `x` that gives an integer, or a flag;
//! - `n`: a small number; `k`: a key; `B`: statements; `R`: the statements of a loop.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

const DEEPEST: usize = 4;
const FUNCTIONS: usize = 2;
const VARIABLES: &str =
    "let i1 = 2; let l1 = [4, 0, 7]; let s0 = \"ab\"; let m0 = #{ a: 1, b: 5, list: [2, 3, 4] }; let f0 = 1.5;";
const HELPERS: &str = "fn told(tag, value) { say(tag); value }
fn twice(n) { n * 2 }
fn bump(by) { this += by; this }
fn grow() { this.push(this.len()); }";

/// The forms that end an expression, and then those that go deeper.
type Forms = (&'static [&'static str], &'static [&'static str]);

#[rustfmt::skip]
const INTEGERS: Forms = (&["@n", "@n", "-3", "17", "i0", "i1", "m0.a", "l1.len", "l0.len()"], &[
    "(@i + @i)", "(@i - @i)", "(@i * @n)", "(@i / (@n + 1))", "(@i % 5)", "(@i / @i)", "(@n ** @n)", "(@i & @i)", "(@i | @i)",
    "(@i ^ @i)", "(@n << @n)", "(@i >> @n)", "(-(@i))", "abs(@i)", "min(@i, @i)", "max(@i, @i)", "(@i).sign()", "told(@n, @i)",
    "told(@n, @i)", "twice(@i)", "(@l).len()", "(@s).len()", "(@m).len()", "(@l + [1])[0]", "(@l + [1])[-1]", "l1[@n % 3]",
    "[@i, @i][told(@n, 1)]", "((@l).get(@i) ?? @i)", "(@m).@k", "(@m)[\"@k\"]", "((@m).get(\"z\")?.len() ?? @i)", "m0.list[@n % 2]",
    "(if @b { @i } else { @i })", "(if @b { @i } else if @b { @i } else { @i })", "({ let i1 = @i; i1 + @i })",
    "(switch @i { 0 | 1 => @i, 2 if @b => @i, 3..6 => @i, _ => @i })", "(switch @s { \"ab\" => @i, \"\" => @i, _ => @i })",
    "(switch @a { 1 => @i, true => @i, [1, 2] => @i, () => @i, 'a' => @i, 1.5 => @i, 0..=9 => @i, _ => @i })",
    "(@l).reduce(|sum, x| sum + @c, 0)", "(@l).reduce_rev(|sum, x, n| sum - x * n, @i)", "(@l).index_of(@i)", "(@l).index_of(|x| @p)",
    "((@l).find(|x| @p) ?? 0)", "(|x| @c).call(@i)", "Fn(\"twice\").call(@i)", "call(|x| { if @p { return @c; } @c }, @i)",
    "(@s).index_of(\"b\")", "(@f).floor().to_int()", "parse_int(`${@i}`)", "({ @I += @i; @i })", "(@I + { @I = @i; 1 })",
    "(@L.pop() ?? 0)", "(@L.shift() ?? 0)", "(@L.remove(@i) ?? 0)", "@I.bump(@i)", "@M.a.bump(@n)", "(@M.remove(\"z\") ?? 0)",
    "(loop { if @b { break @i; } break @i; })", "((for x in @l { if x > @i { break x; } }) ?? @i)", "(9223372036854775807 - @n + @n)",
]);
#[rustfmt::skip]
const FLAGS: Forms = (&["true", "false", "(i0 > i1)", "l0.is_empty()"], &[
    "(@i == @i)", "(@i != @i)", "(@i < @i)", "(@i <= @i)", "(@i > @i)", "(@i >= @i)", "(@s == @s)", "(@s < @s)", "(@l == @l)",
    "(@m != @m)", "(@f > @f)", "(@f == @i)", "(@a == @a)", "(@a == ())", "(@b && @b)", "(@b || @b)", "(@b && @b || @b)", "(@b & @b)",
    "(@b ^ @b)", "(!@b)", "(@i in @l)", "(@i !in @l)", "(@i in @i..@i)", "(@i in 0..=@i)", "(@s in @s)", "(\"@k\" in @m)",
    "(@l).contains(@i)", "(@l).some(|x| @p)", "(@l).all(|x| @p)", "(@i).is_even()", "(@s).starts_with(@s)", "told(@n, @b)", "(@i)[@n]",
    "is_def_var(\"x\")",
]);
#[rustfmt::skip]
const TEXTS: Forms = (&["\"ab\"", "\"\"", "\"b é\"", "s0"], &[
    "(@s + @s)", "(@s + @i)", "(@i + @s)", "(@s + @b)", "(@s + 'c')", "`${@a}`", "`<${@i}-${@s}>`", "`${@l}${@m}`", "(@a).to_string()",
    "(@a).to_debug()", "type_of(@a)", "(@s).to_upper()", "(@s).sub_string(@n, @n)", "(@s + \"xyz\")[0..2]", "told(@n, @s)",
    "(@m).to_json()", "((@s).split(\"b\")[0])", "(@s - \"b\")", "(@l).reduce(|all, x| `${all}${x}`, @s)",
]);
#[rustfmt::skip]
const LISTS: Forms = (&["[]", "[1, 2]", "[3, 1, 2, 1]", "l0", "l1", "m0.list"], &[
    "[@i, @i]", "[@i, @i, @i]", "(@l + @l)", "(@l).map(|x| @c)", "(@l).map(|x, n| @c + n)", "(@l).filter(|x| @p)", "(@l).map(twice)",
    "(@l).filter(|x| @p).map(|x| @c)", "(@l).map(|| this + 1)", "(@l).extract(@n)", "(@l).extract(@n, @n)", "(@l).zip(@l, |x, y| x - y)",
    "(@m).keys().map(|x| x.len())", "told(@n, @l)", "({ let l1 = @l; l1.sort(); l1 })", "({ let l1 = @l; l1.reverse(); l1 })",
    "@L.drain(|x| told(x, x == @n))", "@L.retain(|x, n| told(x, n != @n))", "@L.drain(@n, @n)", "@L.split(@n)", "(if @b { @l } else { @l })",
]);
#[rustfmt::skip]
const MAPS: Forms = (&["m0", "#{ a: 2, b: 3, list: [1, 1] }"], &[
    "#{ b: @i, a: @i, list: @l + [0, 0] }", "(@m + #{ z: @i })", "(@m + @m)", "told(@n, @m)", "({ let m0 = @m; m0.@k = @i; m0 })",
]);
#[rustfmt::skip]
const FRACTIONS: Forms = (&["0.5", "2.0", "-1.25", "f0"], &[
    "(@f + @f)", "(@f * @i)", "(@i - @f)", "(@f / 4)", "(@f % 2.0)", "(@i).to_float()", "(@f).abs().sqrt()", "(@f).round()", "max(@f, @f)",
]);
#[rustfmt::skip]
const STATEMENTS: Forms = (&[
    "say(@a);", "say(@a);", "say([i0, i1, l0, l1, s0, m0]);", "@I = @i;", "@I += @i;", "@I -= @i;", "@I *= @n;", "@I %= 7;", "let i1 = @i;",
    "let l1 = @l + [1, 2, 3];", "f0 += @f;", "@S += @a;", "@S = @s;", "@S.trim();", "@S.replace(\"b\", @s);", "@S.truncate(@n);", "@L.push(@i);",
    "push(@L, @i);", "@L += @l;", "@L += @i;", "@L.append(@l);", "@L.insert(@i, @i);", "@L.grow();", "l0.clear();", "l0.truncate(@n);",
    "@L.dedup();", "@L.sort();", "@L.pad(@n, @i);", "@L.set(@i, @i);", "@L.splice(@n, @n, @l);", "l0 = @l;", "l1[@n % 2] = @i;",
    "l1[told(@n, -1)] += told(@n, @i);", "l1[@n % 2] -= @i;", "@L.for_each(|| this += 1);", "@M.@k = @i;", "@M.@k += @i;", "@M[\"@k\"] -= @i;",
    "@M[@s + \"z\"] = @i;", "@M.list[@n % 2] += @i;", "@M.list.push(@i);", "@M.list.grow();", "push(@M.list, @i);", "@M += #{ z: @i };",
    "@M.mixin(@m);", "@I[@n] = @b;", "{ let copy = l1; copy[0] = @i; copy.push(1); say([copy, l1]); }",
    "{ let grid = [l1, l1]; grid[@n % 2][0] += @i; say(grid); }", "{ let keep = |x| @c; @I += 1; say(keep.call(@i)); }",
    "{ let thing = #{ a: @i, action: |x| this.a += x }; thing.call(thing.action, @i); say(thing.a); }", "{ const FIXED = @l; say(FIXED.len()); }",
], &[
    "if @b { @B }", "if @b { @B } else { @B }", "for x in @l { i0 += x; @R }", "for (x, n) in @l { say(x * n); @R }", "for x in @n..@n { @R }",
    "for x in 1..=2 { say(x); @R }", "for x in range(4, 0, -2) { @R }", "for letter in (@s).sub_string(0, 2) { say(letter); @R }",
    "{ let left = 2; while left > 0 { left -= 1; @R } }", "{ let left = 2; loop { left -= 1; if left < 0 { break; } @R } }",
    "{ let left = 2; do { left -= 1; if left < -2 { break; } @R } while left > 0; }", "{ @B }",
    "{ let left = 2; do { left -= 1; if left < -2 { break; } @R } until left <= 0; }",
    "try { @B } catch { say(\"caught\"); @B }", "try { @B if @b { throw @i; } @B } catch (error) { say(type_of(error) == \"i64\"); }",
    "try { try { throw @b; } catch { @B throw; } } catch (error) { say(type_of(error) == \"bool\"); }",
    "switch @i { 0 => { @B } 1 | 2 => { @B } _ => { @B } }",
]);

pub struct Program {
    pub functions: String,
    /// Statements, and last an expression.
    pub main: String,
}

#[derive(Clone, Copy, Default)]
struct Place {
    depth: usize,
    /// In a closure, which may read `x` and may change no variable.
    is_in_closure: bool,
    is_in_loop: bool,
    is_in_function: bool,
    /// How many of the generated functions it may call.
    callable: usize,
}

struct Writer(Pcg64Mcg);

impl Program {
    pub fn generate(seed: u64) -> Self {
        let mut writer =
            Writer(Pcg64Mcg::new(u128::from(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835) | 1));
        let mut functions = HELPERS.to_owned();
        for callable in 0..FUNCTIONS {
            let body = writer.fill("@B @i", Place { depth: 1, is_in_function: true, callable, ..Place::default() });
            functions += &format!("\nfn own{callable}(i0, l0) {{ {VARIABLES} {body} }}");
        }
        let guarded = "try { @B } catch { say(\"failed\"); }\n".repeat(4);
        let form = format!("let i0 = 3; let l0 = [5, 1]; {VARIABLES}\n{guarded}@B\n[i0, i1, l0, l1, s0, m0, f0]");
        Self { functions, main: writer.fill(&form, Place { callable: FUNCTIONS, ..Place::default() }) }
    }
}

impl Writer {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u64() as usize % count
    }

    fn one_of(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    fn fill(&mut self, form: &str, place: Place) -> String {
        let mut pieces = form.split('@');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let (letter, rest) = piece.split_at(1);
            text += &self.part(letter, Place { depth: place.depth + 1, ..place });
            text += rest;
        }
        text
    }

    fn part(&mut self, letter: &str, place: Place) -> String {
        // Turnwright's own `filter` and the like refuse a closure that gives no flag, where Rhai's take it to be false.
        let is_mistaken = "ibslmf".contains(letter) && !place.is_in_closure && self.below(150) == 0;
        match letter {
            "n" => self.below(4).to_string(),
            "k" => self.one_of(&["a", "b"]).into(),
            "I" => self.one_of(&["i0", "i1"]).into(),
            "L" => self.one_of(&["l0", "l0", "l1"]).into(),
            "S" => "s0".into(),
            "M" => "m0".into(),
            "c" => self.part("i", Place { is_in_closure: true, ..place }),
            "p" => self.part("b", Place { is_in_closure: true, ..place }),
            "B" => self.statements(place),
            "R" => self.statements(Place { is_in_loop: true, ..place }),
            // The call hides the mistake from the parser.
            _ if is_mistaken => self.fill("told(8, @a)", place),
            "a" => {
                let any = self.one_of(&["@i", "@i", "@b", "@s", "@l", "@m", "@f", "told(9, ())"]);
                self.fill(any, Place { depth: place.depth - 1, ..place })
            }
            "i" if place.is_in_closure && self.below(3) == 0 => "x".into(),
            "i" if place.callable > 0 && place.depth < DEEPEST && self.below(25) == 0 => {
                let callee = self.below(place.callable);
                self.fill(&format!("own{callee}(@i, @l)"), place)
            }
            "i" => self.form(INTEGERS, place),
            "b" => self.form(FLAGS, place),
            "s" => self.form(TEXTS, place),
            "l" => self.form(LISTS, place),
            "m" => self.form(MAPS, place),
            "f" => self.form(FRACTIONS, place),
            _ => unreachable!("no form has `@{letter}`"),
        }
    }

    fn form(&mut self, (ending, deeper): Forms, place: Place) -> String {
        loop {
            let forms = if place.depth > DEEPEST || self.below(4) == 0 { ending } else { deeper };
            let form = self.one_of(forms);
            if !place.is_in_closure || !["@I", "@S", "@L", "@M"].iter().any(|variable| form.contains(variable)) {
                return self.fill(form, place);
            }
        }
    }

    fn statements(&mut self, place: Place) -> String {
        let statement = |writer: &mut Self| {
            let form = match writer.below(12) {
                0 if place.is_in_loop => {
                    writer.one_of(&["if @b { break; }", "if @b { continue; }", "if @b { @B continue; }"])
                }
                1 if place.is_in_function => writer.one_of(&["if @b { return @i; }", "if @b { @B return @i; }"]),
                2..=5 if place.depth < DEEPEST => writer.one_of(STATEMENTS.1),
                _ => writer.one_of(STATEMENTS.0),
            };
            // However deep the statement, its expressions have room.
            writer.fill(
                form,
                if form.contains("@B") || form.contains("@R") { place } else { Place { depth: 1, ..place } },
            )
        };
        (0..1 + self.below(3)).map(|_| statement(self)).collect::<Vec<_>>().join(" ")
    }
}
