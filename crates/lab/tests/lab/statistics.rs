//! The statistics give the values that tables, hand calculation and closed forms do.

use std::f64::consts::PI;

use ecotone_lab::design::{Factor, Method, Sampling};
use ecotone_lab::statistics::*;

use crate::support::assert_near;

#[test]
fn a_mean_has_students_interval_and_test() {
    // The standard error is the root of a half, and t with 4 degrees of freedom is 2.776445 at 97.5 %.
    let estimate = mean(&[1.0, 2.0, 3.0, 4.0, 5.0]).unwrap();
    assert_near(estimate.high - 3.0, 2.776_445 * 0.5f64.sqrt(), 1e-5);
    assert_near(p_value(&[1.0, 2.0, 3.0, 4.0, 5.0].map(|value| value - estimate.low)), 0.05, 1e-6);
    assert!(mean(&[]).is_none() && mean(&[1.0]).unwrap().low.is_nan());
    assert_eq!([p_value(&[0.0, 0.0]), p_value(&[7.0])], [1.0; 2]);
}

#[test]
fn wilsons_limits_are_where_the_score_test_just_rejects() {
    for (hits, n) in [(1, 29), (15, 148), (81, 263)] {
        let Estimate { value, low, high, .. } = share(hits, n).unwrap();
        for limit in [low, high] {
            assert_near((value - limit).abs() / (limit * (1.0 - limit) / n as f64).sqrt(), 1.959_964, 1e-5);
        }
    }
    assert_near(share(0, 20).unwrap().high, 3.841_459 / 23.841_459, 1e-6);
}

#[test]
fn the_interval_for_a_difference_of_matched_shares_covers_the_truth_at_least_95_times_in_100() {
    const N: usize = 30;
    let factorial = |n: usize| (1..=n).map(|factor| factor as f64).product::<f64>();
    let kinds = [[true, true], [true, false], [false, true], [false, false]];
    for chances in [[0.25, 0.25, 0.25, 0.25], [0.4, 0.2, 0.05, 0.35], [0.05, 0.5, 0.1, 0.35f64]] {
        let mut coverage = 0.0;
        for [a, b, c] in
            (0..=N).flat_map(|a| (0..=N - a).flat_map(move |b| (0..=N - a - b).map(move |c| [a, b, c])))
        {
            let counts = [a, b, c, N - a - b - c];
            let pairs: Vec<_> =
                kinds.iter().zip(counts).flat_map(|(&kind, count)| vec![kind; count]).collect();
            let Estimate { low, high, .. } = difference_of_shares(&pairs).unwrap();
            let chance: f64 = chances
                .iter()
                .zip(counts)
                .map(|(chance, count)| chance.powi(count as i32) / factorial(count))
                .product();
            coverage +=
                if (low..=high).contains(&(chances[1] - chances[2])) { chance * factorial(N) } else { 0.0 };
        }
        // The exact test makes it cautious where the truth is 0.
        assert!((0.94..0.98).contains(&coverage), "{coverage}");
    }
}

#[test]
fn it_takes_six_pairs_that_all_go_one_way_to_show_a_difference_of_shares() {
    let is_shown = |pairs: usize| difference_of_shares(&vec![[false, true]; pairs]).unwrap().excludes_zero();
    assert_eq!([1, 2, 5, 6].map(is_shown), [false, false, false, true]);
}

#[test]
fn the_rank_test_counts_every_way_to_be_as_extreme() {
    // Of the 8,000 ways to rank three runs, 10 add up to 2 or less, and as many to 55 or more.
    assert_near(rank_sum_p_value(&[0.0, 2.0, 0.0], 19), 20.0 / 8000.0, 1e-12);
    assert_near(rank_sum_p_value(&[19.0, 18.0, 18.0], 19), 20.0 / 8000.0, 1e-12);
    assert_eq!(rank_sum_p_value(&[9.5; 4], 19), 1.0);
    // A run in the middle adds a two-hundredth to the variance, and tips the test from exact to normal.
    let ranks = [vec![10.3; 200], vec![9.5]].concat();
    assert_near(rank_sum_p_value(&ranks, 19), rank_sum_p_value(&ranks[..200], 19), 0.002);
}

