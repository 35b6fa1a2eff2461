//! Numbers as people type them: `1_000_000`, `2^64-1`, `1e18`, and ranges such as `1..12`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use crate::count::Count;
use crate::english::quoted;

/// The most decimal digits of a number that is read. A step of a million disks needs under half as many.
pub const MAX_NUMBER_DIGITS: usize = 1_000_000;

/// `10^MAX_NUMBER_DIGITS` needs this many bits.
const MAX_BITS: usize = 3_321_929;
const MAX_OPERATORS: usize = 8;

/// Why a text is not a number. Each variant holds that text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    /// It is written in no known way.
    #[error("{} is not a whole number; write it like 1000000, 1_000_000, 2^64-1 or 1e18", quoted(.0))]
    Malformed(String),
    /// It is below zero.
    #[error("{} is negative; give 0 or more", quoted(.0))]
    Negative(String),
    /// It is past [`MAX_NUMBER_DIGITS`].
    #[error("{} is too large: a number has at most {MAX_NUMBER_DIGITS} digits", quoted(.0))]
    TooLong(String),
    /// It is a sum or product of too many terms.
    #[error("{} is too long: a number has at most {MAX_OPERATORS} of + - *", quoted(.0))]
    TooManyOperators(String),
    /// It had to fit in 64 bits.
    #[error("{} is too large: the limit is 2^64-1", quoted(.0))]
    TooLarge(String),
    /// The range ends before it starts.
    #[error("the range {} is empty; put the smaller end first, like 1..12", quoted(.0))]
    Backwards(String),
}

/// One of the variants of [`NumberError`].
type MakeError = fn(String) -> NumberError;

/// Reads a whole number of any size, or a short sum of products and powers.
///
/// ```
/// assert_eq!(benares::parse_number("2^64-1")?, u64::MAX.into());
/// assert_eq!(benares::parse_number("1e9+7")?, 1_000_000_007.into());
/// # Ok::<(), benares::NumberError>(())
/// ```
pub fn parse_number(text: &str) -> Result<Count, NumberError> {
    let text = text.trim();
    match text.parse::<u64>() {
        Ok(small) => Ok(small.into()),
        Err(_) => sum(text).map(Count).map_err(|fault| fault(text.into())),
    }
}

/// As [`parse_number`].
impl FromStr for Count {
    type Err = NumberError;
    fn from_str(text: &str) -> Result<Count, NumberError> {
        parse_number(text)
    }
}

/// As [`parse_number`], for a value that must fit in 64 bits.
pub fn parse_u64(text: &str) -> Result<u64, NumberError> {
    parse_number(text)?.to_u64().ok_or_else(|| NumberError::TooLarge(text.into()))
}

/// Reads `1..12`, with both ends included, or a single number.
pub fn parse_range(text: &str) -> Result<RangeInclusive<u64>, NumberError> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    if first.trim().is_empty() || last.trim().is_empty() {
        return Err(NumberError::Malformed(text.into()));
    }
    let range = parse_u64(first)?..=parse_u64(last.strip_prefix('=').unwrap_or(last))?;
    if range.is_empty() { Err(NumberError::Backwards(text.into())) } else { Ok(range) }
}

fn sum(text: &str) -> Result<UBig, MakeError> {
    if text.matches(['+', '-', '*']).count() > MAX_OPERATORS {
        return Err(NumberError::TooManyOperators);
    }
    // Spreadsheets write 1E+18, and Python writes 2**64.
    let text = text.to_ascii_lowercase().replace("e+", "e").replace("**", "^").replace('-', "+-");
    let mut total = IBig::ZERO;
    for term in text.strip_prefix('+').unwrap_or(&text).split('+') {
        match term.strip_prefix('-') {
            Some(term) => total -= product(term)?,
            None => total += product(term)?,
        }
    }
    UBig::try_from(total).map_err(|_| NumberError::Negative as MakeError)
}

fn product(text: &str) -> Result<UBig, MakeError> {
    text.split('*').try_fold(UBig::ONE, |product, factor| {
        let factor = match factor.split_once('^') {
            Some((base, exponent)) => power(&literal(base)?, &literal(exponent)?)?,
            None => literal(factor)?,
        };
        bounded(product * factor)
    })
}

fn power(base: &UBig, exponent: &UBig) -> Result<UBig, MakeError> {
    let fits = |exponent: &usize| exponent.saturating_mul(base.bit_len().max(2) - 1) <= MAX_BITS;
    let exponent = usize::try_from(exponent).ok().filter(fits).ok_or(NumberError::TooLong as MakeError)?;
    bounded(base.pow(exponent))
}

fn bounded(value: UBig) -> Result<UBig, MakeError> {
    let fits = value.bit_len() < MAX_BITS || value < UBig::from(10u8).pow(MAX_NUMBER_DIGITS);
    if fits { Ok(value) } else { Err(NumberError::TooLong) }
}

/// Digits, perhaps with a fraction and an exponent that together leave a whole number.
fn literal(text: &str) -> Result<UBig, MakeError> {
    let text = text.trim();
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // In much of the world 1.000 is a thousand.
    if fraction.len() == 3 && mantissa == text {
        return Err(NumberError::Malformed);
    }
    let fraction = fraction.trim_end_matches('0');
    let (exponent, shift) = (digits(exponent)?, UBig::from(fraction.len()));
    if exponent < shift || fraction.contains('_') {
        return Err(NumberError::Malformed);
    }
    bounded(digits(&format!("{whole}{fraction}"))? * power(&UBig::from(10u8), &(exponent - shift))?)
}

fn digits(text: &str) -> Result<UBig, MakeError> {
    let digits = text.replace('_', "");
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NumberError::Malformed);
    }
    if digits.len() > MAX_NUMBER_DIGITS {
        return Err(NumberError::TooLong);
    }
    digits.parse().map_err(|_| NumberError::Malformed as MakeError)
}
