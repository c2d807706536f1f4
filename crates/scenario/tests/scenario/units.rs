//! A quantity means the same in whatever unit it is written, and times come back as they were given.

use crate::support::{MEADOW, assert_explains, load, load_with, refusal, rules};

const STEPS: &str = "format = 1\ntime.unit = \"steps\"\nanimals.hare.founders = 1";

#[test]
fn spellings_of_one_value_give_the_same_rules() {
    let usual = rules(&load(MEADOW).unwrap());
    for (key, spellings) in [
        (
            "animals.fox.lifespan",
            &["7200", "7200s", "7200 seconds", "120min", "2h", "2 H", "36000 ticks"][..],
        ),
        ("time.length", &["86400", "1d", "24 hours", "8.64e4s", "86_400", "\"86400\""]),
        ("time.tick", &["3", "3s", "0.05min"]),
        ("animals.fox.speed", &["2.5", "2.5/s", "150/min", "9000 / h", "0.5/tick"]),
        ("animals.fox.wander", &["0.5", "50%", "50 %"]),
        ("animals.fox.founders", &["1000", "1e3", "1000.0", "1_000"]),
        ("animals.fox.breeding.litter", &["2", "[2, 2]"]),
    ] {
        let read = |spelling: &str| rules(&load_with(MEADOW, &[format!("{key}={spelling}")]).unwrap());
        let first = read(spellings[0]);
        assert!(first != usual, "{key} has no effect");
        for spelling in spellings {
            assert!(read(spelling) == first, "{key}: {spelling} differs from {}", spellings[0]);
        }
    }
}

#[test]
fn a_run_ends_at_the_first_tick_that_is_not_early() {
    let clock = load_with(MEADOW, &["time.tick=0.2s"]).unwrap().clock();
    for (until, tick) in [("0", 0), ("0.6", 3), ("0.61", 4), ("90s", 450), ("2h", 36_000), ("3d", 1_296_000)]
    {
        assert_eq!(clock.parse_end(until), Ok(tick), "{until}");
    }
    for (until, cause) in [("-5", "negative"), ("soon", "soon"), ("nan", "NaN"), ("1e12", "over the limit")] {
        let message = clock.parse_end(until).unwrap_err().to_string();
        assert!(message.starts_with(&format!("--until {until}: ")), "{message}");
        assert_explains(&message, cause, "time");
    }
}

#[test]
fn a_reported_time_leads_back_to_its_tick() {
    for length in ["0.000001", "0.02", "0.1", "0.2", "0.3", "1", "7", "1d"] {
        let clock = load_with(MEADOW, &[&format!("time.tick={length}"), "time.length=1", "animals=false"]);
        let clock = clock.unwrap().clock();
        for tick in (0..1000).chain([123_456_789, 999_999_999]) {
            let time = clock.time(tick);
            assert_eq!(
                (clock.tick_at(time), clock.parse_end(&time.to_string())),
                (tick, Ok(tick)),
                "{length}"
            );
        }
    }
}

#[test]
fn times_are_free_of_binary_noise() {
    assert_eq!(load_with(MEADOW, &["time.tick=0.1"]).unwrap().clock().time(3), 0.3);
}

#[test]
fn steps_have_no_length_in_seconds() {
    let scenario = load_with(STEPS, &["time.length=40 steps", "time.census_every=1"]).unwrap();
    assert_eq!((scenario.length(), scenario.census_every(), scenario.clock().time(7)), (40, 1, 7.0));
    assert_explains(&refusal(load_with(STEPS, &["animals.hare.speed=1/s"])), "in steps", "bare number");
    assert_explains(&refusal(load_with(STEPS, &["time.tick=2"])), "one step", "set it to 1");
}
