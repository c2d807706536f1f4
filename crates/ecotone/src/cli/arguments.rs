//! The commands and their options.

use std::path::PathBuf;

use crate::Recording;
use crate::lab::fit::{MAX_FIT_RUNS, MIN_FIT_RUNS};
use crate::scenario::{MAX_SEED, Options, Scenario};
use crate::store::Detail;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

/// An eco-evolutionary simulator: animals that eat, flee, mate and evolve on real or generated terrain.
#[derive(Parser)]
#[command(name = "ecotone", bin_name = "ecotone", version)]
#[command(
    after_help = "Without a command, it shows the savanna in your browser. To work without one:\n  ecotone run island\n  ecotone report island.db"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Watch and change a world in the browser, or replay stored runs
    View(ViewArguments),
    /// Run a scenario, and record it in a database
    Run(RunArguments),
    /// Go on with a stored run
    Resume(ResumeArguments),
    /// Run many replicates of some arms on all cores, and compare them
    Experiment(ExperimentArguments),
    /// Find the settings under which a scenario is like some field data
    Fit(FitArguments),
    /// Tell which of two fitted models the same data favour
    Compare {
        /// The database of one fit
        #[arg(value_name = "FIT.db")]
        first: PathBuf,
        /// That of the other
        #[arg(value_name = "OTHER.db")]
        second: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Join the databases of an experiment's shards
    Merge {
        /// The shards
        #[arg(value_name = "SHARD.db", required = true)]
        inputs: Vec<PathBuf>,
        /// The database that gains their runs
        #[arg(long, value_name = "ALL.db")]
        out: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Write the figures of a run, an experiment or a fit as one HTML file
    Report(ReportArguments),
    /// Write a database's tables, maps or genomes as files
    Export(ExportArguments),
    /// Check the engine against results of theory
    Verify {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// List the built-in behaviours that a species can be `with`, or print one
    Templates {
        /// The one to print
        #[arg(value_parser = clap::builder::PossibleValuesParser::new(ecotone_scenario::TEMPLATES.iter().map(|own| own.0)))]
        name: Option<String>,
    },
    /// List the built-in scenarios
    Scenarios {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a commented copy of a scenario, to edit
    New {
        /// A built-in name, or a TOML file
        scenario: String,
        /// The file to write
        #[arg(value_name = "FILE.toml")]
        file: PathBuf,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Check a scenario and its map without running it
    Check {
        /// A TOML file, or a built-in name
        #[arg(value_name = "FILE.toml")]
        scenario: String,
        #[command(flatten)]
        changes: Changes,
    },
    /// Draft a scenario's ODD model description, in Markdown
    Describe {
        /// A built-in name, or a TOML file
        scenario: String,
        #[command(flatten)]
        changes: Changes,
    },
    /// Look at elevation files
    #[command(subcommand)]
    Map(MapCommand),
    /// Print the JSON Schema of scenario files
    Schema {
        /// Print the reference page instead
        #[arg(long)]
        markdown: bool,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub enum MapCommand {
    /// Describe an elevation file as it is, before any fitting
    Info {
        /// GeoTIFF, ESRI ASCII, SRTM .hgt or .hgt.zip, PNG or JPEG
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args, Default)]
pub struct Changes {
    /// Change a setting, by its dotted path: evolution=off, animals.dog.founders=20
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Use an elevation file, fitted to the scenario's size and relief
    #[arg(long, value_name = "FILE")]
    map: Option<String>,
    /// Multiply the area, the founders, spawn rates and limits, so that densities stay
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    scale: Option<f64>,
}

impl From<Changes> for Options {
    fn from(Changes { set, map, scale }: Changes) -> Self {
        Self { set, map, scale }
    }
}

#[derive(Args)]
pub struct Pace {
    /// End at this time: a number in the scenario's unit, or such as 90s, 2h, 3d
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    pub until: Option<String>,
    /// Threads to use; results are the same with any number [default: one per core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args, Default)]
pub struct ViewArguments {
    /// A built-in name, a scenario or replay file, or a run database [default: savanna]
    #[arg(value_name = "SCENARIO | RUN.db")]
    pub subject: Option<String>,
    /// The port on 127.0.0.1, or 0 for any [default: 8457, or any if that is taken]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    pub no_open: bool,
    /// Wait at the start, instead of playing
    #[arg(long)]
    pub paused: bool,
    /// Fixes every bit of the run [default: one is chosen, shown and stored]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_SEED), allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Pause at this time: a number in the scenario's unit, or such as 90s, 2h, 3d
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    pub until: Option<String>,
    #[command(flatten)]
    pub changes: Changes,
    /// What to record [default: lives, or census above 100,000 founders]
    #[arg(long, value_name = "WHAT")]
    pub record: Option<Record>,
    /// The database, which gains every run that the page starts [default: <scenario>.db]
    #[arg(long, value_name = "RUN.db")]
    pub out: Option<PathBuf>,
    /// The stored run to show first [default: the latest]
    #[arg(long, value_name = "N")]
    pub run: Option<u32>,
    /// Threads to use; results are the same with any number [default: one per core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Args)]
pub struct RunArguments {
    /// A built-in name, a scenario file, or a replay file that the viewer has saved
    pub scenario: String,
    /// Fixes every bit of the run [default: one is chosen, shown and stored]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_SEED), allow_negative_numbers = true)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub changes: Changes,
    /// What to record [default: lives, or census above 100,000 founders]
    #[arg(long, value_name = "WHAT")]
    pub record: Option<Record>,
    /// The database; one that exists gains a run [default: <scenario>.db]
    #[arg(long, value_name = "RUN.db")]
    pub out: Option<PathBuf>,
    /// Write the run's report beside the database when it ends
    #[arg(long)]
    pub report: bool,
    /// Also give the seconds that each stage of the tick took, and the part that cannot use more threads
    #[arg(long)]
    pub timings: bool,
    #[command(flatten)]
    pub pace: Pace,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Record {
    /// Write no file
    None,
    /// Counts, deaths and gene means
    Census,
    /// Those, and every animal with its parents and genes
    Lives,
    /// Those, and the tree sequence of each species with a genome
    Ancestry,
}

impl Record {
    pub fn detail(self) -> Option<Detail> {
        match self {
            Self::None => None,
            Self::Census => Some(Detail::Census),
            Self::Lives => Some(Detail::Lives),
            Self::Ancestry => Some(Detail::Ancestry),
        }
    }
}

/// Where and how to record a scenario, given `--record` and `--out`.
pub fn recording(scenario: &Scenario, record: Option<Record>, out: Option<PathBuf>) -> Option<Recording> {
    if record == Some(Record::None) && out.is_some() {
        crate::cli::output::tell("warning", "`--record none` writes no file, so --out is not used");
    }
    (record != Some(Record::None)).then(|| Recording {
        path: out.unwrap_or_else(|| format!("{}.db", scenario.name()).into()),
        detail: record.and_then(Record::detail),
    })
}

#[derive(Args)]
pub struct ExperimentArguments {
    /// A built-in scenario, a scenario file, or an experiment file
    #[arg(value_name = "SCENARIO | EXPERIMENT.toml")]
    pub subject: String,
    /// Runs of each arm [default: 10, or at each point of a sampled design 1, and 2 for Morris and Sobol]
    #[arg(long, value_name = "N")]
    pub replicates: Option<u32>,
    /// Make an arm of each value; several of these make every combination
    #[arg(long, value_name = "KEY=A,B,C")]
    pub vary: Vec<String>,
    /// The seeds of the replicates come from this [default: that of the stored experiment, or a new one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_SEED), allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Up to this time, all arms of a replicate are one run
    #[arg(long, value_name = "TIME")]
    pub burn_in: Option<String>,
    /// The arm that the others are compared with [default: evolution=off, evolution=neutral, or else the first]
    #[arg(long, value_name = "ARM")]
    pub control: Option<String>,
    /// Give each replicate settings that are drawn from the posterior of this fit
    #[arg(long, value_name = "FIT.db")]
    pub fit: Option<PathBuf>,
    /// Do only part I of N, counted from 1
    #[arg(long, value_name = "I/N", value_parser = read_shard)]
    pub shard: Option<[u32; 2]>,
    #[command(flatten)]
    pub changes: Changes,
    /// What to record of each run, which cannot be `none` [default: census]
    #[arg(long, value_name = "WHAT")]
    pub record: Option<Record>,
    /// The database; runs that it has already are not done again [default: <name>.db, or <name>-I-of-N.db]
    #[arg(long, value_name = "RUNS.db")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub pace: Pace,
}

#[derive(Args)]
pub struct FitArguments {
    /// The file that names the scenario, the data and the priors
    #[arg(value_name = "FIT.toml")]
    pub file: String,
    /// The most runs to spend [default: 4000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(i64::from(MIN_FIT_RUNS)..=MAX_FIT_RUNS.into()))]
    pub runs: Option<u32>,
    /// Every draw comes from this [default: that of the stored fit, or a new one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_SEED), allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Change a setting in all runs, by its dotted path
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// The database; runs that it has already are not done again [default: <name>.db]
    #[arg(long, value_name = "FIT.db")]
    pub out: Option<PathBuf>,
    /// Threads to use; results are the same with any number [default: one per core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ResumeArguments {
    /// The database
    #[arg(value_name = "RUN.db")]
    pub database: PathBuf,
    /// The run [default: the latest]
    #[arg(long, value_name = "N")]
    pub run: Option<i64>,
    #[command(flatten)]
    pub pace: Pace,
}

#[derive(Args)]
pub struct ReportArguments {
    /// The database
    #[arg(value_name = "RUN.db")]
    pub database: PathBuf,
    /// The run [default: the latest, or its experiment if it has one]
    #[arg(long, value_name = "N")]
    pub run: Option<i64>,
    /// The experiment
    #[arg(long, value_name = "N", conflicts_with = "run")]
    pub experiment: Option<i64>,
    /// The fit [default: the latest, if the database has no run]
    #[arg(long, value_name = "N", conflicts_with_all = ["run", "experiment"])]
    pub fit: Option<i64>,
    /// Also write each chart of an experiment or a fit as an SVG file, in this folder
    #[arg(long, value_name = "DIR")]
    pub figures: Option<PathBuf>,
    /// The file to write; an earlier report is replaced [default: RUN.html, or RUN-run-N.html with --run]
    #[arg(long, value_name = "FILE.html")]
    pub out: Option<PathBuf>,
    /// Replace the file even if it is not a report
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct ExportArguments {
    /// The database
    #[arg(value_name = "RUN.db")]
    pub database: PathBuf,
    /// The kind of file
    #[arg(long, default_value = "csv")]
    pub format: Format,
    /// The folder, which gets one file for each table or map
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    pub force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Csv,
    Parquet,
    /// Maps of occupancy, abundance, colonisation and corridors
    Geotiff,
    /// The tree sequence of each species with a genome, from `--record ancestry`
    Trees,
    /// The genotypes of the living
    Vcf,
}

/// Reads `I/N`.
fn read_shard(text: &str) -> Result<[u32; 2], String> {
    let parts = text
        .split_once('/')
        .and_then(|(shard, shards)| Some([shard.trim().parse().ok()?, shards.trim().parse().ok()?]));
    parts
        .filter(|[shard, shards]| (1..=*shards).contains(shard))
        .ok_or_else(|| "write I/N, with I from 1 to N, as in 2/10".to_owned())
}
