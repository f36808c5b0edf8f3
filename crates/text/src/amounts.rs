//! Rough amounts and lengths of time, in words.

use super::{Message, grouped, msg};

const YEAR: f64 = 365.25 * 86_400.0;

/// Three significant digits: `17,900`, or `3.90e15` where the noughts would be too many to count.
pub fn rough(amount: f64) -> String {
    let text = format!("{amount:.2e}");
    match text.parse::<f64>() {
        Ok(rounded) if rounded < 1e9 => grouped(rounded.round() as u64),
        _ => text,
    }
}

/// In the largest unit of which there are at least two.
pub fn duration(seconds: f64) -> Message {
    let units = [
        ("progress.years", YEAR),
        ("progress.days", 86_400.0),
        ("progress.hours", 3_600.0),
        ("progress.minutes", 60.0),
    ];
    let (key, unit) = units
        .into_iter()
        .find(|(_, unit)| seconds >= 2.0 * unit)
        .unwrap_or(("progress.seconds", 1.0));
    msg!(key, count = rough((seconds / unit).round().max(1.0)))
}

/// "64 MiB".
pub fn size_text(bytes: u64) -> String {
    if bytes >= 1 << 20 { format!("{} MiB", bytes >> 20) } else { format!("{} KiB", bytes >> 10) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Lang;

    #[test]
    fn an_amount_has_three_digits_and_a_time_its_largest_unit() {
        assert_eq!([0.0, 92.4, 17_868.0, 3.902e15].map(rough), ["0", "92", "17,900", "3.90e15"]);
        let said = [0.2, 100.0, 260_000.0, 1e9].map(|time| duration(time).text(Lang::default()));
        assert_eq!(said, ["1 s", "100 s", "3 days", "32 years"]);
    }
}
