//! Which checkpoints are kept, and that a wrong one is never taken up.

use crate::support::File;

#[test]
fn twelve_are_kept_with_the_first_and_the_latest_and_no_long_gap() {
    let file = File::new();
    let mut going = file.begin();
    (1..=120).for_each(|tick| _ = going.play_to(tick).save(None));
    let kept = file.open().checkpoints(1).unwrap();
    assert_eq!((kept.len(), kept[0], kept[11]), (12, 0, 120), "{kept:?}");
    assert!(kept.windows(2).all(|pair| pair[1] - pair[0] <= 20), "{kept:?}");
    for tick in kept {
        assert_eq!(file.open().checkpoint(1, tick).unwrap().tick(), tick);
    }
}

#[test]
fn a_checkpoint_that_is_damaged_or_of_another_moment_is_refused() {
    for (damage, words) in [
        ("UPDATE checkpoints SET state = substr(state, 1, length(state) - 3)", "checkpoint of run 1"),
        ("UPDATE checkpoints SET sums = x'00'", "checkpoint of run 1"),
        ("UPDATE checkpoints SET state = (SELECT state FROM checkpoints WHERE ticks = 0)", "digest"),
        (
            "UPDATE runs SET resolved_scenario = replace(resolved_scenario, 'thirst = false', 'thirst = true')",
            "species.0.water",
        ),
    ] {
        let file = File::new();
        file.begin().play_to(10).save(None);
        assert!(file.open().restore(None).is_ok());
        file.sql().execute(damage, []).unwrap();
        let error = file.open().restore(None).unwrap_err().to_string();
        assert!(error.contains(words), "{damage}: {error}");
    }
}
