//! Numbers and lists as a reader expects them.

/// A list in a sentence names this many things at most.
const MAX_LISTED: usize = 6;

/// A number with so many decimals, commas between thousands and a true minus sign.
pub fn fixed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let whole = digits.find('.').unwrap_or(digits.len());
    let is_negative = value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
    let mut text = String::from(if is_negative { "−" } else { "" });
    for (position, digit) in digits.char_indices() {
        if (1..whole).contains(&position) && (whole - position).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A whole number.
pub fn count(value: i64) -> String {
    fixed(value as f64, 0)
}

/// A number with the decimals that it needs, up to six.
pub fn number(value: f64) -> String {
    fixed(value, 6).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A number to two significant figures or to a whole, with its sign.
pub fn signed(value: f64) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    let decimals = (1.0 - value.abs().log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{}{}", if value > 0.0 { "+" } else { "" }, fixed(value, decimals))
}

/// A number to three significant figures or to a whole.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize;
    number(format!("{value:.decimals$}").parse().unwrap_or(value))
}

/// A part of a whole in per cent, never rounded to none or all.
pub fn share(part: i64, whole: i64) -> String {
    match 100.0 * part as f64 / whole.max(1) as f64 {
        percent if part > 0 && percent < 1.0 => "<1\u{a0}%".to_owned(),
        percent if part < whole && percent > 99.0 => ">99\u{a0}%".to_owned(),
        percent => format!("{percent:.0}\u{a0}%"),
    }
}

/// A count with a noun whose plural ends in s.
pub fn counted(value: i64, noun: &str) -> String {
    format!("{} {noun}{}", count(value), if value == 1 { "" } else { "s" })
}

/// "a, b and c". A long list ends in the number of those left out.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > MAX_LISTED {
        let others = items.split_off(MAX_LISTED - 1).len();
        items.push(format!("{} more", count(others as i64)));
    }
    join(items, "and")
}

/// "a, b or c", with that word or another, and however long.
pub fn join(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.split_last() {
        Some((last, first)) if !first.is_empty() => format!("{} {conjunction} {last}", first.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_in_print() {
        assert_eq!([count(0), count(999), count(1_234_567)], ["0", "999", "1,234,567"]);
        assert_eq!([number(3902.6), number(1000.0), number(0.0)], ["3,902.6", "1,000", "0"]);
        assert_eq!([fixed(-0.001, 1), fixed(-1234.5, 2)], ["0.0", "−1,234.50"]);
        assert_eq!([signed(0.01234), signed(-2.46), signed(123.4)], ["+0.012", "−2.5", "+123"]);
    }

    #[test]
    fn a_share_is_none_or_all_only_if_it_is() {
        let shares = [0, 1, 500, 999, 1000].map(|part| share(part, 1000).replace("\u{a0}%", ""));
        assert_eq!(shares, ["0", "<1", "50", ">99", "100"]);
    }

    #[test]
    fn a_long_list_is_cut_short() {
        let of = |length: u32| list((1..=length).map(|item| item.to_string()));
        assert_eq!([of(1), of(3), of(9)], ["1", "1, 2 and 3", "1, 2, 3, 4, 5 and 4 more"]);
    }
}
