//! Holds the page's types to the messages that they describe. `INSTA_UPDATE=always` writes them afresh.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::Printout;
use crate::hosting::online::{Listed, Message, Order, Request, Whereabouts};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/engine/page/messages.d.ts");
const HEAD: &str =
    "// What the server and the page send each other. engine/server/page_types.rs makes this from the Rust types.\n";

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a type of its own has a file to go in.
        if T::output_path().is_some() && self.by_name.insert(T::ident(&self.config), T::decl(&self.config)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_those_of_the_messages() {
    let mut declarations = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    declarations.visit::<Message>();
    declarations.visit::<Request>();
    declarations.visit::<Listed>();
    declarations.visit::<Order>();
    declarations.visit::<Whereabouts>();
    declarations.visit::<Printout>();
    let lines = declarations.by_name.values().flat_map(|declaration| [""].into_iter().chain(declaration.lines()));
    let made: String = lines.map(|line| format!("{}\n", line.trim_end())).collect();
    let made = format!("{HEAD}{made}");
    if std::env::var("INSTA_UPDATE").is_ok_and(|wish| wish == "always") {
        std::fs::write(PATH, &made).unwrap();
    }
    assert!(std::fs::read_to_string(PATH).unwrap() == made, "run this test again with INSTA_UPDATE=always");
}
