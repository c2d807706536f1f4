//! The mistakes in a draft that lie behind its first, at which reading stops.

use ecotone_scenario::Diagnostic;

/// Each takes a reading or two of the whole text.
const MAX_FURTHER: usize = 9;

/// Takes the line of each mistake out in turn, and reads on. `check` gives the first mistake of a text, and
/// `line_of` the line in that text on which one stands.
pub(crate) fn further(
    text: &str,
    first: &Diagnostic,
    check: impl Fn(&str) -> Option<Diagnostic>,
    line_of: impl Fn(&Diagnostic) -> Option<usize>,
) -> Vec<Diagnostic> {
    let mut lines = Vec::from_iter(text.split('\n').map(str::to_owned));
    let (mut found, mut removed) = (vec![first.clone()], Vec::new());
    while let Some(last) = found.last().filter(|_| found.len() <= MAX_FURTHER) {
        let key = last.path().iter().rfind(|key| key.parse::<usize>().is_err());
        let Some((at, key)) = line_of(last).zip(key) else { break };
        let Some((name, _)) = lines.get(at - 1).and_then(|line| line.split_once('=')) else { break };
        let (name, key) = (name.to_owned(), key.clone());
        removed.push(key);
        // A mistake that speaks of a setting that was taken out may be there only for want of it, unless its
        // own line has a setting of that name.
        let is_own = |next: &Diagnostic| {
            let words = format!("{} {}", next.cause(), next.help().unwrap_or_default());
            let line = line_of(next).and_then(|at| text.split('\n').nth(at - 1)).unwrap_or_default();
            let is_written = |key: &String| next.path().contains(key) && line.contains(key.as_str());
            !next.path().is_empty()
                && line_of(next) != Some(at)
                && !removed.iter().any(|key| words.contains(key.as_str()) && !is_written(key))
        };
        // A stand-in comes first, since a setting such as `founders` must be given.
        let next = [format!("{name}= 1"), String::new()].into_iter().find_map(|mended| {
            lines[at - 1] = mended;
            let next = check(&lines.join("\n"));
            next.as_ref().is_none_or(is_own).then_some(next)
        });
        let Some(Some(next)) = next else { break };
        found.push(next);
    }
    found.split_off(1)
}
