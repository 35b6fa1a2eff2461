//! What the fuzz targets share.

use benares::{CheckOptions, Options, Setup};

/// A puzzle of three disks, with names and rules picked by a byte.
pub fn setup(kind: u8) -> Setup {
    let names = ["A,B,C", "1,2,3", "0,1,2,3", "Left,Far Right,é,left"].get(usize::from(kind % 6));
    let options = Options {
        disks: Some(3),
        peg_names: names.map(|names| benares::split_names(names)),
        rules: (kind % 7 == 6).then(|| "cyclic".into()),
        ..Options::default()
    };
    options.resolve().expect("the options are sound")
}

/// Options under which every check is quick.
pub fn quick() -> CheckOptions {
    CheckOptions { effort: 200, ..CheckOptions::default() }
}

/// Options must give a message, or a puzzle that reads back from its own words.
pub fn assert_round_trip(options: &Options) {
    match options.resolve() {
        Ok(setup) => assert_eq!(setup.to_options().resolve().as_ref().map(Setup::puzzle), Ok(setup.puzzle())),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}
