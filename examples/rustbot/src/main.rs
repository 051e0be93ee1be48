//! A Spellcast bot: the left hand summons goblins, and the right stabs.
//!
//!     cargo build --release --target wasm32-wasip1
//!     spellcast arena apprentice Rusty=target/wasm32-wasip1/release/rustbot.wasm

use serde_json::{json, Value};
use std::error::Error;

/// Returns the next gesture of Summon Goblin (S, F, W), going on from whatever the left hand really did.
fn left_gesture(view: &Value) -> &'static str {
    let mut beings = view["beings"].as_array().into_iter().flatten();
    let me = beings.find(|being| being["id"] == view["you"]);
    let moves = me.and_then(|me| me["moves"].as_array()).into_iter().flatten();
    let made: String = moves.filter_map(|m| m["gestures"]["left"].as_str()).collect();
    if made.ends_with("SF") {
        "W"
    } else if made.ends_with('S') {
        "F"
    } else {
        "S"
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    // Each line of input is one question, and needs one line of output.
    for line in std::io::stdin().lines() {
        let message: Value = serde_json::from_str(&line?)?;
        let question = &message["question"];
        let answer = if question["ask"]["type"] == "gestures" {
            json!({"gestures": {"left": left_gesture(&message["view"]), "right": "K"}})
        } else {
            question["usual"].clone()
        };
        println!("{}", json!({"id": question["id"], "answer": answer}));
    }
    Ok(())
}