#[test]
fn kaplan_and_meier_count_a_stopped_run_until_it_stops() {
    let curve = kaplan_meier(&[(2.0, true), (3.0, false), (5.0, true), (5.0, false), (9.0, true)]);
    let steps: Vec<_> = curve.iter().map(|step| (step.time, step.surviving.n)).collect();
    assert_eq!(steps, [(2.0, 5), (5.0, 3), (9.0, 1)]);
    let second = curve[1].surviving;
    assert_near(second.value, 4.0 / 5.0 * 2.0 / 3.0, 1e-12);
    // Greenwood's sum is 1/20 + 1/6, so the limits are 0.5333 to the power of exp(±1.4513).
    assert_near(second.low, 0.0683, 1e-4);
    assert_near(second.high, 0.8631, 1e-4);
    assert_eq!(curve[2].surviving.value, 0.0);
}

#[test]
fn holm_steps_down_and_quantiles_interpolate() {
    assert_eq!(holm(&[0.25, 0.0625, 0.5, 0.078125]), [0.5, 0.25, 0.5, 0.25]);
    assert_eq!(quantiles(&mut [4.0, 1.0, 2.0, 3.0], [0.0, 0.5, 0.75]), [1.0, 2.5, 3.25]);
}

fn sample(method: Method, samples: u32, model: impl Fn([f64; 3]) -> f64) -> (Vec<Vec<f64>>, Vec<f64>) {
    let factors = vec![Factor { key: String::new(), range: [0.0, 1.0], is_whole: false }; 3];
    let sampling = Sampling { method, samples, factors };
    let points = sampling.points(1);
    assert_eq!(points.len() as u64, sampling.size());
    let outputs = points.iter().map(|point| model([point[0], point[1], point[2]])).collect();
    (points, outputs)
}

#[test]
fn sobols_indices_are_those_of_the_ishigami_function_whatever_its_mean() {
    let (a, b) = (7.0, 0.1);
    let (_, mut outputs) = sample(Method::Sobol, 4096, |shares| {
        let [x, y, z] = shares.map(|share| PI * (2.0 * share - 1.0));
        1e4 + x.sin() + a * y.sin().powi(2) + b * z.powi(4) * x.sin()
    });
    outputs[7] = f64::NAN;
    let outputs = [outputs.clone(), outputs];
    let [first, second, joint] =
        [(1.0 + b * PI.powi(4) / 5.0).powi(2) / 2.0, a * a / 8.0, 8.0 * b * b * PI.powi(8) / 225.0];
    for (factor, parts) in [[first, first + joint], [second, second], [0.0, joint]].into_iter().enumerate() {
        for (index, part) in sobol(&outputs, 3, factor).unwrap().into_iter().zip(parts) {
            let expected = part / (first + second + joint);
            assert_near(index.value, expected, 0.01);
            assert!(index.low <= expected && expected < index.high && index.n == 4095, "{index:?}");
        }
    }
}

fn morris_of(points: &[Vec<f64>], outputs: &[Vec<f64>], factor: usize) -> [Estimate; 2] {
    morris(&Vec::from_iter(points.iter().map(|point| point[factor])), outputs, 3).unwrap()
}

fn wavy([x, y, z]: [f64; 3]) -> f64 {
    50.0 + (5.0 * x).sin() + 3.0 * y * y * (x - z)
}

/// The figures are those of `sobol.analyze` and `morris.analyze` in SALib 1.6.0, given these points and outputs.
#[test]
fn without_chance_the_indices_are_those_of_salib() {
    let (_, outputs) = sample(Method::Sobol, 64, wavy);
    let (points, effects) = sample(Method::Morris, 30, wavy);
    // The first-order and total index, mu* and sigma. SALib has -0.087 for the index that cannot be under 0.
    let expected = [
        [0.503907199, 0.643959192, 1.232995382, 1.705034893],
        [0.0, 0.202507077, 1.4, 1.845224412],
        [0.250781125, 0.269794182, 1.1, 1.174929687],
    ];
    for (factor, expected) in expected.into_iter().enumerate() {
        let found = [
            sobol(&[outputs.clone(), outputs.clone()], 3, factor).unwrap(),
            morris_of(&points, &[effects.clone(), effects.clone()], factor),
        ];
        found
            .as_flattened()
            .iter()
            .zip(expected)
            .for_each(|(index, expected)| assert_near(index.value, expected, 1e-8));
    }
}

