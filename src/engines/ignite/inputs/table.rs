//! The tables and plain caches of the whole cluster.

use std::rc::Rc;

use crate::engines::ignite::rules::columns::{self, Of};
use crate::engines::ignite::rules::storage::{KeyOrder, lists};
use crate::sheet::{Group, Input, NOT_GIVEN, Naming, Section};
use crate::text::Text;
use crate::{choices, members, text};

const LONGEST_NAME: usize = 255;

type Words = Input<Option<Rc<str>>>;

choices! {
    pub enum Kind {
        Table = ("table", "SQL table"),
        Cache = ("cache", "Plain cache"),
    }
}

pub static TABLE: Group = Group::optional(
    "table",
    "table",
    members![
        NAME,
        ROWS,
        COLUMNS,
        LENGTHS,
        INDEXES,
        BACKUPS,
        Section::folded(
            "More",
            members![
                KIND,
                REPLICATED,
                PARTITIONS,
                REGION,
                CACHE_GROUP,
                KEY,
                KEY_ORDER,
                KEY_INLINE_SIZE,
                AFFINITY_KEY,
                NULLS,
                VALUES,
                EXPIRES
            ]
        ),
    ],
)
.named(Naming { name: &NAME.spec, references: &[] });

/// Such a name needs no escaping in XML, Spring or Java.
pub(super) fn check_name(name: &str) -> Result<(), Text> {
    let is_allowed = |letter: char| match letter.is_ascii() {
        true => letter.is_ascii_alphanumeric() || "_-. ".contains(letter),
        false => !letter.is_control(),
    };
    match !name.is_empty() && name.len() <= LONGEST_NAME && name.chars().all(is_allowed) {
        true => Ok(()),
        false => Err(text!("Enter a name of letters, digits, spaces, `_`, `-` and `.`.")),
    }
}

pub static NAME: Words = Input::text("name", "Name", "orders", check_name)
    .help("For the charts, and for a pasted plan to find its columns.")
    .workload()
    .auto();
pub static ROWS: Input<Option<u64>> = Input::count("rows", "Rows", 1_000_000)
    .slider(1000, 10_000_000_000)
    .help("In the whole cluster, without backups.")
    .measure("`SELECT COUNT(*) FROM your_table`")
    .growing_data()
    .optional(NOT_GIVEN);
pub static COLUMNS: Input<Rc<str>> =
    Input::text("columns", "Columns", "id BIGINT, name VARCHAR(100)", |list| {
        columns::read(list, Of::Table).map(drop)
    })
    .help("As `CREATE TABLE` declares them, the key included.")
    .measure("Paste the `CREATE TABLE` and `CREATE INDEX` statements.")
    .workload();
pub static LENGTHS: Words =
    Input::text("lengths", "Usual lengths", "name:20", |list| lists::lengths(list).map(drop))
        .help("Bytes, or a decimal's digits, as in `name:20, notes:100-500`.")
        .measure("`SELECT AVG(OCTET_LENGTH(name)) FROM your_table`")
        .workload()
        .optional("as declared");
pub static INDEXES: Words =
    Input::text("indexes", "Indexes", "(name)", |list| lists::indexes(list).map(drop))
        .help("Beside the primary key's, as in `(name), by_city (city, born) INLINE_SIZE 20`.")
        .workload()
        .optional("none");
pub static BACKUPS: Input<u64> = Input::count("backups", "Backups", 0)
    .range(0, 10_000)
    .slider(0, 4)
    .help("Further copies of each row. A plan adds those that its lost nodes need, unless given.")
    .workload();
pub static KIND: Input<Kind> = Kind::input("kind", "Kind", Kind::Table)
    .help("A plain cache has no index, and stores a single value bare.")
    .workload();
pub static REPLICATED: Input<bool> = Input::switch("replicated", "Replicated", false)
    .help("Every node then holds all of it.")
    .workload();
pub static PARTITIONS: Input<Option<u64>> = Input::count("partitions", "Partitions", 1024)
    .range(1, 65_000)
    .slider(8, 4096)
    .help("Auto is 1,024, or 512 if replicated.")
    .workload()
    .auto();
pub static REGION: Words = Input::text("region", "Data region", "default", check_name)
    .help("The name of the region that holds it.")
    .workload()
    .optional("the default one");
pub static CACHE_GROUP: Words = Input::text("cache_group", "Cache group", "shared", check_name)
    .help("Tables of one group share their partitions and files.")
    .workload()
    .optional("none");
pub static KEY: Words = Input::text("key", "Primary key", "id", |_| Ok(()))
    .help("The names of its columns. Auto is the first column.")
    .workload()
    .auto();
pub static KEY_ORDER: Input<Option<KeyOrder>> =
    KeyOrder::input("key_order", "Order of new keys", KeyOrder::Ascending)
        .help("Keys in order leave index pages half full. Auto is ascending, or random for a UUID.")
        .workload()
        .auto();
pub static KEY_INLINE_SIZE: Input<Option<u64>> =
    Input::count("pk_inline_size", "Inline size of the key", 10)
        .range(0, 2048)
        .help("`PK_INLINE_SIZE`. Auto follows from the key's declared types.")
        .workload()
        .auto();
pub static AFFINITY_KEY: Words = Input::text("affinity_key", "Affinity key", "id", |_| Ok(()))
    .help("It gets an index of its own.")
    .workload()
    .optional("none");
pub static NULLS: Words =
    Input::text("nulls", "Nulls", "name:10%", |list| lists::nulls(list).map(drop))
        .help("The share of rows without a value, as in `notes:90%`.")
        .workload()
        .optional("none");
pub static VALUES: Words =
    Input::text("values", "Values of indexed columns", "name:random", |list| {
        lists::values(list).map(drop)
    })
    .help(
        "How many differ, or their order, as in `city:300, placed:ascending, token:random`. Auto \
         takes whole numbers and times to ascend, which is the worst case, and the rest as random.",
    )
    .workload()
    .auto();
pub static EXPIRES: Input<bool> = Input::switch("expires", "Rows expire", false)
    .help("An expiry policy adds each row to one more tree.")
    .workload();
