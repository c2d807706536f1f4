//! A steady tick allocates nothing. Memory is asked for only when a list outgrows its record, and to sort the rows.

use ecotone_engine::Observing;
use ecotone_scenario::BUILT_IN;

use crate::stage::built_in;

#[test]
fn most_ticks_of_every_built_in_scenario_allocate_nothing() {
    const TICKS: usize = 256;
    for (name, _) in BUILT_IN {
        let mut simulation = built_in(name, &[], 1, Observing::Counts);
        let mut allocates = || allocation_counter::measure(|| simulation.step()).count_total > 0;
        assert!(allocates(), "{name}: the first tick has to");
        (0..TICKS).for_each(|_| _ = allocates());
        let allocating = (0..TICKS).filter(|_| allocates()).count();
        eprintln!("{name} {allocating}");
        assert!(allocating <= TICKS / 8, "{name}: {allocating} ticks of {TICKS} allocate");
        assert_eq!(simulation.stop(), None, "{name}");
    }
}
