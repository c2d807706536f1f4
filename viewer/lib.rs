//! The page of Ecotone's viewer, built and embedded.

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The media type and the bytes of a file of the page, such as `index.html`.
pub fn file(path: &str) -> Option<(&'static str, &'static [u8])> {
    let &(_, bytes) = FILES.iter().find(|(own, _)| *own == path)?;
    let media_type = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    Some((media_type, bytes))
}
