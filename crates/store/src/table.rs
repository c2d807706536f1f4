//! The answer to a query, column by column.

use std::collections::HashSet;
use std::sync::Arc;

use rusqlite::params_from_iter;
pub use rusqlite::types::Value;
use rusqlite::types::ValueRef;

use crate::database::Database;
use crate::error::StoreError;

/// Named columns of one length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// In order.
    pub columns: Vec<(String, Column)>,
}

/// The values of one column.
#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    /// Whole numbers.
    Whole(Vec<Option<i64>>),
    /// Other numbers, with NaN for none.
    Number(Vec<f64>),
    /// Text. Equal values share their memory.
    Text(Vec<Option<Arc<str>>>),
}

impl Table {
    /// Adds a column at the right.
    pub fn add(&mut self, name: &str, column: Column) {
        self.columns.push((name.to_owned(), column));
    }

    /// The first column with a name.
    pub fn column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|(own, _)| own == name).map(|(_, column)| column)
    }

    /// The values of a column of either kind of number, with NaN for none.
    pub fn numbers(&self, name: &str) -> Option<Vec<f64>> {
        match self.column(name)? {
            Column::Whole(values) => Some(widen(values)),
            Column::Number(values) => Some(values.clone()),
            Column::Text(_) => None,
        }
    }
}

fn widen(values: &[Option<i64>]) -> Vec<f64> {
    values.iter().map(|value| value.map_or(f64::NAN, |whole| whole as f64)).collect()
}

#[derive(Default)]
struct Words(HashSet<Arc<str>>);

impl Words {
    fn share(&mut self, text: &str) -> Arc<str> {
        self.0.get(text).cloned().unwrap_or_else(|| {
            let word: Arc<str> = text.into();
            self.0.insert(word.clone());
            word
        })
    }
}

impl Column {
    /// A column of text.
    pub fn text(values: impl IntoIterator<Item = Option<impl AsRef<str>>>) -> Self {
        let mut words = Words::default();
        Self::Text(values.into_iter().map(|value| Some(words.share(value?.as_ref()))).collect())
    }

    /// Adds a value, and changes to a type that holds it if need be. Returns false for bytes, which none holds.
    fn push(&mut self, value: ValueRef, words: &mut Words) -> bool {
        match (&mut *self, value) {
            (_, ValueRef::Blob(_)) => return false,
            (Self::Whole(values), ValueRef::Null) => values.push(None),
            (Self::Whole(values), ValueRef::Integer(whole)) => values.push(Some(whole)),
            (Self::Number(values), ValueRef::Null) => values.push(f64::NAN),
            (Self::Number(values), ValueRef::Integer(whole)) => values.push(whole as f64),
            (Self::Number(values), ValueRef::Real(number)) => values.push(number),
            (Self::Text(values), ValueRef::Null) => values.push(None),
            (Self::Text(values), ValueRef::Integer(whole)) => {
                values.push(Some(words.share(&whole.to_string())))
            }
            (Self::Text(values), ValueRef::Real(number)) => {
                values.push(Some(words.share(&number.to_string())))
            }
            (Self::Text(values), ValueRef::Text(text)) => {
                values.push(Some(words.share(&String::from_utf8_lossy(text))))
            }
            (Self::Whole(values), ValueRef::Real(_)) => {
                *self = Self::Number(widen(values));
                return self.push(value, words);
            }
            (Self::Whole(values), ValueRef::Text(_)) => {
                *self = Self::text(values.iter().map(|value| value.map(|whole| whole.to_string())));
                return self.push(value, words);
            }
            (Self::Number(values), ValueRef::Text(_)) => {
                *self =
                    Self::text(values.iter().map(|number| (!number.is_nan()).then(|| number.to_string())));
                return self.push(value, words);
            }
        }
        true
    }
}

impl Database {
    /// The answer to one SQL statement that only reads. Each `?` in it stands for one of the parameters.
    pub fn query(&self, sql: &str, parameters: &[Value]) -> Result<Table, StoreError> {
        let mut select = self.connection.prepare(sql).map_err(blame_query)?;
        if !select.readonly() || select.column_count() == 0 {
            return Err(StoreError::Query("only a statement that reads is allowed".to_owned()));
        }
        let mut table = Table::default();
        for column in select.columns() {
            let empty = match column.decl_type() {
                Some("TEXT") => Column::Text(Vec::new()),
                Some("REAL") => Column::Number(Vec::new()),
                _ => Column::Whole(Vec::new()),
            };
            table.add(column.name(), empty);
        }
        let (mut rows, mut words) =
            (select.query(params_from_iter(parameters)).map_err(blame_query)?, Words::default());
        while let Some(row) = rows.next().map_err(blame_query)? {
            for (position, (name, column)) in table.columns.iter_mut().enumerate() {
                if !column.push(row.get_ref(position)?, &mut words) {
                    return Err(StoreError::Query(format!(
                        "`{name}` holds bytes; leave it out, or select its hex()"
                    )));
                }
            }
        }
        Ok(table)
    }

    /// A function with which another thread can make the query that is under way fail.
    pub fn interrupter(&self) -> impl Fn() + Send + Sync + use<> {
        let handle = self.connection.get_interrupt_handle();
        move || handle.interrupt()
    }
}

/// In our own queries a missing table means damage. In a user's it means a slip.
fn blame_query(error: rusqlite::Error) -> StoreError {
    match error.sqlite_error_code() {
        None | Some(rusqlite::ErrorCode::Unknown) => StoreError::Query(error.to_string()),
        Some(_) => error.into(),
    }
}
