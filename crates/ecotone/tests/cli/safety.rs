//! Nothing of the user's is lost or passed on.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::support::{BINARY, Folder, Outcome};

const HILL: &str = "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 30\n1 2 1\n2 3 2\n1 2 1\n";
const EXPERIMENT: &str = "experiment meadow.toml --replicates 2 --until 5 --seed 1";

fn contains(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|own| own == text.as_bytes())
}

#[test]
fn no_folder_of_a_full_path_is_in_a_database_a_report_or_a_description() {
    let folder = Folder::new();
    for place in ["alice", "alice/other"] {
        fs::create_dir(folder.path(place)).unwrap();
        folder.write(&format!("{place}/hill.asc"), HILL);
    }
    folder.write("alice/mine.toml", "format = 1\nmap.size = 60\nplants.moss = { founders = 9, yield = 2 }");
    let [scenario, map, other] = ["mine.toml", "hill.asc", "other/hill.asc"]
        .map(|name| folder.path("alice").join(name).display().to_string());
    folder.succeed(&format!("run {scenario} --map {map} --until 5 --out one.db --report"));
    folder.succeed(&format!(
        "experiment {scenario} --vary map.file={map},{other} --replicates 2 --until 5 --out many.db"
    ));
    folder.succeed("report many.db");
    folder.write("odd.md", folder.succeed(&format!("describe {scenario} --map {map}")).out);
    for file in ["one.db", "one.html", "many.db", "many.html", "odd.md"] {
        assert!(contains(&folder.read(file), "hill.asc") && !contains(&folder.read(file), "alice"), "{file}");
    }
    assert_eq!(folder.database("many.db").count("(SELECT DISTINCT arm FROM runs)"), 2);
}

#[test]
fn nor_is_a_folder_of_a_path_that_climbs_out() {
    let folder = Folder::new();
    for place in ["alice", "work"] {
        fs::create_dir(folder.path(place)).unwrap();
    }
    folder.write("alice/hill.asc", HILL);
    let scenario = "format = 1\nmap.size = 60\nplants.moss = { founders = 9, yield = 2 }";
    folder.write("work/mine.toml", scenario);
    folder.write("work/windows.toml", format!("{scenario}\nmap.file = '..\\alice\\hill.asc'"));
    folder
        .write("work/plan.toml", "format = 1\nscenario = 'mine.toml'\nvary.map.file = ['../alice/hill.asc']");
    for (name, command) in [
        ("a", "run work/mine.toml --map work/../alice/hill.asc"),
        ("b", "run work/windows.toml"),
        ("c", "experiment work/plan.toml --replicates 2"),
    ] {
        folder.succeed(&format!("{command} --until 5 --out {name}.db"));
        folder.succeed(&format!("report {name}.db"));
        assert!(contains(&folder.read(&format!("{name}.db")), "hill.asc"), "{command}");
        for file in [format!("{name}.db"), format!("{name}.html")] {
            assert!(!contains(&folder.read(&file), "alice"), "{command}: {file}");
        }
    }
}

#[test]
fn arms_on_maps_of_one_name_are_told_apart_without_a_users_name() {
    for (places, labels) in [
        (["home/alice/site1/maps", "home/alice/site2/maps"], ["site1/maps/hill.asc", "site2/maps/hill.asc"]),
        (["scratch/alice", "scratch/bob"], ["hill.asc (map 1)", "hill.asc (map 2)"]),
        (["home/alice", "home/bob"], ["hill.asc (map 1)", "hill.asc (map 2)"]),
    ] {
        let folder = Folder::new();
        folder.write("mine.toml", "format = 1\nmap.size = 60\nplants.moss = { founders = 9, yield = 2 }");
        let maps = places.map(|place| {
            fs::create_dir_all(folder.path(place)).unwrap();
            folder.write(&format!("{place}/hill.asc"), HILL);
            folder.path(place).join("hill.asc").display().to_string()
        });
        let said = folder
            .succeed(&format!(
                "experiment mine.toml --vary map.file={} --replicates 1 --until 5",
                maps.join(",")
            ))
            .err;
        let arms: Vec<String> = folder.database("mine.db").column("SELECT arm FROM runs ORDER BY arm");
        assert_eq!(arms, labels.map(|label| format!("map.file={label}")));
        assert!(!contains(&folder.read("mine.db"), "alice"));
        for (label, map) in labels.iter().zip(&maps) {
            assert_eq!(said.contains(&format!("{label} is {map}")), label.contains("(map"), "{said}");
        }
    }
}

