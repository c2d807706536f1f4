//! The requests that make scenarios and maps. They need no run, so a host can answer them beside one.

use std::collections::BTreeSet;
use std::path::Path;

use ecotone_engine::Observing;
use ecotone_scenario::wording::{count, figure};
use ecotone_scenario::{
    BUILT_IN, Diagnostic, MAX_SCENARIO_BYTES, NoFiles, Options, Replay, Scenario, TEMPLATES, decode, outline,
    read_map, schema,
};
use serde_json::json;

use crate::input::{read_scenario, read_seed, within_limit};
use crate::protocol::{Draft, Exhibit, Fault, Link, Payload, Preview, Request, Uploaded, Word};
use crate::reply::{Refusal, in_words, reply};
use crate::sharing::contest;
use crate::uploads::{MAX_UPLOAD_BYTES, UploadedFiles};
use crate::{editing, ground, kinds};

/// Cells along the longer side of a preview.
const PREVIEW_SIDE: u32 = 400;

/// What a draft is called in messages.
const DRAFT: &str = "the scenario";

const MAX_NAME_BYTES: usize = 255;

/// The gallery, the editor and the uploads.
#[derive(Clone, Debug, Default)]
pub struct Workshop {
    /// The files that scenarios can name.
    pub uploads: UploadedFiles,
}

impl Workshop {
    /// Whether a request is for the workshop, and not for a [`Session`](crate::Session).
    pub fn takes(request: &Request) -> bool {
        use Request::{
            ContestRules, Draft, Enter, Gallery, LineUp, Preview, Schema, Templates, Upload, Words,
        };
        matches!(request, Gallery | Schema | Draft { .. } | Words { .. } | Preview { .. } | Upload { .. })
            || matches!(request, Templates | ContestRules | Enter { .. } | LineUp { .. })
    }

    /// The packet that answers a request, with the bytes that came with it.
    pub fn answer(&mut self, request: &Request, bytes: &[u8]) -> Vec<u8> {
        reply(|payload| match request {
            Request::Gallery => Ok(json!(gallery()?)),
            Request::Schema => Ok(schema()),
            Request::Templates => Ok(json!(templates())),
            Request::Draft { text, edits } => {
                Ok(json!(self.draft(editing::edit(within_limit(text)?, edits)?)))
            }
            Request::Words { text, species } => Ok(json!(self.words(text, species)?)),
            Request::Preview { text, seed } => Ok(json!(self.preview(text, seed, payload)?)),
            Request::Upload { name } => Ok(json!(self.upload(name, bytes)?)),
            Request::ContestRules => Ok(json!(contest::rules()?)),
            Request::Enter { entry } => Ok(json!(entry.clone().code()?)),
            Request::LineUp { pasted } => Ok(json!(contest::line_up(pasted)?)),
            _ => Err("This request is not for the workshop.".to_owned()),
        })
    }

    fn draft(&self, text: String) -> Draft {
        let outline = outline(&text, &self.uploads);
        let read = |text: &str| Scenario::parse(DRAFT, text, &Options::default(), &self.uploads);
        let scenario = read(&text);
        let line_of = |own: &Diagnostic| own.line().filter(|_| own.file() == Some(DRAFT));
        let further = |first| crate::mistakes::further(&text, first, |text| read(text).err(), line_of);
        let further = scenario.as_ref().err().map(further).unwrap_or_default();
        let traits = |scenario: &Scenario| {
            let keys = |kind: usize| scenario.traits(kind).into_iter().map(|named| named.key).collect();
            (0..scenario.model().species.len()).map(keys).collect()
        };
        Draft {
            text,
            written: outline.written,
            merged: outline.merged,
            error: scenario.as_ref().err().map(fault),
            further_errors: further.iter().map(fault).collect(),
            warnings: scenario.iter().flat_map(Scenario::warnings).map(fault).collect(),
            kinds: scenario.as_ref().map(kinds::describe).unwrap_or_default(),
            traits: scenario.as_ref().map(traits).unwrap_or_default(),
        }
    }

    fn words(&self, text: &str, species: &[String]) -> Result<Vec<Word>, Refusal> {
        let scenario = read_scenario(DRAFT, text, &self.uploads)?;
        let all = scenario.model().species.iter().enumerate();
        let named = all.filter(|(_, own)| species.contains(&own.name)).map(|(kind, _)| Some(kind));
        let words = named.chain(species.is_empty().then_some(None)).flat_map(|kind| scenario.words(kind));
        let mut seen = BTreeSet::new();
        let words = words.filter(|word| seen.insert(word.name.clone()));
        Ok(words.map(|word| Word { name: word.name, help: word.help }).collect())
    }

