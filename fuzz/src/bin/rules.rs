//! The rules, names and pegs, parted by `|`.
#![no_main]

use benares::{Options, split_names};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let field = |index| text.split('|').nth(index).filter(|field| !field.is_empty()).map(String::from);
    let (rules, peg_names, pegs) =
        (field(0), field(1).as_deref().map(split_names), field(2).and_then(|pegs| pegs.parse().ok()));
    benares_fuzz::assert_round_trip(&Options { rules, peg_names, pegs, disks: Some(2), ..Options::default() });
});
