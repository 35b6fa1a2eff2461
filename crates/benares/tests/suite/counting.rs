//! The kinds of count that the tests ask for.

use benares::CountOptions;

pub const EXACT: &CountOptions = &CountOptions { modulus: None, search: false, solutions: false };
pub const BY_SEARCH: &CountOptions = &CountOptions { modulus: None, search: true, solutions: false };
pub const SOLUTIONS: &CountOptions = &CountOptions { modulus: None, search: false, solutions: true };

pub fn modulo(modulus: u64) -> CountOptions {
    CountOptions { modulus: Some(modulus.into()), ..CountOptions::default() }
}