#[test]
fn a_private_file_that_is_replaced_stays_private() {
    let folder = Folder::new();
    folder.succeed("run meadow.toml --until 5");
    for (command, file) in
        [("report meadow.db", "meadow.html"), ("export meadow.db --out tables --force", "tables/runs.csv")]
    {
        folder.succeed(command);
        fs::set_permissions(folder.path(file), Permissions::from_mode(0o600)).unwrap();
        folder.succeed(command);
        assert_eq!(fs::metadata(folder.path(file)).unwrap().permissions().mode() & 0o777, 0o600, "{file}");
    }
}

#[test]
fn a_copy_never_replaces_what_its_original_is_made_from() {
    let folder = Folder::new();
    folder.write("child.toml", "format = 1\nextends = 'meadow.toml'\nmap.file = 'hill.asc'");
    folder.write("hill.asc", HILL);
    for file in ["meadow.toml", "hill.asc"] {
        let before = folder.read(file);
        folder.assert_refused(&format!("new child.toml {file} --force"), &["is made from", file]);
        assert_eq!(folder.read(file), before);
    }
}

#[test]
fn the_figures_of_two_experiments_neither_mix_nor_replace_each_other_unasked() {
    let folder = Folder::new();
    folder.succeed(EXPERIMENT);
    folder.succeed("experiment wolf-sheep --scale 0.05 --replicates 2 --until 5");
    folder.succeed("report wolf-sheep.db --figures alone");
    for _ in 0..2 {
        folder.succeed("report meadow.db --figures figures");
    }
    folder.write("figures/mine.svg", "<svg/>");
    let before = folder.list("figures");
    folder.assert_refused("report wolf-sheep.db --figures figures", &["is not of this report", "--force"]);
    assert_eq!(folder.list("figures"), before);
    folder.succeed("report wolf-sheep.db --figures figures --force");
    folder.write("alone/mine.svg", "<svg/>");
    assert_eq!(folder.list("figures"), folder.list("alone"));
}

#[test]
fn a_run_whose_report_could_not_be_written_is_not_begun() {
    let folder = Folder::new();
    folder.write("meadow.html", "my own page");
    folder.assert_refused("run meadow.toml --report", &["meadow.html", "--out"]);
    assert!(!folder.path("meadow.db").exists());
}

#[test]
fn a_second_connection_in_one_process_leaves_the_first_ones_lock() {
    let folder = Folder::new();
    folder.succeed("run meadow.toml --until 5");
    let path = folder.path("meadow.db");
    let first = ecotone::store::Database::open(&path).unwrap();
    let locks = || {
        let inode = std::os::unix::fs::MetadataExt::ino(&path.metadata().unwrap());
        let own = [format!(" {} ", std::process::id()), format!(":{inode} ")];
        fs::read_to_string("/proc/locks")
            .unwrap()
            .lines()
            .filter(|line| own.iter().all(|part| line.contains(part)))
            .count()
    };
    first
        .snapshot(|first| {
            first.run(None)?;
            assert_eq!(locks(), 1);
            assert!(ecotone::store::is_database(&path));
            drop(ecotone::store::Database::open(&path)?);
            assert_eq!(locks(), 1);
            Ok::<_, ecotone::store::StoreError>(())
        })
        .unwrap();
}

#[test]
fn a_world_too_large_for_the_memory_gets_a_message() {
    let folder = Folder::new();
    let script = "ulimit -v 600000; \"$0\" run million --scale 10 --until 1 --record none --threads 1";
    let outcome: Outcome = folder.program("sh").args(["-c", script, BINARY]).output().unwrap().into();
    assert_eq!(outcome.status, Some(1), "{outcome:?}");
    assert!(outcome.err.contains("more memory than there is"), "{outcome:?}");
}
