//! Formats approximate amounts, durations and sizes.

use super::{Message, format_with_commas, msg};

const SECONDS_PER_DAY: f64 = 86_400.0;
const SECONDS_PER_YEAR: f64 = 365.25 * SECONDS_PER_DAY;
/// From this amount up, a number has too many zeros to count, so it is written with an exponent.
const EXPONENT_THRESHOLD: f64 = 1e9;
const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

/// Formats an amount with three significant digits, such as `17,900` or `3.90e15`.
pub fn format_approximate(amount: f64) -> String {
    let text = format!("{amount:.2e}");
    match text.parse::<f64>() {
        Ok(rounded) if rounded < EXPONENT_THRESHOLD => format_with_commas(rounded.round() as u64),
        _ => text,
    }
}

/// Formats a duration in the largest unit that fits into it at least twice.
pub fn format_duration(seconds: f64) -> Message {
    let units = [
        ("progress.years", SECONDS_PER_YEAR),
        ("progress.days", SECONDS_PER_DAY),
        ("progress.hours", 3_600.0),
        ("progress.minutes", 60.0),
    ];
    let (key, unit) = units
        .into_iter()
        .find(|(_, unit)| seconds >= 2.0 * unit)
        .unwrap_or(("progress.seconds", 1.0));
    msg!(key, count = format_approximate((seconds / unit).round().max(1.0)))
}

/// Formats a number of bytes, such as "64 MiB".
pub fn format_bytes(bytes: u64) -> String {
    if bytes >= MIB { format!("{} MiB", bytes / MIB) } else { format!("{} KiB", bytes / KIB) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Lang;

    #[test]
    fn amounts_have_three_digits_and_durations_use_the_largest_unit() {
        assert_eq!(
            [0.0, 92.4, 17_868.0, 3.902e15].map(format_approximate),
            ["0", "92", "17,900", "3.90e15"]
        );
        let durations =
            [0.2, 100.0, 260_000.0, 1e9].map(|time| format_duration(time).text(Lang::default()));
        assert_eq!(durations, ["1 s", "100 s", "3 days", "32 years"]);
    }
}
