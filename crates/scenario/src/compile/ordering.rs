//! Putting things that are worked out from each other in order.

/// Each after all that it reads, and otherwise in the order given. If some read each other in a circle, the error is one of those.
pub(super) fn in_order<T>(mut waiting: Vec<T>, reads: impl Fn(&T, &T) -> bool) -> Result<Vec<T>, T> {
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let first_read = |own: usize| waiting.iter().position(|other| reads(&waiting[own], other));
        match (0..waiting.len()).find(|&own| first_read(own).is_none()) {
            Some(next) => ordered.push(waiting.remove(next)),
            None => {
                // So many steps from any of them lead into a circle.
                let in_circle = (0..waiting.len()).fold(0, |own, _| first_read(own).unwrap_or(own));
                return Err(waiting.remove(in_circle));
            }
        }
    }
    Ok(ordered)
}
