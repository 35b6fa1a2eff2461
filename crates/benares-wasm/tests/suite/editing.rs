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
        (&spread, "disks", "5", "5 3 linear AAABC B"),
        (&spread, "disks", "2", "2 3 linear BC B"),
        (&spread, "to", "3", "3 3 linear ABC C"),
        (&spread, "to", "021", "3 3 linear ABC ACB"),
        (&spread, "rules", "12,23,31", "3 3 A>B,B>C,C>A ABC B"),
        (&json!({ "disks": 2 }), "pegs", "4", "2 4 all A D"),
        (&json!({ "disks": 2, "peg_names": "P9,P8,P7" }), "pegs", "5", "2 5 all P9 P7 P9,P8,P7,D,E"),
        (&json!({ "disks": 2, "peg_names": "0,1,2" }), "pegs", "4", "2 4 all 0 2 0,1,2,3"),
        (&spread, "pegs", "4", "3 4 linear ABC B"),
        (&spread, "from", "ab", "2 3 linear AB B"),
        (&spread, "from", "[[2],[],[],[1]]", "2 4 linear AD B"),
        (&spread, "from", "", "3 3 linear A B"),
        (&spread, "peg_names", "p,q,r,s", "3 4 linear pqr q p,q,r,s"),
        (&named, "peg_names", "", "2 3 A>B,B>C B C"),
        (&named, "pegs", "5", "2 5 x>y,y>z y z x,y,z,D,E"),
        (&json!({ "from": "AD", "pegs": 4, "rules": "AD" }), "pegs", "3", "2 3 none AC C"),
        (&json!({ "disks": 0 }), "disks", "1", "1 3 all A C"),
    ] {
        assert_eq!(edited(options.clone(), field, value).as_deref(), Ok(expected), "{field}={value}");
    }
}

#[test]
fn an_edit_past_the_pages_limits_is_refused() {
    let tall = "AB".repeat(33);
    for (field, value, limit) in [
        ("disks", "65", "0 to 64"),
        ("pegs", "2", "3 to 8"),
        ("from", &tall, "up to 64 disks"),
        ("peg_names", "a,b,c,d,e,f,g,h,i", "3 to 8"),
    ] {
        assert!(edited(json!({ "disks": 3 }), field, value).unwrap_err().contains(limit), "{field}");
    }
}