    fn preview(&self, text: &str, seed: &str, payload: &mut Payload) -> Result<Preview, Refusal> {
        let scenario = read_scenario(DRAFT, text, &self.uploads)?;
        let seed = read_seed(seed)?;
        let landscape = scenario.landscape(seed, &self.uploads).map_err(in_words)?;
        let ground = ground::ground(&scenario, &landscape.terrain, 0.0, PREVIEW_SIDE, payload);
        let notes = landscape.notes.clone();
        // A map that the species cannot live on is still worth seeing.
        let warnings = scenario
            .start_on(landscape, seed, Observing::Counts)
            .map_or_else(|fault| vec![in_words(fault)], |start| start.warnings);
        Ok(Preview { ground, notes, warnings })
    }

    fn upload(&mut self, name: &str, bytes: &[u8]) -> Result<Uploaded, Refusal> {
        let name = name.rsplit(['/', '\\']).next().unwrap_or_default();
        if name.trim_matches('.').is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control)
        {
            return Err("This file's name cannot be used. Rename it.".to_owned());
        }
        if bytes.len() > MAX_UPLOAD_BYTES {
            return Err(format!("{name} is over the limit of {} MB for an upload.", MAX_UPLOAD_BYTES >> 20));
        }
        // The uploads change only if the file is good.
        let mut uploads = self.uploads.clone();
        uploads.upload(name, bytes);
        let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.to_lowercase().ends_with(ending));
        let uploaded = if ends_in(&[".toml", ".toml.txt"]) {
            let text = decode(&bytes[..bytes.len().min(2 * MAX_SCENARIO_BYTES as usize + 4)]);
            if text.contains('\0') {
                return Err(format!("{name} is not a text file. A scenario is a TOML file."));
            }
            // A scenario that is not even TOML still opens in the editor, to be mended.
            match Replay::read(name, within_limit(&text)?) {
                Ok(Some(replay)) => Uploaded::Replay { link: Link::to_replay(replay)? },
                Err(fault) if text.contains("[replay]") => {
                    return Err(format!("{name}: {}", in_words(fault)));
                }
                _ => Uploaded::Scenario { text },
            }
        } else if ecotone_scenario::Sidecars::includes(name) || ends_in(&[".geojson", ".json", ".csv"]) {
            Uploaded::Sidecar
        } else if ends_in(&[".tiles", ".tiles.txt"]) {
            Uploaded::Map {
                name: name.to_owned(),
                summary: "A map of tiles".to_owned(),
                warnings: Vec::new(),
            }
        } else {
            let reading = read_map(Path::new(name), &uploads).map_err(in_words)?;
            let (grid, heights) = (&reading.grid, reading.grid.summary());
            let [width, height] = [grid.width, grid.height].map(|side| count(side as i64));
            let (cell, unit) = grid
                .cell_metres
                .map_or((String::new(), ""), |[side, _]| (format!(" of {} m", figure(side)), " m"));
            let summary = format!(
                "{}, {width} × {height} cells{cell}, from {} to {}{unit} high",
                reading.format,
                figure(heights.min),
                figure(heights.max)
            );
            Uploaded::Map { name: name.to_owned(), summary, warnings: reading.warnings }
        };
        self.uploads = uploads;
        Ok(uploaded)
    }
}

fn gallery() -> Result<Vec<Exhibit>, Refusal> {
    let exhibit = |&(name, text): &(&str, &str)| {
        let scenario = Scenario::load(name, &Options::default(), &NoFiles).map_err(in_words)?;
        let [name, title, description, text] =
            [name, scenario.title(), scenario.description(), text].map(str::to_owned);
        Ok(Exhibit { name, title, description, text, kinds: kinds::describe(&scenario) })
    };
    BUILT_IN.iter().map(exhibit).collect()
}

fn templates() -> Vec<Word> {
    let word = |&(name, text): &(&str, &str)| Word {
        name: name.to_owned(),
        help: outline(text, &NoFiles).written["title"].as_str().unwrap_or_default().to_owned(),
    };
    TEMPLATES.iter().map(word).collect()
}

fn fault(diagnostic: &Diagnostic) -> Fault {
    let here = |number: Option<usize>| {
        number.filter(|_| diagnostic.file() == Some(DRAFT)).map(|number| number as u32)
    };
    Fault { line: here(diagnostic.line()), column: here(diagnostic.column()), ..Fault::unplaced(diagnostic) }
}
