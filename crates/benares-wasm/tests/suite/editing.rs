use serde_json::{Value, json};

use crate::{FIELDS, listed};

/// The options after an edit, as `disks pegs rules from to names`.
fn edited(options: Value, field: &str, value: &str) -> Result<String, String> {
    let puzzle: Value = serde_json::from_str(&benares_wasm::edit(listed(&options), field, value)?).unwrap();
    Ok(FIELDS.map(|field| puzzle["options"][field].as_str().unwrap()).join(" ").trim_end().into())
}

#[test]
fn an_edit_keeps_what_still_fits() {
    let spread = json!({ "from": "ABC", "to": "B", "rules": "linear" });
    let named = json!({ "disks": 2, "peg_names": "x,y,z", "from": "y", "rules": "xy,yz" });
    for (options, field, value, expected) in [
        (&spread, "disks", "5", "5 3 linear A B"),
        (&spread, "disks", "3", "3 3 linear ABC B"),
        (&spread, "pegs", "4", "3 4 linear ABC B"),
        (&spread, "from", "ab", "2 3 linear AB B"),
        (&spread, "from", "[[2],[],[],[1]]", "2 4 linear AD B"),
        (&spread, "from", "", "3 3 linear A B"),
        (&spread, "peg_names", "p,q,r,s", "3 4 linear pqr q p,q,r,s"),
        (&named, "peg_names", "", "2 3 A>B,B>C B C"),
        (&named, "pegs", "5", "2 5 A>B,B>C B E"),
        (&json!({ "from": "AD", "pegs": 4, "rules": "AD" }), "pegs", "3", "2 3 all A C"),
        (&json!({ "disks": 0 }), "disks", "1", "1 3 all A C"),
    ] {
        assert_eq!(edited(options.clone(), field, value).as_deref(), Ok(expected), "{field}={value}");
    }
}

#[test]
fn an_edit_past_the_pages_limits_is_refused() {
    let tall = "AB".repeat(33);
    for (field, value) in [("disks", "65"), ("pegs", "9"), ("from", &tall), ("peg_names", "a,b,c,d,e,f,g,h,i")] {
        assert!(edited(json!({ "disks": 3 }), field, value).unwrap_err().contains("up to 64 disks and 8 pegs"));
    }
}

#[test]
fn a_peg_that_is_unclear_gets_the_commands_message() {
    assert!(edited(json!({ "disks": 4 }), "to", "1").unwrap_err().contains("count from 0 or from 1"));
}
