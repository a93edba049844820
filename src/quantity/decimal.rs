//! Decimal numbers as people write them, held exactly so that `0.29` and `29%` are the same value.

use super::float;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimal {
    digits: i128,
    exponent: i32,
}

/// Beyond the range of an `f64`, and so of every input.
const LARGEST_EXPONENT: i32 = 400;

impl Decimal {
    pub fn whole(digits: i128) -> Self {
        Self { digits, exponent: 0 }
    }

    /// Reads the number that starts `text` (`-1`, `10,000`, `.5`, `5e-2`) and returns what follows it.
    pub fn read(text: &str) -> Option<(Self, &str)> {
        let end = text
            .find(|c: char| !matches!(c, '0'..='9' | ',' | '.' | '+' | '-'))
            .unwrap_or(text.len());
        let (mantissa, rest) = text.split_at(end);
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        if !commas_group_thousands(whole) || !fraction.bytes().all(|c| c.is_ascii_digit()) {
            return None;
        }
        let digits: String = whole.chars().filter(|&c| c != ',').chain(fraction.chars()).collect();
        let (power, rest) = read_exponent(rest)?;
        let exponent = power.checked_sub(i32::try_from(fraction.len()).ok()?)?;
        let number = Self { digits: digits.parse().ok()?, exponent };
        (-LARGEST_EXPONENT..=LARGEST_EXPONENT).contains(&exponent).then_some((number, rest))
    }

    /// The shortest decimal that reads back as `real`.
    pub fn shortest(real: f64) -> Self {
        Self::read(&float::shortest(real)).map_or(Self::whole(0), |(number, _)| number)
    }

    /// `real` to `digits` significant digits, its whole part always in full.
    pub fn near(real: f64, digits: u32) -> Self {
        let least = 10_u64.pow(digits - 1) as f64;
        let (mut scaled, mut exponent) = (real, 0);
        while scaled.abs() < least && exponent > -18 {
            (scaled, exponent) = (scaled * 10.0, exponent - 1);
        }
        Self { digits: scaled.round() as i128, exponent }
    }

    /// This number times ten to the `power`.
    pub fn shifted(self, power: i32) -> Self {
        if self.digits == 0 {
            Self::whole(0)
        } else {
            Self { exponent: self.exponent + power, ..self }
        }
    }

    pub fn to_f64(self) -> f64 {
        float::parse(&format!("{}e{}", self.digits, self.exponent))
    }

    /// The product rounded to a whole number, and whether it was whole already.
    pub fn times(self, factor: i128) -> Option<(i128, bool)> {
        let product = self.digits.checked_mul(factor)?;
        let scale = 10_i128.checked_pow(self.exponent.unsigned_abs())?;
        if self.exponent >= 0 {
            return Some((product.checked_mul(scale)?, true));
        }
        Some((product.checked_add(scale / 2)?.div_euclid(scale), product % scale == 0))
    }

    pub fn plain(self) -> String {
        self.print(false)
    }

    /// With commas between thousands.
    pub fn grouped(self) -> String {
        self.print(true)
    }

    fn print(self, grouped: bool) -> String {
        let places = self.exponent.min(0).unsigned_abs() as usize;
        let mut digits = self.digits.unsigned_abs().to_string();
        digits += &"0".repeat(self.exponent.max(0) as usize);
        digits.insert_str(0, &"0".repeat((places + 1).saturating_sub(digits.len())));
        let (whole, fraction) = digits.split_at(digits.len() - places);

        let mut text = String::from(if self.digits < 0 { "-" } else { "" });
        for (position, digit) in whole.char_indices() {
            if grouped && position > 0 && (whole.len() - position) % 3 == 0 {
                text.push(',');
            }
            text.push(digit);
        }
        let fraction = fraction.trim_end_matches('0');
        if !fraction.is_empty() {
            text.push('.');
            text += fraction;
        }
        text
    }
}

/// `1,5` and `0,500` may mean decimals, so they are refused rather than read as 15 and 500.
fn commas_group_thousands(whole: &str) -> bool {
    whole.trim_start_matches(['+', '-']).split_once(',').is_none_or(|(first, rest)| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.split(',').all(|group| group.len() == 3)
    })
}

fn read_exponent(text: &str) -> Option<(i32, &str)> {
    let Some(rest) = text.strip_prefix(['e', 'E']) else {
        return Some((0, text));
    };
    let end = rest.find(|c: char| !matches!(c, '0'..='9' | '+' | '-')).unwrap_or(rest.len());
    Some((rest[..end].parse().ok()?, &rest[end..]))
}

/// A number as programs write it: `0.5`, `1.2E7`. It spares the wasm Rust's own tables.
pub fn read_real(text: &str) -> Option<f64> {
    let (number, rest) = Decimal::read(text)?;
    (rest.is_empty() && !text.contains(',')).then(|| number.to_f64())
}
