//! The start, goal, names, pegs and disks, parted by `|`.
#![no_main]

use benares::{Options, split_names};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let field = |index| text.split('|').nth(index).filter(|field| !field.is_empty()).map(String::from);
    benares_fuzz::assert_round_trip(&Options {
        from: field(0),
        to: field(1),
        peg_names: field(2).as_deref().map(split_names),
        pegs: field(3).and_then(|pegs| Options::parse_pegs(&pegs).ok()),
        disks: field(4).and_then(|disks| Options::parse_disks(&disks).ok()),
        smallest_first: field(5).is_some(),
        rules: None,
    });
});
