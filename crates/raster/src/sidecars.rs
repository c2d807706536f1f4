//! The files beside a map that say more about it.

pub(crate) const AUXILIARY: &str = ".aux.xml";

/// The bytes of the files beside a map.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Sidecars {
    /// `map.prj`: the coordinate system.
    pub projection: Option<Vec<u8>>,
    /// `map.tfw` or the like: the position.
    pub world_file: Option<Vec<u8>>,
    /// `map.tif.aux.xml`: any of those, no-data, and the scale and unit of heights.
    pub auxiliary: Option<Vec<u8>>,
    /// `map.tif.msk`: the cells without data.
    pub mask: Option<Vec<u8>>,
}

impl Sidecars {
    /// Asks `read` for the files that could lie beside a map, by name. It gives `None` for one that is not there.
    ///
    /// # Errors
    ///
    /// Those of `read`.
    pub fn gather<E>(
        map_name: &str,
        mut read: impl FnMut(&str) -> Result<Option<Vec<u8>>, E>,
    ) -> Result<Self, E> {
        let (stem, extension) = map_name.rsplit_once('.').unwrap_or((map_name, ""));
        let mut first = |start: &str, endings: &[String]| {
            let spellings = endings.iter().flat_map(|own| [own.to_lowercase(), own.to_uppercase()]);
            spellings.map(|ending| read(&format!("{start}.{ending}"))).find_map(Result::transpose).transpose()
        };
        let ends = extension.chars().take(1).chain(extension.chars().next_back());
        Ok(Self {
            projection: first(stem, &["prj".into()])?,
            world_file: first(stem, &[String::from_iter(ends) + "w", format!("{extension}w"), "wld".into()])?,
            auxiliary: first(map_name, &["aux.xml".into()])?,
            mask: first(map_name, &["msk".into()])?,
        })
    }

    /// The bytes of those that are there.
    pub fn files(&self) -> impl Iterator<Item = &[u8]> {
        [&self.projection, &self.world_file, &self.auxiliary, &self.mask]
            .into_iter()
            .filter_map(Option::as_deref)
    }

    /// Whether a file's name is that of one.
    pub fn includes(name: &str) -> bool {
        const ENDINGS: [&str; 11] =
            [".prj", ".wld", ".tfw", ".tifw", ".tiffw", ".pgw", ".pngw", ".jgw", ".jpgw", ".msk", AUXILIARY];
        ENDINGS.iter().any(|ending| name.to_lowercase().ends_with(ending))
    }
}
