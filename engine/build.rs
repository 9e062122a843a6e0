//! The built-in games are embedded, so a change to them must rebuild the binary.

fn main() {
    println!("cargo::rerun-if-changed=content");
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=engine/page");
    println!("cargo::rerun-if-changed=engine/starters/templates");
}