/// The output is 3x plus noise of the same variance, which every change of a setting draws afresh.
#[test]
fn chance_is_told_by_itself_and_gives_an_idle_setting_no_index() {
    let noisy = |method: Method, samples: u32, seed: u64| {
        let (points, outputs) = sample(method, samples, |[x, ..]| 3.0 * x);
        let noise = |replicate: u64, point: usize| {
            xxhash_rust::xxh3::xxh3_64_with_seed(&(point as u64).to_le_bytes(), 2 * seed + replicate) as f64
                / u64::MAX as f64
        };
        let of_replicate = |replicate| {
            outputs.iter().enumerate().map(|(point, own)| own + 3.0 * noise(replicate, point)).collect()
        };
        (points, [0, 1].map(of_replicate) as [Vec<f64>; 2])
    };
    let (_, outputs) = noisy(Method::Sobol, 2048, 0);
    assert_near(chance(&outputs, 5).unwrap().value, 0.5, 0.02);
    sobol(&outputs, 3, 0).unwrap().iter().for_each(|index| assert_near(index.value, 0.5, 0.06));

    let is_told_from_nothing = |seed: &u64| {
        let (points, effects) = noisy(Method::Morris, 32, *seed);
        [sobol(&noisy(Method::Sobol, 32, *seed).1, 3, 1).unwrap()[1], morris_of(&points, &effects, 1)[0]]
            .map(Estimate::excludes_zero)
    };
    let verdicts: Vec<[bool; 2]> = (0..100).map(|seed| is_told_from_nothing(&seed)).collect();
    for method in 0..2 {
        // At a true rate of 5 %, more than 10 of 100 come about once in a hundred.
        assert!(verdicts.iter().filter(|own| own[method]).count() <= 10, "{method}");
    }
}

#[test]
fn morris_tells_linear_absent_and_curved_effects_apart() {
    let (points, outputs) = sample(Method::Morris, 40, |[x, _, z]| -3.0 * x + 9.0 * z * z);
    let [linear, absent, curved] = [0, 1, 2].map(|factor| {
        morris_of(&points, &[outputs.clone(), outputs.clone()], factor).map(|index| index.value)
    });
    assert_near(linear[0], 3.0, 1e-9);
    assert_near(linear[1] + absent[0], 0.0, 1e-9);
    // The two possible steps of z give effects of 6 and 12.
    assert_near(curved[0], 9.0, 1.5);
    assert_near(curved[1], 3.0, 0.4);
}

#[test]
fn a_hypercube_has_one_point_in_each_part_of_each_range() {
    let (points, outputs) = sample(Method::LatinHypercube, 200, |[x, ..]| (-5.0 * x).exp());
    let column = |factor: usize| points.iter().map(|point| point[factor]).collect::<Vec<_>>();
    for factor in 0..3 {
        let mut parts: Vec<usize> = column(factor).iter().map(|share| (share * 200.0) as usize).collect();
        parts.sort_unstable();
        assert!(parts.into_iter().eq(0..200));
    }
    assert_near(rank_correlation(&column(0), &outputs).unwrap().value, -1.0, 1e-12);
    assert_near(rank_correlation(&column(1), &outputs).unwrap().value, 0.0, 4.0 / 199f64.sqrt());
}

#[test]
fn a_ranking_separates_only_those_that_the_runs_can_tell_apart() {
    let scores = [
        [10.0, 12.0, 11.0, 13.0],
        [30.0, 29.0, 33.0, 31.0],
        [31.0, 30.0, 30.0, 34.0],
        [10.0, 12.0, 11.0, 13.0],
    ];
    let placings = ecotone_lab::statistics::rank(&scores.map(Vec::from)).unwrap();
    let found: Vec<_> = placings.iter().map(|own| (own.place, own.range, own.wins)).collect();
    assert_eq!(found, [(3, [3, 4], 0), (2, [1, 2], 1), (1, [1, 2], 3), (3, [3, 4], 0)]);
}

