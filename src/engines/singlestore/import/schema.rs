//! SingleStore's DDL. A database's partitions are read; a table says nothing of its size.

use super::{STATEMENT, mentions};
use crate::engines::singlestore::inputs::cluster::PARTITIONS;
use crate::formats::sql::Statement;
use crate::import::{Match, Reader, Reading, Source};
use crate::sheet::Scope;
use crate::text;

pub const STATEMENTS: Reader = Reader {
    kind: "CREATE DATABASE",
    command: "SHOW CREATE DATABASE name;",
    precedence: STATEMENT,
    recognise: |source| {
        let is_own = |statement: &Statement| is_table(statement) || is_database(statement);
        Match::sure_if(mentions(source, STEMS) && source.statements().iter().any(is_own))
    },
    read,
};

const STEMS: &[&str] =
    &["shard", "sort key", "rowstore", "columnstore", "reference table", "partitions"];
const TABLE_MARKS: [&str; 5] =
    ["SHARD KEY", "SORT KEY", "ROWSTORE TABLE", "REFERENCE TABLE", "USING CLUSTERED COLUMNSTORE"];

fn is_table(statement: &Statement) -> bool {
    let tokens = statement.tokens();
    tokens.starts_with("CREATE") && TABLE_MARKS.iter().any(|mark| tokens.contains(mark))
}

fn is_database(statement: &Statement) -> bool {
    statement.tokens().starts_with("CREATE DATABASE") && statement.tokens().contains("PARTITIONS")
}

fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    if let Some(table) = source.statements().iter().find(|statement| is_table(statement)) {
        let why = text!(
            "These are SingleStore's tables, whose DDL the sheet does not use. Give their size as \
             `rowstore_data` and `columnstore_data`."
        );
        reading.observe(table.line(), why);
    }
    for statement in source.statements().iter().filter(|statement| is_database(statement)) {
        let mut rest =
            statement.tokens().0.iter().skip_while(|token| !token.is("PARTITIONS")).skip(1);
        if let Some(count) = rest.find(|token| !token.is("=")) {
            reading.set(Scope::TOP.cell(&PARTITIONS.spec), &count.field);
        }
    }
}
