//! Rhai's parser keeps only a hash of each value in a `switch`. The values are found again by hashing the file's
//! literals.

use std::hash::{BuildHasher, Hash, Hasher};

use rhai::Dynamic;
use rustc_hash::FxHashMap;

use super::bridge::{from_rhai, to_rhai_whole};
use crate::value::Value;

/// As Rhai's parser does it.
fn hash(value: &Dynamic) -> u64 {
    let mut hasher = match *rhai::config::hashing::get_hashing_seed() {
        Some([a, b, c, d]) if a | b | c | d != 0 => ahash::RandomState::with_seeds(a, b, c, d).build_hasher(),
        _ => ahash::AHasher::default(),
    };
    value.hash(&mut hasher);
    hasher.finish()
}

pub(super) fn by_hash(literals: &[Dynamic]) -> FxHashMap<u64, Value> {
    let always = [Dynamic::UNIT, Dynamic::TRUE, Dynamic::FALSE];
    let value = |literal: &Dynamic| match literal.read_lock::<rhai::ImmutableString>() {
        Some(text) => Value::text(&text),
        None => from_rhai(literal.clone()),
    };
    literals.iter().chain(&always).map(|literal| (hash(literal), value(literal))).collect()
}

/// The hash of a list, a map or the like, to be compared with a `Pattern::Hashed`.
pub(super) fn hash_of(value: &Value) -> u64 {
    super::with_room_for_trees(|| hash(&to_rhai_whole(value)))
}