#[test]
fn an_interval_is_even_about_a_mean_until_a_bound_cuts_it() {
    let estimate = mean(&[0.1, 0.9, 0.8]).unwrap();
    assert_near(estimate.low + estimate.high, 1.2, 1e-12);
    assert_eq!(estimate.within(0.0, 1.0), Estimate { low: 0.0, high: 1.0, ..estimate });
    assert!(share(0, 0).is_none());
}

/// The limits were worked out in Python, from SciPy's Wilson intervals.
#[test]
fn newcombes_limits_allow_for_pairs_that_agree_and_that_disagree() {
    let kinds = [[true, true], [true, false], [false, true], [false, false]];
    for (counts, limits) in
        [([20, 12, 2, 16], [0.056_156, 0.329_207]), ([5, 25, 9, 11], [0.097_640, 0.505_739])]
    {
        let pairs = Vec::from_iter(kinds.iter().zip(counts).flat_map(|(&kind, count)| vec![kind; count]));
        let Estimate { low, high, .. } = difference_of_shares(&pairs).unwrap();
        assert_near(low, limits[0], 1e-6);
        assert_near(high, limits[1], 1e-6);
    }
}

#[test]
fn a_weighted_value_stands_at_the_middle_of_its_weight() {
    // So these stand at 0.25, 0.5625 and 0.8125.
    let mut sample = [(9.0, 0.375), (2.0, 0.5), (7.0, 0.125)];
    let found = weighted_quantiles(&mut sample, [0.1, 0.25, 0.375, 0.625, 0.9]);
    assert_eq!(found, [2.0, 2.0, 4.0, 7.5, 9.0]);
}

#[test]
fn resampling_takes_each_position_as_often_as_its_weight_asks() {
    assert_eq!(Vec::from_iter(resample(&[0.0, 0.4, 0.15, 0.0, 0.45], 5)), [1, 1, 2, 4, 4]);
    // Rounding can leave weights short of 1.
    assert_eq!(Vec::from_iter(resample(&[0.2, 0.4], 4)), [0, 1, 1, 1]);
}

/// The correlation is that of SciPy's `spearmanr`.
#[test]
fn a_rank_correlation_shares_out_ties_and_needs_four_runs() {
    let inputs = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0];
    let outputs = [2.0, 1.0, 4.0, 4.0, 3.0, 9.0, 6.0, 8.0, 7.0];
    let Estimate { value, low, high, .. } = rank_correlation(&inputs, &outputs).unwrap();
    for (found, expected) in [value, low, high].into_iter().zip([0.811_723, 0.206_459, 0.967_692]) {
        assert_near(found, expected, 1e-6);
    }
    assert!(rank_correlation(&inputs[..3], &outputs[..3]).is_none());
    assert!(rank_correlation(&inputs, &[5.0; 9]).is_none());
}

#[test]
fn morris_takes_the_noise_of_replicates_out_of_the_spread_of_effects() {
    // Three replicates find effects of 1, 3 and 5 on one trajectory, and 9, 11 and 13 on the other.
    let outputs = [1.0, 3.0, 5.0].map(|effect| vec![0.0, effect, 0.0, effect + 8.0]);
    let [size, spread] = morris(&[0.0, 1.0, 0.0, 1.0], &outputs, 1).unwrap();
    assert_near(size.value, 7.0, 1e-12);
    // The two means have a variance of 32, of which 4/3 is their error.
    assert_near(spread.value, (32.0 - 4.0 / 3.0f64).sqrt(), 1e-12);
}

#[test]
fn there_is_no_index_from_one_replicate_one_block_or_an_output_that_never_varies() {
    let (_, outputs) = sample(Method::Sobol, 8, wavy);
    let (one_block, constant) = (outputs[..5].to_vec(), vec![0.1 + 0.2; outputs.len()]);
    let almost = Vec::from_iter((0..outputs.len()).map(|point| [0.3, 0.1 + 0.2][point % 2]));
    for outputs in [vec![outputs], vec![one_block; 2], vec![constant; 2], vec![almost; 2]] {
        assert!(sobol(&outputs, 3, 0).is_none());
    }
}

#[test]
fn tied_runs_are_won_by_nobody() {
    assert!(rank(&[vec![1.0, 2.0], vec![1.0, 2.0]]).unwrap().iter().all(|own| own.wins == 0));
}
