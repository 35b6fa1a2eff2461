//! A participant's log. Each trial gets one row.
#![no_main]

use benares::{Checker, LogReader, PlainWords, TableFormat, TableWriter, TrialOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for moves in [false, true] {
        let options = TrialOptions { moves, effort: benares_fuzz::quick().effort, ..TrialOptions::default() };
        let (mut reader, mut rows) = (LogReader::new(Checker::default(), &options, &PlainWords), Vec::new());
        if reader.read("log", bytes, &mut TableWriter::new(TableFormat::Json, &mut rows)).is_ok() && !moves {
            assert_eq!(reader.totals().trials, rows.iter().filter(|&&byte| byte == b'\n').count() as u64);
        }
    }
});
